import json

import pytest

from ai.review import JUDGE_VERSION, review, usual_judge
from game.storage.summaries import StoredReview
from tests.common import played
from tests.players import Corner
from tests.support import OVER, change_store, real_game, wait_for
from ui.charts import PastGame, progress_chart
from ui.core.kept import reviews
from ui.core.kept.habits import commonest_habit
from ui.core.themes import THEMES


def test_a_child_process_keeps_the_accuracy_that_review_gives(store, call):
    store.save(played(real_game(), 150))
    (reviewer := reviews.Reviewer()).start(store.history())
    wait_for(lambda: not reviewer.is_busy, 200)
    kept = store.summary(1).review
    assert (kept.judge, kept.judge_version) == ("Coach", JUDGE_VERSION)
    assert kept.accuracy == json.loads(call("review", 1, "--json"))["accuracy"]
    assert kept.accuracy == json.loads(call("history", "--json"))[0]["accuracy"]
    reviewer.start(store.history())
    assert not reviewer.is_busy


def test_the_judges_version_stands_for_these_figures(store):
    """If they change, raise JUDGE_VERSION, or old and new accuracies would share a chart."""
    store.save(played(real_game(), 400, Corner(0.25, 1)))
    reviews.review_stored(store, [1])
    kept = store.summary(1).review
    assert (JUDGE_VERSION, kept.accuracy, kept.habits["stay"]) == (
        2,
        pytest.approx(96.5, abs=0.1),
        2,
    )


def test_a_review_lasts_until_the_game_or_the_judge_changes(store, home, monkeypatch, call):
    store.save(game := played(real_game(), 40))
    call("review", 1, "--simulations", 8)
    assert reviews.needs_review(store.summary(1))
    call("review", 1)
    store.save(game)
    assert not reviews.needs_review(store.summary(1))
    with monkeypatch.context() as later:
        later.setattr(reviews, "JUDGE_VERSION", JUDGE_VERSION + 1)
        assert reviews.needs_review(store.summary(1))
    store.save(played(game, 1))
    assert reviews.needs_review(store.summary(1))
    reviews.review_stored(store, [1])
    change_store(home, "UPDATE reviews SET habits = '[1'")
    assert reviews.needs_review(store.summary(1))


def test_the_commonest_habit_goes_by_the_move_now_and_earlier(store):
    store.save(real_game(OVER))

    def game(moves, **habits):
        review = StoredReview("Coach", JUDGE_VERSION, 50.0, habits)
        return store.summary(1)._replace(moves=moves, review=review)

    games = [game(100, stay=99)] * 5 + [game(200, room=4, stay=9)] * 10
    habit = commonest_habit(games + [game(1000, room=5, stay=1)] * 10)
    assert habit == ("room", (10, 5), (10, 20))
    assert str(habit.phrase) == (
        "Your commonest habit, in your last 10 games with no help: "
        "You let the board get too crowded. That "
        "happened 5 times per 1,000 moves. In the 10 games before that, it was 20 per 1,000."
    )
    assert "before" not in str(commonest_habit(games[:1]).phrase)
    assert commonest_habit([game(500, room=2)]) is commonest_habit([]) is None


def test_the_rough_review_without_numba_is_not_kept(store, monkeypatch):
    store.save(game := played(real_game(), 5))
    verdicts = list(review(game, judge := usual_judge(game.board)))
    monkeypatch.setattr(reviews, "has_numba", lambda: False)
    reviews.keep_review(store, store.summary(1), verdicts, judge)
    assert store.summary(1).review is None


def test_a_game_with_help_is_a_ring_and_counts_for_no_mean():
    games = [
        PastGame(100, None, 16, False),
        PastGame(900, None, 128, True),
        PastGame(300, None, 32, False),
    ]
    scores, tiles = progress_chart(games, THEMES["light"], (8, 3)).axes
    dots, rings, trend = (list(line.get_ydata()) for line in scores.lines)
    assert (dots, rings, trend) == ([100, 300], [900], [100, 200])
    assert tiles.get_xticklabels()[-1].get_text() == "32"
