"""Learns from nothing in the Gymnasium environment, by temporal differences, and saves the result.

Learning needs the extra "rl": pip install -e ".[rl]"; python examples/learner.py
Then watch it play: mc2048 watch --ai examples/learner.py:Learner
"""

import json
import os
from pathlib import Path
from statistics import fmean
from typing import Any

from ai import Decision
from game import Board, Direction

RATE = 0.1
ACTIONS = list(Direction)
# What was learned is kept beside this file, unless MC2048_HOME names a folder for your data.
SAVED = Path(os.environ.get("MC2048_HOME") or Path(__file__).parent).expanduser() / "learner.json"

Feature = tuple[int, ...]
Weights = dict[Feature, float]


class Learner:
    """Makes the move that is worth most by its weights, which are the saved ones by default."""

    def __init__(self, weights: Weights | None = None) -> None:
        self.weights = load() if weights is None else weights

    def choose(self, board: Board) -> Decision:
        if board.size != 4:
            raise ValueError("the learner has learned only 4x4")
        shifts = [board.shift(move) for move in board.legal_moves()]
        values = {shift.direction: shift.points + self.value(shift.board) for shift in shifts}
        return Decision(max(values, key=values.__getitem__, default=None), values)

    def value(self, board: Board) -> float:
        """Return the points still to come, just after a slide."""
        return sum(self.weights.get(feature, 0) for feature in features(board))

    def learn(self, board: Board, target: float, rate: float) -> None:
        """Move the board's value a part of the way to the target."""
        step = rate * (target - self.value(board)) / 8
        for feature in features(board):
            self.weights[feature] = self.weights.get(feature, 0) + step


def features(board: Board) -> list[Feature]:
    """Each row and column has a weight for whether it is at the edge, and what it holds."""
    lines = [*enumerate(board.rows), *enumerate(zip(*board.rows))]
    return [(place in (0, 3), *min(line, line[::-1])) for place, line in lines]


def play(learner: Learner, environment: Any, seed: int, rate: float) -> float:
    """Play an episode, learn from each of its moves, and return the score."""
    exponents, info = environment.reset(seed=seed)
    last = None
    while True:
        board = Board.from_exponents(exponents)
        decision = learner.choose(board)
        if last:
            learner.learn(last, max(decision.values.values(), default=0), rate)
        if not decision.move:
            return float(info["score"])
        last = board.shift(decision.move).board
        exponents, _, _, _, info = environment.step(ACTIONS.index(decision.move))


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

    learner, environment = Learner({}), gymnasium.make("ai.environment:mc2048/2048-v1")
    for seed in range(300):
        play(learner, environment, seed, RATE)
    save(learner.weights)
    scores = [play(learner, environment, seed, rate=0) for seed in range(1000, 1020)]
    print(f"Mean score {fmean(scores):,.0f} on new seeds. Random moves make about 1,100.")
    print(f'Saved in {SAVED}. To watch it: mc2048 watch --ai "{__file__}:Learner"')
