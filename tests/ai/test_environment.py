import warnings

import numpy as np
import pytest

from game import Direction, Game
from tests.support import LAST_MOVE, MIDDLE, OVER, board_of

gymnasium = pytest.importorskip("gymnasium")


def made(**settings):
    return gymnasium.make("ai.environment:mc2048/2048-v1", **settings)


@pytest.mark.parametrize(
    "settings", [{}, {"render_mode": "ansi"}, {"render_mode": "rgb_array"}, {"afterstates": True}]
)
def test_it_passes_check_env(settings):
    from gymnasium.utils.env_checker import check_env

    environment = made(**settings).unwrapped
    with warnings.catch_warnings():
        warnings.filterwarnings("error")
        check_env(environment)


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


def test_afterstates_are_given_only_when_asked_for():
    options = {"board": [[2, 2, 4], [2, 0, 0], [0, 0, 0]]}
    assert made(size=3).reset(options=options)[1].keys() == {"action_mask", "score"}
    _, info = made(size=3, afterstates=True).reset(options=options)
    assert info["afterstates"].tolist() == [
        [[2, 2, 0], [1, 0, 0], [0, 0, 0]],
        [[0, 2, 2], [0, 0, 1], [0, 0, 0]],
        [[2, 1, 2], [0, 0, 0], [0, 0, 0]],
        [[0, 0, 0], [0, 0, 0], [2, 1, 2]],
    ]
    assert info["points"].tolist() == [4, 4, 4, 4]
    assert (info["afterstates"].dtype, info["points"].dtype) == (np.uint8, np.int64)


def test_a_step_gives_its_afterstate_and_points_with_a_new_tile_if_it_is_legal():
    environment, is_over = made(afterstates=True), False
    _, info = environment.reset(seed=2)
    environment.action_space.seed(2)
    while not is_over:
        action, before = environment.action_space.sample(), info
        seen, reward, is_over, _, info = environment.step(action)
        afterstate = before["afterstates"][action]
        assert reward == before["points"][action]
        assert afterstate[seen != afterstate].tolist() == [0] * before["action_mask"][action]
    assert (info["afterstates"] == seen).all()
    assert not info["points"].any()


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


@pytest.mark.parametrize("action", [4, 1.5, "left", None, np.array([0, 1])])
def test_a_bad_action_is_named(action):
    environment = made().unwrapped
    environment.reset()
    with pytest.raises(ValueError, match="an action is 0, 1, 2 or 3, not"):
        environment.step(action)


def truncations(environment, actions):
    return [number for number, action in enumerate(actions, 1) if environment.step(action)[3]]


def test_it_truncates_after_100_illegal_moves_in_a_row():
    environment, left, right = made(size=3), 0, 1
    options = {"board": [[8, 16, 32], [16, 32, 64], [32, 64, 0]]}
    for _ in range(2):
        environment.reset(seed=1, options=options)
        assert truncations(environment, [left] * 100) == [100]
    environment.reset(seed=1, options=options)
    assert truncations(environment, [left] * 99 + [right] + [left] * 100) == [200]


@pytest.mark.parametrize("form", [lambda b: b, lambda b: b.rows, lambda b: np.array(b.rows)])
def test_it_starts_from_a_given_board(form):
    environment, game = made(), Game(board_of(MIDDLE), seed=3)
    seen, info = environment.reset(seed=3, options={"board": form(game.board)})
    assert (seen.tolist(), info["score"]) == (game.board.exponents(), 0)
    assert environment.step(0)[0].tolist() == game.move(Direction.LEFT).board.exponents()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"bord": board_of(MIDDLE)}, "no option 'bord'"),
        (board_of(MIDDLE), "options are a dict"),
        ({"board": MIDDLE}, "a list of at least two rows"),
        ({"board": [[1, 0, 0, 0]] * 4}, "1 is not a tile"),
        ({"board": [[2, 0, 0]] * 3}, "size=3"),
        ({"board": board_of(MIDDLE).with_fours(0.5)}, "make it with fours=0.5"),
        ({"board": board_of(OVER)}, "no legal move"),
        ({"board": [[65536, 0, 0, 0]] * 4}, "less than 262,144"),
    ],
)
def test_it_refuses_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        made().reset(options=options)
