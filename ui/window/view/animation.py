"""Where every tile is at any moment: a pure function of a turn and the clock."""

import math
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from ai.coach.facts import merge_targets
from game import Board
from game.block import Cell, Shift
from ui.core.open_game.session import Event, Moved, Opened, Rewound
from ui.core.settings import Settings

SLIDE = 0.1  # seconds, as in the original
POP = 0.2
RISE = 0.6
FADE = 0.5
CONFETTI, PIECES = 2.2, 70
SWELL = 0.2


class Motion(NamedTuple):
    """How the board came to be: a shift, then tiles that appeared."""

    started: float
    shift: Shift[Board] | None
    appeared: tuple[Cell, ...]
    pace: float = 1.0  # below 1 when the AI leaves no time for the whole animation
    length: float = 1.0  # times the original's, as the player has chosen

    def is_running(self, now: float) -> bool:
        return now - self.started < RISE + 0.1  # and one frame at rest


class Sprite(NamedTuple):
    value: int
    row: float
    column: float
    scale: float = 1.0


def sprites(board: Board, motion: Motion | None, now: float) -> list[Sprite]:
    """Return every tile as it is to be drawn at this instant, from back to front."""
    tiles = {
        (row, column): value
        for row, line in enumerate(board.rows)
        for column, value in enumerate(line)
        if value
    }
    resting = [Sprite(value, *cell) for cell, value in tiles.items()]
    if motion is None:
        return resting
    age = (now - motion.started) / (motion.pace * motion.length) + (0 if motion.shift else SLIDE)
    if age >= SLIDE + POP:
        return resting
    slides = list(motion.shift.slides()) if motion.shift else []
    if age < SLIDE:
        way = ease(age / SLIDE)
        return [
            Sprite(value, *(start + (end - start) * way for start, end in zip(source, target)))
            for value, source, target in slides
        ]
    progress = (age - SLIDE) / POP
    merged = merge_targets(motion.shift) if motion.shift else []
    scales = dict.fromkeys(merged, 1 + SWELL * math.sin(math.pi * progress))
    scales |= dict.fromkeys(motion.appeared, 1 - (1 - progress) ** 2)
    popping = [Sprite(value, *cell, scales.get(cell, 1.0)) for cell, value in tiles.items()]
    return sorted(popping, key=lambda sprite: sprite.scale)


def rising_points(motion: Motion | None, now: float) -> tuple[int, float] | None:
    """Return the "+N" over the score, and how far it has risen, from 0 to 1."""
    if motion and motion.pace < 1:  # it would start again at every move, and hide the score
        return None
    if motion and motion.shift and motion.shift.points and now - motion.started < RISE:
        return motion.shift.points, max(now - motion.started, 0) / RISE
    return None


def confetti(seconds: float) -> Iterator[Sprite]:
    """Yield small tiles that fall through the window. Rows and columns are shares of it."""
    rng = Random(2048)
    for _ in range(PIECES):
        across, fall = rng.random(), rng.uniform(0.55, 0.8) * CONFETTI
        progress = max(seconds - rng.uniform(0, CONFETTI - fall), 0) / fall
        sway = 0.03 * math.sin(8 * progress + 40 * across)
        down = 1.1 * progress**1.5 - 0.05
        yield Sprite(2 ** rng.randint(3, 11), down, across + sway, rng.uniform(0.6, 1.2))


def ease(progress: float) -> float:
    progress = min(max(progress, 0), 1)
    return progress * progress * (3 - 2 * progress)


class Animator:
    """Notes when each turn began, so that `sprites` can say where its tiles are."""

    def __init__(
        self,
        settings: Settings,
        clock: Callable[[], float],
        on_start: Callable[[Shift[Board] | None, float], None] = lambda *_: None,
    ) -> None:
        """`on_start` is given each motion's shift and pace, also while animation is off."""
        self.settings, self.clock, self._on_start = settings, clock, on_start
        self._board: Board | None = None  # the motion ends on this board
        self._motion: Motion | None = None

    def on_event(self, event: Event) -> None:
        match event:
            case Moved(game, turn, _, pace):
                self.start(game.board, turn.shift, (turn.tile.cell,), pace)
            case Opened(game) if not game.moves:
                self.grow(game.board)
            case Opened() | Rewound():
                self._motion = None

    def start(
        self, board: Board, shift: Shift[Board] | None, appeared: tuple[Cell, ...], pace: float = 1
    ) -> None:
        self._on_start(shift, pace)
        self._board, length = board, self.settings.animation_length
        length = min(length, 1) if pace < 1 else length  # the AI's next move will not wait
        self._motion = (
            Motion(self.clock(), shift, appeared, pace, length) if pace * length else None
        )

    def grow(self, board: Board) -> None:
        """Let the first tiles of a game appear."""
        self.start(board, None, tuple(divmod(n, board.size) for n in range(board.size**2)))

    def faded_in(self, started: float) -> float:
        """Return how far a fade is that began then, from 0 to 1."""
        seconds = FADE * self.settings.animation_length
        return min((self.clock() - started) / seconds, 1) if seconds else 1

    def motion_of(self, board: Board) -> Motion | None:
        is_current = self._motion and board == self._board and self._motion.is_running(self.clock())
        return self._motion if is_current else None
