"""One player's results over many games, and the names that tell several players apart."""

import os
import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ai.lab.games import Result
from ai.lab.statistics import Estimate, margin_of, wilson
from ai.lab.tables import Record, as_html, as_text, duration, share, write_records
from ai.player import Player, plain_attributes
from ai.printable import printable
from ai.registry import Description, all_options, as_json, describe
from game import Board
from game.board import USUAL_FOURS
from game.words import Phrase, as_phrase

# Programs rely on the order of these. Any other option or parameter has a column after them.
COLUMNS = ["ai", "simulations", "depth", "size", *Result._fields, "playout", "name", "fours"]


@dataclass
class Run:
    """One player's games, in the order of their seeds. The figures need at least one."""

    player: Description
    size: int = 4
    games: list[Result] = field(default_factory=list, repr=False)
    name: str = ""  # if it goes by another than its player's label
    fours: float = field(default=USUAL_FOURS, kw_only=True)

    def __getattr__(self, name: str) -> Any:
        """Return `ai`, or one of the player's options, such as `depth`."""
        if "player" not in vars(self) or name not in (facts := self.player.as_json()):
            raise AttributeError(f"a Run has no {name!r}")
        return facts[name]

    @property
    def label(self) -> str:
        return str(self.phrase)

    @property
    def phrase(self) -> Phrase:
        """The label, in no language yet."""
        return as_phrase(printable(self.name) or self.player.label)

    @property
    def mean_score(self) -> float:
        return statistics.fmean(game.score for game in self.games)

    @property
    def margin(self) -> float | None:
        """Return half the width of the mean's 95% interval, or None after a single game."""
        return margin_of([game.score for game in self.games]) if len(self.games) > 1 else None

    @property
    def median_score(self) -> float:
        return statistics.median(game.score for game in self.games)

    @property
    def best(self) -> Result:
        return max(self.games, key=lambda game: game.score)

    @property
    def seconds_per_move(self) -> float:
        moves = sum(game.moves for game in self.games)
        return sum(game.seconds for game in self.games) / max(moves, 1)

    def reached(self, tile: int) -> Estimate:
        """Return the share of games that made this tile."""
        return wilson(sum(game.max_tile >= tile for game in self.games), len(self.games))

    def figures(self, tiles: Sequence[int]) -> dict[str, str]:
        """Return its figures as text, by name, with how often it reached each of these tiles."""
        margin = "" if self.margin is None else f" ± {self.margin:,.0f}"
        return {
            "Games": f"{len(self.games):,}",
            "Mean score": f"{self.mean_score:,.0f}{margin}",
            "Median": f"{self.median_score:,.0f}",
            "Best": f"{self.best.score:,}",
            "Seed of the best": str(self.best.seed),
            **{f"Reached {tile}": share(self.reached(tile)) for tile in tiles},
            "Time a move": str(duration(self.seconds_per_move)),
        }

    def settings(self) -> Record:
        """Return the player's options and parameters, by the names of their columns."""
        names = [option.name for option in all_options() if option.allowed or option.choices]
        options = {name: self.player.options.get(name) for name in names}
        taken = set(COLUMNS) - options.keys()
        parameters = self.player.parameters.items()
        return options | {f"set_{name}" if name in taken else name: v for name, v in parameters}

    def record(self, game: Result) -> Record:
        player = {"ai": self.player.ai, "name": self.label, **self.settings()}
        board = {"size": self.size, "fours": self.fours}
        result = game._asdict() | {"seconds": round(game.seconds, 6)}
        return dict.fromkeys(COLUMNS) | player | board | result

    def records(self) -> list[Record]:
        """Return a dictionary for each game, as `pandas.DataFrame` takes them."""
        return list(map(self.record, self.games))

    def write_csv(self, path: str | os.PathLike[str]) -> None:
        write_games(path, [self])

    def __str__(self) -> str:
        return as_text(side_by_side([self]))

    def _repr_html_(self) -> str:
        return as_html(side_by_side([self]))


def side_by_side(runs: Sequence[Run]) -> list[dict[str, str]]:
    """Return a table with a row for each figure, and a column for each run that has games."""
    if not (runs := [run for run in runs if run.games]):
        return []
    tiles = large_tiles(runs)
    columns = {run.label: run.figures(tiles) for run in runs}
    names = columns[runs[0].label]
    return [{"": name} | {label: its[name] for label, its in columns.items()} for name in names]


def large_tiles(runs: Sequence[Run]) -> list[int]:
    """Return the tiles from the largest that every player makes nine times in ten, upwards."""
    tiles = [sorted(game.max_tile for game in run.games) for run in runs]
    lowest, highest = min(each[len(each) // 10] for each in tiles), max(map(max, tiles))
    return [1 << bit for bit in range(lowest.bit_length() - 1, highest.bit_length())]


def new_runs(players: Sequence[Player], board: Board) -> list[Run]:
    """Return an empty run for each player, with what it differs in where labels would be alike."""
    runs = [Run(describe(player), board.size, fours=board.fours) for player in players]
    labels = [run.label for run in runs]
    alike = [[n for n, other in enumerate(labels) if other == label] for label in labels]
    attributes = [as_json(plain_attributes(player)) for player in players]
    for run, own, group in zip(runs, attributes, alike):
        for name, value in own.items():
            differs = any(attributes[n].get(name) != value for n in group)
            if differs and name not in ("seed", "name"):  # each game sets the seed
                run.player = replace(run.player, parameters={**run.player.parameters, name: value})
    name_apart(runs)
    return runs


def name_apart(runs: Sequence[Run]) -> None:
    """Name the runs whose labels are alike: by their whole paths, or else by their places."""
    counts, paths = Counter(run.label for run in runs), Counter(run.ai for run in runs)
    for number, run in enumerate(runs, 1):
        if counts[run.label] > 1:
            run.name = run.ai if paths[run.ai] == 1 else f"{run.label} (no. {number})"


def columns_of(runs: Sequence[Run]) -> list[str]:
    return list(dict.fromkeys([*COLUMNS, *(name for run in runs for name in run.settings())]))


def write_games(path: str | os.PathLike[str], runs: Sequence[Run]) -> None:
    write_records(path, columns_of(runs), (run.record(game) for run in runs for game in run.games))
