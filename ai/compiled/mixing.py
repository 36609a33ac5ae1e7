"""Follows values through a program, to find where one type of Numba's stands for two of Python's.

Numba gives each variable one type. After `best = 0` and `best = 0.5` it is a float throughout, so
arithmetic that Python does exactly, with whole numbers, is rounded once it passes 2**53. Nor does
Numba tell NumPy's numbers from Python's, which act differently beside a `float32`. The same goes
for what is worked out from such a variable, in any function.
"""

from collections.abc import Hashable, Iterable
from ctypes import c_bool

Place = Hashable  # a variable, all lists of one type, or a function's arguments or result


class Mixing:
    """Collects how one sort of value flows while a program is compiled, and then says where to."""

    def __init__(self) -> None:
        self._flows: list[tuple[set[Place], Place]] = []
        self._questions: list[tuple[Place, c_bool]] = []

    def flows(self, sources: Iterable[Place], target: Place) -> None:
        """Note that the target may hold such a value if all the sources may, or there are none."""
        self._flows.append((set(sources), target))

    def may_reach(self, place: Place) -> c_bool:
        """Return where the answer will be after `settle`. Machine code can read it there."""
        self._questions.append((place, answer := c_bool()))
        return answer

    def settle(self) -> None:
        mixed: set[Place] = set()
        while new := {target for sources, target in self._flows if sources <= mixed} - mixed:
            mixed |= new
        for place, answer in self._questions:
            answer.value = place in mixed
