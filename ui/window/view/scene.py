"""What the window shows, as plain data. Modes fill it in; layout and drawing read it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ai.coach.review import Verdict
from ai.player import Decision
from game import Board, Direction
from game.block import Cell
from ui.themes import Theme
from ui.window.input.commands import Command
from ui.window.view.animation import Motion


class Button(NamedTuple):
    label: str
    command: Command
    primary: bool = False
    key: str = ""  # shown in the menu


@dataclass(frozen=True)
class Card:
    """Half of the panel: a title, some lines of text, and a row of buttons."""

    title: str
    lines: tuple[str, ...] = ()
    buttons: tuple[Button, ...] = ()


@dataclass(frozen=True)
class ValuesCard(Card):
    decision: Decision | None = None


@dataclass(frozen=True)
class TimelineCard(Card):
    position: int = 0
    length: int = 0
    curve: tuple[float, ...] = ()  # heights from 0 to 1, evenly over the game
    marks: tuple[int, ...] = ()  # positions


@dataclass(frozen=True)
class MomentsCard(Card):
    moments: tuple[Verdict, ...] = ()
    position: int = 0


class Overlay(NamedTuple):
    """Lies over the board, which stays readable."""

    title: str
    lines: tuple[str, ...]
    buttons: tuple[Button, ...]
    golden: bool = False


class Dialog(NamedTuple):
    """Lies over the whole window."""

    title: str
    lines: tuple[str, ...] = ()
    buttons: tuple[Button, ...] = ()
    items: tuple[Button, ...] = ()  # a menu


@dataclass
class Scene:
    theme: Theme
    board: Board
    score: int
    best: int
    motion: Motion | None = None
    tag: str = ""  # marks a game that is not real
    buttons: list[Button] = field(default_factory=list)
    status: str = ""
    status_button: Button | None = None
    is_notice: bool = False
    cards: list[Card] = field(default_factory=list)
    advised: Direction | None = None
    faulted: Direction | None = None
    cursor: Cell | None = None  # with one, clicks go to the cells
    banner: str = ""
    overlay: Overlay | None = None
    dialog: Dialog | None = None
