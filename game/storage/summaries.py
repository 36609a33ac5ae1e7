"""What is known of a stored game without replaying it."""

import json
from contextlib import suppress
from typing import Any, NamedTuple

from game.board import Board
from game.kinds import GameKind
from game.storage.game_tables import board_from

TABLES = """
FROM games LEFT JOIN names ON names.game = id LEFT JOIN races ON races.game = id
    LEFT JOIN reviews ON reviews.game = id AND reviews.revision = games.revision
"""
COLUMNS = """
id, score, moves, board, fours, kind, played_at, games.revision, seed, seconds, ai,
coalesce(name, ''), coalesce(opponent, ''), opponent_score,
judge, judge_version, accuracy, habits
"""
EARLIEST, LATEST = 2.0**20, 2.0**32  # times that every system can show, whatever the clock said
BOARD_SIZE = "CASE WHEN json_valid(board) THEN json_array_length(board) END"


class StoredReview(NamedTuple):
    judge: str
    judge_version: int
    accuracy: float | None
    habits: dict[str, int]  # how often the player showed each habit


class GameSummary(NamedTuple):
    id: int
    score: int
    moves: int
    board: Board
    is_over: bool
    kind: GameKind
    played_at: float
    revision: int
    seed: int
    seconds: float
    ai: str
    name: str  # that the player gave it, if any
    review: StoredReview | None  # None unless it was made after the game's last change
    opponent: str = ""  # in a race: its key on the ladder, or FRIEND
    opponent_score: int | None = None  # its final one, which is secret until the game is over


def sound_summaries(rows: list[tuple[Any, ...]]) -> list[GameSummary]:
    """Convert rows of COLUMNS, leaving out those of damaged games."""
    summaries = []
    for row in rows:
        with suppress(ValueError, TypeError):
            summaries.append(summary_from(row))
    return summaries


def summary_from(row: tuple[Any, ...]) -> GameSummary:
    """Convert a row of COLUMNS. Raise ValueError or TypeError if the game is damaged."""
    game_id, score, moves, text, fours, kind, when, revision, seed, seconds, ai = row[:11]
    name, opponent, opponent_score, *review = row[11:]
    board, played_at = board_from(text, fours), min(max(float(when), EARLIEST), LATEST)
    facts = int(score), int(moves), board, board.is_over, GameKind(kind), played_at
    details = int(seed), float(seconds), str(ai), str(name)
    race = str(opponent), opponent_score if type(opponent_score) is int else None
    return GameSummary(game_id, *facts, revision, *details, review_from(*review), *race)


def review_from(judge: Any, version: Any, accuracy: Any, habits: Any) -> StoredReview | None:
    """Return None for a missing or damaged review, so that the game is reviewed again."""
    try:
        counts = {name: int(count) for name, count in dict(json.loads(habits)).items()}
        return StoredReview(judge, version, accuracy and float(accuracy), counts)
    except (ValueError, TypeError):
        return None
