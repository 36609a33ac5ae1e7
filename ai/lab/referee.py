"""Plays one player's games for a tournament, and holds it to the limits.

The game stays here. The player is in another process, which is watched from outside, together with
any that it starts.
"""

import os
import struct
import time
from threading import Event, Lock
from typing import NamedTuple

from ai.lab import contestant
from ai.lab.executors import WORKER_ENVIRONMENT, ctrl_c_postponed
from ai.lab.games import Forfeit, GameSetup, LabGame, PlayedGame
from ai.lab.limits import Limits, SpareTime, clock_error, clock_limit
from ai.player import Player
from game import Board, Direction
from game.board import DIRECTIONS
from game.errors import MEGABYTE
from game.storage.files import cache_folder

LOADING_SECONDS = 20.0  # of CPU time, for each of: loading, a first move, and compiling in a game
LOOK_SECONDS = 0.01  # between looks at a player's time and memory
LONGEST_MESSAGE = 5 * contestant.LONGEST_TEXT
KILL_SECONDS = 0.1  # in which a kill that is meant for us all has reached the referee too
ONE_START_AT_A_TIME = Lock()
# The idle threads of a library such as NumPy's BLAS spin, and the player would be charged for that.
ONE_THREAD = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "BLIS_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "NUMBA_NUM_THREADS": "1",
}


class ForfeitError(Exception):
    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(reason, detail)
        self.reason, self.detail = reason, detail


class StoppedError(Exception):
    """The tournament was stopped."""


class Reply(NamedTuple):
    data: bytes
    childrens_seconds: float  # of CPU time, since the answer before
    has_compiled: bool


class PlayerProcess:
    def __init__(self, player: Player, limits: Limits, stop: Event) -> None:
        from multiprocessing import Pipe

        import psutil
        from loky.backend.process import LokyProcess

        from ai.lab.process_tree import ProcessTree

        self.limits, self.stop, self.is_sound = limits, stop, True
        self.allowance, self.spare = LOADING_SECONDS, SpareTime(limits)
        self._looked_at = self._childrens_seconds = 0.0
        self.warning = ""  # its last, which may explain a forfeit: that it cannot be compiled, say
        # The player works in another folder, where a relative path would lead elsewhere.
        cache = {"MC2048_CACHE": os.path.abspath(cache_folder())}
        with ONE_START_AT_A_TIME, ctrl_c_postponed():
            self._pipe, theirs = Pipe()
            arguments = theirs, player, limits.move_seconds, os.getpid()
            self._process = LokyProcess(
                target=contestant.serve, args=arguments, env=WORKER_ENVIRONMENT | ONE_THREAD | cache
            )
            earlier_ids = set(psutil.pids())
            self._process.start()
            theirs.close()
            self._tree = ProcessTree(self._process.pid, earlier_ids)

    def close(self) -> None:
        """End the process, and any that the player has started."""
        self._tree.kill()
        self._process.join()
        self._pipe.close()

    def new_game(self, seed: int) -> None:
        self.allowance, self.spare = LOADING_SECONDS, SpareTime(self.limits)
        self._ask(contestant.NEW_GAME + b"%d" % seed, LOADING_SECONDS)

    def parameters_taken(self) -> list[str]:
        return (
            self._ask(contestant.PARAMETERS, LOADING_SECONDS).data.decode(errors="replace").split()
        )

    def warm_up(self, empty: Board) -> None:
        """Ask for a first move, in which the player may load what it needs."""
        board = empty.with_value((1, 1), 2).with_value((empty.size - 1, 2), 2)
        self._ask(contestant.board_message(board), LOADING_SECONDS + self.limits.move_seconds)

    def choose(self, board: Board) -> tuple[Direction, float]:
        """Return the player's move, and the seconds that it took."""
        spare = self.spare.left
        answer = self._ask(contestant.board_message(board), self.limits.move_seconds + spare, spare)
        try:
            index, seconds, clock_seconds = contestant.MOVE_AND_SECONDS.unpack(answer.data)
            move = DIRECTIONS[index]
        except (struct.error, IndexError):
            raise self._broken("error", "It sent something other than a move.") from None
        seconds += answer.childrens_seconds
        if answer.has_compiled:  # the whole move comes out of the allowance
            self.allowance -= seconds
            return move, 0.0
        # Those that have ended are on one more clock, which is their parent's figure for them.
        children = len(self._tree.descendants) + (self._childrens_seconds > 0)
        self.spare.charge(seconds, clock_seconds, children)
        if self.spare.left < 0:
            raise ForfeitError("time", self._too_slow(f"{1000 * seconds:,.0f}", spare))
        return move, seconds

    def _ask(self, message: bytes, limit: float, spare: float | None = None) -> Reply:
        """Wait for the answer, for up to `limit` of CPU time, of which `spare` is spare time."""
        import psutil

        started, first_cpu, extra = time.monotonic(), None, 0.0
        try:
            self._pipe.send_bytes(message)
            while True:
                if self._pipe.poll(LOOK_SECONDS):
                    answer = self._pipe.recv_bytes(LONGEST_MESSAGE)
                    if answer == contestant.COMPILING:
                        extra = max(self.allowance, 0.0)
                    elif answer[:1] == contestant.WARNING:
                        self.warning = f"\nIt had warned: {answer[1:].decode(errors='replace')}"
                    else:
                        break
                elif not self._process.is_alive():  # a child of its own may keep the pipe open
                    raise EOFError
                # Most moves are over before the first look, and then cost the referee nothing.
                self._look()
                cpu = self._tree.root_seconds()
                first_cpu = cpu if first_cpu is None else first_cpu
                self._check_time(cpu - first_cpu, time.monotonic() - started, limit + extra, spare)
            is_due = time.monotonic() - self._looked_at > LOOK_SECONDS
            if is_due or self._tree.descendants or self._childrens_seconds:
                self._look()
        except (EOFError, OSError, psutil.Error):
            self.stop.wait(KILL_SECONDS)  # or that kill would be saved as the player's forfeit
            raise self._broken("error", "Its process ended.") from None
        before, self._childrens_seconds = self._childrens_seconds, self._tree.descendants_seconds
        if reason := contestant.FAILURES.get(answer[:1]):
            raise ForfeitError(reason, answer[1:].decode(errors="replace"))
        return Reply(answer[1:], self._childrens_seconds - before, extra > 0)

    def _look(self) -> None:
        if self.stop.is_set():
            raise StoppedError
        self._tree.update()
        if self._tree.uses_more_memory_than(self.limits.megabytes * MEGABYTE):
            raise self._broken("memory", f"It used more than {self.limits.megabytes:,} MB.")
        self._looked_at = time.monotonic()

    def _check_time(self, own: float, clock: float, limit: float, spare: float | None) -> None:
        seconds = own + self._tree.descendants_seconds - self._childrens_seconds
        if seconds > limit + clock_error(len(self._tree.descendants) + 2):
            raise self._broken("time", self._too_slow(f"more than {1000 * limit:,.0f}", spare))
        if clock > clock_limit(limit):
            raise self._broken("time", f"It gave no answer for {clock:,.1f} s.")

    def _too_slow(self, milliseconds: str, spare: float | None) -> str:
        who = "It and the processes that it started" if self._tree.descendants_seconds else "It"
        took = f"{who} took {milliseconds} ms of CPU time."
        if spare is None:
            return took
        return (
            f"{took} A move may take {1000 * self.limits.move_seconds:,.0f} ms, and the game had "
            f"{1000 * spare:,.0f} ms of its spare time left."
        )

    def _broken(self, reason: str, detail: str) -> ForfeitError:
        self.is_sound = False
        return ForfeitError(reason, detail)


class Referee:
    def __init__(
        self, player: Player | None, problem: str, setup: GameSetup, limits: Limits, stop: Event
    ) -> None:
        self.player, self.setup, self.limits, self.stop = player, setup, limits, stop
        self.cannot_start = None if player else Forfeit("error", problem, has_begun=False)
        self.process: PlayerProcess | None = None

    def close(self) -> None:
        if self.process:
            self.process.close()
        self.process = None

    def play(self, seed: int, player_seed: int, is_saved: bool) -> PlayedGame:
        """Play one game. A forfeit ends it at its score so far."""
        game, seconds = LabGame(self.setup, seed), 0.0
        if not (process := self._started()):
            # It is not saved, so that it is tried again, say once a library has been installed.
            return game.ended(seconds, is_saved=False, forfeit=self.cannot_start)
        try:
            process.new_game(player_seed)
            while game.goes_on:
                move, took = process.choose(game.board)
                if not game.board.can_move(move):
                    raise ForfeitError("illegal", f"It chose {move}, which moves nothing.")
                game.move(move)
                seconds += took
        except ForfeitError as error:
            from game.formats.typed_grid import write_position  # it would slow every start

            where = f"At move {len(game.steps) + 1:,}, on the board {write_position(game.board)}:"
            forfeit = Forfeit(error.reason, f"{where}\n{error.detail}{process.warning}")
            return game.ended(seconds, is_saved, forfeit)
        return game.ended(seconds, is_saved)

    def _started(self) -> PlayerProcess | None:
        """Return a process whose player has loaded and made a first move, which does not count."""
        if self.process and not self.process.is_sound:
            self.close()
        if self.player and not (self.process or self.cannot_start):
            self.process = PlayerProcess(self.player, self.limits, self.stop)
            has_loaded = False
            try:
                self.process.new_game(0)
                has_loaded = True
                self.process.warm_up(self.setup.board)
            except ForfeitError as error:
                if not (has_loaded and self.process.is_sound):  # or its games will tell
                    when = "At its first move" if has_loaded else "While loading"
                    when += f", which has an allowance of {LOADING_SECONDS:.0f} s"
                    self.cannot_start = Forfeit(
                        error.reason, f"{when}:\n{error.detail}{self.process.warning}", False
                    )
                    self.close()
        return self.process
