"""How far the expert looks: to a fixed depth, deeper while it is in doubt, or to the end."""

import os
from contextlib import suppress
from functools import lru_cache
from statistics import fmean
from typing import Any

import numpy as np

from ai.expert import format2
from ai.expert.network import STEERED_BELOW, STEERED_FROM, ExpertNetwork, view_of
from ai.kernels.bitboard import (
    afterstates_of,
    is_cornered,
    largest_exponent,
    row_table,
    tiles_from_64,
)
from ai.kernels.board_bits import as_bits, tiles_of
from ai.kernels.compiler import kernel
from ai.ntuple.file import misfit
from ai.ntuple.search import AFTERSTATES, BOARDS, Search, SearchLimits, move_value
from ai.ntuple.weights import WeightsFile, load_network, open_weights
from game import Board, Direction
from game.board import DIRECTIONS, USUAL_FOURS

NETWORKS = (ExpertNetwork, format2.Format2Network)  # one for each version of its files
OUTLOOK_STEP = 1024
STEERING_SHARE = 0.98  # of its value, for a move that leaves the largest tile out of the corners

FULL = SearchLimits(rarest=2e-5)
SELECTIVE = FULL._replace(contenders=0.96)
# Where a 4 is rare, a selective search follows it one move less far than a 2.
SELECTIVE_WITH_RARE_FOURS = SELECTIVE._replace(depth_of_four=2, skips_last_fours=True)
DEEPEST = 10

# With no depth given, it looks one move deeper until enough boards have been valued: EFFORT for
# each unit of doubt about the choice. Large tiles crowd the board, so each doubles the most.
EFFORT = 3
LARGE_TILE = 128
MOST_EFFORT_BY_LARGE_TILES = (400, 800, 1600, 3200, 6400, 12_800, 25_600, 40_000)
OPENING_EFFORT, OPENING_ENDS = 150, 1024  # before that tile, there is doubt but no danger

# A board is tight, and is solved, if no more cells than these are without a tile from 64 up.
MOST_FREE_CELLS = 7
SOLVING = SearchLimits(depth_of_two=0, depth_of_four=0, most_afterstates=200_000)
SOLVING_SLOTS = 1 << 19

MoveValues = dict[Direction, float]


class Position:
    """A board as the network sees it. Its methods give each move's value in further points."""

    def __init__(self, path: str | os.PathLike[str], board: Board, points: dict[Direction, int]):
        """`points` has those of each legal move."""
        file = open_weights(path, NETWORKS)
        self.points, self.tiles, self.fours = points, tiles_of(board), board.fours
        if issubclass(file.kind, ExpertNetwork):
            stage, seen = 0, view_of(self.tiles)
        else:
            stage, seen = format2.view_of(self.tiles)
        self.network, self.bits = load_network(file, stage), as_bits(seen)
        self.afterstates = dict(zip(DIRECTIONS, afterstates_of(row_table(), self.bits)))
        self.scale = float(scale_at(file, sum(self.tiles)))

    def value(self, search: Search, move: Direction, depth: int) -> float:
        afterstate, points = self.afterstates[move], self.points[move]
        value = move_value(search, afterstate, points, depth - 1, 1.0)
        if self.network.reward.per_point:
            return value
        return in_points(value, self.scale, self.bits, afterstate, points)

    def at_depth(self, depth: int) -> MoveValues:
        search = Search.new(self.network, FULL, slots_for(depth), self.fours)
        return {move: self.value(search, move, depth) for move in self.points}

    def solved(self) -> MoveValues | None:
        """Follow every line until a large tile changes. Return None if the board is not tight.

        With few cells for the small tiles there are few positions, and one move in thirty is fatal.
        """
        if sum(tile < 64 for tile in self.tiles) > MOST_FREE_CELLS:
            return None
        limits = SOLVING._replace(held=tiles_from_64(self.bits))
        search = Search.new(self.network, limits, SOLVING_SLOTS, self.fours)
        values = {move: self.value(search, move, DEEPEST) for move in self.points}
        return values if search.counts[AFTERSTATES] <= limits.most_afterstates else None

    def deepened(self) -> MoveValues:
        """Look deeper while the choice is in doubt. Most are plain, or do not matter."""
        large_tiles = sum(tile >= LARGE_TILE for tile in self.tiles)
        most = MOST_EFFORT_BY_LARGE_TILES[: 1 + large_tiles][-1]
        most = OPENING_EFFORT if max(self.tiles) < OPENING_ENDS else most
        search, changes = Search.new(self.network, FULL, slots_for(DEEPEST), self.fours), []
        values = {move: self.value(search, move, 1) for move in self.points}
        contenders = list(values)
        selective = SELECTIVE if self.fours > USUAL_FOURS else SELECTIVE_WITH_RARE_FOURS
        for depth in range(2, DEEPEST + 1):
            if depth == 3:
                search = search._replace(limits=selective)
            deeper = {move: self.value(search, move, depth) for move in contenders}
            leaders = sorted(deeper, key=deeper.__getitem__)[-2:]
            changes.append(sum(abs(deeper[move] - values[move]) for move in leaders))
            # Looking deeper shifts all values. The moves left behind keep their distance.
            best = deeper[leaders[-1]]
            shift = best - max(values.values())
            values = {
                move: deeper.get(move, max(value + shift, self.points[move]))
                for move, value in values.items()
            }
            contenders = [move for move in values if values[move] >= SELECTIVE.contenders * best]
            scale = self.scale or 1.0  # it is 0 where all of a young network's games have ended
            effort = EFFORT * doubt(fmean(changes), best - deeper[leaders[0]]) / scale
            if depth > 2 and (len(contenders) == 1 or search.counts[BOARDS] > min(effort, most)):
                break
        return values


def slots_for(depth: int) -> int:
    return 1 << (8 if depth <= 2 else 14)


def doubt(change: float, lead: float) -> float:
    """Return more where each look deeper changes the values much, and the best leads by little."""
    return change**2 / (change + lead) if change else 0.0


def scale_at(file: WeightsFile, tile_sums: Any) -> Any:
    """Return the further points for each unit of value, at one sum of the tiles or at many."""
    outlook = outlook_of(file)
    return np.interp(np.divide(tile_sums, OUTLOOK_STEP), range(len(outlook)), outlook)


@lru_cache(maxsize=8)
def outlook_of(file: WeightsFile) -> list[float]:
    """Return that scale at each OUTLOOK_STEP in the sum, as it was measured after training."""
    if file.kind.reward.per_point:
        return [1.0]
    with suppress(ValueError, LookupError, TypeError):
        if outlook := [float(scale) for scale in file.header["outlook"]]:
            return outlook
    raise misfit(file.path)


@kernel
def in_points(value: float, scale: float, board: int, afterstate: int, points: int) -> float:
    """Turn a move's value into further points, with a little taken off for leaving the corner."""
    is_steered = STEERED_FROM <= largest_exponent(board) < STEERED_BELOW
    share = STEERING_SHARE if is_steered and not is_cornered(afterstate) else 1.0
    return max(share * scale * value, float(points))
