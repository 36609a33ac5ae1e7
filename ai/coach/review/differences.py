"""What can be seen to differ between the ends of two lines of play.

Each function returns a sentence that is true of the two boards, or else None.
"""

from collections.abc import Callable
from typing import NamedTuple

from ai.coach import facts
from ai.coach.advice.reasons import CROWDED, LARGE
from ai.coach.method import home_of
from game import Board, Direction
from game.words import Phrase

CHAIN_TILES = 5  # the largest ones. Smaller tiles come together and part all the time


class LineEnd(NamedTuple):
    first_move: Direction
    board: Board


def first_moves(worse: LineEnd, better: LineEnd) -> dict[str, Direction]:
    """Return what fills the gaps {worse} and {better}."""
    return {"worse": worse.first_move, "better": better.first_move}


def is_lost(worse: LineEnd, better: LineEnd) -> Phrase | None:
    if not worse.board.is_over or better.board.is_over:
        return None
    # Translators: {worse} and {better} are "left", "right", "up" or "down". Both moves have been
    # played on for a while, and these sentences compare the boards that they have led to.
    return Phrase(
        "Sliding {worse} has lost the game, and sliding {better} has not.",
        **first_moves(worse, better),
    )


def is_out_of_corner(worse: LineEnd, better: LineEnd) -> Phrase | None:
    if facts.corner_of(worse.board) or not facts.corner_of(better.board):
        return None
    return Phrase(
        "Sliding {worse} has left the largest tile out of the corner, "
        "and sliding {better} has not.",
        **first_moves(worse, better),
    )


def lacks_largest_tile(worse: LineEnd, better: LineEnd) -> Phrase | None:
    if worse.board.max_tile >= better.board.max_tile:
        return None
    return Phrase(
        "Sliding {better} has made the {tile:d}, and sliding {worse} has not.",
        tile=better.board.max_tile,
        **first_moves(worse, better),
    )


def is_out_of_order(worse: LineEnd, better: LineEnd) -> Phrase | None:
    home = home_of(better.board)
    if home != home_of(worse.board):
        return None
    if home.is_falling(worse.board) or not home.is_falling(better.board):
        return None
    return Phrase(
        "Sliding {worse} has left {line} out of order, and sliding {better} has not.",
        line=home.name,
        **first_moves(worse, better),
    )


def has_broken_chain(worse: LineEnd, better: LineEnd) -> Phrase | None:
    tiles = {tile for row in better.board.rows for tile in row if tile >= LARGE}
    for tile in sorted(tiles, reverse=True)[:CHAIN_TILES]:
        has_both = facts.cells_of(worse.board, tile) and facts.cells_of(worse.board, 2 * tile)
        is_apart = has_both and not facts.touching(worse.board, 2 * tile, tile)
        if is_apart and facts.touching(better.board, 2 * tile, tile):
            return Phrase(
                "Sliding {worse} has left the {tile:d} apart from the {larger:d}, "
                "and sliding {better} has not.",
                tile=tile,
                larger=2 * tile,
                **first_moves(worse, better),
            )
    return None


def lacks_merge(worse: LineEnd, better: LineEnd) -> Phrase | None:
    behind, ahead = (sorted(sum(end.board.rows, ()), reverse=True) for end in (worse, better))
    made = next((ours for theirs, ours in zip(behind, ahead) if theirs != ours), 0)
    if behind >= ahead or made < LARGE:
        return None
    return Phrase(
        "Sliding {better} has built an extra {tile:d}, and sliding {worse} has not.",
        tile=made,
        **first_moves(worse, better),
    )


def has_trapped_tile(worse: LineEnd, better: LineEnd) -> Phrase | None:
    if not facts.trapped(worse.board) or facts.trapped(better.board):
        return None
    return Phrase(
        "Sliding {worse} has left a tile trapped behind larger ones, and sliding {better} has not.",
        **first_moves(worse, better),
    )


def has_nothing_to_merge(worse: LineEnd, better: LineEnd) -> Phrase | None:
    is_stuck = facts.free_cells(worse.board) <= CROWDED and facts.has_no_merge(worse.board)
    if not is_stuck or facts.has_no_merge(better.board):
        return None
    return Phrase(
        "Sliding {worse} has left nothing to merge, and sliding {better} has not.",
        **first_moves(worse, better),
    )


def has_less_room(worse: LineEnd, better: LineEnd) -> Phrase | None:
    if facts.free_cells(worse.board) >= min(facts.free_cells(better.board), CROWDED + 2):
        return None
    return Phrase(
        "Sliding {worse} has left fewer free cells than sliding {better}.",
        **first_moves(worse, better),
    )


Difference = Callable[[LineEnd, LineEnd], Phrase | None]

DIFFERENCES: list[Difference] = [  # the gravest first
    is_lost,
    is_out_of_corner,
    lacks_largest_tile,
    is_out_of_order,
    has_broken_chain,
    lacks_merge,
    has_trapped_tile,
    has_nothing_to_merge,
    has_less_room,
]
