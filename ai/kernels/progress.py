"""Follows Numba as it compiles, and reports what share of a kernel's code is done."""

from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any

from numba.core import event

from ai.kernels import preparation
from game.words import Phrase

TASK = Phrase("Building the AI for this computer")
SMALLEST_MEASURED = 2000  # bytes of bytecode. A smaller kernel is done before a bar could be read


class CompileProgress(event.Listener):
    """Numba compiles a kernel's helpers first, one inside the other, and announces each."""

    def __init__(self) -> None:
        self.depth = 0
        self.sizes: dict[object, int] = {}  # of the outermost kernel, and all that it calls
        self.done: set[object] = set()

    def on_start(self, compiling: Any) -> None:
        if not self.depth:
            functions = functions_behind(compiling.data["dispatcher"].py_func, set())
            self.sizes = {function: len(function.__code__.co_code) for function in functions}
            self.report()
        self.depth += 1

    def on_end(self, compiling: Any) -> None:
        self.depth -= 1
        self.done.add(compiling.data["dispatcher"].py_func)
        if self.depth:
            self.report()
        else:
            self.done.clear()
            preparation.report()

    def report(self) -> None:
        total = sum(self.sizes.values())
        done = sum(size for function, size in self.sizes.items() if function in self.done)
        preparation.report(TASK, done / total if total >= SMALLEST_MEASURED else None)


def functions_behind(function: FunctionType, seen: set[object]) -> Iterator[FunctionType]:
    """Yield the function, and once each of those that it calls, directly or not."""
    seen.add(function)
    yield function
    for name in names_in(function.__code__):
        called = function.__globals__.get(name)
        called = getattr(called, "py_func", called)
        if isinstance(called, FunctionType) and called not in seen:
            yield from functions_behind(called, seen)


def names_in(code: CodeType) -> list[str]:
    """Return the global names that the code uses, also inside its comprehensions."""
    inner = [each for each in code.co_consts if isinstance(each, CodeType)]
    return [*code.co_names, *(name for each in inner for name in names_in(each))]


event.register("numba:compile", CompileProgress())
