"""The editor says why a picture is in doubt."""

from game import Game
from tests.support import MIDDLE, OPENING, board_of
from tests.ui.screenshot.test_reading import PICTURES
from tests.ui.window.rig import Rig
from tests.ui.window.test_imports import dropped, screenshot
from ui.window import actions
from ui.window.actions import Digit, OpenFile
from ui.window.modes import edit


def test_a_board_that_may_be_cut_off_stops_following_until_its_size_is_chosen(store):
    rig = Rig(store, Game(board_of(OPENING)))
    scene = rig.do(actions.FOLLOW, OpenFile(str(PICTURES / "cut-between-cells.png")))
    assert (scene.header.tag, scene.board.size) == ("Editor", 3)
    assert "may be cut off" in scene.status.text
    scene = rig.do(edit.LARGER)
    assert (scene.on_board.marked, "cut off" in scene.status.text) == ((), False)
    assert "may be cut off" in rig.do(edit.UNDO).status.text


def test_a_covered_cell_is_named_until_it_is_filled_in(store, tmp_path):
    rig = Rig(store, Game(board_of(OPENING)))
    status = rig.do(dropped(tmp_path, screenshot(MIDDLE, covered=(2, 1)))).status.text
    assert "Row 3, column 2" in status
    assert "covered" in status
    assert "covered" not in rig.do(Digit("8"), actions.NEXT).status.text
