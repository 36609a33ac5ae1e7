"""Has the ladder's opponents play their games in other processes, and keeps what they send."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import Any
from weakref import WeakSet

from ai.kernels import has_numba
from ai.ladder import LADDER, SIZE, opponent_named
from game import Board, Game
from game.race import OpponentGame
from game.seeds import seed_of_day
from game.storage.store import Store
from ui.core.desktop.jobs import Job, start_function
from ui.core.open_game.race import opponent_game_of


def play_out(keys: list[str], seed: int) -> Iterator[dict[str, Any]]:
    """Yield the game of each of these opponents on that seed, the weakest first."""
    for opponent in (each for each in LADDER if each.key in keys):
        if opponent.needs_numba and not has_numba():  # it is installed, but does not start
            return
        game = Game.new(SIZE, seed)
        for direction in opponent.moves(seed):
            game.move(direction)
        moves, board, score = opponent_game_of(game)
        yield {"key": opponent.key, "moves": moves, "rows": board.rows, "score": score}


class Opponents:
    """Nothing here waits, but for `wait`. Call `tick` now and then to take in the games."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._races: dict[Game, Job] = {}
        self._days: dict[date, Job] = {}
        self._races_asked: WeakSet[Game] = WeakSet()
        self._scores: dict[date, dict[str, int]] = {}  # of the days that were asked for

    def start(self, keys: list[str], seed: int) -> Job | None:
        """Start those of the opponents that can play here. Return None if nothing was started."""
        able = [key for key in keys if (opponent := opponent_named(key)) and opponent.can_play]
        with suppress(OSError):
            return start_function(play_out, able, seed) if able else None
        return None

    def ask_for_race(self, game: Game) -> None:
        """Have the game's opponent play, unless it has done so or has been asked already."""
        if not game.race or game.race.opponent_game or game in self._races_asked:
            return
        for unbegun in [each for each in self._races if not self.store.has(each)]:
            self._races.pop(unbegun).stop()
            self._races_asked.remove(unbegun)
        self._races_asked.add(game)
        if job := self.start([game.race.opponent], game.seed):
            self._races[game] = job

    def has_failed(self, game: Game) -> bool:
        """Return whether the game's opponent was asked, and will not answer in this process."""
        is_missing = bool(game.race and not game.race.opponent_game)
        return is_missing and game in self._races_asked and game not in self._races

    def scores_on(self, day: date) -> dict[str, int]:
        """Return, by key, the known scores in that day's game, and have the rest worked out."""
        if day not in self._scores:
            known = self._scores[day] = self.store.ladder_scores(day)
            missing = [opponent.key for opponent in LADDER if opponent.key not in known]
            if job := self.start(missing, seed_of_day(day)):
                self._days[day] = job
        return self._scores[day]

    def is_playing_on(self, day: date) -> bool:
        return day in self._days

    def tick(self) -> None:
        for game, job in list(self._races.items()):
            if not job.is_running:
                self._keep_race(game, self._races.pop(game).take_messages())
        for day, job in list(self._days.items()):
            if not job.is_running:
                del self._days[day]
            if scores := {each["key"]: each["score"] for each in job.take_messages()}:
                self._scores[day] |= scores
                self.store.keep_ladder_scores(day, self._scores[day])

    def wait(self, wanted: Game | date) -> None:
        """Wait for the opponent in that race, or for the whole ladder on that day."""
        if job := self._races.get(wanted) if isinstance(wanted, Game) else self._days.get(wanted):
            job.wait()
        self.tick()

    def _keep_race(self, game: Game, messages: list[dict[str, Any]]) -> None:
        if messages and game.race:  # it is no race any more if it became a second version
            (sent,) = messages
            theirs = OpponentGame(sent["moves"], Board.from_rows(sent["rows"]), sent["score"])
            game.race = game.race._replace(opponent_game=theirs)
            self.store.keep_race(game)
