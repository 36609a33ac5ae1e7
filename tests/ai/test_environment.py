import numpy as np
import pytest

from game import Direction, Game
from tests.support import LAST_MOVE, board_of

gymnasium = pytest.importorskip("gymnasium")


def made(**settings):
    return gymnasium.make("ai.environment:mc2048/2048-v0", **settings)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("mode", [None, "ansi", "rgb_array"])
def test_it_passes_check_env(mode):
    from gymnasium.utils.env_checker import check_env

    check_env(made(render_mode=mode).unwrapped)


def test_an_episode_is_the_seeds_game():
    environment, game, is_over = made(size=3), Game.new(3, seed=4), False
    _, info = environment.reset(seed=4)
    environment.action_space.seed(1)
    while not is_over:
        assert [
            m for m, on in zip(Direction, info["action_mask"]) if on
        ] == game.board.legal_moves()
        action = environment.action_space.sample(info["action_mask"])
        seen, reward, is_over, _, info = environment.step(action)
        assert reward == game.move(list(Direction)[action]).shift.points
        assert (np.where(seen, 2 ** seen.astype(int), 0) == game.board.rows).all()
    assert (game.board.is_over, info["score"]) == (True, game.score)


def test_an_illegal_move_changes_nothing_and_a_strange_one_is_refused():
    environment = made(render_mode="ansi")
    environment.reset()
    environment.unwrapped.game = Game(board_of(LAST_MOVE))
    before = environment.render()
    assert environment.step(1)[1:4] == (0, False, False)
    assert environment.render() == before == f"Score 0\n{board_of(LAST_MOVE)}\n"
    with pytest.raises(ValueError, match="0, 1, 2 or 3"):
        environment.step(-1)


def test_the_picture_shows_the_board():
    from PIL import Image

    from tests.ui.screenshot.drawing import saved
    from ui.screenshot.reading import read_screenshot

    environment = made(render_mode="rgb_array")
    environment.reset()
    board = board_of("2 0 0 4/0 8 0 0/16 32 64 0/4096 1024 256 128")
    environment.unwrapped.game = Game(board)
    assert read_screenshot(saved(Image.fromarray(environment.render()))).board == board
