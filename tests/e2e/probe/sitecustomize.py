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
    state["theme"] = launcher.context.settings.theme.label
    state["sideways"] = launcher.page.view.xview() != (0, 1)  # whether it must scroll that way
    state["pictures"] = 0
    state["focus"] = str(launcher.root.tk.call("focus"))
    widgets = [launcher.root]
    for widget in widgets:
        widgets += widget.winfo_children()
        kind = widget.winfo_class()
        if not widget.winfo_viewable():
            continue
        if kind in ("TButton", "TCheckbutton", "TRadiobutton") and (
            widget.winfo_width() < widget.winfo_reqwidth()
            or widget.winfo_height() < widget.winfo_reqheight()
        ):
            state["clipped"].append(str(widget["text"]))
        if kind == "Toplevel":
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
            if widget.instate(["hover"]):
                state["hovered"].append(name)
            if widget.instate(["!disabled"]):
                state["buttons"][name] = (
                    left + widget.winfo_width() / 2,
                    top + widget.winfo_height() / 2,
                )
    return state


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


threading.Thread(target=wait_for_a_window, daemon=True).start()
