"""Each system's own ways to press keys, see which window is in front, and use the clipboard.

Keys are named as xdotool names them, such as `ctrl+v`.
"""

import ctypes
import io
import os
import subprocess
import sys

from PIL import Image

BOX = "2048: what went wrong"


def output_of(*command):
    # The clipboard may still hold a picture where text is asked for.
    return subprocess.run(command, capture_output=True).stdout.decode(errors="replace").strip()


class Linux:
    launcher_key = "alt"
    programs = ("xclip",)  # that the app itself starts

    def front(self):
        """Return something that tells the window in front from all others, and its title."""
        window = output_of("xdotool", "getactivewindow")
        return window, output_of("xdotool", "getwindowname", window)

    def press(self, keys):
        subprocess.run(["xdotool", "key", keys], check=True)

    def copy_picture(self, path):
        command = ["xclip", "-selection", "clipboard", "-t", "image/png", path]
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)

    def clipboard_text(self):
        return output_of("xclip", "-o", "-selection", "clipboard", "-t", "UTF8_STRING")


class Windows:
    launcher_key = "alt"
    programs = ()
    CODES = (("ctrl", 0x11), ("alt", 0x12), ("Return", 0x0D), ("period", 0xBE))
    ARROWS = ("Left", "Up", "Right", "Down")  # their codes follow each other, from 0x25

    def front(self):
        user32, title = ctypes.windll.user32, ctypes.create_unicode_buffer(200)
        user32.GetWindowTextW(window := user32.GetForegroundWindow(), title, len(title))
        return window, title.value

    def press(self, keys):
        user32, is_extended, is_up = ctypes.windll.user32, 1, 2
        codes = dict(self.CODES) | {name: 0x25 + n for n, name in enumerate(self.ARROWS)}
        names = keys.split("+")
        for name, flags in [(name, 0) for name in names] + [(name, is_up) for name in names[::-1]]:
            code = codes.get(name) or ord(name.upper())
            flags |= is_extended if name in self.ARROWS else 0
            user32.keybd_event(code, user32.MapVirtualKeyW(code, 0), flags, 0)

    def copy_picture(self, path):
        import win32clipboard as clipboard

        Image.open(path).convert("RGB").save(bitmap := io.BytesIO(), "DIB")
        clipboard.OpenClipboard()
        clipboard.EmptyClipboard()
        clipboard.SetClipboardData(clipboard.CF_DIB, bitmap.getvalue())
        clipboard.CloseClipboard()

    def clipboard_text(self):
        import pywintypes
        import win32clipboard as clipboard

        try:
            clipboard.OpenClipboard()
        except pywintypes.error:  # the app has it open
            return ""
        has_text = clipboard.IsClipboardFormatAvailable(clipboard.CF_UNICODETEXT)
        text = clipboard.GetClipboardData(clipboard.CF_UNICODETEXT) if has_text else ""
        clipboard.CloseClipboard()
        return text


class MacOS:
    launcher_key = "ctrl"
    programs = ("osascript",)
    CODES = (("Left", 123), ("Right", 124), ("Down", 125), ("Up", 126), ("Return", 36))

    def ask(self, script):
        return output_of("osascript", "-e", f'tell application "System Events" to {script}')

    def front(self):
        process = "(first process whose frontmost is true)"
        title = self.ask(f"get name of front window of {process}")
        return (self.ask(f"get unix id of {process}"), title), title

    def press(self, keys):
        *held, name = keys.replace("period", ".").split("+")
        code = dict(self.CODES).get(name)
        stroke = f"key code {code}" if code else f'keystroke "{name}"'
        script = f'tell application "System Events" to {stroke}'
        subprocess.run(["osascript", "-e", script + " using control down" * bool(held)], check=True)

    def copy_picture(self, path):
        script = f'set the clipboard to (read POSIX file "{os.fspath(path)}" as «class PNGf»)'
        subprocess.run(["osascript", "-e", script], check=True)

    def clipboard_text(self):
        return output_of("pbpaste")


SYSTEM = {"linux": Linux, "win32": Windows, "darwin": MacOS}[sys.platform]()
