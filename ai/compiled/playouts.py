"""Runs a marked playout many times in one call, as any other marked function is run."""

from collections.abc import Callable
from random import Random
from typing import Any

from ai.compiled.calls import Runner
from ai.compiled.decorator import as_plain_python, compiled, warn_once
from ai.compiled.generators import CountingRandom, counter_at
from ai.compiled.marks import RunPlainError
from ai.kernels.board_bits import as_bits, tiles_of
from game import Board
from game.seeds import BITS_64, chance

Playout = Callable[[Board, Random], Any]
ANY_GENERATOR = CountingRandom(0)


@compiled
def repeated(playout: Playout, start: Board, rng: Random, count: int) -> list[float]:
    return [playout(start, rng) * 1.0 for _ in range(count)]  # Numba has no float() of a bool


def generator_for(start: Board, seed: int) -> Random:
    """Return a generator that draws what the compiled playouts from this start do."""
    return CountingRandom(first_count(as_bits(tiles_of(start)), seed))


def first_count(start: int, seed: int) -> int:
    return chance(seed, start & BITS_64)


def compiled_playouts(
    playout: Playout, start: Board, as_number: Callable[[Any], float]
) -> Callable[[Board, int, int], list[float]] | None:
    """Return a function of a start, a count and a seed, which gives that many results.

    Warn and return None if the playout cannot be compiled. Where a call must start again as plain
    Python, it draws the same random numbers, and its results go through `as_number`.
    """
    try:
        runner = Runner(repeated, (playout, start, ANY_GENERATOR, 0))
    except RunPlainError as cause:
        warn_once(playout, str(cause))
        return None

    def play(start: Board, count: int, seed: int) -> list[float]:
        word = as_bits(tiles_of(start))
        counter = counter_at(first_count(word, seed))
        try:
            points: list[float] = runner.run(playout, word, counter, count)
        except RunPlainError as cause:
            warn_once(playout, str(cause))
            rng = generator_for(start, seed)
            with as_plain_python():
                points = [as_number(playout(start, rng)) for _ in range(count)]
        return points

    return play
