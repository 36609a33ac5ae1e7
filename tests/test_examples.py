import ast
import importlib
import re
import warnings

import pytest

from game import Game
from tests.common import ROOT, played
from tests.support import run_python

RANDOM_PLAY = 1100


def output_of(name):
    return run_python(f"import runpy; runpy.run_path('examples/{name}.py', run_name='__main__')")


@pytest.mark.parametrize(
    "name", ["corner_player", "expectimax", "compiled_expectimax", "uct", "learner"]
)
def test_it_beats_random_play(name):
    if name == "learner":
        pytest.importorskip("gymnasium")
    assert int(re.search(r"[\d,]+", output_of(name))[0].replace(",", "")) > 2 * RANDOM_PLAY


@pytest.mark.parametrize("path", sorted((ROOT / "examples").glob("*.py")), ids=lambda p: p.name)
def test_it_imports_only_public_names(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] in ("ai", "game", "ui"):
            public = getattr(importlib.import_module(node.module), "__all__", [])
            assert {alias.name for alias in node.names} <= set(public)


def test_the_compiled_playout_is_compared():
    assert output_of("compiled_playout").startswith("Monte Carlo 20 roomy against Monte Carlo 20: ")


def test_the_survivor_is_compared():
    assert output_of("survivor").startswith("survivor 20 moves_survived against Monte Carlo 20: ")


def test_the_courses_two_players_play_the_same_moves_and_the_second_compiles():
    scope = {"__name__": "course"}
    for code in re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/course.md").read_text("utf-8"), re.S
    ):
        exec(code, scope)
    with warnings.catch_warnings(action="error"):
        plain, fast = (played(Game.new(seed=1), 60, scope[name](2)) for name in ("Mine", "Fast"))
    assert plain.steps == fast.steps
