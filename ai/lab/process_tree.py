"""Follows a player's process and all that it starts: their time, their memory and their end."""

import ctypes
import os
import signal
import sys
import time
from contextlib import suppress
from typing import NoReturn

import psutil

if sys.platform == "win32":
    from ai.lab.windows_job import WindowsJob

PR_SET_CHILD_SUBREAPER = 36  # from Linux's prctl.h
ENDING_SECONDS = 5  # A process that waits for a dead disk cannot be killed.


def become_root() -> None:
    """Mark what this process starts, so that it can be found even after its parent has ended."""
    if sys.platform != "win32":  # there, the referee puts it in a job
        os.setsid()
    if sys.platform == "linux":  # orphans become our children, also those of another session
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))


def end_own_tree() -> NoReturn:
    """End this process, which has become a root, and all that it has started."""
    with suppress(psutil.Error):
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                process.kill()
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(1)


class ProcessTree:
    """A root and its descendants, seen from outside. `update` finds the new ones."""

    def __init__(self, root: int, earlier_ids: set[int]) -> None:
        """`earlier_ids` are those of the processes that ran before the root was started."""
        self.root = psutil.Process(root)
        self.descendants: dict[psutil.Process, float] = {}  # each with its CPU time so far
        self.descendants_seconds = 0.0  # of CPU time, with that of those that have ended
        self._ended_seconds = 0.0
        self._known_ids = earlier_ids | {root}
        if sys.platform == "win32":
            self._job = WindowsJob(root)

    def update(self) -> None:
        self._find_new()
        waited_for = 0.0  # Only Linux tells the time of the children that a process has awaited.
        # Parents come first, so a child that ends meanwhile is counted late, and never twice.
        for process in [self.root, *self.descendants]:
            try:
                times = process.cpu_times()
            except psutil.Error:
                self._ended_seconds += self.descendants.pop(process, 0.0)
                continue
            waited_for += times.children_user + times.children_system
            if process is not self.root:
                self.descendants[process] = times.user + times.system
        seconds = sum(self.descendants.values()) + max(self._ended_seconds, waited_for)
        self.descendants_seconds = max(self.descendants_seconds, seconds)

    def _find_new(self) -> None:
        """Ask only the processes that are new, since asking all would take longer than a move."""
        ids = set(psutil.pids())
        new_ids, self._known_ids = ids - self._known_ids, ids
        if not new_ids:
            return
        parents = {}
        for each in sorted(new_ids):
            with suppress(psutil.Error):
                process = psutil.Process(each)
                parents[process] = process.ppid()
        ours = {each.pid for each in [self.root, *self.descendants] if each.is_running()}
        while found := [p for p in parents if parents[p] in ours or self._is_marked(p)]:
            for process in found:
                del parents[process]
                self.descendants[process] = 0.0
                ours.add(process.pid)

    def _is_marked(self, process: psutil.Process) -> bool:
        """Return whether it is in the root's job or session, as an orphan still is."""
        if sys.platform == "win32":
            return self._job.has(process.pid)
        try:
            return os.getsid(process.pid) == self.root.pid
        except OSError:
            return False

    def root_seconds(self) -> float:
        return float(sum(self.root.cpu_times()[:2]))

    def uses_more_memory_than(self, limit: int) -> bool:
        own = self.root.memory_info().rss
        resident = own
        for process in self.descendants:
            with suppress(psutil.Error):
                resident += process.memory_info().rss
        if sys.platform == "linux" and own <= limit < resident:
            # A forked child shares its parent's pages. Counting each of them once is slower.
            resident = 0
            for process in [self.root, *self.descendants]:
                with suppress(psutil.Error):
                    resident += process.memory_full_info().pss
        return bool(resident > limit)

    def kill(self) -> None:
        """End them all. The root goes last, so that the orphans are still known as its own."""
        with suppress(psutil.Error):
            self.root.suspend()  # or its pool would replace each worker that ends
        deadline = time.monotonic() + ENDING_SECONDS
        self.update()
        while time.monotonic() < deadline:
            were_alive = [kill_if_alive(process) for process in self.descendants]
            before = set(self.descendants)
            self.update()
            if not any(were_alive) and before >= self.descendants.keys():
                break
            time.sleep(0.005)
        kill_if_alive(self.root)
        if sys.platform == "win32":
            self._job.close()


def kill_if_alive(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        if process.status() != psutil.STATUS_ZOMBIE:
            process.kill()
            return True
    return False
