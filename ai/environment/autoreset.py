"""Gymnasium's autoreset modes, which say when a game that has ended is followed by a new one."""

from typing import Any

import gymnasium

from game.errors import InputError, quoted

# These are the values of `AutoresetMode`, which Gymnasium 1.0 does not have.
MODES = NEXT_STEP, SAME_STEP, DISABLED = "NextStep", "SameStep", "Disabled"


def mode_name(mode: object) -> str:
    """Return which of the modes this is. It may be an `AutoresetMode`, or the value of one."""
    name = getattr(mode, "value", mode)
    if name not in MODES:
        raise InputError(f"autoreset_mode is NextStep, SameStep or Disabled, not {quoted(mode)}")
    return str(name)


def mode_settings(mode: object) -> dict[str, Any]:
    """Return the mode as the installed Gymnasium wants it, in keywords and in metadata."""
    name = mode_name(mode)
    if hasattr(gymnasium.vector, "AutoresetMode"):
        return {"autoreset_mode": gymnasium.vector.AutoresetMode(name)}
    if name != NEXT_STEP:
        raise InputError(f"the mode {name} needs Gymnasium 1.1; run pip install -U gymnasium")
    return {}
