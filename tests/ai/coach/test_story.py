from ai import Coach
from ai.coach import facts
from ai.review import review, summary_of
from game import Game
from game.board import Tile
from tests.common import played
from tests.players import Corner, Cycle
from tests.support import DOWN, board_of


def summary(game):
    return summary_of(game, list(review(game)), Coach())


def test_a_lost_games_story_is_true_of_its_boards():
    told = set()
    for seed in range(12):
        game = played(Game.new(seed=seed), player=Corner(0.25, seed))
        boards = [game.start, *(turn.board for turn in game.turns())]
        events = {event.kind: event for event in summary(game).story}
        told |= events.keys()
        assert events["ending"].number == game.moves
        if lost := events.get("corner_lost"):
            assert facts.corner_of(boards[lost.number - 1])
            assert not any(map(facts.corner_of, boards[lost.number : lost.number + 5]))
            is_regained = any(map(facts.corner_of, boards[lost.number :]))
            assert ("never" in str(lost.phrase)) != is_regained
        if hard := events.get("hard_to_save"):
            before, *after = (
                max(Coach().choose(board).chances.values())
                for board in boards[hard.number - 1 : -1]
            )
            assert max(after) < before
    assert told >= {"corner_lost", "hard_to_save"}


def test_the_last_move_is_said_to_end_the_game_with_its_true_risk():
    game = Game(board_of("4 2 4 4/16 8 2 0/32 128 64 16/512 256 128 32"))
    game.move(DOWN, Tile((0, 3), 2))
    (event,) = summary(game).story
    assert (
        str(event.phrase)
        == "The new tile then ended the game: a risk of 90%. Another move was safer."
    )


def test_an_opening_has_no_story_no_accuracy_and_no_luck():
    found = summary(played(Game.new(seed=1), 48, Cycle()))
    assert (found.story, found.accuracy, found.luck) == ([], None, None)


def test_a_game_that_goes_on_tells_of_its_largest_tile():
    game = played(Game(board_of("0 0 0 0/0 0 0 0/0 0 0 2/1024 512 256 256"), seed=1), 10, Coach())
    (event,) = summary(game).story
    assert str(event.title) == "You made 2048"
    assert [game.position_after(event.number + n)[0].max_tile for n in (-1, 0)] == [1024, 2048]
