"""Loaded into every window that a test starts. It only looks: it writes what is on screen,
and where, to a file named after the process."""

import json
import os
import sys
import threading
import time
from pathlib import Path

LOOK_MILLISECONDS = 50
last_published = {}


def describe_board(app):
    scene, layout = app.pointer.scene, app.pointer.layout
    placed = layout.buttons
    return {
        "rows": scene.board.rows,
        "score": scene.header.score,
        "best": scene.header.best,
        "moves": app.context.session.game.moves,
        "theme": str(scene.theme.label),
        "tag": scene.header.tag,
        "status": scene.status.text,
        "moving": scene.on_board.motion is not None,
        "headline": scene.header.headline and scene.header.headline.text,
        "figures": dict(each.split() for each in getattr(scene.status.card, "figures", ())),
        "focus": [b.label for _, b in placed if b.command == app.focus.command],
        "dialog": scene.dialog and scene.dialog.title,
        "cards": [card.title for card in scene.panel.cards],
        "lines": [line for card in scene.panel.cards for line in card.lines],
        "advised": scene.on_board.advised and scene.on_board.advised.value,
        "size": app.screen.surface.get_size(),
        "board": layout.board,
        "hint": scene.status.card and f"{scene.status.card.title}: {scene.status.card.lines[0]}",
        "counters": scene.header.counters,
        "progress": scene.status.progress,
        "unsaved": scene.header.is_unsaved,
        "timeline": next((slider.box for slider in layout.panel.sliders), None),
        "moments": [box for box, _ in layout.panel.links],
        "buttons": {button.label: box.centre for box, button in placed if button.enabled},
    }


def describe_launcher(launcher):
    state = {"buttons": {}, "texts": [], "tables": [], "charts": 0, "clipped": []}
    state["hovered"] = []  # the buttons that X has told of the pointer's arrival
    state["size"] = 0, 0  # of a page
    state["theme"] = str(launcher.context.settings.theme.label)
    state["sideways"] = is_cut(launcher.page.view)  # whether it must scroll that way
    state["pictures"] = 0
    state["hidden"] = not launcher.root.winfo_viewable()
    state["underlined"] = []  # the buttons that show their shortcut
    state["words"] = []  # all that can be read, also in lists that are closed
    state["focus"] = str(launcher.root.tk.call("focus"))
    widgets = [launcher.root]
    for widget in widgets:
        widgets += widget.children.values()
        kind = widget.winfo_class()
        if not widget.winfo_viewable():
            continue
        state["words"] += words_on(widget)
        state["clipped"] += clipped_on(widget)
        if kind == "Toplevel":
            state["sideways"] |= hasattr(widget, "scrolling") and is_cut(widget.scrolling.view)
            state["size"] = widget.winfo_width(), widget.winfo_height()
        elif kind == "Treeview":
            state["tables"].append([row_of(widget, row) for row in widget.get_children()])
            state["chosen"] = widget.selection()
            state["heading"] = widget.winfo_rootx() + 100, widget.winfo_rooty() + 10
            state["pictures"] = sum(bool(widget.item(r, "image")) for r in widget.get_children())
        elif kind == "Canvas":
            state["charts"] += [widget.type(item) for item in widget.find_all()].count("image")
        elif kind == "TLabel":
            state["texts"].append(str(widget["text"]))
        elif kind in ("TButton", "TRadiobutton", "TCheckbutton", "TEntry", "TCombobox"):
            name = f"[{widget.get()}]" if hasattr(widget, "get") else str(widget["text"])
            left, top = widget.winfo_rootx(), widget.winfo_rooty()
            if kind == "TButton" and str(widget["underline"]) not in ("-1", ""):
                state["underlined"].append(name)
            if widget.instate(["hover"]):
                state["hovered"].append(name)
            if widget.instate(["!disabled"]):
                state["buttons"][name] = (
                    left + widget.winfo_width() / 2,
                    top + widget.winfo_height() / 2,
                )
    return state


def is_cut(widget):
    return widget.xview() != (0, 1)


def words_on(widget):
    match widget.winfo_class():
        case "TLabel" | "TButton" | "TCheckbutton" | "TRadiobutton":
            return [str(widget["text"])]
        case "TEntry":
            return [widget.get()]
        case "TCombobox":
            return [str(value) for value in widget["values"]]
        case "TNotebook":
            return [widget.tab(tab, "text") for tab in widget.tabs()]
        case "Treeview":
            return [text for _, _, text in cells_of(widget)]
        case "Toplevel":
            return [widget.title()]
    return []


def cells_of(table):
    """The column, font and text of the headings, and of the cells in the first rows."""
    columns = ["#0", *table["columns"]]
    cells = [(column, "TkHeadingFont", table.heading(column, "text")) for column in columns]
    for row in table.get_children()[:3]:
        cells += [(c, "TkDefaultFont", str(text)) for c, text in zip(columns, row_of(table, row))]
    return cells


def clipped_on(widget):
    """The texts that the widget has no room for, or that it has pushed out of sight."""

    def pixels(face, text):
        return max(widget.tk.call("font", "measure", face, line) for line in text.split("\n"))

    kind, width, height = widget.winfo_class(), widget.winfo_width(), widget.winfo_height()
    managed = [*widget.pack_slaves(), *widget.grid_slaves()]
    clipped = [str(child) for child in managed if not child.winfo_ismapped()]
    if kind in ("Toplevel", "TNotebook") or not (words := words_on(widget)):
        return clipped
    if kind == "Treeview":
        cells = cells_of(widget)
        narrow = [t for c, face, t in cells if pixels(face, t) + 6 > widget.column(c, "width")]
        return words if is_cut(widget) else narrow
    room = widget.master.winfo_width() - widget.winfo_x()
    if min(width, room) < widget.winfo_reqwidth() or height < widget.winfo_reqheight():
        return words
    if kind == "TCombobox":
        return [text for text in words if pixels("TkTextFont", text) + 38 > width]  # its arrow
    if kind == "TLabel" and str(widget["width"]) == "1":  # it wraps at the width that it is given
        return words if int(str(widget["wraplength"])) > width else []
    if kind == "TEntry":
        return words if is_cut(widget) else []
    is_fixed = int(str(widget["width"]) or 0) > 0  # then it asks for no more, whatever its text
    return words if is_fixed and pixels("TkDefaultFont", words[0]) > width else []


def row_of(table, row):
    """A row's texts. In History, the first is the game's name."""
    return [*filter(None, [str(table.item(row, "text")).strip()]), *table.item(row, "values")]


def publish(kind, state):
    if state != last_published.get(kind):
        last_published[kind] = state
        path = Path(os.environ["PROBE_FOLDER"], f"{kind}-{os.getpid()}.json")
        path.with_suffix(".new").write_text(json.dumps(state))
        path.with_suffix(".new").replace(path)


def watch_board(app_class):
    frame = app_class.frame

    def watched(app, events):
        if is_open := frame(app, events):
            publish("board", describe_board(app))
        return is_open

    app_class.frame = watched


def watch_launcher(launcher_class):
    """From its first poll on, look far more often than it polls, so that no test waits for that."""
    poll = launcher_class.poll

    def look(launcher):
        launcher.root.after(LOOK_MILLISECONDS, look, launcher)
        launcher.root.update_idletasks()  # as its own poll does, so no layout is seen half done
        publish("launcher", describe_launcher(launcher))

    def first_poll(launcher):
        launcher_class.poll = poll
        poll(launcher)
        look(launcher)

    launcher_class.poll = first_poll


def wait_for_a_window():
    while True:
        if app := getattr(sys.modules.get("ui.window.app"), "App", None):
            return watch_board(app)
        if launcher := getattr(sys.modules.get("ui.launcher.app"), "Launcher", None):
            return watch_launcher(launcher)
        time.sleep(0.02)


if __name__ == "sitecustomize":
    threading.Thread(target=wait_for_a_window, daemon=True).start()
