"""Reads a whole game in the first format that recognises it."""

from game.errors import MEGABYTE, InputError, check_length
from game.formats import record, verse_replay
from game.formats.source import Format, Source
from game.state import Game
from game.words import Phrase, PluralPhrase

FILE_LIMIT = 64 * MEGABYTE  # for any file that a player opens, since a record is the largest kind
MOST_TURNS = 4_000_000  # more than an export can hold within that limit
GAME_FORMATS: list[Format[Game]] = [record, verse_replay]


def read_game(data: bytes) -> Game:
    """Return the game in a record or a replay, as practice and at its last turn."""
    check_length(len(data), FILE_LIMIT)
    # Parsing millions of empty lists would take seconds, and gigabytes.
    if data.count(b"[") + data.count(b"{") > MOST_TURNS and b"{" in data[:64]:
        raise InputError(
            PluralPhrase(
                "The record has more than {count} turn.",
                "The record has more than {count} turns.",
                MOST_TURNS,
            )
        )
    unknown = Phrase("This is not a game record, which is a JSON object, nor a 2048verse replay.")
    return Source(data).parse(GAME_FORMATS, unknown)


def is_game(data: bytes) -> bool:
    """Return whether the bytes are meant as a record or a replay, even a damaged one."""
    source = Source(data)
    return verse_replay.recognises(source) or '"turns"' in source.text
