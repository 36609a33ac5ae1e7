"""What only the right move does, in a puzzle or a lesson.

A reason sets the right move against one other, so what it praises may be true of a third move too.
A merit is asked of every move on the board.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from ai.coach import facts
from ai.coach.advice.reasons import CLEAR_ODDS, FORESIGHT, ROUNDING_ERROR, Reason, percent
from ai.coach.facts import AnchorName, Move
from ai.coach.method import home_of
from game import Board, Direction
from game.block import Cell
from game.words import Phrase, PluralPhrase

BOTTOM_ROW = facts.Anchor(
    AnchorName.BOTTOM_ROW, [(3, column) for column in range(4)], Direction.RIGHT, Direction.UP
)
SECOND_ROW = facts.Anchor(
    AnchorName.SECOND_ROW, [(2, column) for column in range(4)], Direction.RIGHT, Direction.UP
)


class Merit(NamedTuple):
    phrase: Phrase
    is_had_by: Callable[[Move], bool]
    cells: list[Cell]  # before the move


Merits = Callable[[Move], Iterator[Merit]]  # yields those of one kind that the move has


def safety(move: Move) -> Iterator[Merit]:
    odds = facts.survival(move.board, FORESIGHT)
    # Translators: here and below, "It" is the right move. {odds} is a percentage.
    phrase = PluralPhrase(
        "It gives a chance of {odds} to last {count} more move.",
        "It gives a chance of {odds} to last {count} more moves.",
        FORESIGHT,
        odds=percent(odds),
    )
    if odds > 1 - ROUNDING_ERROR:
        phrase = PluralPhrase(
            "It is sure to last {count} more move.",
            "It is sure to last {count} more moves.",
            FORESIGHT,
        )
    yield Merit(
        phrase, lambda other: facts.survival(other.board, FORESIGHT) > odds - CLEAR_ODDS, []
    )


def corner(move: Move) -> Iterator[Merit]:
    tile, cell = move.board.max_tile, facts.corner_of(move.board)
    if cell and move.before[cell] == tile:
        phrase = Phrase("It keeps your {tile:d} in its corner.", tile=tile)
        yield Merit(phrase, lambda other: other.board[cell] >= tile, [cell])
    elif cell and move.before[cell] == move.before.max_tile:
        phrase = Phrase("It makes your {tile:d} in the corner that you hold.", tile=tile)
        yield Merit(phrase, lambda other: other.board[cell] >= tile, facts.sources(move, [cell]))
    if cell:
        phrase = Phrase("It leaves your largest tile in a corner.")
        cells = facts.sources(move, [cell])
        yield Merit(phrase, lambda other: bool(facts.corner_of(other.board)), cells)


def way_back(move: Move) -> Iterator[Merit]:
    def odds_after(other: Move) -> float:
        return facts.odds_of(other.board, facts.has_way_to_corner)

    if not facts.corner_of(move.board) and (odds := odds_after(move)):
        phrase = Phrase(
            "It opens a way into a corner, with a chance of {odds}.", odds=percent(odds)
        )
        if odds > 1 - ROUNDING_ERROR:
            phrase = Phrase("It opens a way into a corner.")
        cells = facts.sources(move, facts.cells_of(move.board, move.board.max_tile))
        yield Merit(phrase, lambda other: odds_after(other) > 0, cells)


def move_in_hand(move: Move) -> Iterator[Merit]:
    if not (cell := facts.corner_of(move.board)):
        return

    def cannot_be_forced(other: Move) -> bool:
        has_corner = bool(facts.corner_of(other.board))
        return has_corner and not facts.odds_of(other.board, facts.is_forced_out)

    cells = facts.sources(move, [cell])
    if cannot_be_forced(move):
        phrase = Phrase("It holds the corner so that the next new tile cannot force you out.")
        yield Merit(phrase, cannot_be_forced, cells)


def lasting_corner(move: Move) -> Iterator[Merit]:
    def odds_after(other: Move) -> float:
        return facts.corner_holding(other.board, FORESIGHT) if facts.corner_of(other.board) else 0

    if odds := odds_after(move):
        phrase = PluralPhrase(
            "It gives a chance of {odds} to stay in a corner for {count} more move.",
            "It gives a chance of {odds} to stay in a corner for {count} more moves.",
            FORESIGHT,
            odds=percent(odds),
        )
        yield Merit(phrase, lambda other: odds_after(other) > odds - CLEAR_ODDS, [])


def merges(move: Move) -> Iterator[Merit]:
    def does_merge(tile: int, other: Move) -> bool:
        return tile in facts.merged(other)

    for tile, cells in sorted(facts.merged(move).items(), reverse=True):
        phrase = Phrase("It merges the {tile:d}s.", tile=tile)
        yield Merit(phrase, partial(does_merge, tile), cells)


def pairs(move: Move) -> Iterator[Merit]:
    for tile in tiles_of(move.board):
        phrase = Phrase("It leaves two {tile:d}s side by side.", tile=tile)
        yield from side_by_side(move, tile, tile, phrase)


def links(move: Move) -> Iterator[Merit]:
    for larger, tile in pairwise(tiles_of(move.board)):
        phrase = Phrase("It leaves the {tile:d} beside the {larger:d}.", tile=tile, larger=larger)
        yield from side_by_side(move, larger, tile, phrase)


def second_place(move: Move) -> Iterator[Merit]:
    place = BOTTOM_ROW.cells[1]
    tile = move.board[place]
    phrase = Phrase("It leaves the {tile:d} second in the bottom row.", tile=tile)
    yield Merit(phrase, lambda other: other.board[place] >= tile, facts.sources(move, [place]))


def side_by_side(move: Move, one: int, two: int, phrase: Phrase) -> Iterator[Merit]:
    if cells := facts.touching(move.board, one, two):
        cells = facts.sources(move, cells)
        yield Merit(phrase, lambda other: bool(facts.touching(other.board, one, two)), cells)


def tiles_of(board: Board) -> list[int]:
    return sorted({tile for row in board.rows for tile in row if tile}, reverse=True)


def no_trap(move: Move) -> Iterator[Merit]:
    if not facts.trapped(move.board):
        phrase, cells = Phrase("It leaves no tile trapped."), facts.trapped(move.before)
        yield Merit(phrase, lambda other: not facts.trapped(other.board), cells)


def order(move: Move) -> Iterator[Merit]:
    if (home := home_of(move.board)).is_falling(move.board):
        phrase = Phrase("It leaves {line} in falling order.", line=home.name)
        yield Merit(phrase, lambda other: home.is_falling(other.board), home.cells)


def firm_rows(move: Move) -> Iterator[Merit]:
    def is_firm(line: facts.Anchor, other: Move) -> bool:
        return line.is_locked(other.board)

    home = home_of(move.board)
    for line in [home, SECOND_ROW] if home == BOTTOM_ROW else [home]:
        if is_firm(line, move):
            phrase = Phrase("It leaves {line} firm.", line=line.name)
            yield Merit(phrase, partial(is_firm, line), facts.sources(move, line.cells))


def room(move: Move) -> Iterator[Merit]:
    free = facts.free_cells(move.board)
    phrase = PluralPhrase("It leaves {count} free cell.", "It leaves {count} free cells.", free)
    cells = [cell for pair in facts.merged(move).values() for cell in pair]
    yield Merit(phrase, lambda other: facts.free_cells(other.board) >= free, cells)


def next_merge(move: Move) -> Iterator[Merit]:
    def odds_after(other: Move) -> float:
        return 1 - facts.odds_of(other.board, facts.has_no_merge)

    odds = odds_after(move)
    phrase = Phrase("It gives a chance of {odds} to merge next move.", odds=percent(odds))
    if odds > 1 - ROUNDING_ERROR:
        phrase = Phrase("It is sure to leave something to merge next move.")
    yield Merit(phrase, lambda other: odds_after(other) > odds - CLEAR_ODDS, [])


# What the right move does well, for each kind of reason against a wrong one.
MERITS_AGAINST: dict[str, Merits] = {
    "must_lose": safety,
    "risks_losing": safety,
    "leaves_corner": corner,
    "misses_corner": corner,
    "changes_corner": corner,
    "risks_forced_move": move_in_hand,
    "blocks_way_back": way_back,
    "splits_pair": merges,
    "passes_up_merge": merges,
    "misses_merge": merges,
    "traps_tile": no_trap,
    "breaks_order": order,
    "loosens_anchor": firm_rows,
    "loosens_row": firm_rows,
    "passes_up_room": room,
    "risks_no_merge": next_merge,
    "misses_line_up": pairs,
    "misses_small_pair": pairs,
    "parts_large_tiles": links,
    "misses_chain": links,
    "misses_second_place": second_place,
    "risks_corner_soon": lasting_corner,
}


def deciding_merits(right: Move, faults: Mapping[Direction, Reason]) -> list[Merit]:
    """Return merits of which each wrong move lacks one, or none if there are no such merits."""
    chosen, others = [], [right.before.shift(move) for move in faults]
    left = others
    while left:
        merits_of = MERITS_AGAINST.get(faults[left[0].direction].kind)
        lacked = [m for m in merits_of(right) if not m.is_had_by(left[0])] if merits_of else []
        if not lacked:
            return []
        chosen.append(lacked[0])
        left = list(filter(lacked[0].is_had_by, left))
    # A later merit that tells the move apart by itself leaves no "both" to speak of.
    alone = [merit for merit in chosen if not any(map(merit.is_had_by, others))]
    return alone[:1] or chosen


def only_reason(right: Move, faults: Mapping[Direction, Reason]) -> Reason:
    """Say what only this move does. `faults` has all the others, the most tempting first."""
    if not faults:
        return Reason([Phrase("It is the only move.")], is_danger=False, kind="only_move")
    if not (merits := deciding_merits(right, faults)):
        return Reason([reason.fault for reason in faults.values()], kind="others_fail")
    ending = [
        Phrase("No other move does that."),
        Phrase("No other move does both."),
        Phrase("No other move does all three."),
    ][len(merits) - 1]
    cells = list(dict.fromkeys(cell for merit in merits for cell in merit.cells))
    sentences = [*(merit.phrase for merit in merits), ending]
    return Reason(sentences, cells, is_danger=False, kind="only_this")
