"""Who passes the drills: `python -m benchmarks.drills [BOARDS [DRILL ...]]`."""

import sys
from collections.abc import Callable
from functools import partial
from random import Random

from ai import Coach, Expert
from ai.coach.practice.blind import DOWN, LEFT, RIGHT, UP, Way, any_of, first_that_works, in_turn
from ai.coach.practice.drills import DRILLS, coachs_move, drill_named
from ai.coach.review.verdicts import verdict_on
from ai.lab.statistics import wilson
from ai.lab.tables import share
from game import Board, Direction
from tests.players import Corner

FIRST_ATTEMPT = 3_000_000  # nothing was tuned on these boards


def moves_of(player: Corner | Expert) -> Way:
    def way(board: Board) -> Direction:
        move = player.choose(board).move
        assert move
        return move

    return way


def sound_move(rng: Random, board: Board) -> Direction:
    """Return the coach's move or, one time in four, any that is no fault."""
    advice = Coach().choose(board)
    sound = [move for move in advice.values if not verdict_on(move, board, advice).is_fault]
    return rng.choice(sound) if rng.random() < 0.25 else coachs_move(board)


# The random ways draw other keys than those by which a board was chosen.
WAYS: dict[str, Callable[[Random], Way]] = {
    "Random keys": lambda rng: partial(any_of, tuple(Direction), rng),
    "Left or down at random": lambda rng: partial(any_of, (LEFT, DOWN), rng),
    "Down, or else left": lambda _: partial(first_that_works, (DOWN, LEFT)),
    "Left, down, right, down": lambda _: in_turn((LEFT, DOWN, RIGHT, DOWN)),
    "Round all four keys": lambda _: in_turn((LEFT, DOWN, RIGHT, UP)),
    "A careful corner player": lambda _: moves_of(Corner()),
    "The expert": lambda _: moves_of(Expert(depth=2)),
    "The coach, or another sound move": lambda rng: partial(sound_move, rng),
    "The coach": lambda _: coachs_move,
}


def main(boards: str = "100", *names: str) -> None:
    for drill in map(drill_named, names) if names else DRILLS:
        games = [drill.start(FIRST_ATTEMPT + number) for number in range(int(boards))]
        print(f"{drill.title}, passes on {boards} boards")
        for name, make in WAYS.items():
            passes = sum(drill.is_passed_by(make(Random(game.seed)), game) for game in games)
            print(f"  {name}: {share(wilson(passes, len(games)))}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
