import io
from pathlib import Path
from random import Random

import pytest
from PIL import Image, ImageDraw, ImageOps

from game import Game
from game.errors import InputError
from tests.support import MIDDLE, board_of, run, run_json
from tests.ui.screenshot.drawing import drawn, random_board, saved, saved_somehow
from ui.screenshot import Doubt
from ui.screenshot.reading import read_screenshot

PICTURES = Path(__file__).parent / "pictures"


def sure_board(data):
    try:
        return read_screenshot(data).sure_board()
    except InputError:
        return None


def test_other_apps_boards_are_mostly_read_and_never_wrongly():
    read = 0
    for rng in map(Random, range(1000, 1025)):
        board = random_board(rng)
        found = sure_board(saved_somehow(drawn(board, rng)[0], rng))
        assert found in (board, None)
        read += found == board
    assert read >= 20


@pytest.mark.parametrize("name", ["wide-gaps.png", "dithered.gif"])
def test_wide_gaps_and_dithering_do_not_hide_a_board(name):
    expected = board_of("2 0 0 4/4 8 0 0/16 32 2 0/256 128 64 8")
    assert sure_board((PICTURES / name).read_bytes()) == expected


def test_other_apps_boards_are_read_when_dithered():
    for rng in map(Random, range(3)):
        board = random_board(rng)
        assert sure_board(saved(drawn(board, rng)[0].convert("P"))) == board


def spoiled(picture, boxes, rng):
    """Partly covered, or with its last row and column cut through."""
    left, top, right, _ = boxes[rng.choice(list(boxes))]
    side, (*_, last_right, last_bottom) = right - left, max(boxes.values())
    if rng.random() < 0.25:
        return picture.crop((0, 0, last_right - side // 2, last_bottom - side // 2))
    x, y = left + side * rng.uniform(-0.5, 0.6), top + side * rng.uniform(-0.5, 0.6)
    box = x, y, x + side * rng.uniform(0.5, 3), y + side * rng.uniform(0.5, 3)
    ImageDraw.Draw(picture).rectangle(box, rng.choice(["white", "black", "teal", "gold"]))
    return picture


def test_a_covered_or_cut_board_is_never_read_wrongly():
    refused = 0
    for rng in map(Random, range(2000, 2025)):
        board = random_board(rng)
        found = sure_board(saved(spoiled(*drawn(board, rng), rng)))
        assert found in (board, None)
        refused += found is None
    assert refused >= 15


def test_a_board_covered_up_to_a_gutter_is_not_taken_for_a_smaller_one():
    for rng in map(Random, range(3000, 3020)):
        picture, boxes = drawn(random_board(rng), rng)
        (first, top, *_), (left, *_, right, bottom) = min(boxes.values()), max(boxes.values())
        gap = boxes[0, 1][0] - boxes[0, 0][2] - 1
        into, past = rng.choice([0, gap // 2, gap]), rng.choice([0, gap, 5 * gap])
        pen, colour = ImageDraw.Draw(picture), rng.choice(["teal", "gold", "navy"])
        pen.rectangle((left - into, top - past, right + past, bottom + past), colour)
        pen.rectangle((first - past, bottom - (right - left) - into, right, bottom + past), colour)
        assert sure_board(saved(picture)) is None


def test_the_only_bare_cell_of_a_full_board_is_doubted_if_its_colour_is_strange():
    picture, boxes = drawn(board_of("2 4 8/4 8 16/8 16 32"), Random(1))
    ImageDraw.Draw(picture).rectangle(boxes[1, 1], "red")
    assert read_screenshot(saved(picture)).doubtful == {(1, 1): Doubt.COVERED}


def test_a_thumbnail_is_passed_over_and_a_second_board_is_refused():
    mine, other = (drawn(board, Random(1))[0] for board in (board_of(MIDDLE), Game.new(5, 1).board))
    both = Image.new("RGB", (2 * mine.width, mine.height))
    both.paste(mine)
    both.paste(ImageOps.contain(other, (mine.width // 3,) * 2), (mine.width, 0))
    assert sure_board(saved(both)) == board_of(MIDDLE)
    both.paste(mine, (mine.width, 0))
    with pytest.raises(InputError, match="two boards"):
        read_screenshot(saved(both))


def claiming(width, height):
    """A PNG that is cut off after its header."""
    Image.new("1", (width, height)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()[:100]


def test_what_cannot_be_read_is_named():
    picture, boxes = drawn(board_of(MIDDLE), Random(1))
    whole = saved(picture)
    ImageDraw.Draw(picture).rectangle(boxes[2, 1], "magenta")
    for data, cause in [
        (saved(picture), "(?i)row 3, column 2 .* may be covered"),
        (whole[: len(whole) // 2], "cut short"),
        (saved(Image.effect_noise((300, 300), 60)), "No board"),
        (saved(Image.new("RGB", (1, 1))), "No board"),
        (claiming(7100, 7100), "50 megapixels"),
    ]:
        with pytest.raises(InputError, match=cause):
            read_screenshot(data).sure_board()


def test_the_terminal_takes_a_screenshot_as_a_file_or_on_standard_input(tmp_path):
    (path := tmp_path / "shot.jpg").write_bytes(
        saved(drawn(board_of(MIDDLE), Random(1))[0], "JPEG")
    )
    assert run("hint", path, "--ai", "random").stdout.startswith(str(board_of(MIDDLE)))
    with path.open("rb") as file:
        assert run_json("hint", "-", "--ai", "random", stdin=file)["rows"][3] == [
            2048,
            1024,
            256,
            128,
        ]
