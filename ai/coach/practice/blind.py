"""Ways of pressing keys without looking at the board, none of which should pass a drill."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import cycle, islice
from random import Random

from game import Board, Direction

LEFT, RIGHT, UP, DOWN = Direction
ROUNDS = [(LEFT, DOWN, RIGHT, UP), (DOWN, LEFT, UP, RIGHT), (LEFT, DOWN, RIGHT, DOWN), (LEFT, DOWN)]
RANDOM_TRIES = 4  # of each way that has chance in it

Way = Callable[[Board], Direction]  # it is given only boards that have a move


def first_that_works(keys: Sequence[Direction], board: Board) -> Direction:
    return next(filter(board.can_move, [*keys, RIGHT, UP, LEFT, DOWN]))


def any_of(keys: Sequence[Direction], rng: Random, board: Board) -> Direction:
    return first_that_works(rng.sample(keys, len(keys)), board)


def in_turn(keys: Sequence[Direction]) -> Way:
    """Press these keys round and round. Only if none of them works is another pressed."""
    presses = cycle(keys)
    return lambda board: next(
        filter(board.can_move, islice(presses, len(keys))), first_that_works(keys, board)
    )


def blind_ways(rng: Random) -> Iterator[Way]:
    """Yield ways that are good for one game each: a round of keys, a favourite key, or any key."""
    for keys in ROUNDS:
        for first in range(len(keys)):
            yield in_turn(keys[first:] + keys[:first])
    yield partial(first_that_works, (LEFT, DOWN))
    yield partial(first_that_works, (DOWN, LEFT))
    for _ in range(RANDOM_TRIES):
        yield partial(any_of, (LEFT, DOWN), rng)
        yield partial(any_of, tuple(Direction), rng)
