"""Chooses a font for each character: Clear Sans, else our Chinese font, else the system's."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from unicodedata import category

import pygame

from ui.core.themes import CHINESE_FONT, FONT
from ui.window.view.text import is_wide

# Chinese has these signs too, but draws them as wide as a character.
SHARED_SIGNS = "“”‘’…—"  # noqa: RUF001
UNWRITABLE = ("Cc", "Cs")  # control codes, and the bytes of a file's name that are not text

_font_files: dict[str, Path] = {}  # by the character


class TextRun(NamedTuple):
    """A stretch of text that is all in one font."""

    text: str
    file: Path


@lru_cache(maxsize=1024)
def runs_of(text: str) -> tuple[TextRun, ...]:
    if text.isascii() and text.isprintable():
        return (TextRun(text, FONT),)
    text = "".join("?" if category(each) in UNWRITABLE else each for each in text)
    find_fonts(set(text) - _font_files.keys())
    signs = SHARED_SIGNS if any(map(is_wide, text)) else ""
    groups = groupby(text, lambda each: CHINESE_FONT if each in signs else _font_files[each])
    return tuple(TextRun("".join(characters), file) for file, characters in groups)


def find_fonts(characters: set[str]) -> None:
    """Note the first font that has each character. One that none has becomes Clear Sans's box."""
    files = font_files()
    while characters and (file := next(files, None)):
        found = characters_in(file, characters)
        _font_files.update(dict.fromkeys(found, file))
        characters = characters - found
    _font_files.update(dict.fromkeys(characters, FONT))


def font_files() -> Iterator[Path]:
    yield from (FONT, CHINESE_FONT)
    yield from system_fonts()


@cache
def system_fonts() -> list[Path]:
    """List the system's fonts, which is slow. Those that look most like ours come first."""
    names = sorted(pygame.font.get_fonts(), key=lambda name: ("sans" not in name, name))
    # A font of last resort has a box for every character.
    files = (pygame.font.match_font(name, bold=True) for name in names if "lastresort" not in name)
    return [Path(file) for file in files if file]


def characters_in(file: Path, characters: set[str]) -> set[str]:
    """Return those of the characters that the font has. `pygame.font` cannot tell."""
    from pygame import freetype

    freetype.init()
    with suppress(OSError, pygame.error):  # the file is gone, or damaged
        if (face := freetype.Font(file, 12)).scalable:
            return {each for each in characters if face.get_metrics(each) != [None]}
    return set()


@lru_cache(maxsize=64)
def font(file: Path, size: int) -> pygame.font.Font:
    return pygame.font.Font(file, max(size, 2))


@lru_cache(maxsize=4096)
def text_width(text: str, size: int) -> float:
    """Measure a text for the layout, which knows nothing of pygame."""
    return sum(font(run.file, size).size(run.text)[0] for run in runs_of(text))
