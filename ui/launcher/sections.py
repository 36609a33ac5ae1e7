"""The three sections of the main window: Play, Simulate, and the row of appearance settings."""

import tkinter as tk
from collections.abc import Callable
from datetime import date

import ttkbootstrap as ttk

from ui.core.daily import first_try, line_to_share, streak, streak_text
from ui.core.formatting import ai_arguments, size_name
from ui.core.settings import BOARD_SIZE, REDUCED_MOTION, TEXT_SIZE, THEME, Setting, Value
from ui.core.themes import THEMES
from ui.launcher.buttons import ENTER, button, press_on, side_by_side
from ui.launcher.context import Context
from ui.launcher.picker import Picker
from ui.launcher.style import scaled


class PlaySection(ttk.Frame):
    def __init__(self, parent: tk.Misc, context: Context) -> None:
        super().__init__(parent)
        self.context = context
        main = ttk.Frame(self)  # Tab visits widgets in the order in which they are made
        daily, more, heading = DailyRow(self, context), ttk.Frame(self), ttk.Frame(self)
        for row in (heading, main, daily, more):
            row.pack(fill="x", pady=(scaled(self, 8), 0))

        self.first = button(main, "&Play", self.play, primary=True)
        self.new = button(main, "&New game", self.new_game)
        side_by_side(main, self.first, self.new)
        main.columnconfigure(0, uniform="")  # a long Continue takes its room from New game
        self.real = button(main, "&Back to your real game", self.resume_real_game)
        self.real.grid(row=1, columnspan=2, sticky="ew", pady=(scaled(self, 8), 0))
        editor = button(
            more,
            "My &own board",
            lambda: context.open_board("play", "--empty", "--size", context.size),
        )
        history = button(more, "&History", self.show_history)
        learn = button(more, "&Learn", lambda: context.open_board("learn"))
        side_by_side(more, editor, history, learn)

        ttk.Label(heading, text="Play", style="Heading.TLabel").pack(side="left")
        setting_list(heading, context, BOARD_SIZE, size_name, width=4).pack(side="right")
        ttk.Label(heading, text="Board").pack(side="right", padx=scaled(self, 8))
        context.listeners.append(self.refresh)

    def refresh(self) -> None:
        last = self.context.store.last_played(self.context.size)
        self.waiting = last if last and not last.is_over else None
        if self.waiting:
            kind = " (practice)" if self.waiting.practice else ""
            self.first.configure(text=f"Continue · {self.waiting.score:,}{kind}", underline=-1)
            self.first.grid(columnspan=1)
            self.new.grid()
        else:
            self.first.configure(text="Play", underline=0)
            self.first.grid(columnspan=2)
            self.new.grid_remove()
        real = self.context.store.summary(last.real_game) if last and last.real_game else None
        self.real_game = real if real and not real.is_over else None
        if self.real_game:
            self.real.configure(text=f"Back to your real game · {self.real_game.score:,}")
            self.real.grid()
        else:
            self.real.grid_remove()

    def play(self) -> None:
        self.refresh()
        if self.waiting:
            self.context.open_board("play", "--game", self.waiting.id)
        else:
            self.new_game()

    def resume_real_game(self) -> None:
        if self.real_game:
            self.context.open_board("play", "--game", self.real_game.id)

    def new_game(self) -> None:
        self.context.open_board("play", "--size", self.context.size)

    def show_history(self) -> None:
        from ui.launcher.history import History  # not before the launcher is open

        opened = [each for each in self.context.root.winfo_children() if isinstance(each, History)]
        history = opened[0] if opened else History(self.context)
        history.deiconify()
        history.lift()
        history.listing.table.focus_set()  # last, because on Windows deiconify takes it


class DailyRow(ttk.Frame):
    """Today's game, the streak, and the result to share."""

    def __init__(self, parent: tk.Misc, context: Context) -> None:
        super().__init__(parent)
        self.context = context
        self.play = button(self, "&Today's game", lambda: context.open_board("play", "--daily"))
        self.share = button(self, "&Copy the result", self.copy_result)
        side_by_side(self, self.play, self.share)
        self.status = ttk.Label(self)
        self.status.grid(row=1, columnspan=2, sticky="w", pady=(scaled(self, 4), 0))
        context.listeners.append(self.refresh)

    def refresh(self) -> None:
        today, store = date.today(), self.context.store
        self.first = first = first_try(store, today)
        has_ended = bool(first and first.is_over)
        self.play.configure(text="Today's game, again" if has_ended else "Today's game")
        self.play.grid(columnspan=1 if has_ended else 2)
        (self.share.grid if has_ended else self.share.grid_remove)()
        score = f"Today: {first.score:,}{'' if has_ended else ' so far'}" if first else ""
        days = streak(store, today)
        in_a_row = "Streak: 1 day" if days == 1 else streak_text(days)
        status = "  ·  ".join(filter(None, [score, in_a_row]))
        self.status.configure(text=status)
        (self.status.grid if status else self.status.grid_remove)()

    def copy_result(self) -> None:
        if self.first and (game := self.context.store.load(self.first.id)):
            self.clipboard_clear()
            self.clipboard_append(line_to_share(self.context.store, game))
            self.status.configure(text="Your result is on the clipboard.")


class SimulateSection(Picker):
    def __init__(self, parent: tk.Misc, context: Context) -> None:
        super().__init__(parent, context, "Simulate")
        actions = ttk.Frame(self)
        actions.pack(fill="x", pady=(self.gap, 0))
        watch = button(actions, "&Watch one game", self.watch, primary=True)
        side_by_side(actions, watch, button(actions, "&Run many", self.run_many))
        for field in self.number_fields:
            press_on(field.entry, watch, *ENTER)
        context.listeners.append(self.refresh)

    def watch(self) -> None:
        if player := self.player():
            self.context.open_board("watch", "--size", self.context.size, *ai_arguments(player))

    def run_many(self) -> None:
        if player := self.player():
            from ui.launcher.lab import Lab  # not before the launcher is open

            Lab(self.context, player)


class Appearance(ttk.Frame):
    def __init__(self, parent: tk.Misc, context: Context) -> None:
        super().__init__(parent)
        ttk.Separator(self).pack(fill="x", pady=(0, scaled(self, 16)))
        ttk.Label(self, text="Theme").pack(side="left", padx=(0, scaled(self, 8)))
        setting_list(self, context, THEME, theme_label, width=13).pack(side="left")
        sizes = setting_list(self, context, TEXT_SIZE, "Text {}%".format, width=9)
        sizes.pack(side="left", padx=scaled(self, 8))
        is_ticked = tk.BooleanVar(self)
        ttk.Checkbutton(
            self,
            text="Reduced motion",
            variable=is_ticked,
            command=lambda: context.choose(REDUCED_MOTION, is_ticked.get()),
        ).pack(side="right")
        context.listeners.append(lambda: is_ticked.set(context.settings[REDUCED_MOTION]))


def theme_label(name: str) -> str:
    return THEMES[name].label if name in THEMES else "System"


def setting_list(
    parent: tk.Misc,
    context: Context,
    setting: Setting[Value],
    label: Callable[[Value], str],
    width: int,
) -> ttk.Combobox:
    """Make a drop-down list that shows a setting and changes it."""
    values = setting.allowed
    box = ttk.Combobox(parent, values=list(map(label, values)), state="readonly", width=width)

    def pick(_event: object) -> None:
        box.selection_clear()
        context.choose(setting, values[box.current()])

    box.bind("<<ComboboxSelected>>", pick)
    context.listeners.append(lambda: box.current(values.index(context.settings[setting])))
    return box
