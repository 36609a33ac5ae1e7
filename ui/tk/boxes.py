"""A small window that tells or asks something, and waits for the answer."""

import tkinter as tk
from collections.abc import Sequence
from functools import partial
from tkinter import ttk

from game.words import Phrase, gettext
from ui.tk.sizes import scaled

# Translators: these two answer a question.
YES, NO = Phrase("Yes"), Phrase("No")
TEXT_WIDTH = 460


def tell(parent: tk.Misc, message: str, title: str = "2048") -> None:
    answer_in_box(parent, title, [message], [gettext("Close")])


def ask(parent: tk.Misc, question: str, detail: str = "") -> bool:
    return (
        answer_in_box(parent, "2048", [question, detail], [YES.translated(), NO.translated()]) == 0
    )


def answer_in_box(parent: tk.Misc, title: str, texts: Sequence[str], answers: Sequence[str]) -> int:
    """Return the index of the pressed answer. The last is the harmless one, which Esc gives."""
    window = parent.winfo_toplevel()
    box, gap, chosen = tk.Toplevel(window), scaled(window, 14), len(answers) - 1
    box.withdraw()
    box.title(title)
    box.resizable(False, False)

    def choose(index: int) -> None:
        nonlocal chosen
        chosen = index
        box.destroy()

    (body := ttk.Frame(box, padding=gap)).pack()
    for text in filter(None, texts):
        ttk.Label(body, text=text, wraplength=scaled(box, TEXT_WIDTH)).pack(fill="x", pady=(0, gap))
    (row := ttk.Frame(body)).pack(anchor="e")
    for index, answer in enumerate(answers):
        style = "Primary.TButton" if index == chosen else "TButton"
        button = ttk.Button(row, text=answer, style=style, width=-8, command=partial(choose, index))
        button.pack(side="left")
    for key in ("<Return>", "<KP_Enter>"):
        box.bind(key, lambda event: event.widget.event_generate("<<Invoke>>"))
    for key in ("<Left>", "<Right>"):
        box.bind(key, lambda event: event.widget.event_generate("<<NextWindow>>"))
    box.bind("<Escape>", lambda _: box.destroy())
    if window.winfo_viewable():  # or the box would be hidden with it
        box.transient(window)
    box.tk.call("tk::PlaceWindow", box, "widget", window)
    if not box.winfo_viewable():
        box.wait_visibility()
    box.grab_set()
    button.focus_force()
    box.wait_window()
    return chosen
