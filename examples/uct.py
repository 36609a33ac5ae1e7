"""UCT: Monte Carlo that grows a tree, and spends its playouts on the moves that look best.

mc2048 watch --ai examples/uct.py:UCT
"""

import math
from dataclasses import dataclass
from random import Random
from time import process_time

from ai import Decision, simulate
from ai.compiled import add_tile, compiled, is_over, move_limit, random_below, slide
from game import Board, Direction


@compiled
def playout(board: Board, rng: Random) -> int:
    """Make random moves until the game is over, and return their points."""
    total = 0
    for _ in range(move_limit(board)):
        if is_over(board):
            break
        after, points = slide(board, random_below(rng, 4))
        if after != board:
            board, total = add_tile(after, rng), total + points
    return total


@dataclass
class Branch:
    """What is known of one move from one board."""

    visits: int = 0
    mean: float = 0.0


Tree = dict[Board, dict[Direction, Branch]]


@dataclass
class UCT:
    simulations: int = 200  # a move, if there is time for them
    exploration: float = 1.0  # how readily it tries a move that looks worse
    seed: int = 0
    time_limit: float = 0.1  # seconds a move. A tournament sets it to its own limit

    def choose(self, board: Board) -> Decision:
        playout(board, Random(0))  # the first call compiles it, which should not count
        deadline = process_time() + 0.8 * self.time_limit
        rng = Random(f"{self.seed} {board.rows}")
        tree = {board: {move: Branch() for move in board.legal_moves()}}
        for _ in range(self.simulations):
            self.visit(tree, board, rng)
            if process_time() > deadline:
                break
        means = {move: branch.mean for move, branch in tree[board].items()}
        return Decision(max(means, key=means.__getitem__, default=None), means)

    def visit(self, tree: Tree, board: Board, rng: Random) -> float:
        """Go down the tree to a new board, play on at random, and return the points gained."""
        if board not in tree:
            tree[board] = {move: Branch() for move in board.legal_moves()}
            return playout(board, rng)
        if not (branches := tree[board]):
            return 0
        move = max(branches, key=lambda move: self.appeal(branches[move], branches))
        shift, branch = board.shift(move), branches[move]
        points = shift.points + self.visit(tree, add_tile(shift.board, rng), rng)
        branch.visits += 1
        branch.mean += (points - branch.mean) / branch.visits
        return points

    def appeal(self, branch: Branch, branches: dict[Direction, Branch]) -> float:
        """Return the branch's mean, with a bonus that shrinks as it is tried more."""
        if not branch.visits:
            return math.inf
        visits = sum(each.visits for each in branches.values())
        scale = max(each.mean for each in branches.values())  # points are not between 0 and 1
        return branch.mean + self.exploration * scale * math.sqrt(math.log(visits) / branch.visits)


if __name__ == "__main__":
    run = simulate(UCT(simulations=12), games=2, seed=1, max_moves=300, jobs=1)
    print(f"Mean score {run.mean_score:,.0f} after 300 moves")
