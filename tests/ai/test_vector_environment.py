import numpy as np
import pytest

from game.board import SIZES
from tests.support import LAST_MOVE, board_of, run_python

gymnasium = pytest.importorskip("gymnasium")

ID, COUNT = "ai.environment:mc2048/2048-v1", 4


def assert_same(ours, theirs):
    assert type(ours) is type(theirs)
    if isinstance(ours, dict):
        assert ours.keys() == theirs.keys()
        for key in ours:
            assert_same(ours[key], theirs[key])
    elif isinstance(ours, tuple) or getattr(ours, "dtype", None) == np.dtype(object):
        for one, other in zip(ours, theirs, strict=True):
            assert_same(one, other)
    else:
        np.testing.assert_array_equal(ours, theirs, strict=True)


class Pair:
    """A native environment and a sync one, which must give the same answer to every call."""

    def __init__(self, mode=None, **settings):
        modes = {"autoreset_mode": mode} if mode else {}
        self.native = gymnasium.make_vec(ID, COUNT, **modes, **settings)
        self.sync = gymnasium.make_vec(ID, COUNT, "sync", modes, **settings)
        assert type(self.native).__name__ == "VectorEnvironment"
        self.mode, self.answers = mode, []

    def reset(self, seed=None, **options):
        ours = self.native.reset(seed=seed, options=options)
        self.answers.append((ours, self.sync.reset(seed=seed, options=options)))
        assert_same(*self.answers[-1])

    def step(self, actions):
        self.answers.append((self.native.step(actions), self.sync.step(actions)))
        assert_same(*self.answers[-1])
        return self.answers[-1][0]

    def play(self, steps):
        """Play at random, with the first game stuck on one move. Count both kinds of ending."""
        endings = np.zeros(2, int)
        for actions in np.random.default_rng(1).integers(4, size=(steps, COUNT)):
            actions[0] = 2
            _, _, terminated, truncated, _ = self.step(actions)
            endings += terminated.sum(), truncated.sum()
            if self.mode == "Disabled" and (terminated | truncated).any():
                self.reset(reset_mask=terminated | truncated)
        for answers in self.answers:  # A later step must not change an earlier answer.
            assert_same(*answers)
        return endings


@pytest.mark.parametrize("seed", [7, [5, 0, 2**70, 5]])
@pytest.mark.parametrize("mode", [None, "SameStep", "Disabled"])
def test_it_plays_the_games_of_the_sync_kind(mode, seed):
    pair = Pair(mode)
    pair.reset(seed)
    assert min(pair.play(500)) >= 2
    pair.reset()
    pair.reset([None, 3, None, None])
    pair.play(20)
    for name in ("metadata", "action_space", "observation_space", "single_observation_space"):
        assert getattr(pair.native, name) == getattr(pair.sync, name)


@pytest.mark.parametrize("mode", [None, "SameStep", "Disabled"])
def test_it_gives_the_afterstates_of_the_sync_kind(mode):
    pair = Pair(mode, size=3, fours=0.5, afterstates=True)
    pair.reset(7)
    assert pair.play(150).all()
    pair.reset(reset_mask=np.array([False, True, True, False]))
    assert pair.step([0, 1, 2, 3])[4]["afterstates"].shape == (COUNT, 4, 3, 3)


@pytest.mark.parametrize("afterstates", [False, True])
@pytest.mark.parametrize("size", SIZES)
def test_every_size_plays_alike(size, afterstates):
    pair = Pair(size=size, afterstates=afterstates)
    pair.reset(1)
    assert pair.play(250).any()


@pytest.mark.parametrize(("size", "tile"), [(4, 32768), (4, 65536), (8, 2**30)])
def test_large_tiles_merge_and_are_shown(size, tile):
    rows = np.zeros((size, size), int)
    rows[0, :2] = tile
    pair = Pair(size=size, render_mode="ansi", afterstates=True)
    pair.reset(1, board=rows)
    assert pair.step([0, 1, 2, 3])[1].tolist() == [2 * tile, 2 * tile, 0, 0]
    pair.play(20)
    assert_same(pair.native.render(), pair.sync.render())


def test_the_action_of_an_ended_game_is_ignored_and_a_new_game_follows():
    pair = Pair()
    pair.reset(1, board=board_of(LAST_MOVE))
    assert pair.step([0, 1, 1, 1])[2].tolist() == [True, False, False, False]
    assert np.count_nonzero(pair.step([-1, 1, 1, 1])[0][0]) == 2


@pytest.mark.parametrize("mode", ["NextStep", "SameStep", "Disabled"])
def test_a_mask_resets_only_some_games(mode):
    pair = Pair(gymnasium.vector.AutoresetMode(mode))
    pair.reset(1, board=board_of(LAST_MOVE))
    pair.step([0, 0, 1, 1])
    pair.reset(9, reset_mask=np.array([False, True, True, False]), board=board_of(LAST_MOVE))
    pair.reset(reset_mask=np.array([True, False, False, False]))
    pair.step([0, 0, 0, 0])


def test_it_asks_for_a_reset_when_it_needs_one():
    native = Pair("Disabled").native
    with pytest.raises(gymnasium.error.ResetNeeded, match="no game has started"):
        native.step([0] * COUNT)
    with pytest.raises(gymnasium.error.ResetNeeded, match="no game has started"):
        native.reset(options={"reset_mask": np.arange(COUNT) == 0})
    native.reset(options={"board": board_of(LAST_MOVE)})
    native.step([0, 1, 1, 1])
    with pytest.raises(gymnasium.error.ResetNeeded, match="reset_mask"):
        native.step([0] * COUNT)


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        (np.array([0, 4, 0, 0]), "game 1: an action is 0, 1, 2 or 3, not 4"),
        (np.array([0, 0, -1, 0]), "game 2: .* not -1"),
        (np.array([0, 0, 0, 1.5]), "game 3: .* not 1.5"),
        ([0, "left", 0, 0], "game 1: .* not 'left'"),
        ([0, 1], "one action for each of 4 games"),
        (0, "one action for each of 4 games"),
    ],
)
def test_bad_actions_are_refused_and_change_nothing(actions, message):
    pair = Pair()
    pair.reset(1)
    with pytest.raises(ValueError, match=message):
        pair.native.step(actions)
    pair.play(3)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"seed": [1, 2]}, "a list of 4"),
        ({"seed": [1, 2, 3, -4]}, "-4"),
        ({"options": {"bord": 1}}, "no option 'bord'"),
        ({"options": {"reset_mask": [True] * COUNT}}, "array of bools"),
        ({"options": {"reset_mask": np.zeros(COUNT, bool)}}, "one or more are true"),
        ({"options": {"reset_mask": np.ones(2, bool)}}, "needs 4 bools"),
    ],
)
def test_a_bad_reset_is_refused_and_changes_nothing(settings, message):
    pair = Pair()
    pair.reset(1)
    with pytest.raises((ValueError, TypeError, gymnasium.error.Error), match=message):
        pair.native.reset(**settings)
    pair.reset()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"num_envs": 0}, "num_envs"),
        ({"size": 9}, "size"),
        ({"autoreset_mode": "x"}, "NextStep"),
        ({"afterstates": "no"}, "True or False, not 'no'"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(ValueError, match=message):
        gymnasium.make_vec(ID, **settings)


def test_without_numba_it_says_so_and_plays_the_same_games():
    output = run_python(f"""
import sys, warnings, gymnasium
sys.modules["numba"] = None
with warnings.catch_warnings(record=True) as caught:
    environment = gymnasium.make_vec("{ID}", 2, size=3)
environment.reset(seed=1)
print(caught[0].message, environment.step([0, 1])[0].tolist())
""")
    native = gymnasium.make_vec(ID, 2, size=3)
    native.reset(seed=1)
    assert output.startswith("Numba is not installed. So")
    assert output.endswith(str(native.step([0, 1])[0].tolist()))
