"""Turns, rows and hints in words that make sense when they are read aloud."""

from collections import Counter
from collections.abc import Iterable

from ai import Decision, Player
from ai.coach.advice import Advice
from ai.coach.reasons import percent
from game.block import Cell
from game.state import Turn
from ui.coaching import hint_text
from ui.formatting import player_label


def place(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def turn_text(turn: Turn, score: int) -> str:
    shift, tile = turn
    arrivals = Counter(slide.target for slide in shift.slides())
    merges = [
        f"Two {shift.board[cell] // 2}s merged into {shift.board[cell]} at {place(cell)}."
        for cell in sorted(arrivals)
        if arrivals[cell] > 1
    ]
    new = f"New {tile.value} at {place(tile.cell)}."
    return " ".join([f"Slid {shift.direction.value}.", *merges, new, f"Score {score:,}."])


def line_text(name: str, tiles: Iterable[int]) -> str:
    """
    >>> line_text("Row 1", [2, 0, 0, 64])
    'Row 1: 2, empty, empty, 64.'
    """
    return f"{name}: {', '.join(str(tile or 'empty') for tile in tiles)}."


def advice_text(decision: Decision, player: Player) -> str:
    if not isinstance(decision, Advice):
        return f"{hint_text(decision)} That is the choice of {player_label(player)}."
    moves = sorted(decision.values, key=lambda move: -decision.values[move])
    chances = [f"sliding {move.value} {percent(decision.chances[move])}" for move in moves]
    return f"{hint_text(decision)}\nChance of {decision.goal}: {', '.join(chances)}."
