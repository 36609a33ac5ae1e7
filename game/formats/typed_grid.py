"""A grid of numbers in typed text, a drawn table or a spreadsheet's export."""

import csv
import re

from game.board import Board
from game.errors import InputError
from game.formats.board_edges import Row, find_square, has_zeros, unclear_edge
from game.formats.cells import checked_board
from game.formats.source import Source
from game.words import Phrase

NO_POSITION = Phrase('No position found. Write its rows as in "2 0 0 0/0 4 0 0/0 0 0 0/0 0 0 0".')
MAX_LINES = 2000
MAX_LINE_LENGTH = 4000

EMPTY_MARKS = {".", "-", "--", "x", "o", "*", "·", "•", "–", "—", "null", "none", "nan"}
BARS = re.compile("[│┃║¦]")
RULED_LINE = re.compile(r"(?=.*([-=]{3}|[─━═]|-\+|:-|-:))[-=+|:\s\u2500-\u257f]+|_{3,}")
NEW_TILE = re.compile(r"> *(\d+) *<|\*(\d+)\*")
EMPTY_BOX = re.compile(r"[\[({] *[\])}]")
BLANK_BOXED = re.compile(r"\| +\|")
SCORE_BESIDE = re.compile(r"[ \t](?:high ?score|score|best|moves?)\b[ :=]*\d.*", re.IGNORECASE)
ROW_BREAK = re.compile(r"[\])}][ \t]*,?[ \t]*(?=[\[({])")
BRACKETS = re.compile(
    r"\b(?:(?:np|torch)\.)?(?:array|tensor)(?=\()|(?:, *)?\b(?:dtype|device)=[\w.:']+"
    r"|[\])}]{2};$|[\[\](){}]"
)
PLAIN_NUMBER = re.compile(r"\+?(\d{1,20})(?:[.,]0+|\.)?")
IN_1024S = re.compile("(1|2|4|8|16|32|64|128|256|512)[kK]")
SCIENTIFIC = re.compile(r"\d(\.\d{1,20})?[eE]\+?0?\d")
GROUPED_NUMBER = re.compile(r"[1-9]\d{0,2}([,. '’]\d{3}){1,4}([.,]00?)?")
COMMA_GROUPED = re.compile(r"[1-9]\d{0,2}(,\d{3})+")


def recognises(_source: Source) -> bool:
    return True  # a grid may hide in any text, so this format comes last


def parse(source: Source) -> Board:
    return checked_board(find_grid(source.plain_text))


def write_position(board: Board) -> str:
    return "/".join(" ".join(map(str, row)) for row in board.rows)


def find_grid(text: str) -> list[Row]:
    """Return the rows of numbers, without the captions, labels and blank space around them."""
    lines = text.splitlines()
    if len(lines) > MAX_LINES or any(len(line) > MAX_LINE_LENGTH for line in lines):
        lines = [line.strip(" ") for line in lines if line.strip()]
    if len(lines) > MAX_LINES or any(len(line) > MAX_LINE_LENGTH for line in lines):
        raise InputError(Phrase("The text is far too long for one position."))
    lines = [line for line in map(without_label, lines) if not RULED_LINE.fullmatch(line.strip())]
    lines = without_underlines(lines)
    numeric = [index for index, line in enumerate(lines) if is_numeric(line)]
    if not numeric:
        raise InputError(NO_POSITION)
    numeric = without_lone_numbers(lines, numeric)
    parts = split_rows(lines[numeric[0]]) if len(numeric) == 1 else []
    if len(parts) > 1:
        lines, numeric = parts, list(range(len(parts)))
    separator = separator_of([lines[index] for index in numeric])
    rows = [split_cells(line, separator) for line in lines]
    if separator is None and any(map(BLANK_BOXED.fullmatch, lines)) and not has_zeros(rows):
        raise unclear_edge(Phrase("Blank cells in a box leave the columns unclear."))
    return find_square(rows, numeric[0], numeric[-1], drawn=len(parts) > 1 or separator == "|")


def without_underlines(lines: list[str]) -> list[str]:
    """Drop lines of underscores if the grid is whole without them. Else they are empty rows."""
    others = [line for line in lines if "_" not in line or line.strip("_ ")]
    if others == lines:
        return lines
    rows = [split_cells(line, None) for line in others if is_numeric(line)]
    return others if sum("|" in line for line in lines) >= 3 or is_square(rows) else lines


def without_lone_numbers(lines: list[str], numeric: list[int]) -> list[int]:
    """Return the indexes in `numeric`, less those of a title or score on a line of its own."""
    kept = [index for index in numeric if not lines[index].strip(" ").isdecimal()]
    if kept == numeric:
        return numeric
    lone = {int(lines[index].strip()[:30]) for index in numeric if index not in kept}
    rows = [split_cells(lines[index], separator_of([lines[index]])) for index in kept]
    # Where nothing marks an empty cell, a lone tile other than the game's name may be a row.
    is_clear = has_zeros(rows) or not any(number.bit_count() == 1 for number in lone - {2048})
    return kept if is_square(rows) and is_clear else numeric


def is_square(rows: list[Row]) -> bool:
    return len(rows) >= 3 and all(len(row) == len(rows) for row in rows)


def without_label(line: str) -> str:
    """Drop what programs print around the numbers, and a lead-in such as "Row 1:"."""
    line = NEW_TILE.sub(r"\1\2", BARS.sub("|", EMPTY_BOX.sub("[0]", line)))
    cells = SCORE_BESIDE.sub("", line)
    if cells != line and is_numeric(cells) and len(re.split(r"[\s,;|]+", cells)) >= 3:
        line = cells
    lead, *rest = re.split(r"[:=]", line, maxsplit=1)
    if rest and re.match(r"\s*[^\W\d]", lead) and holds_a_row(rest[0]):
        line = rest[0]
    line = without_brackets(line)
    # Tabs before a whole row only indent it. Before a single cell, they stand for blank ones.
    return line.lstrip() if "\t" not in line.lstrip() and holds_a_row(line) else line


def without_brackets(line: str) -> str:
    return BRACKETS.sub("", ROW_BREAK.sub("/", line)).rstrip(" /").lstrip(" ")


def holds_a_row(text: str) -> bool:
    """Return whether the text is several cells, and not a single number such as a score."""
    text = without_brackets(text).strip()
    if text.startswith("|") and text.count("|") > 3 and (is_numeric(text) or not text.strip("| ")):
        return True
    return is_numeric(text) and len(tokens_of(text)) >= 3 and not isinstance(value_of(text), int)


def tokens_of(line: str) -> list[str]:
    return re.findall(r"[^\s,;|/\"']+", line)


def is_numeric(line: str) -> bool:
    """Return whether numbers outweigh words. If not, the line is a caption, even with a number."""
    tokens = tokens_of(line)
    numbers = sum(isinstance(value_of(token), int) for token in tokens)
    words = len(tokens) - numbers
    return numbers > words and (words == 0 or numbers >= 3)


def split_rows(line: str) -> list[str]:
    """Return the rows of a position that is written on one line, or else the line alone."""
    for mark in ("/", "\\n", ";", "|", ","):
        parts = line.strip("\"'").strip(mark).split(mark)
        if len(parts) > 1 and (mark == "/" or all(re.search(r"\S[\s,]+\S", p) for p in parts)):
            return parts
    return [line]


def is_aligned(lines: list[str]) -> bool:
    """Return whether tabs, or bars at the ends, only line the cells up and do not part them."""
    if len({line.count("\t") for line in lines}) > 1:
        rows = [split_cells(line, None) for line in lines]
        if is_square(rows) and has_zeros(rows):
            return True
    return all(line.count("|") == 2 and line[0] == line[-1] == "|" for line in lines)


def separator_of(lines: list[str]) -> str | None:
    """Return the mark between the cells, or None if it is blank space."""
    if is_aligned(lines):
        return None
    for mark in "|\t;,/":
        if all(mark in line.strip(" ").rstrip(",;") or mark * 2 in line for line in lines):
            words = [word for line in lines for word in line.split()]
            with_commas = [word for word in words if "," in word]
            only_groups = len(words) > len(lines) and all(map(COMMA_GROUPED.fullmatch, with_commas))
            if mark != "," or not only_groups:
                return mark
    return next((mark for mark in "\t;," if all(line.endswith(mark) for line in lines)), None)


def split_cells(line: str, separator: str | None) -> Row:
    if separator is None:
        return [value_of(cell) for word in line.strip("|").split() if (cell := word.rstrip(",;"))]
    if separator == "|" and line.startswith("|"):
        line = line[1:].removesuffix("|")
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return [value_of(cell) for cell in cells]


def value_of(cell: str) -> int | str | None:
    if cell.isdecimal() and len(cell) <= 20:
        return int(cell)
    cell = cell.strip().strip("\"'").strip()
    if not cell:
        return None
    if cell.lower() in EMPTY_MARKS or not (cell := cell.strip("_")):
        return 0
    if in_1024s := IN_1024S.fullmatch(cell):
        return 1024 * int(in_1024s[1])
    if GROUPED_NUMBER.fullmatch(cell) and not cell.endswith("000"):  # no tile ends in 0
        return int(re.sub(r"\D", "", re.sub(r"[.,]00?$", "", cell)))
    if SCIENTIFIC.fullmatch(cell) and float(cell).is_integer():
        return int(float(cell))
    number = PLAIN_NUMBER.fullmatch(cell)
    return int(number[1]) if number else cell
