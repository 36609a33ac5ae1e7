"""A job object of Windows: a process with all that it starts, which end when the job is closed."""

import ctypes
import sys
from ctypes import c_int, c_int64, c_size_t, c_uint32, c_uint64, c_void_p

assert sys.platform == "win32"

# These are named as in winnt.h.
PROCESS_TERMINATE, PROCESS_SET_QUOTA, PROCESS_QUERY_INFORMATION = 0x1, 0x100, 0x400
EXTENDED_LIMIT_INFORMATION, LIMIT_KILL_ON_JOB_CLOSE = 9, 0x2000

kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
kernel32.CreateJobObjectW.restype = kernel32.OpenProcess.restype = c_void_p


class BasicLimits(ctypes.Structure):
    _fields_ = (
        ("time_limits", c_int64 * 2),
        ("flags", c_uint32),
        ("working_set_sizes", c_size_t * 2),
        ("process_limit", c_uint32),
        ("affinity", c_size_t),
        ("priority_and_scheduling", c_uint32 * 2),
    )


class ExtendedLimits(ctypes.Structure):
    _fields_ = (("basic", BasicLimits), ("io_counters", c_uint64 * 6), ("memory", c_size_t * 4))


class WindowsJob:
    """Windows also closes the job if this process is killed."""

    def __init__(self, root: int) -> None:
        self._handle = c_void_p(kernel32.CreateJobObjectW(None, None))
        limits = ExtendedLimits(BasicLimits(flags=LIMIT_KILL_ON_JOB_CLOSE))
        kernel32.SetInformationJobObject(
            self._handle, EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
        )
        # If Windows refuses, the children are still found by their parents, all but the orphans.
        process = c_void_p(kernel32.OpenProcess(PROCESS_TERMINATE | PROCESS_SET_QUOTA, False, root))
        kernel32.AssignProcessToJobObject(self._handle, process)
        kernel32.CloseHandle(process)

    def has(self, process_id: int) -> bool:
        access, is_in = PROCESS_QUERY_INFORMATION, c_int(False)
        if process := c_void_p(kernel32.OpenProcess(access, False, process_id)):
            kernel32.IsProcessInJob(process, self._handle, ctypes.byref(is_in))
            kernel32.CloseHandle(process)
        return bool(is_in)

    def close(self) -> None:
        kernel32.CloseHandle(self._handle)
