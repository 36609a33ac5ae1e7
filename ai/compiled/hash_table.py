"""What a dictionary is in machine code: one list of words, which grows in place.

The list has the number of entries, the number of slots, and then the slots, each `width` words
wide. A slot has a mark, which is 0 while it is free, then the key, and then the value.
"""

from typing import cast

from numba.extending import register_jitable

from ai.kernels.compiler import Function

COUNT, SLOTS, FIRST_SLOT = range(3)
FEWEST_SLOTS = 16
ODD_FACTOR = 0x5851F42D4C957F2D

Key = tuple[int, ...]


def inlined(function: Function) -> Function:
    """Compile a function into its callers. Unlike a kernel's helpers, it may make a list."""
    return cast(Function, register_jitable(forceinline=True)(function))


def empty(width: int) -> list[int]:
    words = [0] * (FIRST_SLOT + FEWEST_SLOTS * width)
    words[SLOTS] = FEWEST_SLOTS
    return words


def count_of(words: list[int]) -> int:
    return words[COUNT]


def found(words: list[int], width: int, key: Key) -> int:
    """Return the place of the key's value, or 0 if it has none."""
    place = place_for(words, width, key, mark_of(key))
    return place + 1 + len(key) if words[place] else 0


def claimed(words: list[int], width: int, key: Key) -> int:
    """Return the place of the key's value, and first give the key a slot if it has none."""
    if 2 * words[COUNT] >= words[SLOTS]:
        grow(words, width)
    mark = mark_of(key)
    place = place_for(words, width, key, mark)
    if not words[place]:
        words[COUNT] += 1
        words[place] = mark
        for part in range(len(key)):
            words[place + 1 + part] = key[part]
    return place + 1 + len(key)


@inlined
def mark_of(key: Key) -> int:
    """Return an odd number in which all the key's bits are mixed. Its products wrap around."""
    mark = 0
    for word in key:
        mark = (mark ^ word) * ODD_FACTOR
        mark = (mark ^ mark >> 32) * ODD_FACTOR
    return mark | 1


@inlined
def start_of(words: list[int], width: int, slot: int) -> int:
    """The slots are a power of two, and the first follows the last."""
    return FIRST_SLOT + (slot & words[SLOTS] - 1) * width


@inlined
def place_for(words: list[int], width: int, key: Key, mark: int) -> int:
    """Return where the key's slot starts, or else the free one that it would get."""
    slot = mark >> 32
    while True:
        place = start_of(words, width, slot)
        is_same = words[place] == mark
        for part in range(len(key)):
            is_same &= words[place + 1 + part] == key[part]
        if is_same or not words[place]:
            return place
        slot += 1


@inlined
def grow(words: list[int], width: int) -> None:
    """Double the slots, and move each entry to its place among them."""
    old = words.copy()
    words.extend(old)
    for place in range(FIRST_SLOT, len(words)):
        words[place] = 0
    words[SLOTS] *= 2
    for start in range(FIRST_SLOT, FIRST_SLOT + old[SLOTS] * width, width):
        if old[start]:
            slot = old[start] >> 32
            while words[start_of(words, width, slot)]:
                slot += 1
            place = start_of(words, width, slot)
            for part in range(width):
                words[place + part] = old[start + part]
