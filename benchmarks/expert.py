"""Where the expert loses: `python -m benchmarks.expert [PART ...] [--depth N] [--weights FILE]`.

Whole games take an hour to tell less than these parts do in minutes.
"""

from argparse import ArgumentParser
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import cycle, islice

from ai import Expert
from ai.coach.facts import corner_of
from ai.lab.statistics import wilson
from ai.lab.tables import share
from game import Board, Game
from game.formats.positions import read_position
from tests.ai.expert.samples import TIGHT_START
from tests.common import played

FIRST_SEED = 4_000_000
STRETCH = 1024  # in the sum of the tiles. Stretch k has a large tile for each set bit of k
OVERRUN = 128  # its last merge comes a little after its sum is reached
GAMES_BY_LARGE_TILES = (24, 24, 24, 48, 200, 200)
LATE_START = read_position(b"0 0 0 0/0 0 0 0/2 0 0 0/4 2048 8192 16384")


def tile_sum(board: Board) -> int:
    return sum(map(sum, board.rows))


def played_to(player: Expert, total: int, start: Board, seed: int) -> Board | None:
    """The board whose tiles add up to that total, unless the game is lost first."""
    game = Game(start, seed)
    while tile_sum(game.board) < total and not game.board.is_over:
        played(game, 1, player)
    return None if game.board.is_over else game.board


def survivors(player: Expert, total: int, starts: Iterable[Board], games: int) -> list[Board]:
    seeds = range(FIRST_SEED + 1000 * total, FIRST_SEED + 1000 * total + games)
    with ProcessPoolExecutor() as pool:
        boards = pool.map(partial(played_to, player, total), islice(cycle(starts), games), seeds)
        return [board for board in boards if board]


def report(what: str, games: list[bool]) -> None:
    print(f"{what}: {share(wilson(sum(games), len(games)))} of {len(games)}", flush=True)


def stretches(player: Expert) -> None:
    """Each stretch starts from the boards that survived the one before."""
    boards = [Game.new(seed=FIRST_SEED + n).board for n in range(GAMES_BY_LARGE_TILES[0])]
    easy: list[bool] = []
    for stretch in range(32):
        games = GAMES_BY_LARGE_TILES[stretch.bit_count()]
        boards = survivors(player, (stretch + 1) * STRETCH + OVERRUN, boards, games)
        lost = [True] * (games - len(boards)) + [False] * len(boards)
        if stretch.bit_count() > 3:
            report(f"Lost in stretch {stretch}", lost)
        elif stretch.bit_count() == 3:
            easy += lost
        if not boards:
            break
    report("Lost in a stretch with three large tiles", easy)


def late(player: Expert) -> None:
    lived = len(survivors(player, 31 * STRETCH + OVERRUN, [LATE_START], 300))
    report("From three large tiles to five", [game < lived for game in range(300)])


def tight(player: Expert) -> None:
    rows, images = TIGHT_START.rows, []
    for _ in range(4):
        rows = tuple(zip(*rows[::-1]))
        images += [Board(rows), Board(rows[::-1])]
    games = [Game(start, FIRST_SEED + n) for n, start in enumerate(images * 25)]
    with ProcessPoolExecutor() as pool:
        lived = [
            game.moves == 30 for game in pool.map(partial(played, moves=30, player=player), games)
        ]
    report("Lives 30 moves from the tight board, in any corner", lived)


def corner(player: Expert) -> None:
    games = [played(Game.new(seed=FIRST_SEED + n), 520, player) for n in range(50)]
    boards = [shift.board for game in games for shift, _ in game.turns()]
    kept = [bool(corner_of(board)) for board in boards if 128 <= board.max_tile <= 512]
    print(f"Turns in a corner, from 128 to 512, in 50 games: {sum(kept) / len(kept):.1%}")


PARTS: dict[str, Callable[[Expert], None]] = {
    part.__name__: part for part in (stretches, late, tight, corner)
}

if __name__ == "__main__":
    parser = ArgumentParser()
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
    parser.add_argument("--depth", type=int)
    parser.add_argument("--weights")
    options = parser.parse_args()
    for name in options.parts or PARTS:
        PARTS[name](Expert(options.depth, options.weights))
