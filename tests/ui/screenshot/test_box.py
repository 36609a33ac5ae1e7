"""What the player is told when no board is found, and reading the box that they then draw."""

from random import Random

import pytest
from PIL import Image, ImageDraw

from game.errors import InputError
from tests.support import MIDDLE, board_of
from tests.ui.screenshot.drawing import drawn, saved
from tests.ui.screenshot.looks import printed_zeros
from ui.screenshot.reading import BoardNotFoundError, read_box, read_screenshot


def roughly(box, rng):
    return tuple(round(each + rng.uniform(-0.06, 0.06) * (box[2] - box[0])) for each in box)


def test_a_refusal_names_what_is_missing_and_carries_the_picture():
    blank = drawn(board_of("0 0 0/0 0 0/0 0 0"), Random(1))[0]
    for picture, cause in (blank, "no number"), (Image.new("RGB", (90, 70), "teal"), "no square"):
        with pytest.raises(BoardNotFoundError, match=cause) as caught:
            read_screenshot(saved(picture))
        assert caught.value.picture.tobytes() == picture.tobytes()


@pytest.mark.parametrize("position", [MIDDLE, "2 0 4/0 8 0/16 0 2"])
def test_a_rough_box_reads_a_board_whose_cells_are_too_wide_to_be_found(position):
    picture, boxes = drawn(board := board_of(position), rng := Random(1))
    (left, top, *_), (*_, right, bottom) = min(boxes.values()), max(boxes.values())
    picture = picture.resize((picture.width * 3 // 2, picture.height))
    with pytest.raises(BoardNotFoundError):
        read_screenshot(saved(picture))
    shot = read_box(picture, roughly((1.5 * left, top, 1.5 * right, bottom), rng))
    assert shot.board == board


def test_a_box_may_be_drawn_from_any_corner_and_a_covered_cell_is_doubtful():
    sketch = printed_zeros(rng := Random(0))
    left, top, right, bottom = roughly(sketch.box, rng)
    assert read_box(sketch.picture, (right, bottom, left, top)).sure_board() == sketch.board
    ImageDraw.Draw(sketch.picture).rectangle(next(sketch.cells(12))[1], "red")
    assert (0, 0) in read_box(sketch.picture, (left, top, right, bottom)).doubtful


@pytest.mark.parametrize(("size", "expected"), [(None, 4), (5, 5)])
def test_a_box_with_no_grid_is_doubtful_throughout(size, expected):
    shot = read_box(Image.new("RGB", (300, 300)), (-50, 20, 280, 900), size)
    assert (shot.board.size, len(shot.doubtful)) == (expected, expected**2)


def test_a_box_that_is_tiny_or_off_the_picture_is_refused():
    for box in (10, 10, 12, 200), (400, 400, 900, 900):
        with pytest.raises(InputError, match="too small"):
            read_box(Image.new("RGB", (300, 300)), box)
