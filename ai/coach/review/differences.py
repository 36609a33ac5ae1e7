"""What can be seen to differ between the ends of two lines of play.

Each function returns words that are true of the two boards, or else "". In those words, {worse} and
{better} stand for the moves that the lines began with.
"""

from collections.abc import Callable

from ai.coach import facts
from ai.coach.advice.reasons import CROWDED, LARGE, a_tile
from ai.coach.method import home_of
from game import Board

AND_NOT_BETTER = ", and {better} has not"
AND_NOT_WORSE = ", and {worse} has not"


def is_lost(worse: Board, better: Board) -> str:
    if worse.is_over and not better.is_over:
        return "{worse} has lost the game" + AND_NOT_BETTER
    return ""


def is_out_of_corner(worse: Board, better: Board) -> str:
    if not facts.corner_of(worse) and facts.corner_of(better):
        return "{worse} has left the largest tile out of the corner" + AND_NOT_BETTER
    return ""


def lacks_largest_tile(worse: Board, better: Board) -> str:
    if worse.max_tile < better.max_tile:
        return f"{{better}} has made the {better.max_tile}{AND_NOT_WORSE}"
    return ""


def is_out_of_order(worse: Board, better: Board) -> str:
    home = home_of(better)
    if home == home_of(worse) and home.is_falling(better) and not home.is_falling(worse):
        return f"{{worse}} has left the {home.name} out of order{AND_NOT_BETTER}"
    return ""


def has_broken_chain(worse: Board, better: Board) -> str:
    for tile in sorted({tile for row in better.rows for tile in row if tile >= LARGE})[::-1]:
        has_both = facts.cells_of(worse, tile) and facts.cells_of(worse, 2 * tile)
        is_apart = has_both and not facts.touching(worse, 2 * tile, tile)
        if is_apart and facts.touching(better, 2 * tile, tile):
            return f"{{worse}} has left the {tile} apart from the {2 * tile}{AND_NOT_BETTER}"
    return ""


def lacks_merge(worse: Board, better: Board) -> str:
    behind, ahead = (sorted(sum(board.rows, ()), reverse=True) for board in (worse, better))
    made = next((ours for theirs, ours in zip(behind, ahead) if theirs != ours), 0)
    if behind < ahead and made >= LARGE:
        return f"{{better}} has built {a_tile(made)} that {{worse}} has not"
    return ""


def has_trapped_tile(worse: Board, better: Board) -> str:
    if facts.trapped(worse) and not facts.trapped(better):
        return "{worse} has left a tile trapped behind larger ones" + AND_NOT_BETTER
    return ""


def has_less_room(worse: Board, better: Board) -> str:
    if facts.free_cells(worse) < min(facts.free_cells(better), CROWDED + 2):
        return "{worse} has left fewer free cells than {better}"
    return ""


Difference = Callable[[Board, Board], str]

DIFFERENCES: list[Difference] = [  # the gravest first
    is_lost,
    is_out_of_corner,
    lacks_largest_tile,
    is_out_of_order,
    has_broken_chain,
    lacks_merge,
    has_trapped_tile,
    has_less_room,
]
