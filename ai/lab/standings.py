"""A tournament's results: its ranking, as a table, as JSON and as CSV."""

import os
from collections import Counter
from dataclasses import dataclass, field, replace

from ai.lab.comparison import RANKING_HEADINGS, ranked, ranking_table
from ai.lab.games import Forfeit, PlayedGame, Result
from ai.lab.hand_ins import Problem
from ai.lab.runs import Run
from ai.lab.tables import Record, as_html, as_text, write_records
from ai.printable import printable_lines
from game import Board

USES = "Imports our"
TILE_COLUMNS = {f"reached_{2**power}": 2**power for power in range(7, 16)}
COLUMNS = [
    *["rank", "name", "mean_score", "margin", "games", "forfeits", "forfeit", "detail", "fours"],
    *["size", "uses", "platform_id", "not_run", "seconds_per_move", "max_tile", *TILE_COLUMNS],
]


@dataclass
class TournamentRun(Run):
    forfeits: dict[int, Forfeit] = field(default_factory=dict, repr=False)  # by seed
    problem: Problem | None = None  # why it had no player to run
    uses: list[str] = field(default_factory=list)  # the names of our AIs that it imports
    platform_id: str = ""
    last_boards: dict[int, Board] = field(default_factory=dict, repr=False)  # by seed

    def add(self, game: PlayedGame) -> None:
        self.games.append(game.result)
        self.last_boards[game.result.seed] = game.board
        if game.forfeit:
            self.forfeits[game.result.seed] = game.forfeit

    def as_json(self, rank: int) -> Record:
        return {
            "rank": rank,
            "name": self.name,
            "mean_score": self.mean_score,
            "margin": self.margin,
            "forfeits": len(self.forfeits),
            "fours": self.fours,
            "size": self.size,
            "uses": self.uses,
            "games": [game_as_json(game, self.forfeits.get(game.seed)) for game in self.games],
        }

    def as_line(self, rank: int) -> Record:
        """Return its line of the CSV file, which has its first forfeit."""
        line = self.as_json(rank)
        first: Record = next((game for game in line["games"] if game["forfeit"]), {})
        line |= {key: first.get(key) for key in ("forfeit", "detail")}
        line |= {"games": len(self.games), "uses": " ".join(self.uses)}
        line |= {"platform_id": self.platform_id, "not_run": self.problem and self.problem.kind}
        if any(game.moves for game in self.games):
            line["seconds_per_move"] = round(self.seconds_per_move, 6)
            line["max_tile"] = max(game.max_tile for game in self.games)
            line |= {name: self.reached(tile).value for name, tile in TILE_COLUMNS.items()}
        return {column: line.get(column) for column in COLUMNS}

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
        return [run.as_json(rank) for rank, run in ranked(self.runs)]

    def records(self) -> list[Record]:
        """Return a dictionary for each player with its first forfeit, for `pandas.DataFrame`."""
        return [run.as_line(rank) for rank, run in ranked(self.runs)]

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
        table = [blank | row | {"Forfeits": run.forfeits_text()} for row, run in rows]
        if any(run.uses for run in self.runs):
            return [row | {USES: ", ".join(run.uses)} for row, (_, run) in zip(table, rows)]
        return table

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
