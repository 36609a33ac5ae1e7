"""What a move does for the player, in a few words.

A plan is a fact that is checked on the board. Unlike a reason, it is about one move alone, and may
be true of the others too. To add one, write a function and list it in GAINS or HOLDS.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from ai.coach import facts
from ai.coach.advice.reasons import Reason, a_tile, largest_cells, missed
from ai.coach.facts import Anchor, Move
from ai.coach.method import CORNER_FROM, home_of
from game import Board, Direction
from game.block import Cell


class Plan(NamedTuple):
    words: str  # they follow "It"
    cells: Sequence[Cell] = ()  # before the move


def takes_corner(move: Move, home: Anchor) -> Plan | None:
    tile = move.board.max_tile
    if move.board[home.corner] < tile or move.before[home.corner] == move.before.max_tile:
        return None
    if not facts.corner_of(move.before) or tile < CORNER_FROM:
        return Plan(f"puts {a_tile(tile)} in the {corner_name(home)} corner", largest_cells(move))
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
    return Plan(f"builds the corner up to {tile}, to catch up with your {largest}", cells)


def merges(move: Move, _: Anchor) -> Plan | None:
    if not (pairs := facts.merged(move)):
        return None
    tiles = sorted(pairs, reverse=True)[:2]
    if 2 * tiles[0] > max(move.before.max_tile, CORNER_FROM):
        return Plan(f"makes your first {2 * tiles[0]}", pairs[tiles[0]])
    words = " and ".join(f"the {tile}s" for tile in tiles)
    targets = [one.target for one, other in pairwise(move.slides()) if one.target == other.target]
    made = [cell for cell in targets if move.board[cell] // 2 in tiles]
    return Plan(f"merges {words}", facts.sources(move, made))


def locks_anchor(move: Move, home: Anchor) -> Plan | None:
    if home.is_locked(move.before) or not home.is_locked(move.board):
        return None
    if move.board[home.corner] < max(move.board.max_tile, CORNER_FROM):
        return None
    return Plan(f"makes the {home.name} firm", facts.sources(move, home.cells))


def lines_up(move: Move, _: Anchor) -> Plan | None:
    """The move puts two equal tiles side by side, where no such two were before."""
    for tile in sorted({tile for row in move.board.rows for tile in row if tile}, reverse=True):
        pair = facts.touching(move.board, tile, tile)
        if pair and not facts.touching(move.before, tile, tile):
            return Plan(f"lines up two {tile}s", facts.sources(move, pair))
    return None


def links_chain(move: Move, _: Anchor) -> Plan | None:
    """The move puts a tile beside the one of twice its size, where none was before."""
    tiles = {tile for row in move.board.rows for tile in row if tile >= CORNER_FROM // 2}
    for tile in sorted(tiles, reverse=True):
        pair = facts.touching(move.board, 2 * tile, tile)
        if pair and not facts.touching(move.before, 2 * tile, tile):
            words = f"puts {a_tile(tile)} beside {a_tile(2 * tile)}"
            return Plan(words, facts.sources(move, pair))
    return None


def leaves_anchor_still(move: Move, home: Anchor) -> Plan | None:
    """The move is in the third direction, which is safe because the corner's line is firm."""
    if move.direction is not home.third_move or not home.is_locked(move.before):
        return None
    return Plan(f"is safe, because the {home.name} is full and has no pair", home.cells)


def keeps_corner(move: Move, home: Anchor) -> Plan | None:
    tile = move.before.max_tile
    if tile >= CORNER_FROM and move.before[home.corner] == move.board[home.corner] == tile:
        return Plan(f"keeps your {tile} in its corner", [home.corner])
    return None


def keeps_wall(move: Move, home: Anchor) -> Plan | None:
    tile = move.before.max_tile
    if tile not in home.tiles(move.before) or tile not in home.tiles(move.board):
        return None
    cells = [cell for cell in home.cells if move.before[cell] == tile]
    return Plan(f"keeps your {tile} on the {home.name}", cells) if tile >= 8 else None


def gathers(move: Move, home: Anchor) -> Plan | None:
    if move.direction in (home.third_move, home.lifting_move):
        return None
    return Plan(f"gathers the tiles towards the {corner_name(home)} corner")


def corner_name(home: Anchor) -> str:
    row, column = home.corner
    return f"{'bottom' if row else 'top'} {'right' if column else 'left'}"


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


def plan_for(board: Board, direction: Direction) -> Reason | None:
    """Return a sentence with one or two things that the move does, and the first one's cells."""
    move, home = board.shift(direction), home_of(board)
    plans = [plan for check in GAINS if (plan := check(move, home))][:2]
    plans = plans[:1] if plans and "," in plans[0].words else plans  # that is long enough
    # What a move leaves alone is worth a word only if it gains nothing.
    plans = plans or [plan for check in HOLDS if (plan := check(move, home))][:1]
    if not plans:
        return None
    return missed(f"It {', and '.join(plan.words for plan in plans)}.", "", plans[0].cells)
