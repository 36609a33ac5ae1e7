"""What the review makes of players of known quality: `python -m benchmarks.grades`."""

from collections import Counter
from statistics import fmean

from ai import Decision, Expert, MonteCarlo, Player
from ai.coach.review import Grade, accuracy, review
from ai.lab.statistics import margin_of
from ai.random_player import RandomPlayer
from benchmarks.common import played
from game import Board, Direction, Game

SEEDS = range(5000, 5020)
MOST_MOVES = 1000


class Habit:
    """The corner method at its plainest: down, else left, else right, else up."""

    def choose(self, board: Board) -> Decision:
        order = (Direction.DOWN, Direction.LEFT, Direction.RIGHT, Direction.UP)
        return Decision(next(filter(board.can_move, order), None))


def grade(name: str, player: Player) -> None:
    games = [list(review(played(Game.new(seed=seed), MOST_MOVES, player))) for seed in SEEDS]
    marks = [accuracy(game) or 0 for game in games]
    margin = margin_of(marks)
    grades = Counter(verdict.grade for game in games for verdict in game if not verdict.forced)
    shares = ", ".join(f"{grade.value} {grades[grade] / grades.total():.1%}" for grade in Grade)
    span = f"{min(marks):.1f} to {max(marks):.1f}"
    print(f"{name}: {fmean(marks):.1f} ± {margin:.1f} ({span}); {shares}")


if __name__ == "__main__":
    grade("Expert", Expert())
    grade("Expert depth 2", Expert(depth=2))
    grade("Monte Carlo 1,000", MonteCarlo(1000))
    grade("Corner habit", Habit())
    grade("Random", RandomPlayer())
