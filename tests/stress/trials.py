"""The trials by name."""

import os
from random import Random
from unittest.mock import patch

from tests.common import scratch_home
from tests.stress import inputs, monkey, processes, scale, tournaments

TRIALS = {
    "kills": processes.kills,
    "upgrades": processes.upgrade_kills,
    "writers": processes.two_writers,
    "windows": processes.many_windows,
    "faults": processes.faults,
    "tournaments": tournaments.resumed,
    "monkey": monkey.monkey,
    "typing": monkey.typing_monkey,
    "scale": scale.large_stores,
    "fuzz": inputs.fuzz,
    "limits": inputs.limits,
    "arguments": inputs.bad_arguments,
}


def run(name: str, share: float) -> str:
    with scratch_home() as home, patch.dict(os.environ, SDL_VIDEODRIVER="dummy"):
        return TRIALS[name](share, home, Random(name))
