"""Cuts the board out of a sheet's cells, without guessing where it lies."""

from itertools import takewhile

from game.errors import InputError

# None is a blank cell. Text that is no number stays text, for the message that refuses it.
Row = list[int | str | None]

USUAL_SIZE = 4


def square_within(sheet: list[Row], first: int, last: int, drawn: bool) -> list[Row]:
    """The numbers run from row `first` to `last`. In a `drawn` table every box is a cell.

    What makes no square is returned as it is, for the board to say what is wrong with it.
    """
    rows = without_labels(sheet[first : last + 1])
    filled = [row for row in rows if not is_blank(row)]
    width = min(map(len, filled), default=0)
    if len(filled) > 1 and all(len(row) == 1 for row in filled):
        return [[row[0] for row in filled]]
    if len(filled) < 1 or any(not is_blank(row[width:]) for row in filled):
        return zeroed(filled)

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
        return zeroed(near if len(near) == width else filled)
    size = choose_size(sizes, zeros=has_zeros(filled), offset=bool(above and left and not drawn))
    skipped = margin_kept(width - size, left, right, "columns")
    added = margin_kept(size - len(rows), above, below, "rows")
    empty: Row = [0] * size
    square = [empty] * added + [row[skipped : skipped + size] or empty for row in rows]
    return zeroed(square + [empty] * (size - len(square)))


def choose_size(sizes: range, zeros: bool, offset: bool) -> int:
    if zeros:  # whoever writes 0 for an empty cell does not also leave one blank
        return sizes[0]
    if offset and USUAL_SIZE in sizes[:-1]:
        raise InputError("blank rows and columns leave the size unclear; write 0 in empty cells")
    return sizes[-1]


def margin_kept(wanted: int, before: int, after: int, lines: str) -> int:
    """How many of the `wanted` blank lines lie before the numbers."""
    fewest, most = max(0, wanted - after), min(before, wanted)
    if fewest != most:
        raise InputError(f"blank {lines} on both sides hide the edge; write 0 in empty cells")
    return most


def without_labels(rows: list[Row]) -> list[Row]:
    """Drop a heading of column numbers, and a column of row numbers or names."""
    if len(rows) > 1 and is_numbering([cell for cell in rows[0] if isinstance(cell, int)]):
        rows = rows[1:]
    labels = [row[0] for row in rows if not is_blank(row)]
    if is_numbering(labels) or (len(labels) > 2 and all(isinstance(x, str) for x in labels)):
        rows = [row[1:] for row in rows]
    return rows


def is_numbering(cells: Row) -> bool:
    count = len(cells)  # with a 1 among them, they cannot be tiles
    return count >= 3 and cells in (list(range(count)), list(range(1, count + 1)))


def is_blank(row: Row) -> bool:
    return all(cell is None for cell in row)


def has_zeros(rows: list[Row]) -> bool:
    return any(0 in row for row in rows)


def count_leading(flags: list[bool]) -> int:
    return len(list(takewhile(bool, flags)))


def zeroed(rows: list[Row]) -> list[Row]:
    return [[cell or 0 for cell in row] for row in rows]
