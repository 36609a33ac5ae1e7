"""Runs the playouts of one decision, as fast as their kind allows, and tallies their results.

They run in chunks, each seeded by its index, so the number of threads changes no answer.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from ai.compiled.decorator import as_plain_python
from ai.compiled.marks import fits_in_a_word, is_marked
from ai.kernels import has_numba
from ai.kernels.threads import map_on_threads
from ai.montecarlo.playouts import PLAYOUTS, Playout, plain_playout
from ai.own.code import OwnCode
from game import Board
from game.board import SIZES
from game.errors import InputError, quoted
from game.seeds import chance

if TYPE_CHECKING:  # NumPy is slow to load, and the windows open without it
    import numpy as np
    from numpy.typing import NDArray

Results: TypeAlias = "NDArray[np.float64]"  # by start and playout
NO_NUMBER = "a playout must return its points as a number, not"


@dataclass(slots=True)
class Tally:
    """The results so far of the playouts of one move."""

    playouts: int
    total: float
    squares: float  # the sum of the results' squares

    @property
    def mean(self) -> float:
        return self.total / self.playouts

    @property
    def standard_error(self) -> float:
        """Return how far the mean is likely to be from that of endless playouts."""
        if math.isinf(self.squares):  # one infinite result settles the mean
            return 0.0 if math.isinf(self.total) else math.inf
        variance = max(self.squares - self.total * self.mean, 0) / max(self.playouts - 1, 1)
        return math.sqrt(variance / self.playouts)

    def __add__(self, other: "Tally") -> "Tally":
        playouts = self.playouts + other.playouts
        return Tally(playouts, self.total + other.total, self.squares + other.squares)


class EngineKind(Enum):
    """A way to run playouts. Its value is the playouts from each start in a usual chunk."""

    VECTOR = 1250  # random ones, 64 at a time in `kernel.py`
    COMPILED = 100  # a function that is marked `@compiled`
    PLAIN = 5  # any function, as ordinary Python

    def chunk_size(self, share: int) -> int:
        is_large = self is EngineKind.VECTOR and share > 20 * self.value
        return 3 * self.value if is_large else min(self.value, share)  # threads then wait less


class Engine(NamedTuple):
    kind: EngineKind
    play: Callable[[list[Board], int, int], Results]  # it takes the starts, a count and a seed


def play_out(
    playout: Playout | str | None, starts: list[Board], share: int, seed: int, threads: int | None
) -> Iterator[list[Tally]]:
    """Play `share` playouts from each start. After each chunk, yield every start's tally so far."""
    tallies: list[Tally] = []
    for results in play_chunks(engine_for(playout, starts[0]), starts, share, seed, threads):
        yield (tallies := tallied(tallies, results))


def tallied(earlier: list[Tally], results: Results) -> list[Tally]:
    """Return each start's tally, with its row of results added to its earlier ones, if any."""
    import numpy as np

    with np.errstate(over="ignore", invalid="ignore"):
        totals, squares = results.sum(1).tolist(), (results * results).sum(1).tolist()
    tallies = [Tally(results.shape[1], *sums) for sums in zip(totals, squares)]
    tallies = [before + new for before, new in zip(earlier, tallies)] if earlier else tallies
    if any(math.isnan(tally.total) for tally in tallies):  # no move could be compared with it
        if np.isnan(results).any():
            raise InputError(f"{NO_NUMBER} nan")
        raise InputError("the playouts of one move returned both inf and -inf, which have no mean")
    return tallies


def play_chunks(
    engine: Engine, starts: list[Board], share: int, seed: int, threads: int | None
) -> Iterator[Results]:
    size = engine.kind.chunk_size(share)

    def play_chunk(index: int) -> Results:
        return engine.play(starts, min(size, share - index * size), chance(seed, index))

    threads = 1 if engine.kind is EngineKind.PLAIN else threads  # they would only slow Python down
    return map_on_threads(play_chunk, math.ceil(share / size), threads)


def engine_for(playout: Playout | str | None, start: Board) -> Engine:
    """Return the fastest way to run this playout from such a board."""
    if playout in (None, "random") and start.size in SIZES and has_numba():
        from ai.montecarlo.kernel import play_at_random

        return Engine(EngineKind.VECTOR, play_at_random)
    if isinstance(playout, OwnCode):
        kind, play = engine_for(playout.load(), start)
        return Engine(kind, playout.running()(play))
    function = function_of(playout)
    if is_marked(function) and fits_in_a_word(start) and has_numba():
        from ai.compiled.playouts import compiled_playouts

        if play_from := compiled_playouts(function, start, as_number):
            return Engine(EngineKind.COMPILED, partial(play_compiled, play_from))
        return Engine(EngineKind.PLAIN, as_plain_python()(partial(play_in_python, function)))
    return Engine(EngineKind.PLAIN, partial(play_in_python, function))


def function_of(playout: Playout | str | None) -> Playout:
    """Return the playout as a function. Where the kernel cannot run, `random` is the plain one."""
    if isinstance(playout, OwnCode):
        playout = playout.load()
    return playout if callable(playout) else PLAYOUTS.get(playout or "", plain_playout)


def play_compiled(
    play_from: Callable[[Board, int, int], list[float]], starts: list[Board], count: int, seed: int
) -> Results:
    import numpy as np

    return np.array([play_from(start, count, seed) for start in starts])


def play_in_python(playout: Playout, starts: list[Board], count: int, seed: int) -> Results:
    import numpy as np

    rng = Random(f"{seed} {starts}")
    return np.array([[as_number(playout(start, rng)) for _ in range(count)] for start in starts])


def as_number(result: Any) -> float:
    """Return what a user's playout gave as a float, which cannot overflow as NumPy's ints do."""
    try:
        return math.ldexp(result, 0)  # unlike `float`, this reads no text
    except TypeError:
        raise InputError(f"{NO_NUMBER} {quoted(result)}") from None
    except OverflowError:
        raise InputError("a playout returned a number that is too large for a float") from None
