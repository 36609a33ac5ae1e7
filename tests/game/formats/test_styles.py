"""Random boards in random styles, known and unknown: each is read rightly or refused."""

from random import Random

import pytest

from game import Board
from game.formats.positions import read_position

KNOWN_MARKS = ["0", ".", "-", "_", "__", "x", "O", "·", "null"]
UNKNOWN_MARKS = [
    "?",
    "#",
    ">",
    "~",
    "..",
    "---",
    "===",
    "+",
    "empty",
    "nil",
    "e",
    "n/a",
    "()",
    "□",
    "空",
]
NEW_TILES = ["{}", "> {} <", "*{}*", "{}*", "<{}>", "+{}+", "{}!", "new{}"]
CAPTIONS = ["", "2048", "Score: 1234", "My board", "Move 12 of 99", "What do I do", "1234"]
STYLES = [  # before, between and after the cells of a row
    ("", " ", ""),
    ("", ",", ""),
    ("", ";", ""),
    ("", "\t", ""),
    ("| ", " | ", " |"),
    ("|", "  ", "|"),
    ("[", "][", "]"),
    ("[", ", ", "],"),
    ("", " & ", ""),
    ("", ":", ""),
]


def random_board(rng):
    """Often with whole edges empty, which is where a reader may lose a line."""
    size = rng.choice([3, 4, 4, 4, 5, 6])
    rows, columns = (rng.sample([0, size - 1], rng.choice([0, 1, 1, 2])) for _ in range(2))
    share, cells = rng.choice([0.4, 1]), range(size)
    grid = [
        [
            2 ** rng.randint(1, 11) * (r not in rows and c not in columns and rng.random() < share)
            for c in cells
        ]
        for r in cells
    ]
    grid[rng.randrange(size)][rng.randrange(size)] = 2
    return Board.from_rows(grid)


def written(board, rng, marks, new_tiles):
    before, between, after = rng.choice(STYLES)
    mark = rng.choice(marks + [" "] * (between.strip(" ") != ""))
    cells = [[str(tile or mark) for tile in row] for row in board.rows]
    row = rng.choice([row for row in cells if "2" in row])
    row[row.index("2")] = rng.choice(new_tiles).format(2)
    lines = [before + between.join(row) + after for row in cells]
    return "\n".join([rng.choice(CAPTIONS), *lines, rng.choice(CAPTIONS)])


def is_read(text, board):
    """False for a refusal. A wrong board fails the test."""
    try:
        found = read_position(text.encode())
    except ValueError:
        return False
    assert found == board, text
    return True


@pytest.mark.parametrize(
    ("marks", "new_tiles", "least_read"),
    [
        (KNOWN_MARKS, NEW_TILES[:3], 0.7),
        (KNOWN_MARKS, NEW_TILES, 0.2),
        (UNKNOWN_MARKS, NEW_TILES, 0),
    ],
)
def test_no_style_is_misread(marks, new_tiles, least_read):
    rng, read, count = Random(1), 0, 2500
    for _ in range(count):
        board = random_board(rng)
        text = written(board, rng, marks, new_tiles)
        read += is_read(text, board)
    assert least_read * count < read < count


def test_no_lead_in_on_the_first_row_is_misread():
    rng, read, count = Random(2), 0, 1500
    for _ in range(count):
        board = random_board(rng)
        rows = written(board, rng, KNOWN_MARKS, ["{}"]).split("\n")[1:-1]
        space = " " if "\t" in rows[0] else rng.choice(" \t")
        text = rng.choice(["Grid:", "board =", "Move 12:"]) + space + f"\n{space}".join(rows)
        read += is_read(text, board)
    assert read > 0.7 * count
