"""What the window shows, as plain data. Modes fill it in; layout and drawing read it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ai.coach.advice.reasons import Reason
from game import Board, Direction
from game.block import Cell
from ui.core.themes import Theme
from ui.window.actions import Command
from ui.window.view.animation import Motion
from ui.window.view.buttons import Button
from ui.window.view.cards.card import Card


class Headline(NamedTuple):
    """Large words in the title's place, with a frame round the board. They hide no tile."""

    text: str
    golden: bool = False


class MenuGroup(NamedTuple):
    heading: str
    items: tuple[Button, ...]


class Dialog(NamedTuple):
    """A question, a help text or a menu, which lies over the whole window."""

    title: str
    lines: tuple[str, ...] = ()
    buttons: tuple[Button, ...] = ()
    groups: tuple[MenuGroup, ...] = ()  # of a menu
    insists: bool = False  # only its own buttons, Enter and Esc close it, and no stray key

    @property
    def items(self) -> list[Button]:
        return [item for group in self.groups for item in group.items]


class Side(NamedTuple):
    """One of two boards that are shown side by side."""

    title: str
    is_better: bool
    board: Board
    motion: Motion | None
    next_move: Direction | None


class Picture(NamedTuple):
    """A screenshot in the board's place, with the box that the player is dragging over it."""

    rgb: bytes
    size: tuple[int, int]
    edges: tuple[int, int, int, int] | None = None


@dataclass
class Scene:
    theme: Theme
    board: Board
    score: int | None = None  # it and the best show only where they mean something
    best: int | None = None
    best_name: str = "BEST"
    counters: str = ""  # the moves and the clock
    text_zoom: float = 1.0
    motion: Motion | None = None
    tag: str = ""  # marks a game that is not real
    buttons: list[Button] = field(default_factory=list)  # the window's
    tools: list[Button] = field(default_factory=list)  # the mode's
    status: str = ""
    status_button: Button | None = None
    is_waiting: bool = False  # for the AI
    progress: float | None = None  # of what the status says is going on, from 0 to 1
    is_notice: bool = False
    is_unsaved: bool = False
    strip: Card | None = None  # under the board, in place of the status
    cards: list[Card] = field(default_factory=list)
    card_columns: int = 1  # the window widens to make room for this many
    more_presses: int = 0  # in a window too small for them, each press of More shows the next
    advised: Direction | None = None
    wrong_move: Direction | None = None
    marked: Sequence[Cell] = ()  # the cells that a reason is about
    marks_danger: bool = True  # or else something good
    picture: Picture | None = None
    sides: Sequence[Side] = ()  # in the board's place. With room for only one, it is the first
    cursor: Cell | None = None  # with one, clicks go to the cells
    tab_moves_cursor: bool = False  # in the editor, Tab goes to the next cell, not the next button
    headline: Headline | None = None
    confetti: float | None = None  # the seconds since it was thrown
    dialog: Dialog | None = None
    hovered: Command | None = None
    focused: Command | None = None

    @property
    def is_moving(self) -> bool:
        return bool(self.motion or any(side.motion for side in self.sides))

    def mark(self, reason: Reason | None) -> None:
        if reason:
            self.marked, self.marks_danger = reason.cells, reason.is_danger
