"""Boards that are moving or cut off are not read for sure."""

from random import Random

import pytest

from game.errors import InputError
from tests.support import MIDDLE, board_of
from tests.ui.screenshot.drawing import drawn, saved
from tests.ui.screenshot.frames import Turn, crops, instants
from tests.ui.screenshot.test_reading import sure_board
from ui.screenshot.reading import read_screenshot
from ui.window.view.animation import POP, SLIDE


@pytest.mark.parametrize("seed", range(4))
def test_a_frame_of_a_turn_gives_the_board_before_or_after_it_or_none(seed):
    turn = Turn(rng := Random(seed))
    assert sure_board(saved(turn.frame(1))) == turn.after
    # The end of the slide and the new tile's first moments look most like a still board.
    hardest = [share * SLIDE for share in (0.8, 0.86, 1.06, 1.14)]
    for now in hardest + rng.sample(instants(240), 3):
        if turn.unrest(now) > 2.5:
            assert sure_board(saved(turn.frame(now))) in (turn.before, turn.after, None), now


def test_a_tile_that_is_appearing_is_doubtful():
    turn = Turn(Random(1))
    for progress in (0.02, 0.06, 0.15, 0.3):
        shot = read_screenshot(saved(turn.frame(SLIDE + progress * POP)))
        assert set(turn.motion.appeared) <= set(shot.doubtful)


def test_a_crop_through_tiles_is_not_read():
    picture, boxes = drawn(board_of(MIDDLE), rng := Random(4))
    for crop in rng.sample(list(crops(picture, boxes, 5)), 12):
        assert sure_board(saved(crop)) is None


def test_a_crop_that_leaves_three_nearly_whole_rows_and_columns_is_said_to_be_cut_off():
    picture, boxes = drawn(board_of(MIDDLE), Random(4))
    *_, right, bottom = boxes[2, 2]
    for depth in (-3, 0, 3, 6):
        with pytest.raises(InputError, match="cut off"):
            read_screenshot(saved(picture.crop((0, 0, right - depth, bottom - depth))))
