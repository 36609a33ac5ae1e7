"""Drills: a task of many moves, on a board that is made anew for each attempt."""

from collections.abc import Callable, Iterable
from functools import partial
from random import Random
from typing import NamedTuple, cast

from ai.coach import facts
from ai.coach.advice.grades import Grade
from ai.coach.method import chain_board
from ai.coach.player import Coach
from ai.coach.practice.blind import Way, blind_ways
from ai.coach.review.verdicts import Verdict, verdict_on
from game import Board, Direction, Game
from game.words import Phrase, PluralPhrase

FEWEST_MOVES, MOST_MOVES = 8, 90
SPARE_MOVES = 30  # that an attempt has, beyond those that the coach needs
LUCKY_MOVES = 20  # most passes by blind keys take no more, so that is tried first
CLEAR_CELLS = 6


class Drill(NamedTuple):
    name: str
    title: Phrase
    task: Phrase
    draft: Callable[[Random], Board]  # makes a board that may do
    is_done: Callable[[Board], bool]

    def start(self, attempt: int) -> Game:
        """Return that attempt's game, in which the coach does the task and blind keys fail."""
        rng = Random(f"{self.name} {attempt}")
        while True:
            game = Game(self.draft(rng), rng.getrandbits(40))
            if self._is_passed_blindly(game, rng, LUCKY_MOVES):  # which rules most boards out
                continue
            shown = self.played(coachs_move, game, MOST_MOVES - SPARE_MOVES)
            can_be_done = self.is_done(shown.board) and shown.moves >= FEWEST_MOVES
            if can_be_done and not self._is_passed_blindly(game, rng, MOST_MOVES):
                return game

    def _is_passed_blindly(self, game: Game, rng: Random, most_moves: int) -> bool:
        return any(self.is_passed_by(way, game, most_moves) for way in blind_ways(rng))

    def played(self, way: Way, game: Game, most_moves: int = MOST_MOVES) -> Game:
        """Return a copy of the attempt, played on in that way to its end."""
        game = game.practice_copy()
        while game.moves < most_moves and not self.has_ended(game):
            game.move(way(game.board))
        return game

    def is_passed_by(self, way: Way, game: Game, most_moves: int = MOST_MOVES) -> bool:
        game = self.played(way, game, most_moves)
        # A loss has its faults at the end, and the first few settle it.
        shifts = (turn.shift for turn in reversed(list(game.turns())))
        verdicts = (verdict_on(s.direction, s.before, Coach().choose(s.before)) for s in shifts)
        return self.is_passed(game, verdicts)

    def has_ended(self, game: Game) -> bool:
        return self.is_done(game.board) or game.board.is_over or game.moves >= MOST_MOVES

    def is_passed(self, game: Game, verdicts: Iterable[Verdict]) -> bool:
        """Judge an attempt by its moves. A loss after good moves is bad luck, and passes too."""
        if not (self.is_done(game.board) or game.board.is_over):
            return False
        faults = (verdict.grade for verdict in verdicts if verdict.is_fault)
        return next(faults, Grade.INACCURACY) is Grade.INACCURACY and next(faults, None) is None


def coachs_move(board: Board) -> Direction:
    return cast(Direction, Coach().choose(board).move)


def nearly_full_chain(goal: int, rng: Random) -> Board:
    smallest = 128 if goal <= 4096 else 64  # a short chain has room to spare, so more is left to do
    chain = [goal >> step for step in range(1, goal.bit_length()) if goal >> step >= smallest]
    end = [smallest // part for part in rng.choice([[4], [4, 8], [8, 4], [8, 2], [16, 4]])]
    return chain_board([*chain, *end, *rng.choices([0, 2, 2, 4], k=4)])


def out_of_the_corner(rng: Random) -> Board:
    largest = rng.choice([128, 256, 512, 1024])
    row = [rng.choice([2, 4, 8]), largest, largest // rng.choice([2, 4]), rng.choice([4, 8, 16])]
    return chain_board([*row, *rng.choices([2, 4, 8, 16], k=3), *rng.choices([0, 0, 2, 4], k=5)])


def crowded(rng: Random) -> Board:
    largest = rng.choice([256, 512, 1024])
    rest = rng.choices([4, 8, 16, 32], k=4) + rng.choices([2, 4, 8, 16], k=7)
    return chain_board([largest, largest // 2, largest // 4, 32, *rest])


def finishing(goal: int) -> Drill:
    title = Phrase("Finish the {tile:d}", tile=goal)
    # Translators: a chain is a run of tiles side by side, each half of the one before.
    task = Phrase("Build up the small end of the chain, and merge it all into {tile:d}.", tile=goal)
    draft = partial(nearly_full_chain, goal)
    return Drill(str(goal), title, task, draft, lambda board: board.max_tile >= goal)


DRILLS = [
    Drill(
        "corner",
        Phrase("Get back to the corner"),
        Phrase("Bring your largest tile back into a corner."),
        out_of_the_corner,
        lambda board: facts.corner_of(board) is not None,
    ),
    Drill(
        "crowded",
        Phrase("Clear a crowded board"),
        PluralPhrase(
            "Merge until {count} cell is free.", "Merge until {count} cells are free.", CLEAR_CELLS
        ),
        crowded,
        lambda board: facts.free_cells(board) >= CLEAR_CELLS,
    ),
    *map(finishing, (2048, 4096, 8192, 16384, 32768)),
]


def drill_named(name: str) -> Drill:
    return next(drill for drill in DRILLS if drill.name == name)
