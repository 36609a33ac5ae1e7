"""From arguments to the players, positions, games and paths that they name."""

import os
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ai import Expert, MonteCarlo, Player
from ai.expert.player import DEPTHS, check_size
from ai.montecarlo.method import SIMULATIONS
from ai.player import RandomPlayer
from game import Board, Game
from game.errors import InputError, quoted
from game.formats.reading import POSITION_LIMIT, read_position
from game.formats.record import RECORD_LIMIT, read_record
from game.storage.files import read_text
from game.storage.store import GAME_IDS, Store
from ui.formatting import AI_NAMES, read_number

AI_OF_OPTION = {"simulations": "montecarlo", "depth": "expert", "weights": "expert"}
MOST_PLAYERS = 12
FILE_NAME = re.compile(r".*\w\.[A-Za-z]{2,5}|[^\s,;]*[A-Za-z]{2}[^\s,;]*")


def players_of(options: Namespace, size: int, lists: bool = False) -> list[Player]:
    """Empty if no option names an AI. With `lists`, commas separate players."""
    given = [option for option in AI_OF_OPTION if getattr(options, option) is not None]
    names = [AI_OF_OPTION[option] for option in given]
    if options.ai is not None:
        names = [name.strip().lower() for name in options.ai.split(",")]
    for name in names:
        if name not in AI_NAMES:
            raise InputError(f"--ai must be montecarlo, expert or random, not {quoted(name)}")
    for option in given:
        if AI_OF_OPTION[option] not in names:
            raise InputError(f"--{option} belongs to --ai {AI_OF_OPTION[option]}")

    players: list[Player] = []
    for name in dict.fromkeys(names):
        if name == "montecarlo":
            counts = numbers("--simulations", options.simulations, SIMULATIONS, lists)
            players += [MonteCarlo(count) for count in counts] or [MonteCarlo()]
        elif name == "expert":
            check_size(size)
            depths = numbers("--depth", options.depth, DEPTHS, lists)
            experts = [Expert(depth, options.weights) for depth in depths]
            players += experts or [Expert(weights=options.weights)]
        else:
            players.append(RandomPlayer())
    if len(players) > (MOST_PLAYERS if lists else 1):
        most = f"at most {MOST_PLAYERS} players" if lists else "one AI; only simulate compares them"
        raise InputError(f"this command takes {most}")
    return players


def numbers(option: str, text: str | None, allowed: range, lists: bool) -> list[int]:
    if text is None:
        return []
    parts = text.split(",") if lists else [text]
    if any(re.fullmatch(r"0\d\d", part) for part in parts[1:]):
        raise InputError(f"commas in {option} separate players; write 1000, not 1,000")
    return list(dict.fromkeys(read_number(option, part, allowed) for part in parts))


def position_of(argument: str) -> Board:
    if argument == "-" or os.path.exists(argument) or FILE_NAME.fullmatch(argument[:4096]):
        argument = text_of(argument, POSITION_LIMIT, "position")
    return read_position(argument)


def game_of(argument: str, store: Store) -> Game:
    if argument.isdecimal():
        return stored_game(read_number("the id", argument, GAME_IDS), store)
    return read_record(text_of(argument, RECORD_LIMIT, "record"))


def stored_game(game_id: int, store: Store) -> Game:
    if game := store.load(game_id):
        return game
    raise InputError(store.take_notice() or f"there is no game {game_id}; see `mc2048 history`")


def text_of(name: str, limit: int, what: str) -> str:
    try:
        if name == "-" and sys.stdin:
            return read_text(sys.stdin.buffer, limit, what)
        with open(name, "rb") as file:
            return read_text(file, limit, what)
    except OSError as error:
        raise InputError(f"cannot read the {what} {quoted(name)}: {error.strerror}") from None


def check_writable(path: Path) -> None:
    """Leaves the file as it is, or not there."""
    existed = os.path.lexists(path)
    try:
        path.open("ab").close()
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    if not existed:
        path.unlink()


@contextmanager
def open_store() -> Iterator[Store]:
    store = Store()
    try:
        yield store
        if notice := store.take_notice():
            print(notice, file=sys.stderr)
    finally:
        store.close()
