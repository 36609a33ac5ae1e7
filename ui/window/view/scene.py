"""What the window shows, as plain data. Modes fill it in; layout and drawing read it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ai.coach.advice.reasons import Reason
from game import Board, Direction
from game.block import Cell
from ui.core.themes import Theme
from ui.window.actions import Button, Command
from ui.window.view.animation import Motion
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
    last_group: MenuGroup = MenuGroup("", ())  # under them, with the lines that come and go
    insists: bool = False  # only its own buttons, Enter and Esc close it, and no stray key
    is_inner_page: bool = False  # of the menu, so that Esc goes back to its first page

    @property
    def items(self) -> list[Button]:
        return [item for group in (*self.groups, self.last_group) for item in group.items]


class Picture(NamedTuple):
    """A screenshot in the board's place, with the box that the player is dragging over it."""

    rgb: bytes
    size: tuple[int, int]
    edges: tuple[int, int, int, int] | None = None


@dataclass
class Header:
    score: int | None = None  # it and the best show only where they mean something
    best: int | None = None
    best_name: str = ""
    tag: str = ""  # marks a game that is not real
    arrow_keys: str = ""  # what they do, where they might either step or slide
    is_unsaved: bool = False
    headline: Headline | None = None
    counters: str = ""  # the moves and the clock
    buttons: list[Button] = field(default_factory=list)  # the window's
    tools: list[Button] = field(default_factory=list)  # the mode's


@dataclass
class OnBoard:
    """What is drawn on the board, or in its place."""

    motion: Motion | None = None
    advised: Direction | None = None
    wrong_move: Direction | None = None
    marked: Sequence[Cell] = ()  # the cells that a reason is about
    marks_danger: bool = True  # or else something good
    cursor: Cell | None = None  # with one, clicks go to the cells
    tab_moves_cursor: bool = False  # in the editor, Tab goes to the next cell, not the next button
    new_tile: Cell | None = None  # it has a ring, and a click that is no drag goes to the cells
    drags_try_moves: bool = False  # or else a drag is the same as an arrow key
    wheel: tuple[Command, Command] | None = None  # for a turn up, and for one down
    darkened: float = 0  # at the game's end, how far the board under the tiles is, from 0 to 1
    picture: Picture | None = None
    sides: Sequence["Side"] = ()  # with room for only one, it is the first

    def mark(self, reason: Reason | None) -> None:
        """Mark the reason's cells. Good ones are about the better move, and show only with it."""
        if reason and (reason.is_danger or self.advised):
            self.marked, self.marks_danger = reason.cells, reason.is_danger


class Side(NamedTuple):
    """One of two boards that are shown side by side."""

    title: str
    is_better: bool
    board: Board
    on_board: OnBoard


class OpponentSide(NamedTuple):
    """The opponent in a race, whose board is beside the player's."""

    title: str
    score: int
    board: Board
    on_board: OnBoard
    is_stuck: bool


@dataclass
class Status:
    """The words under the board."""

    text: str = ""
    button: Button | None = None
    is_notice: bool = False
    is_waiting: bool = False  # for the AI
    progress: float | None = None  # of what the text says is going on, from 0 to 1
    card: Card | None = None  # a hint or a result, in place of the text

    @property
    def buttons(self) -> tuple[Button, ...]:
        return self.card.buttons if self.card else (self.button,) if self.button else ()

    def without_buttons(self) -> "Status":
        return replace(self, button=None, card=self.card and replace(self.card, buttons=()))


@dataclass
class Panel:
    cards: list[Card] = field(default_factory=list)
    columns: int = 1  # the window widens to make room for this many
    is_in_boards_place: bool = False  # on a screen that has no board


@dataclass
class Viewing:
    """How the player is looking at the rest, which no mode sets."""

    text_zoom: float = 1.0
    density: float = 1.0  # how many of the screen's pixels stand for one of a usual screen
    hovered: Command | None = None
    focused: Command | None = None
    more_presses: int = 0  # in a window too small for cards, each press shows the next one
    scrolled: Mapping[str, float] = field(default_factory=dict)  # by the area's name

    @property
    def zoom(self) -> float:
        return self.text_zoom * self.density


@dataclass
class Scene:
    theme: Theme
    board: Board
    on_board: OnBoard = field(default_factory=OnBoard)
    header: Header = field(default_factory=Header)
    status: Status = field(default_factory=Status)
    panel: Panel = field(default_factory=Panel)
    opponent: OpponentSide | None = None
    dialog: Dialog | None = None
    confetti: float | None = None  # the seconds since it was thrown
    viewing: Viewing = field(default_factory=Viewing)

    @property
    def is_moving(self) -> bool:
        boards = [self.on_board, *(side.on_board for side in self.on_board.sides)]
        boards += [self.opponent.on_board] if self.opponent else []
        return any(each.motion for each in boards)
