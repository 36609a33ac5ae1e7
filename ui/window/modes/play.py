"""The game itself, with hints on request."""

from functools import partial
from typing import Self

from ai.coach.advice.decision import Advice
from game import Board, Direction, GameKind
from ui.core.open_game.daily import daily_text
from ui.core.settings import HINT_EVERY_MOVE, HINTS, SHOW_CLOCK, SHOW_MOVES
from ui.core.wording.formatting import clock_time, counted
from ui.window import actions
from ui.window.actions import Action, Group
from ui.window.analyst import Analyst
from ui.window.context import Context
from ui.window.modes.base import Keys, Mode
from ui.window.modes.ending import Ending
from ui.window.modes.show_me import ShowMe
from ui.window.view.buttons import Button
from ui.window.view.scene import Headline, Scene

HINTS_FROM = {name: Action(f"Hints from the {name}", "C", Group.HELP) for name in HINTS.allowed}
FIRST_WORDS = "Slide the tiles with the arrow keys, or drag them."
FIRST_MOVES = 8  # for which a newcomer sees those words


class Play(Mode):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.analyst: Analyst | None = None
        self.hint_on: Board | None = None
        self._seen: Board | None = None  # at the last frame
        self.ending: Ending | None = None
        self.daily_text = daily_text(self.session.game, context.store)
        context.notices.win = None  # a win in another mode is not celebrated here

    @classmethod
    def with_hint(cls, context: Context) -> Self:
        play = cls(context)
        play.hint()
        return play

    @property
    def is_celebrating(self) -> bool:
        return self.context.notices.win is not None

    @property
    def wants_hint(self) -> bool:
        return self.hint_on == self.session.game.board

    def keys(self) -> Keys:
        if self.session.game.board.is_over:
            return {}
        if self.is_celebrating:
            return dict.fromkeys([actions.CONFIRM, actions.NEXT, actions.CLOSE], self.keep_going)
        keys: Keys = {actions.HINT: self.hint, actions.CLOSE: self.close_hint}
        if not self.session.real_games_on_board:
            keys[actions.EVERY_MOVE] = self.toggle_every_move
        board = self.session.game.board
        advice = self.analyst.advice(board) if self.analyst and self.wants_hint else None
        if isinstance(advice, Advice) and advice.move and advice.rival:
            keys[actions.SHOW_ME] = partial(ShowMe, self, board, advice.rival, advice.move)
        if board.size == 4:
            other = "expert" if self.context.settings[HINTS] == "coach" else "coach"
            keys[HINTS_FROM[other]] = lambda: self.switch_hints(other)
        return keys

    def move(self, direction: Direction) -> None:
        if not self.is_celebrating and self.session.move(direction):
            self.close_hint()
            # Another window may have taken the day's first try.
            self.daily_text = daily_text(self.session.game, self.context.store)

    def hint(self) -> None:
        self.analyst = self.analyst or Analyst(self.context)
        self.hint_on = self.session.game.board
        self.context.notices.dismiss_message()

    def toggle_every_move(self) -> None:
        self.context.settings.toggle(HINT_EVERY_MOVE)
        self.hint()

    def switch_hints(self, name: str) -> None:
        self.context.settings[HINTS] = name
        self.context.prepare((name, 4))
        self.analyst = None
        if self.wants_hint:
            self.hint()
        else:
            self.context.notices.tell(f"Hints now come from the {name}.")

    def keep_going(self) -> None:
        self.context.notices.win = None

    def close_hint(self) -> None:
        self.hint_on = None
        self.context.worker.forget()

    def tick(self) -> None:
        game = self.session.game
        if game.board != self._seen:  # so that a hint which was closed stays closed
            self._seen = game.board
            may_hint = not (self.session.real_games_on_board or game.board.is_over)
            if may_hint and self.context.settings[HINT_EVERY_MOVE]:
                self.hint()
        if self.analyst and self.wants_hint:
            self.analyst.decision(game.board)
        if not game.board.is_over:
            self.ending = None
        elif self.ending:
            self.ending.tick()
        else:
            self.ending = Ending(self.context)

    def show(self, scene: Scene) -> None:
        game = self.session.game
        scene.counters = self._counters()
        self._show_status(scene)
        if self.is_celebrating:
            scene.headline = Headline("You win!", golden=True)
            scene.confetti = self.context.confetti_since(self.context.notices.won_at)
        if self.ending and game.board.is_over:
            self._show_ending(scene, self.ending)
        elif self.is_celebrating:
            scene.status = f"You made {game.goal}! You can keep going, for a higher score."
            scene.status_button = Button("Keep going", actions.CONFIRM, primary=True)
        elif self.analyst and self.wants_hint:
            self.analyst.show_hint(scene, game.board, *self._hint_buttons())

    def _hint_buttons(self) -> list[Button]:
        is_on = self.context.settings[HINT_EVERY_MOVE]
        buttons = [Button("Every move", actions.EVERY_MOVE, quiet=True, ticked=is_on)]
        can_show = actions.SHOW_ME in self.keys()
        return [Button("Show me", actions.SHOW_ME), *buttons] if can_show else buttons

    def _show_status(self, scene: Scene) -> None:
        game = self.session.game
        scene.status = self.daily_text or f"Join the tiles, get to {game.goal}!"
        if game.won and not self.daily_text:
            scene.status = f"Join the tiles, get to {2 * game.board.max_tile}!"
        if game.kind is GameKind.AI or game is self.context.watched:
            scene.status = "You have taken over from the AI."
            scene.status_button = Button("Hand back to the AI", actions.AUTOPLAY)
        elif self.context.is_newcomer and game.moves < FIRST_MOVES and not self.daily_text:
            scene.status = FIRST_WORDS
        elif scene.best is None and not self.daily_text:
            scene.status = "This game counts for no best score. Use all the help you like."

    def _counters(self) -> str:
        game, settings = self.session.game, self.context.settings
        moves = counted(game.moves, "move") if settings[SHOW_MOVES] else ""
        clock = clock_time(game.seconds) if settings[SHOW_CLOCK] else ""
        return " · ".join(filter(None, [moves, clock]))

    def _show_ending(self, scene: Scene, ending: Ending) -> None:
        scene.strip = ending.card()
        scene.buttons = [Button("New game", actions.NEW, primary=True)]
        if ending.outcome.is_new_best and not scene.headline:
            scene.headline = Headline("New best!", golden=True)
            scene.confetti = self.context.confetti_since(self.context.notices.ended_at)
        scene.headline = scene.headline or Headline("Game over!")
