"""Screenshots, files and typed boards in the window."""

import struct
import sys
from random import Random
from unittest.mock import Mock

import pytest
from PIL import Image, ImageDraw, ImageGrab

from game import Game
from game.formats.record import write_record
from tests.common import played
from tests.support import (
    DOWN,
    LEFT,
    MIDDLE,
    OPENING,
    PRACTICE,
    RIGHT,
    UP,
    board_of,
    new_replay,
    real_game,
)
from tests.ui.screenshot.drawing import drawn, saved
from tests.ui.window.rig import Rig
from ui.opening import file_named_by
from ui.window import actions
from ui.window.actions import Digit, OpenFile, Press
from ui.window.modes import edit
from ui.window.view.screen import clipboard_picture


def dropped(folder, data):
    (path := folder / "my file").write_bytes(data)
    return OpenFile(str(path))


def screenshot(position, covered=None):
    picture, boxes = drawn(board_of(position), Random(1))
    if covered:
        ImageDraw.Draw(picture).rectangle(boxes[covered], "magenta")
    return saved(picture)


def test_a_screenshot_opens_in_the_editor_and_one_key_gives_the_hint(store, tmp_path):
    rig = Rig(store, real := real_game(OPENING))
    scene = rig.do(dropped(tmp_path, screenshot(MIDDLE, covered=(2, 1))))
    assert (scene.header.tag, scene.panel.cards[0].title) == ("Editor", "Your picture")
    assert (scene.on_board.marked, scene.on_board.cursor) == (((2, 1),), (2, 1))
    scene = rig.do(Digit("3"), Digit("2"), actions.NEXT)
    assert (scene.on_board.marked, scene.board) == ((), board_of(MIDDLE))
    rig.do(actions.CONFIRM)
    rig.until(lambda scene: scene.on_board.advised)
    assert (rig.game.board, real.board) == (board_of(MIDDLE), board_of(OPENING))


def test_while_following_a_screenshot_just_replaces_the_board(store, tmp_path):
    rig = Rig(store, Game(board_of(OPENING)))
    scene = rig.do(actions.FOLLOW, dropped(tmp_path, screenshot(MIDDLE)))
    assert (scene.board, scene.panel.cards[0].title) == (board_of(MIDDLE), "Your move")
    rig.do(dropped(tmp_path, screenshot(MIDDLE, covered=(2, 1))))
    assert rig.do(Digit("8"), actions.NEXT, Press("U")).on_board.marked == ((2, 1),)
    assert rig.do(dropped(tmp_path, screenshot(OPENING))).panel.cards[0].title == "Your move"
    assert store.history() == []


def test_text_that_speaks_of_a_replay_is_not_one(store, tmp_path):
    rig = Rig(store, real_game(OPENING))
    assert rig.do(dropped(tmp_path, b"replay it")).status.text.startswith("No position found")
    text = "replay of my game, at move 900\n" + MIDDLE
    assert rig.do(dropped(tmp_path, text.encode())).board == board_of(MIDDLE)


def test_a_dropped_game_is_replayed_and_kept_as_practice(store, tmp_path):
    rig, game = Rig(store, real_game(OPENING)), played(real_game(), 20)
    for write in (new_replay, write_record):
        assert (
            rig.do(dropped(tmp_path, write(game).encode())).panel.cards[0].title.endswith("of 20")
        )
    assert [(each.moves, each.kind) for each in store.history()] == [(20, PRACTICE)] * 2


def test_a_file_that_cannot_be_read_changes_nothing(store, tmp_path):
    scene = Rig(store, real_game(MIDDLE)).do(OpenFile(str(tmp_path)))
    assert (scene.board, scene.status.text[:11]) == (board_of(MIDDLE), "Cannot read")


def test_the_board_code_can_be_copied(store):
    rig = Rig(store, real_game(MIDDLE))
    rig.do(Press("Ctrl+B"))
    assert rig.controller.desktop.read_clipboard() == b"100203004560ba87"


def test_the_editor_starts_empty_in_one_step_and_can_undo(store):
    rig = Rig(store, real_game(MIDDLE))
    assert rig.do(Press("E"), edit.CLEAR, Press("U")).board == board_of(MIDDLE)
    assert rig.do(actions.CLOSE, Press("Ctrl+E")).board.max_tile == 0


def test_the_editor_refuses_a_number_that_is_no_tile_until_it_is_mended(store):
    rig = Rig(store, real_game(MIDDLE))
    rig.do(actions.EDIT)
    for number in ("3", "100", "24"):
        scene = rig.do(*map(Digit, number), actions.CONFIRM)
        assert scene.status.text.startswith(f"{number} is not a tile")
        assert (scene.header.tag, scene.board) == ("Editor", board_of(MIDDLE))
    scene = rig.do(Digit("8"), actions.NEXT)
    assert (scene.board[0, 0], scene.status.is_notice) == (8, False)


def test_in_following_the_cursor_rests_only_on_empty_cells(store):
    rig = Rig(store, Game(board_of("2 2 4 8/4 8 16 32/8 16 32 64/16 16 64 128")))
    rig.do(actions.FOLLOW, LEFT)
    assert [rig.do(move).on_board.cursor for move in (LEFT, DOWN, RIGHT, UP)] == [
        (0, 3),
        (3, 3),
        (3, 3),
        (0, 3),
    ]


def test_a_copied_file_is_known_by_its_path_or_its_address(tmp_path):
    (file := tmp_path / "my bôard.png").touch()
    assert file_named_by(f"{file}\n".encode()) == str(file)
    assert file_named_by(b"2 0/0 4") == file_named_by(bytes(tmp_path)) == ""
    if sys.platform != "win32":  # which hands over the file itself
        assert file_named_by(f"{file.as_uri()}\r\n".encode()) == str(file)


@pytest.mark.parametrize(
    ("error", "words"),
    [(Image.DecompressionBombError("big"), "larger than 50"), (struct.error(), "damaged")],
)
def test_whatever_pillow_raises_at_the_clipboard_is_one_line(monkeypatch, error, words):
    monkeypatch.setattr(ImageGrab, "grabclipboard", Mock(side_effect=error))
    with pytest.raises(ValueError, match=words):
        clipboard_picture()
