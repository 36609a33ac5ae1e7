"""What a tournament allows each player, and how a game's spare time is spent."""

import sys
from typing import NamedTuple

from game.errors import check_range

MOVE_TIMES, DEFAULT_MOVE_TIME = range(1, 3_600_001), 1000  # milliseconds
SPARE_TIMES, SPARE_MOVES = range(36_000_001), 10  # milliseconds; by default, that many moves' time
MEMORIES, DEFAULT_MEMORY = range(50, 10**7), 2000  # megabytes

# How far off a CPU time may be. A process knows its own exactly, but not on Windows, whose clock
# steps 64 times a second. Another's is the sum of two figures in hundredths of a second.
OWN_CLOCK_STEP = 1 / 64 if sys.platform == "win32" else 0.0
OTHERS_CLOCK_STEP = 0.02


class Limits(NamedTuple):
    move_seconds: float
    spare_seconds: float
    megabytes: int


def limits_of(move_time: int, spare_time: int | None, memory: int) -> Limits:
    move_time = check_range("the time for a move, in ms,", move_time, MOVE_TIMES)
    spare_time = SPARE_MOVES * move_time if spare_time is None else spare_time
    return Limits(
        move_time / 1000,
        check_range("the spare time, in ms,", spare_time, SPARE_TIMES) / 1000,
        check_range("the memory, in MB,", memory, MEMORIES),
    )


class SpareTime:
    """What one game may still run over the time for a move. A quick move earns nothing back."""

    def __init__(self, limits: Limits) -> None:
        self.move_seconds, self.left = limits.move_seconds, limits.spare_seconds
        self._in_doubt = 0.0

    def charge(self, cpu_seconds: float, clock_seconds: float, children: int) -> None:
        """Take off what a move ran over. It lasted `clock_seconds`, with so many more processes.

        A clock that steps gives one move the time of several. So a step that the move was too
        short for is dropped, and an excess of up to a step waits for the next moves to even it out.
        """
        seconds = min(cpu_seconds, max(clock_seconds, cpu_seconds - OWN_CLOCK_STEP))
        excess = max(self._in_doubt + seconds - self.move_seconds, 0.0)
        self._in_doubt = min(excess, clock_error(children))
        self.left -= excess - self._in_doubt


def clock_error(children: int) -> float:
    """Return how far off the CPU time of a player with so many more processes may be."""
    return OWN_CLOCK_STEP + children * OTHERS_CLOCK_STEP


def clock_limit(seconds: float) -> float:
    """Return how long that much CPU time may take, by the clock, on a busy machine."""
    return seconds + min(3 * seconds, max(seconds, 10)) + 1
