"""Players of 2048, and a lab to measure them. Numba is loaded only when a player first thinks."""

from ai.coach.player import Coach
from ai.expert.player import Expert
from ai.lab.batch import compare, simulate
from ai.montecarlo import MonteCarlo
from ai.player import Decision, Player

__all__ = ["Coach", "Decision", "Expert", "MonteCarlo", "Player", "compare", "simulate"]
