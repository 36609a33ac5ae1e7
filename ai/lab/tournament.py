"""Ranks many players on the same seeds, each under the same limits."""

import os
import secrets
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from threading import Event, Lock
from typing import Any

from ai.kernels.threads import JOBS, core_count
from ai.lab.batch import DEFAULT_GAMES, DEFAULT_MAX_MOVES, check_progress, seed_range
from ai.lab.comparison import RANKING_HEADINGS, ranked, ranking_table
from ai.lab.entrants import Entrant, Given, open_entrants
from ai.lab.hand_ins import Problem
from ai.lab.limits import DEFAULT_MEMORY, DEFAULT_MOVE_TIME, Limits, limits_of
from ai.lab.referee import Forfeit, Referee, StoppedError
from ai.lab.runs import Result, Run
from ai.lab.tables import Record, as_html, as_text, write_records
from ai.own.modules import refuse_while_loading
from ai.printable import printable_lines
from ai.registry import Description
from game.board import USUAL_FOURS, checked_fours
from game.errors import check_range
from game.seeds import SEEDS, chance

COLUMNS = [
    "rank",
    "name",
    "mean_score",
    "margin",
    "games",
    "forfeits",
    "forfeit",
    "detail",
    "fours",
]


@dataclass
class TournamentRun(Run):
    forfeits: dict[int, Forfeit] = field(default_factory=dict, repr=False)  # by seed
    problem: Problem | None = None  # why it had no player to run

    def forfeits_text(self) -> str:
        if self.problem:
            return f"not run: {self.problem.kind}"
        counts = Counter(forfeit.reason for forfeit in self.forfeits.values())
        return ", ".join(f"{count} {reason}" for reason, count in counts.items())


@dataclass
class Standings:
    """A tournament's results so far. `runs` is in the order in which the players were given."""

    runs: list[TournamentRun]

    @property
    def ranking(self) -> list[Record]:
        """An entry for each player that has played, the best first, as in the JSON."""
        return [
            {
                "rank": rank,
                "name": run.name,
                "mean_score": run.mean_score,
                "margin": run.margin,
                "forfeits": len(run.forfeits),
                "fours": run.fours,
                "games": [game_as_json(game, run.forfeits.get(game.seed)) for game in run.games],
            }
            for rank, run in ranked(self.runs)
        ]

    def records(self) -> list[Record]:
        """Return a dictionary for each player with its first forfeit, for `pandas.DataFrame`."""
        records = []
        for entry in self.ranking:
            first: Record = next((game for game in entry["games"] if game["forfeit"]), {})
            record = first | entry | {"games": len(entry["games"])}
            records.append({column: record.get(column) for column in COLUMNS})
        return records

    def write_csv(self, path: str | os.PathLike[str]) -> None:
        write_records(path, COLUMNS, self.records())

    def table(self) -> list[dict[str, str]]:
        """Return the rows. A hand-in that was not run is no rival, and so widens no interval."""
        rivals = [run for run in self.runs if not run.problem]
        rows = list(zip(ranking_table(rivals), (run for _, run in ranked(rivals))))
        for rank, run in ranked(self.runs):
            if run.problem:
                rows.append(({"Rank": str(rank), "Player": run.label}, run))
        blank = dict.fromkeys(RANKING_HEADINGS, "")
        return [blank | row | {"Forfeits": run.forfeits_text()} for row, run in rows]

    def on_shared_games(self) -> "Standings":
        """Return a fair ranking of a tournament that is not over: all in it have the same seeds.

        It is of as many first games as make the most of what has been played.
        """
        counts = [len(run.games) for run in self.runs if not run.problem]
        shared = max(counts, key=lambda n: (n * sum(each >= n for each in counts), n), default=0)
        runs = []
        for run in self.runs:
            if len(run.games) >= shared > 0:
                games = run.games[:shared]
                forfeits = {s: why for s, why in run.forfeits.items() if s <= games[-1].seed}
                runs.append(replace(run, games=games, forfeits=forfeits))
        return Standings(runs)

    def __str__(self) -> str:
        return as_text(self.table())

    def _repr_html_(self) -> str:
        return as_html(self.table())


def game_as_json(game: Result, forfeit: Forfeit | None) -> Record:
    reason, detail = (forfeit.reason, printable_lines(forfeit.detail)) if forfeit else (None, None)
    figures = {name: getattr(game, name) for name in ("seed", "score", "max_tile", "moves")}
    return figures | {"forfeit": reason, "detail": detail}


def tournament(
    players: Given | Sequence[Given] | Mapping[str, Given],
    games: int = DEFAULT_GAMES,
    seed: int | None = None,
    *,
    fours: float = USUAL_FOURS,
    move_time: int = DEFAULT_MOVE_TIME,
    spare_time: int | None = None,
    memory: int = DEFAULT_MEMORY,
    max_moves: int = DEFAULT_MAX_MOVES,
    jobs: int | None = None,
    progress: Callable[[Result], object] | None = None,
) -> Standings:
    """Rank the players in a folder, or in a list or dictionary of paths and players.

    `move_time` is in milliseconds of CPU time. So is `spare_time`, by which a game may run over it
    in all: ten times the move time by default. `memory` is in megabytes. `fours` is the chance
    that a new tile is a 4.
    """
    refuse_while_loading("a tournament")
    check_progress(progress)
    limits, seeds = limits_of(move_time, spare_time, memory, max_moves), secret_seeds(seed, games)
    jobs = None if jobs is None else check_range("jobs", jobs, JOBS)
    with open_entrants(players) as entrants:
        standings = new_standings(entrants, checked_fours(fours))
        play_tournament(entrants, standings, seeds, limits, jobs, progress)
    return standings


def secret_seeds(first: int | None, games: int) -> range:
    """Return the seeds. One that is drawn is too large for a player to find by trying them all."""
    return seed_range(secrets.randbelow(len(SEEDS) // 2) if first is None else first, games)


def new_standings(entrants: Sequence[Entrant], fours: float) -> Standings:
    return Standings(
        [
            TournamentRun(Description(each.name), name=each.name, problem=each.problem, fours=fours)
            for each in entrants
        ]
    )


def play_tournament(
    entrants: Sequence[Entrant],
    standings: Standings,
    seeds: range,
    limits: Limits,
    jobs: int | None,
    progress: Callable[[Result], Any] | None,
) -> None:
    """Fill in the standings, so that they hold what is done even if this is interrupted."""
    stop, one_at_a_time = Event(), Lock()

    def play_all(entrant: Entrant, run: TournamentRun) -> None:
        problem = entrant.problem.detail if entrant.problem else ""
        referee = Referee(entrant.player, problem, run.fours, limits, stop)
        with closing(referee), suppress(StoppedError):
            for number, seed in enumerate(seeds):
                # The player's seed follows from the game's number, and so tells nothing of a tile.
                result, forfeit = referee.play(seed, chance(0, number) >> 32)
                with one_at_a_time:
                    if stop.is_set():
                        return
                    run.games.append(result)
                    run.forfeits |= {seed: forfeit} if forfeit else {}
                    if progress:
                        progress(result)

    pool = ThreadPoolExecutor(jobs or core_count())
    try:
        waiting = {pool.submit(play_all, *each) for each in zip(entrants, standings.runs)}
        while waiting:  # on Windows, Ctrl+C is not noticed during a wait
            done, waiting = wait(waiting, timeout=0.1, return_when=FIRST_EXCEPTION)
            for future in done:
                future.result()
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
