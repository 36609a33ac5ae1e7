"""Monte Carlo. Read `method` first; `kernel` plays the same playouts, 64 at a time."""

from ai.montecarlo.method import MonteCarlo, plain_playout

__all__ = ["MonteCarlo", "plain_playout"]
