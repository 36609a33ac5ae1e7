"""The coach's figures: `python -m benchmarks.coach [PART ...]`. Nothing was tuned on its seeds."""

import gc
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from random import Random
from statistics import fmean, median

import numpy as np

from ai import Coach, Expert, Player, simulate
from ai.coach import facts
from ai.coach.chances import GOALS
from ai.coach.luck import luck_in_deviations
from ai.coach.network import load
from ai.coach.training import play_on
from ai.coach.verdicts import accuracy, verdict_on, worst_moments
from ai.kernels.bitboard import row_table
from ai.kernels.board_bits import as_bits, as_board, tiles_of
from ai.lab.statistics import margin_of, wilson
from ai.ntuple.training import ENDLESS
from ai.player import RandomPlayer, seeded_copy
from ai.review import review, summary_of
from benchmarks.common import played, timed
from benchmarks.players import Corner, Cycle
from game import Board, Direction, Game
from game.seeds import chance
from ui.core.formatting import share

FIRST_SEED = 3_000_000
LEARNERS: dict[str, Player] = {
    "Random": RandomPlayer(),
    "A blind cycle of keys": Cycle(),
    "A careless corner player": Corner(careless=0.25),
    "A careful corner player": Corner(),
}


def games_of(player: Player, count: int, moves: int = 10**9) -> Iterator[Game]:
    for seed in range(FIRST_SEED, FIRST_SEED + count):
        yield played(Game.new(seed=seed), moves, seeded_copy(player, seed))


def mean(samples: list[float]) -> str:
    return f"{fmean(samples):,.1f} ± {margin_of(samples):,.1f}"


def grades() -> None:
    moments = []
    for name, player in LEARNERS.items():
        games = list(games_of(player, 40))
        reviews = [list(review(game)) for game in games]
        moments += [moment for each in reviews for moment in worst_moments(each)]
        marks, scores = [accuracy(each) or 0 for each in reviews], [1.0 * g.score for g in games]
        counts = Counter(verdict.grade.value for each in reviews for verdict in each)
        luck = [luck_in_deviations(game, Coach()) for game in games]
        print(f"{name}, 40 games: score {mean(scores)}, accuracy {mean(marks)}, luck {mean(luck)}")
        print("  ", ", ".join(f"{grade} {n / counts.total():.0%}" for grade, n in counts.items()))
    explained = sum(moment.reason is not None for moment in moments)
    print(f"Moments with a reason, of {len(moments)}: {share(wilson(explained, len(moments)))}")


def expert() -> None:
    reviews = [list(review(game)) for game in games_of(Expert(), 6)]
    print(f"The expert, 6 whole games: accuracy {mean([accuracy(each) or 0 for each in reviews])}")
    openings = [accuracy(list(review(game))) or 0 for game in games_of(Expert(), 30, 400)]
    print(f"The expert, the first 400 moves of 30 games: accuracy {mean(openings)}")


def forecasts(games: int, seed: int) -> list[tuple[float, bool]]:
    """Return the chances of moves from the fallible player's games, good and poor, each with
    whether the goal followed when that player played on."""
    coach, rng, found = Coach(), Random(seed), []
    player = row_table(), load(coach.file)[0], np.array([chance(seed, 0)], np.uint64)
    for _ in range(games):
        bits = as_bits([2] + [0] * 15)
        while bits := play_on(*player, bits, 2 * GOALS[-1], rng.randrange(1, 20), 0.0):
            if (after := as_board(bits)).max_tile == GOALS[-1]:
                break
            if facts.free_cells(after) > 3 and rng.random() > 0.1:  # low chances are on full boards
                continue
            advice = coach.choose(after.with_tile(after.new_tile(rng.getrandbits(64))))
            if advice.move:
                move = rng.choice([advice.move, rng.choice(list(advice.chances))])
                start = as_bits(tiles_of(advice.board.shift(move).board))
                is_made = play_on(*player, start, advice.goal, ENDLESS, 0.0) != 0
                found.append((advice.chances[move], is_made))
    return found


def calibration() -> None:
    found = forecasts(1200, FIRST_SEED)
    for tenth in range(10):
        rows = [(said, is_made) for said, is_made in found if min(int(10 * said), 9) == tenth]
        true = wilson(sum(is_made for _, is_made in rows), len(rows))
        print(
            f"{10 * tenth}-{10 * tenth + 10}%: said {fmean(said for said, _ in rows):.1%}, came "
            f"true {true.value:.1%} ({true.low:.1%} to {true.high:.1%}; {len(rows):,} moves)"
        )


def corner() -> None:
    kept = []
    for game in [*games_of(Corner(careless=0.25), 40), *games_of(Coach(), 4)]:
        for shift, _ in game.turns():
            board, cell = shift.before, facts.corner_of(shift.before)
            if cell and board.max_tile >= 128:
                keeping = [a for a in facts.next_boards(board) if a[cell] == a.max_tile]
                if any(len(after.empty_cells()) >= 2 for after in keeping):
                    kept.append(
                        board.shift(Coach().choose(board).move or shift.direction).board in keeping
                    )
    print(f"Hints that keep the corner where a roomy move can: {sum(kept):,} of {len(kept):,}")
    rng, faults = Random(FIRST_SEED), []
    for tile in [2**exponent for exponent in range(9, 17)] * 250:
        cells = [rng.choice([0, 0, 0, 2, 2, 4, 8, 16, 32, 64]) for _ in range(11)]
        board = Board.from_rows(np.reshape([0, 0, 0, *cells[:9], tile, tile, *cells[9:]], (4, 4)))
        faults.append(verdict_on(Direction.LEFT, board, Coach().choose(board)).is_fault)
    print(f"Merges into the corner called a fault: {sum(faults)} of {len(faults):,}")


def strength() -> None:
    run = simulate(Coach(), 500, FIRST_SEED, max_moves=2100)  # enough to make 4096
    rates = ", ".join(f"{tile} in {share(run.reached(tile))}" for tile in (2048, 4096))
    print(f"Following every hint, 500 games: {rates}")


def speed() -> None:
    game = next(game for game in games_of(Corner(), 99, 1000) if game.moves == 1000)
    boards, coach, rival = [shift.before for shift, _ in game.turns()], Coach(), Expert()
    for player in (coach, rival):
        player.choose(game.start)
    gc.freeze()  # or one hint pays for Python's sweep of all that SciPy and Numba hold
    hints = [timed(lambda board=board: coach.choose(board).reason) for board in boards]  # type: ignore[misc]
    experts = fmean(timed(lambda board=board: rival.choose(board)) for board in boards)  # type: ignore[misc]
    print(
        f"A hint with its reason: median {1000 * median(hints):.2f} ms, slowest "
        f"{1000 * max(hints):.0f} ms; the mean is {fmean(hints) / experts:.1f} times the expert's"
    )
    luck_in_deviations(game, coach)
    ours = timed(lambda: summary_of(game, list(review(game)), coach))
    theirs = timed(lambda: list(review(game, Expert(depth=3))))
    print(
        f"A review of 1,000 moves: {ours:.2f} s, {ours / theirs:.1f} times the expert's at depth 3"
    )


PARTS: dict[str, Callable[[], None]] = {
    part.__name__: part for part in (grades, expert, corner, speed, calibration, strength)
}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
