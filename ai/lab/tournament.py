"""Ranks many players on the same seeds, each under the same limits."""

import secrets
from collections.abc import Callable, Collection, Mapping, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from threading import Event, Lock
from typing import TYPE_CHECKING, Any

from ai.kernels.threads import JOBS, core_count
from ai.lab.batch import DEFAULT_GAMES, check_progress, seed_range
from ai.lab.entrants import Entrant, Given, open_entrants
from ai.lab.games import DEFAULT_MAX_MOVES, GameSetup, Result, fresh_setup
from ai.lab.limits import DEFAULT_MEMORY, DEFAULT_MOVE_TIME, Limits, limits_of
from ai.lab.referee import ForfeitError, PlayerProcess, Referee, StoppedError
from ai.lab.standings import Standings, TournamentRun
from ai.own.code import OwnPlayer
from ai.own.modules import refuse_while_loading
from ai.registry import Description, entry_of
from game import Board
from game.board import USUAL_FOURS
from game.errors import check_range
from game.seeds import SEEDS, chance

if TYPE_CHECKING:
    from ai.lab.saving import SavedGames


def tournament(
    players: Given | Sequence[Given] | Mapping[str, Given],
    games: int = DEFAULT_GAMES,
    seed: int | None = None,
    *,
    size: int = 4,
    fours: float = USUAL_FOURS,
    move_time: int = DEFAULT_MOVE_TIME,
    spare_time: int | None = None,
    memory: int = DEFAULT_MEMORY,
    max_moves: int = DEFAULT_MAX_MOVES,
    jobs: int | None = None,
    progress: Callable[[Result], object] | None = None,
) -> Standings:
    """Rank the players in a folder, or in a list or dictionary of paths and players.

    `move_time` is in milliseconds of CPU time. So is `spare_time`, by which a game may run over it
    in all: ten times the move time by default. `memory` is in megabytes. `fours` is the chance
    that a new tile is a 4.
    """
    refuse_while_loading("a tournament")
    check_progress(progress)
    limits, setup = limits_of(move_time, spare_time, memory), fresh_setup(size, fours, max_moves)
    seeds = seed_range(secret_seed() if seed is None else seed, games)
    jobs = None if jobs is None else check_range("jobs", jobs, JOBS)
    with open_entrants(players) as entrants:
        standings = new_standings(entrants, setup.board)
        play_tournament(entrants, standings, seeds, setup, limits, jobs, progress)
    return standings


def secret_seed() -> int:
    """Draw a seed that is too large for a player to find by trying them all."""
    return secrets.randbelow(len(SEEDS) // 2)


def new_standings(entrants: Sequence[Entrant], board: Board) -> Standings:
    """Return standings with no games yet. Refuse an AI of ours that cannot play on this board."""
    runs = []
    for entrant in entrants:
        if entrant.player and (entry := entry_of(entrant.player)):
            entry.check_board(board)
        run = TournamentRun(
            Description(entrant.name),
            board.size,
            name=entrant.name,
            fours=board.fours,
            problem=entrant.problem,
            uses=entrant.uses,
            platform_id=entrant.platform_id,
        )
        runs.append(run)
    return Standings(runs)


def not_taken(names: Collection[str], players: Sequence[OwnPlayer], limits: Limits) -> list[str]:
    """Return those parameters that no player's class takes. Each is asked in its own process.

    If none can be loaded, their games will tell why, which matters more.
    """
    left, has_loaded = list(names), False
    for player in players:
        if not left:
            break
        with closing(PlayerProcess(player, limits, Event())) as process, suppress(ForfeitError):
            taken, has_loaded = process.parameters_taken(), True
            left = [name for name in left if name not in taken]
    return left if has_loaded or not players else []


def play_tournament(
    entrants: Sequence[Entrant],
    standings: Standings,
    seeds: range,
    setup: GameSetup,
    limits: Limits,
    jobs: int | None,
    progress: Callable[[Result], Any] | None,
    saved: Mapping[str, "SavedGames"] | None = None,
) -> None:
    """Fill in the standings, so that they hold what is done even if this is interrupted.

    With `saved` games by the players' names, it plays only the missing ones, and saves those too.
    """
    stop, one_at_a_time = Event(), Lock()

    def play_all(entrant: Entrant, run: TournamentRun) -> None:
        problem = entrant.problem.detail if entrant.problem else ""
        referee = Referee(entrant.player, problem, setup, limits, stop)
        kept = saved.get(entrant.name) if saved else None
        with closing(referee), suppress(StoppedError):
            for number, seed in enumerate(seeds):
                if not (game := kept.find(seed) if kept else None):
                    # The player's seed follows from the game's number, and tells nothing of a tile.
                    game = referee.play(seed, chance(0, number) >> 32, is_saved=bool(kept))
                with one_at_a_time:
                    if stop.is_set():
                        return
                    if kept:
                        kept.keep(game)
                    run.add(game)
                    if progress:
                        progress(game.result)

    pool = ThreadPoolExecutor(jobs or core_count())
    try:
        waiting = {pool.submit(play_all, *each) for each in zip(entrants, standings.runs)}
        while waiting:  # on Windows, Ctrl+C is not noticed during a wait
            done, waiting = wait(waiting, timeout=0.1, return_when=FIRST_EXCEPTION)
            for future in done:
                future.result()
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
