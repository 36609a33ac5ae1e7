"""What the compiled parts of every player share."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from game.errors import InputError


@dataclass
class Preparation:
    """What this process is doing just now to get an AI ready, so that a window can show it."""

    task: str = ""
    share: float | None = None  # that is done, from 0 to 1, if that is known
    listener: Callable[[], object] | None = None  # is told each time that such work starts

    def report(self, task: str = "", share: float | None = None) -> None:
        if task and not self.task and self.listener:
            self.listener()
        self.task, self.share = task, share


preparation = Preparation()


@cache
def numba_trouble() -> str:
    """Return why Numba cannot be used, or "" if it can. Some machines have no wheel of it."""
    try:
        import numba  # noqa: F401
    except ModuleNotFoundError:
        return "Numba is not installed"
    except (ImportError, OSError) as error:  # llvmlite raises the second for a missing library
        if sys.platform == "win32" and (isinstance(error, OSError) or "DLL" in str(error)):
            return "Numba cannot start without Microsoft's Visual C++ Redistributable"
        return f"Numba cannot start ({' '.join(str(error).split())})"
    return ""


def has_numba() -> bool:
    return not numba_trouble()


def check_trained_player(name: str, size: int) -> None:
    """Refuse where a network cannot play: it knows one size, and runs only as a kernel."""
    if size != 4:
        raise InputError(f"{name} plays only 4x4, not {size}x{size}; Monte Carlo plays any size")
    if not has_numba():
        raise InputError(f"{name} cannot play: {numba_trouble()}")
