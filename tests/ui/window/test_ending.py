from datetime import date, timedelta

import pytest

from game import Game
from tests.common import played
from tests.support import LAST_MOVE, LEFT, MIDDLE, OVER, board_of, real_game
from tests.ui.window.rig import Rig
from ui.core.kept.reviews import review_stored
from ui.core.open_game.daily import game_of_day
from ui.window import actions


@pytest.fixture
def store(store):
    """The usual score is 2,000: the other games are open, practice or of another size."""
    for score in (1000, 1500, 2000, 9000, 2500):
        store.save(real_game(OVER, score=score))
    store.save(real_game(MIDDLE, score=10))
    store.save(Game(board_of(OVER), start_score=50_000))
    store.save(real_game("2 4 2/4 2 4/2 4 2", score=70_000))
    return store


@pytest.mark.parametrize(
    ("score", "headline", "words"),
    [
        (1500, "Game over!", "25% below"),
        (2040, "Game over!", "about"),
        (3000, "Game over!", "50% above"),
        (9000, "Game over!", "4.5 times"),
        (9400, "New best!", "4.7 times"),
    ],
)
def test_the_score_is_set_against_the_best_and_the_usual(store, score, headline, words):
    rig = Rig(store, real_game(LAST_MOVE, score=score))
    scene = rig.do(LEFT)
    assert (scene.header.headline.text, scene.header.best) == (headline, max(score, 9000))
    assert scene.status.card.figures == ("Usual 2,000", "Tile 128", "Moves 1")
    assert f"That is {words} your usual score." in scene.status.card.lines[0]
    assert (scene.confetti is not None) == (headline == "New best!")
    assert rig.after(3).confetti is None


def test_there_is_no_usual_score_before_five_games(store):
    store.delete(1)
    strip = Rig(store, real_game(LAST_MOVE, score=1500)).do(LEFT).status.card
    assert "usual" not in f"{strip.figures} {strip.lines}".lower()


def test_practice_is_never_a_new_best(store):
    scene = Rig(store, Game(board_of(LAST_MOVE), start_score=20_000)).do(LEFT)
    assert scene.header.headline.text == "Game over!"
    assert "10.0 times your usual" in scene.status.card.lines[0]


def test_the_result_is_not_hidden_by_the_offer_to_go_back(store):
    rig = Rig(store, real_game())
    rig.clipboard = LAST_MOVE
    assert rig.do(actions.PASTE).status.button
    assert rig.do(LEFT).status.card


def test_a_review_in_the_window_is_kept_for_the_ending(store):
    rig = Rig(store, played(real_game()))
    store.save(rig.game)
    rig.do(actions.REVIEW)
    title = rig.until(lambda scene: "Accuracy" in scene.panel.cards[0].title).panel.cards[0].title
    shown = rig.do(actions.CLOSE).status.card.figures[-1].removeprefix("Accuracy ")
    assert float(shown) == pytest.approx(float(title.split()[1]), abs=0.55)


def test_todays_game_is_marked_and_its_result_is_copied(store):
    store.save(played(game_of_day(store, date.today() - timedelta(1)), 1))
    rig = Rig(store, game := game_of_day(store, date.today()))
    assert rig.press("C").header.tag == "Daily"
    assert not rig.clipboard
    store.save(played(game))
    review_stored(store, [store.last_played().id])
    assert "2 days in a row." in rig.after(60).status.card.lines[0]
    rig.press("C")
    assert rig.clipboard == (
        f"mc2048 {date.today()}: {game.score:,} points, tile {game.board.max_tile}, "
        f"{game.moves} moves, accuracy {store.last_played().review.accuracy:.0f}, 2 days in a row"
    )
    card = rig.scene.status.card
    assert (card.lines, len(card.buttons)) == ((f"On the clipboard: {rig.clipboard}",), 3)


def test_an_old_game_is_set_against_those_before_it_and_keeps_its_place(store):
    for score in (50, 60, 70):
        store.save(real_game(OVER, score=score))
    order = [game.id for game in store.history()]
    rig = Rig(store, store.load(order[2]))
    assert rig.after(1).status.card.figures[0] == "Usual 2,000"
    rig.do(actions.NEW, actions.BACK)
    assert [game.id for game in store.history()] == order


def test_a_window_says_when_another_has_taken_todays_first_try(store):
    first, second = (Rig(store, game_of_day(store, date.today())) for _ in range(2))
    move = first.game.board.legal_moves()[0]
    assert "This first try counts" in first.do(move).status.text
    assert "as practice" in second.do(move).status.text
