"""What is known of a stored game without replaying it."""

import json
from typing import Any, NamedTuple

from game.board import Board
from game.storage.game_tables import board_from

TABLES = """
FROM games LEFT JOIN practice_copies ON practice_copies.game = id
    LEFT JOIN details ON details.game = id
    LEFT JOIN names ON names.game = coalesce(real_game, id)
    LEFT JOIN reviews ON reviews.game = id AND reviews.revision = games.revision
"""
QUERY = f"""
SELECT id, score, moves, board, practice, played_at, real_game, games.revision, seed,
    coalesce(seconds, 0), coalesce(ai, ''), coalesce(name, ''),
    judge, judge_version, accuracy, habits {TABLES}"""
BOARD_SIZE = "CASE WHEN json_valid(board) THEN json_array_length(board) END"


class StoredReview(NamedTuple):
    judge: str
    judge_version: int
    accuracy: float | None
    habits: dict[str, int]  # how often the player showed each habit


class Summary(NamedTuple):
    id: int
    score: int
    moves: int
    board: Board
    is_over: bool
    practice: bool
    played_at: float
    real_game: int | None  # the id of the game that it is a practice copy of
    revision: int
    seed: int
    seconds: float
    ai: str
    name: str  # that the player gave it, if any
    review: StoredReview | None  # None unless it was made after the game's last change


def summary_from(row: tuple[Any, ...]) -> Summary:
    """Convert a row of QUERY. Raise ValueError or TypeError if the game is damaged."""
    game_id, score, moves, text, practice, when, real_game, revision, seed = row[:9]
    seconds, ai, name, *review = row[9:]
    board = board_from(text)
    facts = int(score), int(moves), board, board.is_over, bool(practice), float(when)
    details = int(seed), float(seconds), str(ai), str(name)
    return Summary(game_id, *facts, real_game, revision, *details, review_from(*review))


def review_from(judge: Any, version: Any, accuracy: Any, habits: Any) -> StoredReview | None:
    """Return None for a missing or damaged review, so that the game is reviewed again."""
    try:
        counts = {name: int(count) for name, count in dict(json.loads(habits)).items()}
        return StoredReview(judge, version, accuracy and float(accuracy), counts)
    except (ValueError, TypeError):
        return None
