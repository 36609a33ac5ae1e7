"""Buttons that keys can press too, and that a double click or a held key presses once."""

import tkinter as tk
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import partial

import ttkbootstrap as ttk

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


def button(
    parent: tk.Misc, label: str, command: Callable[[], object], look: Look = Look.USUAL
) -> ttk.Button:
    """Make a button whose shortcut is the letter after the & in its label."""
    place = label.index("&")
    widget = ttk.Button(
        parent,
        text=label.replace("&", ""),
        underline=place,
        command=lambda: LAST_PRESS.is_repeat or command(),
        style=look.value,
    )
    for letter in (label[place + 1].lower(), label[place + 1].upper()):
        shortcut = f"<{shortcut_key(parent)}-{letter}>"
        parent.unbind_class("TEntry", shortcut)  # Control+H would also delete a digit
        press_on(parent.winfo_toplevel(), widget, shortcut)
    press_on(widget, widget, "<space>", *ENTER)
    return widget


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
