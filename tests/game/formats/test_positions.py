import json
from pathlib import Path

import pytest
from hypothesis import given

from game.formats.board_code import write_code
from game.formats.positions import POSITION_LIMIT, read_position
from game.formats.typed_grid import write_position
from tests.support import MIDDLE, board_of, boards

FILES = Path(__file__).parent / "positions"
ROWS = MIDDLE.split("/")
LINES = "\n".join(ROWS)
EDGE = "0 0 0 0/0 8 2 4/0 32 64 2/0 1024 256 128"
CSV = LINES.replace(" ", ",")


def read_text(text):
    return read_position(text.encode())


@pytest.mark.parametrize("path", sorted(FILES.glob("ok-*")), ids=lambda path: path.name)
def test_every_kind_of_file_reads_the_same(path):
    assert read_position(path.read_bytes()) == board_of(MIDDLE)


@pytest.mark.parametrize(
    "text",
    [
        f"Game 12, move 340\n{LINES}\nScore: 31000",
        f"Board: {MIDDLE}",
        f"Find the best move: {MIDDLE}",
        f"16 moves 120\n{CSV}",
        f"___ ___ ___ ___\n{LINES}\n________",
        "\n".join(f"[INFO] {row}" for row in ROWS),
        "\n".join(f"game1,{row}" for row in CSV.split()),
        *("100203004560BA87", "1002/0300/4560/ba87", "2048verse.com/p/100203004560ba87"),
        *(f"4\n16\n{LINES}", f"4 4 380\n{LINES}", f"My save\n4,380\n{CSV}\n2000"),
        f"4\n{MIDDLE.replace('/', ' ')}\n380",
        *(lead + LINES.replace("\n", "\n\t") for lead in ("Grid:\t", "My grid\t", "\t")),
        "Grid," + CSV.replace("\n", "\n,"),
        "board = {{" + CSV.replace("\n", "},\n\t{") + "}};",
        LINES.replace("\n", "    Score: 1100  Best: 2908\n", 1),
        "\n".join(f"> {row}" for row in ROWS),
        "\n".join(f"{name} {row}" for name, row in zip("ABCD", ROWS)),
        " ____ ____ ____ ____\n|__2_|____|____|__4_|\n|____|__8_|____|____|\n"
        "|_16_|_32_|_64_|____|\n|2048|1024|_256|_128|",
        f'"{MIDDLE}"',
        "\n\n".join(ROWS),
        "\r".join(ROWS),
        LINES.translate({ord(" "): "│"} | {48 + n: 0xFF10 + n for n in range(10)}),  # wide digits
        f"[{'; '.join(ROWS)}]",
        " | ".join(ROWS),
        ", ".join(ROWS),
        MIDDLE.replace("/", " "),
        MIDDLE.replace("/", " ").replace(" ", "\n"),
        LINES.replace(" ", "\u00a0"),
        LINES.replace("2048", "2,048").replace("1024", "1,024"),
        "\n".join(f"Row {number}: {row}" for number, row in enumerate(ROWS, 1)),
        f"A,B,C,D\n{CSV}\n,,,\n,,,",
        f"sep=;\n{LINES.replace(' ', ';').replace('2048', '2.048').replace('1024', '1 024')}",
        CSV.replace("2048", '"2,048"'),
        CSV.replace("\n", ",\n") + ",",
        CSV.replace(",", ".0,"),
        CSV.replace("2048", "2.048000e+03"),
        ",,,,\n," + CSV.replace("\n", "\n,"),
        ",0,1,2,3\n" + "\n".join(f"{n},{row}" for n, row in enumerate(CSV.split("\n"))),
        "array([[2, 0, 0, 4],\n [0, 8, 0, 0],\n [16, 32, 64, 0],\n [2048, 1024, 256, 128]])",
        "[[   2    0    0    4]\n [0 8 0 0]\n [16 32 64 0]\n [2048 1024  256  128]]",
        str(board_of(MIDDLE).rows),
        json.dumps({"move": "left", "rows": board_of(MIDDLE).rows}),
        json.dumps((FILES / "ok-browser-save.json").read_text()),
        "|a|b|c|d|\n|---|---|---|---|\n" + "\n".join(f"|{row.replace(' ', '|')}|" for row in ROWS),
        "┌──┬──┐\n" + "\n".join(f"│{row.replace(' ', '│')}│" for row in ROWS) + "\n└──┴──┘",
    ],
)
def test_the_same_position_however_it_is_written(text):
    assert read_text(text) == board_of(MIDDLE)


each_text = pytest.mark.parametrize(
    "text",
    [MIDDLE, CSV, f"Ma grille préférée\n{LINES}", LINES.replace(" 0", "\u00a0–")],
    ids=["line", "csv", "caption", "dashes"],
)


@each_text
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_each_usual_encoding_is_read(encoding, text):
    assert read_position(text.encode(encoding)) == board_of(MIDDLE)


@each_text
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_utf_16_and_32_are_read_with_a_byte_order_mark_and_refused_without(encoding, text):
    assert read_position(f"\ufeff{text}".encode(encoding)) == board_of(MIDDLE)
    with pytest.raises(ValueError, match="Save text as UTF-8"):
        read_position(text.encode(encoding))


@pytest.mark.parametrize(
    ("caption", "encoding"),
    [("Моя доска", "cp1251"), ("私の盤面、です。", "cp932"), ("我的棋盘", "gbk")],
)
def test_a_caption_in_another_code_page_is_skipped(caption, encoding):
    assert read_position(f"{caption}\r\n{CSV}\r\n".encode(encoding)) == board_of(MIDDLE)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (";;;\n2;;;\n;;;\n;;;4", "0 0 0 0/2 0 0 0/0 0 0 0/0 0 0 4"),
        ("2,,,\n,,,\n,,,\n,,,\n,,,", "2 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0"),
        ("\t\t\t\n\t\t\t\n\t\t\t\n\t2\t2\t", "0 0 0 0/0 0 0 0/0 0 0 0/0 2 2 0"),
        ("2 0 0 0\n\n0 0 0 0\n0 0 0 4", "2 0 0 0/0 0 0 0/0 0 0 0/0 0 0 4"),
        ("- - - -\n2 - - -\n- - - -\n- - - 4", "0 0 0 0/2 0 0 0/0 0 0 0/0 0 0 4"),
        ("|  |  |  |\n| 2|  |  |\n|  |  |  |", "0 0 0/2 0 0/0 0 0"),
        ("2\t4\t8\t\n\t0\t4\t8\n2\t4\t\t8\n\t\t\t", "2 4 8 0/0 0 4 8/2 4 0 8/0 0 0 0"),
        ("100000002", "2 0 0/0 0 0/0 0 4"),
        ((FILES / "edge-o-for-empty.txt").read_text(), EDGE),
        ((FILES / "edge-underscores.txt").read_text(), EDGE),
        ((FILES / "marked-new-tile.txt").read_text(), "512 64 16 0/8 4 2 0/0 2 0 0/2 0 0 0"),
        ("2,4,/,8,/2,,4", "2 4 0/0 8 0/2 0 4"),
        ("Grid: |2| | | |\n| |4|2|8|\n| |2| | |\n| |2| |4|", "2 0 0 0/0 4 2 8/0 2 0 0/0 2 0 4"),
        ("4,,,,\n" + "2,4,8,2,\n" * 4, "4 0 0 0 0" + "/2 4 8 2 0" * 4),
        ("2,128,256\n4,512,128\n8,256,512", "2 128 256/4 512 128/8 256 512"),
    ],
)
def test_empty_rows_inside_the_square_are_cells(text, expected):
    assert read_text(text) == board_of(expected)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("size-and-score.txt", "2 8 4 2/16 64 32 4/4 128 8 2/2 4 16 4"),
        ("size-score-cells.txt", "2 0 0 0/4 2 0 0/32 8 2 0/64 2 0 0"),
        ("caption-on-first-row.txt", "4 0 0/0 2 0/0 0 8"),
    ],
)
def test_a_size_a_score_or_a_caption_before_the_cells_is_skipped(name, expected):
    assert read_position((FILES / name).read_bytes()) == board_of(expected)


@pytest.mark.parametrize(
    "number", ["0x0017013500120001", "0X17013500120001ULL", "'0x0017_0135_0012_0001'"]
)
def test_a_solvers_number_is_refused_with_its_code_in_each_order(number):
    with pytest.raises(ValueError, match=r"both orders. Give 0017013500120001 .* 1000210053107100"):
        read_text(number)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ((FILES / "bad-no-tiles.txt").read_text(), "no tiles"),
        ((FILES / "bad-not-a-tile.txt").read_text(), "Row 3, column 3: 65"),
        ((FILES / "bad-short-row.txt").read_text(), "Row 2 has 3 cells"),
        ((FILES / "bad-unknown-mark.txt").read_text(), r"Row 2, column 1: '\?'"),
        ("# # # #\n# 2 4 8\n# 4 8 2\n# 8 2 4", "Row 1, column 1: '#'"),
        ("|2|4|8| |\n|4|8|2| |\n|8|2|4| |\n|<2>| | | |", "Row 4, column 1: '<2>'"),
        ("| |32| |<2>|\n| | | | |\n| | | |4|\n| | | | |", "Row 1, column 4: '<2>'"),
        ("| 2  4  8    |\n| 4  8  2    |\n|    2  4  8 |\n|            |", "columns unclear"),
        ("2,4,8,\n4,8,16,\n2,4,8,\n2048", "makes no board"),
        ("nil,2,4,8\nnil,4,8,2\nnil,8,2,4\nnil,16,<2>,2", "Row 1, column 1: 'nil'"),
        ("3 5\n2 0 0 0 0\n0 0 0 0 0\n0 0 0 0 2\n0", "GNOME game is 3x5"),
        ("2000/0400/0080/0002", "tiles or exponents"),
        ("2,4,\n,8,\n2,,4", "part of a larger one"),
        ("Grid: 2,,,\n,4,2,8\n,2,4,2\n,2,8,4", "Row 1, column 1: 'Grid: 2'"),
        (f"5 380\n{MIDDLE.replace('/', ' ')}", "rows"),
        ("", "No position"),
        ("PK\x03\x04", "workbook"),
        ("#REF!;;;4\n;8;;\n2;4;8;\n4;8;16;32", "Row 1, column 1: '#REF!'"),
        ("2 4 8 16 32", "5 cells"),
        ("2 0/0 2", "3 to 8 rows"),
        (f"{LINES}\n\n{LINES}", "the number of rows is 8"),
        (LINES.replace("32", "3z"), "Row 3, column 2: '3z'"),
        (",,,\n,,,\n2,,,4\n,8,,\n,,,\n,,,", "both sides"),
        (";;;;\n;2;;;4\n;;8;;\n;2;4;;\n;4;;;2", "size unclear"),
        ('{"grid":\n{"cells": [[', "not valid JSON. The fault is at line 2, column 13"),
        ('{"score": 3}', "no position"),
        pytest.param("[" * 100_000, "too long", id="deep"),
        pytest.param("2 " * POSITION_LIMIT, "larger than 1 MB", id="huge"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_text(text)


@given(boards().filter(lambda board: board.max_tile))
def test_what_we_write_we_read(board):
    assert read_text(write_position(board)) == read_text(str(board)) == board
    assert read_text(write_code(board) or str(board)) == board
