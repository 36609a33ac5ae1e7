"""Reads a board from a picture: first its lattice of cells, then the digits in each."""

from enum import Enum, auto
from typing import TYPE_CHECKING

from game.block import Cell
from game.errors import InputError
from game.words import Phrase, joined

if TYPE_CHECKING:  # the window catches this error, and must start without the reader
    from PIL import Image

OPEN_COMMAND = "mc2048 play --board FILE"


class Doubt(Enum):
    """Why a cell may have been misread. The gravest cause comes first."""

    NO_GRID = auto()
    CUT_OFF = auto()
    UNCLEAR = auto()
    COVERED = auto()
    MOVING = auto()

    def cause_at(self, cell: Cell) -> Phrase:
        place = {"row": cell[0] + 1, "column": cell[1] + 1}
        return {
            Doubt.NO_GRID: Phrase("The board's lines are unclear, so every cell is a guess."),
            Doubt.CUT_OFF: Phrase("The board may be cut off, and larger than it looks."),
            Doubt.UNCLEAR: Phrase(
                "The number in row {row}, column {column} is unclear, or may be covered.", **place
            ),
            Doubt.COVERED: Phrase(
                "Row {row}, column {column} is unlike the other cells, and may be covered.", **place
            ),
            Doubt.MOVING: Phrase(
                "A tile at row {row}, column {column} may be moving, or still appearing.", **place
            ),
        }[self]


CLEARER = Phrase("Take a clearer screenshot.")
REMEDIES = {
    Doubt.NO_GRID: CLEARER,
    Doubt.CUT_OFF: Phrase("Take a screenshot with some of the page on every side of the board."),
    Doubt.UNCLEAR: CLEARER,
    Doubt.COVERED: Phrase("Take a screenshot with nothing over the board."),
    Doubt.MOVING: Phrase("Take a screenshot when the tiles are still."),
}


Doubts = dict[Cell, Doubt]  # the gravest first, and then in reading order


class BoardNotFoundError(InputError):
    """The picture is sound, so the player may still point the board out for `read_box`."""

    def __init__(self, cause: Phrase, picture: "Image.Image") -> None:
        advice = Phrase(
            "Type the position, or open it with `{command}` and drag a box around the board.",
            command=OPEN_COMMAND,
        )
        super().__init__(joined([cause, advice]))
        self.picture = picture
