"""The board on which a command's games start."""

from argparse import Namespace

from game import Board
from game.errors import InputError
from ui.commands.inputs import at_odds


def start_of(options: Namespace, board: Board | None = None) -> Board:
    """Return the board of --board, or else an empty one, as --size and --fours say."""
    if board and options.size not in (None, board.size):
        raise InputError(f"--size is {options.size}, but --board has {board.size} rows")
    return at_odds(board or Board.empty(options.size or 4), options.fours)
