"""What the modes of one window share."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from ai import Player
from game import Board, Game
from game.storage.store import Store
from ui.core.autosave import Autosave
from ui.core.reviews import Reviewer
from ui.core.session import Session
from ui.core.settings import Settings
from ui.window.notices import Notice, Notices
from ui.window.view.animation import CONFETTI, Animator
from ui.window.worker import Worker

POLL_SECONDS = 0.3


@dataclass
class Autoplay:
    """Who plays and how fast. It outlasts the mode, so that P brings the same AI back."""

    player: Player | None = None
    speed: float = 10
    size: int = 4  # that the player was chosen for


class Context:
    def __init__(
        self,
        store: Store,
        game: Game,
        autoplay: Autoplay | None = None,
        clock: Callable[[], float] = time.perf_counter,  # Windows' monotonic ticks too coarsely
    ) -> None:
        self.store, self.clock = store, clock
        self.autoplay = autoplay or Autoplay()
        self.settings = Settings(store)
        self.worker = Worker()
        self.reviewer = Reviewer()
        self.autosave = Autosave(store, clock)
        self.animator = Animator(self.settings, clock)
        self.notices = Notices(clock)
        self.session = Session(game, [self.autosave.hear, self.animator.hear, self.notices.hear])
        self._bests: dict[int, int] = {}  # by size
        self._polled = clock()
        self._failure: Notice | None = None  # that saving fails, which may soon be untrue

    def unstored_session(self, game: Game) -> Session:
        return Session(game, [self.animator.hear])

    def open_position(self, board: Board) -> None:
        self.open_practice(Game(board), "Your own board, as a practice game.")

    def open_practice(self, game: Game, news: str) -> None:
        self.session.open(game, news)
        self.store.save(game, by_hand=False)

    def best(self) -> int:
        """For the open game's size. It counts that game even while it cannot be stored."""
        game = self.session.game
        size = game.board.size
        known = self._bests[size] if size in self._bests else self.store.best(size)
        self._bests[size] = known if game.practice else max(known, game.score)
        return self._bests[size]

    def confetti_since(self, thrown: float) -> float | None:
        seconds = self.clock() - thrown
        return seconds if seconds < CONFETTI and not self.settings.reduced_motion else None

    def tick(self) -> None:
        """Runs before every frame, so nothing is drawn that is not stored, or shown as unsaved."""
        if self.clock() - self._polled > POLL_SECONDS:
            self._polled = self.clock()
            if self.settings.refresh():
                self._bests = {n: max(best, self.store.best(n)) for n, best in self._bests.items()}
        self.autosave.tick()
        if trouble := self.store.take_notice():
            self.notices.tell(trouble)
            self._failure = self.notices.current if self.store.is_failing else None
        if self._failure and not self.store.is_failing:
            self.notices.withdraw(self._failure)
