"""A tournament's player in its own process. It is sent boards, and answers with moves.

Each message is one letter and some bytes. The referee never unpickles what a player sends.
"""

import math
import os
import random
import struct
import sys
import warnings
from numbers import Real
from time import perf_counter, process_time
from typing import TYPE_CHECKING, Any

from ai.kernels import preparation
from ai.kernels.threads import one_thread
from ai.lab.executors import set_up_worker
from ai.own.code import OwnPlayer
from ai.own.modules import NEIGHBOURS
from ai.own.tracebacks import OUR_FOLDER, as_player_error, is_a_plain_refusal
from ai.player import Player, seeded_copy
from game import Board
from game.board import DIRECTIONS
from game.errors import quoted

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

NEW_GAME, BOARD = b"N", b"B"  # from the referee, with the player's seed or the board
PARAMETERS = b"P"  # asks which of those of --set the player takes, and begins the answer
READY, MOVE, COMPILING, WARNING = b"R", b"M", b"C", b"W"  # from the player
FAILURES = {b"E": "error", b"I": "illegal", b"O": "memory"}  # each with its text
ERROR, ILLEGAL, OUT_OF_MEMORY = FAILURES
MOVE_AND_SECONDS = struct.Struct("Bdd")  # CPU time, then by the clock
LONGEST_TEXT = 4000  # characters, from the end of a traceback


def serve(referee: "Connection", player: Player, time_limit: float, parent: int) -> None:
    """Answer the referee until it ends this process, or is gone."""
    from ai.lab.process_tree import become_root, end_own_tree  # psutil would slow every start

    become_root()
    set_up_worker(parent, prints_aside=False, end=end_own_tree)
    try:
        answer_all(referee, player, time_limit)
    finally:
        end_own_tree()


def answer_all(referee: "Connection", player: Player, time_limit: float) -> None:
    sys.argv[1:] = []  # they may hold the seed of the tiles
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):  # thirty players' prints would bury the ranking
        os.dup2(nowhere, stream)
    preparation.listener = lambda: referee.send_bytes(COMPILING)
    warnings.showwarning = lambda text, *_, **__: referee.send_bytes(
        WARNING + as_bytes(without_folders(str(text)))
    )
    with one_thread():
        playing = player
        while True:
            message = referee.recv_bytes()
            try:
                if message[:1] != BOARD and isinstance(player, OwnPlayer):
                    os.chdir(player.code.folder)  # so that it finds the files handed in with it
                if message[:1] == NEW_GAME:
                    playing, answer = new_player(player, int(message[1:]), time_limit), READY
                elif message == PARAMETERS and isinstance(player, OwnPlayer):
                    answer = PARAMETERS + as_bytes(" ".join(player.code.takes(player.parameters)))
                else:
                    answer = answer_to(playing, board_in(message[1:]))
            except BaseException as error:  # even an exit or a Ctrl+C of its own
                answer = failure_of(error)
            referee.send_bytes(answer)


def new_player(player: Player, seed: int, time_limit: float) -> Player:
    random.seed(seed)  # so that a player that forgets its seed is repeatable too
    copy = seeded_copy(player, seed)
    if isinstance(copy, OwnPlayer):
        copy.parameters = {name: copy.parameters[name] for name in copy.code.takes(copy.parameters)}
        found = copy.code.load()
        if isinstance(found, type) and isinstance(getattr(found, "time_limit", ""), Real | None):
            found.time_limit = time_limit  # type: ignore[attr-defined]  # for its __init__
    own = copy.player if isinstance(copy, OwnPlayer) else copy
    if hasattr(own, "time_limit"):
        object.__setattr__(own, "time_limit", time_limit)  # also on a frozen dataclass
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed)
    return copy


def board_message(board: Board) -> bytes:
    return BOARD + struct.pack(f"{board.size**2}qd", *sum(board.rows, ()), board.fours)


def board_in(data: bytes) -> Board:
    size = math.isqrt(len(data) // 8 - 1)
    *tiles, fours = struct.unpack(f"{size**2}qd", data)
    rows = (tuple(tiles[first : first + size]) for first in range(0, size**2, size))
    return Board(tuple(rows), fours=fours)


def answer_to(player: Player, board: Board) -> bytes:
    first_cpu, started = process_time(), perf_counter()
    answer: Any = player.choose(board)
    seconds = process_time() - first_cpu, perf_counter() - started
    if getattr(answer, "move", None) in DIRECTIONS:
        return MOVE + MOVE_AND_SECONDS.pack(DIRECTIONS.index(answer.move), *seconds)
    what = f"the move {quoted(answer.move)}" if hasattr(answer, "move") else quoted(answer)
    return ILLEGAL + as_bytes(
        f"It returned {what}, and not a Decision with a Direction, as in Decision(Direction.UP)."
    )


def failure_of(error: BaseException) -> bytes:
    text = str(error)
    if not is_a_plain_refusal(error):
        report = as_player_error(error, "")
        text = "\n".join([report.traceback, *getattr(report, "__notes__", ())])
    text = without_folders(text)
    return (OUT_OF_MEMORY if "MemoryError" in text.rpartition("\n")[2] else ERROR) + as_bytes(text)


def without_folders(text: str) -> str:
    """Leave out where the files are: a student knows no folder of the teacher's, nor needs to."""
    folders = {NEIGHBOURS.folder, str(OUR_FOLDER.parent), *sys.path}
    for folder in sorted(filter(os.path.isabs, folders), key=len, reverse=True):
        if os.path.dirname(folder) != folder:
            start = folder + os.sep  # An OSError gives its repr, with each backslash doubled.
            text = text.replace(start, "").replace(repr(start)[1:-1], "")
    return text


def as_bytes(text: str) -> bytes:
    return text[-LONGEST_TEXT:].encode(errors="replace")
