"""Our own record of a whole game, in JSON."""

import json
from collections.abc import Iterable
from typing import Any

from game.block import Direction
from game.board import Board, Tile
from game.errors import InputError, phrase_of, quoted
from game.formats.positions import read_position
from game.formats.source import Source
from game.kinds import GameKind
from game.seeds import SEEDS, draw_seed
from game.state import START_SCORES, Game, Step
from game.words import Phrase, joined

FORMAT = "mc2048-game"
# Only a record with "fours" has the second, so that a release that would overlook it refuses it.
VERSIONS = USUAL_VERSION, FOURS_VERSION = 1, 2


def turns_as_json(steps: Iterable[Step]) -> list[list[object]]:
    return [[direction.value, *tile.cell, tile.value] for direction, tile in steps]


def write_record(game: Game) -> str:
    """Return the game as JSON. Raise DamagedGameError if its turns break the rules."""
    return json.dumps(record_of(game, (turn.step for turn in game.turns())))


def record_of(game: Game, steps: Iterable[Step]) -> dict[str, Any]:
    is_real = game.kind is GameKind.REAL
    record = {
        "format": FORMAT,
        "version": USUAL_VERSION,
        "seed": game.seed,
        "practice": not is_real,
        "start": game.start.rows,
        "start_score": game.start_score,
        "turns": turns_as_json(steps),
    }
    if not game.start.has_usual_odds:
        record |= {"version": FOURS_VERSION, "fours": game.start.fours}
    if is_real and not game.board.is_over:
        del record["seed"]  # it would foretell the game's tiles
    return record


def recognises(source: Source) -> bool:
    return source.plain_text.lstrip().startswith("{")


def parse(source: Source) -> Game:
    if (record := source.json) is None:
        raise InputError(joined([Phrase("The record is not valid JSON."), source.json_error]))
    game = play_steps(game_at_start(record), map(step_of, record["turns"]))
    if record.get("practice") is False and not game.board.is_over:
        game.seed = draw_seed()  # an older record has the seed, which foretells the real tiles
    return game


def play_steps(game: Game, steps: Iterable[Step]) -> Game:
    """Play the steps on the game and return it. Tiles must fit the rules, but not the seed."""
    try:
        for direction, tile in steps:
            if game.move(direction, tile) is None:
                raise InputError(Phrase("Sliding {move} moves nothing.", move=direction))
    except InputError as error:
        place = Phrase("Turn {number} of this game cannot be played.", number=game.moves + 1)
        raise InputError(joined([place, phrase_of(error)])) from None
    game.win_shown = game.won
    return game


def game_at_start(record: dict[str, Any]) -> Game:
    if record.get("format") != FORMAT:
        raise InputError(
            # Translators: in a record's errors, leave each word in quotes, which is a key in JSON.
            Phrase('This is not a game record: its "format" is not "{name}".', name=FORMAT)
        )
    version = record.get("version")
    if type(version) is not int or version not in VERSIONS:
        raise InputError(
            Phrase(
                "The record's version is {version}, and this mc2048 reads {known:and}.",
                version=quoted(version),
                known=VERSIONS,
            )
        )
    if not isinstance(record.get("turns"), list) or "start" not in record:
        raise InputError(Phrase('A record needs a "start" and a list of "turns".'))
    try:
        start = start_board(record["start"])
    except InputError as error:
        place = Phrase("The record's start cannot be read.")
        raise InputError(joined([place, phrase_of(error)])) from None
    start = start.with_fours(record.get("fours", start.fours))
    score = whole_number("start_score", record.get("start_score") or 0, START_SCORES)
    seed = None if record.get("seed") is None else whole_number("seed", record["seed"], SEEDS)
    return Game(start, seed, start_score=score)


def whole_number(key: str, value: object, allowed: range) -> int:
    if type(value) is int and value in allowed:
        return value
    raise InputError(
        Phrase(
            'The record\'s "{key}" must be a whole number from {least} to {most:d}, not {value}.',
            key=key,
            least=allowed[0],
            most=allowed[-1],
            value=quoted(value),
        )
    )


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
    raise InputError(
        Phrase("A turn is [direction, row, column, value], not {turn}.", turn=quoted(turn))
    )
