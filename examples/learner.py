"""Learns from nothing in the Gymnasium environment, by temporal differences.

It needs the extra "rl": pip install -e ".[rl]"; python examples/learner.py
"""

from collections import defaultdict
from statistics import fmean

import gymnasium

from game import Board, Direction

RATE = 0.1
weights: defaultdict[object, float] = defaultdict(float)


def features(board: Board) -> list[object]:
    """Each row and column has a weight for what it holds, and whether it is at the edge."""
    lines = [*enumerate(board.rows), *enumerate(zip(*board.rows))]
    return [(place in (0, 3), min(line, line[::-1])) for place, line in lines]


def value(board: Board) -> float:
    """The points still to come, just after a slide."""
    return sum(weights[feature] for feature in features(board))


def play(environment: gymnasium.Env, seed: int, rate: float) -> float:
    exponents, info = environment.reset(seed=seed)
    last, is_over = None, False
    while not is_over:
        board = Board.from_rows([e and 2**e for e in row] for row in exponents.tolist())
        shifts = [board.shift(move) for move in Direction]
        worths = {
            action: shift.points + value(shift.board)
            for action, shift in enumerate(shifts)
            if info["action_mask"][action]
        }
        action = max(worths, key=worths.__getitem__)
        if last:
            learn(last, worths[action], rate)
        last = shifts[action].board
        exponents, _, is_over, _, info = environment.step(action)
        if is_over:
            learn(last, 0, rate)
    return float(info["score"])


def learn(board: Board, target: float, rate: float) -> None:
    step = rate * (target - value(board)) / 8
    for feature in features(board):
        weights[feature] += step


if __name__ == "__main__":
    environment = gymnasium.make("ai.environment:mc2048/2048-v0")
    for seed in range(300):
        play(environment, seed, RATE)
    scores = [play(environment, seed, rate=0) for seed in range(1000, 1020)]
    print(f"Mean score {fmean(scores):,.0f} on new seeds. Random moves make about 1,100.")
