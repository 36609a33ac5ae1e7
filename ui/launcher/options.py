"""The launcher's two other screens: Simulate's options, and the settings of both windows."""

import sys
import tkinter as tk
from collections.abc import Callable
from functools import partial

import ttkbootstrap as ttk

from game.version import VERSION
from ui.core.desktop import applications_menu
from ui.core.desktop.home import Place
from ui.core.settings import (
    ANIMATION,
    ASK_BEFORE_HELP,
    SHOW_CLOCK,
    SHOW_MOVES,
    TEXT_SIZE,
    THEME,
    Setting,
    Value,
)
from ui.core.themes import THEMES
from ui.launcher.buttons import ENTER, Look, button, press_on, side_by_side
from ui.launcher.context import LauncherContext
from ui.launcher.picker import CHOICE_STYLE, Picker
from ui.launcher.pictures import theme_picture
from ui.tk.style import scaled

THEME_WIDTH = 128
MORE_IS_BETTER = "A larger number makes the AI stronger, but slower."
IN_THE_MENU = "Show in the applications menu"
SWITCHES = {
    "Show the number of moves": SHOW_MOVES,
    "Show a clock": SHOW_CLOCK,
    "Ask before the first hint or undo in a game": ASK_BEFORE_HELP,
}


class LauncherScreen(ttk.Frame):
    """Takes the home screen's place in the launcher, and has a button that leads back."""

    def __init__(self, parent: tk.Misc, context: LauncherContext, title: str) -> None:
        super().__init__(parent)
        self.context, self.gap = context, scaled(self, 8)
        self.top = top = ttk.Frame(self)
        top.pack(fill="x", pady=(0, self.gap))
        ttk.Label(top, text=title, style="Heading.TLabel").pack(side="left")
        self.first = button(top, "Ho&me", partial(context.show, Place.HOME))
        self.first.pack(side="right")


class SimulateOptions(LauncherScreen):
    def __init__(self, parent: tk.Misc, context: LauncherContext) -> None:
        super().__init__(parent, context, "Simulate")
        self.picker, actions = Picker(self, context), ttk.Frame(self)
        words = ttk.Label(self, text=MORE_IS_BETTER, wraplength=scaled(self, 440))
        parts: list[tk.Widget] = [ttk.Frame(self, width=scaled(self, 440)), self.picker, words]
        for part in (*parts, actions):  # the first holds the width, whichever AI is chosen
            part.pack(fill="x", pady=(0, self.gap))
        self.first = button(actions, "&Watch one game", self.watch, Look.PRIMARY)
        side_by_side(actions, self.first, button(actions, "&Run many games", self.run_many))
        for field in self.picker.number_fields:
            press_on(field.entry, self.first, *ENTER)
        context.listeners.append(self.picker.refresh)

    def watch(self) -> None:
        if player := self.picker.player():
            self.context.open_board("watch", "--size", self.context.size, *player.arguments())
        else:
            self.context.show(self)  # which says what is wrong

    def run_many(self) -> None:
        if player := self.picker.player():
            from ui.launcher.lab import Lab  # not before the launcher is open

            Lab(self.context, player)
        else:
            self.context.show(self)


class SettingsScreen(LauncherScreen):
    """A change is stored at once, and an open board follows it."""

    def __init__(self, parent: tk.Misc, context: LauncherContext, columns: int) -> None:
        super().__init__(parent, context, "Settings")
        ttk.Label(self.top, text=f"mc2048 {VERSION}").pack(side="right", padx=2 * self.gap)
        self._pictures = []  # Tk keeps no reference
        for name, choice in self.choices("Theme", THEME, theme_label, columns).items():
            themes = [THEMES[name]] if name in THEMES else [THEMES["light"], THEMES["dark"]]
            self._pictures.append(theme_picture(self, THEME_WIDTH, *themes))
            choice.configure(image=self._pictures[-1], compound="top", padding=self.gap // 2)
        self.choices("Text size", TEXT_SIZE, "{}%".format, len(TEXT_SIZE.allowed))
        self.choices("Animation", ANIMATION, str.title, len(ANIMATION.allowed))
        self.heading("While you play")
        for label, setting in SWITCHES.items():
            self.switch(label, self.variable_for(setting))
        if sys.platform == "linux":
            self.heading("Starting the game")
            self._is_in_menu = tk.BooleanVar(self, applications_menu.is_in_menu())
            self.switch(IN_THE_MENU, self._is_in_menu).configure(command=self.change_menu)

    def heading(self, text: str) -> None:
        ttk.Label(self, text=text, style="Group.TLabel").pack(anchor="w", pady=self.gap)

    def switch(self, label: str, variable: tk.Variable) -> ttk.Checkbutton:
        made = ttk.Checkbutton(self, text=label, variable=variable)
        made.pack(anchor="w", pady=self.gap // 2)
        return made

    def change_menu(self) -> None:
        try:
            if self._is_in_menu.get():
                applications_menu.add_to_menu()
            else:
                applications_menu.remove_from_menu()
        except OSError as error:
            self.context.message.set(f"The applications menu cannot be changed: {error.strerror}.")
        self._is_in_menu.set(applications_menu.is_in_menu())

    def choices(
        self, heading: str, setting: Setting[Value], label: Callable[[Value], str], columns: int
    ) -> dict[Value, ttk.Radiobutton]:
        """Add a heading, and under it a button for each of the setting's values."""
        ttk.Label(self, text=heading, style="Group.TLabel").pack(anchor="w", pady=(self.gap, 0))
        grid, variable, made = ttk.Frame(self), self.variable_for(setting), {}
        grid.pack(fill="x", pady=(0, self.gap))
        for index, value in enumerate(setting.allowed):
            row, column = divmod(index, columns)
            grid.columnconfigure(column, weight=1, uniform="choices")
            made[value] = choice = ttk.Radiobutton(
                grid, text=label(value), value=value, variable=variable, style=CHOICE_STYLE
            )
            choice.grid(row=row, column=column, sticky="ew", padx=(self.gap if column else 0, 0))
            choice.grid(pady=(self.gap, 0))
        return made

    def variable_for(self, setting: Setting[Value]) -> tk.StringVar:
        """Return a variable that shows the setting, and changes it."""
        context, variable = self.context, tk.StringVar(self)

        def show() -> None:
            variable.set(setting.text_of(context.settings[setting]))

        def change(*_: object) -> None:
            if (value := setting.parse(variable.get())) != context.settings[setting]:
                context.choose(setting, value)

        show()
        variable.trace_add("write", change)
        context.listeners.append(show)
        return variable


def theme_label(name: str) -> str:
    return THEMES[name].label if name in THEMES else "Like the system"
