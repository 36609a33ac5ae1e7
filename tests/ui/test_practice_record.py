"""When missed puzzles come back, and what the launcher makes of the player's practice."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date, timedelta

import pytest

from ai.coach.practice.drills import drill_named
from ai.ladder import LADDER
from ai.review import JUDGE_VERSION
from game import Game
from game.formats.challenge import write_challenge
from game.race import Race
from game.storage.store import Puzzle, Store
from game.storage.summaries import StoredReview
from tests.common import played
from tests.made_up_language import english_in, in_made_up_language
from tests.support import FIXTURES, MIDDLE, TRAP, board_of, real_game
from ui.core.kept.practice import BEST_STREAK, MOST_A_DAY, PuzzleQueue, record_in
from ui.core.settings import Settings
from ui.launcher.content.history import (
    GameListing,
    challenge_to_copy,
    details_content,
    history_content,
)
from ui.launcher.content.home import home_content
from ui.launcher.content.progress import practice_content

DAY = date(2026, 12, 30)


def day(number):
    return DAY + timedelta(number)


@pytest.fixture
def queue(store):
    return PuzzleQueue(store, Settings(store))


def miss(queue, when=DAY, count=1):
    for number in range(count):
        board = board_of(MIDDLE).with_value((0, 0), 2 ** (number + 1))
        queue.answer(Puzzle(board, is_own=False), 1, "room", False, when)


def days_it_comes_back(queue, missed_on=(), within=70):
    days = []
    for number in range(within):
        for puzzle in queue.due(day(number)):
            queue.answer(puzzle, 1, "room", number not in missed_on, day(number))
            days.append(number)
    return days


def test_a_missed_puzzle_comes_back_after_longer_and_longer_gaps(queue):
    miss(queue)
    assert days_it_comes_back(queue) == [1, 4, 11, 32]
    assert record_in("room", queue.settings) == (5, 4)


def test_another_miss_starts_the_gaps_again(queue):
    miss(queue)
    assert days_it_comes_back(queue, missed_on=[11]) == [1, 4, 11, 12, 15, 22, 43]


def test_a_puzzle_that_is_solved_at_once_never_comes_back(queue):
    assert queue.answer(Puzzle(board_of(TRAP), False), 1, "room", True, DAY) is None
    assert days_it_comes_back(queue) == []


def test_a_wrong_clock_neither_hurries_a_puzzle_nor_loses_it(queue):
    miss(queue)
    assert (len(queue.due(day(-1))), len(queue.due(day(1)))) == (0, 1)
    queue.answer(queue.due(day(9000))[0], 1, "room", False, day(9000))
    assert days_it_comes_back(queue) == [0, 3, 10, 31]


def test_after_a_long_absence_they_come_back_a_few_a_day(queue):
    miss(queue, day(-400), count=MOST_A_DAY + 2)
    assert days_it_comes_back(queue, within=3) == [0] * MOST_A_DAY + [1, 1]


def test_the_released_versions_progress_opens_whole(home):
    home.mkdir()
    path = shutil.copy(FIXTURES / "store-5.sqlite", home / "games.sqlite")
    counters = {"puzzle_steps": 7, "puzzle_streak": 1, "puzzle_best_streak": 5}
    counters |= {"drill_crowded_attempts": 3, "drill_crowded_passes": 2}
    with closing(sqlite3.connect(path)) as sql, sql:
        sql.executemany(
            "INSERT INTO settings VALUES (?, ?)", [(k, str(v)) for k, v in counters.items()]
        )
    with closing(Store()) as store:
        queue = PuzzleQueue(store, settings := Settings(store))
        assert store.lessons_done() == {"pairs", "corner"}
        assert (record_in(drill_named("crowded"), settings), settings[BEST_STREAK]) == ((3, 2), 5)
        assert practice_content(queue, DAY).words == (
            "Puzzles: you are at level 3 of 5, and have solved 1 in 2 tries. "
            "1 puzzle that you missed is due today."
        )
        assert queue.next_stored(DAY).board == board_of(MIDDLE)
        assert days_it_comes_back(queue) == [0, 3, 10, 31]


def test_progress_shows_the_puzzles_by_theme_and_when_the_next_is_due(queue):
    assert practice_content(queue, DAY).words == "You have tried no puzzle yet."
    miss(queue)
    assert practice_content(queue, DAY).words.endswith("comes back tomorrow.")
    queue.answer(queue.due(day(1))[0], 1, "room", True, day(1))
    content = practice_content(queue, day(2))
    assert content.words.endswith("comes back in 2 days.")
    assert content.themes == [("Make room", "1 of 2")]


def suggested(store, today=DAY):
    with in_made_up_language():
        if words := home_content(store, Settings(store), today).suggestion:
            assert not english_in(f"{words.why} {words.control.text}")
    suggestion = home_content(store, Settings(store), today).suggestion
    return suggestion and (suggestion.why, suggestion.control.target)


def race(key, moves=10_000):
    game = Game.new()
    game.race = Race(key)
    return played(game, moves)


def test_the_suggestion_moves_on_as_each_thing_is_done(store, queue, monkeypatch):
    assert suggested(store)[1] == ("learn",)
    store.save(game := played(real_game()))
    first, second = LADDER[:2]
    to_race = (
        f"Your first opponent is {first.name}, an AI that usually scores {first.usual_score:,}. "
        f"Your best is {game.score:,}.",
        ("play", "--race", first.key),
    )
    assert suggested(store) == to_race
    store.keep_review(store.summary(1), StoredReview("Coach", JUDGE_VERSION, 40, {"trap": 9}))
    miss(queue)
    assert suggested(store) == (
        "Your commonest habit, in your last game with no help: You left a small tile trapped.",
        ("learn", "trap"),
    )
    assert suggested(store, day(1)) == (
        "1 puzzle that you missed is due today.",
        ("learn", "puzzles"),
    )
    queue.answer(queue.due(day(1))[0], 1, "room", False, day(1))
    store.keep_lesson_done("trap")
    assert suggested(store, day(1)) == to_race
    store.save(race(first.key, 3))
    assert suggested(store)[1] == ("play", "--game", 2)
    monkeypatch.setattr(store, "beaten", lambda: {first.key})
    assert suggested(store)[0].startswith(f"You have beaten {first.name}. Next is {second.name},")
    monkeypatch.setattr(store, "beaten", lambda: {LADDER[-1].key})
    assert suggested(store) is None


def test_history_marks_a_race_and_copies_a_challenge(store):
    store.save(raced := race(LADDER[0].key))
    store.save(played(Game(board_of(MIDDLE))))
    (listing := GameListing(store)).look_for_changes()
    assert [listing.rows[n][2] for n in (1, 2)] == ["No help, race", "Practice"]
    listing.filter(history_content().kinds.index("Races"), 0)
    assert listing.shown == [1]
    details = details_content(store.summary(1))
    assert (details.facts, details.challenge.is_enabled) == (
        f"{LADDER[0].name} is the opponent in this race.",
        True,
    )
    assert challenge_to_copy(store, store.summary(1))[0] == write_challenge(raced)
    known = store.summary(1)._replace(opponent_score=77)
    assert "scored 77 in this race" in details_content(known).facts
    assert "77" not in details_content(known._replace(is_over=False)).facts
    line, why_not = challenge_to_copy(store, store.summary(2))
    assert (line, "gives no challenge" in why_not) == ("", True)
