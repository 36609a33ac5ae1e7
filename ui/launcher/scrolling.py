"""For large text on a small screen: a frame that scrolls when it has less room than it needs."""

import tkinter as tk
from tkinter import ttk

from ui.tk.sizes import scaled, screen_room

WHEEL = ("<MouseWheel>", "<Button-4>", "<Button-5>")
HAVE_THEIR_OWN_WHEEL = ("TCombobox", "Listbox", "TScrollbar")


class Scrolling(ttk.Frame):
    """A frame whose `body` fills the window, but is never smaller than `least`.

    It scrolls to keep the focus in view.
    """

    def __init__(self, window: tk.Tk | tk.Toplevel) -> None:
        super().__init__(window)
        self.pack(fill="both", expand=True)
        self.least = 0, 0
        self.view = view = tk.Canvas(self, highlightthickness=0, takefocus=False)
        self.body = ttk.Frame(view)
        self._item = view.create_window(0, 0, window=self.body, anchor="nw")
        across = ttk.Scrollbar(self, command=view.xview, orient="horizontal", takefocus=False)
        down = ttk.Scrollbar(self, command=view.yview, takefocus=False)
        view.configure(xscrollcommand=across.set, yscrollcommand=down.set)
        self._across, self._down = across, down
        self.grid_propagate(False)  # or a bar would resize the window, which could take it away
        view.grid(sticky="nsew")
        self.rowconfigure(0, weight=1)
        self.columnconfigure(0, weight=1)
        window.bind("<FocusIn>", self.bring_into_view)
        for name in WHEEL:
            window.bind(name, self.turn_wheel)
        if tk.TkVersion >= 9:  # there a Mac's trackpad sends only this
            window.bind("<TouchpadScroll>", self.stroke_trackpad)

    def clear(self, padding: int) -> None:
        """Empty the body, to fill it anew in the present look."""
        for child in self.body.winfo_children():
            child.destroy()
        self.body.configure(padding=scaled(self, padding))
        self.view.configure(background=ttk.Style(self).lookup(".", "background"))

    def keep_at_least(self, size: tuple[int, int]) -> None:
        self.least = size
        self.update_idletasks()
        self.fit()
        self.bind("<Configure>", lambda _: self.fit())  # any sooner, and it is laid out twice

    def room_for(self, size: tuple[int, int]) -> tuple[int, int]:
        """Return what a body of that size needs with its bars, or all that the screen has."""
        most, bar = screen_room(self), self._down.winfo_reqwidth()
        width = size[0] + (bar if size[1] > most[1] else 0)
        height = size[1] + (bar if width > most[0] else 0)
        return min(width, most[0]), min(height, most[1])

    def ask_for(self, size: tuple[int, int]) -> None:
        """Ask the window for room to show a body of that size."""
        width, height = self.room_for(size)
        self.configure(width=width, height=height)
        self.keep_at_least(size)

    def fit(self) -> None:
        width, height, bar = self.winfo_width(), self.winfo_height(), self._down.winfo_reqwidth()
        is_low = self.least[1] > height - (bar if self.least[0] > width else 0)
        is_narrow = self.least[0] > width - (bar if is_low else 0)
        for scrollbar, row, is_needed in ((self._across, 1, is_narrow), (self._down, 0, is_low)):
            if is_needed:
                scrollbar.grid(row=row, column=1 - row, sticky="nsew")
            else:
                scrollbar.grid_forget()
        width, height = map(max, (width - bar * is_low, height - bar * is_narrow), self.least)
        self.view.itemconfigure(self._item, width=width, height=height)
        self.view.configure(scrollregion=(0, 0, width, height))

    def bring_into_view(self, event: "tk.Event[tk.Misc]") -> None:
        widget, body, name = event.widget, self.body, str(self.tk.call("focus"))
        if isinstance(widget, str) or str(widget) != name or not name.startswith(f"{body}."):
            return  # it is an open list, a frame around the focus, or in another window
        self.see(widget)

    def see(self, widget: tk.Misc) -> None:
        """Scroll no further than it takes to show the widget."""
        body = self.body
        left = widget.winfo_rootx() - body.winfo_rootx()
        top = widget.winfo_rooty() - body.winfo_rooty()
        for view, start, length, whole in (
            (self.view.xview, left, widget.winfo_width(), body.winfo_width()),
            (self.view.yview, top, widget.winfo_height(), body.winfo_height()),
        ):
            first, last = view()
            view("moveto", min(start / whole, first + max((start + length) / whole - last, 0)))

    def stroke_trackpad(self, event: "tk.Event[tk.Misc]") -> None:
        if is_ours_to_scroll(event.widget):
            down = int.from_bytes((event.delta & 0xFFFF).to_bytes(2), signed=True)  # in pixels
            self.view.yview_moveto(self.view.yview()[0] - down / self.body.winfo_height())

    def turn_wheel(self, event: "tk.Event[tk.Misc]") -> None:
        if is_ours_to_scroll(event.widget):
            self.view.yview_scroll(-1 if event.num == 4 or event.delta > 0 else 1, "units")


def is_ours_to_scroll(widget: tk.Misc | str) -> bool:
    if isinstance(widget, ttk.Treeview):
        return widget.yview() == (0, 1)  # all its rows are in sight
    return not isinstance(widget, str) and widget.winfo_class() not in HAVE_THEIR_OWN_WHEEL
