"""What is amiss on a board, and what to work towards.

A *trouble* is a largest tile that is out of the corner, or a small tile that is trapped. It is told
of the board before the advised move. Its *aim* is worked out on the board after that move, so the
two never pull in different directions.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from ai.coach import facts
from ai.coach.advice.plans import CORNER_NAMES
from ai.coach.advice.reasons import LARGE, percent, rounded_odds
from ai.coach.facts import Anchor, Move
from ai.coach.method import SETTLED_FROM, home_of
from game import Board, Direction
from game.block import Cell
from game.words import Phrase

BLOCKING = 32  # smaller tiles soon merge away, so a trap among them alone is not worth a word
WEDGE = 8  # times as large as a tile, the two on either side of it trap it on a wall
CATCHING_UP = 8  # a tile in the corner can catch up with one that is up to so many times as large
LIKELY = 0.3  # the least odds at which a way into a corner is worth trying for


class Aim(NamedTuple):
    phrase: Phrase
    explains_move: bool = False  # so that the hint needs no plan
    cells: Sequence[Cell] = ()  # of the tile in the way, before the move


class Trouble(NamedTuple):
    kind: str
    phrase: Phrase
    cells: Sequence[Cell]  # before the move
    aim: Aim


def trouble_before(move: Move) -> Trouble | None:
    """Return what is most amiss on the board from which this move is advised."""
    board, largest = move.before, move.before.max_tile
    if largest < SETTLED_FROM:
        return None
    traps = trapped_cells(board)[:1]
    if not facts.corner_of(board):
        cells = [*facts.cells_of(board, largest), *traps]
        return Trouble("out_of_corner", displacement(move, traps), cells, way_to_corner(move))
    if traps:
        return Trouble("trapped", trap(board, traps[0]), traps, way_out(move, traps[0]))
    return None


# The largest tile is out of the corner


def displacement(move: Move, traps: list[Cell]) -> Phrase:
    largest = move.before.max_tile
    if move.board.max_tile > largest:  # its number is about to change
        return Phrase("Your largest tile is out of the corner.")
    if traps:
        return Phrase(
            "The {tile:d} is trapped, and your {larger:d} is out of the corner.",
            larger=largest,
            tile=move.before[traps[0]],
        )
    return Phrase("Your {tile:d} is out of the corner.", tile=largest)


def way_to_corner(move: Move) -> Aim:
    after, tile = move.board, move.board.max_tile
    if corner := facts.corner_of(after):
        values = {"tile": tile, "corner": CORNER_NAMES[corner]}
        if corner in facts.merge_targets(move):
            return Aim(
                Phrase("This move makes {tile:d} in the {corner} corner.", **values),
                explains_move=True,
            )
        return Aim(
            Phrase("This move puts the {tile:d} in the {corner} corner.", **values),
            explains_move=True,
        )
    if aim := corner_next_move(after):
        return aim
    cell, *twins = facts.cells_of(after, tile)
    if twins:
        return Aim(Phrase("Aim to merge two {tile:d}s, towards a corner.", tile=tile))
    for corner in facts.corners(after):
        for wall, side in (lines := facts.lines_from(after, corner), lines[::-1]):
            if wall.cells[1] == cell:
                return past_corner_tile(move, wall, side)
    return way_to_wall(move, cell)


def corner_next_move(after: Board) -> Aim | None:
    """Return the move that is likeliest to take a corner once the new tile has come."""
    outcomes = after.outcomes()

    def odds_by(move: Direction) -> float:
        return sum(odds for board, odds in outcomes if facts.corner_of(board.shift(move).board))

    odds, move = max(((odds_by(move), move) for move in Direction), key=lambda way: way[0])
    if odds < LIKELY:
        return None
    if rounded_odds(odds) == 1:
        # Translators: a way into a corner.
        return Aim(
            Phrase("This move opens a way in: then slide {move}.", move=move), explains_move=True
        )
    phrase = Phrase(
        "This move may open a way in ({odds}): then slide {move}.", move=move, odds=percent(odds)
    )
    return Aim(phrase, explains_move=True)


def past_corner_tile(move: Move, wall: Anchor, side: Anchor) -> Aim:
    """The largest tile is on `wall`, beside the corner. `side` is the corner's other wall."""
    after, largest = move.board, move.board.max_tile
    if not (tile := after[wall.corner]):
        # Translators: "it" is the largest tile, and "there" is the corner.
        return Aim(Phrase("Aim to slide it into the gap there."))
    values = {"tile": tile, "larger": largest}
    if CATCHING_UP * tile >= largest and wall.corner in facts.merge_targets(move):
        phrase = Phrase(
            "This move builds the corner up to {tile:d}, to catch up with the {larger:d}.", **values
        )
        return Aim(phrase, explains_move=True)
    if 2 * tile == largest:
        return Aim(Phrase("Aim to bring another {tile:d} there, and make {larger:d}.", **values))
    return clearing_corner(move, wall, side)._replace(cells=facts.sources(move, [wall.corner]))


def clearing_corner(move: Move, wall: Anchor, side: Anchor) -> Aim:
    """Say what is lacking before the fourth direction can slide the corner's tile away.

    The line across the largest tile must be firm, so that it stays, and `side` must be loose.
    """
    lift, (row, column) = wall.lifting_move, wall.cells[1]
    was_firm, is_firm = (
        board[row, column] == move.board.max_tile
        and facts.is_firm(list(board.lines(lift))[column if lift.is_vertical else row])
        for board in (move.before, move.board)
    )
    # Translators: these two are the largest tile's. They fill {line}, as the object of a verb.
    line = Phrase("its column") if lift.is_vertical else Phrase("its row")
    values = {"line": line, "move": lift, "tile": move.board[wall.corner]}
    if was_firm and not side.is_locked(move.before) and move.direction is not lift:
        del values["line"]
        return Aim(
            Phrase("Aim to clear the corner's {tile:d} by sliding {move}, but not yet.", **values)
        )
    if is_firm and not side.is_locked(move.board):
        phrase = Phrase(
            "This move leaves {line} firm, so sliding {move} may then clear the corner's {tile:d}.",
            **values,
        )
        return Aim(phrase, explains_move=True)
    if is_firm:
        values["line"] = side.name
        phrase = Phrase(
            "Aim to loosen {line}, then slide {move} to clear the corner's {tile:d}.", **values
        )
    elif was_firm:
        phrase = Phrase(
            "Aim to make {line} firm again, then slide {move} to clear the corner's {tile:d}.",
            **values,
        )
    else:
        phrase = Phrase(
            "Aim to make {line} firm, then slide {move} to clear the corner's {tile:d}.", **values
        )
    return Aim(phrase)


def way_to_wall(move: Move, cell: Cell) -> Aim:
    """The largest tile is in the middle, one cell from each of two walls."""
    after = move.board
    if any(is_on_wall(after, each) for each in facts.sources(move, [cell])):
        # Translators: in these three sentences, "it" is the largest tile, and a wall is an edge.
        return Aim(Phrase("This move takes it off its wall, so aim to bring it back."))
    on_walls = [each for each in facts.neighbours(after, cell) if is_on_wall(after, each)]
    nearest = min(on_walls, key=after.__getitem__)
    if not (tile := after[nearest]) or nearest in facts.merge_targets(move):
        return Aim(Phrase("Aim to bring it to a wall first."))
    phrase = Phrase("Aim to merge or shift the {tile:d} that keeps it from a wall.", tile=tile)
    return Aim(phrase, cells=facts.sources(move, [nearest]))


def is_on_wall(board: Board, cell: Cell) -> bool:
    return any(index in (0, board.size - 1) for index in cell)


# A small tile is trapped


def trapped_cells(board: Board) -> list[Cell]:
    """Return the cells of the trapped tiles that matter, those among the largest tiles first."""
    around, line = partial(facts.tiles_around, board), home_of(board).cells
    shut_in = [
        cell
        for cell in facts.trapped(board)
        if max(around(cell)) >= BLOCKING and (cell in line or min(around(cell)) >= LARGE)
    ]
    return sorted([*wedges(board), *shut_in], key=lambda cell: -sum(around(cell)))


def wedges(board: Board) -> dict[Cell, tuple[int, int]]:
    """Return each small tile that parts two large ones on the corner's walls, with those two."""
    found = {}
    for wall in facts.lines_from(board, home_of(board).corner):
        tiles = wall.tiles(board)
        for cell, one, tile, other in zip(wall.cells[1:], tiles, tiles[1:], tiles[2:]):
            if tile and min(one, other) >= max(WEDGE * tile, BLOCKING):
                found[cell] = max(one, other), min(one, other)
    return found


def trap(board: Board, cell: Cell) -> Phrase:
    if not (sides := wedges(board).get(cell)):
        larger = max(facts.tiles_around(board, cell))
        return Phrase(
            "The {tile:d} beside your {larger:d} is trapped.", tile=board[cell], larger=larger
        )
    return Phrase(
        "The {tile:d} between your {larger:d} and {large:d} is trapped.",
        tile=board[cell],
        larger=sides[0],
        large=sides[1],
    )


def way_out(move: Move, start: Cell) -> Aim:
    """A trapped tile is freed by its twin, which must come in where a neighbour is now."""
    before, after, tile = move.before, move.board, move.before[start]
    cell = next(slide.target for slide in move.slides() if slide.source == start)
    if after[cell] > tile:
        # Translators: from here on, "it" is the trapped tile. Its twin is an equal tile.
        return Aim(Phrase("This move merges it with its twin."), explains_move=True)
    were = facts.tiles_around(before, start)
    around = facts.tiles_around(after, cell)
    if tile in around:
        if tile in were:
            return Aim(Phrase("Aim to merge it with the {tile:d} beside it.", tile=tile))
        return Aim(
            Phrase("This move brings another {tile:d} beside it.", tile=tile), explains_move=True
        )
    if cell != start and cell not in (*facts.trapped(after), *wedges(after)):
        return Aim(Phrase("This move gets it out."), explains_move=True)
    # The large tiles of the corner's line should stay, so the twin comes from beyond it.
    line = home_of(after).cells
    entrance = min(facts.neighbours(after, cell), key=lambda each: (each in line, after[each]))
    if not (other := after[entrance]) and 0 not in were:
        return Aim(
            Phrase("This move opens a gap beside it, for another {tile:d}.", tile=tile),
            explains_move=True,
        )
    if not other:
        return Aim(Phrase("Aim to bring another {tile:d} into the gap beside it.", tile=tile))
    if entrance in facts.merge_targets(move):  # that tile cannot be named, as it is not yet there
        return Aim(Phrase("Aim to bring another {tile:d} beside it.", tile=tile))
    values = {"tile": tile, "other": other}
    if other < tile:
        phrase = Phrase("Aim to build the {other:d} up to {tile:d}, to merge with it.", **values)
    else:
        phrase = Phrase(
            "Aim to merge or shift the {other:d}, to let another {tile:d} in.", **values
        )
    return Aim(phrase, cells=facts.sources(move, [entrance]))
