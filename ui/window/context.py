"""What the modes of one window share, and the notices that they show."""

import math
import time
from collections.abc import Callable
from typing import NamedTuple

from ai.coach.chances import LATE_FROM
from ai.coach.player import suits_the_coach
from game import Board, Game, GameKind
from game.storage.store import Store
from game.words import Phrase
from ui.core.desktop.home import WayHome
from ui.core.kept.reviews import Reviewer
from ui.core.open_game.autosave import Autosave
from ui.core.open_game.opponents import Opponents
from ui.core.open_game.play_clock import PlayClock
from ui.core.open_game.session import Ended, Event, Opened, Rewound, Session, Won
from ui.core.players.choosing import Autoplay
from ui.core.players.preparing import LATE_COACH
from ui.core.settings import LANGUAGE, Settings
from ui.core.wording.languages import choose_language
from ui.window import actions
from ui.window.sound.cues import Cues
from ui.window.view.animation import CONFETTI, Animator
from ui.window.worker import Worker

NOTICE_SECONDS = 12.0
POLL_SECONDS = 0.3


class Offer(NamedTuple):
    """A button beside a notice."""

    label: Phrase
    action: actions.Action


class Notice(NamedTuple):
    text: Phrase
    offer: Offer | None
    until: float
    board: Board | None = None  # if it is about one board, and is shown only with that


class Notices:
    """What there is to tell the player: a message, the win, the end."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.clock = clock
        self.win: Won | None = None  # until the player goes on
        self.won_at = 0.0
        self.ended_at = -math.inf
        self._notice: Notice | None = None

    @property
    def current(self) -> Notice | None:
        return self._notice if self._notice and self.clock() <= self._notice.until else None

    def tell(self, text: Phrase, offer: Offer | None = None, board: Board | None = None) -> None:
        self._notice = Notice(text, offer, self.clock() + NOTICE_SECONDS, board)

    def offer_return(self) -> None:
        """Let a player who has gone back by accident return to the game that they left."""
        words = Phrase("You are back in the game before. The other one is kept.")
        self.tell(words, Offer(Phrase("Return to it"), actions.RETURN))

    def dismiss(self, notice: Notice) -> None:
        if self._notice is notice:
            self._notice = None

    def dismiss_message(self) -> None:
        """Clear the way for a hint. An offer to go back stays, and shows again after it."""
        if self._notice and not self._notice.offer:
            self._notice = None

    def dismiss_offer(self) -> None:
        if self._notice and self._notice.offer:
            self._notice = None

    def on_event(self, event: Event) -> None:
        match event:
            case Won():
                self.win, self.won_at = event, self.clock()
            case Ended():
                self.ended_at = self.clock()
                self.dismiss_offer()  # it would hide the result
            case Rewound(game) if not game.won:
                self.win = None
            case Opened(_, message):
                self.win, self.ended_at, self._notice = None, -math.inf, None
                if message:
                    self.tell(message, Offer(Phrase("Go back"), actions.BACK))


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
        choose_language(self.settings[LANGUAGE])
        self.worker = Worker()
        self.reviewer = Reviewer()
        self.opponents = Opponents(store)
        self.autosave = Autosave(store, clock)
        self.cues = Cues(clock)
        self.animator = Animator(self.settings, clock, self.cues.on_motion)
        self.notices = Notices(clock)
        listeners = [self.autosave.on_event, self.animator.on_event, self.notices.on_event]
        self.session = Session(game, [*listeners, self.cues.on_event], store.catch_up)
        self.play_clock = PlayClock(clock)
        self.way_home = WayHome(self.settings)
        self.prepare: Callable[..., object] = lambda *_: None  # a real window compiles ahead
        self.watched: Game | None = None  # the latest game that an AI has played from its start
        self.next_action: actions.Action | None = None  # for the mode that is being opened
        self.is_newcomer = store.last_played() is None
        self._bests: dict[tuple[int, GameKind], int] = {}  # by size and kind
        self.damage_report: list[Phrase] = []  # until the window has shown it
        self._polled = clock()
        self._failure: Notice | None = None  # says that saving fails, and goes when it works again

    def unstored_session(self, game: Game) -> Session:
        return Session(game, [self.animator.on_event])

    def open_position(self, board: Board) -> None:
        self.open_practice(Game(board), Phrase("Your own board, as a practice game."))

    def open_practice(self, game: Game, message: Phrase) -> None:
        self.session.open(game, message)
        self.store.save(game, by_hand=False)

    def best(self) -> int | None:
        """Return the best score that the open game counts for, with that game even if unsaved."""
        game = self.session.game
        if not game.kind.has_best_score:
            return None
        key = game.board.size, game.kind
        known = self._bests[key] if key in self._bests else self.store.best(*key)
        self._bests[key] = max(known, game.score)
        return self._bests[key]

    def confetti_since(self, thrown: float) -> float | None:
        seconds = self.clock() - thrown
        return seconds if seconds < CONFETTI and self.settings.animation_length else None

    def prepare_for(self, board: Board) -> None:
        """Get the coach ready for the late game, one goal ahead."""
        if suits_the_coach(board) and 2 * board.max_tile >= LATE_FROM:
            self.prepare(LATE_COACH)

    def tick(self) -> None:
        """Save before every frame, so that what is drawn is either stored or marked as unsaved."""
        if self.clock() - self._polled > POLL_SECONDS:
            self._polled = self.clock()
            self.prepare_for(self.session.game.board)
            if self.settings.refresh():
                choose_language(self.settings[LANGUAGE])
                self._bests = {k: max(best, self.store.best(*k)) for k, best in self._bests.items()}
        self.opponents.tick()
        self.autosave.tick()
        if report := self.store.take_damage_report():
            self.damage_report = report
        if trouble := self.store.take_notice():
            self.notices.tell(trouble)
            self._failure = self.notices.current if self.store.is_failing else None
        if self._failure and not self.store.is_failing:
            self.notices.dismiss(self._failure)
