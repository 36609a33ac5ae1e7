"""`python -m tests.stress [SHARE] [TRIAL ...]`, on Linux or macOS. A share of 1 is all."""

import sys

from tests.stress.trials import TRIALS, run

if __name__ == "__main__":
    share = float(sys.argv[1]) if sys.argv[1:] else 1.0
    for name in sys.argv[2:] or TRIALS:
        print(f"{name}: {run(name, share)}", flush=True)
