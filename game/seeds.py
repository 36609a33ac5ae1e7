"""Chance without state: a game's n-th tile follows from its seed and n."""

import secrets

SEEDS = range(2**53)  # what every JSON reader holds exactly
BITS_64 = 2**64 - 1


def draw_seed() -> int:
    """Short enough to read out and type again."""
    return secrets.randbelow(10**9)


def chance(seed: int, number: int) -> int:
    """64 random bits. Stored games go on from this hash, so it never changes."""
    return mix(mix(seed) + number)


def mix(value: int) -> int:
    """The SplitMix64 hash (Steele, Lea and Flood; Vigna's constants)."""
    value = (value + 1) * 0x9E3779B97F4A7C15 & BITS_64
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 & BITS_64
    value = (value ^ value >> 27) * 0x94D049BB133111EB & BITS_64
    return value ^ value >> 31
