"""A `Direction` in machine code: the number of its move, of a type that is no number."""

# mypy: allow-subclassing-any, allow-untyped-decorators

import operator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numba
from numba import types
from numba.core.imputils import lower_constant
from numba.extending import (
    NativeValue,
    box,
    intrinsic,
    models,
    overload,
    register_model,
    typeof_impl,
    unbox,
)

from ai.compiled.board_type import last_argument
from ai.compiled.frame import WORD
from ai.compiled.kinds import WHOLE, bare, boxed
from game import Direction
from game.board import DIRECTIONS


class DirectionType(types.Type):
    pass


DIRECTION = DirectionType("Direction")


@dataclass(frozen=True)
class NamedDirection:
    """Stands for a direction under a global name, which Numba would take for its text."""

    number: int


class DirectionClass(NamedTuple):
    """Stands for the class `Direction`, which has these attributes, and yields them in turn."""

    LEFT: NamedDirection
    RIGHT: NamedDirection
    UP: NamedDirection
    DOWN: NamedDirection


register_model(DirectionType)(lambda manager, kind: models.PrimitiveModel(manager, kind, WORD))
typeof_impl.register(NamedDirection)(lambda _member, _context: DIRECTION)
lower_constant(DirectionType)(lambda _context, _builder, _type, member: WORD(member.number))
unbox(DirectionType)(lambda _type, number, call: NativeValue(call.unbox(WHOLE, number).value))
box(DirectionType)(lambda _type, number, call: boxed(call, direction_at, [number], [WHOLE]))

MEMBERS = DirectionClass(*map(NamedDirection, range(4)))
DIRECTION_CLASS = numba.typeof(MEMBERS)


def direction_at(number: int) -> Direction:
    return DIRECTIONS[number]


@intrinsic
def number_of(_context: Any, move: Any) -> Any:
    """Return a move as a number, whether it is a direction or a number already."""
    if bare(move) == DIRECTION:
        return WHOLE(DIRECTION), last_argument
    return (WHOLE(WHOLE), last_argument) if bare(move) in (WHOLE, types.boolean) else None


@overload(operator.eq, strict=False)
def equal(one: Any, other: Any) -> Any:
    are_directions = one == other == DIRECTION
    return (lambda one, other: number_of(one) == number_of(other)) if are_directions else None


@overload(operator.ne, strict=False)
def unequal(one: Any, other: Any) -> Any:
    are_directions = one == other == DIRECTION
    return (lambda one, other: number_of(one) != number_of(other)) if are_directions else None
