"""Fits the curves of `chances` to games that the fallible player has played out."""

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from ai.coach.chances import KNOTS, Curve, place, terms

STIFFNESS = 3.0  # pulls neighbouring knots together, where there are few games to part them
LEAST_SLOPE = 0.1  # so that a higher value is always a higher chance


def fitted_curve(goal: int, samples: NDArray[np.float64]) -> Curve:
    """A logistic regression. Each sample is a tile sum, a value, and 1 if the goal was made."""
    design = np.zeros((len(samples), KNOTS, 3), np.float32)
    for row, (tile_sum, value, _) in zip(design, samples):
        knot, way = place(goal, tile_sum)
        row[knot : knot + 2] = np.outer([1 - way, way], terms(goal, value))
    matrix, made = sparse.csr_array(design.reshape(len(samples), 3 * KNOTS)), samples[:, 2]

    def cost(numbers: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        log_odds, steps = matrix @ numbers, np.diff(numbers.reshape(KNOTS, 3), axis=0)
        misfit = np.sum(np.logaddexp(0, log_odds) - made * log_odds)
        bends = np.diff(steps, axis=0, prepend=0, append=0).ravel()
        gradient = matrix.T @ (special.expit(log_odds) - made) - STIFFNESS * bends
        return misfit + STIFFNESS / 2 * np.sum(steps**2), gradient

    bounds = [(None, None), (LEAST_SLOPE, None), (0, None)] * KNOTS
    best = optimize.minimize(cost, np.tile([0.0, 1.0, 0.0], KNOTS), jac=True, bounds=bounds)
    return Curve(goal, best.x.reshape(KNOTS, 3).round(4).tolist())
