"""The Monte Carlo player. Read `method` first, and then `playouts`."""

from ai.montecarlo.method import MonteCarlo
from ai.montecarlo.playouts import plain_playout
from ai.montecarlo.runner import Tally

__all__ = ["MonteCarlo", "Tally", "plain_playout"]
