"""Playouts: the ways in which one simulation is played to its end.

A playout gets an afterstate, which is a board that has slid and still awaits its new tile, and a
random generator. It returns its result, and more is better.
"""

from collections.abc import Callable
from itertools import count
from random import Random

from ai.compiled import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    add_tile,
    compiled,
    move_limit,
    random_below,
    slide,
)
from ai.compiled.plain import MOVE_LIMIT
from game import Board
from game.errors import InputError, quoted

Playout = Callable[[Board, Random], float]


def plain_playout(board: Board, rng: Random) -> float:
    """Make random moves until the game is over, and return the points that they gained.

    This is not the default. The default, `random`, is its fast twin in `kernel.py`, which plays
    by the same rules thousands of times as fast. To run this one, and your edits to it:

        mc2048 watch --playout plain --simulations 20
    """
    points = 0
    for moves_made in count():
        board = board.with_tile(board.new_tile(rng.getrandbits(64)))
        moves = board.legal_moves()
        if not moves or (board.size != 4 and moves_made == MOVE_LIMIT):
            break
        shift = board.shift(rng.choice(moves))
        board = shift.board
        points += shift.points
    return points


@compiled
def greedy(board: Board, rng: Random) -> int:
    """Make the move that scores most, or any of those that tie, and return the points gained."""
    total = 0
    for _ in range(move_limit(board)):
        board = add_tile(board, rng)
        best, best_points, ties = board, -1, 0
        for move in range(4):
            after, points = slide(board, move)
            if after != board and points >= best_points:
                ties = ties + 1 if points == best_points else 1
                if ties == 1 or random_below(rng, ties) == 0:
                    best, best_points = after, points
        if not ties:
            break
        board, total = best, total + best_points
    return total


@compiled
def corner(board: Board, rng: Random) -> int:
    """Slide left or down at random, else right, else up, and return the points gained."""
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


PLAYOUTS: dict[str, Playout] = {"plain": plain_playout, "greedy": greedy, "corner": corner}
PLAYOUT_NAMES = ("random", *PLAYOUTS)  # the first, the default, is the kernel


def check_playout(playout: object) -> None:
    if not (playout in (None, *PLAYOUT_NAMES) or callable(playout)):
        raise InputError(
            f"a playout is {', '.join(PLAYOUT_NAMES)} or a function of (board, rng), "
            f"not {quoted(playout)}"
        )
