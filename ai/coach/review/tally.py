"""What many games add up to. Only a digest of each is kept, so any number of them fit."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from ai.coach.review.habits import FEWEST, LESSON_FOR, cornerless_style, moves_by_habit
from ai.coach.review.verdicts import MOMENTS, Verdict, accuracy
from ai.player import Player
from game import Board


class Digest(NamedTuple):
    """All that a tally needs of one game's verdicts."""

    accuracy: float | None
    cost: float  # of all its faults
    habit_times: dict[str, int]  # by the lesson's name. Only the coach finds habits
    habit_costs: dict[str, float]
    is_cornerless: bool
    faults: list[Verdict]  # the costliest of each kind


class GameGroup(NamedTuple):
    """Games that may be added up."""

    player: str | None
    folder: str | None  # only with a player, since two versions of one have the same name
    board: Board  # an empty one, of their size and odds


class TalliedGame(NamedTuple):
    file: str
    score: int
    max_tile: int
    moves: int
    over: bool
    forfeit: str | None  # the reason, if a tournament stopped it
    accuracy: float | None


class TalliedHabit(NamedTuple):
    lesson: str
    games: int  # in which it happened
    times: int
    cost_share: float  # of the chance that all faults gave up


class WorstMoment(NamedTuple):
    file: str
    verdict: Verdict


def kind_of(fault: Verdict) -> str | None:
    """Return the lesson that teaches how to avoid the fault, if a reason holds against it."""
    return LESSON_FOR[fault.reason.kind] if fault.reason else None


def cost_of_faults(verdicts: Sequence[Verdict]) -> float:
    return sum(verdict.cost for verdict in verdicts if verdict.is_fault)


def digest_of(verdicts: Sequence[Verdict]) -> Digest:
    habits = moves_by_habit(verdicts) if verdicts and verdicts[0].advice else {}
    faults = sorted((each for each in verdicts if each.is_fault), key=lambda each: each.cost)
    mark = accuracy(verdicts)
    return Digest(
        mark and round(mark, 2),
        cost_of_faults(faults),
        {lesson: len(moves) for lesson, moves in habits.items() if moves},
        {lesson: cost_of_faults(moves) for lesson, moves in habits.items() if moves},
        bool(cornerless_style(verdicts)),
        list({kind_of(fault): fault for fault in faults}.values()),  # the last of a kind stays
    )


@dataclass
class ReviewTally:
    """What the games of one group add up to."""

    judge: Player
    games: list[TalliedGame] = field(default_factory=list)
    cornerless_games: int = 0
    _cost: float = 0.0
    _habit_games: Counter[str] = field(default_factory=Counter)
    _habit_times: Counter[str] = field(default_factory=Counter)
    _habit_costs: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    _worst: dict[str | None, list[WorstMoment]] = field(default_factory=dict)  # of each kind

    def add(self, game: TalliedGame, digest: Digest) -> None:
        self.games.append(game)
        self.cornerless_games += digest.is_cornerless
        self._cost += digest.cost
        self._habit_games.update(digest.habit_times.keys())
        self._habit_times.update(digest.habit_times)
        for lesson, cost in digest.habit_costs.items():
            self._habit_costs[lesson] += cost
        for fault in digest.faults:
            known = self._worst.get(kind_of(fault), [])
            ranked = worst_first([*known, WorstMoment(game.file, fault)])
            self._worst[kind_of(fault)] = ranked[:MOMENTS]

    @property
    def moves(self) -> int:
        return sum(game.moves for game in self.games)

    @property
    def mean_score(self) -> float:
        return fmean(game.score for game in self.games)

    @property
    def accuracy(self) -> float | None:
        """The mean over the games that have one."""
        marks = [game.accuracy for game in self.games if game.accuracy is not None]
        return round(fmean(marks), 2) if marks else None

    @property
    def endings(self) -> dict[int, int]:
        """How many games were played to their end with each largest tile, the smallest first."""
        tiles = (game.max_tile for game in self.games if game.over and not game.forfeit)
        return Counter(sorted(tiles))

    @property
    def forfeits(self) -> Counter[str]:
        """How many games were forfeited for each reason."""
        return Counter(game.forfeit for game in self.games if game.forfeit)

    @property
    def unfinished(self) -> int:
        return sum(not (game.over or game.forfeit) for game in self.games)

    def habits(self) -> list[TalliedHabit]:
        """Return the habits, the costliest first."""
        habits = [
            TalliedHabit(
                lesson,
                self._habit_games[lesson],
                times,
                self._cost and self._habit_costs[lesson] / self._cost,
            )
            for lesson, times in self._habit_times.items()
            if times >= FEWEST
        ]
        return sorted(habits, key=lambda habit: (-habit.cost_share, -habit.times))

    def moments(self) -> list[WorstMoment]:
        """Return the costliest faults, each from another game.

        As far as there are enough, each has a reason and is of another kind. Otherwise all would
        be the same slip, just before the end.
        """
        faults = worst_first([moment for kind in self._worst.values() for moment in kind])
        chosen: dict[str, WorstMoment] = {}  # by their files
        kinds: set[str | None] = {None}
        for moment in faults:
            if moment.file not in chosen and kind_of(moment.verdict) not in kinds:
                chosen[moment.file] = moment
                kinds.add(kind_of(moment.verdict))
        for moment in faults:
            chosen.setdefault(moment.file, moment)
        return worst_first(list(chosen.values())[:MOMENTS])


def worst_first(moments: list[WorstMoment]) -> list[WorstMoment]:
    return sorted(moments, key=lambda moment: -moment.verdict.cost)
