"""What all modes share: the game on the table, its store, and what there is to tell."""

import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from game import Direction, Game
from game.block import Cell, Shift
from game.board import Board, Tile
from game.state import Turn
from game.storage.store import Store
from ui.settings import Settings
from ui.window.analysis.worker import Thinker
from ui.window.input.commands import Action, Command
from ui.window.view.animation import Motion
from ui.window.view.scene import Button

NOTICE_SECONDS = 12.0
POLL_SECONDS = 0.3
SLIP_MOVES = 20


class Notice(NamedTuple):
    text: str
    button: Button | None
    until: float


class Table:
    def __init__(
        self, store: Store, game: Game, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.store = store
        self.settings = Settings(store)
        self.thinker = Thinker()
        self.clock = clock
        self.game = game
        self.best = store.best(game.board.size)
        self.game_before: Game | None = None
        self.motion: Motion | None = None
        self.notice: Notice | None = None
        self.requests: deque[Command] = deque()  # from a mode to the controller
        self._moves_at_opening = game.moves
        self._unsaved = False
        self._polled = clock()

    def move(self, direction: Direction, tile: Tile | None = None) -> Turn | None:
        """The player's own move."""
        turn = self.game.move(direction, tile)
        if turn:
            self.show_turn(turn)
            self.save()
        return turn

    def move_for_ai(self, direction: Direction, pace: float) -> None:
        """Saved with the next frame: at full speed, many moves share one write."""
        if turn := self.game.move(direction):
            self.show_turn(turn, pace)
            self.game.win_shown = self.game.won
            self._unsaved = True

    def undo(self) -> None:
        if self.game.undo():
            self.motion = None
            self.save()

    def redo(self) -> None:
        if turn := self.game.redo():
            self.show_turn(turn)
            self.save()

    def save(self, by_hand: bool = True) -> None:
        self.store.save(self.game, by_hand)
        self._unsaved = False
        if not self.game.practice:
            self.best = max(self.best, self.game.score)

    def flush(self) -> None:
        if self._unsaved:
            self.save(by_hand=False)

    def open(self, game: Game, news: str) -> None:
        """Put another game on the table, and offer the way back."""
        # A second slip of the finger must not bury the long game behind one just begun.
        just_begun = self.game.moves - self._moves_at_opening < SLIP_MOVES
        if not (self.game_before and just_begun and self.game_before.moves > self.game.moves):
            self.game_before = self.game
        self._take(game)
        self.notify(news, Button("Go back (B)", Action.BACK, primary=True))

    def open_position(self, board: Board) -> None:
        self.open(Game(board), "Your own board, as a practice game.")
        self.save(by_hand=False)

    def go_on_in_practice(self) -> None:
        self.game_before = None  # the way back leads to the real game, however short
        self.open(self.game.practice_copy(), "This is a practice copy. Your real game is kept.")

    def go_back(self) -> None:
        if self.game_before:
            game, self.game_before, self.notice = self.game_before, self.game, None
            self._take(game)
            if game.moves:
                self.save()  # so that it is also the one to resume

    def _take(self, game: Game) -> None:
        self.flush()
        self.game, self.best = game, self.store.best(game.board.size)
        self._moves_at_opening, self.motion = game.moves, None

    def show_turn(self, turn: Turn, pace: float = 1.0) -> None:
        self.animate(turn.shift, (turn.tile.cell,), pace)

    def animate(
        self, shift: Shift[Board] | None, appeared: tuple[Cell, ...], pace: float = 1.0
    ) -> None:
        still = self.settings.reduced_motion or not pace
        self.motion = None if still else Motion(self.clock(), shift, appeared, pace)

    def deal(self) -> None:
        """Let the first tiles of a new game grow."""
        size = self.game.board.size
        self.animate(None, tuple(divmod(cell, size) for cell in range(size * size)))

    def notify(self, text: str, button: Button | None = None) -> None:
        self.notice = Notice(text, button, self.clock() + NOTICE_SECONDS)

    def tick(self) -> None:
        """Runs before every frame, so nothing is drawn that is not stored."""
        self.flush()
        now = self.clock()
        if now - self._polled > POLL_SECONDS:
            self._polled = now
            if self.settings.refresh():
                self.best = max(self.best, self.store.best(self.game.board.size))
        if trouble := self.store.take_notice():
            self.notify(trouble)
        if self.notice and now > self.notice.until:
            self.notice = None
        if self.motion and not self.motion.is_running(now):
            self.motion = None
