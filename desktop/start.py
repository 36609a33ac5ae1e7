"""What the app runs first. It does for other processes what Python's own flags would do."""

import os
import runpy
import sys

from ui.cli import main

LOKYS_WORKER = ["-m", "loky.backend.popen_loky_posix"]
LOKYS_TRACKER = "from loky.backend.resource_tracker import main;"
WINDOWS_WORKER = "--multiprocessing-fork"


def hide_our_libraries() -> None:
    """Let the programs that we start, such as xclip, load the system's libraries and not ours."""
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if before := os.environ.pop("LD_LIBRARY_PATH_ORIG", ""):
            os.environ["LD_LIBRARY_PATH"] = before
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # so our own processes find ours anew


def run_pool_process(arguments: list[str]) -> None:
    """If a process pool started this program as if it were Python, do that work and exit."""
    if arguments[:2] == LOKYS_WORKER:
        del sys.argv[1:3]
        runpy.run_module(LOKYS_WORKER[1], run_name="__main__", alter_sys=True)
    elif arguments[-2:-1] == ["-c"] and arguments[-1].startswith(LOKYS_TRACKER):
        exec(arguments[-1])
    elif arguments[0] == WINDOWS_WORKER and arguments[-1].isdecimal():
        from loky.backend.popen_loky_win32 import main as work

        # A program with no console has no streams, and a user's player may write to them.
        sys.stdout = sys.stdout or open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
        sys.stderr = sys.stderr or sys.stdout
        work(int(arguments[-1]), os.getppid())  # loky leaves out whose pipe it is
    else:
        import multiprocessing

        multiprocessing.freeze_support()  # loky needs its tracker, and a user's player its pool
        return
    sys.exit()


if __name__ == "__main__":
    hide_our_libraries()
    if sys.argv[1:] and sys.argv[1].startswith("-"):  # none of our commands does
        run_pool_process(sys.argv[1:])
    # If the app is too damaged even to show a box, PyInstaller's own is the last resort.
    import ui.tk.error_box  # noqa: F401

    sys.exit(main())
