"""What there is to tell the player: a line of news, the win, the end."""

import math
from collections.abc import Callable
from typing import NamedTuple

from ui.core.session import Ended, Event, Opened, Rewound, Won
from ui.window import actions
from ui.window.view.buttons import Button

NOTICE_SECONDS = 12.0


class Notice(NamedTuple):
    text: str
    button: Button | None
    until: float


class Notices:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.clock = clock
        self.win: Won | None = None  # until the player has taken it in
        self.won_at = 0.0
        self.ended_at = -math.inf
        self._notice: Notice | None = None

    @property
    def current(self) -> Notice | None:
        return self._notice if self._notice and self.clock() <= self._notice.until else None

    def tell(self, text: str, button: Button | None = None) -> None:
        self._notice = Notice(text, button, self.clock() + NOTICE_SECONDS)

    def withdraw(self, notice: Notice) -> None:
        if self._notice is notice:
            self._notice = None

    def make_way(self) -> None:
        """For a hint. An offer to go back stays, and shows again after it."""
        if self._notice and not self._notice.button:
            self._notice = None

    def withdraw_offer(self) -> None:
        if self._notice and self._notice.button:
            self._notice = None

    def hear(self, event: Event) -> None:
        match event:
            case Won():
                self.win, self.won_at = event, self.clock()
            case Ended():
                self.ended_at = self.clock()
                self.withdraw_offer()  # it would hide the result
            case Rewound(game) if not game.won:
                self.win = None
            case Opened(_, news):
                self.win, self.ended_at, self._notice = None, -math.inf, None
                if news:
                    self.tell(news, Button("Go back (B)", actions.BACK, primary=True))
