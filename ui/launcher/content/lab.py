"""Run many games: the players, the batch that plays in another process, and its results."""

import io
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from ai.lab.batch import GAMES
from ai.lab.comparison import verdicts_of
from ai.lab.games import Result
from ai.lab.runs import Run, columns_of
from ai.lab.tables import csv_writer, duration
from ai.registry import Description
from game.errors import InputError, phrase_of
from game.words import Phrase, gettext, ngettext, number
from ui.charts import MOST_COLOURED
from ui.core.desktop.jobs import start_function
from ui.core.players.batches import GameOptions, play_games
from ui.core.settings import LAB_GAMES, Settings
from ui.core.wording.formatting import clock_time, size_name, typed_number
from ui.launcher.content.controls import Control, Note, Target
from ui.launcher.content.player_form import PlayerForm, field_text

LONG_SECONDS = 60  # The results of a batch that took longer are not dropped without asking.
HEADINGS = [
    Phrase("Player"),
    Phrase("Games"),
    Phrase("Mean score"),
    Phrase("Median"),
    Phrase("Best"),
    Phrase("Time a move"),
]

Ask = Callable[[str, str], bool]  # puts a question and its detail to the player


class LabContent(NamedTuple):
    title: str
    players_title: str
    headings: list[str]
    rows: list[list[str]]
    games_title: str
    done: float  # the share of the batch
    status: Note
    comparisons: list[str]
    add: Control
    remove: Control
    start: Control
    stop: Control
    save_csv: Control
    save_chart: Control
    watch_best: Control


class Batch:
    def __init__(self, players: list[Description], options: GameOptions, games: int) -> None:
        self.games, self.started, self.was_stopped = games * len(players), time.monotonic(), False
        self.job = start_function(play_games, players, options, games)

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.started


class LabState:
    def __init__(
        self, settings: Settings, player: Description, options: GameOptions, ask: Ask
    ) -> None:
        self.settings, self.options, self.ask = settings, options, ask
        self.form = PlayerForm(settings, remembers=False)
        self.first_typed = field_text(settings[LAB_GAMES])  # in the field for the number of games
        self.runs = [self._new_run(player)]
        self.batch: Batch | None = None
        self.played_seconds = 0.0  # by the last batch that has ended
        self.failure = ""  # of that batch
        self.csv_path: Path | None = None  # to which the results were last saved
        self._refusal: Phrase | None = None

    def _new_run(self, player: Description) -> Run:
        return Run(player, self.options.size, fours=self.options.fours)

    @property
    def played(self) -> list[Run]:
        """Copies of the runs with games, for other threads. The first is needed to compare with."""
        runs = takewhile(lambda run: run.games, self.runs)
        return [replace(run, games=run.games.copy()) for run in runs]

    def add(self) -> None:
        self._refusal = None
        try:
            player = self.form.player(self.options)
        except InputError:  # the form says what is wrong
            return
        if player in [run.player for run in self.runs]:
            self._refusal = Phrase("That player is in the list already. Change it first.")
        else:
            self.runs.append(self._new_run(player))

    def remove(self, selected: int | None) -> None:
        index, self._refusal = -1 if selected is None else selected, None
        question = gettext("Remove this player, and lose its results?")
        if not self.runs[index].games or self._may_drop_results(question):
            del self.runs[index]

    def start(self, typed: str) -> None:
        self._refusal = None
        try:
            games = typed_number(typed, GAMES)
            question = gettext("Start again, and lose these results?")
            if self.runs and not self.batch and self._may_drop_results(question):
                self.batch = Batch([run.player for run in self.runs], self.options, games)
                self.settings[LAB_GAMES], self.failure = games, ""
                self.runs = [replace(run, games=[]) for run in self.runs]
        except InputError as error:
            self._refusal = phrase_of(error)
        except OSError as error:
            self._refusal = Phrase("The games cannot be started: {cause}.", cause=error.strerror)

    def stop(self) -> None:
        if self.batch:
            self.batch.was_stopped = True
            self.batch.job.stop()

    def take_results(self) -> bool:
        """Add the games that have ended since the last call. Return whether anything changed."""
        if not (batch := self.batch):
            return False
        has_ended, results = not batch.job.is_running, batch.job.take_messages()
        for index, game in results:
            self.runs[index].games.append(Result(*game))
        if has_ended:
            self.batch, self.played_seconds = None, batch.seconds
            self.failure = "" if batch.was_stopped else batch.job.failure
        if self.failure:
            cause = self.failure.splitlines()[-1]
            self._refusal = Phrase("The games stopped: {cause}", cause=cause)
        return has_ended or bool(results)

    def may_close(self) -> bool:
        return self._may_drop_results(gettext("Close Run many games, and lose its results?"))

    def _may_drop_results(self, question: str) -> bool:
        """Return whether the results may go. Those of a long batch must be saved, or given up."""
        seconds = self.batch.seconds if self.batch else self.played_seconds
        if seconds < LONG_SECONDS or not any(run.games for run in self.runs) or self._is_saved():
            return True
        detail = gettext(
            "The games took {time} to play. Save CSV keeps their results.", time=clock_time(seconds)
        )
        return self.ask(question, detail)

    def _is_saved(self) -> bool:
        try:
            return self.csv_path is not None and self.csv_path.read_bytes() == self.as_csv()
        except OSError:
            return False

    def as_csv(self) -> bytes:
        text = io.StringIO()
        write = csv_writer(text, columns_of(self.runs))
        for run in self.runs:
            for game in run.games:
                write(run.record(game))
        return text.getvalue().encode()

    def best_game(self, selected: int | None) -> Target:
        """Return the board for the best game of the selected player, or else of all players."""
        chosen = [] if selected is None else [self.runs[selected]]
        runs = [run for run in chosen if run.games] or self.played
        run = max(runs, key=lambda each: each.best.score)
        return "watch", "--seed", run.best.seed, *self.options.arguments(), *run.player.arguments()

    def content(self) -> LabContent:
        played, is_idle = self.played, self.batch is None
        done, can_start = sum(len(run.games) for run in self.runs), is_idle and bool(self.runs)
        return LabContent(
            title=gettext("2048: run many"),
            players_title=gettext("Players on {size}", size=size_name(self.options.size)),
            headings=[heading.translated() for heading in HEADINGS],
            rows=list(map(row_of, self.runs)),
            # Translators: the number of games that each player is to play.
            games_title=gettext("Games each"),
            done=done / (self.batch.games if self.batch else done or 1),
            status=Note(self._refusal.translated(), is_error=True)
            if self._refusal
            else Note(self._status(done)),
            comparisons=[each.translated() for each in verdicts_of(played)] if is_idle else [],
            add=Control(
                gettext("&Add this player"), is_enabled=is_idle and len(self.runs) < MOST_COLOURED
            ),
            remove=Control(gettext("&Remove"), is_enabled=can_start),
            start=Control(gettext("&Start"), is_enabled=can_start),
            stop=Control(gettext("S&top"), is_enabled=not is_idle),
            save_csv=Control(gettext("Save &CSV"), is_enabled=bool(played)),
            save_chart=Control(gettext("Save c&hart"), is_enabled=bool(played)),
            watch_best=Control(gettext("&Watch the best game"), is_enabled=bool(played)),
        )

    def _status(self, done: int) -> str:
        if self.batch is None and done and all(run.games for run in self.runs):
            return ngettext(
                "Played {count} game. Intervals are {level:percent}.",
                "Played {count} games. Intervals are {level:percent}.",
                done,
                level=0.95,
            )
        if self.batch is None:
            return gettext("Press Start. To compare players on the same seeds, add them first.")
        if not done:
            return gettext("Playing the first games.")
        return ngettext(
            "{done} of {count} game, {time} left",
            "{done} of {count} games, {time} left",
            self.batch.games,
            done=done,
            time=clock_time(self.batch.seconds / done * (self.batch.games - done)),
        )


def row_of(run: Run) -> list[str]:
    """Return a text for each of HEADINGS, or only the label until the player has a game."""
    label = run.player.label.translated()
    if not run.games:
        return [label]
    mean = number(run.mean_score, ".0f")
    if (margin := run.margin) is not None:
        mean = gettext("{mean} ± {margin:.0f}", mean=mean, margin=margin)
    median, best = number(run.median_score, ".0f"), number(run.best.score)
    return [
        label,
        number(len(run.games)),
        mean,
        median,
        best,
        duration(run.seconds_per_move).translated(),
    ]
