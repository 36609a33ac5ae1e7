"""Players' files for the tests of tournaments."""

HONEST = """
import os, sys, time
from ai import Decision
from game import Board, Direction, Game

class Player:
    seed, time_limit, moves = 0, None, 0

    def choose(self, board):
        print("thinking")
        self.moves += 1
        if self.moves == 6:
            {trouble}
        liked = Direction.DOWN, Direction.LEFT, Direction.RIGHT, Direction.UP
        return Decision(next(filter(board.can_move, liked)))
"""


def hand_in(folder, name, trouble="pass"):
    (file := folder / name).parent.mkdir(parents=True, exist_ok=True)
    file.write_text(HONEST.format(trouble=trouble))
    return file
