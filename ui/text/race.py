"""What the text game says of a race, and of the ladder."""

from collections.abc import Iterator

from ai.ladder import LADDER
from game import Game
from game.race import Race
from game.storage.store import Store
from game.words import Phrase, joined
from ui.core.kept.ladder import beaten, next_opponent
from ui.core.open_game.opponents import Opponents
from ui.core.open_game.race import RaceProgress
from ui.core.open_game.race_words import RULES, cannot_play, opponent_name, standing
from ui.text.commands import COMMANDS


def ladder_lines(store: Store) -> Iterator[Phrase]:
    keys = beaten(store)
    yield RULES
    for level, opponent in enumerate(LADDER, 1):
        usual = Phrase(
            "{level}. {name} usually scores {score}.",
            level=level,
            name=opponent.name,
            score=opponent.usual_score,
        )
        yield joined(
            [
                usual,
                Phrase("You have won against it.") if opponent.key in keys else None,
                None if opponent.can_play else Phrase("It needs Numba, which this computer lacks."),
            ]
        )
    yield joined(
        [
            offer_of_next(store),
            Phrase(
                "To race a friend, paste their challenge, or type {race} and its file.", **COMMANDS
            ),
        ]
    )


def offer_of_next(store: Store) -> Phrase | None:
    if not (opponent := next_opponent(store)):
        return None
    return Phrase(
        "{name} is next on the ladder: type {race} {level}.",
        name=opponent.name,
        level=LADDER.index(opponent) + 1,
        **COMMANDS,
    )


class Commentary:
    """Follows one race, and has the words for each of its moments."""

    def __init__(self, game: Game, race: Race, opponents: Opponents) -> None:
        self.game, self.opponents, self.name = game, opponents, opponent_name(race.opponent)
        self.progress = RaceProgress(game)
        self._has_told_result = False
        opponents.ask_for_race(game)

    def standing(self) -> Phrase:
        self._follow()
        if self.opponents.has_failed(self.game):
            return cannot_play(self.name)
        return standing(self.progress, self.name)

    def after_move(self) -> Phrase | None:
        """Say how the opponent has moved, and who leads. Of a won race there is no more to say."""
        before, was_told = self.progress.shown, self._has_told_result
        words = self.standing()
        moves, _, score, turn = self.progress.shown
        if self.progress.result and was_told:
            return None
        move = None
        if turn and moves != before.moves:
            move = Phrase(
                "{name} slid {move}, and has {score}.",
                name=self.name,
                move=turn.shift.direction,
                score=score,
            )
        if self.game.board.is_over:  # the result follows
            return move
        return joined([move, words, self._offer()])

    def to_the_end(self) -> Iterator[Phrase]:
        """Yield the words for the end, which may have to wait for the opponent."""
        if not (self.progress.opponent_game or self.opponents.has_failed(self.game)):
            yield Phrase("{name} is still playing.", name=self.name)
            self.opponents.wait(self.game)
        self.progress.skip_to_result()
        if self.progress.is_opponent_stuck:
            stuck = Phrase(
                "{name} was stuck at move {number}.",
                name=self.name,
                number=self.progress.shown.moves,
            )
            yield joined([stuck, self.standing(), self._offer()])
        else:
            yield self.standing()

    def _follow(self) -> None:
        self.opponents.tick()
        self.progress.follow()
        self._has_told_result = self.progress.result is not None

    def _offer(self) -> Phrase | None:
        return offer_of_next(self.opponents.store) if self.game.has_beaten_opponent else None
