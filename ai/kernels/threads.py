"""Spreads kernel calls over the cores."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import TypeVar

Result = TypeVar("Result")

JOBS = range(1, 1025)
MOST_THREADS = ContextVar("most_threads", default=JOBS[-1])


@cache
def core_count() -> int:
    """Return the cores that this process may use, which in a container may be few of the host's."""
    import loky

    return int(loky.cpu_count())


@contextmanager
def one_thread() -> Iterator[None]:
    """Within this block, `map_on_threads` leaves the other cores alone."""
    before = MOST_THREADS.set(1)
    try:
        yield
    finally:
        MOST_THREADS.reset(before)


def map_on_threads(
    work: Callable[[int], Result], count: int, threads: int | None
) -> Generator[Result, None, None]:
    """Yield `work(0)`, `work(1)` and so on. It runs only a little ahead, so it can be dropped."""
    threads = 1 if count == 1 else min(threads or core_count(), count, MOST_THREADS.get())
    if threads <= 1:
        yield from map(work, range(count))
        return
    running: deque[Future[Result]] = deque()
    pool = ThreadPoolExecutor(threads)
    try:
        for index in range(count):
            running.append(pool.submit(work, index))
            if len(running) > 4 * threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
