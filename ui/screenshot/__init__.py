"""Reads a board from a picture: first its lattice of cells, then the digits in each."""

from enum import Enum
from typing import TYPE_CHECKING

from game.block import Cell
from game.errors import InputError

if TYPE_CHECKING:  # the window catches this error, and must start without the reader
    from PIL import Image


class Doubt(Enum):
    """Why a cell may have been misread, and the remedy. The gravest cause comes first."""

    NO_GRID = "the board's lines are unclear, so every cell is a guess", "a clearer screenshot"
    CUT_OFF = (
        "the board may be cut off, and larger than it looks",
        "a screenshot with some of the page on every side of the board",
    )
    UNCLEAR = (
        "the number in row {row}, column {column} is unclear, or may be covered",
        "a clearer screenshot",
    )
    COVERED = (
        "row {row}, column {column} is unlike the other cells, and may be covered",
        "a screenshot with nothing over the board",
    )
    MOVING = (
        "a tile at row {row}, column {column} may be moving, or still appearing",
        "a screenshot when the tiles are still",
    )

    def __init__(self, wording: str, remedy: str) -> None:
        self.wording, self.remedy = wording, remedy

    def cause_at(self, cell: Cell) -> str:
        return self.wording.format(row=cell[0] + 1, column=cell[1] + 1)


Doubts = dict[Cell, Doubt]  # the gravest first, and then in reading order


class BoardNotFoundError(InputError):
    """The picture is sound, so the player may still point the board out for `read_box`."""

    def __init__(self, message: str, picture: "Image.Image") -> None:
        super().__init__(message)
        self.picture = picture
