"""Counts the time that the player spends on a game."""

from collections.abc import Callable

from game import Game

IDLE_SECONDS = 30.0  # with no key or click for this long, the player has probably walked away


class PlayClock:
    """It runs from a game's first move to its end, and stops while the player is idle."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.clock = clock
        self._counted_until = self._last_input = clock()

    def count(self, game: Game | None) -> None:
        """Add the time since the last call to the game. With None, that time is not counted."""
        now = self.clock()
        if game and game.moves and not game.board.is_over:
            game.seconds += max(min(now, self._last_input + IDLE_SECONDS) - self._counted_until, 0)
        self._counted_until = now

    def note_input(self) -> None:
        self._last_input = self.clock()
