"""Many seeded games, on any executor."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import ExitStack
from itertools import islice

from ai.kernels.threads import JOBS, core_count, one_thread
from ai.lab.executors import processes
from ai.lab.statistics import Result, Run
from ai.player import Player, check_player, move_of, seeded_copy
from ai.registry import identity, warm_up
from game import Game
from game.board import SIZES
from game.errors import InputError, check_range, quoted
from game.seeds import SEEDS, draw_seed

GAMES = range(1, 10_000_001)
MAX_MOVES = range(1, 10_000_001)
DEFAULT_GAMES = 20
DEFAULT_MAX_MOVES = 200_000


def simulate(
    player: Player,
    games: int = DEFAULT_GAMES,
    seed: int | None = None,
    *,
    size: int = 4,
    max_moves: int = DEFAULT_MAX_MOVES,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[Result], object] | None = None,
) -> Run:
    """Play games with the seeds `seed`, `seed + 1` and so on, by default on every core.

    Each game gets its own copy of the player. If that has a `seed`, it becomes the game's.
    With `jobs=1` the games run in this process, where a debugger can reach them. With an
    `executor`, `jobs` says how many workers to keep busy.
    """
    check_player(player)
    seeds = seed_range(seed, games)
    size = check_range("the size", size, SIZES)
    max_moves = check_range("the move limit", max_moves, MAX_MOVES)
    if progress and not callable(progress):
        raise InputError(f"progress is a function of a game, such as print, not {quoted(progress)}")
    if executor and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise InputError(
            f"{quoted(executor)} is no executor; write ThreadPoolExecutor(), or jobs=N"
        )
    jobs = min(len(seeds), core_count() if jobs is None else check_range("jobs", jobs, JOBS))
    run = Run(identity(player), size)
    with ExitStack() as stack:
        if executor is None and jobs == 1:
            results = (play(player, seed, size, max_moves) for seed in seeds)
        else:
            executor = executor or stack.enter_context(processes(jobs))
            results = (
                game for _, game in play_all([player], seeds, size, max_moves, executor, jobs)
            )
        for result in results:
            run.games.append(result)
            if progress:
                progress(result)
    return run


def seed_range(first: int | None, games: int) -> range:
    games = check_range("the number of games", games, GAMES)
    room = SEEDS[: len(SEEDS) - games + 1]
    first = draw_seed() if first is None else check_range("the first seed", first, room)
    return range(first, first + games)


def play(player: Player, seed: int, size: int, max_moves: int) -> Result:
    player, game = seeded_copy(player, seed), Game.new(size, seed)
    with one_thread():  # the other cores have games of their own
        warm_up(player, size)
        started = time.perf_counter()
        while game.moves < max_moves and not game.board.is_over:
            move = move_of(player.choose(game.board))
            if move is None or game.move(move) is None:
                raise InputError(
                    f"the player chose {move}, which is no legal move "
                    f"(seed {seed}, move {game.moves + 1})"
                )
    seconds = time.perf_counter() - started
    return Result(seed, game.score, game.board.max_tile, game.moves, game.board.is_over, seconds)


def play_all(
    players: Sequence[Player], seeds: range, size: int, max_moves: int, pool: Executor, workers: int
) -> Iterator[tuple[int, Result]]:
    """Each game, with its player's index, as soon as that player's earlier games have ended.

    Short games end first. Holding them back keeps a batch that is cut short unbiased.
    """
    tasks = ((index, seed) for seed in seeds for index in range(len(players)))
    running: dict[Future[Result], tuple[int, int]] = {}
    held_back: dict[tuple[int, int], Result] = {}
    next_seeds = [seeds[0]] * len(players)
    while True:
        for index, seed in islice(tasks, 4 * workers - len(running)):
            running[pool.submit(play, players[index], seed, size, max_moves)] = index, seed
        if not running:
            return
        # On Windows, Ctrl+C is not noticed during a wait.
        for future in wait(running, timeout=0.1, return_when=FIRST_COMPLETED).done:
            held_back[running.pop(future)] = future.result()
        for index in range(len(players)):
            while result := held_back.pop((index, next_seeds[index]), None):
                next_seeds[index] += 1
                yield index, result
