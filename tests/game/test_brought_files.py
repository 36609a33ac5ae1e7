import json

import pytest

from game import Block, Board
from game.formats.games import MOST_TURNS, read_game
from game.formats.positions import read_position

ROWS = ((2, 0, 0), (0, 4, 0), (0, 0, 8))
LISTS = "[[2, 0, 0],\n        [0, 4, 0],\n        [0, 0, 8]]"
SAVE = json.dumps(
    {"grid": {"cells": [[{"value": 2}, None, None], [None, 4, None], [None, None, 8]]}}
)


@pytest.mark.parametrize(
    "text",
    [
        f"tensor({LISTS}, dtype=torch.int32)",
        f"tensor({LISTS}, device='cuda:0', dtype=torch.int32)",
        f"torch.tensor({LISTS})",
        f"```json\n{SAVE}\n```",
        f"My save, at 120 points:\r\n```\r\n'{SAVE}'\r\n```\r\nWhat now?",
    ],
)
def test_a_tensor_and_a_fenced_save_are_read(text):
    assert read_position(text.encode()).rows == ROWS


def test_rich_text_is_named():
    with pytest.raises(ValueError, match="Save it as plain text"):
        read_position(b"{\\rtf1\\ansi\n\\f0 2 0 0\\\n0 4 0\\\n0 0 8}")


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        (lambda: f'"turns": [], "seed": {"9" * 5000}', '"seed" must be a whole number from 0'),
        (lambda: f'"turns": [{"[]," * MOST_TURNS}[]]', "more than 4,000,000 turns"),
    ],
)
def test_a_record_past_a_limit_names_it(rest, cause):
    record = f'{{"format": "mc2048-game", "version": 1, "start": {LISTS}, {rest()}}}'
    with pytest.raises(ValueError, match=cause):
        read_game(record.encode())


@pytest.mark.parametrize("rows", [((2,), (2, 2)), ((2, 3), (0, 0)), ((2, "x"), (0, 0))])
@pytest.mark.parametrize("kind", [Block, Board])
def test_tuples_are_checked_as_lists_are(kind, rows):
    with pytest.raises(ValueError, match="Row 1"):
        kind(rows)
