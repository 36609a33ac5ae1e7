"""Everything that the coach says can be translated."""

import re

import pytest

from ai import Coach, Decision, MonteCarlo
from ai.coach.advice.reasons import reason_against
from ai.coach.method import home_of
from ai.coach.practice.drills import DRILLS
from ai.coach.practice.lessons import LESSONS
from ai.coach.review.differences import LineEnd
from ai.coach.review.habits import HABIT_FOR, counted_habit
from ai.coach.review.verdicts import verdict_on
from ai.review import review, summary_of
from game import Board, Game
from tests.ai.coach import test_hints, test_lessons, test_lines, test_reasons, test_troubles
from tests.ai.coach.samples import fresh
from tests.common import played
from tests.made_up_language import english_in, in_made_up_language
from tests.players import Corner, Cycle
from tests.support import DOWN, LEFT, TRAP, UP, board_of
from ui.core.kept.habits import CommonestHabit, HabitRate
from ui.core.wording import coaching
from ui.core.wording.review_report import review_report


@pytest.fixture(autouse=True)
def _made_up_language():
    with in_made_up_language():
        yield


def assert_translated(texts):
    texts = {text if isinstance(text, str) else text.translated() for text in texts}
    assert texts
    assert [text for text in texts if english_in(text)] == []


def texts_on(verdict):
    yield from (coaching.hint_text(verdict.decision), coaching.values_name(verdict.decision))
    yield from (coaching.verdict_text(verdict), coaching.attempt_text(verdict))
    if verdict.is_fault:
        yield from (coaching.moment_title(verdict), coaching.cost_text(verdict))


@pytest.mark.parametrize(("tile", "player"), [(64, Cycle()), (1024, Corner(0.25, 1))])
def test_the_hints_and_the_review_of_a_game_have_no_english(tile, player):
    game = played(Game(fresh(tile), seed=1), player=player)
    verdicts = list(review(game))
    summary = summary_of(game, verdicts, Coach())
    assert all((summary.story, summary.moments, summary.habits, summary.luck))
    report = review_report(Coach(), verdicts, summary)
    assert_translated(re.sub(r"mc2048 learn \w+", "", text) for text in report)  # it is typed so
    assert_translated(text for verdict in verdicts for text in texts_on(verdict))
    assert_translated([coaching.faults_text(verdicts), coaching.chances_text(verdicts[0].advice)])


def test_another_judges_words_have_no_english():
    decision, judge = Decision(UP, {UP: 100, DOWN: 50}), MonteCarlo()
    verdict = verdict_on(DOWN, board_of(TRAP), decision)
    texts = [coaching.judge_text(judge), coaching.accuracy_text(None, judge)]
    assert_translated([*texts, *texts_on(verdict), coaching.faults_text([])])


def test_no_reason_plan_or_difference_has_english():
    phrases = [
        reason_against(board_of(position), worse, better, [check]).phrase
        for check, (position, worse, better, *_) in test_reasons.CASES.items()
    ]
    for check, (position, move, *_) in test_hints.CASES.items():
        phrases.append(check(board_of(position).shift(move), home_of(board_of(position))).phrase)
    for difference, position in test_lines.CASES.items():
        ends = LineEnd(UP, board_of(position)), LineEnd(LEFT, board_of(test_lines.TIDY))
        phrases.append(difference(*ends))
    assert_translated(phrases)


def test_a_hint_has_no_english_whichever_wall_the_player_builds_on():
    rows, hints = board_of("0 0 0 0/0 0 0 0/2 0 0 0/256 128 64 32").rows, []
    for _ in range(4):
        rows = tuple(zip(*rows[::-1]))
        hints.append(coaching.hint_text(Coach().choose(Board(rows))))
    assert_translated(hints)


def test_no_trouble_has_english():
    boards = [board_of(position) for position, *_ in test_troubles.CASES]
    assert_translated(coaching.hint_text(Coach().choose(board)) for board in boards)


def test_no_habit_has_english():
    habits = [counted_habit(lesson, 3) for lesson in HABIT_FOR]
    habits += [CommonestHabit("room", HabitRate(n, n), HabitRate(n, n)) for n in (1, 10)]
    assert_translated(habit.phrase for habit in habits)


def test_no_lesson_or_drill_has_english():
    phrases = [phrase for drill in DRILLS for phrase in (drill.title, drill.task)]
    for lesson in LESSONS:
        phrases += [lesson.title, lesson.idea, *(each.task for each in lesson.exercises)]
        for exercise in lesson.exercises:
            for move in test_lessons.wrong_moves(exercise, game := exercise.start()):
                phrases.append(exercise.reason_against(game, move, lesson.checks).phrase)
    assert_translated(phrases)


def test_programs_get_english_in_any_language(call, store):
    (game := Game(board_of(TRAP))).move(LEFT)
    store.save(game)
    assert "out of the corner." in call("hint", TRAP, "--ai", "coach", "--json")
    answer = call("review", 1, "--json")
    assert "Sliding left has lost the game" in answer
    assert '"title": "The game ended", "text": "It ended the game.' in answer
    assert "\\u" not in answer
