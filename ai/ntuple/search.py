"""Expectimax: average over the new tiles, choose among the moves, and ask the network last.

One function does every search. Its `SearchLimits` say which lines of play it follows, and how far.
"""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ai.kernels.bitboard import RowTable, empty_cells, moves_of, row_table, tiles_from_64
from ai.kernels.chance import mix
from ai.kernels.compiler import inline, kernel
from ai.kernels.intrinsics import count_bits, lowest_bit, new_values
from ai.ntuple.features import find_features, new_features
from ai.ntuple.network import (
    Network,
    afterstate_value,
    estimate_moves,
    move_reward,
    policy_of,
    reward_of,
)
from ai.ntuple.policy import ILLEGAL, expected_value

BOARDS, AFTERSTATES = range(2)  # what a search counts


class SearchLimits(NamedTuple):
    """By default, every line is followed to the full depth."""

    depth_of_two: int = 1  # the depth that a new 2 uses up
    depth_of_four: int = 1
    rarest: float = 0.0  # a line with lower odds is not followed further
    contenders: float = 0.0  # only moves that seem worth this share of the best are followed
    skips_last_fours: bool = False  # the last new tile is a 2, unless a 4 could end the game
    held: int = 0  # with these tiles from 64 up, a line ends as soon as one of them changes
    most_afterstates: int = 0  # if set, it values each only once, and gives up past this many


class Search(NamedTuple):
    table: RowTable
    network: Network
    limits: SearchLimits
    fours: float  # the chance that a new tile is a 4
    keys: NDArray[np.uint64]  # with `values`, the transposition table of afterstates met before
    values: NDArray[np.float64]
    counts: NDArray[np.int64]  # of what it has valued, by BOARDS and AFTERSTATES

    @classmethod
    def new(cls, network: Network, limits: SearchLimits, slots: int, fours: float) -> Self:
        """Return a search that has met nothing yet. `slots` is a power of two."""
        keys, counts = np.zeros(slots, np.uint64), np.zeros(2, np.int64)
        return cls(row_table(), network, limits, fours, keys, np.empty(slots), counts)


@kernel
def move_value(search: Search, afterstate: int, points: int, depth: int, odds: float) -> float:
    """Return the value of a move, given its afterstate and points, by looking `depth` moves on.

    `odds` is how likely the new tiles are that led here.
    """
    network, limits = search.network, search.limits
    reward, discount = move_reward(network, points), reward_of(network).discount
    if depth == 0:
        return float(reward + discount * leaf_value(network, afterstate))
    value = 0.0
    if reward_of(network).is_added_first:
        reward, value = 0.0, reward

    key = mix(np.uint64(afterstate)) + np.uint64(depth + 16 * int(value))
    slot = slot_for(search, key)
    if search.keys[slot] == key:
        return float(reward + discount * search.values[slot])
    if has_given_up(search):
        return 0.0

    empty = empty_cells(afterstate)
    if limits.held and tiles_from_64(afterstate) != limits.held:
        value, empty = value + leaf_value(network, afterstate), 0
    cells = count_bits(empty)
    fours = 0.0 if limits.skips_last_fours and depth == 1 and cells > 2 else search.fours
    features, values = new_features(network), new_values()
    while empty:
        bit = lowest_bit(empty)
        empty &= empty - 1
        for exponent in range(1 if fours < 1 else 2, 3 if fours else 2):
            board = afterstate | exponent << bit
            moves = moves_of(search.table, board)
            chance = (1 - fours if exponent == 1 else fours) / cells
            left = depth - (limits.depth_of_two if exponent == 1 else limits.depth_of_four)
            goes_on = left > 0 and odds * chance > limits.rarest
            search.counts[BOARDS] += 1

            least = 0.0
            if limits.contenders or not goes_on:
                estimate_moves(network, board, moves, features, False, values)
                least = limits.contenders * max(values[0], values[1], values[2], values[3])
            if goes_on:
                for move in range(4):
                    after, gained = moves[move]
                    if after == board or (limits.contenders and values[move] < least):
                        values[move] = ILLEGAL
                    else:
                        values[move] = move_value(search, after, gained, left, odds * chance)
            value += chance * expected_value(policy_of(network), board, moves, values)

    slot = slot_for(search, key)  # a line below may have taken the one that was free
    search.keys[slot], search.values[slot] = key, value
    search.counts[AFTERSTATES] += 1
    return float(reward + discount * value)


@inline
def leaf_value(network: Network, afterstate: int) -> float:
    features = new_features(network)
    find_features(network, afterstate, features, 0)
    return afterstate_value(network, features, 0)


@inline
def slot_for(search: Search, key: np.uint64) -> int:
    """Return the key's place in the table. It displaces another, unless all must be kept."""
    last = len(search.keys) - 1
    slot = int(np.int64(key)) & last
    while search.limits.most_afterstates and search.keys[slot] and search.keys[slot] != key:
        slot = slot + 1 & last
    return slot


@inline
def has_given_up(search: Search) -> bool:
    """Return whether it has passed `most_afterstates`, which leaves its values meaningless."""
    return bool(0 < search.limits.most_afterstates < search.counts[AFTERSTATES])


@kernel
def move_values(search: Search, board: int, depth: int) -> tuple[float, float, float, float]:
    """Return the value of left, right, up and down. `depth` counts this move too."""
    moves, values = moves_of(search.table, board), new_values()
    for move in range(4):
        after, points = moves[move]
        values[move] = (
            ILLEGAL if after == board else move_value(search, after, points, depth - 1, 1.0)
        )
    return values[0], values[1], values[2], values[3]
