"""The launcher's main window."""

import tkinter as tk
from functools import partial

import ttkbootstrap as ttk

from game.storage.store import Store
from ui.core.desktop.home import Place, announce_launcher, take_wanted_place
from ui.core.players.preparing import prepare_in_background, usually_wanted
from ui.core.settings import TEXT_SIZE, Settings
from ui.launcher.buttons import parts_of, shortcut_key, take_shortcuts, track_presses
from ui.launcher.content.trail import Trail
from ui.launcher.context import LauncherContext
from ui.launcher.home import GAP, PANEL_WIDTH, Home
from ui.launcher.options import LauncherScreen, SettingsScreen, SimulateOptions
from ui.launcher.scrolling import Scrolling
from ui.tk.style import apply_theme, scaled, set_text_size, themed_root

POLL_MILLISECONDS = 200
MARGIN = 20


class Launcher:
    """Shows one screen at a time: home, Simulate's options or the settings."""

    def __init__(self, store: Store) -> None:
        self.root = themed_root(Settings(store))
        self.root.resizable(False, False)
        self.context = LauncherContext(self.root, store, self.show)
        self.trail = Trail()
        track_presses(self.root)
        take_shortcuts(self.root)
        control = "Command" if shortcut_key(self.root) == "Control" else "Control"
        for keys, step in (("plus equal KP_Add", 1), ("minus KP_Subtract", -1)):
            for key in keys.split():
                self.root.bind(f"<{control}-{key}>", partial(self.change_text_size, step))
        self.root.bind("<Escape>", lambda _: self.context.go(self.trail.back.target))
        self.root.protocol("WM_DELETE_WINDOW", self.close)
        self.root.createcommand("::tk::mac::Quit", self.close)
        self.lay_out()

    def close(self) -> None:
        if all(may_close() for may_close in self.context.close_checks):
            self.root.destroy()

    def lay_out(self) -> None:
        context, self._text_size = self.context, self.context.settings[TEXT_SIZE]
        set_text_size(self.root, self._text_size)
        self._theme = context.settings.theme
        apply_theme(self.root, self._theme)  # widgets can only take styles that exist
        margin, two_panels = scaled(self.root, MARGIN), 2 * PANEL_WIDTH + GAP
        is_wide = scaled(self.root, two_panels + 3 * MARGIN) <= self.root.winfo_screenwidth()
        self.columns = 2 if is_wide else 1
        self.page = Scrolling(self.root, padding=(margin, margin))
        context.listeners = [self.refresh]
        self.home = Home(self.page.body, context, self.columns)
        self.screen: Home | LauncherScreen = self.home
        self.screens: dict[Place, Home | LauncherScreen] = {Place.HOME: self.home}
        self.message = ttk.Label(self.page.body, textvariable=context.message, style="Error.TLabel")
        self.message.configure(wraplength=scaled(self.root, min(self.home.width, 440)))
        self.enter_screen()

    def show(self, place: Place) -> None:
        if place is Place.HISTORY:
            from ui.launcher.history import show_history  # not before the launcher is open

            show_history(self.context)
        elif place is not self.trail.top.place:
            self.note_position()
            self.trail.open(place)
            self.enter_screen()

    def note_position(self) -> None:
        """Keep the focus as a number, since a new text size makes every widget anew."""
        visit, view = self.trail.top, self.page.view
        focus = str(self.root.tk.call("focus", "-lastfor", self.root))
        names = list(map(str, parts_of(self.screen)))
        visit.focus = names.index(focus) if focus in names else None
        visit.scroll = view.xview()[0], view.yview()[0]

    def enter_screen(self) -> None:
        """Show the trail's last screen, as it was left."""
        visit, body = self.trail.top, self.page.body
        if visit.place not in self.screens:  # each is made when it is first wanted
            self.screens[visit.place] = (
                SimulateOptions(body, self.context)
                if visit.place is Place.OPTIONS
                else SettingsScreen(body, self.context, 2 * self.columns)
            )
        self.screen.pack_forget()
        self.screen = self.screens[visit.place]
        if isinstance(self.screen, LauncherScreen):
            self.screen.back.show(self.trail.back)
        tk.Pack.pack(self.screen, side="top", fill="both")
        if self.root.winfo_viewable():
            self.fit_screen()
            self.page.view.xview_moveto(visit.scroll[0])
            self.page.view.yview_moveto(visit.scroll[1])
        parts = list(parts_of(self.screen))
        (self.screen.first if visit.focus is None else parts[visit.focus]).focus_set()

    def change_text_size(self, step: int, _event: object) -> None:
        sizes = TEXT_SIZE.allowed
        index = sizes.index(self.context.settings[TEXT_SIZE]) + step
        if 0 <= index < len(sizes):
            self.context.choose(TEXT_SIZE, sizes[index])

    def run(self) -> None:
        self.root.withdraw()  # until its size is known
        self.poll()
        self.root.deiconify()
        self.screen.first.focus_set()  # on Windows, the window has just taken it for itself
        self.root.after(POLL_MILLISECONDS, announce_launcher)
        self.root.mainloop()

    def poll(self) -> None:
        self.root.after(POLL_MILLISECONDS, self.poll)
        self.context.poll()
        settings = self.context.settings
        prepare_in_background(*usually_wanted(settings, self.context.size))
        if settings[TEXT_SIZE] != self._text_size:
            self.note_position()
            self.page.destroy()
            self.lay_out()
        if wanted := take_wanted_place(settings):
            self.root.after_idle(self.come_forward, wanted)
        if self.context.message.get():
            self.message.pack(side="bottom", fill="x", pady=(scaled(self.root, 12), 0))
        else:
            self.message.pack_forget()
        self.fit_screen()

    def come_forward(self, place: Place) -> None:
        """Show what a board has asked for, in front of that board."""
        self.root.deiconify()
        self.root.lift()
        (self.root.focus_lastfor() or self.root).focus_force()
        self.show(place)

    def fit_screen(self) -> None:
        self.root.update_idletasks()
        needed = self.page.body.winfo_reqwidth(), self.page.body.winfo_reqheight()
        if needed != self.page.least:
            self.page.ask_for(needed)

    def refresh(self) -> None:
        if (theme := self.context.settings.theme) != self._theme:
            self._theme = theme
            apply_theme(self.root, theme)
