"""Why one move is worse than another.

A reason is a fact that is checked on the board: true of the worse move and false of the better.
It is never a guess at what the network thinks. To add one, write a function, list it in REASONS,
and give it a lesson in `habits.LESSON_FOR`.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from ai.coach import facts
from ai.coach.facts import Move
from game import Board, Direction
from game.block import Cell
from game.words import Phrase, PluralPhrase, joined

LARGE = 16  # a smaller tile is not worth a word
CROWDED = 4  # free cells after a move, or fewer
FORESIGHT = 3  # moves
CLEAR_ODDS = 0.08  # a smaller difference in odds explains nothing
ROUNDING_ERROR = 1e-9  # in a sum of odds
UNDER_ONE_PERCENT = 0.005  # what all odds that would round to 0% are rounded to


class Reason(NamedTuple):
    """Against a move, the first sentence is its fault. A second says what the better move does."""

    sentences: Sequence[Phrase]
    cells: Sequence[Cell] = ()  # of the tiles that it is about, if any, before the move
    is_danger: bool = True  # or else the cells are what the better move does well
    kind: str = ""  # the name of the function that found it

    @property
    def fault(self) -> Phrase:
        """What is wrong. It does not name the better move, so the answer can stay hidden."""
        return self.sentences[0]

    @property
    def phrase(self) -> Phrase:
        return joined(self.sentences)

    @property
    def text(self) -> str:
        """The whole reason in English, for programs."""
        return str(self.phrase)


def rounded_odds(odds: float) -> float:
    """Round odds as a player sees them, which is to 0 or 1 only if the outcome is certain."""
    if odds > 1 - ROUNDING_ERROR:
        return 1.0
    return (min(round(100 * odds), 99) / 100 or UNDER_ONE_PERCENT) if odds > 0 else 0.0


def percent(odds: float) -> Phrase:
    if rounded_odds(odds) == UNDER_ONE_PERCENT:
        # Translators: it stands wherever a percentage can.
        return Phrase("under {odds:percent}", odds=0.01)
    return Phrase("{odds:percent}", odds=rounded_odds(odds))


def largest_cells(move: Move) -> list[Cell]:
    return facts.sources(move, facts.cells_of(move.board, move.board.max_tile))


def is_crowded(move: Move) -> bool:
    return facts.free_cells(move.board) <= CROWDED


def must_lose(worse: Move, better: Move) -> Reason | None:
    if worse.board.is_doomed() and not better.board.is_doomed():
        # Translators: here and everywhere, {move} is "left", "right", "up" or "down".
        fault = Phrase("Sliding {move} ends the game, whichever tile comes.", move=worse.direction)
        return Reason([fault])
    return None


def risks_losing(worse: Move, better: Move) -> Reason | None:
    if (risk := 1 - facts.survival(worse.board, FORESIGHT)) < CLEAR_ODDS:
        return None
    if risk < (least := 1 - facts.survival(better.board, FORESIGHT)) + CLEAR_ODDS:
        return None
    fault = PluralPhrase(
        "Sliding {move} risks losing within {count} move ({risk}).",
        "Sliding {move} risks losing within {count} moves ({risk}).",
        FORESIGHT,
        move=worse.direction,
        risk=percent(risk),
    )
    return Reason([fault, smaller_risk(better, least)])


def smaller_risk(better: Move, risk: float) -> Phrase:
    if risk < ROUNDING_ERROR:
        return Phrase("Sliding {move} has no such risk.", move=better.direction)
    # Translators: {risk} is a percentage, for the risk that the sentence before has named.
    return Phrase("Sliding {move} risks {risk}.", move=better.direction, risk=percent(risk))


def leaves_corner(worse: Move, better: Move) -> Reason | None:
    before, corner = worse.before, facts.corner_of(worse.before)
    if not corner or before.max_tile < LARGE or facts.corner_of(worse.board):
        return None
    if not facts.corner_of(better.board):
        return None
    if worse.board[corner] == before.max_tile:  # it stays, but a larger one forms elsewhere
        # Translators: here and everywhere, {tile} is the number on a tile, which names that tile.
        fault = Phrase(
            "Sliding {move} makes your {tile:d} away from the corner.",
            move=worse.direction,
            tile=worse.board.max_tile,
        )
        return Reason([fault], largest_cells(worse))
    values = {"move": worse.direction, "tile": before.max_tile}
    if worse.board[corner]:
        fault = Phrase("Sliding {move} pulls your {tile:d} out of its corner.", **values)
    else:
        fault = Phrase(
            "Sliding {move} pulls your {tile:d} out of its corner, and a new tile may land there.",
            **values,
        )
    return Reason([fault], [corner])


def changes_corner(worse: Move, better: Move) -> Reason | None:
    corner, tile = facts.corner_of(worse.before), worse.before.max_tile
    if not corner or tile < LARGE or better.board[corner] < tile or worse.board[corner] >= tile:
        return None
    if not facts.corner_of(worse.board):
        return None
    fault = Phrase(
        "Sliding {move} takes your largest tile over to another corner.", move=worse.direction
    )
    return Reason([fault], [corner])


def misses_corner(worse: Move, better: Move) -> Reason | None:
    tile = better.board.max_tile
    if (
        tile < LARGE
        or not (corner := facts.corner_of(better.board))
        or facts.corner_of(worse.board)
    ):
        return None
    fault = Phrase(
        "Sliding {move} leaves your largest tile out of the corner.", move=worse.direction
    )
    # Translators: "one" is a corner.
    gain = Phrase("Sliding {move} puts the {tile:d} in one.", move=better.direction, tile=tile)
    return Reason([fault, gain], facts.sources(better, [corner]), is_danger=False)


def risks_forced_move(worse: Move, better: Move) -> Reason | None:
    corner = facts.corner_of(worse.before)
    if not (corner and facts.corner_of(worse.board) and facts.corner_of(better.board)):
        return None
    if worse.board.max_tile < LARGE or facts.odds_of(better.board, facts.is_forced_out):
        return None
    if (odds := facts.odds_of(worse.board, facts.is_forced_out)) < CLEAR_ODDS:
        return None
    # Translators: out of its corner. {risk} is a percentage.
    fault = Phrase(
        "Sliding {move} risks leaving only moves that pull your {tile:d} out ({risk}).",
        move=worse.direction,
        tile=worse.board.max_tile,
        risk=percent(odds),
    )
    return Reason([fault], largest_cells(worse))


def blocks_way_back(worse: Move, better: Move) -> Reason | None:
    has_corner = facts.corner_of(worse.board) or facts.corner_of(better.board)
    if has_corner or worse.board.max_tile < LARGE:
        return None
    if facts.odds_of(worse.board, facts.has_way_to_corner):
        return None
    if (odds := facts.odds_of(better.board, facts.has_way_to_corner)) < 0.5:
        return None
    fault = Phrase(
        "Sliding {move} leaves your largest tile no way into a corner next move.",
        move=worse.direction,
    )
    # Translators: "one" is a way into a corner. {odds} is a percentage.
    gain = Phrase("Sliding {move} opens one ({odds}).", move=better.direction, odds=percent(odds))
    return Reason([fault, gain], largest_cells(better), is_danger=False)


def parts_large_tiles(worse: Move, better: Move) -> Reason | None:
    """The worse move parts two of the largest tiles, which stood ready to merge in turn."""
    before = worse.before
    ranks = sorted({tile for row in before.rows for tile in row if tile >= 2 * LARGE}, reverse=True)
    for larger, smaller in pairwise(ranks[:4]):
        if smaller in facts.merged(worse) or larger in facts.merged(worse):
            continue
        together = [facts.touching(each, larger, smaller) for each in (before, better.board)]
        if all(together) and not facts.touching(worse.board, larger, smaller):
            fault = Phrase(
                "Sliding {move} parts your {tile:d} from the {larger:d}.",
                move=worse.direction,
                tile=smaller,
                larger=larger,
            )
            return Reason([fault], together[0])
    return None


def splits_pair(worse: Move, better: Move) -> Reason | None:
    """The better move merges two tiles. After the worse, no move can."""
    for tile, cells in sorted(facts.merged(better).items(), reverse=True):
        is_missed = tile not in facts.merged(worse) and not can_merge(worse.board, tile)
        if tile >= LARGE // 2 and is_missed:
            fault = Phrase(
                "Sliding {move} splits up the two {tile:d}s.", move=worse.direction, tile=tile
            )
            # Translators: "them" is two equal tiles.
            gain = Phrase("Sliding {move} merges them.", move=better.direction)
            return Reason([fault, gain], cells, is_danger=False)
    return None


def can_merge(board: Board, tile: int) -> bool:
    return any(tile in facts.merged(board.shift(move)) for move in (Direction.LEFT, Direction.UP))


def traps_tile(worse: Move, better: Move) -> Reason | None:
    if facts.trapped(better.board) or not (cells := facts.trapped(worse.board)):
        return None
    values = {"move": worse.direction, "tile": worse.board[cells[0]]}
    if cells[0] in facts.trapped(worse.before):
        fault = Phrase("Sliding {move} leaves the {tile:d} trapped behind larger tiles.", **values)
    else:
        fault = Phrase("Sliding {move} gets the {tile:d} trapped behind larger tiles.", **values)
    return Reason([fault], facts.sources(worse, cells[:1]))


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
    tiles = [str(tile) for tile in anchor.tiles(worse.board) if tile]  # with no separators
    fault = Phrase(
        "Sliding {move} leaves {line} out of order: {tiles:and}.",
        move=worse.direction,
        line=anchor.name,
        tiles=tiles,
    )
    return Reason([fault], facts.sources(worse, anchor.cells))


def loosens_anchor(worse: Move, better: Move) -> Reason | None:
    anchor = anchor_in(worse, better)
    if not anchor or anchor.is_locked(worse.board) or not anchor.is_locked(better.board):
        return None
    # Translators: a loose row or column has a gap or a pair. A firm one has neither.
    fault = Phrase(
        "Sliding {move} leaves {line} loose, so it can slide.",
        move=worse.direction,
        line=anchor.name,
    )
    gain = Phrase("Sliding {move} holds {line} firm.", move=better.direction, line=anchor.name)
    return Reason([fault, gain], [cell for cell in anchor.cells if worse.before[cell]])


def passes_up_room(worse: Move, better: Move) -> Reason | None:
    free, more = facts.free_cells(worse.board), facts.free_cells(better.board)
    if free > CROWDED or more < free + (1 if free <= 2 else 2):
        return None
    fault = PluralPhrase(
        "Sliding {move} leaves only {count} free cell.",
        "Sliding {move} leaves only {count} free cells.",
        free,
        move=worse.direction,
    )
    # Translators: {count} is a number of free cells.
    gain = PluralPhrase(
        "Sliding {move} merges more, and leaves {count}.",
        "Sliding {move} merges more, and leaves {count}.",
        more,
        move=better.direction,
    )
    merging = facts.sources(better, facts.merge_targets(better))
    return Reason([fault, gain], merging, is_danger=False)


def risks_no_merge(worse: Move, better: Move) -> Reason | None:
    """The worse move may leave nothing to merge, which on a crowded board costs a cell."""
    if not is_crowded(worse):
        return None
    odds, least = (facts.odds_of(move.board, facts.has_no_merge) for move in (worse, better))
    if odds < least + 3 * CLEAR_ODDS:
        return None
    if rounded_odds(odds) == 1:
        fault = Phrase("Sliding {move} leaves nothing to merge next move.", move=worse.direction)
    else:
        fault = Phrase(
            "Sliding {move} may leave nothing to merge next move ({risk}).",
            move=worse.direction,
            risk=percent(odds),
        )
    if least:
        # Translators: it is the risk of having nothing to merge. {risk} is a percentage.
        gain = Phrase(
            "Sliding {move} cuts that risk to {risk}.", move=better.direction, risk=percent(least)
        )
    else:
        gain = Phrase("Sliding {move} is sure to leave a merge.", move=better.direction)
    return Reason([fault, gain])


def misses_merge(worse: Move, better: Move) -> Reason | None:
    """The better move makes a larger merge than any that the worse one makes."""
    pairs = facts.merged(better)
    if not pairs or max(pairs) <= max(facts.merged(worse), default=0):
        return None
    tile = max(pairs)
    fault = Phrase(
        "Sliding {move} does not merge the two {tile:d}s.", move=worse.direction, tile=tile
    )
    gain = Phrase("Sliding {move} merges them.", move=better.direction)
    return Reason([fault, gain], pairs[tile], is_danger=False)


def passes_up_merge(worse: Move, better: Move) -> Reason | None:
    return misses_merge(worse, better) if is_crowded(worse) else None


def misses_small_pair(worse: Move, better: Move) -> Reason | None:
    return misses_line_up(worse, better, least=2) if is_crowded(worse) else None


def misses_line_up(worse: Move, better: Move, least: int = LARGE // 2) -> Reason | None:
    tiles = {tile for row in better.board.rows for tile in row if tile >= least}
    for tile in sorted(tiles - facts.merged(worse).keys(), reverse=True):
        pair = facts.touching(better.board, tile, tile)
        if pair and not can_merge(worse.board, tile):
            fault = Phrase(
                "Sliding {move} leaves no two {tile:d}s ready to merge.",
                move=worse.direction,
                tile=tile,
            )
            gain = Phrase(
                "Sliding {move} puts two {tile:d}s side by side.", move=better.direction, tile=tile
            )
            return Reason([fault, gain], facts.sources(better, pair), is_danger=False)
    return None


def misses_chain(worse: Move, better: Move) -> Reason | None:
    """The better move brings a large tile next to the one of twice its size."""
    tiles = {tile for row in better.board.rows for tile in row if tile >= LARGE}
    for tile in sorted(tiles, reverse=True)[:5]:
        pair = facts.touching(better.board, 2 * tile, tile)
        has_both = all(facts.cells_of(worse.board, each) for each in (tile, 2 * tile))
        if pair and has_both and not facts.touching(worse.board, 2 * tile, tile):
            fault = Phrase(
                "Sliding {move} leaves the {tile:d} apart from the {larger:d}.",
                move=worse.direction,
                tile=tile,
                larger=2 * tile,
            )
            # Translators: "them" is two tiles.
            gain = Phrase("Sliding {move} has them side by side.", move=better.direction)
            return Reason([fault, gain], facts.sources(better, pair), is_danger=False)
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
    fault = PluralPhrase(
        "Sliding {move} risks losing the corner or the game within {count} move ({risk}).",
        "Sliding {move} risks losing the corner or the game within {count} moves ({risk}).",
        FORESIGHT,
        move=worse.direction,
        risk=percent(risk),
    )
    return Reason([fault, smaller_risk(better, least)], largest_cells(worse))


Check = Callable[[Move, Move], Reason | None]

FATAL: list[Check] = [must_lose, risks_losing]
REASONS: list[Check] = [  # the gravest first
    *FATAL,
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
    """Return the first reason that holds against the worse move."""
    moves = board.shift(worse), board.shift(better)
    for check in checks:
        if found := check(*moves):
            return found._replace(kind=check.__name__)
    return None
