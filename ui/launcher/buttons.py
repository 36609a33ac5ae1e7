"""Buttons that keys can press too, and that a double click or a held key presses once."""

import tkinter as tk
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum
from functools import partial
from string import ascii_letters

import ttkbootstrap as ttk

from ui.launcher.content.controls import Control
from ui.tk.style import scaled

ENTER = ("<Return>", "<KP_Enter>")
REPEAT_MILLISECONDS = 800  # longer than a double click, and than the wait before a key repeats


@dataclass
class LastPress:
    """The latest press of any key or mouse button, in any of our windows."""

    source: object = None
    time: int = 0
    is_repeat: bool = False

    def note(self, event: "tk.Event[tk.Misc]") -> None:
        source = event.keysym if event.type == tk.EventType.KeyPress else event.widget
        self.is_repeat = source == self.source and 0 <= event.time - self.time < REPEAT_MILLISECONDS
        self.source, self.time = source, event.time


LAST_PRESS = LastPress()


def track_presses(root: tk.Tk) -> None:
    for kind in ("<KeyPress>", "<ButtonPress>"):
        root.bind_all(kind, LAST_PRESS.note, add=True)


def shortcut_key(widget: tk.Misc) -> str:
    """Return the shortcuts' modifier. On macOS Tk has no Alt, and the system takes Cmd+H."""
    return "Control" if widget.tk.call("tk", "windowingsystem") == "aqua" else "Alt"


class Look(Enum):
    PRIMARY = "primary.TButton"  # for a screen's one main button
    USUAL = "secondary.TButton"
    QUIET = "Quiet.TButton"


class PushButton(ttk.Button):
    """Shows a `Control`."""

    def __init__(
        self,
        parent: tk.Misc,
        control: Control,
        command: Callable[[], object],
        look: Look = Look.USUAL,
    ) -> None:
        super().__init__(
            parent, command=lambda: LAST_PRESS.is_repeat or command(), style=look.value
        )
        self.show(control)
        press_on(self, self, "<space>", *ENTER)

    def show(self, control: Control) -> None:
        self.control = control
        self.configure(text=control.text, underline=control.underline)
        enable(self, control.is_enabled)


def enable(widget: tk.Widget, is_enabled: bool) -> None:
    widget["state"] = "normal" if is_enabled else "disabled"


def take_shortcuts(window: tk.Tk | tk.Toplevel) -> None:
    """Let each button in sight be pressed by its letter."""
    # Tk can bind only the letters that it has a name for, so one binding takes them all.
    window.bind(f"<{shortcut_key(window)}-KeyPress>", partial(press_by_letter, window), add=True)
    if shortcut_key(window) == "Control":
        for letter in ascii_letters:  # Control+H would also delete a digit
            window.unbind_class("TEntry", f"<Control-{letter}>")


def press_by_letter(window: tk.Misc, event: "tk.Event[tk.Misc]") -> str | None:
    for button in (each for each in parts_of(window) if isinstance(each, PushButton)):
        if is_shortcut(button.control, event) and button.winfo_viewable():
            return press(button, event)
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


def press_on(owner: tk.Misc, widget: ttk.Button, *events: str) -> None:
    for event in events:
        owner.bind(event, partial(press, widget))


def press(widget: ttk.Button, event: "tk.Event[tk.Misc]") -> str:
    LAST_PRESS.note(event)
    widget.invoke()
    return "break"


def side_by_side(parent: tk.Misc, *widgets: tk.Widget) -> None:
    for column, widget in enumerate(widgets):
        parent.columnconfigure(column, weight=1, uniform="row")
        widget.grid(
            row=0, column=column, sticky="nsew", padx=(scaled(parent, 8) if column else 0, 0)
        )
