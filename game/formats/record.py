"""Our own record of a whole game, in JSON."""

import json
from collections.abc import Iterable
from typing import Any

from game.block import Direction
from game.board import Board, Tile
from game.errors import InputError, quoted
from game.formats.positions import read_position
from game.formats.source import Source
from game.kinds import GameKind
from game.seeds import draw_seed
from game.state import Game, Step, Turn

FORMAT = "mc2048-game"
VERSION = 1


def turns_as_json(turns: Iterable[Turn]) -> list[list[object]]:
    return [[shift.direction.value, *tile.cell, tile.value] for shift, tile in turns]


def write_record(game: Game) -> str:
    """Return the game as JSON. Raise DamagedGameError if its turns break the rules."""
    is_real = game.kind is GameKind.REAL
    record = {
        "format": FORMAT,
        "version": VERSION,
        "seed": game.seed,
        "practice": not is_real,
        "start": game.start.rows,
        "start_score": game.start_score,
        "turns": turns_as_json(game.turns()),
    }
    if is_real and not game.board.is_over:
        del record["seed"]  # it would foretell the game's tiles
    return json.dumps(record)


def recognises(source: Source) -> bool:
    return source.plain_text.lstrip().startswith("{")


def parse(source: Source) -> Game:
    if (record := source.json) is None:
        raise InputError(f"the record is not valid JSON: {source.json_error}")
    game = play_steps(game_at_start(record), map(step_of, record["turns"]), "record")
    if record.get("practice") is False and not game.board.is_over:
        game.seed = draw_seed()  # an older record has the seed, which foretells the real tiles
    return game


def play_steps(game: Game, steps: Iterable[Step], format_name: str) -> Game:
    """Play the steps on the game and return it. Tiles must fit the rules, but not the seed."""
    try:
        for direction, tile in steps:
            if game.move(direction, tile) is None:
                raise InputError(f"{direction.value} moves nothing")
    except InputError as error:
        raise InputError(f"turn {game.moves + 1} of the {format_name}: {error}") from None
    game.win_shown = game.won
    return game


def game_at_start(record: dict[str, Any]) -> Game:
    if record.get("format") != FORMAT:
        raise InputError(f'this is not a game record: its "format" is not "{FORMAT}"')
    version = record.get("version")
    if type(version) is not int or version != VERSION:
        raise InputError(f"the record's version is {quoted(version)}; this mc2048 reads {VERSION}")
    if not isinstance(record.get("turns"), list) or "start" not in record:
        raise InputError('a record needs a "start" and a list of "turns"')
    try:
        start = start_board(record["start"])
    except InputError as error:
        raise InputError(f"the record's start: {error}") from None
    return Game(start, record.get("seed"), start_score=record.get("start_score") or 0)


def start_board(start: object) -> Board:
    """Read the start as any position, since a record made by hand may not have a list of rows."""
    text = start if isinstance(start, str) else json.dumps(start)
    return read_position(text.encode(errors="replace"))


def step_of(turn: object) -> Step:
    match turn:
        case ["left" | "right" | "up" | "down" as move, row, column, value] if (
            type(row) is type(column) is type(value) is int
        ):
            return Step(Direction(move), Tile((row, column), value))
    raise InputError(f"{quoted(turn)} is not [direction, row, column, value]")
