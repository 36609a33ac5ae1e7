"""What a tournament costs: `python -m benchmarks.tournament`."""

import time
from statistics import median

import psutil

from ai import simulate, tournament
from ai.lab.games import Result
from tests.players import Habit

GAMES = 200


def seconds_a_move(ends: list[tuple[float, Result]]) -> float:
    """Return the time for each move after the first game, which also waits for the start."""
    return (ends[-1][0] - ends[0][0]) / sum(game.moves for _, game in ends[1:])


def main() -> None:
    refereed, plain = [], []
    for _ in range(5):
        ends: list[tuple[float, Result]] = []

        def note(game: Result, ends: list[tuple[float, Result]] = ends) -> None:
            ends.append((time.perf_counter(), game))

        own = tournament(Habit(), GAMES, 1, progress=note).runs[0].seconds_per_move
        refereed.append(seconds_a_move(ends) - own)
        ends.clear()
        simulate(Habit(), GAMES, 1, jobs=1, progress=note)
        plain.append(seconds_a_move(ends))
    print(
        f"A move costs {1000 * median(refereed):.3f} ms over the player's own time, which is "
        f"{median(refereed) / median(plain):.1f} times a whole move of `simulate`"
    )
    for games in (GAMES, 10 * GAMES):
        tournament(Habit(), games, 1)
        print(
            f"The referee after {games:,} games: {psutil.Process().memory_info().rss / 1e6:.0f} MB"
        )


if __name__ == "__main__":
    main()
