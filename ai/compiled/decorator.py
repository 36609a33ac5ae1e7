"""The mark `@compiled`, and the choice between machine code and plain Python at each call."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from random import Random
from typing import Any, TypeVar, cast

from ai.compiled.marks import RunPlainError, fits_in_a_word, flattened, warn_about
from ai.kernels import numba_trouble
from game import Board

Function = TypeVar("Function", bound=Callable[..., Any])

IS_PLAIN = ContextVar("is_plain", default=False)  # while a marked function runs as plain Python
WARNED: set[tuple[str, str]] = set()


def compiled(function: Function) -> Function:
    """Mark a function for compiling. Each function of your own that it calls needs the mark too."""
    vars(function)["is_compiled"] = True

    @wraps(function)
    def marked(*args: Any, **keywords: Any) -> Any:
        return function(*args, **keywords) if is_plain() else call(function, args, keywords)

    return cast(Function, marked)


def is_plain() -> bool:
    # A marked function travels to workers with what it names, and a ContextVar cannot travel.
    return IS_PLAIN.get()


def call(function: Any, args: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
    """Run the function as machine code if its arguments allow that, and otherwise as it is."""
    given = list(flattened([*args, *keywords.values()]))
    if not any(isinstance(value, Board) for value in given):
        return function(*args, **keywords)
    if all(map(suits_machine_code, given)):
        try:
            return call_compiled(function, args, keywords)
        except RunPlainError as cause:
            warn_once(function, str(cause))
    elif not all(fits_in_a_word(value) for value in given if isinstance(value, Board)):
        warn_once(function, "only a 4x4 board whose tiles add up to at most 64,512 is compiled")
    with as_plain_python():  # or each function that it calls would try again, and warn again
        return function(*args, **keywords)


@contextmanager
def as_plain_python() -> Iterator[None]:
    """Within this block, marked functions run as they are written."""
    before = IS_PLAIN.set(True)
    try:
        yield
    finally:
        IS_PLAIN.reset(before)


def call_compiled(function: Any, args: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
    if trouble := numba_trouble():
        raise RunPlainError(str(trouble))
    from ai.compiled.calls import Runner, arguments_of  # it loads Numba

    values = arguments_of(function, args, keywords)
    return Runner(function, values)(*values)


def suits_machine_code(value: object) -> bool:
    """Return False also for a subclass of `Board` or `Random`, whose methods must be called."""
    if isinstance(value, Board):
        return type(value) is Board and fits_in_a_word(value)
    return type(value) is Random or not isinstance(value, Random)


def warn_once(function: Any, cause: str) -> None:
    name = getattr(function, "__name__", type(function).__name__)
    is_ours = function.__module__ == "ai.montecarlo.playouts"  # Monte Carlo says so itself
    if not is_ours and (name, cause) not in WARNED:
        WARNED.add((name, cause))
        warn_about(function, f"{name} runs as plain Python: {cause}")
