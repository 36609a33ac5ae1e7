"""The speed of the vector environment: `python -m benchmarks.environment`.

The native kind, with and without afterstates, and the sync kind play the same random games. They
take turns, so that a busy machine slows them all.
"""

from functools import partial
from statistics import median
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from tests.common import timed

GAMES = 1024
ROUNDS, STEPS = 7, 150  # A random game lasts about 140 steps, so each round has its autoresets.
KINDS: dict[str, dict[str, Any]] = {
    "native": {},
    "native with afterstates": {"afterstates": True},
    "sync": {"vectorization_mode": "sync"},
}
# A kind, its baseline, and how many times as fast as that it must be.
TARGETS = [("native", "sync", 100), ("native with afterstates", "native", 1 / 3)]


def play(environment: Any, actions: NDArray[np.int64], ends: list[int]) -> None:
    """Make the steps, and note how many episodes end in each."""
    for action in actions:
        _, _, terminated, truncated, _ = environment.step(action)
        ends.append(int(np.count_nonzero(terminated | truncated)))


def main() -> None:
    environments = {
        kind: gymnasium.make_vec("ai.environment:mc2048/2048-v1", GAMES, **settings)
        for kind, settings in KINDS.items()
    }
    warm_up, *rounds = np.random.default_rng(0).integers(4, size=(1 + ROUNDS, STEPS, GAMES))
    for environment in environments.values():
        environment.reset(seed=0)
        play(environment, warm_up, [])  # This compiles, and brings the games to different stages.

    seconds: dict[str, list[float]] = {kind: [] for kind in KINDS}
    ends: dict[str, list[int]] = {kind: [] for kind in KINDS}
    for actions in rounds:
        for kind, environment in environments.items():
            seconds[kind].append(timed(partial(play, environment, actions, ends[kind])))

    for kind in KINDS:
        speed = GAMES * STEPS / median(seconds[kind])
        print(f"{kind:23} {speed:12,.0f} steps a second, with {sum(ends[kind]):,} autoresets")
    for kind, baseline, target in TARGETS:
        ratios = [theirs / ours for theirs, ours in zip(seconds[baseline], seconds[kind])]
        print(
            f"With {GAMES:,} games, {kind} is {median(ratios):.3g} times as fast as {baseline} "
            f"({min(ratios):.3g} to {max(ratios):.3g} in {ROUNDS} rounds; "
            f"the target is {target:.3g})."
        )


if __name__ == "__main__":
    main()
