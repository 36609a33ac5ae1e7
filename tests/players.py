"""Players of known quality, for tests and benchmarks. None of them uses the coach's network."""

import zlib
from dataclasses import dataclass
from random import Random

from ai import Decision
from game import Board, Direction

LEFT, RIGHT, UP, DOWN = Direction
SNAKE = ((0, 1, 2, 3), (7, 6, 5, 4), (8, 9, 10, 11), (15, 14, 13, 12))


class Habit:
    """The corner method at its plainest: down, else left, else right, else up."""

    def choose(self, board: Board) -> Decision:
        return Decision(next(filter(board.can_move, (DOWN, LEFT, RIGHT, UP)), None))


@dataclass
class Cycle:
    """Presses left, down, right, down without looking, and up only when stuck."""

    presses: int = 0

    def choose(self, board: Board) -> Decision:
        for _ in range(4):
            self.presses += 1
            if board.can_move(move := (LEFT, DOWN, RIGHT, DOWN)[self.presses % 4]):
                return Decision(move)
        return Decision(UP if board.can_move(UP) else None)


@dataclass
class Corner:
    """Looks two moves ahead for the best snake. A `careless` share of its moves are any but up."""

    careless: float = 0.0
    seed: int = 0

    def choose(self, board: Board) -> Decision:
        legal = board.legal_moves()
        moves = [move for move in legal if move is not UP] or legal
        rng = Random(self.seed << 32 | zlib.crc32(repr(board.rows).encode()))
        if moves and rng.random() < self.careless:
            return Decision(rng.choice(moves))
        return Decision(max(moves, key=lambda move: promise(board, move), default=None))


def promise(board: Board, move: Direction) -> float:
    after = board.shift(move).board
    return max(tidiness(after.shift(then).board) for then in Direction)


def tidiness(board: Board) -> float:
    return sum(
        t * 1.5**rank for tiles, ranks in zip(board.rows, SNAKE) for t, rank in zip(tiles, ranks)
    )
