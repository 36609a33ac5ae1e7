"""Decides which sound goes with what happens on the board. It knows nothing of pygame."""

import math
from collections.abc import Callable

from ai.coach.facts import merge_targets
from game import Board
from game.block import Shift
from ui.core.open_game.session import Ended, Event, Won
from ui.core.themes import ASSETS

SOUNDS = ASSETS / "sounds"  # made by tools/sounds.py, with a file for each name
SLIDE, WIN, END = "slide", "win", "end"
MERGES = {2**exponent: f"merge-{2**exponent}" for exponent in range(2, 18)}  # by the tile made

# Moves are hurried under a held key, and where an AI's pace leaves less than half the animation.
HURRIED_SECONDS, HURRIED_PACE = 0.075, 0.5
# Of hurried moves, only one that makes a large tile is heard, and only after a silence.
LARGE_TILE, SILENCE_SECONDS = 64, 0.5
TUNE_SECONDS = 1.4  # the length of the win's tune, and of the end's


class Cues:
    """Is told of moves, wins and ends, and gives at most one sound for each frame."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.clock = clock
        self._move: tuple[Shift[Board], float] | None = None  # with its pace
        self._tune: str | None = None
        self._last_end: Board | None = None
        self._moved_at = self._sounded_at = self._tune_at = -math.inf

    def on_motion(self, shift: Shift[Board] | None, pace: float) -> None:
        """Follow the board's animation, in which a later motion replaces an earlier one."""
        self._move = (shift, pace) if shift else None

    def on_event(self, event: Event) -> None:
        """Follow the stored game alone, so that no replay or lesson ends with a tune."""
        match event:
            case Won():
                self.celebrate()
            case Ended(game) if game.board != self._last_end:  # undo and redo come to it again
                self._last_end, self._tune = game.board, self._tune or END

    def celebrate(self) -> None:
        self._tune = WIN

    def take(self) -> str | None:
        """Return the name of the sound for what has happened since the last call."""
        now, move, tune = self.clock(), self._move, self._tune
        self._move = self._tune = sound = None
        if move:
            sound, self._moved_at = self._sound_of(*move), now
        if tune and now - self._tune_at >= TUNE_SECONDS:
            sound, self._tune_at = tune, now
        if sound:
            self._sounded_at = now
        return sound

    def _sound_of(self, shift: Shift[Board], pace: float) -> str | None:
        now, tile = self.clock(), largest_merge(shift)
        if pace < HURRIED_PACE or now - self._moved_at < HURRIED_SECONDS:
            is_animated = pace > 0
            if not (
                is_animated and tile >= LARGE_TILE and now - self._sounded_at > SILENCE_SECONDS
            ):
                return None
        return MERGES[min(tile, max(MERGES))] if tile else SLIDE


def largest_merge(shift: Shift[Board]) -> int:
    """Return the largest tile that a merge has made, or 0 if there was none."""
    return max((shift.board[cell] for cell in merge_targets(shift)), default=0)
