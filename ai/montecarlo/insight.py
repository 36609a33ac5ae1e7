"""What went into a decision: its playouts, their scores, and the moves' values as they settled.

A decision depends on its player and board alone, so we make it again and watch.
"""

import math
from collections.abc import Iterator
from itertools import islice, product
from random import Random
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ai.montecarlo.method import MonteCarlo, split
from ai.montecarlo.playouts import Playout
from ai.montecarlo.runner import (
    EngineKind,
    Tally,
    engine_for,
    function_of,
    play_chunks,
    play_in_python,
    tallied,
)
from game import Board, Direction
from game.board import DIRECTIONS, Tile
from game.seeds import chance

TRACED = 2  # playouts of each move
MOST_TRACED_STEPS = 2000
MOST_SCORES = 2500  # that are kept of each move
STAGES = 100  # at which the values are noted

Trace = list[Board]  # a playout, move by move


class Branch(NamedTuple):
    """What came of one first move."""

    move: Direction
    games: list[Trace]  # the very first playouts
    scores: list[float]  # what the move would be worth by each playout alone
    means: list[float]  # its value at each stage. The last is the decision's


class Insight(NamedTuple):
    board: Board
    stages: list[int]  # how many playouts of each move had been counted
    branches: list[Branch]


def insight_into(player: MonteCarlo, board: Board) -> Iterator[Insight | None]:
    """Yield None after each chunk, so that the work can be dropped, and then the insight."""
    first_moves = board.legal_shifts()
    starts = [first_move.board for first_move in first_moves]
    share = split(player.simulations, len(starts))
    stages = sorted({math.ceil(share * stage / STAGES) for stage in range(1, STAGES + 1)})
    games = first_games(player, starts, share)
    branches = [Branch(move.direction, each, [], []) for move, each in zip(first_moves, games)]
    engine, done, tallies = engine_for(player.playout, starts[0]), 0, list[Tally]()
    for results in play_chunks(engine, starts, share, player.seed, player.threads):
        if done < MOST_SCORES:
            for move, branch, row in zip(first_moves, branches, results.tolist()):
                branch.scores.extend(player.value(move, Tally(1, n, n * n)) for n in row)
        for stage in stages:
            if done < stage <= done + results.shape[1]:
                so_far = tallied(tallies, results[:, : stage - done])
                for move, branch, tally in zip(first_moves, branches, so_far):
                    branch.means.append(player.value(move, tally))
        done, tallies = done + results.shape[1], tallied(tallies, results)
        yield None
    yield Insight(board, stages, branches)


def first_games(player: MonteCarlo, starts: list[Board], share: int) -> list[list[Trace]]:
    """Play the first chunk once more, and return the first games from each start."""
    engine, seed = engine_for(player.playout, starts[0]), chance(player.seed, 0)
    count, traced = engine.kind.chunk_size(share), min(TRACED, share)
    if engine.kind is EngineKind.VECTOR:
        from ai.montecarlo.kernel import play_at_random

        size = starts[0].size
        steps = np.zeros((len(starts), traced, MOST_TRACED_STEPS, size, size), np.uint8)
        play_at_random(starts, count, seed, steps)
        tiles = np.where(steps, 1 << steps.astype(np.int64), 0)
        return [[upright(start, game) for game in games] for start, games in zip(starts, tiles)]
    traces: list[Trace] = []
    playout = tracing(function_of(player.playout), traces)
    if engine.kind is EngineKind.PLAIN:
        play_in_python(playout, starts, count, seed)
    else:
        from ai.compiled.playouts import generator_for

        for start in starts:
            rng, count = generator_for(start, seed), traced
            for _ in range(traced):
                playout(start, rng)
    return [traces[first : first + traced] for first in range(0, len(traces), count)]


def tracing(playout: Playout, traces: list[Trace]) -> Playout:
    """Return the same playout, played on a board that notes each new tile in `traces`."""

    class Traced(Board):
        def with_tile(self, tile: Tile) -> Self:
            board = super().with_tile(tile)
            traces[-1].append(Board(board.rows, fours=board.fours))
            return board

    def traced(start: Board, rng: Random) -> float:
        traces.append([start])
        return playout(Traced(start.rows, fours=start.fours), rng)

    return traced


def upright(start: Board, steps: NDArray[np.int64]) -> Trace:
    """Turn each of the kernel's boards back, so that it follows from the one before."""
    by_sum = dict(zip(steps.sum(axis=(1, 2)).tolist(), steps))  # a failed try adds no tile
    boards = [start]
    for total in filter(None, by_sum):
        last, step = boards[-1], by_sum[total]
        turned = [np.rot90(side, turns) for side in (step, step.T) for turns in range(4)]
        images = {tuple(map(tuple, image.tolist())) for image in turned}
        new, turns = total - sum(map(sum, last.rows)), product(last.empty_cells(), DIRECTIONS)
        afters = (last.with_value(cell, new).shift(move).board for cell, move in turns)
        boards += islice((after for after in afters if after.rows in images), 1)
    return boards
