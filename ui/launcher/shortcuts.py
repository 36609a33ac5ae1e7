"""Alt with a letter presses a button, and the letters are underlined while Alt is down."""

import tkinter as tk
from collections.abc import Iterator
from functools import partial
from string import ascii_letters
from typing import Any

from ui.launcher.content.controls import Control


class HasShortcuts:
    """A widget that shows controls."""

    def show_shortcuts(self, are_shown: bool) -> None:
        raise NotImplementedError

    def take_shortcut(self, event: "tk.Event[tk.Misc]") -> bool:
        """Act if the key is one of this widget's shortcuts, and return whether it is."""
        raise NotImplementedError


def shortcut_key(widget: tk.Misc) -> str:
    """Return the shortcuts' modifier. On macOS Tk has no Alt, and the system takes Cmd+H."""
    return "Control" if widget.tk.call("tk", "windowingsystem") == "aqua" else "Alt"


def take_shortcuts(window: tk.Tk | tk.Toplevel) -> None:
    """Let each button in sight be pressed by its letter."""
    key = shortcut_key(window)
    # Tk can bind only the letters that it has a name for, so one binding takes them all.
    window.bind(f"<{key}-KeyPress>", partial(press_by_letter, window))
    for side in "LR":
        window.bind(f"<KeyPress-{key}_{side}>", partial(show_shortcuts, window, True))
        window.bind(f"<KeyRelease-{key}_{side}>", partial(show_shortcuts, window, False))
    # With Shift down, X calls Alt Meta. After Alt+Tab, another window gets the key's release.
    for event in ("<KeyRelease-Meta_L>", "<KeyRelease-Meta_R>", "<FocusOut>"):
        window.bind(event, partial(show_shortcuts, window, False))
    if key == "Control":
        for letter in ascii_letters:  # Control+H would also delete a digit
            window.unbind_class("TEntry", f"<Control-{letter}>")


def show_shortcuts(window: tk.Misc, are_shown: bool, _event: object) -> None:
    for part in parts_of(window):
        if isinstance(part, HasShortcuts):
            part.show_shortcuts(are_shown)


def label_options(control: Control, with_shortcut: bool) -> dict[str, Any]:
    if with_shortcut:
        return {"text": control.text_with_shortcut, "underline": control.underline}
    return {"text": control.text, "underline": -1}


def press_by_letter(window: tk.Misc, event: "tk.Event[tk.Misc]") -> str | None:
    for part in parts_of(window):
        if isinstance(part, HasShortcuts) and part.winfo_viewable() and part.take_shortcut(event):
            return "break"
    return None


def is_shortcut(control: Control, event: "tk.Event[tk.Misc]") -> bool:
    # With Control the character is a control code, and outside ASCII the key's name is a word.
    letters = event.char.casefold(), event.keysym.casefold()
    return bool(control.shortcut) and control.shortcut in letters


def parts_of(widget: tk.Misc) -> Iterator[tk.Misc]:
    """Yield all that is inside the widget, but for other windows."""
    for child in widget.children.values():
        if not isinstance(child, tk.Toplevel):
            yield child
            yield from parts_of(child)
