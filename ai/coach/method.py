"""The corner method: one corner, three directions, and the large tiles in order.

The network says which moves are sound. Among those, the method decides.
"""

from functools import cache
from typing import NamedTuple

from ai.coach import facts
from ai.coach.chances import goal_after
from ai.coach.facts import Move
from game import Board, Direction
from game.block import Cell
from game.board import DIRECTIONS

BOTTOM_LEFT = (3, 0)
CORNER_FROM = 16  # the first tile that belongs in a corner
# It advises a move with at least this share of the best one's value, if that move:
KEEPS_CORNER = 0.8  # keeps or takes a corner
HEADS_FOR_CORNER = 0.92  # opens a way into one
STEP_IN_WEIGHT = 3.0  # from one cell of the snake to the next
SETTLED_FROM = 128  # a smaller tile goes to the bottom left, even if another corner is nearer


class Latitude(NamedTuple):
    """What share of the best move's chance the method may give up, below some largest tile."""

    below: float
    for_three_directions: float
    for_tidiness: float


# The network's small differences are noise at first, and matter more as the tiles grow.
LATITUDES = (
    Latitude(128, 0.04, 0.02),
    Latitude(1024, 0.03, 0.01),
    Latitude(float("inf"), 0.01, 0.0),
)


def home_of(board: Board) -> facts.Anchor:
    """Return the line along a wall, from its corner, on which this board is being built."""
    if board.max_tile < CORNER_FROM:
        return facts.anchor_of(board, BOTTOM_LEFT)
    if corner := facts.corner_of(board):
        return facts.anchor_of(board, corner)

    def appeal(anchor: facts.Anchor) -> tuple[bool, bool, float]:
        is_on_line = board.max_tile in anchor.tiles(board)
        is_young = board.max_tile < SETTLED_FROM and anchor.corner == BOTTOM_LEFT
        return is_on_line, is_young, tidiness(board, anchor)

    return max((facts.anchor_of(board, corner) for corner in facts.corners(board)), key=appeal)


@cache
def snake(corner: Cell, beside: Cell) -> list[Cell]:
    """Return all cells: from the corner along its wall, back along the next line, and so on."""
    cells = []
    for line in range(4):
        for step in range(4) if line % 2 == 0 else reversed(range(4)):
            down, across = (line, step) if corner[0] == beside[0] else (step, line)
            cells.append((abs(corner[0] - down), abs(corner[1] - across)))
    return cells


def chain_board(tiles: list[int]) -> Board:
    """Return the board with these tiles along the snake from the bottom left corner."""
    board = Board.empty(4)
    for cell, tile in zip(snake(BOTTOM_LEFT, (3, 1)), tiles):
        board = board.with_value(cell, tile)
    return board


def tidiness(board: Board, home: facts.Anchor) -> float:
    """Return more, the nearer the large tiles are to the head of the snake."""
    cells = snake(*home.cells[:2])
    return sum(board[cell] / STEP_IN_WEIGHT**place for place, cell in enumerate(cells))


def prospects(move: Move, home: facts.Anchor) -> float:
    """Return the move's tidiness, less the risk that its new tile forces the large tiles away."""
    unsafe = {home.lifting_move} | (set() if home.is_locked(move.board) else {home.third_move})
    ways = [way for way in DIRECTIONS if way not in unsafe]
    risk = facts.odds_of(move.board, lambda board: not any(map(board.can_move, ways)))
    return tidiness(move.board, home) * (1 - risk)


def advised_move(
    moves: list[Move], values: dict[Direction, float], chances: dict[Direction, float]
) -> Direction:
    """Return the move with the highest chance, unless the method prefers one that is close."""
    board = moves[0].before
    home = home_of(board)
    latitude = next(each for each in LATITUDES if board.max_tile < each.below)

    def merit(move: Move) -> tuple[float, float]:
        return chances[move.direction], values[move.direction]

    def is_close(move: Move, best: Move, share: float) -> bool:
        return all(its >= (1 - share) * most for its, most in zip(merit(move), merit(best)))

    living = [move for move in moves if not move.board.is_doomed()] or moves
    sound = good_for_the_corner(living, max(living, key=merit), values, home)
    best = max(sound, key=merit)
    if usual := [move for move in sound if move.direction is not home.lifting_move]:
        best_usual = max(usual, key=merit)
        if is_close(best_usual, best, latitude.for_three_directions):
            close = [move for move in usual if is_close(move, best_usual, latitude.for_tidiness)]
            best = max(close, key=lambda move: prospects(move, home)) if close[1:] else best_usual
    return best.direction


def good_for_the_corner(
    moves: list[Move], best: Move, values: dict[Direction, float], home: facts.Anchor
) -> list[Move]:
    """Return the moves that keep the corner or head for one, or all if that costs too much."""
    board = best.before
    if board.max_tile < CORNER_FROM:
        return moves
    if board.max_tile < SETTLED_FROM:
        keeping = [move for move in moves if move.board[home.corner] == move.board.max_tile]
        # A larger tile beside the corner is soon caught up with, so that is no cause to lift a row.
        if all(move.direction is home.lifting_move for move in keeping):
            keeping = [move for move in moves if move.board[home.corner] >= board.max_tile]
    elif corner := facts.corner_of(board):
        keeping = [move for move in moves if move.board[corner] == move.board.max_tile]
        if any(facts.has_room(move.board) for move in keeping):
            return keeping
    else:
        keeping = [move for move in moves if facts.corner_of(move.board)]
    if best.board.max_tile >= goal_after(board.max_tile):
        return moves
    if keeping:
        most = max(values[move.direction] for move in keeping)
        return keeping if most >= KEEPS_CORNER * values[best.direction] else moves
    close = [m for m in moves if values[m.direction] >= HEADS_FOR_CORNER * values[best.direction]]
    heading = [move for move in close if facts.has_way_to_corner(move.board)]
    return heading if heading and board.max_tile >= SETTLED_FROM else moves
