"""Random numbers with no state: a game's n-th tile follows from its seed and n alone."""

import secrets
from datetime import date

SEEDS = range(2**53)  # what every JSON reader holds exactly
BITS_64 = 2**64 - 1
DAILY_SEEDS = 2048_0000_00_00  # a day's seed adds its date; far above any seed that is drawn


def draw_seed() -> int:
    """Return a random seed that is short enough to read out and type again."""
    return secrets.randbelow(10**9)


def seed_of_day(day: date) -> int:
    """Return the seed that everyone plays on that day.

    >>> seed_of_day(date(2027, 1, 31))
    204820270131
    """
    return DAILY_SEEDS + int(f"{day:%Y%m%d}")


def day_of_seed(seed: int) -> date | None:
    digits = seed - DAILY_SEEDS
    try:
        return date(digits // 10_000, digits // 100 % 100, digits % 100)
    except (ValueError, OverflowError):
        return None


def chance(seed: int, number: int) -> int:
    """Return 64 random bits. Stored games go on from this hash, so it must never change."""
    return mix(mix(seed) + number)


def mix(value: int) -> int:
    """Return the SplitMix64 hash (Steele, Lea and Flood; Vigna's constants)."""
    value = (value + 1) * 0x9E3779B97F4A7C15 & BITS_64
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 & BITS_64
    value = (value ^ value >> 27) * 0x94D049BB133111EB & BITS_64
    return value ^ value >> 31
