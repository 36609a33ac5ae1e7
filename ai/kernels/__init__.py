"""What the compiled parts of every player share."""

from functools import cache


@cache
def has_numba() -> bool:
    """It has no wheel for some machines."""
    try:
        import numba  # noqa: F401
    except ImportError:
        return False
    return True
