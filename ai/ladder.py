"""The opponents that a player can race, from one that a beginner beats to the expert."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from typing import NamedTuple

from ai.expert.player import EXPERT_NAME, Expert
from ai.lab.batch import play
from ai.lab.games import GameSetup
from ai.montecarlo import MonteCarlo
from ai.player import Decision, Player, RandomPlayer
from game import Board, Direction
from game.words import Phrase

SIZE = 4


@dataclass
class GreedyPlayer:
    """Takes the most points that it can get at once, and looks no further."""

    def choose(self, board: Board) -> Decision:
        best = max(board.legal_shifts(), key=lambda shift: shift.points, default=None)
        return Decision(best.direction if best else None)


class Opponent(NamedTuple):
    key: str  # Races are stored with it, so it never changes.
    name: Phrase
    usual_score: int  # its median, rounded, by `python -m benchmarks.ladder`
    build: Callable[[], Player]
    needs_numba: bool = True

    @property
    def can_play(self) -> bool:
        """Windows ask this, so it only looks for Numba, and does not load it."""
        return not self.needs_numba or find_spec("numba") is not None

    def moves(self, seed: int) -> list[Direction]:
        """Play a whole game on this seed. That may load Numba, so a window leaves it to a job."""
        return list(play(self.build(), seed, GameSetup(Board.empty(SIZE))).moves)


LADDER = [
    # Translators: these are the names of the AIs that a player can race, from the weakest.
    Opponent("beginner", Phrase("Beginner"), 1_000, RandomPlayer, needs_numba=False),
    Opponent("learner", Phrase("Learner"), 3_000, GreedyPlayer, needs_numba=False),
    Opponent("amateur", Phrase("Amateur"), 7_000, partial(MonteCarlo, 12)),
    Opponent("regular", Phrase("Regular"), 16_000, partial(MonteCarlo, 60)),
    Opponent("veteran", Phrase("Veteran"), 36_000, partial(MonteCarlo, 1000)),
    Opponent("expert", EXPERT_NAME, 390_000, partial(Expert, depth=2)),
]


def opponent_named(text: str) -> Opponent | None:
    """Return the opponent with this key, name or level. The levels count from 1."""
    for level, each in enumerate(LADDER, 1):
        if text.strip().casefold() in (each.key, each.name.translated().casefold(), str(level)):
            return each
    return None
