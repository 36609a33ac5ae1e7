"""Why one move is worse than another.

A reason is a fact that is checked on the board: true of the worse move and false of the better.
It is never a guess at what the network thinks. To add one, write a function and list it in REASONS.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from ai.coach import facts
from ai.coach.facts import Move
from game import Board, Direction
from game.block import Cell

LARGE = 16  # a smaller tile is not worth a word
CROWDED = 4  # free cells after a move, or fewer
FORESIGHT = 3  # moves
CLEAR_ODDS = 0.08  # a smaller difference in odds explains nothing


class Reason(NamedTuple):
    fault: str  # says nothing of the better move, so that it can be shown with the answer hidden
    contrast: str  # what the better move does instead
    cells: Sequence[Cell]  # before the move
    kind: str = ""  # the name of the function that found it
    is_danger: bool = True  # or else the cells are what the better move does well

    @property
    def text(self) -> str:
        return f"{self.fault} {self.contrast}".strip()


def missed(fault: str, contrast: str, cells: Sequence[Cell]) -> Reason:
    """Return a reason whose cells are what the better move does well, and no danger."""
    return Reason(fault, contrast, cells, is_danger=False)


def sliding(move: Direction) -> str:
    """Name a move. A bare "right" or "left" would be read as an ordinary word."""
    return f"Sliding {move.value}"


def percent(odds: float) -> str:
    """Write odds as a percentage, which is 0% or 100% only if the outcome is certain."""
    return "under 1%" if 0 < odds < 0.005 else f"{min(odds, 0.99) if odds < 1 - 1e-9 else 1:.0%}"


def a_tile(value: int) -> str:
    return f"{'an' if str(value).startswith('8') else 'a'} {value}"


def largest_cells(move: Move) -> list[Cell]:
    return facts.sources(move, facts.cells_of(move.board, move.board.max_tile))


def room_cells(move: Move) -> list[Cell]:
    """Return the cells of the tiles that the move merges or, with none, the free cells."""
    pairs = facts.merged(move).values()
    return [cell for pair in pairs for cell in pair] or move.before.empty_cells()


def is_crowded(move: Move) -> bool:
    return facts.free_cells(move.board) <= CROWDED


def must_lose(worse: Move, better: Move) -> Reason | None:
    if worse.board.is_doomed() and not better.board.is_doomed():
        return Reason("ends the game, whichever tile comes", "", worse.board.empty_cells())
    return None


def risks_losing(worse: Move, better: Move) -> Reason | None:
    if (risk := 1 - facts.survival(worse.board, FORESIGHT)) < CLEAR_ODDS:
        return None
    if risk < (least := 1 - facts.survival(better.board, FORESIGHT)) + CLEAR_ODDS:
        return None
    fault = f"risks losing within {FORESIGHT} moves ({percent(risk)})"
    contrast = f"risks {percent(least)}" if least else "has no such risk"
    return missed(fault, contrast, room_cells(better))


def leaves_corner(worse: Move, better: Move) -> Reason | None:
    before, corner = worse.before, facts.corner_of(worse.before)
    if not corner or before.max_tile < LARGE or facts.corner_of(worse.board):
        return None
    if not facts.corner_of(better.board):
        return None
    if worse.board[corner] == before.max_tile:  # it stays, but a larger one forms elsewhere
        fault = f"makes your {worse.board.max_tile} away from the corner"
        return Reason(fault, "", largest_cells(worse))
    fault = f"pulls your {before.max_tile} out of its corner"
    if not worse.board[corner]:
        fault += ", and a new tile may land there"
    return Reason(fault, "", [corner])


def changes_corner(worse: Move, better: Move) -> Reason | None:
    corner, tile = facts.corner_of(worse.before), worse.before.max_tile
    if not corner or tile < LARGE or better.board[corner] < tile or worse.board[corner] >= tile:
        return None
    if not facts.corner_of(worse.board):
        return None
    return Reason("takes your largest tile over to another corner", "", [corner])


def misses_corner(worse: Move, better: Move) -> Reason | None:
    tile = better.board.max_tile
    if tile < LARGE or not facts.corner_of(better.board) or facts.corner_of(worse.board):
        return None
    fault = "leaves your largest tile out of the corner"
    return missed(fault, f"puts the {tile} in one", largest_cells(better))


def risks_forced_move(worse: Move, better: Move) -> Reason | None:
    corner = facts.corner_of(worse.before)
    if not (corner and facts.corner_of(worse.board) and facts.corner_of(better.board)):
        return None
    if worse.board.max_tile < LARGE or facts.odds_of(better.board, facts.is_forced_out):
        return None
    if (odds := facts.odds_of(worse.board, facts.is_forced_out)) < CLEAR_ODDS:
        return None
    fault = f"risks leaving only moves that pull your {worse.board.max_tile} out ({percent(odds)})"
    return Reason(fault, "", [corner])


def blocks_way_back(worse: Move, better: Move) -> Reason | None:
    has_corner = facts.corner_of(worse.board) or facts.corner_of(better.board)
    if has_corner or worse.board.max_tile < LARGE:
        return None
    if facts.odds_of(worse.board, facts.has_way_to_corner):
        return None
    if (odds := facts.odds_of(better.board, facts.has_way_to_corner)) < 0.5:
        return None
    fault = "leaves your largest tile no way into a corner next move"
    return missed(fault, f"opens one ({percent(odds)})", largest_cells(better))


def parts_large_tiles(worse: Move, better: Move) -> Reason | None:
    """The worse move parts two of the largest tiles, which stood ready to merge in turn."""
    before = worse.before
    ranks = sorted({tile for row in before.rows for tile in row if tile >= 2 * LARGE}, reverse=True)
    for larger, smaller in pairwise(ranks[:4]):
        if smaller in facts.merged(worse) or larger in facts.merged(worse):
            continue
        together = [facts.touching(each, larger, smaller) for each in (before, better.board)]
        if all(together) and not facts.touching(worse.board, larger, smaller):
            return Reason(f"parts your {smaller} from the {larger}", "", together[0])
    return None


def splits_pair(worse: Move, better: Move) -> Reason | None:
    """The better move merges two tiles. After the worse, no move can."""
    for tile, cells in sorted(facts.merged(better).items(), reverse=True):
        is_missed = tile not in facts.merged(worse) and not can_merge(worse.board, tile)
        if tile >= LARGE // 2 and is_missed:
            return missed(f"splits up the two {tile}s", "merges them", cells)
    return None


def can_merge(board: Board, tile: int) -> bool:
    return any(tile in facts.merged(board.shift(move)) for move in (Direction.LEFT, Direction.UP))


def traps_tile(worse: Move, better: Move) -> Reason | None:
    if facts.trapped(better.board) or not (cells := facts.trapped(worse.board)):
        return None
    verb = "leaves" if cells[0] in facts.trapped(worse.before) else "gets"
    fault = f"{verb} {a_tile(worse.board[cells[0]])} trapped behind larger tiles"
    return Reason(fault, "", facts.sources(worse, cells[:1]))


def anchor_in(worse: Move, better: Move) -> facts.Anchor | None:
    """Return the corner's line, if both moves leave the largest tile in the same corner."""
    corner = facts.corner_of(better.board)
    settled = better.before if facts.corner_of(better.before) == corner else better.board
    is_shared = corner == facts.corner_of(worse.board) and worse.board.max_tile >= 2 * LARGE
    return facts.anchor_of(settled, corner) if corner and is_shared else None


def breaks_order(worse: Move, better: Move) -> Reason | None:
    anchor = anchor_in(worse, better)
    if not anchor or anchor.is_falling(worse.board) or not anchor.is_falling(better.board):
        return None
    order = " ".join(str(tile) for tile in anchor.tiles(worse.board) if tile)
    return Reason(f"leaves your {anchor.name} out of order: {order}", "", anchor.cells)


def loosens_anchor(worse: Move, better: Move) -> Reason | None:
    anchor = anchor_in(worse, better)
    if not anchor or anchor.is_locked(worse.board) or not anchor.is_locked(better.board):
        return None
    fault = f"leaves your {anchor.name} loose, so it can slide"
    return Reason(fault, "holds it firm", anchor.cells)


def passes_up_room(worse: Move, better: Move) -> Reason | None:
    free, more = facts.free_cells(worse.board), facts.free_cells(better.board)
    if free > CROWDED or more < free + (1 if free <= 2 else 2):
        return None
    fault = f"leaves only {free} free cell{'s' * (free != 1)}"
    return missed(fault, f"merges more, and leaves {more}", room_cells(better))


def risks_no_merge(worse: Move, better: Move) -> Reason | None:
    """The worse move may leave nothing to merge, which on a crowded board costs a cell."""
    if not is_crowded(worse):
        return None
    odds, least = (facts.odds_of(move.board, facts.has_no_merge) for move in (worse, better))
    if odds < least + 3 * CLEAR_ODDS:
        return None
    fault = f"may leave nothing to merge next move ({percent(odds)})"
    contrast = f"cuts that to {percent(least)}" if least else "is sure to leave a merge"
    fault = "leaves nothing to merge next move" if percent(odds) == "100%" else fault
    return missed(fault, contrast, room_cells(better))


def misses_merge(worse: Move, better: Move) -> Reason | None:
    """The better move makes a larger merge than any that the worse one makes."""
    pairs = facts.merged(better)
    if not pairs or max(pairs) <= max(facts.merged(worse), default=0):
        return None
    return missed(f"does not merge the two {max(pairs)}s", "does", pairs[max(pairs)])


def passes_up_merge(worse: Move, better: Move) -> Reason | None:
    return misses_merge(worse, better) if is_crowded(worse) else None


def misses_small_pair(worse: Move, better: Move) -> Reason | None:
    return misses_line_up(worse, better, least=2) if is_crowded(worse) else None


def misses_line_up(worse: Move, better: Move, least: int = LARGE // 2) -> Reason | None:
    tiles = {tile for row in better.board.rows for tile in row if tile >= least}
    for tile in sorted(tiles - facts.merged(worse).keys(), reverse=True):
        pair = facts.touching(better.board, tile, tile)
        if pair and not can_merge(worse.board, tile):
            fault = f"leaves no two {tile}s ready to merge"
            return missed(fault, f"puts two {tile}s side by side", facts.sources(better, pair))
    return None


def misses_chain(worse: Move, better: Move) -> Reason | None:
    """The better move brings a large tile next to the one of twice its size."""
    tiles = {tile for row in better.board.rows for tile in row if tile >= LARGE}
    for tile in sorted(tiles, reverse=True)[:5]:
        pair = facts.touching(better.board, 2 * tile, tile)
        has_both = all(facts.cells_of(worse.board, each) for each in (tile, 2 * tile))
        if pair and has_both and not facts.touching(worse.board, 2 * tile, tile):
            fault = f"leaves the {tile} apart from the {2 * tile}"
            return missed(fault, "has them side by side", facts.sources(better, pair))
    return None


def risks_corner_soon(worse: Move, better: Move) -> Reason | None:
    """This looks further than `risks_forced_move`. It is slow, so it is tried last."""
    corner = facts.corner_of(worse.board)
    if not (corner and facts.corner_of(better.board)) or facts.free_cells(worse.board) >= CROWDED:
        return None
    if (risk := 1 - facts.corner_holding(worse.board, FORESIGHT)) < CLEAR_ODDS:
        return None
    if risk < (least := 1 - facts.corner_holding(better.board, FORESIGHT)) + CLEAR_ODDS:
        return None
    fault = f"risks losing the corner or the game within {FORESIGHT} moves ({percent(risk)})"
    contrast = f"risks {percent(least)}" if least > 1e-9 else "has no such risk"
    return Reason(fault, contrast, largest_cells(worse))


Check = Callable[[Move, Move], Reason | None]

REASONS: list[Check] = [  # the gravest first
    must_lose,
    risks_losing,
    leaves_corner,
    misses_corner,
    risks_forced_move,
    blocks_way_back,
    changes_corner,
    parts_large_tiles,
    splits_pair,
    traps_tile,
    breaks_order,
    loosens_anchor,
    passes_up_room,
    risks_no_merge,
    misses_line_up,
    passes_up_merge,
    misses_small_pair,
    misses_chain,
    risks_corner_soon,
]


def reason_against(
    board: Board, worse: Direction, better: Direction, checks: Sequence[Check] = REASONS
) -> Reason | None:
    """Return the first reason that holds against the worse move, in whole sentences."""
    moves = board.shift(worse), board.shift(better)
    for check in checks:
        if found := check(*moves):
            contrast = found.contrast and f"{sliding(better)} {found.contrast}."
            fault = f"{sliding(worse)} {found.fault}."
            return found._replace(fault=fault, contrast=contrast, kind=check.__name__)
    return None
