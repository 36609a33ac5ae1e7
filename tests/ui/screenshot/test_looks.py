import pytest

from tests.ui.screenshot.drawing import saved
from tests.ui.screenshot.looks import LOOKS, sketches
from tests.ui.screenshot.test_reading import sure_board


@pytest.mark.parametrize("look", LOOKS)
def test_boards_in_other_looks_are_read(look):
    for sketch in sketches(look, 3):
        assert sure_board(saved(sketch.picture)) == sketch.board
