import runpy

import pytest

from tests.common import ROOT
from tests.support import DOWN, LEFT, MIDDLE, RIGHT, board_of, run, run_python

LEARNER = "examples/learner.py:Learner"
RANDOM_PLAY = 1100


def test_what_it_learned_beats_random_play_without_gymnasium(home):
    pytest.importorskip("gymnasium")
    report = run_python("import runpy; runpy.run_path('examples/learner.py', run_name='__main__')")
    assert str(home / "learner.json") in report
    # On the seeds that it was scored on, the saved player must repeat that score.
    score = run_python(f"""
import sys
sys.modules["gymnasium"] = None
from ai import simulate
from ai.own.code import own_player
print(f"{{simulate(own_player('{LEARNER}'), games=20, seed=1000, jobs=1).mean_score:,.0f}}")
""")
    assert report.startswith(f"Mean score {score} ")
    assert int(score.replace(",", "")) > 2 * RANDOM_PLAY


def test_what_an_earlier_release_saved_means_the_same(home):
    home.mkdir()
    # A weight for an edge that holds two 4s at its end, and one for an empty inner line.
    (home / "learner.json").write_text("[[[true, 0, 0, 4, 4], 100.5], [[false, 0, 0, 0, 0], 1]]")
    learner = runpy.run_path(ROOT / "examples/learner.py")["Learner"]()
    decision = learner.choose(board_of("2 2 4 0/0 0 0 0/0 0 0 0/0 0 0 0"))
    assert decision.values == {LEFT: 4 + 100.5 + 3, RIGHT: 4 + 100.5 + 3, DOWN: 2}


@pytest.mark.parametrize(
    ("saved", "cause"), [(None, "nothing has been learned yet"), ("[[[true, 2", "is damaged")]
)
def test_it_says_how_to_learn(home, saved, cause):
    if saved:
        home.mkdir()
        (home / "learner.json").write_text(saved)
    result = run("hint", MIDDLE, "--ai", LEARNER, cwd=ROOT)
    assert result.returncode != 0
    assert f"{cause}; run python" in result.stderr.splitlines()[-1]
