"""A player that makes any legal move, to compare others with."""

import zlib
from dataclasses import dataclass

from ai.player import Decision
from game import Board
from game.seeds import chance


@dataclass
class RandomPlayer:
    seed: int = 0

    def choose(self, board: Board) -> Decision:
        moves = board.legal_moves()
        luck = chance(self.seed, zlib.crc32(repr(board.rows).encode()))
        return Decision(moves[luck % len(moves)] if moves else None)
