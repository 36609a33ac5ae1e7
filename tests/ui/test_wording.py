"""What the readers, the store and the text game tell a player is all translatable."""

import errno
import io
import os
import sqlite3
from contextlib import closing
from datetime import date, datetime, time, timedelta
from functools import partial

import pytest
from PIL import Image

from game import Game, GameKind
from game.errors import InputError, phrase_of
from game.formats.games import read_game
from game.formats.positions import POSITION_LIMIT
from game.storage.store import Store
from game.storage.trouble import DamageReport, cause_of
from tests.common import played
from tests.made_up_language import english_in, in_made_up_language
from tests.opponents import LOST, WON_EARLY, QuickJob, quick_game, race_on
from tests.support import ABOUT_TO_WIN, LAST_MOVE, MIDDLE, change_store, locked, real_game
from ui.core.kept.history import (
    BEST_NAMES,
    HISTORY_HEADINGS,
    KIND_NAMES,
    comparison_of,
    history_row,
    when_played,
)
from ui.core.open_game.daily import daily_phrase, game_of_day, streak_text
from ui.core.open_game.opponents import Opponents
from ui.core.themes import THEMES
from ui.core.wording.formatting import clock_time, rounded, typed_number
from ui.opening import read_position_or_game
from ui.screenshot import REMEDIES, Doubt
from ui.text.game import play_in_text


@pytest.fixture
def made_up():
    with in_made_up_language():
        yield


def blank_picture():
    Image.new("RGB", (60, 60)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def refusal_of(read, data):
    with pytest.raises(InputError) as caught:
        read(data)
    return phrase_of(caught.value)


@pytest.mark.parametrize(
    "data",
    [
        *(b"", b"0 0 0/0 0 0/0 0 0", b"2 0/0 2", b"2 4 8 16 32", b"2\0", b"[" * 5000),
        *(b"0x1100110011001100", b"2000/0400/0080/0002", b"PK\x03\x04", b"{\\rtf1"),
        *(b"2,4,\n,8,\n2,,4", b",,,\n,,,\n2,,,4\n,8,,\n,,,\n,,,"),
        b";;;;\n;2;;;4\n;;8;;\n;2;4;;\n;4;;;2",
        b"| 2  4  8    |\n| 4  8  2    |\n|    2  4  8 |\n|            |",
        *(b'{"a": [', b'{"a": 3}', b'{"a":' * 5000, b'{"grid": {"cells": [[2, 0]]}}'),
        *(b"3 4\n2 0 0 0\n0 0 0 0\n0 0 0 2\n0", b"4 4\n2 0 0 0\n0 0 0 0\n0 0 0 2\n0"),
        *(b"3x4-1_000", b"replay_$", "replay_$.€".encode(), b"4x4-1_0000", b"4x4-1_008"),
        b"2 " * POSITION_LIMIT,
        *(blank_picture(), blank_picture()[:20], blank_picture()[:50]),
    ],
    ids=lambda data: repr(data[:12]),
)
def test_a_readers_refusal_is_whole_sentences_in_the_players_language(made_up, data):
    refusal = refusal_of(read_position_or_game, data)
    assert (str(refusal)[0].isupper(), str(refusal)[-1]) == (True, ".")
    assert not english_in(refusal.translated().replace("mc2048 play --board FILE", ""))


def test_the_other_refusals_and_doubts_are_in_the_players_language(made_up):
    phrases = [
        refusal_of(read_game, b"2"),
        *(refusal_of(partial(typed_number, allowed=range(5)), text) for text in ("", "7", "?")),
        *(doubt.cause_at((0, 0)) for doubt in Doubt),
        *(REMEDIES[doubt] for doubt in Doubt),
    ]
    assert not english_in(" ".join(phrase.translated() for phrase in phrases))


def test_the_text_game_has_no_english(made_up, store, home, tmp_path, capsys):
    def play(game, *lines):
        play_in_text(store, game, map(str.encode, lines), is_editing=True)

    refused = "undo", "redo", "back", "share", "write", "row", "column 9", "edit 2", "?", "\0"
    play(real_game(MIDDLE), *refused, "help", "row 1", "column 1", "board", "score", "quiet")
    play(real_game(ABOUT_TO_WIN), "up", "left", "hint", "undo", "redo", "new", "back", "quiet")
    play(real_game(LAST_MOVE), "left", "left", f"edit {MIDDLE}")
    store.save(daily := played(game_of_day(store, date.today())))
    play(real_game(), "share")
    play(game_of_day(store, date.today()))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Opponents, "start", partial(QuickJob, is_running=True))
        play(daily)
        play(real_game(), "opponent", "challenge", "race", "race 1", "left", "down", "opponent")
        play(race_on(WON_EARLY, theirs=quick_game("learner", WON_EARLY), moves=154), *"ldru" * 9)
        play(race_on(LOST, moves=95))
    store._database.lock_seconds = 0
    with locked(home):
        play(real_game(MIDDLE), "left", "quit", "write", f"write {tmp_path / 'game'}", "quit")
    said = capsys.readouterr().out
    assert set(english_in(said)) == {"mc", "export", "daily"}  # of the command line


def test_the_labels_of_both_windows_are_in_the_players_language(made_up, store):
    store.save(played(real_game(), 3))
    (game,) = store.history()
    labels = [*HISTORY_HEADINGS, *BEST_NAMES.values(), *KIND_NAMES.values()]
    texts = [
        *(label.translated() for label in [*labels, *(each.label for each in THEMES.values())]),
        *history_row(game),
        *(comparison_of(score, 100).translated() for score in (50, 100, 150, 250)),
        daily_phrase(Game.of_day(date(2020, 1, 1), already_tried=False), store).translated(),
        streak_text(2),
        rounded(2e6),
    ]
    assert not english_in(" ".join(texts))


def test_numbers_and_times_in_english(store):
    store.save(played(real_game(), 3))
    evenings = [date.today(), date.today() - timedelta(1), date(2020, 1, 2)]
    moments = [datetime.combine(day, time(21, 5)).timestamp() for day in evenings]
    games = [store.history()[0]._replace(played_at=moment) for moment in moments]
    assert list(map(when_played, games)) == ["Today 21:05", "Yesterday 21:05", "2020-01-02 21:05"]
    assert (rounded(1234.4), rounded(2.5e6), clock_time(5)) == ("1,234", "2.5 million", "0:05")
    assert [str(comparison_of(score, 1000)) for score in (1, 1500, 2500)] == [
        "That is 99% below your usual score.",
        "That is 50% above your usual score.",
        "That is 2.5 times your usual score.",
    ]


def test_the_first_try_with_help_is_named_in_later_ones(store):
    (first := game_of_day(store, date.today())).mark(GameKind.WITH_HELP)
    store.save(played(first))
    assert str(daily_phrase(game_of_day(store, date.today()), store)) == (
        f"Today's game, as practice. Your first try scored {first.score:,} with help."
    )


def test_a_full_disk_has_our_own_words_and_a_rare_cause_the_systems():
    with closing(sqlite3.connect(":memory:")) as sql:
        sql.execute("PRAGMA max_page_count = 1")
        with pytest.raises(sqlite3.Error) as full:
            sql.execute("CREATE TABLE one (more)")
    no_space = OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    assert str(cause_of(full.value)) == str(cause_of(no_space)) == "The disk is full."
    assert str(cause_of(OSError(errno.EIO, "Worn out"))) == "The system reports: Worn out."


@pytest.mark.parametrize(
    ("stored", "count"),
    [
        (DamageReport(1, 2, 3, 4, False, True, True, "1.2").as_json(), 2),
        (DamageReport(0, 0, 0, 0, False, True, False).as_json(), 1),
        ('{"whole": 1', 1),
    ],
)
def test_a_damage_report_is_worded_by_the_window_that_shows_it(made_up, store, home, stored, count):
    change_store(home, f"UPDATE store SET damage_report = '{stored}'")
    with closing(Store()) as later:
        paragraphs = [each.translated() for each in later.take_damage_report()]
        assert (len(paragraphs), english_in(" ".join(paragraphs))) == (count, [])
        assert later.take_damage_report() == []
