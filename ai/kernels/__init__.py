"""What the compiled parts of every player share."""

from functools import cache

from game.errors import InputError

compiling: set[str] = set()  # the names of the kernels that are being compiled just now


@cache
def has_numba() -> bool:
    """It has no wheel for some machines."""
    try:
        import numba  # noqa: F401
    except ImportError:
        return False
    return True


def check_trained_player(name: str, size: int) -> None:
    """The networks know one size, and run only as kernels."""
    if size != 4:
        raise InputError(f"{name} plays only 4x4, not {size}x{size}; Monte Carlo plays any size")
    if not has_numba():
        raise InputError(f"{name} needs Numba, which is not installed on this machine")
