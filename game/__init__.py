"""The rules of 2048, and what is stored of a game."""

from game.block import Block, Direction
from game.board import Board
from game.kinds import GameKind
from game.state import Game

__all__ = ["Block", "Board", "Direction", "Game", "GameKind"]
