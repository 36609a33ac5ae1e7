"""Cuts the board out of a sheet's cells, without guessing where it lies."""

import re
from collections.abc import Sequence
from itertools import takewhile

from game.errors import InputError
from game.words import Phrase, joined

# None is a blank cell. Text that is no number stays text, for the message that refuses it.
Row = list[int | str | None]

USUAL_SIZE = 4
WORD = re.compile(r"[^\W\d_]{3}|[^\x00-\u2e7f]")  # Chinese or Japanese needs no three letters
MARKED_NUMBER = re.compile(r"\S*\d\S*")
LEAD_IN = re.compile(r".+(?:[:=]|[:=\s](\d{1,10}))")
LABEL = re.compile(r"[^\W\d_].*|#\d|\d[:)]|\d(st|nd|rd|th).*")

MAY_BE_LARGER = Phrase(
    "A spreadsheet leaves out a blank last row and column, so this 3x3 board may be "
    "part of a larger one."
)
BLANK_COLUMNS = Phrase("Blank columns on both sides hide the edge.")
BLANK_ROWS = Phrase("Blank rows on both sides hide the edge.")


def find_square(sheet: list[Row], first: int, last: int, drawn: bool) -> list[Row]:
    """Return the board's rows from a sheet whose numbers run from row `first` to `last`.

    If the rows are `drawn`, with bars or slashes, no blank cell was left out or added. Rows that
    make no square are returned as they are, so that the board can say what is wrong with them.
    """
    first, last = with_doubtful_rows(sheet, first, last)
    rows = without_labels(without_caption(sheet[first : last + 1]))
    filled = [row for row in rows if not is_blank(row)]
    width = min(map(len, filled), default=0)
    if len(filled) > 1 and all(len(row) == 1 for row in filled):
        return [[row[0] for row in filled]]
    if len(filled) < 1 or any(not is_blank(row[width:]) for row in filled):
        return blanks_as_zeros(filled)

    blank_columns = [all(row[column] is None for row in filled) for column in range(width)]
    left, right = count_leading(blank_columns), count_leading(blank_columns[::-1])
    is_empty_row = [len(row) >= width and is_blank(row) for row in sheet]
    above, below = (
        count_leading(is_empty_row[:first][::-1]),
        count_leading(is_empty_row[last + 1 :]),
    )
    if len(rows) > width or (len(rows) > len(filled) == width - right and has_zeros(filled)):
        rows = filled  # double spacing

    sizes = range(max(len(rows), width - left - right), min(len(rows) + above + below, width) + 1)
    if not sizes:  # what looked like a caption may be a row with a bad cell
        near = [row for row in sheet[max(first - 1, 0) : last + 2] if len(row) == width]
        return blanks_as_zeros(near if len(near) == width else filled)
    size = choose_size(sizes, zeros=has_zeros(filled), offset=bool(above and left and not drawn))
    has_blanks = sum(cell is not None for row in filled for cell in row) < size**2
    if size < USUAL_SIZE and has_blanks and not (drawn or right or below or has_zeros(filled)):
        raise unclear_edge(MAY_BE_LARGER)
    skipped = blank_lines_before(width - size, left, right, BLANK_COLUMNS)
    added = blank_lines_before(size - len(rows), above, below, BLANK_ROWS)
    empty: Row = [0] * size
    square = [empty] * added + [row[skipped : skipped + size] or empty for row in rows]
    return blanks_as_zeros(square + [empty] * (size - len(square)))


def with_doubtful_rows(sheet: list[Row], first: int, last: int) -> tuple[int, int]:
    """Widen `first` and `last` to rows of the grid's shape: odd marks do not make a caption."""
    width, marks = len(sheet[first]), {cell for row in sheet[first : last + 1] for cell in row}

    def is_doubtful(row: Row) -> bool:
        texts = [cell for cell in row if isinstance(cell, str)]
        if texts and 0 not in marks and may_hold_cells(row, width):
            return True
        has_words = any(WORD.search(text) and not MARKED_NUMBER.fullmatch(text) for text in texts)
        is_caption = has_words and len(set(texts) - marks) == len(texts)
        return len(row) == width and bool(texts) and not is_caption and not are_labels(texts)

    within_the_square = range(max(last + 1 - width, 0), min(first + width, len(sheet)))
    rows = [first, last, *(index for index in within_the_square if is_doubtful(sheet[index]))]
    return min(rows), max(rows)


def may_hold_cells(caption: Row, width: int) -> bool:
    """Return whether a caption may be a lead-in and a row with blank cells, as "Board: 2,,," is."""
    if len(caption) != width:
        return len(caption) > width and (None in caption or any(map(is_tile, caption)))
    lead_in = LEAD_IN.fullmatch(str(caption[0]))
    has_lead_in = lead_in is not None and (not lead_in[1] or is_tile(int(lead_in[1])))
    return has_lead_in or any(map(is_tile, caption))


def is_tile(cell: int | str | None) -> bool:
    return isinstance(cell, int) and cell > 1 and cell.bit_count() == 1


def choose_size(sizes: range, zeros: bool, offset: bool) -> int:
    if zeros:  # whoever writes 0 for an empty cell does not also leave one blank
        return sizes[0]
    if offset and USUAL_SIZE in sizes[:-1]:
        raise unclear_edge(Phrase("Blank rows and columns leave the size unclear."))
    return sizes[-1]


def blank_lines_before(wanted: int, before: int, after: int, if_unclear: Phrase) -> int:
    """Return how many of the `wanted` blank lines lie before the numbers."""
    fewest, most = max(0, wanted - after), min(before, wanted)
    if fewest != most:
        raise unclear_edge(if_unclear)
    return most


def unclear_edge(cause: Phrase) -> InputError:
    return InputError(joined([cause, Phrase("Write 0 in empty cells.")]))


def without_caption(rows: list[Row]) -> list[Row]:
    """Drop words that stand before the first row, if the board is whole without them."""
    words = list(takewhile(lambda cell: isinstance(cell, str), rows[0]))
    if not any(WORD.search(str(word)) for word in words):
        return rows
    first, others = rows[0][len(words) :], rows[1:]
    if all(is_blank(row[: len(words)]) for row in others) and has_zeros(rows):
        others = [row[len(words) :] for row in others]  # the caption has a column of its own
    is_square = all(len(row) == len(rows) for row in [first, *others])
    return [first, *others] if is_square else rows


def without_labels(rows: list[Row]) -> list[Row]:
    """Drop a heading of column numbers, and a column of row numbers or names."""
    if len(rows) > 1 and is_numbering([cell for cell in rows[0] if isinstance(cell, int)]):
        rows = rows[1:]
    labels = [row[0] for row in rows if not is_blank(row)]
    if is_numbering(labels) or are_labels(labels) or has_prefixes(rows):
        rows = [row[1:] for row in rows]
    return rows


def are_labels(cells: Sequence[int | str | None]) -> bool:
    """Return whether the cells are labels, such as A, B, C. Marks for empty cells would repeat."""
    names = {cell.lower() for cell in cells if isinstance(cell, str) and LABEL.fullmatch(cell)}
    return len(names) == len(cells) > 2


def has_prefixes(rows: list[Row]) -> bool:
    """Return whether the rows are a square with a word before each, as in a log or quoted mail."""
    width = max(len(row) - count_leading([cell is None for cell in row[::-1]]) for row in rows)
    # A row of dashes would have been dropped as a ruled line, so a column of them proves nothing.
    are_words = all(row and isinstance(row[0], str) and row[0].strip("-=+:") for row in rows)
    return are_words and width == len(rows) + 1


def is_numbering(cells: Row) -> bool:
    count = len(cells)  # with a 1 among them, they cannot be tiles
    return count >= 3 and cells in (list(range(count)), list(range(1, count + 1)))


def is_blank(row: Row) -> bool:
    return all(cell is None for cell in row)


def has_zeros(rows: list[Row]) -> bool:
    return any(0 in row for row in rows)


def count_leading(flags: list[bool]) -> int:
    return len(list(takewhile(bool, flags)))


def blanks_as_zeros(rows: list[Row]) -> list[Row]:
    return [[cell or 0 for cell in row] for row in rows]
