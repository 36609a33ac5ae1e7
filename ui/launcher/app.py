"""The launcher's main window."""

import tkinter as tk
from functools import partial
from typing import Literal

import ttkbootstrap as ttk

from game.errors import InputError
from game.storage.store import Store
from ui.core.desktop import NO_DISPLAY, declare_dpi_awareness
from ui.core.settings import TEXT_SIZE, Settings
from ui.core.themes import ICON, Theme
from ui.launcher.buttons import shortcut_key, track_presses
from ui.launcher.context import Context
from ui.launcher.scrolling import Scrolling, screen_room
from ui.launcher.sections import Appearance, PlaySection, SimulateSection
from ui.launcher.style import (
    OurThemes,
    apply_theme,
    scaled,
    set_text_size,
    theme_preview,
    title_picture,
    tk_name,
)

WIDTH, HEIGHT = 440, 720  # the height includes room for a message and a task bar
POLL_MILLISECONDS = 250


class Launcher:
    def __init__(self, store: Store) -> None:
        declare_dpi_awareness()
        OurThemes("2048").register()  # type: ignore[no-untyped-call]
        theme = tk_name(Settings(store).theme)
        try:
            # With any alpha, ttkbootstrap sets it again for every widget that appears.
            self.root = ttk.App("2048", theme=theme, iconphoto=str(ICON), alpha=None)  # type: ignore[arg-type]
        except tk.TclError as error:
            raise InputError(NO_DISPLAY if "display" in str(error) else str(error)) from None
        self.root.resizable(False, False)
        self.context = Context(self.root, store)
        track_presses(self.root)
        control = "Command" if shortcut_key(self.root) == "Control" else "Control"
        for keys, step in (("plus equal KP_Add", 1), ("minus KP_Subtract", -1)):
            for key in keys.split():
                self.root.bind(f"<{control}-{key}>", partial(self.change_text_size, step))
        self.lay_out()

    def lay_out(self) -> None:
        context, self._text_size = self.context, self.context.settings[TEXT_SIZE]
        self._shown: tuple[Theme, int] | None = None
        set_text_size(self.root, context.settings[TEXT_SIZE])
        apply_theme(self.root, context.settings.theme)  # widgets can only take styles that exist
        gap, width = scaled(self.root, 16), scaled(self.root, WIDTH)
        self.page = Scrolling(self.root, padding=(gap * 3 // 4, gap))
        upper, lower = ttk.Frame(self.page.body), ttk.Frame(self.page.body)
        is_too_tall = scaled(self.root, HEIGHT) > self.root.winfo_screenheight()
        has_room_for_two = 2 * width + 5 * gap <= self.root.winfo_screenwidth()
        side: Literal["left", "top"] = "left" if is_too_tall and has_room_for_two else "top"
        for half in (upper, lower):
            half.pack(side=side, fill="both", padx=gap * 3 // 4)
        context.listeners = [self.refresh]
        self.header, self.play = ttk.Label(upper, padding=0), PlaySection(upper, context)
        simulate, appearance = SimulateSection(lower, context), Appearance(lower, context)
        sections: list[tk.Widget] = [self.header, self.play, simulate, appearance]
        for section in sections:
            section.pack(fill="x", pady=(0, gap))
        self.preview = ttk.Label(lower, padding=0)
        self.preview.pack()
        self.message = ttk.Label(
            lower, textvariable=context.message, style="Error.TLabel", wraplength=width
        )
        context.changed()
        self.play.first.focus_set()

    def change_text_size(self, step: int, _event: object) -> None:
        sizes = TEXT_SIZE.allowed
        index = sizes.index(self.context.settings[TEXT_SIZE]) + step
        if 0 <= index < len(sizes):
            self.context.choose(TEXT_SIZE, sizes[index])

    def run(self) -> None:
        self.root.withdraw()  # until its size is known
        self.poll()
        self.root.deiconify()
        self.play.first.focus_set()  # on Windows, the window has just taken it for itself
        self.root.mainloop()

    def poll(self) -> None:
        self.root.after(POLL_MILLISECONDS, self.poll)
        self.context.poll()
        if self.context.settings[TEXT_SIZE] != self._text_size:
            self.page.destroy()
            self.lay_out()
        if self.context.message.get():
            self.message.pack(fill="x", pady=(scaled(self.root, 12), 0))
        else:
            self.message.pack_forget()
        self.fit_screen()

    def fit_screen(self) -> None:
        self.root.update_idletasks()
        needed = self.page.body.winfo_reqwidth(), self.page.body.winfo_reqheight()
        if needed != self.page.least:
            width, height = map(min, needed, screen_room(self.root))
            self.page.view.configure(width=width, height=height)
            self.page.keep_at_least(needed)

    def refresh(self) -> None:
        """Show the current theme and best score."""
        theme, best = self.context.settings.theme, self.context.store.best(self.context.size)
        if self._shown is None or theme != self._shown[0]:
            if self._shown:  # otherwise `lay_out` has just applied it
                apply_theme(self.root, theme)
            self._preview_image = theme_preview(self.root, WIDTH, theme)  # Tk keeps no reference
            self.preview.configure(image=self._preview_image)
        if (theme, best) != self._shown:
            self._header_image = title_picture(self.root, WIDTH, best, theme)
            self.header.configure(image=self._header_image)
        self._shown = theme, best
