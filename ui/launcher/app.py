"""The launcher's main window."""

import tkinter as tk

import ttkbootstrap as ttk

from game.errors import InputError
from game.storage.store import Store
from ui.desktop import NO_DISPLAY, declare_dpi_awareness
from ui.launcher.appearance import Appearance
from ui.launcher.context import Context
from ui.launcher.play import PlaySection
from ui.launcher.simulate import SimulateSection
from ui.launcher.style import apply_theme, scaled, theme_preview, title_picture
from ui.themes import ICON, Theme

WIDTH = 440
POLL_MILLISECONDS = 250


class Launcher:
    def __init__(self, store: Store) -> None:
        declare_dpi_awareness()
        try:
            self.root = ttk.App("2048", iconphoto=str(ICON), resizable=(False, False))
        except tk.TclError as error:
            raise InputError(NO_DISPLAY if "display" in str(error) else str(error)) from None
        self.context = Context(self.root, store)
        self._shown: tuple[Theme, int] | None = None
        apply_theme(
            self.root, self.context.settings.theme
        )  # widgets can only take styles that exist
        gap = scaled(self.root, 16)
        page = ttk.Frame(self.root, padding=gap * 3 // 2)
        page.pack(fill="both", expand=True)
        self.header = ttk.Label(page, padding=0)
        play = PlaySection(page, self.context)
        sections = [
            self.header,
            play,
            SimulateSection(page, self.context),
            Appearance(page, self.context),
        ]
        for section in sections:
            section.pack(fill="x", pady=(0, gap))
        self.preview = ttk.Label(page, padding=0)
        self.preview.pack()
        self.message = ttk.Label(
            page,
            textvariable=self.context.message,
            style="Error.TLabel",
            wraplength=scaled(page, WIDTH),
        )
        self.context.listeners.insert(0, self.dress)
        self.context.changed()
        play.first.focus_set()

    def run(self) -> None:
        self.poll()
        self.root.mainloop()

    def poll(self) -> None:
        self.root.after(POLL_MILLISECONDS, self.poll)
        self.context.poll()
        if self.context.message.get():
            self.message.pack(fill="x", pady=(scaled(self.root, 12), 0))
        else:
            self.message.pack_forget()

    def dress(self) -> None:
        theme, best = self.context.settings.theme, self.context.store.best(self.context.size)
        if self._shown is None or theme != self._shown[0]:
            apply_theme(self.root, theme)
            self._preview_image = theme_preview(self.root, WIDTH, theme)  # Tk keeps no reference
            self.preview.configure(image=self._preview_image)
        if (theme, best) != self._shown:
            self._header_image = title_picture(self.root, WIDTH, best, theme)
            self.header.configure(image=self._header_image)
        self._shown = theme, best
