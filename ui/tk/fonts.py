"""Gives Tk the board's fonts, which are not installed on the system, and measures text."""

import ctypes
import math
import os
import sys
import tkinter as tk
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from ui.core.themes import CHINESE_FAMILY, CHINESE_FONT, FONT
from ui.core.wording.languages import chosen_language
from ui.tk.sizes import scaled

FAMILY = "Clear Sans"
# The fonts by their names in Tk, with the board's sizes in pixels.
SIZES = {
    "TkDefaultFont": 15,
    "TkTextFont": 15,
    "TkMenuFont": 15,
    "TkIconFont": 15,
    "TkCaptionFont": 16,
    "TkHeadingFont": 13,
    "Button": 16,
    "Heading": 24,
}
LOGO_SIZE, CODE_SIZE = 68, 13
FR_PRIVATE, PROCESS_SCOPE = 0x10, 1


@cache
def load_fonts() -> None:
    """Let this process use our fonts. Tk must not have started yet."""
    for file in (FONT, CHINESE_FONT):
        load_font(file)


def load_font(file: Path) -> None:
    if sys.platform == "win32":
        ctypes.windll.gdi32.AddFontResourceExW(str(file), FR_PRIVATE, None)
    elif sys.platform == "darwin":
        core_text = ctypes.CDLL("/System/Library/Frameworks/CoreText.framework/CoreText")
        make_url, path = core_text.CFURLCreateFromFileSystemRepresentation, os.fsencode(file)
        make_url.restype = ctypes.c_void_p
        url = ctypes.c_void_p(make_url(None, path, ctypes.c_long(len(path)), False))
        core_text.CTFontManagerRegisterFontsForURL(url, PROCESS_SCOPE, None)
    else:
        with suppress(OSError):  # a server may lack it, and is then told that it has no display
            ctypes.CDLL("libfontconfig.so.1").FcConfigAppFontAddFile(None, os.fsencode(file))


def family_for(language: str) -> str:
    """Return our font for the language. Tk takes a character that it lacks from another."""
    return CHINESE_FAMILY if language == "zh_Hans" else FAMILY


def set_fonts(root: tk.Tk) -> None:
    """Give every named font its size, and the family for the player's language."""
    family, known = family_for(chosen_language()), root.tk.splitlist(root.tk.call("font", "names"))
    fonts = {name: (family, size) for name, size in SIZES.items()} | {"Logo": (FAMILY, LOGO_SIZE)}
    for name, (its_family, size) in fonts.items():
        options = "-family", its_family, "-size", -scaled(root, size), "-weight", "bold"
        root.tk.call("font", "configure" if name in known else "create", name, *options)
    root.tk.call("font", "configure", "TkFixedFont", "-size", -scaled(root, CODE_SIZE))


def font_for(widget: tk.Misc, language: str) -> tuple[str, int, str]:
    """Return the usual font for a text that is in this language, whatever the player's is."""
    return family_for(language), -scaled(widget, SIZES["TkDefaultFont"]), "bold"


def pixels_for(widget: tk.Misc, texts: Iterable[str], face: str = "TkDefaultFont") -> int:
    lines = (line for text in texts for line in text.splitlines())
    return max((int(widget.tk.call("font", "measure", face, line)) for line in lines), default=0)


def digits_for(widget: tk.Misc, texts: Iterable[str]) -> int:
    """Return the width of a field that holds any of the texts. Tk counts it in digits."""
    return math.ceil(pixels_for(widget, texts) / pixels_for(widget, ["0"]))
