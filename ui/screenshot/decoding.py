"""Turns a file's bytes into an upright RGB picture, or says in one line why it cannot."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError

from game.errors import InputError
from game.words import Phrase, PluralPhrase

FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF", "AVIF")
# A JPEG or a TIFF may hold several pictures too, but they show the same thing.
ANIMATIONS = ("PNG", "WEBP", "GIF", "AVIF")
SIGNATURE_LENGTH = 16  # as many bytes as `Image.open` shows to each format
MOST_PIXELS = 50_000_000
TOO_LARGE = PluralPhrase(
    "The picture is larger than {count} megapixel.",
    "The picture is larger than {count} megapixels.",
    MOST_PIXELS // 10**6,
)
UPRIGHT = {  # by EXIF orientation
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def known_formats() -> list[str]:
    Image.init()  # Pillow may have been built without one of the formats.
    return [name for name in FORMATS if name in Image.OPEN]


def starts_as_a_picture(data: bytes) -> bool:
    """Return whether Pillow knows the file's signature. The rest of it may be damaged."""
    checks = [Image.OPEN[name][1] for name in known_formats()]
    return any(accepts(data[:SIGNATURE_LENGTH]) for accepts in checks if accepts)


def decoded(data: bytes) -> Image.Image:
    with plain_errors():
        return checked_picture(Image.open(io.BytesIO(data), formats=known_formats()))


def checked_picture(picture: Image.Image) -> Image.Image:
    """Return an opened picture upright and in RGB. Its size is checked before it is decoded."""
    if picture.width * picture.height > MOST_PIXELS:
        raise InputError(TOO_LARGE)
    with plain_errors():
        if picture.format in ANIMATIONS and getattr(picture, "is_animated", False):
            raise InputError(
                Phrase("The picture is an animation. Take a screenshot of the move you want.")
            )
        picture.load()
        plain = in_eight_bits(picture).convert("RGB")
        # The pixels are of use even if the tags are damaged. Pillow's own exif_transpose
        # writes every tag anew, and so fails on any that has the wrong type.
        with suppress(Exception):
            if (
                turn := UPRIGHT.get(picture.getexif().get(ExifTags.Base.Orientation, 1))
            ) is not None:
                plain = plain.transpose(turn)
    plain.info = {}  # Otherwise a second check would turn it again.
    return plain


def in_eight_bits(picture: Image.Image) -> Image.Image:
    """Scale deep greys down, since Pillow would make all but the darkest of them white."""
    if not picture.mode.startswith(("I", "F")):
        return picture
    greys = np.nan_to_num(np.asarray(picture, np.float32), posinf=0).clip(0)
    brightest = float(greys.max(initial=0))
    white = next((each for each in (1, 255, 65535) if brightest <= each), brightest)
    return Image.fromarray((greys * (255 / white)).round().astype(np.uint8))


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turn whatever Pillow raises in this block into one line, and hold it to our size limit."""
    # Pillow refuses twice its own limit as it opens a file. It decodes the clipboard's at once.
    usual, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, MOST_PIXELS // 2
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of sizes that we refuse.
            yield
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(TOO_LARGE) from None
    except MemoryError:
        raise InputError(Phrase("There is not enough memory to open the picture.")) from None
    except UnidentifiedImageError:
        raise InputError(
            Phrase(
                "The picture's file is cut short or damaged, or of another kind. Save it as PNG."
            )
        ) from None
    except Exception:  # Pillow's decoders raise errors of many kinds on damaged files.
        raise InputError(Phrase("The picture's file is cut short or damaged.")) from None
    finally:
        Image.MAX_IMAGE_PIXELS = usual
