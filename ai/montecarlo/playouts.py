"""Playouts with more sense than random moves. Both are written as a user's own would be."""

from random import Random

from ai.compiled import DOWN, LEFT, RIGHT, UP, add_tile, compiled, move_limit, random_below, slide
from ai.montecarlo.method import Playout
from game import Board


@compiled
def greedy(board: Board, rng: Random) -> int:
    """Makes the move that scores most, and draws lots between equals."""
    total = 0
    for _ in range(move_limit(board)):
        board = add_tile(board, rng)
        best, best_points, equals = board, -1, 0
        for move in range(4):
            after, points = slide(board, move)
            if after != board and points >= best_points:
                equals = equals + 1 if points == best_points else 1
                if equals == 1 or random_below(rng, equals) == 0:
                    best, best_points = after, points
        if not equals:
            break
        board, total = best, total + best_points
    return total


@compiled
def corner(board: Board, rng: Random) -> int:
    """Slides left or down at random, right when it must, and up as the last resort."""
    total = 0
    for _ in range(move_limit(board)):
        board = add_tile(board, rng)
        first, second = (LEFT, DOWN) if random_below(rng, 2) else (DOWN, LEFT)
        for move in (first, second, RIGHT, UP):
            after, points = slide(board, move)
            if after != board:
                break
        else:
            break
        board, total = after, total + points
    return total


NAMED: dict[str | None, Playout] = {"greedy": greedy, "corner": corner}
