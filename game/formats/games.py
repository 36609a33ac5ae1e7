"""Reads a whole game in whichever format claims the bytes first."""

from game.errors import MEGABYTE, check_length
from game.formats import record, verse_replay
from game.formats.source import Format, Source
from game.state import Game

FILE_LIMIT = 64 * MEGABYTE  # no file that a player brings is larger than a game may be
GAME_FORMATS: list[Format[Game]] = [record, verse_replay]


def read_game(data: bytes) -> Game:
    """A practice game at its last turn."""
    check_length(len(data), FILE_LIMIT, "record")
    unknown = "this is not a game record, which is a JSON object, nor a 2048verse replay"
    return Source(data).parsed(GAME_FORMATS, unknown)


def is_game(data: bytes) -> bool:
    """Whether it is meant as one, though it may be damaged."""
    source = Source(data)
    return verse_replay.recognises(source) or '"turns"' in source.text
