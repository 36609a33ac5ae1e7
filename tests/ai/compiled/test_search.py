import copy
import math
import random
import re
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from random import Random
from types import ModuleType

import numpy as np
import pytest
from loky.backend.reduction import dumps, loads

from ai import MonteCarlo, simulate
from ai.compiled import (
    LEFT,
    add_tile,
    calls,
    compiled,
    count_empty,
    decorator,
    outcomes,
    random_below,
    slide,
    tile_at,
)
from ai.compiled.decorator import WARNED
from ai.own.code import own_player
from examples.compiled_expectimax import CompiledExpectimax, best_move
from examples.expectimax import Expectimax
from examples.uct import UCT, playout
from game import Board, Game
from tests.common import ROOT, played
from tests.support import LAST_MOVE, MIDDLE, OPENING, OVER, TRAP, board_of, run_python

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")  # so nothing runs plain unseen

NUMBAS_WORDS = r"\n|nopython|Untyped|unify|signature|reflected|Literal|Tuple|\$|<class"
BOARD = board_of(MIDDLE)
WEIGHTS = np.arange(16.0).reshape(4, 4) / 7
SMALL_WEIGHTS = WEIGHTS.astype(np.float32)
ROWS = ((1, 2), (3, 4))
LISTED = [[1, 2], [3, 4]]
KNOWN = {1: 2}


@pytest.fixture(autouse=True)
def _nothing_warned(monkeypatch):
    monkeypatch.setattr(decorator, "WARNED", set())


def plainly(function, *args, **keywords):
    with decorator.as_plain_python():
        return function(*args, **keywords)


@compiled
def base_case_last(board, depth=2):
    if depth > 0:
        return max([base_case_last(slide(board, move)[0], depth - 1) / 3 for move in range(4)])
    return count_empty(board)


@compiled
def ping(board, *, depth=2, bonus=0):
    return pong(depth=depth - 1, board=board)[1] + bonus if depth else 1


@compiled
def pong(board, depth):
    after, points = slide(board, depth)
    return after, points + ping(after, depth=depth, bonus=0.25) + ping(after, depth=0)


@compiled
def furthest(board, depth):
    if depth:
        after, moves = furthest(slide(board, depth % 4)[0], depth - 1)
        return after, moves + 1
    return board, 0


@compiled
def first_change(board):
    for move in range(4):
        if slide(board, move)[0] != board:
            return slide(board, move)[0]
    return None


@compiled
def weighed(board, power=3):
    total = 0
    for row in range(4):
        for column in range(4):
            total += (WEIGHTS[row, column] * tile_at(board, row, column)) ** power
    return total * 0.9**power + ROWS[power % 2][1] + math.log2(tile_at(board, 3, 0) + 1)


@compiled
def all_outcomes(board):
    return outcomes(board)


@compiled
def judged(boards, judge, weights):
    return judge(boards[0]) + weights[1] * judge(boards[1])


@pytest.mark.parametrize(
    "function",
    [base_case_last, ping, first_change, weighed, all_outcomes],
    ids=lambda f: f.__name__,
)
def test_compiled_and_plain_give_the_same_answer(function):
    for board in map(board_of, [MIDDLE, OPENING, OVER, TRAP]):
        assert function(board) == plainly(function, board)


def test_arguments_may_be_keywords_tuples_arrays_and_marked_functions():
    assert last_legal_move(board=BOARD) == 3
    assert ping(bonus=0.5, board=BOARD, depth=3) == plainly(ping, BOARD, depth=3, bonus=0.5)
    for judge in (weighed, base_case_last):
        args = (BOARD, board_of(TRAP)), judge, WEIGHTS[1]
        assert judged(*args) == plainly(judged, *args)


def test_a_board_comes_back_as_a_board():
    after, moves = furthest(BOARD, 5)
    assert (type(after), type(moves)) == (Board, int)
    assert (after, moves) == plainly(furthest, BOARD, 5)


def test_a_generator_gives_the_same_numbers_and_ends_in_the_same_state():
    @compiled
    def drawn(board, rng, limit):
        return add_tile(board, rng), random_below(rng, limit)

    ours, theirs = Random(1), Random(1)
    for limit in (4, 2**31 + 5, 2**62 + 12345) * 3:
        assert playout(BOARD, ours) == plainly(playout, BOARD, theirs)
        assert drawn(BOARD, ours, limit) == plainly(drawn, BOARD, theirs, limit)
        assert ours.getstate() == theirs.getstate()
    unhurried = UCT(20, time_limit=math.inf)
    assert unhurried.choose(BOARD) == plainly(unhurried.choose, BOARD)


def test_the_compiled_expectimax_makes_the_moves_of_the_plain_one():
    plain, fast, game = Expectimax(depth=3), CompiledExpectimax(depth=3), Game.new(seed=1)
    boards = [played(game, 70, fast).board for _ in range(6)]
    for board in boards + [board_of(each) for each in (TRAP, LAST_MOVE, OVER)]:
        values = plain.values(board, 3)
        assert fast.choose(board).move == max(values, key=values.get, default=None)
        assert best_move(board, 3)[1] == max(values.values(), default=-1e6)


@pytest.mark.parametrize(
    "position", ["2 0 4/0 4 0/8 0 2", "32768 32768 65536 2/2 4 8 16/4 8 16 32/8 16 32 64"]
)
def test_other_sizes_and_huge_tiles_run_plain_and_say_so(position):
    values = Expectimax().values(board_of(position), 2)
    WARNED.clear()
    with pytest.warns(RuntimeWarning, match="only a 4x4 board"):
        assert best_move(board_of(position), 2)[1] == max(values.values())


def test_a_playout_may_call_a_search():
    @compiled
    def searching(board, _rng):
        return ping(board) + base_case_last(board)

    values = MonteCarlo(4, playout=searching).choose(BOARD).values
    for shift in BOARD.legal_shifts():
        assert values[shift.direction] == shift.points + plainly(searching, shift.board, None)


def test_threads_may_share_a_search():
    with ThreadPoolExecutor(3) as threads:
        assert set(threads.map(best_move, [BOARD] * 9, [3] * 9)) == {best_move(BOARD, 3)}


@compiled
def peeking(board, depth=2):
    return peeking_too(board, depth - 1) if depth else board.max_tile


@compiled
def peeking_too(board, depth):
    return peeking(board, depth)


@compiled
def last_legal_move(board):
    for move in range(4):
        if slide(board, move)[0] != board:
            found = move
    return found


@compiled
def trying(board):
    try:
        return tile_at(board, 3, 0) ** 6
    except Exception:
        return 0


@compiled
def summing(board):
    return sum(tile_at(board, 0, column) for column in range(4))


@compiled
def in_base_16(board):
    return sum([tile_at(board, c // 4, c % 4) * 16**c for c in range(16)])


@compiled
def either(board):
    return 2**20 + 1 if count_empty(board) else 0.5


@compiled
def cubed(_board, number):
    return number * number * number


@compiled
def halved_in_a_list(board):
    values = [0] * 4
    values[0] = 1 / count_empty(board)
    return values[0]


class Doubling(int):
    def __add__(self, other):
        return 2 * other


DOUBLING = Doubling(1)


def test_large_floats_stay_compiled_beside_a_float_that_may_be_whole():
    @compiled
    def snake(board):
        total = sum([tile_at(board, 3, 0) * 2.0**41 for _ in range(4)])
        return max(0, 1.5 * total) + either(board) * 2.0**60

    assert snake(BOARD) == plainly(snake, BOARD)


def unmarked(_board):
    return 1


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (peeking, r"'max_tile' .* line \d+ of test_search.py: return peeking_too"),
        (trying, "try statement"),
        (compiled(lambda board: summing(board)), r"write sum\(\[x for"),
        (compiled(lambda board: ~(count_empty(board) > 1) if count_empty(board) < 0 else 1), "not"),
        (compiled(lambda board: unmarked(board)), "unmarked"),
        (compiled(lambda board: LISTED[1][0]), r"LISTED is a list .* np.array.* line \d+"),
        (compiled(lambda board: KNOWN.get(1)), r"KNOWN is a dictionary .* table = {} .* line \d+"),
        (compiled(lambda board, table=KNOWN: len(table)), "an argument is a dictionary"),
        (compiled(lambda board: {1.0: 2}[1]), "a key must be"),
        (compiled(lambda board: board[3, 0]), "write tile_at"),
        (compiled(lambda board: math.comb(4, 2)), "math.comb is not among the functions"),
        (compiled(lambda board, weights=LISTED: weights[0]), "an argument is a list"),
        (compiled(lambda board: board if count_empty(board) else 0), "Board"),
        (compiled(lambda board: slide(slide(board, 3)[0], 3)[0] is slide(board, 3)[0]), "=="),
        (compiled(lambda board: SMALL_WEIGHTS[1, 1] * WEIGHTS[1, 1]), r"write float\(x\)"),
        (compiled(lambda board: random.randrange(1)), "random_below"),
        (compiled(lambda board: tile_at(board, 3, 0) * 4**30), "64 bits"),
        (compiled(lambda board: sum([tile_at(board, 3, 0) * 2**51 for _ in range(3)])), "64 bits"),
        (in_base_16, "64 bits"),
        (compiled(lambda board: cubed(board, either(board)) % 7), "53 bits"),
        (compiled(lambda board: np.array([either(board)])[0] ** 3 % 7), "write 0.0 for 0"),
        (compiled(lambda board: (WEIGHTS[1, 1] > 0) + (WEIGHTS[1, 2] > 0)), "truth values"),
        (compiled(lambda board: round(2.675 + count_empty(board), 2)), "round"),
        (compiled(lambda board: DOUBLING + count_empty(board)), "Doubling"),
        (halved_in_a_list, "a float would become a whole number"),
    ],
)
def test_what_would_differ_warns_once_and_runs_plain(function, cause):
    with pytest.warns(RuntimeWarning, match=cause) as warnings:
        assert function(BOARD) == function(BOARD) == plainly(function, BOARD)
    assert [warning.filename for warning in warnings] == [__file__]
    assert not re.search(NUMBAS_WORDS, str(warnings[0].message))


@pytest.mark.parametrize(
    ("function", "error"),
    [
        (compiled(lambda board: math.log2(tile_at(board, 0, 1))), ValueError),
        (compiled(lambda board: 1 / tile_at(board, 0, 1)), ZeroDivisionError),
        (lambda board: last_legal_move(board_of(OVER)), UnboundLocalError),
        (lambda board: furthest(board, -1), RecursionError),
    ],
)
def test_an_error_is_that_of_plain_python(function, error):
    with pytest.warns(RuntimeWarning, match=error.__name__), pytest.raises(error):
        function(BOARD)


def test_a_tile_that_outgrows_the_word_is_not_lost(monkeypatch):
    monkeypatch.setattr("ai.compiled.marks.LARGEST_SUM", 2**17)  # as after a long search
    board = board_of("32768 32768 0 0/0 0 0 0/0 0 0 0/0 0 0 0")
    with pytest.warns(RuntimeWarning, match="beyond 32768"):
        assert compiled(lambda board: slide(board, LEFT)[0])(board).max_tile == 65536


def test_an_array_is_never_changed_twice():
    @compiled
    def counting(board, counts):
        counts[0] += 1
        return tile_at(board, 3, 0) ** 6

    with pytest.warns(RuntimeWarning, match="64 bits"):
        assert counting(BOARD, counts := np.zeros(1)) == 2048**6
    assert counts[0] == 1


def test_an_array_from_outside_is_read_where_it_is():
    helper, shared = ModuleType("helper"), np.zeros(4)
    helper.rows, helper.either = (shared[::2],), either

    @compiled
    def reading(board, default=shared):
        return shared[2] + helper.rows[0][1] + default[2] + helper.either(board)

    @compiled
    def writing(board, counts):
        counts[2] += 1
        return reading(board)

    assert [writing(BOARD, shared) - 2**20 for _ in range(2)] == [4, 7]


def test_another_decorator_is_not_passed_over():
    @wraps(weighed)
    def doubled(board):
        return 2 * weighed(board)

    assert compiled(lambda board: doubled(board))(BOARD) == 2 * weighed(BOARD)


CELL = """
from dataclasses import dataclass
import numpy as np
from ai import Decision
from ai.compiled import compiled, count_empty

BONUS, WEIGHTS = 1, np.ones(2)

@compiled
def leaf(board):
    return WEIGHTS[0] * count_empty(board) + BONUS

@compiled
def search(board, depth):
    return search(board, depth - 1) if depth else leaf(board)

class Mine:
    def choose(self, board):
        return search(board, 1)
"""


def notebook():
    exec(CELL, names := {"__name__": "__main__"})
    return names


def test_an_edit_in_a_notebook_is_seen():
    names = notebook()
    for edit, answer in [
        ("", 7),
        ("BONUS = 2", 8),
        ("WEIGHTS[0] = 2", 14),
        ("@compiled\ndef leaf(board): return -1", -1),
    ]:
        exec(edit, names)
        assert names["search"](BOARD, 2) == answer


def test_it_says_when_a_changing_value_has_it_compiled_again_and_again(monkeypatch):
    monkeypatch.setattr(calls, "TOO_OFTEN", 2)
    names = notebook()
    names["BONUS"] = 10
    assert names["leaf"](BOARD) == 16
    names["BONUS"] = 20
    with pytest.warns(RuntimeWarning, match="pass that as an argument"):
        assert names["leaf"](BOARD) == 26


def test_copies_of_a_player_share_their_machine_code():
    player = notebook()["Mine"]()
    answer, before = player.choose(BOARD), len(calls.VERSIONS)
    for other in (copy.deepcopy(player), loads(dumps(player)), notebook()["Mine"]()):
        assert other.choose(BOARD) == answer
    assert len(calls.VERSIONS) == before > 0


def test_workers_play_a_named_file_as_this_process_does():
    named = own_player(f"{ROOT / 'examples' / 'compiled_expectimax.py'}:CompiledExpectimax")
    here, there = (
        [game.score for game in simulate(player, 3, seed=1, max_moves=40, jobs=jobs).games]
        for player, jobs in [(CompiledExpectimax(), 1), (named, 2)]
    )
    assert here == there


def test_without_numba_it_warns_once_and_runs_plain():
    code = f"""
import sys, warnings
sys.modules["numba"] = None
from examples.compiled_expectimax import best_move
from game import Board
with warnings.catch_warnings(record=True, action="always") as caught:
    print({{best_move(Board({BOARD.rows}), 2) for _ in range(2)}}, *(w.message for w in caught))
"""
    warning = "best_move runs as plain Python: Numba is not installed."
    assert run_python(code).strip() == f"{{{best_move(BOARD, 2)}}} {warning}"
