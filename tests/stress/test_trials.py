import os
import subprocess
import sys

import pytest

from tests.common import ROOT
from tests.stress.trials import TRIALS


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX resource limits")
@pytest.mark.parametrize("trial", TRIALS)
def test_a_quick_share_of_each_stress_trial(trial):
    command = [sys.executable, "-m", "tests.stress", "0.03", trial]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)
    assert f"{trial}: " in result.stdout, result.stderr
    assert "Traceback" not in result.stderr
