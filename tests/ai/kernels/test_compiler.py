import os
import shutil

import pytest

from ai.kernels import compiler
from benchmarks.common import ROOT
from tests.support import run_python

# The search is recursive, which is where a warm start is known to crash.
THINK = """
import numpy as np
from ai.expert import features, player, search, view
from game import Game, Direction
view.load_weights = lambda *_: np.zeros(sum(features.SIZES), np.int16)  # nothing to unpack
board = view.View(player.SHIPPED_WEIGHTS, Game.new(seed=1).board, {Direction.LEFT: 0})
value = search.at_depth(board, 3)
print(list(value.values()), sum(search.expected.stats.cache_hits.values()))
"""


def test_the_cache_is_used_and_a_damaged_one_is_made_again(tmp_path):
    environment = os.environ | {"MC2048_CACHE": str(tmp_path)}
    cold = run_python(THINK, env=environment)
    assert cold.endswith(" 0")
    assert run_python(THINK, env=environment) == cold[:-1] + "1"
    for file in tmp_path.glob("kernels-*/*"):
        data = bytearray(file.read_bytes())
        data[len(data) // 8] ^= 1
        file.write_bytes(data)
    assert run_python(THINK, env=environment) == cold


def test_a_cache_that_cannot_be_written_is_no_failure(tmp_path):
    (blocked := tmp_path / "file").touch()
    code = "from ai import *; from game import *; print(Expert(1).choose(Game.new().board).move)"
    assert "Direction" in run_python(code, env=os.environ | {"MC2048_CACHE": str(blocked)})


def test_case_27_the_kernels_of_other_versions_are_removed(tmp_path):
    for name in ("kernels-0123456789abcdef", "kernels-of-mine"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "code").touch()
    compiler.kernel_folder(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["kernels-of-mine"]


@pytest.mark.parametrize("source", ["expert/stages.py", "montecarlo/kernel.py", "kernels/bits.py"])
def test_the_cache_is_named_after_every_source_that_a_kernel_may_read(tmp_path, source):
    for package in ("ai", "game"):
        shutil.copytree(
            ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("*.weights")
        )
    code = (
        f"import sys, pathlib; sys.path.insert(0, {str(tmp_path)!r})\n"
        "from ai.kernels.compiler import kernel_folder; print(kernel_folder(pathlib.Path('none')))"
    )
    before = run_python(code)
    with (tmp_path / "ai" / source).open("a") as file:
        file.write("# changed")
    assert run_python(code) != before
