"""The window and the clipboard, on pygame and on pygame-ce."""

import io
import os
import sys
from contextlib import suppress
from typing import Any

import pygame

from game.errors import InputError
from game.words import Phrase
from ui.core.desktop.system import NO_DISPLAY, declare_dpi_awareness, declare_name, x11_zoom
from ui.core.themes import ICON
from ui.opening import file_named_by, read_file

TITLE = "2048"
SMALLEST = 320
CLOSING_LOOKS = 20
FRAME_SLACK = 16  # a desktop may put a window this far from where it was asked to, for its frame
CLIPBOARD_TYPE = "text/plain;charset=utf-8"
# Whatever that type says, pygame passes on Windows' own form, which may run past its NUL.
CLIPBOARD_CODE, CLIPBOARD_END = ("utf-16-le", "\0") if sys.platform == "win32" else ("utf-8", "")

any_pygame: Any = pygame  # pygame and pygame-ce each lack some of the other's names


class Screen:
    def __init__(self, size: tuple[int, int], text_zoom: float = 1) -> None:
        """Open the window. Sizes are in points of a screen at 100%, with the text at 100%."""
        self._text_zoom, self._system_zoom = text_zoom, declare_dpi_awareness()
        start_display()
        if pygame.display.get_driver() == "x11":
            self._system_zoom = x11_zoom()
        self._wanted_size = size
        width, height = self._fitted()
        icon = pygame.image.load(ICON)
        self.is_full = False
        self._pushed: tuple[int, int] | None = None  # its left edge, before and after widening
        self._has_high_dpi = hasattr(pygame, "Window")
        if self._has_high_dpi:
            self._window = any_pygame.Window(
                TITLE, (width, height), resizable=True, allow_high_dpi=True
            )
            self._window.minimum_size = [round(SMALLEST * self._system_zoom)] * 2
            self._window.set_icon(icon)
        else:
            from pygame._sdl2.video import Window

            pygame.display.set_caption(TITLE)
            pygame.display.set_icon(icon)
            pygame.display.set_mode((width, height), pygame.RESIZABLE)
            self._window = Window.from_display_module()
            with suppress(pygame.error):
                pygame.scrap.init()  # only once: the 256th call overflows a count in SDL
        pygame.key.stop_text_input()  # or a Chinese, Japanese or Korean input method takes letters

    def _fitted(self) -> tuple[int, int]:
        """Return the wanted size in points, as far as the desktop has room for it."""
        widest, highest = (int(0.9 * side) for side in pygame.display.get_desktop_sizes()[0])
        width, height = (round(side * self.zoom) for side in self._wanted_size)
        if self._text_zoom > 1:  # what it lacks in height it gains in width, for the header
            width += max(height - highest, 0)
        width, height = min(width, widest), min(height, highest)
        self.given_size = round(width / self.zoom), round(height / self.zoom)
        return width, height

    def set_text_zoom(self, text_zoom: float) -> None:
        """Let the window grow or shrink with its text."""
        if text_zoom != self._text_zoom and not self.is_full:
            self._wanted_size = self._wanted_size if self.size == self.given_size else self.size
            self._text_zoom = text_zoom
            self._window.size = self._fitted()

    @property
    def surface(self) -> pygame.Surface:
        owner = self._window if self._has_high_dpi else pygame.display
        surface: pygame.Surface = owner.get_surface()
        return surface

    @property
    def zoom(self) -> float:
        return self._text_zoom * self._system_zoom

    @property
    def pixels_a_point(self) -> float:
        """It is more than 1 where the system itself scales windows, as on a Retina screen."""
        return float(self.surface.get_width() / max(self._window.size[0], 1))

    @property
    def density(self) -> float:
        return self._system_zoom * self.pixels_a_point

    @property
    def size(self) -> tuple[int, int]:
        width, height = self._window.size
        return round(width / self.zoom), round(height / self.zoom)

    def resize(self, size: tuple[int, int]) -> tuple[int, int]:
        """Resize as far as the desktop has room, and return the size that was requested."""
        if size == self.size or self.is_full:
            return self.size
        room, (left, top) = pygame.display.get_desktop_sizes()[0][0], self._window.position
        width, height = min(round(size[0] * self.zoom), room), round(size[1] * self.zoom)
        # It goes back to where the player had it, unless they have moved it since.
        is_as_pushed = self._pushed and abs(left - self._pushed[1]) <= FRAME_SLACK
        own = self._pushed[0] if self._pushed and is_as_pushed else left
        hangs_over = 0 <= own < room < own + width  # the edge of the first screen
        self._pushed = (own, room - width) if hangs_over else None
        self._window.size = width, height
        if (wanted := room - width if hangs_over else own) != left:
            self._window.position = wanted, top
        return round(width / self.zoom), round(height / self.zoom)

    def close(self) -> None:
        if sys.platform == "darwin":
            # macOS takes a window off the screen only while its events are still being handled.
            # Without this, it would stay frozen until a notebook's process ends.
            self._window.destroy()
            for _ in range(CLOSING_LOOKS):
                pygame.event.pump()
                pygame.time.wait(20)
        pygame.display.quit()

    def flip(self) -> None:
        (self._window if self._has_high_dpi else pygame.display).flip()

    def toggle_full_screen(self) -> None:
        with suppress(RuntimeError):  # not every desktop allows it
            if self.is_full:
                self._window.set_windowed()
            else:
                self._window.set_fullscreen(True)  # at the desktop's own resolution
            self.is_full = not self.is_full

    def read_clipboard(self) -> bytes:
        # Text comes first: where we hold the clipboard ourselves, asking for a picture would hang.
        text = self._clipboard_text()
        if path := file_named_by(text):
            return read_file(path)
        return text if text and b"PNG" not in text[:8] else clipboard_picture()

    def _clipboard_text(self) -> bytes:
        try:
            if hasattr(pygame.scrap, "get_text"):
                return str(any_pygame.scrap.get_text()).encode()
            text = (pygame.scrap.get(CLIPBOARD_TYPE) or b"").decode(CLIPBOARD_CODE, "replace")
            return text.partition("\0")[0].encode()
        except (pygame.error, UnicodeError):
            return b""

    def write_clipboard(self, text: str) -> None:
        try:
            if hasattr(pygame.scrap, "put_text"):
                any_pygame.scrap.put_text(text)
            else:
                pygame.scrap.put(CLIPBOARD_TYPE, (text + CLIPBOARD_END).encode(CLIPBOARD_CODE))
        except pygame.error:
            raise InputError(Phrase("The clipboard cannot be written.")) from None


def clipboard_picture() -> bytes:
    """Return the picture or the file that was copied, or else no bytes."""
    from PIL import ImageGrab

    from ui.screenshot.decoding import checked_picture, plain_errors

    with plain_errors():
        try:
            found = ImageGrab.grabclipboard()
        except NotImplementedError:
            program = "wl-clipboard" if os.environ.get("WAYLAND_DISPLAY") else "xclip"
            raise InputError(
                Phrase("There is no text, and a picture needs the package {name}.", name=program)
            ) from None
        except ChildProcessError:  # the clipboard holds no picture
            return b""
    if isinstance(found, list):
        return read_file(found[0]) if found else b""
    file = io.BytesIO()
    if found:
        checked_picture(found).save(file, "PNG", compress_level=1)
    return file.getvalue()


def start_display() -> None:
    declare_name()
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    os.environ.setdefault("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0")
    if sys.platform == "linux" and not os.environ.get("WAYLAND_DISPLAY"):
        if not os.environ.keys() & {"DISPLAY", "SDL_VIDEODRIVER"}:
            raise InputError(NO_DISPLAY)
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")  # OpenGL would take 80 MB
    try:
        pygame.display.init()
    except pygame.error:
        raise InputError(NO_DISPLAY) from None
    # With no display, SDL falls back to drawing where nobody can see.
    is_invisible = pygame.display.get_driver() in ("offscreen", "dummy")
    if is_invisible and "SDL_VIDEODRIVER" not in os.environ:
        raise InputError(NO_DISPLAY)
    pygame.font.init()
