"""Likely slips with the Python interface: each works, or says what to write instead."""

import json
import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pytest

from ai import Decision, Expert, MonteCarlo, simulate
from game import Block, Board, Direction, Game
from game.formats.record import write_record
from tests.support import LEFT, MIDDLE, board_of

BOARD = board_of(MIDDLE)
ROWS = [list(row) for row in BOARD.rows]


def one_game(player, **settings):
    return simulate(player, **({"games": 1, "seed": 3, "jobs": 1} | settings)).games[0]


class Answers:
    def __init__(self, answer):
        self.answer = answer

    def choose(self, board):
        return self.answer


class First:
    def choose(self, board):
        return Decision(board.legal_moves()[0])


@pytest.mark.parametrize("number", [np.int64, np.uint8, np.int32])
def test_numpy_integers_are_whole_numbers(number):
    game = Game.new(number(4), number(7))
    assert json.loads(write_record(game)) == json.loads(write_record(Game.new(4, 7)))
    assert MonteCarlo(number(200), number(9), threads=number(1)).choose(BOARD) == MonteCarlo(
        200, 9
    ).choose(BOARD)
    assert Expert(number(2)).choose(BOARD) == Expert(2).choose(BOARD)
    settings = {"games": 200, "seed": 100, "size": 3, "max_moves": 2, "jobs": 1}
    numbers = {name: number(value) for name, value in settings.items()}
    assert one_game(First(), **numbers)[:5] == one_game(First(), **settings)[:5]


@pytest.mark.parametrize("rows", [ROWS, np.array(ROWS), np.array(ROWS, float), np.float32(ROWS)])
def test_lists_and_arrays_are_rows(rows):
    assert repr(Board.from_rows(rows)) == repr(Board(rows)) == repr(BOARD)


def test_a_named_tuple_or_a_frozen_class_gets_the_games_seed():
    def choose(self, board):
        seen.add(self.seed)
        return First().choose(board)

    class Tuple(NamedTuple):
        seed: int = 0

    @dataclass(frozen=True, slots=True)
    class Frozen:
        seed: int = 0

    for kind in (Tuple, Frozen):
        seen, kind.choose = set(), choose
        one_game(kind())
        assert seen == {3}


def test_a_players_own_names_are_its_own():
    class Mine(First):
        threads = "of thought"

        def prepare(self):
            assert (self.threads, self.seed()) == ("of thought", "sown")

        def seed(self):
            return "sown"

        def name(self): ...

        def depth(self): ...

        def choose(self, board):
            self.prepare()
            return super().choose(board)

    run = simulate(Mine(), 1, jobs=1)
    assert (run.ai, run.depth, run.games[0].over) == ("Mine", None, True)


@pytest.mark.parametrize("number", [float, np.float32, np.uint8])
def test_a_playout_may_return_any_number_and_never_gets_an_empty_board(number):
    def playout(board, rng):
        return number(20 * math.log2(board.max_tile))

    assert MonteCarlo(8, playout=playout).choose(BOARD).values[LEFT] == 220
    assert one_game(MonteCarlo(4, playout=playout), max_moves=5).moves == 5


def test_a_playout_may_rule_a_move_out_with_minus_infinity():
    player = MonteCarlo(8, playout=lambda board, rng: 0 if board[0, 3] == 0 else -math.inf)
    assert player.choose(BOARD).values[Direction.RIGHT] == -math.inf


class FixedSeed(First):
    seed = property(lambda self: 1)


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda: Game(BOARD).move("up"), "Direction.UP"),
        (lambda: Game(BOARD).move(0), "Direction.LEFT"),
        (lambda: BOARD.shift("right"), "Direction.RIGHT"),
        (lambda: BOARD.can_move("down"), "Direction.DOWN"),
        (lambda: Game(BOARD).move(Decision(LEFT)), "not a Direction"),
        (lambda: BOARD[0][0], r"board\[0, 0\]"),
        (lambda: BOARD[1:], r"board\[0, 0\]"),
        (lambda: [max(row) for row in BOARD], r"board\.rows"),
        (lambda: 2048 in BOARD, r"board\.rows"),
        (lambda: Game(ROWS), r"Board.from_rows\(rows\)"),
        (lambda: Game(4), "a Board is needed"),
        (lambda: Game(Block(BOARD.rows)), "a Board is needed"),
        (lambda: Board(MIDDLE), "list of at least two rows"),
        (lambda: Board(((2, 0, 0), (0, 0, 0), (0, 0))), "Row 3 has 2 cells"),
        (lambda: one_game(First(), executor=ThreadPoolExecutor), r"ThreadPoolExecutor\(\)"),
        (lambda: MonteCarlo(playout=lambda board, rng: np.ones(2)).choose(BOARD), "as a number"),
        (lambda: Board(4), "list of at least two rows"),
        (lambda: Board.from_rows([2, 0, 0, 0] * 4), "list of at least two rows"),
        (lambda: Board([[2, 0], [0, 2.5]]), "Row 2, column 2"),
        (lambda: Board([[2, 0], [0, math.nan]]), "Row 2, column 2"),
        (lambda: MonteCarlo(8).choose(Game(BOARD)), "game.board"),
        (lambda: Expert().choose(ROWS), "from_rows"),
        (lambda: Expert(weights=3), "name of a file"),
        (lambda: MonteCarlo(playout="wise"), "function of"),
        (lambda: MonteCarlo(playout=lambda board, rng: None).choose(BOARD), "return its points"),
        (lambda: MonteCarlo(playout=lambda board, rng: math.nan).choose(BOARD), "not nan"),
        (lambda: MonteCarlo(playout=lambda board, rng: "1").choose(BOARD), "return its points"),
        (lambda: MonteCarlo(playout=lambda board, rng: 10**400).choose(BOARD), "too large"),
        (lambda: one_game(MonteCarlo), r"write MonteCarlo\(\)"),
        (lambda: one_game("expert"), "method choose"),
        (lambda: one_game([First(), First()]), "one object"),
        (lambda: one_game(First().choose), "method choose"),
        (lambda: one_game(Answers(Direction.UP)), r"return Decision\(Direction.UP\)"),
        (lambda: one_game(Answers(None)), r"return Decision\("),
        (lambda: one_game(Answers(Decision("up"))), "Direction.UP"),
        (lambda: one_game(FixedSeed()), "plain attribute"),
        (lambda: one_game(First(), progress=True), "function of a game"),
        (lambda: one_game(First(), executor=4), "jobs=N"),
    ],
)
def test_the_rest_say_what_to_write(slip, advice):
    with pytest.raises(ValueError, match=advice):
        slip()
