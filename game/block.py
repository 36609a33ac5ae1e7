"""Block: an immutable square of cells that shifts and merges."""

import struct
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from numbers import Real
from typing import Generic, NamedTuple, Self, TypeVar

from game.errors import InputError, quoted
from game.pictures import as_svg
from game.words import Phrase, PluralPhrase

LARGEST_GIVEN_TILE = 2**30
CELL_VALUES = {0, *(2**exponent for exponent in range(1, LARGEST_GIVEN_TILE.bit_length()))}

Line = tuple[int, ...]
Cell = tuple[int, int]  # row and column, from 0 at the top left


class Direction(Enum):
    LEFT = "left"
    RIGHT = "right"
    UP = "up"
    DOWN = "down"

    __hash__ = object.__hash__  # Enum's own is slow, and directions are keys everywhere

    def __init__(self, word: str) -> None:
        self.is_vertical = word in ("up", "down")
        self.is_backwards = word in ("right", "down")  # towards the end of a row or column

    @property
    def phrase(self) -> Phrase:
        """The direction as a player reads it, after "slide" or "sliding"."""
        return DIRECTION_WORDS[self]


DIRECTION_WORDS = {
    Direction.LEFT: Phrase("left"),
    Direction.RIGHT: Phrase("right"),
    Direction.UP: Phrase("up"),
    Direction.DOWN: Phrase("down"),
}


def direction_error(value: object) -> InputError:
    name = value.upper() if isinstance(value, str) else ""
    example = name if name in Direction.__members__ else "LEFT"
    return InputError(
        f"{quoted(value)} is not a Direction; write, for one, Direction.{example}, "
        "after `from game import Direction`"
    )


class Slide(NamedTuple):
    """Where one tile went. Two slides with the same target are a merge."""

    value: int
    source: Cell
    target: Cell


@dataclass(frozen=True, slots=True)
class Block:
    """A square of tiles, which holds their values by row, with 0 for an empty cell.

    >>> shift = Block.from_rows([[2, 2, 4], [0, 0, 0], [0, 8, 0]]).shift(Direction.LEFT)
    >>> shift.board.rows, shift.points
    (((4, 4, 0), (0, 0, 0), (8, 0, 0)), 4)
    """

    rows: tuple[Line, ...]

    def __post_init__(self) -> None:
        if not is_square_of_tiles(self.rows):
            object.__setattr__(self, "rows", checked_rows(self.rows))

    @classmethod
    def from_rows(cls, rows: Iterable[Iterable[float]]) -> Self:
        """Return these rows as a block, or raise ValueError unless they are a square of tiles."""
        return cls(checked_rows(rows))

    def _with_rows(self, rows: tuple[Line, ...]) -> Self:
        """Return a block whose rows came from this one's. Checking them would slow each move."""
        if type(self).__init__ is not Block.__init__:  # a subclass has more to set up
            return type(self)(rows)
        block = object.__new__(type(self))
        object.__setattr__(block, "rows", rows)
        return block

    @classmethod
    def empty(cls, size: int) -> Self:
        return cls(((0,) * size,) * size)

    @property
    def size(self) -> int:
        return len(self.rows)

    @property
    def max_tile(self) -> int:
        return max(map(max, self.rows))

    def __getitem__(self, cell: Cell) -> int:
        try:
            return self.rows[cell[0]][cell[1]]
        except TypeError:  # as for board[0][0], and `for row in board`
            raise InputError(
                "a board takes a row and a column together, as in board[0, 0]; "
                "its rows are board.rows"
            ) from None

    def __str__(self) -> str:
        width = len(str(self.max_tile))
        return "\n".join(" ".join(f"{value:{width}}" for value in row) for row in self.rows)

    def _repr_svg_(self) -> str:
        """Return the picture that a notebook shows."""
        return as_svg(self.rows)

    @property
    def __array_interface__(self) -> dict[str, object]:
        """What NumPy needs so that `np.array(board)` gives the rows."""
        tiles = bytearray(struct.pack(f"<{self.size**2}q", *sum(self.rows, ())))
        return {"version": 3, "shape": (self.size, self.size), "typestr": "<i8", "data": tiles}

    def exponents(self) -> list[list[int]]:
        """Return each tile's power of two, by row: 3 for an 8, and 0 for an empty cell."""
        return [[tile and tile.bit_length() - 1 for tile in row] for row in self.rows]

    def with_value(self, cell: Cell, value: int) -> Self:
        row, column = cell
        rows = list(self.rows)
        rows[row] = (*rows[row][:column], int(value), *rows[row][column + 1 :])
        return self._with_rows(tuple(rows))

    def lines(self, direction: Direction) -> Iterable[Line]:
        """Return the rows or the columns, whichever tiles move along in this direction."""
        if type(direction) is not Direction:
            raise direction_error(direction)
        return zip(*self.rows) if direction.is_vertical else self.rows

    def shift(self, direction: Direction) -> "Shift[Self]":
        """Slide every tile as far as it goes. No new tile appears."""
        lines, points = [], 0
        for line in self.lines(direction):
            slid = slide_line(line, direction.is_backwards)
            lines.append(slid.line)
            points += slid.points
        rows = tuple(zip(*lines) if direction.is_vertical else lines)
        return Shift(self, direction, self._with_rows(rows), points)


AnyBlock = TypeVar("AnyBlock", bound=Block, covariant=True)


class Shift(NamedTuple, Generic[AnyBlock]):
    """What sliding a block did."""

    before: AnyBlock
    direction: Direction
    board: AnyBlock
    points: int

    def slides(self) -> Iterator[Slide]:
        """Yield where each tile came from and where it went, also if it stayed."""
        for index, line in enumerate(self.before.lines(self.direction)):
            for source, target in slide_line(line, self.direction.is_backwards).targets:
                if self.direction.is_vertical:
                    yield Slide(line[source], (source, index), (target, index))
                else:
                    yield Slide(line[source], (index, source), (index, target))


class SlidLine(NamedTuple):
    line: Line
    points: int
    targets: tuple[tuple[int, int], ...]  # each tile's place before and after


@lru_cache(maxsize=1 << 15)  # games meet the same few lines again and again
def slide_line(line: Line, backwards: bool) -> SlidLine:
    """Slide one row or column. Equal tiles merge once, and the pair nearest the wall first.

    >>> slide_line((2, 2, 2, 0), backwards=True).line
    (0, 0, 2, 4)
    """
    from_wall = range(len(line))[::-1] if backwards else range(len(line))
    free_places = iter(from_wall)
    slid = [0] * len(line)
    points = 0
    targets = []
    unmerged = None  # the place of the last tile, while it can still merge
    for source in from_wall:
        if not line[source]:
            continue
        if unmerged is not None and slid[unmerged] == line[source]:
            target, unmerged = unmerged, None
            points += 2 * line[source]
        else:
            target = unmerged = next(free_places)
        slid[target] += line[source]
        targets.append((source, target))
    return SlidLine(tuple(slid), points, tuple(targets))


def is_square_of_tiles(rows: object) -> bool:
    """Return whether these are a block's rows as they stand. A merge can pass the limit."""
    if not (type(rows) is tuple and rows):
        return False
    is_square = all(type(row) is tuple and len(row) == len(rows) for row in rows)
    tiles = (tile for row in rows for tile in row)
    return is_square and all(type(t) is int and t != 1 and t & t - 1 == 0 for t in tiles)


def checked_rows(rows: Iterable[Iterable[float]]) -> tuple[Line, ...]:
    """Return the rows as tuples, or raise ValueError unless they are a square of tiles."""
    try:
        square = [] if isinstance(rows, str) else [list(row) for row in rows]
    except TypeError:
        square = []
    if len(square) < 2:
        raise InputError(
            Phrase(
                "A board needs a list of at least two rows, such as "
                "[[2, 0, 0], [0, 4, 0], [0, 0, 0]], not {given}.",
                given=quoted(rows),
            )
        )
    for number, row in enumerate(square, 1):
        if len(row) != len(square):
            raise InputError(
                PluralPhrase(
                    "Row {row} has {count} cell, but the number of rows is {rows}.",
                    "Row {row} has {count} cells, but the number of rows is {rows}.",
                    len(row),
                    row=number,
                    rows=len(square),
                )
            )
        for column, value in enumerate(row, 1):
            if not is_cell_value(value):
                raise InputError(
                    Phrase(
                        "Row {row}, column {column}: {value} is not a tile "
                        "(2, 4, 8 and so on up to 2^30, or 0 for empty).",
                        row=number,
                        column=column,
                        value=quoted(value),
                    )
                )
    return tuple(tuple(map(int, row)) for row in square)


def is_cell_value(value: object) -> bool:
    return isinstance(value, (int, Real)) and type(value) is not bool and value in CELL_VALUES
