"""Learns from nothing in the Gymnasium environment, by temporal differences, and saves the result.

It learns the worth of afterstates: the boards just after a slide, before the new tile comes.

Learning needs the extra "rl": pip install -e ".[rl]"; python examples/learner.py
Then watch it play: mc2048 watch --ai examples/learner.py:Learner
"""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from ai import Decision
from game import Board

RATE = 0.1
TILES = np.array([0, *2 ** np.arange(1, 18)])  # the tile of each exponent
# What was learned is kept beside this file, unless MC2048_HOME names a folder for your data.
SAVED = Path(os.environ.get("MC2048_HOME") or Path(__file__).parent).expanduser() / "learner.json"

Rows = Sequence[Sequence[int]]
Feature = tuple[int, ...]
Weights = dict[Feature, float]


class Learner:
    """Makes the move that is worth most by its weights, which are the saved ones by default."""

    def __init__(self, weights: Weights | None = None) -> None:
        self.weights = load() if weights is None else weights

    def choose(self, board: Board) -> Decision:
        if board.size != 4:
            raise ValueError("the learner has learned only 4x4")
        shifts = board.legal_shifts()
        values = {shift.direction: shift.points + self.value(shift.board.rows) for shift in shifts}
        return Decision(max(values, key=values.__getitem__, default=None), values)

    def value(self, afterstate: Rows) -> float:
        """Return the points still to come."""
        return sum(self.weights.get(feature, 0) for feature in features(afterstate))

    def learn(self, afterstate: Rows, target: float, rate: float) -> None:
        """Move the afterstate's value a part of the way to the target."""
        step = rate * (target - self.value(afterstate)) / 8
        for feature in features(afterstate):
            self.weights[feature] = self.weights.get(feature, 0) + step


def features(rows: Rows) -> list[Feature]:
    """Each row and column has a weight for whether it is at the edge, and what it holds."""
    lines = [*enumerate(map(tuple, rows)), *enumerate(zip(*rows))]
    return [(place in (0, 3), *min(line, line[::-1])) for place, line in lines]


def play(learner: Learner, environment: Any, seed: int, rate: float) -> float:
    """Play an episode, learn from each of its moves, and return the score."""
    _, info = environment.reset(seed=seed)
    last, is_over = None, False
    while not is_over:
        afterstates = TILES[info["afterstates"]].tolist()
        values = info["points"] + [learner.value(each) for each in afterstates]
        action = np.where(info["action_mask"], values, -np.inf).argmax()
        if last:
            learner.learn(last, float(values[action]), rate)
        last = afterstates[action]
        _, _, is_over, _, info = environment.step(action)
    learner.learn(afterstates[action], 0, rate)  # No points came after the last.
    return float(info["score"])


def save(weights: Weights) -> None:
    SAVED.parent.mkdir(parents=True, exist_ok=True)
    SAVED.write_text(json.dumps(list(weights.items())))


def load() -> Weights:
    advice = f'run python "{__file__}" to learn'
    try:
        return {tuple(feature): float(weight) for feature, weight in json.loads(SAVED.read_text())}
    except FileNotFoundError:
        raise ValueError(f"nothing has been learned yet; {advice}") from None
    except (TypeError, ValueError):
        raise ValueError(f"{SAVED} is damaged; {advice} again") from None


if __name__ == "__main__":
    import gymnasium  # It is imported here, since watching does not need it.

    learner = Learner({})
    environment = gymnasium.make("ai.environment:mc2048/2048-v1", afterstates=True)
    for seed in range(300):
        play(learner, environment, seed, RATE)
    save(learner.weights)
    scores = [play(learner, environment, seed, rate=0) for seed in range(1000, 1020)]
    print(f"Mean score {fmean(scores):,.0f} on new seeds. Random moves make about 1,100.")
    print(f'Saved in {SAVED}. To watch it: mc2048 watch --ai "{__file__}:Learner"')
