"""How hard a puzzle is: the more of four model players miss it, the higher its level.

The models are rules of thumb, such as people learn one after another. None uses a network.
"""

from collections.abc import Callable
from itertools import pairwise

from ai.coach import facts
from ai.coach.facts import Move
from game import Board, Direction

CORNER_WORTH, STEP_COST, ZIGZAG_COST = 4.0, 0.25, 0.5  # in free cells
LOST = -100.0

Model = Callable[[Move], float]  # how much it likes a move


def merges_most(move: Move) -> float:
    """The beginner makes as much room as it can."""
    return facts.free_cells(move.board)


def looks_for_room(move: Move) -> float:
    """The learner asks how much room it can make after each new tile."""
    return one_move_on(move, merges_most)


def keeps_order(move: Move) -> float:
    """The regular player also wants a corner, like neighbours, and lines that only rise or fall."""
    rows, cost = move.board.exponents(), 0.0
    for line in (*rows, *zip(*rows)):
        steps = [after - before for before, after in pairwise(filter(None, line))]
        rise, fall = sum(max(step, 0) for step in steps), sum(max(-step, 0) for step in steps)
        cost += STEP_COST * (rise + fall) + ZIGZAG_COST * min(rise, fall)
    return merges_most(move) + CORNER_WORTH * bool(facts.corner_of(move.board)) - cost


def thinks_ahead(move: Move) -> float:
    """The keen player judges in the same way, but after each new tile and its own next move."""
    return one_move_on(move, keeps_order)


def one_move_on(move: Move, model: Model) -> float:
    return sum(
        odds * max(map(model, move.board.with_tile(tile).legal_shifts()), default=LOST)
        for tile, odds in move.board.new_tiles()
    )


MODELS: list[Model] = [merges_most, looks_for_room, keeps_order, thinks_ahead]
LEVELS = range(1, len(MODELS) + 2)


def level_of(board: Board, answer: Direction) -> int:
    return 1 + sum(not solves(model, board, answer) for model in MODELS)


def solves(model: Model, board: Board, answer: Direction) -> bool:
    """Return whether the answer is the model's choice, or one of two that it likes the same."""
    likings = {move.direction: model(move) for move in board.legal_shifts()}
    choices = [move for move, liking in likings.items() if liking == max(likings.values())]
    return answer in choices and len(choices) <= 2
