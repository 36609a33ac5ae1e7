"""Our own record of a whole game, in JSON."""

import json
from typing import Any

from game.block import Direction
from game.board import Board, Tile
from game.errors import InputError, quoted
from game.formats import json_board, typed_grid, web_game
from game.formats.source import Source
from game.seeds import draw_seed
from game.state import Game

FORMAT = "mc2048-game"
VERSION = 1


def write_record(game: Game) -> str:
    """Raises DamagedGameError rather than write a record that cannot be read."""
    turns = [[shift.direction.value, *tile.cell, tile.value] for shift, tile in game.turns()]
    return json.dumps(
        {
            "format": FORMAT,
            "version": VERSION,
            "seed": game.seed,
            "practice": game.practice,
            "start": game.start.rows,
            "start_score": game.start_score,
            "turns": turns,
        }
    )


def recognises(source: Source) -> bool:
    return source.plain_text.lstrip().startswith("{")


def parse(source: Source) -> Game:
    """Tiles are checked against the rules, never the seed."""
    if (record := source.json) is None:
        raise InputError(f"the record is not valid JSON: {source.json_error}")
    game = start_of(record)
    for number, turn in enumerate(record["turns"], 1):
        try:
            play_turn(game, turn)
        except InputError as error:
            raise InputError(f"turn {number} of the record: {error}") from None
    game.win_shown = game.won
    if record.get("practice") is False and not game.board.is_over:
        game.seed = draw_seed()  # or playing on would foretell the real game's tiles
    return game


def start_of(record: dict[str, Any]) -> Game:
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
    """We write a list of rows, but a record made by hand may hold any position."""
    source = Source(
        (start if isinstance(start, str) else json.dumps(start)).encode(errors="replace")
    )
    reader = next(each for each in (web_game, json_board, typed_grid) if each.recognises(source))
    board: Board = reader.parse(source)
    return board


def play_turn(game: Game, turn: object) -> None:
    match turn:
        case ["left" | "right" | "up" | "down" as move, row, column, value] if (
            type(row) is type(column) is type(value) is int
        ):
            if game.move(Direction(move), Tile((row, column), value)) is None:
                raise InputError(f"{move} moves nothing")
        case _:
            raise InputError(f"{quoted(turn)} is not [direction, row, column, value]")
