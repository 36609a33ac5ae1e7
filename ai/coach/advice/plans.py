"""What a move does for the player, in one sentence.

A plan is a fact that is checked on the board. Unlike a reason, it is about one move alone, and may
be true of the others too. To add one, write a function and list it in GAINS or HOLDS.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ai.coach import facts
from ai.coach.advice.reasons import Reason
from ai.coach.facts import Anchor, AnchorName, Move
from ai.coach.method import CORNER_FROM, home_of
from game import Board, Direction
from game.block import Cell
from game.words import Phrase

CORNER_NAMES = {
    # Translators: these four fill {corner}, which always describes the word "corner".
    (3, 0): Phrase("bottom left"),
    (3, 3): Phrase("bottom right"),
    (0, 0): Phrase("top left"),
    (0, 3): Phrase("top right"),
}


class Plan(NamedTuple):
    phrase: Phrase
    cells: Sequence[Cell] = ()  # before the move
    is_enough: bool = False  # so that no second plan follows it


def takes_corner(move: Move, home: Anchor) -> Plan | None:
    tile = move.board.max_tile
    if move.board[home.corner] < tile or move.before[home.corner] == move.before.max_tile:
        return None
    if not facts.corner_of(move.before) or tile < CORNER_FROM:
        corner = CORNER_NAMES[home.corner]
        # Translators: in all of a hint's sentences, "It" is the move that the coach advises.
        phrase = Phrase("It puts the {tile:d} in the {corner} corner.", tile=tile, corner=corner)
        return Plan(phrase, facts.sources(move, [home.corner]))
    return None


def feeds_corner(move: Move, home: Anchor) -> Plan | None:
    """The largest tile is out of the corner, and the tile that blocks it grows towards it."""
    tile, largest = move.board[home.corner], move.board.max_tile
    if (
        facts.corner_of(move.board)
        or largest < CORNER_FROM
        or largest not in home.tiles(move.board)
    ):
        return None
    if len(cells := facts.sources(move, [home.corner])) < 2:
        return None
    phrase = Phrase(
        "It builds the corner up to {tile:d}, to catch up with your {larger:d}.",
        tile=tile,
        larger=largest,
    )
    return Plan(phrase, cells, is_enough=True)


def merges(move: Move, _: Anchor) -> Plan | None:
    if not (pairs := facts.merged(move)):
        return None
    tiles = sorted(pairs, reverse=True)[:2]
    if 2 * tiles[0] > max(move.before.max_tile, CORNER_FROM):
        return Plan(Phrase("It makes your first {tile:d}.", tile=2 * tiles[0]), pairs[tiles[0]])
    if len(tiles) == 1:
        phrase = Phrase("It merges the {tile:d}s.", tile=tiles[0])
    else:
        phrase = Phrase(
            "It merges the {larger:d}s and the {tile:d}s.", larger=tiles[0], tile=tiles[1]
        )
    made = [cell for cell in facts.merge_targets(move) if move.board[cell] // 2 in tiles]
    return Plan(phrase, facts.sources(move, made))


def locks_anchor(move: Move, home: Anchor) -> Plan | None:
    if home.is_locked(move.before) or not home.is_locked(move.board):
        return None
    if move.board[home.corner] < max(move.board.max_tile, CORNER_FROM):
        return None
    # Translators: a firm row or column is full and has no pair, so it cannot slide.
    return Plan(Phrase("It makes {line} firm.", line=home.name), facts.sources(move, home.cells))


def lines_up(move: Move, _: Anchor) -> Plan | None:
    """The move puts two equal tiles side by side, where no such two were before."""
    for tile in sorted({tile for row in move.board.rows for tile in row if tile}, reverse=True):
        pair = facts.touching(move.board, tile, tile)
        if pair and not facts.touching(move.before, tile, tile):
            return Plan(Phrase("It lines up two {tile:d}s.", tile=tile), facts.sources(move, pair))
    return None


def links_chain(move: Move, _: Anchor) -> Plan | None:
    """The move puts a tile beside the one of twice its size, where none was before."""
    tiles = {tile for row in move.board.rows for tile in row if tile >= CORNER_FROM // 2}
    for tile in sorted(tiles, reverse=True):
        pair = facts.touching(move.board, 2 * tile, tile)
        if pair and not facts.touching(move.before, 2 * tile, tile):
            phrase = Phrase(
                "It puts the {tile:d} beside the {larger:d}.", tile=tile, larger=2 * tile
            )
            return Plan(phrase, facts.sources(move, pair))
    return None


def leaves_anchor_still(move: Move, home: Anchor) -> Plan | None:
    """The move is in the third direction, which is safe because the corner's line is firm."""
    if move.direction is not home.third_move or not home.is_locked(move.before):
        return None
    phrases = {
        AnchorName.BOTTOM_ROW: Phrase(
            "It is safe, because the bottom row is full and has no pair."
        ),
        AnchorName.TOP_ROW: Phrase("It is safe, because the top row is full and has no pair."),
        AnchorName.LEFT_COLUMN: Phrase(
            "It is safe, because the left-hand column is full and has no pair."
        ),
        AnchorName.RIGHT_COLUMN: Phrase(
            "It is safe, because the right-hand column is full and has no pair."
        ),
    }
    return Plan(phrases[home.name], home.cells)


def keeps_corner(move: Move, home: Anchor) -> Plan | None:
    tile = move.before.max_tile
    if tile >= CORNER_FROM and move.before[home.corner] == move.board[home.corner] == tile:
        return Plan(Phrase("It keeps your {tile:d} in its corner.", tile=tile), [home.corner])
    return None


def keeps_wall(move: Move, home: Anchor) -> Plan | None:
    tile = move.before.max_tile
    if tile not in home.tiles(move.before) or tile not in home.tiles(move.board):
        return None
    cells = [cell for cell in home.cells if move.before[cell] == tile]
    phrases = {
        AnchorName.BOTTOM_ROW: Phrase("It keeps your {tile:d} on the bottom row.", tile=tile),
        AnchorName.TOP_ROW: Phrase("It keeps your {tile:d} on the top row.", tile=tile),
        AnchorName.LEFT_COLUMN: Phrase(
            "It keeps your {tile:d} on the left-hand column.", tile=tile
        ),
        AnchorName.RIGHT_COLUMN: Phrase(
            "It keeps your {tile:d} on the right-hand column.", tile=tile
        ),
    }
    return Plan(phrases[home.name], cells) if tile >= 8 else None


def gathers(move: Move, home: Anchor) -> Plan | None:
    if move.direction in (home.third_move, home.lifting_move):
        return None
    corner = CORNER_NAMES[home.corner]
    return Plan(Phrase("It gathers the tiles towards the {corner} corner.", corner=corner))


Check = Callable[[Move, Anchor], Plan | None]

GAINS: list[Check] = [
    takes_corner,
    feeds_corner,
    merges,
    locks_anchor,
    lines_up,
    links_chain,
]  # the best first
HOLDS: list[Check] = [leaves_anchor_still, keeps_corner, keeps_wall, gathers]


def plans_of(board: Board, direction: Direction, checks: list[Check]) -> dict[str, Plan]:
    """Return the plans that hold for the move, in their order, by their kinds."""
    move, home = board.shift(direction), home_of(board)
    return {check.__name__: plan for check in checks if (plan := check(move, home))}


def plan_for(board: Board, direction: Direction) -> Reason | None:
    """Return one or two things that the move does, with the first one's kind and cells."""
    # What a move leaves alone is worth a word only if it gains nothing.
    for checks, most in ((GAINS, 2), (HOLDS, 1)):
        if plans := plans_of(board, direction, checks):
            kind, first = next(iter(plans.items()))
            sentences = [plan.phrase for plan in plans.values()][: 1 if first.is_enough else most]
            return Reason(sentences, first.cells, is_danger=False, kind=kind)
    return None
