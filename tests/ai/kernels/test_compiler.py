import os

import pytest

from ai.kernels import folder
from tests.support import copy_source, run_python

# The search is recursive, which is where a warm start is known to crash.
THINK = """
import numpy as np
from ai.expert.network import ExpertNetwork
from ai.ntuple.search import SearchLimits, Search, move_value
network = ExpertNetwork.of(np.zeros(sum(ExpertNetwork.table_sizes), np.int16))  # nothing to unpack
value = move_value(Search.new(network, SearchLimits(), 256, 0.1), 0x21, 0, 2, 1.0)
print(value, sum(move_value.stats.cache_hits.values()))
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


def test_a_cache_that_cannot_be_written_is_no_failure_and_progress_only_rises(tmp_path):
    (blocked := tmp_path / "file").touch()
    code = (
        "from ai import *; from game import *; from ai.kernels import preparation\n"
        "preparation.report = lambda t=0, share=None: share is None or print(f'{t!s:.5}', share)\n"
        "print(Coach().choose(Game.new().board).move)"
    )
    *reports, move = run_python(code, env=os.environ | {"MC2048_CACHE": str(blocked)}).splitlines()
    assert "Direction" in move
    for task in ("Unpac", "Build"):
        shares = [float(report[6:]) for report in reports if report.startswith(task)]
        assert shares == sorted(shares)
        assert shares[0] == 0 < 0.75 < shares[-1] < 1


def test_the_kernels_of_other_versions_are_removed(tmp_path):
    for name in ("kernels-0123456789abcdef", "kernels-of-mine"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "code").touch()
    folder.kernel_folder(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["kernels-of-mine"]


@pytest.mark.parametrize(
    ("source", "is_read"),
    [
        ("ai/expert/network.py", True),
        ("ai/kernels/chance.py", True),
        ("game/state.py", True),
        ("ai/montecarlo/method.py", False),
    ],
)
def test_the_cache_is_named_after_every_source_that_a_kernel_may_read(tmp_path, source, is_read):
    copy_source(tmp_path)
    before, path = folder.source_digest(tmp_path), tmp_path / source
    assert folder.kernel_folder(tmp_path / "cache").name == f"kernels-{before}"
    path.write_bytes(path.read_bytes() + b"# changed")
    assert (folder.source_digest(tmp_path) != before) == is_read


def test_the_prebuilt_kernels_are_the_best_that_the_cpu_can_run(tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "PREBUILT", tmp_path)
    assert folder.prebuilt_folder({"+avx2"}) is None
    ours, other_version = tmp_path / folder.folder_name(), tmp_path / "kernels-0123456789abcdef"
    kinds = {ours / "any": "", ours / "wide": "+avx2 +bmi", other_version / "near": "+avx2"}
    for kind, needs in kinds.items():
        kind.mkdir(parents=True)
        (kind / folder.NEEDS).write_text(needs)
    assert folder.prebuilt_folder({"+avx2", "-bmi"}) == ours / "any"
    assert folder.prebuilt_folder({"+avx2", "+bmi", "+fma"}) == ours / "wide"


def test_a_prebuilt_kernel_is_loaded_and_not_compiled(tmp_path):
    start = f"""
import numba, pathlib
from ai.kernels import folder
from ai.kernels.bitboard import tiles_from_64 as kernel
folder.PREBUILT = pathlib.Path({str(tmp_path)!r})
(kind := folder.PREBUILT / folder.folder_name() / "any").mkdir(parents=True, exist_ok=True)
(kind / folder.NEEDS).touch()
"""
    build = """
from desktop.prebuild import compile_into
compile_into(kind, [(kernel.__module__, kernel.__name__, (numba.int64,))])
"""
    use = "print(kernel(0x765), sum(kernel.stats.cache_hits.values()))"
    building = {"MC2048_CACHE": str(tmp_path / "a"), "NUMBA_CPU_NAME": "generic"}
    value, hits = run_python(start + build + use, env=os.environ | building).split()
    assert hits == "0"
    playing = {"MC2048_CACHE": str(tmp_path / "b")}
    assert run_python(start + use, env=os.environ | playing) == f"{value} 1"
