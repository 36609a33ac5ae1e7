"""Buttons that keys can press too, and that a double click or a held key presses once."""

import tkinter as tk
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import partial
from tkinter import ttk

from ui.launcher.content.controls import Control
from ui.launcher.shortcuts import HasShortcuts, is_shortcut, label_options
from ui.tk.fonts import digits_for
from ui.tk.sizes import scaled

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


class Look(Enum):
    PRIMARY = "Primary.TButton"  # for a screen's one main button
    USUAL = "TButton"
    QUIET = "Quiet.TButton"
    PRIMARY_ON_CARD = "Panel.Primary.TButton"
    QUIET_ON_CARD = "Panel.Quiet.TButton"


class PushButton(ttk.Button, HasShortcuts):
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
        self.show_shortcuts(False)
        enable(self, control.is_enabled)
        if control.text != control.text_with_shortcut:  # so that nothing moves when it is shown
            self.configure(width=-digits_for(self, [control.text_with_shortcut]))

    def show_shortcuts(self, are_shown: bool) -> None:
        self.configure(**label_options(self.control, are_shown))

    def take_shortcut(self, event: "tk.Event[tk.Misc]") -> bool:
        if is_ours := is_shortcut(self.control, event):
            press(self, event)
        return is_ours


class Tabs(ttk.Notebook, HasShortcuts):
    def __init__(self, parent: tk.Misc, controls: Sequence[Control]) -> None:
        super().__init__(parent)
        self.controls, self._gap = controls, scaled(self, 6)
        self.enable_traversal()

    def fill(self, *panels: tk.Widget) -> None:
        for panel in panels:
            self.add(panel, padding=(0, self._gap, 0, 0))
        self.show_shortcuts(False)

    def fit_panel(self) -> None:
        """Ask for the height of the panel that is shown. Tk would ask for that of the tallest."""
        panel = self.nametowidget(self.select())  # type: ignore[no-untyped-call]
        if (height := panel.winfo_reqheight() + self._gap) != self["height"]:
            self.configure(height=height)

    def show_shortcuts(self, are_shown: bool) -> None:
        for index, control in enumerate(self.controls):
            self.tab(index, **label_options(control, are_shown))  # type: ignore[no-untyped-call]

    def take_shortcut(self, event: "tk.Event[tk.Misc]") -> bool:
        for index, control in enumerate(self.controls):
            if is_shortcut(control, event):
                self.select(index)  # type: ignore[no-untyped-call]
                return True
        return False


def keep_focus(window: tk.Tk | tk.Toplevel, first: Callable[[], tk.Misc]) -> None:
    """Pass the focus on when the window itself gets it, as it does once its widgets are new."""

    def pass_on(_event: object) -> None:
        if str(window.tk.call("focus")) == str(window):
            first().focus_set()

    window.bind("<FocusIn>", pass_on, add=True)


def enable(widget: tk.Widget, is_enabled: bool) -> None:
    widget["state"] = "normal" if is_enabled else "disabled"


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
        widget.grid(row=0, column=column, sticky="nsew")
