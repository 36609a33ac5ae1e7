"""What a race adds to the player's game: the opponent's board, the standing and the result."""

from ai.ladder import Opponent, opponent_named
from game.race import Race, RaceResult
from game.words import Phrase, gettext, joined
from ui.core.kept.ladder import next_opponent
from ui.core.open_game.race import RaceProgress
from ui.core.open_game.race_words import cannot_play, help_warning, opponent_name, standing
from ui.window import actions
from ui.window.actions import Action, Button
from ui.window.context import Context
from ui.window.view.animation import Animator
from ui.window.view.scene import Headline, OnBoard, OpponentSide, Scene, Status

NEXT_RACE = Action()
MOST_REPLAYED = 10  # of the opponent's moves in one frame, so that catching up delays no frame
PAUSE = 1.5  # seconds from the player's end until the opponent plays on
FIRST_SPEED, DOUBLING_SECONDS = 4, 1.0  # it starts at that many moves a second, and gets faster
LONGEST_SPEEDING_UP = 30  # doublings, which is more than any game needs
HEADLINES = {
    RaceResult.WON: Phrase("You won!"),
    RaceResult.TIED: Phrase("A tie!"),
    RaceResult.LOST: Phrase("You lost"),
}


class Racing:
    def __init__(self, context: Context, race: Race) -> None:
        self.context, self.game = context, context.session.game
        self.name, self.opponent = opponent_name(race.opponent), opponent_named(race.opponent)
        self.animator = Animator(context.settings, context.clock)
        self.progress = RaceProgress(self.game)
        self.wants_result = self.game.board.is_over  # an old race opens at its end
        self.progress.skip_to_result()
        self.progress.follow()
        self.playing_on_since: float | None = None
        self.won_at: float | None = None  # if that was in this window
        self.result = self.progress.result
        self.offered = self._opponent_to_offer()

    @property
    def is_playing_on(self) -> bool:
        """Whether the player is stuck, and the opponent's end is still to come."""
        is_awaited = not (self.result or self.context.opponents.has_failed(self.game))
        return self.game.board.is_over and is_awaited

    def skip_to_result(self) -> None:
        self.wants_result = True

    def tick(self) -> None:
        self.context.opponents.ask_for_race(self.game)
        progress, before = self.progress, self.progress.shown
        if not self.game.board.is_over:
            self.wants_result, self.playing_on_since = False, None
        elif self.wants_result:
            progress.skip_to_result()
        elif self.playing_on_since is None and not progress.is_behind:
            self.playing_on_since = self.context.clock() + PAUSE
        progress.follow(self._moves_played_on(), MOST_REPLAYED)
        moves, board, _, turn = progress.shown
        if turn and moves == before.moves + 1:
            pace = 1 / (1 + max(moves - self.game.moves, 0) / FIRST_SPEED)
            self.animator.start(board, turn.shift, (turn.tile.cell,), pace)
        if progress.result is not self.result:
            self.result = progress.result
            self.won_at = self.context.clock() if self.result is RaceResult.WON else None
            if self.result is RaceResult.WON:
                self.context.cues.celebrate()
            self.offered = self._opponent_to_offer()
            self.context.notices.dismiss_offer()  # it would hide the result

    def _moves_played_on(self) -> int:
        if self.playing_on_since is None:
            return 0
        doublings = max(self.context.clock() - self.playing_on_since, 0) / DOUBLING_SECONDS
        return int(FIRST_SPEED * DOUBLING_SECONDS * (2 ** min(doublings, LONGEST_SPEEDING_UP) - 1))

    def _opponent_to_offer(self) -> Opponent | None:
        """Return the next on the ladder after a win that counts, and else the same one again."""
        if not (self.result and self.opponent):
            return None
        return next_opponent(self.context.store) if self.game.has_beaten_opponent else self.opponent

    @property
    def next_race_button(self) -> Button | None:
        if not self.offered:
            return None
        label = gettext("Race {name}", name=self.offered.name)
        label = gettext("Race again") if self.offered is self.opponent else label
        return Button(label, NEXT_RACE, primary=self.game.board.is_over)

    @property
    def words(self) -> Phrase:
        if self.context.opponents.has_failed(self.game):
            return cannot_play(self.name)
        if self.is_playing_on and not self.progress.is_behind:
            return Phrase("No moves are left for you. {name} plays on.", name=self.name)
        return joined([standing(self.progress, self.name), help_warning(self.game)])

    def show(self, scene: Scene) -> None:
        _, board, score, _ = self.progress.shown
        on_board, is_stuck = (
            OnBoard(self.animator.motion_of(board)),
            self.progress.is_opponent_stuck,
        )
        title = Phrase("{name} is stuck", name=self.name) if is_stuck else self.name
        scene.opponent = OpponentSide(title.translated(), score, board, on_board, is_stuck)
        scene.status = Status(self.words.translated(), self.next_race_button)
        if self.is_playing_on:
            scene.header.headline = Headline(gettext("You are stuck"))
            if not self.wants_result:
                scene.status.button = Button(gettext("Skip to the result"), actions.CONFIRM, True)
        elif self.result:
            is_won = self.result is RaceResult.WON
            scene.header.headline = Headline(HEADLINES[self.result].translated(), golden=is_won)
        if self.won_at is not None:
            scene.confetti = self.context.confetti_since(self.won_at)
