"""Board: a Block that knows its legal moves, its new tiles and its end.

The rules are those of `Block.shift` and of `Board`. For speed, these kernels mirror them, so a
change to a rule belongs there too:

    ai/kernels/bitboard.py      sliding and the end, on 4×4
    ai/kernels/chance.py        `new_tile`, for whole games, training and compiled code
    ai/montecarlo/kernel.py     sliding, new tiles and the end, in 64 playouts at once
    ai/ntuple/search.py         `outcomes`, for the expert and the coach
    ai/compiled/kernel.py       `outcomes`, for a function that is marked `@compiled`
    ai/environment/kernel.py    sliding, new tiles and the end, in the vector environment

None of them knows the odds of a 4: each is given the board's. `tests/test_one_rule.py` compares
them all with `Game`.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, NamedTuple, Self

from game.block import (
    LARGEST_GIVEN_TILE,
    Block,
    Cell,
    Direction,
    Line,
    Shift,
    checked_rows,
    slide_line,
)
from game.errors import InputError, check_range, quoted
from game.words import Phrase

SIZES = range(3, 9)
DIRECTIONS = tuple(Direction)
EXPONENTS = range(LARGEST_GIVEN_TILE.bit_length())

USUAL_FOURS = 0.1  # the chance that a new tile is a 4. Otherwise it is a 2
FOURS = tuple(tenths / 10 for tenths in range(11))  # the chances that a board may have


class Tile(NamedTuple):
    """A new tile: where it appears, and its value."""

    cell: Cell
    value: int


@dataclass(frozen=True, slots=True)
class Board(Block):
    """A position in a game, with the chance that a new tile is a 4. Boards made from it keep that.

    >>> board = Board.from_rows([[2, 4, 8], [0, 0, 0], [0, 0, 0]])
    >>> board.legal_moves(), board.is_over
    ([<Direction.DOWN: 'down'>], False)
    """

    fours: float = field(default=USUAL_FOURS, kw_only=True)

    def __post_init__(self) -> None:
        Block.__post_init__(self)
        set_fours(self, checked_fours(self.fours))

    @classmethod
    def from_rows(cls, rows: Iterable[Iterable[float]], fours: float = USUAL_FOURS) -> Self:
        """Return these rows as a board, or raise ValueError unless they are a square of tiles."""
        board = cls(checked_rows(rows))  # a subclass may take nothing but the rows
        set_fours(board, checked_fours(fours))
        return board

    @classmethod
    def from_exponents(cls, exponents: Iterable[Iterable[int]], fours: float = USUAL_FOURS) -> Self:
        """Return the board whose `exponents()` these are, as an environment gives them.

        >>> Board.from_exponents([[1, 0], [0, 3]]).rows
        ((2, 0), (0, 8))
        """
        try:
            rows = [[check_range("an exponent", e, EXPONENTS) for e in row] for row in exponents]
        except TypeError:
            raise InputError(f"exponents are a list of rows, not {quoted(exponents)}") from None
        return cls.from_rows([[each and 2**each for each in row] for row in rows], fours)

    @classmethod
    def empty(cls, size: int, fours: float = USUAL_FOURS) -> Self:
        return cls(((0,) * size,) * size).with_fours(fours)

    def with_fours(self, fours: float) -> Self:
        """Return the same tiles with other odds."""
        board = self._with_rows(self.rows)
        set_fours(board, checked_fours(fours))
        return board

    def _with_rows(self, rows: tuple[Line, ...]) -> Self:
        if type(self).__init__ is Board.__init__:
            board = object.__new__(type(self))
            set_rows(board, rows)
        else:  # a subclass has more to set up
            board = type(self)(rows)
        set_fours(board, self.fours)
        return board

    def __repr__(self) -> str:
        # Plain playouts are seeded with this text, so a change to it changes their games.
        odds = "" if self.has_usual_odds else f", fours={self.fours}"
        return f"{type(self).__qualname__}(rows={self.rows}{odds})"

    @property
    def has_usual_odds(self) -> bool:
        return self.fours == USUAL_FOURS

    def tile_odds(self) -> list[tuple[int, float]]:
        """Return each value that a new tile can have, with its probability."""
        return [pair for pair in ((2, 1 - self.fours), (4, self.fours)) if pair[1]]

    def can_move(self, direction: Direction) -> bool:
        for line in self.lines(direction):
            if slide_line(line, direction.is_backwards).line != line:
                return True
        return False

    def legal_moves(self) -> list[Direction]:
        return [direction for direction in DIRECTIONS if self.can_move(direction)]

    def legal_shifts(self) -> list[Shift[Self]]:
        """Return what each legal move does, in the order of `Direction`."""
        return [shift for shift in map(self.shift, DIRECTIONS) if shift.board.rows != self.rows]

    @property
    def is_over(self) -> bool:
        return not any(map(self.can_move, DIRECTIONS))

    def empty_cells(self) -> list[Cell]:
        return [
            (row, column)
            for row, line in enumerate(self.rows)
            for column, value in enumerate(line)
            if not value
        ]

    def new_tile(self, chance: int) -> Tile:
        """Turn 64 random bits into a tile: on any empty cell, and a 4 at the board's odds."""
        empty = self.empty_cells()
        place, tenth = divmod(chance, 10)
        return Tile(empty[place % len(empty)], 4 if tenth < 10 * self.fours else 2)

    def with_tile(self, tile: Tile) -> Self:
        return self.with_value(tile.cell, tile.value)

    def new_tiles(self) -> list[tuple[Tile, float]]:
        """Return each tile that may come next, with its probability."""
        empty, values = self.empty_cells(), self.tile_odds()
        return [(Tile(cell, value), odds / len(empty)) for cell in empty for value, odds in values]

    def outcomes(self) -> list[tuple[Self, float]]:
        """Return each board that the new tile can make, with its probability.

        They come cell by cell from the top left, with a 2 before a 4. A full board has none.

        >>> [(board.rows, odds) for board, odds in Board.from_rows([[2, 4], [8, 0]]).outcomes()]
        [(((2, 4), (8, 2)), 0.9), (((2, 4), (8, 4)), 0.1)]
        """
        return [(self.with_tile(tile), odds) for tile, odds in self.new_tiles()]

    def is_doomed(self) -> bool:
        """Return whether the game will be over whichever new tile comes."""
        if sum(row.count(0) for row in self.rows) != 1:
            return False
        return all(board.is_over for board, _ in self.outcomes())


# These write to a new board, which is frozen, more quickly than `object.__setattr__`.
set_rows, set_fours = vars(Block)["rows"].__set__, vars(Board)["fours"].__set__


def checked_fours(value: Any) -> float:
    """Return the one of FOURS that the value is, but for rounding, or raise ValueError."""
    if value is USUAL_FOURS:  # as for nearly every board that is made
        return float(value)
    is_number = isinstance(value, (float, Real)) and type(value) is not bool
    if is_number and 0 <= value <= 1:
        nearest = FOURS[round(10 * float(value))]
        if math.isclose(value, nearest, abs_tol=1e-6):
            return nearest
    raise InputError(
        # Translators: leave the numbers as they are, since they are typed in this way.
        Phrase(
            "The chance of a 4 must be 0, 0.1, 0.2 and so on up to 1, not {value}.",
            value=quoted(value),
        )
    )


def check_board(value: object) -> None:
    if not isinstance(value, Board):
        raise InputError(
            f"a Board is needed, not {quoted(value)}; write game.board or Board.from_rows(rows)"
        )
