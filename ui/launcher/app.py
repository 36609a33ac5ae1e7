"""The launcher's main window."""

import tkinter as tk
from functools import partial
from tkinter import ttk

from game.storage.store import Store
from ui.core.desktop.home import Place, announce_launcher, take_wanted_place
from ui.core.players.preparing import prepare_in_background, usually_wanted
from ui.core.settings import LANGUAGE, TEXT_SIZE, Settings
from ui.core.wording.languages import choose_language
from ui.launcher.buttons import keep_focus, track_presses
from ui.launcher.content.trail import Trail
from ui.launcher.context import LauncherContext
from ui.launcher.home import GAP, PANEL_WIDTH, Home
from ui.launcher.options import LauncherScreen, SettingsScreen, SimulateOptions
from ui.launcher.scrolling import Scrolling
from ui.launcher.shortcuts import parts_of, shortcut_key, take_shortcuts
from ui.tk.files import OPEN_DIALOGS
from ui.tk.root import set_look, themed_root
from ui.tk.sizes import has_room, scaled

POLL_MILLISECONDS = 200
MARGIN = 16


class Launcher:
    """Shows one screen at a time: home, Simulate's options or the settings."""

    def __init__(self, store: Store) -> None:
        settings = Settings(store)
        self.root = themed_root(settings.theme, settings[TEXT_SIZE])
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
        self.page = Scrolling(self.root)
        keep_focus(self.root, lambda: self.screen.first)
        self.lay_out()

    def close(self) -> None:
        if all(may_close() for may_close in self.context.close_checks):
            self.root.destroy()

    @property
    def wanted_look(self) -> object:
        """The settings whose change makes every widget anew."""
        settings = self.context.settings
        return settings.theme, settings[TEXT_SIZE], settings[LANGUAGE]

    def follow_look(self) -> None:
        # A dialog's answer needs its widgets. Tk's own dialogs grab, and the system's do not.
        is_asking = self.root.tk.call("grab", "current") or OPEN_DIALOGS
        if self.wanted_look != self._look and not is_asking:
            self.note_position()
            self.lay_out()
            for lay_out_anew in self.context.pages:
                lay_out_anew()

    def lay_out(self) -> None:
        context, settings = self.context, self.context.settings
        self._look: object = self.wanted_look
        choose_language(settings[LANGUAGE])
        context.form.reword()
        set_look(self.root, settings.theme, settings[TEXT_SIZE])
        self.page.clear(MARGIN)
        self.columns = 2 if has_room(self.root, 2 * PANEL_WIDTH + GAP + 3 * MARGIN) else 1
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
        """Keep the focus as a number, since a new look makes every widget anew."""
        visit, view = self.trail.top, self.page.view
        focus = str(self.root.tk.call("focus", "-lastfor", self.root))
        names = list(map(str, self.controls()))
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
        self.screen.pack(side="top", fill="both")
        if self.page.least != (0, 0):  # at the start, it is laid out only once
            self.fit_screen()
            self.page.view.xview_moveto(visit.scroll[0])
            self.page.view.yview_moveto(visit.scroll[1])
        controls = self.controls()
        if visit.focus is not None and visit.focus < len(controls):
            controls[visit.focus].focus_set()
        else:
            self.screen.first.focus_set()

    def controls(self) -> list[tk.Misc]:
        """Return the screen's widgets but for labels and frames, of which some come and go."""
        parts = parts_of(self.screen)
        return [part for part in parts if not isinstance(part, ttk.Label | ttk.Frame)]

    def change_text_size(self, step: int, _event: object) -> None:
        sizes = TEXT_SIZE.allowed
        index = sizes.index(self.context.settings[TEXT_SIZE]) + step
        if 0 <= index < len(sizes):
            self.context.choose(TEXT_SIZE, sizes[index])

    def run(self) -> None:
        self.poll()
        self.root.deiconify()  # now that its size is known
        self.screen.first.focus_set()  # on Windows, the window has just taken it for itself
        self.root.after(POLL_MILLISECONDS, announce_launcher)
        self.root.mainloop()

    def poll(self) -> None:
        self.root.after(POLL_MILLISECONDS, self.poll)
        self.context.poll()
        settings = self.context.settings
        prepare_in_background(*usually_wanted(settings, self.context.size))
        self.follow_look()
        if wanted := take_wanted_place(settings):
            self.root.after_idle(self.come_forward, wanted)
        if self.context.message.get():
            self.message.pack(side="bottom", fill="x", pady=(scaled(self.root, 12), 0))
        else:
            self.message.pack_forget()
        self.fit_screen()

    def come_forward(self, place: Place) -> None:
        """Show what a board has asked for, in front of that board."""
        if place is not Place.HISTORY:  # that has a window of its own
            self.context.stepping.come_forward()
        self.show(place)

    def fit_screen(self) -> None:
        self.root.update_idletasks()
        needed = self.page.body.winfo_reqwidth(), self.page.body.winfo_reqheight()
        if needed != self.page.least:
            self.page.ask_for(needed)

    def refresh(self) -> None:
        self.root.after(0, self.follow_look)  # once the widget that was pressed has done its work
