"""Excel's own files. They are known only so that the refusal can say what to do."""

from game.board import Board
from game.errors import InputError
from game.formats.source import Source

ZIP, COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def recognises(source: Source) -> bool:
    return source.data.startswith((ZIP, COMPOUND_FILE))


def parse(_source: Source, /) -> Board:
    raise InputError("the position is a workbook or an archive; save it as CSV or text")
