import os
import subprocess
import sys
from datetime import date

import pytest

from game import Game
from game.errors import InputError
from game.formats.games import read_game
from game.formats.source import Source
from tests.common import MAIN, played
from tests.support import (
    ABOUT_TO_WIN,
    LAST_MOVE,
    LEFT,
    MIDDLE,
    PRACTICE,
    REAL,
    WITH_HELP,
    locked,
    real_game,
    stored_games,
)
from ui.cli import main
from ui.core.open_game.daily import game_of_day
from ui.text.game import TextGame, play_in_text


@pytest.fixture
def play(capsys, monkeypatch):
    """Runs `play --text` with no display, and with these bytes coming through a pipe."""
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)

    def play(typed, *options):
        reading, writing = os.pipe()
        os.write(writing, typed)
        os.close(writing)
        with open(reading) as pipe:
            monkeypatch.setattr(sys, "stdin", pipe)
            status = main(["play", "--text", *map(str, options)])
        output, errors = capsys.readouterr()
        assert (status, errors) == (0, "")
        assert "\x1b" not in output
        return output

    return play


@pytest.fixture
def say(store, capsys):
    def answer(game, *lines):
        text_game = TextGame(store, game)
        for line in lines:
            capsys.readouterr()
            text_game.do(line)
        return capsys.readouterr().out

    return answer


def test_a_move_says_what_merged_and_where_the_new_tile_is(say):
    game = real_game("0 2 2/0 0 0/8 0 8")
    lines = say(game, " Left \r\n").splitlines()
    (row, column), value = game.steps[0].tile
    assert lines[0] == (
        "Slid left. Two 2s merged into 4 at row 1, column 1. Two 8s merged into 16 at row 3, "
        f"column 1. New {value} at row {row + 1}, column {column + 1}. Score 20."
    )
    assert lines[1:] == str(game.board).splitlines()
    assert len(say(game, "quiet", "r").splitlines()) == 1


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("row 3", "Row 3: 16, 32, 64, empty."),
        ("COLUMN 2", "Column 2: empty, 8, 32, 1024."),
        ("row 0", "Type a whole number from 1 to 4, not '0'."),
        ("row", "Type a whole number from 1 to 4."),
        ("left left", "There is no command 'left left'. Type help for the list."),
        ("undo", "There is no move to undo."),
        ("back", "There is no game to go back to."),
        ("", ""),
    ],
)
def test_other_lines_change_nothing(say, store, line, answer):
    assert say(real_game(MIDDLE), line).strip() == answer
    assert store.history() == []


def test_the_win_and_the_end_are_told(say):
    assert "You win! You made 2048." in say(real_game(ABOUT_TO_WIN), "left")
    assert "Game over" in say(over := real_game(LAST_MOVE), "left")
    assert "is over" in say(over, "hint")


@pytest.mark.parametrize("wish", ["hint", "undo"])
def test_help_marks_the_game_and_back_does_not_take_that_away(say, store, wish):
    store.save(real := played(real_game(), 20))
    alone = real.score
    assert "now with help" in say(real, wish)
    assert "A 4×4 game with help." in say(real, "back", "left", "down", "right", "new", "back")
    assert [(game.kind, game.moves > 20) for game in store.history()] == [(WITH_HELP, True)]
    assert (store.best(4), store.best(4, WITH_HELP)) == (alone, real.score)


def test_a_hint_on_a_typed_copy_of_the_board_marks_the_game_too(say):
    assert "now with help" in say(real := real_game(MIDDLE), f"edit {MIDDLE}", "hint")
    assert real.kind is WITH_HELP


def test_quitting_with_unsaved_moves_asks_and_can_write_them_elsewhere(
    store, home, tmp_path, capsys
):
    store._database.lock_seconds, path = 0, tmp_path / "my game.json"
    (taken := tmp_path / "taken").write_text("mine")
    typed = [
        "left",
        "quit",
        f"write {taken}",
        f"write {tmp_path}/no/such",
        f'write "{path}"',
        "quit",
        "help",
    ]
    with locked(home):
        play_in_text(store, game := real_game(MIDDLE), map(str.encode, typed), is_editing=False)
    said = capsys.readouterr().out
    assert (said.count("type quit again"), "Cannot write" in said, "Type a command" in said) == (
        1,
        True,
        False,
    )
    assert (read_game(path.read_bytes()).steps, taken.read_text()) == (game.steps, "mine")
    assert store.unsaved_cause is None


def test_the_hint_is_the_coachs(say):
    assert "Chance of 4096: sliding" in say(Game(real_game(MIDDLE).start), "hint")


def test_unsaved_moves_are_told_and_stored_later(say, store, home):
    store._database.lock_seconds = 0
    with locked(home):
        assert "unsaved" in say(game := real_game(MIDDLE), "left")
    assert "unsaved" not in say(game, "score")
    assert store.last_played().moves == 1


def test_it_shares_the_store_and_takes_plays_options(play, capsys):
    play(b"left\ndown\nquit\nright\n", "--size", 5, "--seed", 1)
    assert "after 2 moves" in play(b"")
    assert "first try counts" in play(b"l\nr\n", "--daily")
    assert "as practice" in play(b"", "--daily", "--new")
    assert "Row 1: 8, empty, empty." in play(b"edit 8 0 0/0 0 0/0 0 2\nrow 1", "--edit")
    assert [game.kind for game in stored_games()] == [PRACTICE, REAL, PRACTICE]
    assert main(["play", "--daily", "--seed", "1"]) == 2
    assert "--daily" in capsys.readouterr().err


def test_short_lines_and_one_with_a_byte_order_mark_are_understood(play):
    typed = "\ufeffl\r\n\nu\nrow 1\nr\r\nd\nq\nl\n".encode()
    output = play(typed, "--board", MIDDLE, "--seed", 1)
    assert (output.count("Slid "), "Row 1" in output, "no command" in output) == (4, True, False)


def test_a_line_that_cannot_be_decoded_gets_one_line_and_play_goes_on(play, monkeypatch):
    def strict(source):
        if not source.data.isascii():
            raise InputError("Save it as UTF-8.")
        return source.data.decode()

    monkeypatch.setattr(Source, "text", property(strict))
    assert "quit.\nSave it as UTF-8.\nSlid left." in play(b"\xff\nleft\n", "--board", MIDDLE)


def test_each_answer_comes_at_once_and_odd_bytes_are_survived():
    pipe = subprocess.PIPE
    command = [*MAIN, "play", "--text", "--board", MIDDLE]
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment) as game:
        game.stdin.write(b"\xff\x00\n" + LEFT.value.encode() + b"\n")
        game.stdin.flush()
        assert any(line.startswith(b"Slid left.") for line in game.stdout)
        _, errors = game.communicate()
    assert (game.returncode, errors) == (0, b"")


def test_the_line_to_share_is_there_once_todays_game_has_ended(store, say):
    assert "not finished" in say(real_game(), "share")
    store.save(game := played(game_of_day(store, date.today())))
    assert say(real_game(), "share").startswith(f"mc2048 {date.today()}: {game.score:,} points")
