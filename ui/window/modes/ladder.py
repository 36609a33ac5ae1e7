"""The ladder of opponents, on which the player chooses whom to race."""

from functools import partial

from ai.ladder import LADDER, Opponent
from game.storage.summaries import GameSummary
from game.words import Phrase, gettext, paragraph
from ui.core.kept.ladder import beaten, next_opponent, unfinished_race
from ui.core.open_game.race_words import HELP_DOES_NOT_COUNT, RULES
from ui.window import actions
from ui.window.actions import Action, Button
from ui.window.context import Context
from ui.window.modes.base import Keys, Mode
from ui.window.modes.play import Play, start_race
from ui.window.view.cards.ladder import LadderCard, LadderRow
from ui.window.view.dialogs import notice
from ui.window.view.scene import Dialog, Scene

RACE_AGAINST = {opponent.key: Action() for opponent in LADDER}
GO_ON = Action()


class Ladder(Mode):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._read_progress()

    def _read_progress(self) -> None:
        store = self.context.store
        self._version = store.change_token()
        self.beaten, self.next = beaten(store), next_opponent(store)
        self.unfinished = unfinished_race(store)

    def tick(self) -> None:
        if self.context.store.change_token() != self._version:
            self._read_progress()

    def help(self) -> Dialog:
        return notice(
            gettext("Races"),
            paragraph(RULES, Phrase("Your opponent makes a move whenever you do.")),
            paragraph(Phrase("A race against an AI is a real game."), HELP_DOES_NOT_COUNT),
            gettext(
                "To race a friend, finish a game, press Copy a challenge, and send them the line. "
                "They paste it here."
            ),
        )

    def keys(self) -> Keys:
        keys: Keys = {
            RACE_AGAINST[each.key]: partial(start_race, self.context, each) for each in LADDER
        }
        if self.next:
            keys[actions.CONFIRM] = partial(start_race, self.context, self.next)
        if self.unfinished:
            keys[GO_ON] = partial(self.go_on, self.unfinished)
        return keys

    def go_on(self, race: GameSummary) -> Mode | None:
        store, session = self.context.store, self.context.session
        # If it is the open game, that may have moves which are not stored yet.
        is_open = session.game.race and session.game.seed == race.seed
        is_open = is_open and not session.game.board.is_over
        game = store.reload_if_changed(session.game) if is_open else store.load(race.id)
        if not game:
            return None
        session.resume(game)
        return Play(self.context)

    def show(self, scene: Scene) -> None:
        scene.header.tag = gettext("Race")
        scene.header.tools = [
            Button(gettext("Back"), actions.CLOSE),
            Button(gettext("Paste a challenge"), actions.PASTE),
        ]
        rows = tuple(self._row(level, opponent) for level, opponent in enumerate(LADDER, 1))
        scene.panel.cards = [LadderCard(gettext("Choose your opponent"), rows=rows, growth=140)]
        scene.panel.is_in_boards_place, scene.panel.columns = True, 0
        scene.status.text = RULES.translated()
        if self.unfinished:
            scene.status.text = gettext(
                "The game of your last race is unfinished, at {score} points.",
                score=self.unfinished.score,
            )
            scene.status.button = Button(gettext("Go on with it"), GO_ON)
        elif LADDER[-1].key in self.beaten:
            scene.status.text = gettext("You have reached the top of the ladder!")

    def _row(self, level: int, opponent: Opponent) -> LadderRow:
        is_beaten, score = opponent.key in self.beaten, opponent.usual_score
        note = gettext("Usually scores {score}", score=score)
        if is_beaten:
            note = gettext("Beaten. Usually scores {score}", score=score)
        elif not opponent.can_play:
            note = gettext("Needs Numba, which this computer lacks")
        button = Button(
            gettext("Race {name}", name=opponent.name),
            RACE_AGAINST[opponent.key],
            primary=opponent is self.next,
            enabled=opponent.can_play,
        )
        return LadderRow(level, opponent.name.translated(), note, is_beaten, button)
