import io
import struct
from random import Random

import numpy as np
import pytest
from PIL import Image

from game.errors import InputError
from tests.ui.screenshot.test_reading import claiming
from ui.screenshot.decoding import FORMATS
from ui.screenshot.reading import checked_picture, decoded

GREYS = Image.linear_gradient("L").resize((48, 32))


def file_of(picture, kind, **options):
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def is_like(picture, other):
    return np.abs(np.asarray(picture, int) - np.asarray(other.convert("RGB"))).max() < 12


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF", "AVIF"])
def test_each_format_opens(kind):
    assert is_like(decoded(file_of(GREYS, kind)), GREYS)


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
def test_sixteen_bit_grey_keeps_its_shades(kind):
    deep = Image.fromarray(np.asarray(GREYS, np.uint16) * 257)
    assert is_like(decoded(file_of(deep, kind)), GREYS)


@pytest.mark.parametrize("kind", ["JPEG", "TIFF", "PNG"])
def test_a_turned_picture_is_set_upright_only_once(kind):
    (exif := Image.Exif())[274] = 6
    data = file_of(GREYS.transpose(Image.Transpose.ROTATE_90), kind, exif=exif)
    assert is_like(checked_picture(decoded(data)), GREYS)


def test_a_mistyped_tag_does_not_matter():
    orientation, resolution = (274, 3, 1, b"\6\0\0\0"), (282, 2, 3, b"72\0\0")
    tags = b"".join(struct.pack("<HHI4s", *tag) for tag in (orientation, resolution))
    exif = b"Exif\0\0II*\0\x08\0\0\0\2\0" + tags + bytes(4)
    data = file_of(GREYS.transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif)
    assert is_like(decoded(data), GREYS)


@pytest.mark.parametrize("kind", FORMATS)
def test_a_damaged_file_is_opened_or_refused_in_one_line(kind):
    whole, rng, messages = file_of(GREYS, kind), Random(1), []
    for _ in range(30):
        data = bytearray(whole[: rng.choice([len(whole), rng.randrange(len(whole))]) + 1])
        data[rng.randrange(min(len(data), 120))] = rng.randrange(256)
        try:
            decoded(bytes(data))
        except InputError as error:
            messages.append(str(error))
    assert messages
    assert not any("\n" in message for message in messages)


def test_the_size_of_an_opened_picture_is_checked_before_its_pixels():
    with pytest.raises(InputError, match="50 megapixels"):
        checked_picture(Image.open(io.BytesIO(claiming(7100, 7100))))
    with pytest.raises(InputError, match="cut short"):
        checked_picture(Image.open(io.BytesIO(claiming(2000, 2000))))


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP", "AVIF"])
def test_an_animation_is_refused_since_it_shows_many_boards(kind):
    with pytest.raises(InputError, match="animation"):
        decoded(file_of(GREYS, kind, save_all=True, append_images=[GREYS.rotate(180)]))
