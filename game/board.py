"""Board: a Block that knows its legal moves, its new tiles and its end."""

from typing import NamedTuple, Self

from game.block import Block, Cell, Direction, Shift, slide_line
from game.errors import InputError, quoted

SIZES = range(3, 9)
DIRECTIONS = tuple(Direction)
TILE_ODDS = ((2, 0.9), (4, 0.1))


class Tile(NamedTuple):
    """A new tile: where it appears, and its value."""

    cell: Cell
    value: int


class Board(Block):
    """A position in a game.

    >>> board = Board.from_rows([[2, 4, 8], [0, 0, 0], [0, 0, 0]])
    >>> board.legal_moves(), board.is_over
    ([<Direction.DOWN: 'down'>], False)
    """

    __slots__ = ()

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
        """Turn 64 random bits into a tile: on any empty cell, and a 2 nine times in ten."""
        empty = self.empty_cells()
        place, tenth = divmod(chance, 10)
        return Tile(empty[place % len(empty)], 4 if tenth == 0 else 2)

    def with_tile(self, tile: Tile) -> Self:
        return self.with_value(tile.cell, tile.value)

    def new_tiles(self) -> list[tuple[Tile, float]]:
        """Return each tile that may come next, with its probability."""
        empty = self.empty_cells()
        return [
            (Tile(cell, value), odds / len(empty)) for cell in empty for value, odds in TILE_ODDS
        ]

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
        return all(self.with_value(self.empty_cells()[0], new).is_over for new in (2, 4))


def check_board(value: object) -> None:
    if not isinstance(value, Board):
        raise InputError(
            f"a Board is needed, not {quoted(value)}; write game.board or Board.from_rows(rows)"
        )
