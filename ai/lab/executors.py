"""Where a batch's games run: in processes here, or on a Dask cluster."""

import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Any

from ai.lab.own_pools import allow_own_pools
from game.errors import InputError
from game.version import VERSION

CONNECT_SECONDS = 4
MOST_WINDOWS_WORKERS = 60
WORKER_ENVIRONMENT = {
    "LOKY_MAX_MEMORY_LEAK_SIZE": str(2**40),  # or it takes the expert's weights for a leak
    "PYTHONSAFEPATH": "1",  # or a random.py in the working folder would hide Python's
}


@contextmanager
def processes(jobs: int, prints_aside: bool = False) -> Iterator[Executor]:
    """Open a pool of loky's. Unlike the standard one it can be killed at once, and takes a player
    that was defined in a notebook or in a script with no `__main__` guard."""
    import loky

    if sys.platform == "win32":
        jobs = min(jobs, MOST_WINDOWS_WORKERS)
    pool = loky.ProcessPoolExecutor(
        jobs,
        initializer=set_up_worker,
        initargs=(os.getpid(), prints_aside),
        env=WORKER_ENVIRONMENT,
    )
    others = set(threading.enumerate())
    try:
        with ctrl_c_postponed():
            pool.submit(int)  # starts the workers
        yield pool
    except BrokenExecutor as error:
        raise InputError("a worker process died; it may have run out of memory") from error
    finally:
        pool.shutdown(kill_workers=True)
        for thread in set(threading.enumerate()) - others:
            # It frees the pool's semaphores. If our exit cut that short, loky would warn of a leak.
            if thread.name == "QueueFeederThread":
                thread.join(timeout=0.5)


@contextmanager
def ctrl_c_postponed() -> Iterator[None]:
    """Hold Ctrl+C back. Children inherit that, so one that is starting prints no traceback."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # it would lift the mask when it starts
    with ExitStack() as afterwards:
        # The mask is this thread's alone. Another would take the signal, and raise it here.
        is_main = threading.current_thread() is threading.main_thread()
        if is_main and callable(handler := signal.getsignal(signal.SIGINT)):
            presses: list[int] = []
            afterwards.callback(lambda: signal.raise_signal(signal.SIGINT) if presses else None)
            afterwards.callback(signal.signal, signal.SIGINT, handler)
            signal.signal(signal.SIGINT, lambda number, _: presses.append(number))
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        afterwards.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def exit_at_once() -> None:
    os._exit(1)


def set_up_worker(
    parent: int, prints_aside: bool, end: Callable[[], object] = exit_at_once
) -> None:
    """Leave Ctrl+C to the parent, and do not outlive it."""
    if prints_aside:
        sys.stdout = sys.stderr
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with(parent, end)
    allow_own_pools()
    if sys.platform != "win32":  # A player's pool may fork once more while we are being killed.
        os.register_at_fork(after_in_child=partial(end_with, os.getpid()))


def end_with(parent: int, end: Callable[[], object] = exit_at_once) -> None:
    """End this process soon after the one with that id, even if that one is killed."""
    import psutil

    def watch_parent() -> None:
        with suppress(psutil.Error):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        end()

    threading.Thread(target=watch_parent, daemon=True).start()


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """Connect to a cluster, and yield its executor and how many games that can run at once."""
    try:
        import distributed
    except ImportError:
        raise InputError(
            '--scheduler needs the "cluster" extra: run pip install ".[cluster]" in the checkout'
        ) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # we say what went wrong, once
    dask: Any = distributed
    try:
        # Read the address first: a client that is given nonsense cannot clean up after itself.
        if not dask.comm.get_address_host_port(address)[0]:
            raise ValueError(address)
        client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError, ImportError):
        raise InputError(f"no Dask scheduler answers at {address}") from None
    try:
        check_cluster(client)
        yield client.get_executor(pure=False), sum(client.nthreads().values())
    except (CancelledError, dask.client.ClosedClientError):
        raise InputError(f"the scheduler at {address} went away") from None
    except dask.KilledWorker:
        raise InputError("one game took several of the cluster's workers down") from None
    except ImportError as error:
        raise InputError(f"a worker that joined later lacks mc2048 ({error})") from None
    finally:
        with suppress(Exception):  # it may be gone already
            client.close(timeout=0.5)


def check_cluster(client: Any) -> None:
    def installed_version() -> str | None:  # nested, so that it travels without our package
        try:
            from game.version import VERSION
        except ImportError:
            return None
        return VERSION

    try:
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
    except TimeoutError:
        raise InputError("the cluster has no workers") from None
    found = {f"worker {name}": version for name, version in client.run(installed_version).items()}
    found["scheduler"] = client.run_on_scheduler(installed_version)
    for machine, version in found.items():
        if version != VERSION:
            has = f"has mc2048 {version}" if version else "has no mc2048"
            raise InputError(f"the cluster's {machine} {has}; install version {VERSION} there")
