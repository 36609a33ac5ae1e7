"""The launcher's two other screens: Simulate's options, and the settings of both windows."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk

from game.errors import InputError
from game.words import gettext
from ui.core.desktop import applications_menu
from ui.core.themes import THEMES
from ui.core.wording.languages import LANGUAGES
from ui.launcher.buttons import Look, PushButton, side_by_side
from ui.launcher.content.controls import Control, SettingChoice
from ui.launcher.content.options import game_options, options_content, watch_target
from ui.launcher.content.settings import settings_content
from ui.launcher.context import LauncherContext
from ui.launcher.picker import FormRow, Picker
from ui.launcher.pictures import theme_picture
from ui.launcher.widgets import DropDown, Paragraph, link
from ui.tk.fonts import font_for
from ui.tk.sizes import has_room, scaled

THEME_WIDTH = 112
WIDE_SCREEN = 800  # that has room for two choices side by side


class LauncherScreen(ttk.Frame):
    """Takes the home screen's place in the launcher, and has a button that leads back."""

    def __init__(self, parent: tk.Misc, context: LauncherContext, title: str) -> None:
        super().__init__(parent)
        self.context, self.gap = context, scaled(self, 8)
        self.top = top = ttk.Frame(self)
        top.pack(fill="x")
        ttk.Label(top, text=title, style="Heading.TLabel").pack(side="left")
        self.first = self.back = link(top, context, Control(""))
        self.back.pack(side="right")


class SimulateOptions(LauncherScreen):
    def __init__(self, parent: tk.Misc, context: LauncherContext) -> None:
        content = options_content(context.settings)
        super().__init__(parent, context, content.title)
        titles = [choice.title for choice in content.games]
        self.picker = Picker(self, context.form, partial(game_options, context.settings), titles)
        self.picker.pack(fill="x", pady=(self.gap, 0))
        Paragraph(self, content.advice).pack(fill="x", pady=(0, 2 * self.gap))
        self.lists = []
        for choice in content.games:
            row = FormRow(self, choice.title, self.picker.title_width)
            self.lists.append(DropDown(row, partial(context.pick, choice.setting)))
            row.add(self.lists[-1])
        (actions := ttk.Frame(self)).pack(fill="x", pady=(2 * self.gap, 0))
        self.first = PushButton(actions, content.watch, self.watch, Look.PRIMARY)
        side_by_side(actions, self.first, PushButton(actions, content.run_many, self.run_many))
        self.picker.on_enter = self.first
        context.listeners.append(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        self.picker.refresh()
        for box, choice in zip(self.lists, options_content(self.context.settings).games):
            box.show(choice.labels, choice.chosen)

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
        languages, themes = content.languages, content.themes
        for code, button in zip(languages.setting.allowed, self.row(self, languages, columns)):
            if code in LANGUAGES:
                style = f"{code}.Toolbutton"
                ttk.Style(self).configure(style, font=font_for(self, code))
                button.configure(style=style)
        self._pictures = []  # Tk keeps no reference
        for name, button in zip(themes.setting.allowed, self.row(self, themes, columns)):
            shown = [THEMES[name]] if name in THEMES else [THEMES["light"], THEMES["dark"]]
            self._pictures.append(theme_picture(self, THEME_WIDTH, *shown))
            button.configure(image=self._pictures[-1], compound="top", padding=self.gap // 2)
        (both := ttk.Frame(self)).pack(fill="x")
        is_wide = has_room(self, WIDE_SCREEN)
        for index, choice in enumerate(content.choices):
            half = ttk.Frame(both)
            half.pack(side="left" if is_wide else "top", fill="x", expand=True)
            half.pack(padx=(self.gap if is_wide and index else 0, 0))
            self.row(half, choice, len(choice.labels))
        self.heading(self, content.switches_title)
        for label, setting, _ in content.switches:
            self._variables[setting.name] = variable = tk.IntVar(self)
            self.switch(label, variable, partial(context.pick, setting))
        if content.menu:
            self.heading(self, content.menu.title)
            self._is_in_menu = tk.IntVar(self, int(applications_menu.is_in_menu()))
            self.switch(content.menu.label, self._is_in_menu, self.change_menu)
        context.listeners.append(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        content = settings_content(self.context.settings)
        for choice in (content.languages, content.themes, *content.choices):
            self._variables[choice.setting.name].set(choice.chosen)
        for switch in content.switches:
            self._variables[switch.setting.name].set(int(switch.is_on))

    def heading(self, parent: tk.Misc, text: str) -> None:
        ttk.Label(parent, text=text).pack(anchor="w", pady=(self.gap, 0))

    def switch(self, label: str, variable: tk.IntVar, changed: Callable[[int], object]) -> None:
        ttk.Checkbutton(
            self, text=label, variable=variable, command=lambda: changed(variable.get())
        ).pack(anchor="w")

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

    def row(self, parent: tk.Misc, choice: SettingChoice, columns: int) -> list[ttk.Radiobutton]:
        """Add a heading, and under it a button for each of the setting's values."""
        self.heading(parent, choice.title)
        grid, made = ttk.Frame(parent), []
        is_even = has_room(self, WIDE_SCREEN) and len(choice.labels) > columns
        grid.pack(fill="x")
        self._variables[choice.setting.name] = variable = tk.IntVar(self)
        for index, label in enumerate(choice.labels):
            row, column = divmod(index, columns)
            grid.columnconfigure(column, weight=1, uniform="choices" if is_even else "")
            button = ttk.Radiobutton(
                grid, text=label, value=index, variable=variable, style="Toolbutton"
            )
            button.configure(command=partial(self.context.pick, choice.setting, index))
            button.grid(row=row, column=column, sticky="nsew")
            made.append(button)
        return made
