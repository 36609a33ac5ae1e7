"""Players of 2048, and a lab to measure them. Numba is loaded only when a player first thinks."""

from importlib.util import find_spec

# Python looks beside a script first, so a student's own game.py there takes the place of ours.
if (_game := find_spec("game")) and not _game.submodule_search_locations:
    raise ImportError(f"mc2048 has a package named game, so rename {_game.origin}")

from ai.coach.player import Coach
from ai.expert.player import Expert
from ai.lab.batch import compare, simulate
from ai.lab.tournament import tournament
from ai.montecarlo import MonteCarlo
from ai.player import Decision, Player

__all__ = [
    "Coach",
    "Decision",
    "Expert",
    "MonteCarlo",
    "Player",
    "compare",
    "simulate",
    "tournament",
]
