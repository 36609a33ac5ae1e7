"""A picture in which no board was found: the player drags a box around it."""

from typing import TYPE_CHECKING

from game.board import SIZES
from game.words import Phrase, gettext
from ui.core.wording.formatting import size_name
from ui.window import actions
from ui.window.actions import Action, Button, Command, DragBox
from ui.window.context import Context
from ui.window.modes.base import Instead, Keys, Mode, Next
from ui.window.modes.edit import Edit
from ui.window.view.scene import Picture, Scene

if TYPE_CHECKING:
    from PIL.Image import Image

NEXT_SIZE = Action(Phrase("Board size in the picture"), "]")
SHOWN_PIXELS = 1200  # a larger picture would be slow to draw at each step of a drag
SMALLEST_BOX = 24  # pixels. A smaller one was a click


class Outline(Mode):
    def __init__(self, context: Context, picture: "Image", is_following: bool) -> None:
        super().__init__(context)
        self.picture, self.is_following, small = picture, is_following, picture.copy()
        small.thumbnail((SHOWN_PIXELS, SHOWN_PIXELS))
        self.shown = Picture(small.tobytes(), small.size)
        self.size: int | None = None  # of the board. With none, the reader tells
        context.notices.dismiss_message()

    def keys(self) -> Keys:
        return {NEXT_SIZE: self.next_size}

    def next_size(self) -> None:
        sizes = [None, *SIZES, None]
        self.size = sizes[sizes.index(self.size) + 1]

    def handle_input(self, command: Command) -> Next:
        if not isinstance(command, DragBox):
            return None
        self.shown = self.shown._replace(edges=None if command.is_done else command.edges)
        scale = self.picture.width / self.shown.size[0]
        left, top, right, bottom = (round(edge * scale) for edge in command.edges)
        if not command.is_done or min(right - left, bottom - top) < SMALLEST_BOX:
            return None
        from ui.screenshot.reading import read_box  # SciPy is slow to load

        found = read_box(self.picture, (left, top, right, bottom), self.size)
        return Instead(Edit(self.context, found, self.is_following))

    def show(self, scene: Scene) -> None:
        scene.header.tag, scene.on_board.picture = gettext("Picture"), self.shown
        scene.status.text = gettext(
            "The board was not found. If it is in this picture, drag a box around it."
        )
        label = (
            gettext("Size: {size}", size=size_name(self.size))
            if self.size
            else gettext("Size: any")
        )
        size = Button(label, NEXT_SIZE)
        scene.header.tools = [
            Button(gettext("Open…"), actions.OPEN),
            size,
            Button(gettext("Cancel"), actions.CLOSE),
        ]
