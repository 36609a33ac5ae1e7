"""A whole game to and from JSON."""

import json
from typing import Any

from game.block import Direction
from game.board import Tile
from game.errors import InputError, check_range, quoted
from game.formats.reading import board_from_json
from game.state import Game
from game.storage.files import MEGABYTE, check_length

FORMAT = "mc2048-game"
VERSION = 1
RECORD_LIMIT = 64 * MEGABYTE
START_SCORES = range(2**53)


def write_record(game: Game) -> str:
    steps = game.steps[: game.moves]
    return json.dumps(
        {
            "format": FORMAT,
            "version": VERSION,
            "seed": game.seed,
            "practice": game.practice,
            "start": game.start.rows,
            "start_score": game.start_score,
            "turns": [[direction.value, *tile.cell, tile.value] for direction, tile in steps],
        }
    )


def read_record(text: str) -> Game:
    """A practice game at its last turn. Tiles are checked against the rules, never the seed."""
    check_length(len(text), RECORD_LIMIT, "record")
    try:
        record = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"the record is not valid JSON: {error}") from None
    game = start_of(record)
    for number, turn in enumerate(record["turns"], 1):
        try:
            play_turn(game, turn)
        except InputError as error:
            raise InputError(f"turn {number} of the record: {error}") from None
    game.win_shown = game.won
    return game


def start_of(record: Any) -> Game:
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise InputError(f'this is not a game record: its "format" is not "{FORMAT}"')
    version = record.get("version")
    if type(version) is not int or version != VERSION:
        raise InputError(f"the record's version is {quoted(version)}; this mc2048 reads {VERSION}")
    if not isinstance(record.get("turns"), list) or "start" not in record:
        raise InputError('a record needs a "start" and a list of "turns"')
    try:
        start = board_from_json(record["start"])
    except InputError as error:
        raise InputError(f"the record's start: {error}") from None
    score = check_range("the start score", record.get("start_score") or 0, START_SCORES)
    return Game(start, record.get("seed"), start_score=score)


def play_turn(game: Game, turn: object) -> None:
    match turn:
        case ["left" | "right" | "up" | "down" as move, row, column, value] if (
            type(row) is type(column) is type(value) is int
        ):
            if game.move(Direction(move), Tile((row, column), value)) is None:
                raise InputError(f"{move} moves nothing")
        case _:
            raise InputError(f"{quoted(turn)} is not [direction, row, column, value]")
