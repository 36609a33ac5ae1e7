import os
import subprocess
from datetime import date

import pytest

from benchmarks.common import MAIN, played
from game import Game
from game.storage.daily import game_of_day
from tests.support import (
    ABOUT_TO_WIN,
    LAST_MOVE,
    LEFT,
    MIDDLE,
    locked,
    real_game,
    run,
    stored_games,
)
from ui.text.game import TextGame


def play(typed, *options):
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    result = run("play", "--text", *options, input=typed, env=environment)
    assert (result.returncode, result.stderr) == (0, "")
    assert "\x1b" not in result.stdout
    return result.stdout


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
        ("row 0", "The row's number must be a whole number from 1 to 4, not 0."),
        ("row", "The row's number is missing."),
        ("left left", "There is no command 'left left'; help lists them."),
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
def test_help_goes_on_in_a_practice_copy_and_back_returns(say, store, wish):
    real = played(real_game(), 20)
    store.save(real)
    assert "A real 4×4 game." in say(real, wish, "left", "down", "right", "back")
    assert [(game.practice, game.moves > 20) for game in store.history()] == [
        (False, False),
        (True, True),
    ]


def test_the_hint_is_the_coachs(say):
    assert "Chance of 4096: sliding" in say(Game(real_game(MIDDLE).start), "hint")


def test_unsaved_moves_are_told_and_stored_later(say, store, home):
    store._database.patience = 0
    with locked(home):
        assert "unsaved" in say(game := real_game(MIDDLE), "left")
    assert "unsaved" not in say(game, "score")
    assert store.last_played().moves == 1


def test_it_shares_the_store_and_takes_plays_options():
    play("left\ndown\nquit\nright\n", "--size", 5, "--seed", 1)
    assert "after 2 moves" in play("")
    assert "first try counts" in play("l\nr\n", "--daily")
    assert "as practice" in play("", "--daily", "--new")
    assert "Row 1: 8, empty, empty." in play("edit 8 0 0/0 0 0/0 0 2\nrow 1", "--edit")
    assert [game.practice for game in stored_games()] == [True, False, True]
    assert "--daily" in run("play", "--daily", "--seed", 1).stderr


def test_each_answer_comes_at_once_and_odd_bytes_are_survived():
    pipe = subprocess.PIPE
    command = [*MAIN, "play", "--text", "--board", MIDDLE]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe) as game:
        game.stdin.write(b"\xff\x00\n" + LEFT.value.encode() + b"\n")
        game.stdin.flush()
        assert any(line.startswith(b"Slid left.") for line in game.stdout)
        game.communicate()
    assert game.returncode == 0


def test_the_line_to_share_is_there_once_todays_game_has_ended(store, say):
    assert "not finished" in say(real_game(), "share")
    store.save(game := played(game_of_day(store, date.today())))
    assert say(real_game(), "share").startswith(f"mc2048 {date.today()}: {game.score:,} points")
