"""The four kinds of game. A game's kind decides which best score it counts for."""

from enum import Enum


class GameKind(Enum):
    """A game's kind only ever moves down this list. The values are stored, so they must stay."""

    REAL = "real"  # from a fresh board and a seed that the player cannot know, with no help
    WITH_HELP = "with help"  # a real game, from its first hint or undo on
    PRACTICE = "practice"  # any other game that is played by hand
    AI = "ai"  # a game in which an AI has moved

    @property
    def has_best_score(self) -> bool:
        return self in (GameKind.REAL, GameKind.WITH_HELP)

    def lowered_to(self, other: "GameKind") -> "GameKind":
        """Return whichever of the two kinds is further down the list."""
        return max(self, other, key=list(GameKind).index)
