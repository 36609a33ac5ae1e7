"""The rules, compiled, for many games at once.

A board here has a byte for each cell, since a bitboard holds only 4×4 and tiles up to 32768.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai.environment.single import Exponents
from ai.kernels.chance import mix, new_exponent
from ai.kernels.compiler import inline, kernel
from game.state import STARTING_TILES

LEFT, RIGHT, UP, DOWN = range(4)

Flags = NDArray[np.bool_]
Numbers = NDArray[np.int64]


class Games(NamedTuple):
    """Each of these arrays has one entry for each game."""

    fours: float  # the chance that a new tile is a 4
    boards: Exponents
    masks: NDArray[np.int8]
    scores: Numbers
    seeds: Numbers
    moves: Numbers
    illegal_moves: Numbers  # in a row


def empty_games(count: int, size: int, fours: float) -> Games:
    boards, masks = np.zeros((count, size, size), np.uint8), np.zeros((count, 4), np.int8)
    return Games(fours, boards, masks, *np.zeros((4, count), np.int64))


@kernel
def start_games(games: Games, chosen: Flags, start: Exponents | None) -> None:
    """Start the chosen games anew from their seeds, or from the board `start` if there is one."""
    for game in range(len(chosen)):
        if not chosen[game]:
            continue
        board = games.boards[game]
        for row, column in np.ndindex(board.shape):
            board[row, column] = 0 if start is None else start[row, column]
        if start is None:
            for number in range(STARTING_TILES):
                add_tile(board, games.fours, games.seeds[game], number)
        games.scores[game] = games.moves[game] = games.illegal_moves[game] = 0
        find_legal_moves(board, games.masks[game])


@kernel
def step_games(
    games: Games, chosen: Flags, actions: Numbers, rewards: NDArray[np.float64], over: Flags
) -> None:
    """Make a move in each chosen game, and fill in what it earned and whether it was the last."""
    for game in range(len(chosen)):
        if not chosen[game]:
            continue
        board, mask = games.boards[game], games.masks[game]
        if not mask[actions[game]]:
            games.illegal_moves[game] += 1
            continue
        points = slide(board, actions[game])
        add_tile(board, games.fours, games.seeds[game], STARTING_TILES + games.moves[game])
        find_legal_moves(board, mask)
        games.scores[game] += points
        games.moves[game] += 1
        games.illegal_moves[game] = 0
        rewards[game] = points
        over[game] = not (mask[LEFT] | mask[RIGHT] | mask[UP] | mask[DOWN])


@kernel
def find_afterstates(games: Games, chosen: Flags, afterstates: Exponents, points: Numbers) -> None:
    """Fill in, for each chosen game and action, the board before the new tile, and the points."""
    for game in range(len(chosen)):
        if not chosen[game]:
            continue
        board = games.boards[game]
        for action in (LEFT, RIGHT, UP, DOWN):
            afterstate = afterstates[game, action]
            for cell in range(board.size):
                afterstate.flat[cell] = board.flat[cell]
            points[game, action] = slide(afterstate, action)


@inline
def slide(board: Exponents, action: int) -> int:
    """Slide the tiles in place, and return the points."""
    # In the right view of the board, every move is a move to the left.
    view = board.T if action in (UP, DOWN) else board
    view = view[:, ::-1] if action in (RIGHT, DOWN) else view
    points = 0
    for row in range(len(view)):
        place = unmerged = 0
        for column in range(len(view)):
            exponent, view[row, column] = int(view[row, column]), 0
            if exponent == 0:
                continue
            if exponent == unmerged:
                view[row, place - 1] += 1
                points += 2 << exponent
                unmerged = 0
            else:
                view[row, place] = unmerged = exponent
                place += 1
    return points


@inline
def add_tile(board: Exponents, fours: float, seed: int, number: int) -> None:
    """Add the seed's tile of that number, as `Board.new_tile` picks it."""
    bits = mix(mix(np.uint64(seed)) + np.uint64(number))
    place = bits // np.uint64(10)
    cells, empty = board.flat, 0
    for cell in range(board.size):
        empty += cells[cell] == 0
    cell, to_skip = 0, int(np.int64(place % np.uint64(empty)))
    while to_skip >= 0:
        to_skip -= cells[cell] == 0
        cell += 1
    cells[cell - 1] = new_exponent(bits, fours)


@inline
def find_legal_moves(board: Exponents, mask: NDArray[np.int8]) -> None:
    left = right = up = down = False
    for line in range(len(board)):
        for place in range(len(board) - 1):
            left |= can_enter(board[line, place + 1], board[line, place])
            right |= can_enter(board[line, place], board[line, place + 1])
            up |= can_enter(board[place + 1, line], board[place, line])
            down |= can_enter(board[place, line], board[place + 1, line])
    mask[LEFT], mask[RIGHT], mask[UP], mask[DOWN] = left, right, up, down


@inline
def can_enter(exponent: int, neighbour: int) -> bool:
    # `and` and `or` would branch, which is slow when the processor cannot guess the answer.
    return (exponent != 0) & ((neighbour == 0) | (neighbour == exponent))
