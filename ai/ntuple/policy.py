"""A policy: how a player picks its move, once it knows the value of each."""

from typing import Any, NamedTuple

from ai.kernels.bitboard import Moves, is_cornered, largest_exponent
from ai.kernels.compiler import inline

Values = Any  # a number for each of the four moves, from `new_values`
ILLEGAL = -1.0  # the value of a move that moves nothing. No other is below 0


class Policy(NamedTuple):
    """By default it takes the highest value. It may also favour a corner, and it may slip."""

    # A move that leaves the largest tile out of the corners ranks at this share of its value,
    # while that tile's exponent is in the range.
    off_corner_share: float = 1.0
    corner_from: int = 0
    corner_below: int = 16
    # It plays its second choice this often: by the largest exponent, or out of the corner.
    slips: tuple[float, ...] = (0.0,) * 16
    slips_off_corner: float = 0.0


@inline
def has_its_corner(policy: Policy, board: int) -> bool:
    return largest_exponent(board) < policy.corner_from or is_cornered(board)


@inline
def choices(policy: Policy, board: int, moves: Moves, values: Values) -> tuple[int, int, float]:
    """Return its first move (-1 if none is legal), its second, and its chance to slip to that."""
    exponent = largest_exponent(board)
    first, second, first_rank, second_rank = -1, -1, ILLEGAL, ILLEGAL
    for move in range(4):
        rank = values[move]
        if rank == ILLEGAL:
            continue
        if exponent < policy.corner_below and not has_its_corner(policy, moves[move][0]):
            rank *= policy.off_corner_share
        if rank > first_rank:
            first, second, first_rank, second_rank = move, first, rank, first_rank
        elif rank > second_rank:
            second, second_rank = move, rank
    if second < 0 or not policy.slips_off_corner:
        return first, first, 0.0
    if has_its_corner(policy, moves[first][0]) and not has_its_corner(policy, moves[second][0]):
        return first, first, 0.0  # it never slips out of the corner
    if has_its_corner(policy, board):
        return first, second, policy.slips[exponent]
    return first, second, policy.slips_off_corner


@inline
def expected_value(policy: Policy, board: int, moves: Moves, values: Values) -> float:
    """Return the mean value of the move that it makes. A lost game is worth 0."""
    if policy.off_corner_share == 1 and not policy.slips_off_corner:
        return float(max(values[0], values[1], values[2], values[3], 0.0))
    first, second, slip = choices(policy, board, moves, values)
    return 0.0 if first < 0 else float((1 - slip) * values[first] + slip * values[second])
