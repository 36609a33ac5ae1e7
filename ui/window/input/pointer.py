"""Turns the mouse into commands. Pens and fingers arrive as the mouse too."""

import time

from game import Direction
from ui.window import actions
from ui.window.actions import CellClick, Command, DragBox, TryMove
from ui.window.view.column import Slider
from ui.window.view.geometry import Point, cell_at
from ui.window.view.layout.page import Layout
from ui.window.view.scene import Picture, Scene

SWIPE = 24  # how far a drag must go, in layout units
NOTCH = 40  # how far one notch of the wheel scrolls
TRACKPAD_SECONDS = 0.25  # between steps, since one stroke sends dozens of events


class Pointer:
    def __init__(self, scene: Scene, layout: Layout) -> None:
        self.scene, self.layout = scene, layout  # as last drawn
        self.position: Point = (-1, -1)
        self._pressed: Command | None = None
        self._swipe_from: Point | None = None
        self._dragged: Slider | None = None
        self._scrolled_at = -TRACKPAD_SECONDS

    @property
    def hovered(self) -> Command | None:
        return self.layout.command_at(self.position)

    def press(self, point: Point) -> Command | None:
        self.position, self._swipe_from, self._dragged = point, None, None
        self._pressed = self.hovered
        if self._pressed:
            return None
        if slider := self.layout.slider_at(point):
            self._dragged = slider
            return self.move(point)
        if self.scene.dialog:
            return None if self.layout.dialog.contains(point) else actions.CLOSE
        if self.scene.on_board.cursor:
            return self.click_cell(point, up=True)
        self._swipe_from = point
        return None

    def move(self, point: Point) -> Command | None:
        self.position = point
        if self._dragged:
            return self._dragged.dragged_to(point)
        if (start := self._swipe_from) is None:
            return None
        if picture := self.scene.on_board.picture:
            return DragBox(self.edges_in(picture, start, point), False)
        across, down = point[0] - start[0], point[1] - start[1]
        if max(abs(across), abs(down)) < SWIPE * self.layout.unit:
            return None
        self._swipe_from = None  # one move for one drag
        direction = Direction.DOWN if down > 0 else Direction.UP
        if abs(across) > abs(down):
            direction = Direction.RIGHT if across > 0 else Direction.LEFT
        if not self.scene.on_board.drags_try_moves:
            return direction
        return TryMove(direction) if self.layout.board.contains(start) else None

    def release(self, point: Point) -> Command | None:
        command = self.move(point)
        if isinstance(command, DragBox):
            command = command._replace(is_done=True)
        elif self._swipe_from:  # the pointer has hardly moved
            command = self.click_cell(self._swipe_from, up=True)
        if self._pressed and self._pressed == self.hovered:
            command = self._pressed
        self._pressed, self._swipe_from, self._dragged = None, None, None
        return command

    def edges_in(self, picture: Picture, *corners: Point) -> tuple[int, int, int, int]:
        """Return the box between two points of the window, in the picture's pixels."""
        place, (width, height) = self.layout.board.fitted(picture.size), picture.size
        scale = width / max(place.width, 1)
        left, right = sorted(min(max(round((x - place.x) * scale), 0), width) for x, _ in corners)
        top, bottom = sorted(min(max(round((y - place.y) * scale), 0), height) for _, y in corners)
        return left, top, right, bottom

    def scroll(self, notches: float) -> Command | None:
        """Scroll or step. A wheel turns by single notches, and a trackpad by any amount."""
        if (area := self.layout.area_at(self.position)) and area.hidden:
            return area.scroll_by(-notches * NOTCH * self.layout.unit)
        now = time.perf_counter()
        if abs(notches) != 1 and now - self._scrolled_at < TRACKPAD_SECONDS:
            return None
        self._scrolled_at = now
        if (wheel := self.scene.on_board.wheel) and not self.scene.dialog:
            return wheel[notches < 0] if self.layout.board.contains(self.position) else None
        return self.click_cell(self.position, up=notches > 0)

    def click_cell(self, point: Point, up: bool) -> Command | None:
        """Return a click on the cell there, if the mode takes clicks on cells."""
        cell = cell_at(self.layout.board, self.scene.board.size, point)
        takes_clicks = self.scene.on_board.cursor or self.scene.on_board.new_tile
        is_covered = self.scene.dialog or self.layout.is_board_covered
        return CellClick(cell, up) if cell and takes_clicks and not is_covered else None
