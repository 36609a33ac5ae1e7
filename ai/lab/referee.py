"""Plays one player's games for a tournament, and holds it to the limits.

The game stays here. The player is in another process, which is watched from outside.
"""

import os
import struct
import time
from contextlib import suppress
from threading import Event, Lock
from typing import NamedTuple

from ai.lab import contestant
from ai.lab.executors import WORKER_ENVIRONMENT, ctrl_c_postponed
from ai.lab.runs import Result
from ai.player import Player
from game import Board, Direction, Game
from game.board import DIRECTIONS
from game.errors import MEGABYTE
from game.state import seeded_tile

LOADING_SECONDS = 20.0  # of CPU time, for each of: loading, a first move, and compiling in a game
LOOK_SECONDS = 0.01  # between looks at a player's time and memory
LONGEST_MESSAGE = 5 * contestant.LONGEST_TEXT
FIRST_BOARD = Board(((0, 0, 0, 0), (0, 2, 0, 0), (0, 0, 0, 0), (0, 0, 2, 0)))
ONE_START_AT_A_TIME = Lock()


class Limits(NamedTuple):
    move_seconds: float
    megabytes: int
    moves: int


class ForfeitError(Exception):
    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(reason, detail)
        self.reason, self.detail = reason, detail


class Forfeit(NamedTuple):
    reason: str  # "time", "memory", "error" or "illegal"
    detail: str


class StoppedError(Exception):
    """The tournament was stopped."""


def clock_limit(seconds: float) -> float:
    """Return how long that much CPU time may take, by the clock, on a busy machine."""
    return seconds + min(3 * seconds, max(seconds, 10)) + 1


class PlayerProcess:
    def __init__(self, player: Player, limits: Limits, stop: Event) -> None:
        from multiprocessing import Pipe

        import psutil
        from loky.backend.process import LokyProcess

        self.limits, self.stop, self.is_sound = limits, stop, True
        self.allowance, self._looked_at = LOADING_SECONDS, 0.0
        self.warning = ""  # its last, which may explain a forfeit: that it cannot be compiled, say
        with ONE_START_AT_A_TIME, ctrl_c_postponed():
            self._pipe, theirs = Pipe()
            arguments = theirs, player, limits.move_seconds, os.getpid()
            self._process = LokyProcess(
                target=contestant.serve, args=arguments, env=WORKER_ENVIRONMENT
            )
            self._process.start()
            theirs.close()
        self._watched = psutil.Process(self._process.pid)

    def close(self) -> None:
        """End the process, and any that the player has started."""
        import psutil

        with suppress(psutil.Error):
            for process in [*self._watched.children(recursive=True), self._watched]:
                with suppress(psutil.Error):
                    process.kill()
        self._process.join()
        self._pipe.close()

    def new_game(self, seed: int) -> None:
        self.allowance = LOADING_SECONDS
        self._ask(contestant.NEW_GAME + b"%d" % seed, LOADING_SECONDS)

    def choose(self, board: Board, limit: float) -> tuple[Direction, float]:
        """Return the player's move, and the seconds that it took."""
        message = contestant.BOARD + contestant.TILES.pack(*sum(board.rows, ()))
        answer, has_compiled = self._ask(message, limit)
        try:
            index, seconds = contestant.MOVE_AND_SECONDS.unpack(answer)
            move = DIRECTIONS[index]
        except (struct.error, IndexError):
            raise self._broken("error", "It sent something other than a move.") from None
        if has_compiled:  # the whole move comes out of the allowance
            self.allowance -= seconds
        elif seconds > limit:
            raise ForfeitError("time", f"It took {1000 * seconds:,.0f} ms of CPU time.")
        return move, 0.0 if has_compiled else seconds

    def _ask(self, message: bytes, limit: float) -> tuple[bytes, bool]:
        """Return the answer's bytes, and whether the player compiled code on the way."""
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
                # Most moves are over before the first look, and then cost the referee nothing.
                cpu = sum(self._watched.cpu_times()[:2])
                first_cpu = cpu if first_cpu is None else first_cpu
                self._check(cpu - first_cpu, time.monotonic() - started, limit + extra)
            if time.monotonic() - self._looked_at > LOOK_SECONDS:
                self._check(0, 0, limit)
        except (EOFError, OSError, psutil.Error):
            raise self._broken("error", "Its process ended.") from None
        if reason := contestant.FAILURES.get(answer[:1]):
            raise ForfeitError(reason, answer[1:].decode(errors="replace"))
        return answer[1:], extra > 0

    def _check(self, cpu_seconds: float, seconds: float, limit: float) -> None:
        self._looked_at = time.monotonic()
        if self.stop.is_set():
            raise StoppedError
        if self._watched.memory_info().rss > self.limits.megabytes * MEGABYTE:
            raise self._broken("memory", f"It used more than {self.limits.megabytes:,} MB.")
        if cpu_seconds > limit + 2 * LOOK_SECONDS:  # the system counts in steps as long as a look
            raise self._broken("time", f"It used more than {1000 * limit:,.0f} ms of CPU time.")
        if seconds > clock_limit(limit):
            raise self._broken("time", f"It gave no answer for {seconds:,.1f} s.")

    def _broken(self, reason: str, detail: str) -> ForfeitError:
        self.is_sound = False
        return ForfeitError(reason, detail)


class Referee:
    def __init__(self, player: Player | None, problem: str, limits: Limits, stop: Event) -> None:
        self.player, self.limits, self.stop = player, limits, stop
        self.cannot_start = None if player else Forfeit("error", problem)
        self.process: PlayerProcess | None = None

    def close(self) -> None:
        if self.process:
            self.process.close()
        self.process = None

    def play(self, seed: int, player_seed: int) -> tuple[Result, Forfeit | None]:
        """Play one game. A forfeit ends it at its score so far."""
        board, score, moves, seconds = Game.new(4, seed).board, 0, 0, 0.0
        forfeit = None
        if process := self._started():
            try:
                process.new_game(player_seed)
                while moves < self.limits.moves and not board.is_over:
                    move, took = process.choose(board, self.limits.move_seconds)
                    if (shift := board.shift(move)).board == board:
                        raise ForfeitError("illegal", f"It chose {move}, which moves nothing.")
                    board = shift.board.with_tile(seeded_tile(shift.board, seed, moves))
                    score, moves, seconds = score + shift.points, moves + 1, seconds + took
            except ForfeitError as error:
                from game.formats.typed_grid import write_position  # it would slow every start

                where = f"At move {moves + 1:,}, on the board {write_position(board)}:"
                forfeit = Forfeit(error.reason, f"{where}\n{error.detail}{process.warning}")
        result = Result(seed, score, board.max_tile, moves, board.is_over, seconds)
        return result, forfeit or self.cannot_start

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
                self.process.choose(FIRST_BOARD, LOADING_SECONDS + self.limits.move_seconds)
            except ForfeitError as error:
                if not (has_loaded and self.process.is_sound):  # or its games will tell
                    when = "At its first move" if has_loaded else "While loading"
                    when += f", which has an allowance of {LOADING_SECONDS:.0f} s"
                    self.cannot_start = Forfeit(
                        error.reason, f"{when}:\n{error.detail}{self.process.warning}"
                    )
                    self.close()
        return self.process
