"""For large text on a small screen: a frame that scrolls when it has less room than it needs."""

import tkinter as tk

import ttkbootstrap as ttk

WHEEL = ("<MouseWheel>", "<Button-4>", "<Button-5>")
HAVE_THEIR_OWN_WHEEL = ("Treeview", "TCombobox", "Listbox", "TScrollbar")


def screen_room(widget: tk.Misc) -> tuple[int, int]:
    """Return the screen's size, less a title bar and a task bar."""
    return widget.winfo_screenwidth(), widget.winfo_screenheight() * 9 // 10


class Scrolling(ttk.Frame):
    """A frame whose `body` fills the window, but is never smaller than `least`.

    It scrolls to keep the focus in view.
    """

    def __init__(self, window: tk.Tk | tk.Toplevel, padding: tuple[int, int]) -> None:
        super().__init__(window)
        tk.Pack.pack(self, fill="both", expand=True)
        self.least = 0, 0
        self.view = view = tk.Canvas(self, highlightthickness=0, takefocus=False)
        self.body = ttk.Frame(view, padding=padding)
        self._item = view.create_window(0, 0, window=self.body, anchor="nw")
        across = ttk.Scrollbar(self, command=view.xview, orient="horizontal", takefocus=False)
        down = ttk.Scrollbar(self, command=view.yview, takefocus=False)
        view.configure(xscrollcommand=across.set, yscrollcommand=down.set)
        self._bars = {across: (1, 0), down: (0, 1)}  # with their rows and columns
        view.grid(sticky="nsew")
        self.rowconfigure(0, weight=1)
        self.columnconfigure(0, weight=1)
        window.bind("<FocusIn>", self.bring_into_view)
        for name in WHEEL:
            window.bind(name, self.turn_wheel)
        if tk.TkVersion >= 9:  # there a Mac's trackpad sends only this
            window.bind("<TouchpadScroll>", self.stroke_trackpad)

    def keep_at_least(self, size: tuple[int, int]) -> None:
        self.least = size
        self.update_idletasks()
        self.fit()
        self.view.bind("<Configure>", lambda _: self.fit())  # any sooner, and it is laid out twice

    def fit(self) -> None:
        room = self.view.winfo_width(), self.view.winfo_height()
        width, height = map(max, room, self.least)
        self.view.itemconfigure(self._item, width=width, height=height)
        self.view.configure(scrollregion=(0, 0, width, height))
        for (bar, (row, column)), has, needs in zip(self._bars.items(), room, self.least):
            if needs > has:
                bar.grid(row=row, column=column, sticky="nsew")
            else:
                bar.grid_forget()

    def bring_into_view(self, event: "tk.Event[tk.Misc]") -> None:
        widget, body, name = event.widget, self.body, str(self.tk.call("focus"))
        if isinstance(widget, str) or str(widget) != name or not name.startswith(f"{body}."):
            return  # it is an open list, a frame around the focus, or in another window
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
    return not isinstance(widget, str) and widget.winfo_class() not in HAVE_THEIR_OWN_WHEEL
