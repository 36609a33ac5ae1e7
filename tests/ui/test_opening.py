import io

import pytest
from PIL import Image

from game.errors import InputError
from tests.support import MIDDLE, board_of
from ui.opening import file_named_by, is_picture, read_position_or_game
from ui.screenshot.decoding import FORMATS


@pytest.mark.parametrize("kind", FORMATS)
def test_a_picture_is_known_by_its_start_even_if_it_is_cut_short(kind):
    Image.new("RGB", (8, 8)).save(file := io.BytesIO(), kind)
    assert is_picture(file.getvalue()[:24])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_text_that_starts_with_a_pictures_letters_is_text(encoding):
    assert read_position_or_game(f"BMW game: {MIDDLE}".encode(encoding)) == board_of(MIDDLE)


def test_a_phones_photo_of_an_unknown_kind_is_to_be_saved_as_png():
    with pytest.raises(InputError, match="as PNG"):
        read_position_or_game(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic")


def test_a_files_address_names_it_and_no_other_address_does(tmp_path):
    (path := tmp_path / "ma grille préférée #2.txt").touch()
    address = path.as_uri()
    for text in str(path), f"{address}\r\n", address.replace("//", "//localhost", 1):
        assert file_named_by(text.encode()) == str(path)
    for text in address.replace("//", "//elsewhere", 1), "file://[", f"{address}%00", path.name:
        assert file_named_by(text.encode()) == ""
