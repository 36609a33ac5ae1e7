"""Boards that are moving or cut off are not read for sure."""

from random import Random

import pytest
from PIL import Image

from game import Game
from game.errors import InputError
from tests.support import MIDDLE, board_of
from tests.ui.screenshot.drawing import drawn, saved
from tests.ui.screenshot.frames import Turn, crops, instants
from tests.ui.screenshot.test_reading import PICTURES, sure_board
from ui.screenshot import Doubt
from ui.screenshot.reading import read_box, read_screenshot
from ui.window.view.animation import POP, SLIDE

ROUND_CORNERS = 5  # a seed whose board is drawn with them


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
            read_screenshot(saved(picture.crop((0, 0, right - depth, bottom - depth)))).sure_board()


def test_part_of_a_board_with_no_page_around_it_is_in_doubt_even_inside_a_box():
    path = PICTURES / "cut-between-cells.png"
    with pytest.raises(InputError, match=r"may be cut off.* some of the page on every side"):
        read_screenshot(path.read_bytes()).sure_board()
    with Image.open(path) as picture:
        assert set(read_box(picture, (0, 0, *picture.size)).doubtful.values()) == {Doubt.CUT_OFF}


def close_around(boxes, last, margin):
    (left, top, *_), (*_, right, bottom) = boxes[0, 0], boxes[last, last]
    return left - margin, top - margin, right + 1 + margin, bottom + 1 + margin


@pytest.mark.parametrize("size", [4, 5, 6])
@pytest.mark.parametrize("share", [0, 0.5, 1], ids=["no gutter", "half of it", "all of it"])
def test_a_board_cropped_or_painted_over_between_cells_is_in_doubt(size, share):
    picture, boxes = drawn(Game.new(size, 1).board.with_value((0, 0), 2), Random(ROUND_CORNERS))
    gap = boxes[0, 1][0] - boxes[0, 0][2] - 1
    cropped = picture.crop((0, 0, *close_around(boxes, size - 2, round(share * gap))[2:]))
    painted = Image.new("RGB", picture.size, picture.getpixel((0, 0)))
    painted.paste(cropped)
    for part in cropped, painted:
        assert read_screenshot(saved(part)).doubtful[size - 2, size - 2] is Doubt.CUT_OFF


@pytest.mark.parametrize("size", [3, 4, 5])
def test_a_whole_board_needs_no_page_if_it_is_4x4_or_the_page_shows_above_and_below(size):
    picture, boxes = drawn(board := Game.new(size, 1).board, Random(ROUND_CORNERS))
    left, top, right, bottom = close_around(boxes, size - 1, boxes[0, 1][0] - boxes[0, 0][2] - 1)
    assert sure_board(saved(picture.crop((left, 0, right, picture.height)))) == board
    alone = picture.crop((left, top, right, bottom))
    assert sure_board(saved(alone)) == (board if size == 4 else None)


@pytest.mark.parametrize("seed", [10, 28])
def test_a_frame_that_glowing_tiles_tint_is_not_taken_for_a_cut(seed):
    turn = Turn(Random(seed))
    assert sure_board(saved(turn.frame(1))) == turn.after
