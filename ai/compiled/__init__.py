"""Board functions for playouts and searches that run at the speed of C.

A function that is marked `@compiled` is still plain Python, and `plain` has the board functions
that it calls. On 4×4 it is compiled, with the same functions from `kernel`.
"""

from ai.compiled.decorator import compiled
from ai.compiled.plain import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    add_tile,
    column_number,
    count_empty,
    exponent_at,
    exponents_in,
    is_over,
    key_of,
    move_limit,
    outcomes,
    random_below,
    row_number,
    size_of,
    slide,
    tile_at,
)

__all__ = [
    "DOWN",
    "LEFT",
    "RIGHT",
    "UP",
    "add_tile",
    "column_number",
    "compiled",
    "count_empty",
    "exponent_at",
    "exponents_in",
    "is_over",
    "key_of",
    "move_limit",
    "outcomes",
    "random_below",
    "row_number",
    "size_of",
    "slide",
    "tile_at",
]
