"""What a student changes in the method takes effect everywhere."""

import json
import subprocess
import sys

import pytest

from ai import MonteCarlo, simulate
from ai.montecarlo import method
from ai.montecarlo.insight import insight_into
from examples.survivor import Survivor
from game import Game
from tests.common import ROOT, played
from tests.support import LEFT, MIDDLE, RIGHT, TRAP, board_of, copy_source

# It runs the three commands in one process, with the window's rig in place of a screen.
COMMANDS = """
import math
from ai import MonteCarlo
from game import Game
from game.storage.store import Store
from tests.ui.window.rig import Rig
from ui.window.context import Autoplay
from ui.cli import main

main(["hint", "%s", "--simulations", "200", "--json"])
main(["simulate", "--simulations", "200,2500,2501", "--games", "1", "--seed", "1", "--json"])
window = Rig(Store(), Game.new(seed=1), Autoplay(MonteCarlo(200), math.inf))
window.until(lambda scene: scene.board.is_over)
print(window.game.score)
"""


def output_after_edit(folder, file, old, new, code):
    copy_source(folder)
    source = (path := folder / "ai" / "montecarlo" / file).read_text("utf-8")
    assert source.count(old) == 1
    path.write_text(source.replace(old, new), "utf-8")
    output = subprocess.check_output([sys.executable, "-c", code], cwd=folder, text=True)
    return list(map(json.loads, output.splitlines()))


def test_min_for_max_is_obeyed_by_hint_watch_and_simulate_at_any_number(tmp_path):
    code = f"import sys; sys.path.append({str(ROOT)!r})\n{COMMANDS % MIDDLE}"
    hint, batch, watched = output_after_edit(tmp_path, "method.py", "= max(", "= min(", code)
    assert hint["move"] == min(hint["values"], key=hint["values"].get)
    scores = [run["mean_score"] for run in batch["runs"]]
    assert max(scores) < 1000  # even random moves make more
    assert watched == scores[0]


def test_an_edit_to_the_plain_playout_is_obeyed_when_it_is_asked_for(tmp_path):
    old, new = "points += shift.points", "points += 1"
    arguments = ["hint", "2 0 0/0 0 0/0 0 0", "--playout", "plain", "--simulations", "40", "--json"]
    code = f"from ui.cli import main; main({arguments})"
    (edited,) = output_after_edit(tmp_path, "playouts.py", old, new, code)
    usual = MonteCarlo(40, playout="plain").choose(board_of(arguments[1]))
    assert 10 < edited["values"]["right"] < usual.values[RIGHT] / 3


@pytest.mark.parametrize(
    ("owner", "name", "patch"),
    [
        (MonteCarlo, "value", lambda _, first_move, tally: -tally.mean),
        (method, "split", lambda simulations, moves: 1),
    ],
)
def test_a_function_that_is_patched_in_a_notebook_is_obeyed(monkeypatch, owner, name, patch):
    usual = simulate(MonteCarlo(50), 1, seed=1, jobs=1).mean_score
    monkeypatch.setattr(owner, name, patch)
    game = played(Game.new(seed=1), player=MonteCarlo(50, seed=1))
    assert simulate(MonteCarlo(50), 1, seed=1, jobs=1).mean_score == game.score != usual


def test_a_subclass_values_a_move_by_the_moves_survived():
    board = board_of("0 0 0 0/0 0 0 0/0 0 0 0/1024 1024 0 0")
    assert 50 < Survivor().choose(board).values[LEFT] < 200  # and none of the 2048 points
    assert Survivor().choose(board_of(TRAP)).values[LEFT] == 1
    *_, insight = insight_into(Survivor(), board)
    shown = {branch.move: branch.means[-1] for branch in insight.branches}
    assert shown == Survivor().choose(board).values
