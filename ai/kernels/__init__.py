"""What the compiled parts of every player share."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache

from game.board import USUAL_FOURS
from game.errors import InputError
from game.words import Phrase, joined


@dataclass
class Preparation:
    """What this process is doing just now to get an AI ready, so that a window can show it."""

    task: Phrase | None = None  # a heading, with no full stop
    share: float | None = None  # that is done, from 0 to 1, if that is known
    listener: Callable[[], object] | None = None  # is told each time that such work starts

    def report(self, task: Phrase | None = None, share: float | None = None) -> None:
        if task and not self.task and self.listener:
            self.listener()
        self.task, self.share = task, share


preparation = Preparation()


@cache
def numba_trouble() -> Phrase | None:
    """Return a sentence on why Numba cannot be used, if so. Some machines have no wheel of it."""
    try:
        import numba  # noqa: F401
    except ModuleNotFoundError:
        # Translators: Numba is the library that makes the AIs fast.
        return Phrase("Numba is not installed.")
    except (ImportError, OSError) as error:  # llvmlite raises the second for a missing library
        if sys.platform == "win32" and (isinstance(error, OSError) or "DLL" in str(error)):
            return Phrase("Numba cannot start without Microsoft's Visual C++ Redistributable.")
        return Phrase("Numba cannot start ({cause}).", cause=" ".join(str(error).split()))
    return None


def has_numba() -> bool:
    return not numba_trouble()


def check_trained_player(player: Phrase, size: int) -> None:
    """Refuse where a network cannot play: it knows one size, and runs only as a kernel."""
    if size != 4:
        raise other_size_error(player, [4], size)
    if trouble := numba_trouble():
        raise InputError(joined([Phrase("{player} cannot play.", player=player), trouble]))


def other_size_error(player: Phrase | str, sizes: Iterable[int], size: int) -> InputError:
    return InputError(
        Phrase(
            # Translators: the player is an AI, and a size is written as 4x4.
            "{player} plays only {sizes:list}, not {size}. Monte Carlo plays any size.",
            player=player,
            sizes=list(map(square, sizes)),
            size=square(size),
        )
    )


def other_odds_error(player: Phrase | str) -> InputError:
    return InputError(
        Phrase(
            "{player} plays only where {usual:percent} of the new tiles are 4s. "
            "Monte Carlo plays at any odds.",
            player=player,
            usual=USUAL_FOURS,
        )
    )


def square(size: int) -> str:
    return f"{size}x{size}"
