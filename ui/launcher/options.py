"""The launcher's two other screens: Simulate's options, and the settings of both windows."""

import tkinter as tk
from collections.abc import Callable
from functools import partial

import ttkbootstrap as ttk

from game.errors import InputError
from game.words import gettext
from ui.core.desktop import applications_menu
from ui.core.themes import THEMES
from ui.launcher.buttons import Look, PushButton, side_by_side
from ui.launcher.content.controls import Control, SettingChoice
from ui.launcher.content.options import game_options, options_content, watch_target
from ui.launcher.content.settings import settings_content
from ui.launcher.context import LauncherContext
from ui.launcher.picker import LabelledList, Picker
from ui.launcher.pictures import theme_picture
from ui.launcher.widgets import CHOICE_STYLE, Paragraph, link
from ui.tk.style import scaled

THEME_WIDTH = 128


class LauncherScreen(ttk.Frame):
    """Takes the home screen's place in the launcher, and has a button that leads back."""

    def __init__(self, parent: tk.Misc, context: LauncherContext, title: str) -> None:
        super().__init__(parent)
        self.context, self.gap = context, scaled(self, 8)
        self.top = top = ttk.Frame(self)
        top.pack(fill="x", pady=(0, self.gap))
        ttk.Label(top, text=title, style="Heading.TLabel").pack(side="left")
        self.first = self.back = link(top, context, Control(""))
        tk.Pack.pack(self.back, side="right")


class SimulateOptions(LauncherScreen):
    def __init__(self, parent: tk.Misc, context: LauncherContext) -> None:
        content = options_content(context.settings)
        super().__init__(parent, context, content.title)
        self.picker = Picker(self, context.form, partial(game_options, context.settings))
        advice = Paragraph(self, content.advice)
        self.rows = [
            LabelledList(self, choice.title, partial(context.pick, choice.setting))
            for choice in content.games
        ]
        actions = ttk.Frame(self)
        parts: list[tk.Widget] = [self.picker, advice, *self.rows, actions]
        for part in parts:
            part.pack(fill="x", pady=(0, self.gap))
        self.first = PushButton(actions, content.watch, self.watch, Look.PRIMARY)
        side_by_side(actions, self.first, PushButton(actions, content.run_many, self.run_many))
        self.picker.on_enter = self.first
        context.listeners.append(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        self.picker.refresh()
        for row, choice in zip(self.rows, options_content(self.context.settings).games):
            row.list.show(choice.labels, choice.chosen)

    def watch(self) -> None:
        self.context.go(watch_target(self.context.form, self.context.settings))

    def run_many(self) -> None:
        from ui.launcher.lab import Lab  # not before it is wanted

        games = game_options(self.context.settings)
        try:
            player = self.context.form.player(games)
        except InputError:  # the picker says what is wrong
            return
        Lab(self.context, player, games)


class SettingsScreen(LauncherScreen):
    """A change is stored at once, and an open board follows it."""

    def __init__(self, parent: tk.Misc, context: LauncherContext, columns: int) -> None:
        content = settings_content(context.settings)
        super().__init__(parent, context, content.title)
        self._variables: dict[str, tk.IntVar] = {}  # by the name of a setting
        ttk.Label(self.top, text=content.version).pack(side="right", padx=2 * self.gap)
        self._pictures = []  # Tk keeps no reference
        for name, button in zip(content.themes.setting.allowed, self.row(content.themes, columns)):
            themes = [THEMES[name]] if name in THEMES else [THEMES["light"], THEMES["dark"]]
            self._pictures.append(theme_picture(self, THEME_WIDTH, *themes))
            button.configure(image=self._pictures[-1], compound="top", padding=self.gap // 2)
        for choice in content.choices:
            self.row(choice, len(choice.labels))
        self.heading(content.switches_title)
        for label, setting, _ in content.switches:
            self._variables[setting.name] = variable = tk.IntVar(self)
            self.switch(label, variable, partial(context.pick, setting))
        if content.menu:
            self.heading(content.menu.title)
            self._is_in_menu = tk.IntVar(self, int(applications_menu.is_in_menu()))
            self.switch(content.menu.label, self._is_in_menu, self.change_menu)
        context.listeners.append(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        content = settings_content(self.context.settings)
        for choice in (content.themes, *content.choices):
            self._variables[choice.setting.name].set(choice.chosen)
        for switch in content.switches:
            self._variables[switch.setting.name].set(int(switch.is_on))

    def heading(self, text: str) -> None:
        ttk.Label(self, text=text, style="Group.TLabel").pack(anchor="w", pady=self.gap)

    def switch(self, label: str, variable: tk.IntVar, changed: Callable[[int], object]) -> None:
        ttk.Checkbutton(
            self, text=label, variable=variable, command=lambda: changed(variable.get())
        ).pack(anchor="w", pady=self.gap // 2)

    def change_menu(self, is_wanted: int) -> None:
        try:
            if is_wanted:
                applications_menu.add_to_menu()
            else:
                applications_menu.remove_from_menu()
        except OSError as error:
            self.context.message.set(
                gettext("The applications menu cannot be changed: {cause}.", cause=error.strerror)
            )
        self._is_in_menu.set(int(applications_menu.is_in_menu()))

    def row(self, choice: SettingChoice, columns: int) -> list[ttk.Radiobutton]:
        """Add a heading, and under it a button for each of the setting's values."""
        heading = ttk.Label(self, text=choice.title, style="Group.TLabel")
        heading.pack(anchor="w", pady=(self.gap, 0))
        grid, made = ttk.Frame(self), []
        grid.pack(fill="x", pady=(0, self.gap))
        self._variables[choice.setting.name] = variable = tk.IntVar(self)
        for index, label in enumerate(choice.labels):
            row, column = divmod(index, columns)
            grid.columnconfigure(column, weight=1, uniform="choices")
            button = ttk.Radiobutton(
                grid, text=label, value=index, variable=variable, style=CHOICE_STYLE
            )
            button.configure(command=partial(self.context.pick, choice.setting, index))
            button.grid(row=row, column=column, sticky="ew", padx=(self.gap if column else 0, 0))
            button.grid(pady=(self.gap, 0))
            made.append(button)
        return made
