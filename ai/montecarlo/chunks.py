"""Runs a decision's playouts, in the quickest way that their kind allows.

They go in chunks, each seeded by its index, so the thread count changes no answer.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import Enum
from functools import partial
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai import compiled
from ai.kernels import has_numba
from ai.kernels.threads import in_order
from ai.montecarlo.method import MOVE_LIMIT, MonteCarlo, Playout, plain_playout, split
from ai.montecarlo.playouts import NAMED
from ai.own.code import OwnCode
from game import Board
from game.board import SIZES
from game.errors import InputError, quoted
from game.seeds import chance

Points = NDArray[np.float64]  # by start and playout


class Chunk(NamedTuple):
    points: Points
    playouts: int
    totals: list[float]
    squares: list[float]


class Kind(Enum):
    """Its value is the size of its usual chunk."""

    LANES = 1250  # random ones, 64 at a time
    COMPILED = 100
    PLAIN = 5

    def chunk(self, share: int) -> int:
        """The playouts from each start. Many go in larger chunks, so that threads wait less."""
        is_large = self is Kind.LANES and share > 20 * self.value
        return min(3 * self.value if is_large else self.value, share)


class Engine(NamedTuple):
    kind: Kind
    play: Callable[[int, int], Points]  # that many playouts from each start, by a seed


def chunks_of(player: MonteCarlo, starts: list[Board]) -> Iterator[Chunk]:
    share, engine = split(player.simulations, len(starts)), engine_for(player.playout, starts)
    size = engine.kind.chunk(share)

    def play_chunk(index: int) -> Chunk:
        playouts = min(size, share - index * size)
        points = engine.play(playouts, chance(int(player.seed), index))
        return Chunk(points, playouts, points.sum(1).tolist(), (points * points).sum(1).tolist())

    threads = 1 if engine.kind is Kind.PLAIN else player.threads
    return in_order(play_chunk, math.ceil(share / size), threads)


def engine_for(playout: Playout | str | None, starts: list[Board]) -> Engine:
    if isinstance(playout, OwnCode):
        kind, play = engine_for(playout.load(), starts)
        return Engine(kind, playout.running()(play))
    if playout in (None, "random") and starts[0].size in SIZES and has_numba():
        from ai.montecarlo.kernel import exponents_of, play_out

        return Engine(Kind.LANES, partial(play_out, exponents_of(starts), move_limit=MOVE_LIMIT))
    function = function_of(playout)
    if compiled.can_compile(function, starts[0]):
        from ai.compiled.kernel import play_compiled

        return Engine(Kind.COMPILED, partial(play_compiled, function, starts))
    return Engine(Kind.PLAIN, partial(play_plainly, function, starts))


def function_of(playout: Playout | str | None) -> Playout:
    if isinstance(playout, OwnCode):
        playout = playout.load()
    return playout if callable(playout) else NAMED.get(playout, plain_playout)


def play_plainly(playout: Playout, starts: list[Board], count: int, seed: int) -> Points:
    rng = Random(f"{seed} {starts}")
    return np.array([[as_points(playout(start, rng)) for _ in range(count)] for start in starts])


def as_points(result: Any) -> float:
    """What a user's playout returned, as a number that cannot overflow."""
    with suppress(TypeError):
        if not math.isnan(result):
            return float(result)
    raise InputError(f"a playout must return its points as a number, not {quoted(result)}")
