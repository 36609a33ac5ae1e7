import pytest

from ai import simulate
from ai.ladder import LADDER, opponent_named
from game import Game


@pytest.mark.parametrize("opponent", LADDER, ids=lambda each: each.key)
def test_an_opponents_moves_are_its_whole_game_on_that_seed(opponent):
    game = Game.new(seed=5)
    assert all(map(game.move, opponent.moves(5)))
    assert game.board.is_over
    assert game.score == simulate(opponent.build(), 1, 5, jobs=1).best.score


def test_the_ladder_rises_and_its_keys_stay():
    assert (
        " ".join(each.key for each in LADDER) == "beginner learner amateur regular veteran expert"
    )
    assert [each.usual_score for each in LADDER] == sorted({each.usual_score for each in LADDER})
    found = [opponent_named(text) for text in ("1", " Expert", "0", "nobody")]
    assert found == [LADDER[0], LADDER[-1], None, None]
