"""Plays many seeded games, in this process or on any executor."""

import time
from collections.abc import Callable, Generator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import closing, nullcontext
from importlib import import_module
from itertools import islice
from typing import TYPE_CHECKING, cast

from ai.kernels import has_numba
from ai.kernels.board_bits import LARGEST_SUM, tiles_of
from ai.kernels.threads import JOBS, core_count, one_thread
from ai.lab.comparison import Report, comparisons_of
from ai.lab.executors import processes
from ai.lab.games import DEFAULT_MAX_MOVES, GameSetup, LabGame, PlayedGame, Result, fresh_setup
from ai.lab.runs import Run, new_runs
from ai.own.modules import refuse_while_loading
from ai.player import Player, check_player, legal_move_in, note_where, seeded_copy
from ai.registry import describe, entry_of, warm_up
from game import Board, Direction
from game.board import USUAL_FOURS
from game.errors import InputError, check_range, quoted
from game.seeds import SEEDS, draw_seed
from game.state import Step

if TYPE_CHECKING:
    from ai.lab.saving import SavedGames

GAMES = range(1, 10_000_001)
MOST_PLAYERS = 64  # on one command line
DEFAULT_GAMES = 20


def simulate(
    player: Player,
    games: int = DEFAULT_GAMES,
    seed: int | None = None,
    *,
    size: int = 4,
    fours: float = USUAL_FOURS,
    max_moves: int = DEFAULT_MAX_MOVES,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[Result], object] | None = None,
) -> Run:
    """Play games with the seeds `seed`, `seed + 1` and so on, by default on every core.

    `fours` is the chance that a new tile is a 4.

    Each game gets its own copy of the player. If that has a `seed`, it becomes the game's.
    With `jobs=1` the games run in this process, where a debugger can reach them. With an
    `executor`, `jobs` says how many workers to keep busy.
    """
    seeds, setup = seed_range(seed, games), fresh_setup(size, fours, max_moves)
    return runs_of([player], seeds, setup, jobs, executor, progress)[0]


def compare(
    players: Sequence[Player] | Mapping[str, Player],
    games: int = DEFAULT_GAMES,
    seed: int | None = None,
    *,
    size: int = 4,
    fours: float = USUAL_FOURS,
    max_moves: int = DEFAULT_MAX_MOVES,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[Result], object] | None = None,
) -> Report:
    """Play the same seeds with each player, as in `simulate`, and judge each by the first.

    The keys of a dictionary name its players.
    """
    names: list[str] = []
    if isinstance(players, Mapping):
        names, players = list(map(str, players)), list(players.values())
    if not isinstance(players, Sequence) or isinstance(players, str) or len(players) < 2:
        raise InputError(f"compare needs a list of two or more players, not {quoted(players)}")
    seeds, setup = seed_range(seed, games), fresh_setup(size, fours, max_moves)
    runs = runs_of(players, seeds, setup, jobs, executor, progress)
    for run, name in zip(runs, names):
        run.name = name
    return Report(runs, comparisons_of(runs))


def runs_of(
    players: Sequence[Player],
    seeds: range,
    setup: GameSetup,
    jobs: int | None,
    executor: Executor | None,
    progress: Callable[[Result], object] | None = None,
) -> list[Run]:
    refuse_while_loading("games")
    check_progress(progress)
    for player in players:
        check_player(player)
    if executor and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise InputError(
            f"{quoted(executor)} is no executor; write ThreadPoolExecutor(), or jobs=N"
        )
    jobs = core_count() if jobs is None else check_range("jobs", jobs, JOBS)
    runs = new_runs(players, setup.board)
    if executor is None and min(jobs, len(seeds) * len(players)) == 1:
        tasks = ((seed, each) for seed in seeds for each in enumerate(players))
        results = ((n, play(player, seed, setup).result) for seed, (n, player) in tasks)
    else:
        results = play_all(players, seeds, setup, jobs, executor, prints_aside=False)
    with closing(results):
        for index, result in results:
            runs[index].games.append(result)
            if progress:
                progress(result)
    return runs


def check_progress(progress: object) -> None:
    if progress and not callable(progress):
        raise InputError(f"progress is a function of a game, such as print, not {quoted(progress)}")


def seed_range(first: int | None, games: int) -> range:
    games = check_range("the number of games", games, GAMES)
    room = SEEDS[: len(SEEDS) - games + 1]
    first = draw_seed() if first is None else check_range("the first seed", first, room)
    return range(first, first + games)


def play(player: Player, seed: int, setup: GameSetup, is_saved: bool = False) -> PlayedGame:
    """Play one game. One that is to be saved comes with its record."""
    player, game = seeded_copy(player, seed), LabGame(setup, seed)
    description = describe(player)
    name, is_own = description.label, description.is_own_code
    try:
        with one_thread():  # the other cores have games of their own
            warm_up(player, game.board)
            play_by_shortcut(player, game.board, seed, 1)  # so that compiling is not timed
            started = time.perf_counter()
            game.board, game.score, game.steps = play_by_shortcut(
                player, game.board, seed, setup.max_moves
            )
            while game.goes_on:
                move = legal_move_in(player.choose(game.board), name, game.board, seed)
                if not game.steps and is_own:  # it may load or compile, which is not timed
                    started = time.perf_counter()
                game.move(cast(Direction, move))  # only a finished game has none
    except Exception as error:
        note_where(error, game.board, seed)
        raise
    return game.ended(time.perf_counter() - started, is_saved)


def play_by_shortcut(
    player: Player, start: Board, seed: int, moves: int
) -> tuple[Board, int, list[Step]]:
    """Play as many of the moves as a kernel can, and return the board, score and steps made."""
    entry = entry_of(player)
    if not (entry and entry.shortcut and has_numba()) or sum(tiles_of(start)) > LARGEST_SUM:
        return start, 0, []
    return import_module(entry.shortcut).play_game(player, start, seed, moves)  # type: ignore[no-any-return]


def play_all(
    players: Sequence[Player],
    seeds: range,
    setup: GameSetup,
    jobs: int | None = None,
    executor: Executor | None = None,
    prints_aside: bool = True,
    saved: Sequence["SavedGames"] = (),
) -> Generator[tuple[int, Result], None, None]:
    """Yield each game with its player's index, as soon as that player's earlier games have ended.

    Short games end first. Holding them back keeps a batch that is cut short unbiased.
    With no `executor` it starts processes of its own, which end when the generator is closed.
    With `saved` games for each player, it plays only the missing ones, and saves those too.
    """
    jobs = min(jobs or core_count(), len(seeds) * len(players))
    tasks = ((index, seed) for seed in seeds for index in range(len(players)))
    running: dict[Future[PlayedGame], int] = {}
    held_back: dict[tuple[int, int], Result] = {}
    next_seeds = [seeds[0]] * len(players)
    with nullcontext(executor) if executor else processes(jobs, prints_aside) as pool:
        while True:
            for index, seed in islice(tasks, 4 * jobs - len(running)):
                if found := saved and saved[index].find(seed):
                    (future := Future[PlayedGame]()).set_result(found)
                else:
                    future = pool.submit(play, players[index], seed, setup, bool(saved))
                running[future] = index
            if not running:
                return
            # On Windows, Ctrl+C is not noticed during a wait.
            for future in wait(running, timeout=0.1, return_when=FIRST_COMPLETED).done:
                index, game = running.pop(future), future.result()
                held_back[index, game.result.seed] = game.result
                if saved:
                    saved[index].keep(game)
            for index in range(len(players)):
                while result := held_back.pop((index, next_seeds[index]), None):
                    next_seeds[index] += 1
                    yield index, result
