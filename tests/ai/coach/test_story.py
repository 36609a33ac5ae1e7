import pytest

from ai import Coach
from ai.coach import facts
from ai.coach.review import story
from ai.coach.review.verdicts import verdict_on
from ai.review import review, summary_of
from game import Game
from game.board import Tile
from tests.common import played
from tests.players import Corner, Cycle
from tests.support import DOWN, LEFT, RIGHT, UP, board_of
from ui.core.wording.coaching import verdict_text


def summary(game):
    return summary_of(game, list(review(game)), Coach())


def verdict(position, move):
    return verdict_on(move, board := board_of(position), Coach().choose(board))


def test_a_lost_games_story_is_true_of_its_boards():
    told = set()
    for seed in range(12):
        game = played(Game.new(seed=seed), player=Corner(0.25, seed))
        boards = [game.start, *(turn.board for turn in game.turns())]
        verdicts = list(review(game))
        events = {event.kind: event for event in story.story_of(verdicts, game.board)}
        told |= events.keys()
        assert events["ending"].number == game.moves
        if lost := events.get("corner_lost"):
            assert facts.corner_of(boards[lost.number - 1])
            assert not any(map(facts.corner_of, boards[lost.number : lost.number + 5]))
            is_regained = any(map(facts.corner_of, boards[lost.number :]))
            assert ("never" in str(lost.phrase)) != is_regained
            assert "a good move" not in verdict_text(verdicts[lost.number - 1])
            could_return = facts.has_way_to_corner(boards[lost.number])
            assert ("won it back" in str(lost.phrase)) == could_return
        if hard := events.get("hard_to_save"):
            before, *after = (
                each.advice.chances[each.best] for each in verdicts[hard.number - 1 :]
            )
            assert max(after) < before
            assert ("not to blame" in str(hard.phrase)) != verdicts[hard.number - 1].is_fault
    assert told >= {"corner_lost", "hard_to_save"}


def test_the_last_move_is_said_to_end_the_game_with_its_true_risk():
    game = Game(board_of("4 2 4 4/16 8 2 0/32 128 64 16/512 256 128 32"))
    game.move(DOWN, Tile((0, 3), 2))
    (event,) = summary(game).story
    assert (
        str(event.phrase)
        == "The new tile then ended the game: a risk of 90%. Sliding left was safer."
    )


@pytest.mark.parametrize(
    ("position", "move", "grade", "text"),
    [
        (
            "4 0 0 0/2 0 0 2/8 4 0 0/256 32 4 0", RIGHT,
            "cost little at the time, but gave up the corner.",
            "Sliding down would have kept the corner.",
        ),
        (
            "0 0 0 0/4 0 0 0/8 4 2 0/256 128 4 0", RIGHT,
            "was the best move.", "No move could keep the corner.",
        ),
        (
            "0 2 8 64/16 4 32 8/4 64 16 64/256 8 4 2", UP,
            "was the best move.",
            "Sliding left would have kept the corner, but was worse. Sliding left",
        ),
    ],
)  # fmt: skip
def test_a_corner_that_was_lost_by_no_fault_is_explained(position, move, grade, text):
    lost = verdict(position, move)
    assert verdict_text(lost).endswith(grade)
    assert " ".join(map(str, story.other_choice(lost))).startswith(text)


@pytest.mark.parametrize(
    ("position", "move", "is_fault", "text"),
    [
        ("32 2 32 8/32 8 16 64/2 64 2 32/256 16 4 8", DOWN, False, "No move was safer."),
        (
            "16 8 4 64/32 16 2 4/2 4 4 16/256 64 32 8", LEFT, False,
            "Sliding right was safer at once, but no better in the long run.",
        ),
        (
            "0 32 16 64/16 4 8 2/8 32 2 4/256 2 64 8", UP, True,
            "No move was safer at once, but sliding left was better in the long run.",
        ),
    ],
)  # fmt: skip
def test_the_ending_agrees_with_the_last_moves_grade(position, move, is_fault, text):
    last = verdict(position, move)
    assert last.is_fault == is_fault
    assert str(story.ending(last).phrase).endswith(text)


def test_a_fall_after_a_good_move_is_put_down_to_the_tile_only_if_it_is_sudden():
    good = verdict("4 0 0 2/16 8 16 8/2 32 64 32/256 512 128 64", LEFT)
    assert str(story.cause_of_fall(good, 0.06)).endswith("tile, the chance fell from 60% to 6%.")
    assert str(story.cause_of_fall(good, 0.58)).endswith("little by little.")


def test_a_fault_that_makes_the_largest_tile_is_not_praised():
    fault = verdict("32 8 32 16/128 32 16 2/16 128 8 4/8 16 1024 1024", RIGHT)
    event = story.largest_tile_made([fault], fault.board.shift(RIGHT).board)
    assert str(event.phrase).endswith("though another was better.")


def test_an_opening_has_no_story_no_accuracy_and_no_luck():
    found = summary(played(Game.new(seed=1), 48, Cycle()))
    assert (found.story, found.accuracy, found.luck) == ([], None, None)


def test_a_game_that_goes_on_tells_of_its_largest_tile():
    game = played(Game(board_of("0 0 0 0/0 0 0 0/0 0 0 2/1024 512 256 256"), seed=1), 10, Coach())
    (event,) = summary(game).story
    assert str(event.title) == "You made 2048"
    assert [game.position_after(event.number + n)[0].max_tile for n in (-1, 0)] == [1024, 2048]
