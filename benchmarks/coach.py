"""The coach's figures: `python -m benchmarks.coach [PART ...]`. Nothing was tuned on its seeds.

With `--games FOLDER`, it checks the hints and Show me on that folder's records instead.
"""

import gc
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, product, starmap
from pathlib import Path
from random import Random
from statistics import fmean, median

import numpy as np

from ai import Coach, Expert, MonteCarlo, Player, simulate
from ai.coach import facts
from ai.coach.advice.grades import FAULTS
from ai.coach.chances import GOALS, LATE_GOALS
from ai.coach.practice.levels import LEVELS
from ai.coach.practice.puzzles import stock_puzzle
from ai.coach.review.lines import Line, lines_for
from ai.coach.review.luck import luck_in_deviations
from ai.coach.review.verdicts import Verdict, accuracy, verdict_on, worst_moments
from ai.lab.statistics import margin_of, wilson
from ai.lab.tables import share
from ai.player import RandomPlayer, seeded_copy
from ai.review import review, summary_of
from game import Board, Direction, Game
from game.board import USUAL_FOURS
from game.formats.games import read_game
from game.state import Turn
from tests.ai.coach.samples import BARE, forecasts, fresh
from tests.ai.coach.sentence_checker import bears_out, false_sentences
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


def verdicts_of(folder: Path | None) -> list[list[Verdict]]:
    """Review a folder's 4×4 games as if at the usual odds or, with none, games of our own."""
    if folder:
        games = [read_game(file.read_bytes()) for file in sorted(folder.glob("*.json"))]
    else:
        games = [*games_of(Corner(careless=0.1), 30), *games_of(MonteCarlo(12), 30)]

    def verdict(number: int, turn: Turn) -> Verdict:
        board = turn.shift.before.with_fours(USUAL_FOURS)
        return verdict_on(turn.shift.direction, board, Coach().choose(board), number)

    return [
        list(starmap(verdict, enumerate(game.turns(), 1))) for game in games if game.board.size == 4
    ]


def troubles(folder: Path | None = None) -> None:
    hints = [each.advice for game in verdicts_of(folder) for each in game if each.advice]
    displaced = [h for h in hints if h.board.max_tile >= 256 and not facts.corner_of(h.board)]
    told = sum("is out of the corner" in hint.reason.text for hint in displaced)
    print(f"Of {len(displaced):,} hints with 256 or more in no corner, {told:,} say so")
    trapped = [hint for hint in hints if hint.reason.kind == "trapped"]
    false = [sentence for hint in (*displaced, *trapped) for sentence in false_sentences(hint)]
    print(f"   {len(false)} false sentences in those, and in {len(trapped):,} on a trapped tile")
    lengths = [len(hint.reason.text) for hint in (*displaced, *trapped)]
    print(f"   a median of {median(lengths):.0f} characters, and {max(lengths)} at most")


def lines(folder: Path | None = None) -> None:
    moments = [moment for game in verdicts_of(folder) for moment in worst_moments(game)]
    seconds, is_true, is_borne_out, expert = [], [], [], Expert(depth=3)

    def points(line: Line) -> float:
        to_come = max(expert.choose(line[-1].board).values.values(), default=0)
        return sum(turn.shift.points for turn in line) + to_come

    for moment in moments:
        started = time.perf_counter()
        found = lines_for(moment.board, moment.played, moment.best)
        seconds.append(time.perf_counter() - started)
        if found.has_pair:
            ends = found.worse[-1].board.rows, found.better[-1].board.rows
            is_true.append(bears_out(str(found.sentence), *ends))
            is_borne_out.append(is_true[-1] and points(found.better) > points(found.worse))
    hints = fmean(timed(partial(Coach().choose, moment.board)) for moment in moments)
    print(f"Of {len(moments)} moments, {len(moments) - len(is_true)} get no pair of lines")
    print(
        f"   the sentence is true of {sum(is_true)} of {len(is_true)} pairs, and the expert also "
        f"prefers the better line in {share(wilson(sum(is_borne_out), len(is_true)))}"
    )
    print(
        f"   median {median(seconds):.2f} s ({median(seconds) / hints:.0f} hints), "
        f"slowest {max(seconds):.2f} s"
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
        troubles,
        lines,
        puzzles,
    )
}

if __name__ == "__main__":
    if sys.argv[1:2] == ["--games"]:
        troubles(Path(sys.argv[2]))
        lines(Path(sys.argv[2]))
    else:
        for name in sys.argv[1:] or PARTS:
            PARTS[name]()
