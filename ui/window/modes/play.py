"""The game itself, with hints on request. It may be a race."""

from functools import partial

from ai.coach.advice.decision import Advice
from ai.coach.player import suits_the_coach
from ai.ladder import Opponent
from game import Board, Direction, GameKind
from game.words import Phrase, gettext, ngettext, paragraph
from ui.core.open_game.daily import daily_phrase
from ui.core.open_game.race import race_against
from ui.core.open_game.race_words import NO_LONGER_A_RACE, goal_in_race
from ui.core.settings import HINT_EVERY_MOVE, HINTS, SHOW_CLOCK, SHOW_MOVES
from ui.core.wording.formatting import clock_time, odds_sentence
from ui.window import actions
from ui.window.actions import Action, Button, Group
from ui.window.analyst import Analyst
from ui.window.context import Context
from ui.window.modes.base import Keys, Mode
from ui.window.modes.ending import Ending
from ui.window.modes.racing import NEXT_RACE, Racing
from ui.window.modes.show_me import ShowMe
from ui.window.view.scene import Headline, Scene

HINTS_FROM = {
    "coach": Action(Phrase("Hints from the coach"), "C", Group.HELP),
    "expert": Action(Phrase("Hints from the expert"), "C", Group.HELP),
}
HINTS_NOW_FROM = {
    "coach": Phrase("Hints now come from the coach."),
    "expert": Phrase("Hints now come from the expert."),
}
FIRST_WORDS = Phrase("Slide the tiles with the arrow keys, or drag them.")
FIRST_MOVES = 8  # for which a newcomer sees those words


class Play(Mode):
    is_stored = allows_help = allows_replay = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.analyst: Analyst | None = None
        self.hint_on: Board | None = None
        self._seen: Board | None = None  # at the last frame
        self.ending: Ending | None = None
        self.daily_phrase = daily_phrase(self.session.game, context.store)
        race = self.session.game.race
        self.racing = Racing(context, race) if race else None
        context.notices.win = None  # a win in another mode is not celebrated here

    @property
    def is_celebrating(self) -> bool:
        return self.context.notices.win is not None

    @property
    def wants_hint(self) -> bool:
        return self.hint_on == self.session.game.board

    def keys(self) -> Keys:
        game = self.session.game
        # Esc is too easy to hit for it to leave a race, or a game that counts. B does that.
        stays = game.kind.has_best_score or self.racing or self.wants_hint
        keys: Keys = {actions.CLOSE: self.close_hint} if stays else {}
        if self.racing and self.racing.offered:
            keys[NEXT_RACE] = partial(start_race, self.context, self.racing.offered)
        if self.racing and self.racing.is_playing_on:
            keys |= dict.fromkeys([actions.CONFIRM, actions.NEXT], self.racing.skip_to_result)
        if game.board.is_over:
            return keys
        keys[actions.HINT] = self.hint
        if self.is_celebrating:
            going_on = [actions.CONFIRM, actions.NEXT, actions.CLOSE]
            return keys | dict.fromkeys(going_on, self.keep_going)
        if not self.session.real_games_on_board:
            keys[actions.EVERY_MOVE] = self.toggle_every_move
        board = self.session.game.board
        advice = self.analyst.advice(board) if self.analyst and self.wants_hint else None
        if isinstance(advice, Advice) and advice.move and advice.rival:
            keys[actions.SHOW_ME] = partial(ShowMe, self.context, board, advice.rival, advice.move)
        if suits_the_coach(board):
            other = "expert" if self.context.settings[HINTS] == "coach" else "coach"
            keys[HINTS_FROM[other]] = lambda: self.switch_hints(other)
        return keys

    def move(self, direction: Direction) -> None:
        if not self.is_celebrating and self.session.move(direction):
            self.close_hint()
            # Another window may have taken the day's first try.
            self.daily_phrase = daily_phrase(self.session.game, self.context.store)

    def hint(self) -> None:
        self.keep_going()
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
            self.context.notices.tell(HINTS_NOW_FROM[name])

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
            if may_hint and not self.is_celebrating and self.context.settings[HINT_EVERY_MOVE]:
                self.hint()
        if self.analyst and self.wants_hint:
            self.analyst.decision(game.board)
        if self.racing and not game.race:
            self.racing = None
            self.context.notices.tell(NO_LONGER_A_RACE)
        elif self.racing:
            self.racing.tick()
        if not game.board.is_over:
            self.ending = None
        elif self.ending:
            self.ending.tick()
        else:
            self.ending = Ending(self.context)

    def show(self, scene: Scene) -> None:
        game = self.session.game
        scene.header.counters = self._counters()
        self._show_status(scene)
        if self.racing:
            self.racing.show(scene)
            if self.context.is_newcomer and not game.moves:
                scene.status.text = paragraph(scene.status.text, FIRST_WORDS)
        if self.is_celebrating and not (self.racing and game.board.is_over):
            self._show_win(scene)
        if self.ending and game.board.is_over:
            self._show_ending(scene, self.ending)
        elif self.analyst and self.wants_hint and not self.is_celebrating:
            self.analyst.show_hint(scene, game.board, *self._hint_buttons())

    def _show_win(self, scene: Scene) -> None:
        game = self.session.game
        headline = gettext("You win!")
        words = Phrase("You made {goal:d}! You can keep going, for a higher score.", goal=game.goal)
        if self.racing and not self.racing.result:  # "You win!" would be taken for its result
            headline, words = gettext("{goal:d}!", goal=game.goal), goal_in_race(game)
        scene.header.headline = Headline(headline, golden=True)
        scene.confetti = self.context.confetti_since(self.context.notices.won_at)
        scene.status.text = words.translated()
        scene.status.button = Button(gettext("Keep going"), actions.CONFIRM, primary=True)

    def _hint_buttons(self) -> list[Button]:
        is_on = self.context.settings[HINT_EVERY_MOVE]
        # Translators: a tick box, for a hint after every move.
        buttons = [Button(gettext("Every move"), actions.EVERY_MOVE, quiet=True, ticked=is_on)]
        can_show = actions.SHOW_ME in self.keys()
        return [Button(gettext("Show me"), actions.SHOW_ME), *buttons] if can_show else buttons

    def _show_status(self, scene: Scene) -> None:
        game = self.session.game
        goal = 2 * game.board.max_tile if game.won else game.goal
        scene.status.text = paragraph(
            self.daily_phrase or Phrase("Join the tiles, get to {goal:d}!", goal=goal)
        )
        if game.kind is GameKind.AI or game is self.context.watched:
            scene.status.text = gettext("You have taken over from the AI.")
            scene.status.button = Button(gettext("Hand back to the AI"), actions.AUTOPLAY)
        elif self.context.is_newcomer and game.moves < FIRST_MOVES and not self.daily_phrase:
            scene.status.text = FIRST_WORDS.translated()
        elif odds := odds_sentence(game.board):
            scene.status.text = paragraph(odds, Phrase("This game counts for no best score."))
        elif scene.header.best is None and not self.daily_phrase:
            scene.status.text = gettext(
                "This game counts for no best score. Use all the help you like."
            )

    def _counters(self) -> str:
        game, settings = self.session.game, self.context.settings
        moves = (
            ngettext("{count} move", "{count} moves", game.moves) if settings[SHOW_MOVES] else ""
        )
        clock = clock_time(game.seconds) if settings[SHOW_CLOCK] else ""
        return " · ".join(filter(None, [moves, clock]))

    def _show_ending(self, scene: Scene, ending: Ending) -> None:
        if (racing := self.racing) and racing.is_playing_on:
            return
        next_race = racing.next_race_button if racing else None
        scene.status.card = ending.card(racing.words if racing else None, next_race)
        scene.header.buttons = [Button(gettext("New game"), actions.NEW, primary=not next_race)]
        if ending.outcome.is_new_best and not scene.header.headline:
            scene.header.headline = Headline(gettext("New best!"), golden=True)
            scene.confetti = self.context.confetti_since(self.context.notices.ended_at)
        scene.header.headline = scene.header.headline or Headline(gettext("Game over!"))


def start_race(context: Context, opponent: Opponent) -> Mode:
    context.session.open(race_against(opponent))
    return Play(context)
