"""The player's progress over their finished games: what is charted, and the commonest habit."""

from collections.abc import Sequence
from typing import NamedTuple

from game import GameKind
from game.storage.summaries import GameSummary
from game.words import Phrase, PluralPhrase, gettext, paragraph
from ui.charts import PastGame
from ui.core.kept.habits import commonest_habit
from ui.core.kept.reviews import accuracy_of
from ui.core.wording.formatting import size_name
from ui.launcher.content.controls import Control


class ProgressContent(NamedTuple):
    heading: str
    games: list[PastGame]
    habit: str
    lesson: Control  # it is hidden unless it is enabled


def progress_content(games: Sequence[GameSummary], size: int) -> ProgressContent:
    """Sum up these games, which come oldest first and are all of that size."""
    past = [
        PastGame(game.score, accuracy_of(game), game.board.max_tile, game.kind is not GameKind.REAL)
        for game in games
    ]
    habit = commonest_habit([game for game in games if game.kind is GameKind.REAL])
    return ProgressContent(
        heading_for(past, size),
        past,
        habit.phrase.translated() if habit else "",
        Control(gettext("&Lesson"), habit and ("learn", habit.lesson), habit is not None),
    )


def heading_for(games: Sequence[PastGame], size: int) -> str:
    if not games:
        return gettext("You have no finished {size} game yet.", size=size_name(size))
    count = PluralPhrase(
        "Your {count} finished {size} game.",
        "Your {count} finished {size} games, oldest first.",
        len(games),
        size=size_name(size),
    )
    rings = Phrase("A ring is a game with help, which counts for no mean.")
    return paragraph(count, rings if any(game.had_help for game in games) else None)
