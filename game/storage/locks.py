"""Lock files, by which a process shows that it is at work. The system frees them when it ends.

filelock is imported late, since a window must open without waiting for it.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

SECONDS_TO_WAIT = 0.2  # `is_held` takes a free lock for a moment
FOR_EVER = -1


@contextmanager
def holding(lock: Path, seconds_to_wait: float = SECONDS_TO_WAIT) -> Iterator[None]:
    """Hold the lock, if it can be had. The work goes on without it, as on a disk with no locks."""
    from filelock import FileLock

    with ExitStack() as afterwards:
        with suppress(OSError):
            afterwards.enter_context(FileLock(lock, timeout=seconds_to_wait))
        yield


def is_held(lock: Path) -> bool:
    """Return whether a living process holds the lock. Raise OSError if that cannot be told."""
    if not lock.exists():
        return False
    from filelock import FileLock, Timeout

    try:
        with FileLock(lock, timeout=0):
            return False
    except Timeout:
        return True
