"""2048 for reinforcement learning: `gymnasium.make("ai.environment:mc2048/2048-v1")`."""

import warnings
from functools import partial
from typing import Any

import gymnasium

from ai.environment.autoreset import NEXT_STEP, mode_settings
from ai.environment.single import Environment, EnvironmentV1
from ai.kernels import has_numba, numba_trouble

__all__ = ["Environment", "EnvironmentV1"]


def make_vector(num_envs: int, autoreset_mode: object = NEXT_STEP, **settings: Any) -> Any:
    """Return what `make_vec` gives for v1. It plays the same games with or without Numba."""
    if has_numba():
        from ai.environment.vector import VectorEnvironment

        return VectorEnvironment(num_envs, autoreset_mode, **settings)
    warnings.warn(f"{numba_trouble()}, so the games are stepped one by one, slowly", stacklevel=3)
    make_one = partial(gymnasium.make, "mc2048/2048-v1", **settings)
    return gymnasium.vector.SyncVectorEnv([make_one] * num_envs, **mode_settings(autoreset_mode))


gymnasium.register("mc2048/2048-v0", f"{__name__}:Environment")
gymnasium.register(
    "mc2048/2048-v1", f"{__name__}:EnvironmentV1", vector_entry_point=f"{__name__}:make_vector"
)
