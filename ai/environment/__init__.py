"""2048 for reinforcement learning: `gymnasium.make("ai.environment:mc2048/2048-v1")`."""

import warnings
from functools import partial
from typing import Any

import gymnasium
from gymnasium.vector import AutoresetMode, SyncVectorEnv

from ai.environment.single import Environment
from ai.kernels import numba_trouble
from game.errors import InputError, quoted

__all__ = ["Environment"]

NAME = "mc2048/2048-v1"


def make_vector(
    num_envs: int, autoreset_mode: object = AutoresetMode.NEXT_STEP, **settings: Any
) -> Any:
    """Return what `make_vec` gives. It plays the same games with or without Numba."""
    try:
        mode = AutoresetMode(autoreset_mode)
    except ValueError:
        raise InputError(
            f"autoreset_mode is NextStep, SameStep or Disabled, not {quoted(autoreset_mode)}"
        ) from None
    if trouble := numba_trouble():
        warnings.warn(f"{trouble} So the games are stepped one by one, slowly.", stacklevel=3)
        make_one = partial(gymnasium.make, NAME, **settings)
        return SyncVectorEnv([make_one] * num_envs, autoreset_mode=mode)
    from ai.environment.vector import VectorEnvironment

    return VectorEnvironment(num_envs, mode, **settings)


gymnasium.register(NAME, f"{__name__}:Environment", vector_entry_point=f"{__name__}:make_vector")
