"""The parts that History and the lab share: a window, a chart, and saving a file."""

import base64
import gc
import tkinter as tk
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path

from game.errors import InputError, phrase_of
from game.storage.files import atomic_write
from game.words import Phrase, gettext
from ui.charts import Figure, check_format, figure_bytes
from ui.core.themes import THEMES, Theme
from ui.launcher.buttons import keep_focus
from ui.launcher.context import LauncherContext
from ui.launcher.scrolling import Scrolling
from ui.launcher.shortcuts import take_shortcuts
from ui.launcher.widgets import Paragraph
from ui.tk import boxes
from ui.tk.files import ask_to_save
from ui.tk.sizes import scaled, screen_room

TICK_MILLISECONDS = 100
MARGIN = 12
SAVED_INCHES = (12.6, 4)
CHART_THREAD = ThreadPoolExecutor(1)  # a chart takes too long for the window's own thread

Drawing = Callable[[Theme, tuple[float, float]], Figure]


class Page(tk.Toplevel):
    """A window of its own, whose `tick` runs while it is open."""

    chart: "Chart"
    notice: Paragraph  # which tells what a button has just done
    first: tk.Widget  # which has the focus at first
    chart_height = 0  # the least that the chart needs, beyond what the page asks for

    def __init__(self, context: LauncherContext, size: tuple[int, int]) -> None:
        super().__init__(context.root)
        self.context, self.room = context, screen_room(self)
        width, height = (min(scaled(self, n), most) for n, most in zip(size, self.room))
        self.geometry(
            f"{width}x{height}+{(self.room[0] - width) // 2}+{(self.room[1] - height) // 2}"
        )
        self.scrolling = Scrolling(self)
        self.body = self.scrolling.body
        self.bind("<Escape>", lambda _: self.escape())
        self.protocol("WM_DELETE_WINDOW", self.destroy)
        take_shortcuts(self)
        keep_focus(self, lambda: self.first)
        context.pages.append(self.lay_out_anew)
        self._timer = self.after(0, self._tick)

    def lay_out(self) -> None:
        """Empty the window, for a subclass to fill."""
        self.gap = scaled(self, 8)
        self.configure(background=self.context.settings.theme.page)
        self.scrolling.clear(MARGIN)

    def lay_out_anew(self) -> None:
        """Make every widget again, in a new look or language, and show all that was shown."""
        raise NotImplementedError

    def fit_contents(self) -> None:
        """Keep the window as large as its contents. On a smaller screen, it scrolls."""
        needed = self.body.winfo_reqwidth(), self.body.winfo_reqheight() + self.chart_height
        if needed != self.scrolling.least:
            width, height = self.scrolling.room_for(needed)
            self.minsize(width, height)
            if self.winfo_viewable() and width > self.winfo_width():  # or it could leave the screen
                self.geometry(f"+{(self.room[0] - width) // 2}+{self.winfo_y()}")
            self.scrolling.keep_at_least(needed)

    def see(self, widget: tk.Misc) -> None:
        """Scroll to a widget that has just changed, and may have made the page longer."""
        self.update_idletasks()
        self.fit_contents()
        self.update_idletasks()
        self.scrolling.see(widget)

    def say(self, text: str) -> None:
        self.notice.configure(text=text)
        self.see(self.notice)

    def escape(self) -> None:
        self.destroy()

    def tick(self) -> None:
        self.chart.tick(self.context.settings.theme)

    def _tick(self) -> None:
        self._timer = self.after(TICK_MILLISECONDS, self._tick)
        self.tick()
        self.fit_contents()

    def destroy(self) -> None:
        self.context.pages.remove(self.lay_out_anew)
        self.after_cancel(self._timer)
        super().destroy()

    def save_chart(self, suggestion: str) -> None:
        """Save the chart in the light theme, in the format that the chosen name ends in."""
        if drawing := self.chart.drawing:

            def contents(path: Path) -> bytes:
                check_format(path)
                # If the other thread freed an old widget, it would wait for this one, for ever.
                gc.collect()
                figure = partial(drawing, THEMES["light"], SAVED_INCHES)
                return CHART_THREAD.submit(
                    lambda: figure_bytes(figure(), 120, path.suffix)
                ).result()

            self.save(suggestion, contents)

    def show_error(self, message: Phrase) -> None:
        boxes.tell(self, message.translated())

    def ask(self, question: str, detail: str = "") -> bool:
        return boxes.ask(self, question, detail)

    def save(self, suggestion: str, contents: Callable[[Path], bytes]) -> None:
        if name := ask_to_save(self, self.context.settings, suggestion):
            self.notice.configure(text="")
            try:
                data = contents(Path(name))
                with atomic_write(Path(name)) as file:
                    file.write(data)
            except InputError as error:
                self.show_error(phrase_of(error))
            except OSError as error:
                self.show_error(
                    Phrase("Cannot write {file}: {cause}.", file=name, cause=error.strerror)
                )
            else:
                # Translators: a chart, a table or a game has been written to the file of this name.
                self.say(gettext("Saved as {file}.", file=Path(name).name))


class Chart(tk.Canvas):
    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent, highlightthickness=0, width=1, height=1)
        self.drawing: Drawing | None = None  # runs on another thread, so it holds its own data
        self._wanted: object = None
        self._painting: Future[bytes] | None = None

    def tick(self, theme: Theme) -> None:
        if self._painting and self._painting.done():
            painted, self._painting = self._painting, None  # first, so an error is told once
            self._image = tk.PhotoImage(master=self, data=base64.b64encode(painted.result()))
            self.delete("all")
            self.create_image(0, 0, image=self._image, anchor="nw")
        width, height, density = self.winfo_width(), self.winfo_height(), scaled(self, 96)
        wanted = self.drawing, theme, width, height
        has_room = self.winfo_viewable() and min(width, height) > density
        if wanted != self._wanted and not self._painting and (has_room or not self.drawing):
            self._wanted, drawing = wanted, self.drawing
            if drawing is None:
                self.delete("all")
                return
            inches = width / density, height / density
            self._painting = CHART_THREAD.submit(
                lambda: figure_bytes(drawing(theme, inches), density)
            )
