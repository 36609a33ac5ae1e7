import ast
import importlib
import re
import sys
import warnings
from itertools import count
from unittest.mock import Mock

import pytest

from game import Direction, Game
from tests.common import ROOT, played
from tests.support import MIDDLE, OVER, TRAP, board_of, run_python

RANDOM_PLAY = 1100


def output_of(name):
    run = f"runpy.run_path('examples/{name}.py', run_name='__main__')"
    return run_python(f"import runpy, sys; sys.path.append('examples'); {run}")


@pytest.mark.parametrize("name", ["corner_player", "expectimax", "compiled_expectimax", "uct"])
def test_it_beats_random_play(name):
    assert int(re.search(r"[\d,]+", output_of(name))[0].replace(",", "")) > 2 * RANDOM_PLAY


@pytest.mark.parametrize("path", sorted((ROOT / "examples").glob("*.py")), ids=lambda p: p.name)
def test_it_imports_only_public_names(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] in ("ai", "game", "ui"):
            public = getattr(importlib.import_module(node.module), "__all__", [])
            assert {alias.name for alias in node.names} <= set(public)


@pytest.fixture
def example(monkeypatch):
    """Imports an example as its neighbours do."""
    monkeypatch.syspath_prepend(ROOT / "examples")
    yield importlib.import_module
    for name in ("compiled_expectimax", "table_expectimax", "deepening"):
        sys.modules.pop(name, None)


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_the_table_changes_no_move(example):
    without = example("examples.compiled_expectimax").CompiledExpectimax(4)
    with_table, game = example("table_expectimax").TableExpectimax(4), Game.new(seed=1)
    boards = [played(game, 25, with_table).board for _ in range(4)]
    for board in [*boards, *map(board_of, [MIDDLE, TRAP, OVER])]:
        assert with_table.choose(board) == without.choose(board)


@pytest.mark.parametrize(("limit", "deepest"), [(0.0001, 1), (0.1, 3), (1, 4)])
def test_deepening_stops_before_a_search_that_would_pass_its_limit(
    example, monkeypatch, limit, deepest
):
    deepening, seconds = example("deepening"), []

    def search(_board, depth):
        seconds.append(0.00004 * 10**depth)
        return depth

    monkeypatch.setattr(deepening, "search", search)
    monkeypatch.setattr(deepening, "perf_counter", lambda: sum(seconds))
    assert deepening.Deepening(limit).choose(board_of(MIDDLE)).move == deepest


def test_uct_stops_before_its_limit(example, monkeypatch):
    uct = example("examples.uct")
    monkeypatch.setattr(uct, "process_time", count(0, 0.003).__next__)
    monkeypatch.setattr(uct, "playout", playout := Mock(return_value=1))
    assert isinstance(uct.UCT().choose(board_of(MIDDLE)).move, Direction)
    assert playout.call_count == 1 + 27  # one to compile it, then 3 ms each, for 80 ms


def test_the_compiled_playout_is_compared():
    assert output_of("compiled_playout").startswith("Monte Carlo 20 roomy against Monte Carlo 20: ")


def test_the_survivor_is_compared():
    assert output_of("survivor").startswith("survivor 20 moves_survived against Monte Carlo 20: ")


def test_the_courses_two_players_play_the_same_moves_and_the_second_compiles():
    scope = {"__name__": "course"}
    page = (ROOT / "docs/course.md").read_text("utf-8")
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.S)), scope)
    assert scope["Deeper"]().choose(board_of(MIDDLE)).move
    with warnings.catch_warnings(action="error"):
        plain, fast = (played(Game.new(seed=1), 60, scope[name](2)) for name in ("Mine", "Fast"))
    assert plain.steps == fast.steps
