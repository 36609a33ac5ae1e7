"""What went into a decision: its playouts, their scores, and the means as they grew.

A decision depends on its player and board alone, so we make it again and watch.
"""

from collections.abc import Iterator
from itertools import islice, product
from random import Random
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ai.montecarlo.chunks import Kind, chunks_of, engine_for, function_of, play_plainly
from ai.montecarlo.method import MOVE_LIMIT, MonteCarlo, Playout, first_moves, split
from game import Board, Direction
from game.board import DIRECTIONS, Tile
from game.seeds import chance

TRACED = 2  # playouts of each move
MOST_TRACED_STEPS = 2000
MOST_SCORES = 2500  # that are kept of each move
STAGES = 100  # at which the means are noted

Trace = list[Board]  # a playout, move by move


class Branch(NamedTuple):
    """One first move. Its own points are part of each score."""

    move: Direction
    games: list[Trace]  # the very first playouts
    scores: list[float]  # from the first playout on
    means: list[float]  # at each stage. The last is the move's value


class Insight(NamedTuple):
    board: Board
    stages: list[int]  # how many playouts of each move had been counted
    branches: list[Branch]


def insight_into(player: MonteCarlo, board: Board) -> Iterator[Insight | None]:
    """None after each chunk, so that the work can be dropped, and then the insight."""
    shifts = first_moves(board)
    starts, share = [shift.board for shift in shifts], split(player.simulations, len(shifts))
    stages = sorted({split(share * stage, STAGES) for stage in range(1, STAGES + 1)})
    own_points = np.array([[shift.points] for shift in shifts])
    scores, means, totals, done = [], [], np.zeros((len(shifts), 1)), 0
    for chunk in chunks_of(player, starts):
        if done < MOST_SCORES:
            scores.append(own_points + chunk.points)
        sums = totals + chunk.points.cumsum(axis=1)
        within = np.array([each for each in stages if done < each <= done + chunk.playouts], int)
        means.append(own_points + sums[:, within - done - 1] / within)
        totals, done = sums[:, -1:], done + chunk.playouts
        yield None
    moves, games = [shift.direction for shift in shifts], first_games(player, starts, share)
    columns = moves, games, np.hstack(scores).tolist(), np.hstack(means).tolist()
    yield Insight(board, stages, list(map(Branch, *columns)))


def first_games(player: MonteCarlo, starts: list[Board], share: int) -> list[list[Trace]]:
    """The first chunk once more, by start."""
    kind, seed = engine_for(player.playout, starts).kind, chance(player.seed, 0)
    count, traced = kind.chunk(share), min(TRACED, share)
    if kind is Kind.LANES:
        from ai.montecarlo.kernel import exponents_of, play_out

        size = starts[0].size
        steps = np.zeros((len(starts), traced, MOST_TRACED_STEPS, size, size), np.uint8)
        play_out(exponents_of(starts), count, seed, MOVE_LIMIT, steps)
        tiles = np.where(steps, 1 << steps.astype(np.int64), 0)
        return [[upright(start, game) for game in games] for start, games in zip(starts, tiles)]
    traces: list[Trace] = []
    playout = tracing(function_of(player.playout), traces)
    if kind is Kind.PLAIN:
        play_plainly(playout, starts, count, seed)
    else:
        from ai.compiled.kernel import CountingRandom, first_count

        for start in starts:
            rng, count = CountingRandom(first_count(start, seed)), traced
            for _ in range(traced):
                playout(start, rng)
    return [traces[first : first + traced] for first in range(0, len(traces), count)]


def tracing(playout: Playout, traces: list[Trace]) -> Playout:
    """The same playout, on a board that notes each new tile."""

    class Traced(Board):
        def with_tile(self, tile: Tile) -> Self:
            traces[-1].append(Board((board := super().with_tile(tile)).rows))
            return board

    def traced(start: Board, rng: Random) -> float:
        traces.append([start])
        return playout(Traced(start.rows), rng)

    return traced


def upright(start: Board, steps: NDArray[np.int64]) -> Trace:
    """The kernel turns its boards about. Each is turned back, to follow from the one before."""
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
