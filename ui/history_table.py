"""The list of games, the same in the launcher and in the terminal."""

import time

from game.seeds import day_of_seed
from game.storage.summaries import Summary
from ui.formatting import size_name
from ui.reviews import accuracy_of

HISTORY_HEADINGS = [
    "Id",
    "Last played",
    "Size",
    "Score",
    "Tile",
    "Moves",
    "Kind",
    "State",
    "Accuracy",
]


def history_row(game: Summary) -> list[str]:
    return [
        str(game.id),
        time.strftime("%Y-%m-%d %H:%M", time.localtime(game.played_at)),
        size_name(game.board.size),
        f"{game.score:,}",
        str(game.board.max_tile),
        f"{game.moves:,}",
        "practice" if game.practice else "daily" if day_of_seed(game.seed) else "real",
        "over" if game.is_over else "open",
        "" if (accuracy := accuracy_of(game)) is None else f"{accuracy:.0f}",
    ]
