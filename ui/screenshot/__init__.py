"""Reads a board from a picture: first its lattice of cells, then the digits in each."""

from typing import TYPE_CHECKING

from game.errors import InputError

if TYPE_CHECKING:  # the window catches this error, and must start without the reader
    from PIL import Image


class BoardNotFoundError(InputError):
    """The picture is sound, so the player may still point the board out for `read_box`."""

    def __init__(self, message: str, picture: "Image.Image") -> None:
        super().__init__(message)
        self.picture = picture
