"""The open modes, one over another. Going back returns to exactly where the player was."""

from typing import NamedTuple

from game import Game
from ui.window.context import Context
from ui.window.modes.base import GO_BACK, Instead, Mode, Next
from ui.window.modes.play import Play


class Level(NamedTuple):
    mode: Mode
    game: Game  # the player's game while that mode is on top


class ModeStack:
    def __init__(self, context: Context, first: Mode) -> None:
        self.context, self.session = context, context.session
        self.game_left: Game | None = None  # by the last step back, if the player had moved in it
        self._levels = [] if first.is_stored else [Level(Play(context), self.session.game)]
        self._open(first)
        # A window that was opened for a lesson, a review or the like has no game to go back to.
        self._first_depth = 0 if isinstance(first, Play) else len(self._levels)

    @property
    def top(self) -> Mode:
        return self._levels[-1].mode

    @property
    def can_go_back(self) -> bool:
        return len(self._levels) > 1

    @property
    def is_where_it_opened(self) -> bool:
        return len(self._levels) == self._first_depth

    @property
    def steps_to_game(self) -> int:
        """How many steps back it is to a mode in which the player's game goes on."""
        stored = (n for n, level in enumerate(reversed(self._levels)) if level.mode.is_stored)
        return next(stored, len(self._levels))

    def forget_opening(self) -> None:
        """Make this an ordinary window with a game, whatever it was opened for."""
        self._first_depth = 0

    def go(self, step: Next) -> None:
        """Do what a handler has returned."""
        if step is GO_BACK:
            self._go_back()
        elif isinstance(step, Instead):
            del self._levels[-step.depth :]
            self._open(step.mode)
        elif step:
            self._open(step)

    def _open(self, mode: Mode) -> None:
        self._levels.append(Level(mode, self.session.game))
        self.game_left = None

    def _go_back(self) -> None:
        left = self._levels.pop().game
        if len(self._levels) < self._first_depth:
            self.forget_opening()
        if not self._levels:  # the window was opened to watch, and the game is all that remains
            self._open(Play(self.context))
            return
        mode, game = self._levels[-1]
        if game is left:
            return
        if isinstance(mode, Play):
            self.session.resume(latest := self.context.store.reload_if_changed(game))
            if latest is not game:  # another window has played on
                self._levels[-1] = Level(Play(self.context), latest)
        else:
            self.session.open(game)
        self.game_left = left if self.context.store.is_played_by_hand(left) else None
