"""The coach's figures: `python -m benchmarks.coach [PART ...]`. Nothing was tuned on its seeds."""

import gc
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, product
from random import Random
from statistics import fmean, median

import numpy as np

from ai import Coach, Expert, MonteCarlo, Player, simulate
from ai.coach import facts
from ai.coach.advice.grades import FAULTS
from ai.coach.chances import GOALS, LATE_GOALS
from ai.coach.practice.levels import LEVELS
from ai.coach.practice.puzzles import stock_puzzle
from ai.coach.review.lines import lines_for
from ai.coach.review.luck import luck_in_deviations
from ai.coach.review.verdicts import accuracy, verdict_on, worst_moments
from ai.lab.statistics import margin_of, wilson
from ai.lab.tables import share
from ai.player import RandomPlayer, seeded_copy
from ai.review import review, summary_of
from game import Board, Direction, Game
from tests.ai.coach.samples import BARE, forecasts, fresh
from tests.common import played, timed
from tests.players import Corner, Cycle

FIRST_SEED = 3_000_000
FEWEST_FORECASTS = 400  # in a band. With fewer, its own error would pass 5 points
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
        games = list(games_of(player, 100))
        reviews = [list(review(game)) for game in games]
        moments += [moment for each in reviews for moment in worst_moments(each)]
        marks, scores = [accuracy(each) for each in reviews], [1.0 * g.score for g in games]
        told = [mark for mark in marks if mark is not None]
        counts = Counter(verdict.grade.value for each in reviews for verdict in each)
        luck = [luck_in_deviations(game, Coach()) for game in games]
        print(f"{name}, 100 games: score {mean(scores)}, luck {mean(luck)}")
        print(f"   accuracy {mean(told)}, in the {len(told)} games that have one")
        print("  ", ", ".join(f"{grade} {n / counts.total():.0%}" for grade, n in counts.items()))
    explained = sum(moment.reason is not None for moment in moments)
    print(f"Moments with a reason, of {len(moments)}: {share(wilson(explained, len(moments)))}")


def expert() -> None:
    reviews = [list(review(game)) for game in games_of(Expert(), 6)]
    print(f"The expert, 6 whole games: accuracy {mean([accuracy(each) or 0 for each in reviews])}")
    openings = [accuracy(list(review(game))) or 0 for game in games_of(Expert(), 30, 400)]
    print(f"The expert, the first 400 moves of 30 games: accuracy {mean(openings)}")


def calibration() -> None:
    for goal in sorted({*GOALS, *LATE_GOALS}):
        found = forecasts(goal, 1500, FIRST_SEED)
        advice = Coach().choose(fresh(goal // 2))
        print(f"Goal {goal}: {max(advice.chances.values()):.0%} on a fresh {goal // 2}")
        for is_spoiled, fifth in product((False, True), range(5)):
            rows = [r for r in found if r[2] == is_spoiled and min(int(5 * r[0]), 4) == fifth]
            if len(rows) >= FEWEST_FORECASTS:
                true = wilson(sum(is_made for _, is_made, _ in rows), len(rows))
                said = fmean(row[0] for row in rows)
                print(
                    f"   {'spoiled' if is_spoiled else 'tidy'}: said {said:.1%}, "
                    f"came true {true.value:.1%} ({true.low:.1%} to {true.high:.1%}; {len(rows):,})"
                )


def opening() -> None:
    fourth, bare, corners = [], [], Counter[object]()
    for game in games_of(Coach(), 200, 200):
        shifts = [shift for shift, _ in game.turns()]
        fourth += [shift.direction is Direction.UP for shift in shifts[20:]]
        bare += [Coach().choose(shift.before).reason.kind in BARE for shift in shifts]
        corners[facts.corner_of(game.board)] += 1
    print(f"Following every hint, 200 games: up in {fmean(fourth):.1%} of moves 20 to 200")
    print(f"   neither a reason nor a plan in {fmean(bare):.1%}; corners {corners}")


def switch() -> None:
    """Grade every move with the same small tiles, on both sides of the change of network."""
    games = [played(Game(fresh(4096), FIRST_SEED + n), 700, Corner(0.05, n)) for n in range(20)]
    boards = [shift.before for game in games for shift, _ in islice(game.turns(), 0, None, 4)]
    for tile in (2048, 4096, 8192, 16384):
        counts = Counter[str]()
        for board in boards:
            advice = Coach().choose(board.with_value(facts.cells_of(board, 4096)[0], tile))
            counts.update(
                verdict_on(move, advice.board, advice).grade.value for move in advice.values
            )
        shares = (f"{grade.value} {counts[grade.value] / counts.total():.0%}" for grade in FAULTS)
        print(f"All {counts.total():,} moves beside {tile}: {', '.join(shares)}")


def lines() -> None:
    games = [*games_of(Corner(careless=0.1), 30), *games_of(MonteCarlo(12), 30)]
    moments = [moment for game in games for moment in worst_moments(list(review(game)))]
    seconds, is_better, expert = [], [], Expert(depth=3)
    for moment in moments:
        started = time.perf_counter()
        found = lines_for(moment.board, moment.played, moment.best)
        seconds.append(time.perf_counter() - started)
        worse, better = (
            max(expert.choose(line[-1].board).values.values(), default=0) for line in found[:2]
        )
        is_better.append(better > worse)
    hints = fmean(timed(partial(Coach().choose, moment.board)) for moment in moments)
    print(
        f"Lines for {len(moments)} moments: the expert prefers the better line's end in "
        f"{share(wilson(sum(is_better), len(moments)))}; median {median(seconds):.2f} s "
        f"({median(seconds) / hints:.0f} hints), slowest {max(seconds):.2f} s"
    )


def puzzles() -> None:
    for level in LEVELS:
        known = set[Board]()
        while len(known) < 200:
            known.add(stock_puzzle(known, level, seed=FIRST_SEED))
        solved = sum(MonteCarlo(400).choose(b).move is Coach().choose(b).move for b in known)
        print(f"Level {level}: Monte Carlo solves {share(wilson(solved, len(known)))} of 200")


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


def late() -> None:
    made = 0
    for seed in range(FIRST_SEED, FIRST_SEED + 100):
        game = Game(fresh(8192), seed)
        while game.board.max_tile < 16384 and (move := Coach().choose(game.board).move):
            game.move(move)
        made += game.board.max_tile == 16384
    print(f"Following every hint from a fresh 8192, 100 games: 16384 in {share(wilson(made, 100))}")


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
    part.__name__: part
    for part in (
        grades,
        expert,
        corner,
        opening,
        speed,
        calibration,
        switch,
        strength,
        late,
        lines,
        puzzles,
    )
}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
