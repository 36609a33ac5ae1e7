"""Stores each game's accuracy and habits, so that they are worked out only once."""

from collections.abc import Iterable, Sequence
from contextlib import closing, suppress

from ai import Player
from ai.coach.player import suits_the_coach
from ai.coach.review.habits import moves_by_habit
from ai.coach.review.verdicts import Verdict, accuracy
from ai.kernels import has_numba
from ai.registry import describe
from ai.review import JUDGE_VERSION, review
from game.errors import DamagedGameError
from game.storage.store import Store
from game.storage.summaries import GameSummary, StoredReview
from ui.core.desktop.jobs import Job, start_function
from ui.core.players.choosing import judge_player

MOST_AT_ONCE = 100


def current_review(game: GameSummary | None) -> StoredReview | None:
    """Return the game's stored review, unless another version of the judge made it."""
    kept = game.review if game else None
    return kept if kept and kept.judge_version == JUDGE_VERSION else None


def accuracy_of(game: GameSummary | None) -> float | None:
    return kept.accuracy if (kept := current_review(game)) else None


def needs_review(game: GameSummary) -> bool:
    # Other boards have only Monte Carlo to judge them, which is too slow to start unasked.
    return suits_the_coach(game.board) and game.moves > 0 and not current_review(game)


def keep_review(
    store: Store, game: GameSummary | None, verdicts: Sequence[Verdict], judge: Player
) -> None:
    """Store the review if the usual judge made it, so that one game compares with the next."""
    # Without Numba the usual judge is a rougher one.
    if game and not current_review(game) and has_numba() and judge == judge_player(game.board):
        habits = moves_by_habit(verdicts) if verdicts and verdicts[0].advice else {}
        counts = {name: len(moves) for name, moves in habits.items()}
        mark, name = accuracy(verdicts), str(describe(judge).label)
        kept = StoredReview(name, JUDGE_VERSION, mark and round(mark, 2), counts)
        store.keep_review(game, kept)


def review_stored(store: Store, ids: Iterable[int]) -> None:
    for game_id in ids if has_numba() else ():
        summary = store.summary(game_id)
        if summary and needs_review(summary) and (game := store.load(game_id)):
            with suppress(DamagedGameError):
                judge = judge_player(game.board)
                keep_review(store, summary, list(review(game, judge)), judge)


def review_in_background(ids: list[int]) -> None:
    with closing(Store()) as store:
        review_stored(store, ids)


class Reviewer:
    """Reviews stored games in another process, so that a window need not load Numba."""

    def __init__(self) -> None:
        self._job: Job | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self._job and self._job.is_running)

    def start(self, games: Iterable[GameSummary]) -> list[int]:
        """Start on those of the games that need a review, and return their ids."""
        if ids := [game.id for game in games if needs_review(game)][:MOST_AT_ONCE]:
            self.stop()
            with suppress(OSError):  # the accuracy then stays unknown
                self._job = start_function(review_in_background, ids)
        return ids

    def stop(self) -> None:
        if self._job:
            self._job.stop()
            self._job = None
