"""Asks for a file: in the system's own dialog, or on Linux in Tk's, with our look and words."""

import os
import tkinter as tk
from collections.abc import Callable
from pathlib import Path
from tkinter import filedialog

import platformdirs
from PIL import ImageTk

from game.words import ContextPhrase, gettext
from ui.core.settings import LAST_FOLDER, Settings
from ui.tk import shapes
from ui.tk.boxes import NO, YES
from ui.tk.sizes import scaled

DIALOG = "__tk_filedialog"  # the name that Tk gives its window
OPEN_DIALOGS: list[object] = []


def ask_to_open(parent: tk.Misc, settings: Settings, title: str, **options: object) -> str:
    """Return the chosen path, or nothing if the dialog is cancelled."""
    return ask_with(filedialog.askopenfilename, parent, settings, title=title, **options)


def ask_to_save(parent: tk.Misc, settings: Settings, suggestion: str) -> str:
    names = {"initialfile": suggestion, "defaultextension": Path(suggestion).suffix}
    return ask_with(
        filedialog.asksaveasfilename, parent, settings, title=gettext("Save as"), **names
    )


def ask_with(
    dialog: Callable[..., str | tuple[()]], parent: tk.Misc, settings: Settings, **options: object
) -> str:
    window = parent.winfo_toplevel()
    if (system := window.tk.call("tk", "windowingsystem")) == "x11":
        prepare_dialog(window, settings)
        options.setdefault("filetypes", [(gettext("All files"), "*")])  # or that list is blank
    if system != "aqua" or window.winfo_viewable():  # macOS hangs the dialog on its parent
        options["parent"] = window
    OPEN_DIALOGS.append(dialog)
    try:
        return remembered(dialog(initialdir=first_folder(settings), **options), settings)
    finally:
        OPEN_DIALOGS.pop()


def prepare_dialog(window: tk.Misc, settings: Settings) -> None:
    """Give Tk's own dialog our words, and what its styles leave out of our look."""
    tcl, theme, name = window.tk, settings.theme, f"{str(window).rstrip('.')}.{DIALOG}"
    tcl.call("destroy", name)  # Tk would use the last one again, in the look that it had
    tcl.call("auto_load", "::tk::dialog::file::")
    tcl.call("set", "::tk::dialog::file::showHiddenBtn", 1)
    tcl.call("set", "::tk::dialog::file::showHiddenVar", 0)
    locale = tcl.call("::msgcat::mclocale")
    for english, ours in dialog_words().items():
        tcl.call("namespace", "eval", "::tk", ("::msgcat::mcset", locale, english, ours))
    arrow = ImageTk.PhotoImage(
        shapes.line(scaled(window, 20), shapes.ARROW_UP, theme.text_on(theme.button)), master=window
    )
    tcl.call(
        tcl.call("set", "::tk::Priv(updirImage)"),
        "copy",
        arrow,
        "-shrink",
        "-compositingrule",
        "set",
    )
    size = f"-width {scaled(window, 560)} -height {scaled(window, 170)}"
    window.bind_class(
        "TkFDialog",
        "<Map>",
        f"%W.contents.icons.cHull.canvas configure -background {theme.card} {size}",
    )


def dialog_words() -> dict[str, str]:
    """Return our words for Tk's. Its translations have gaps, and our font lacks its Chinese."""
    path = "%1$s"
    is_missing = gettext("{path} does not exist.", path=path)
    return {
        # Translators: this and the next few are in the dialog that opens or saves a file.
        "&Directory:": gettext("Folder"),
        "File &name:": gettext("Name"),
        # Translators: the kind of file.
        "Files of &type:": gettext("Type"),
        "Show &Hidden Files and Directories": gettext("Show hidden files"),
        "&Open": gettext("Open"),
        "&Save": gettext("Save"),
        "&Cancel": ContextPhrase("a file dialog", "Cancel").translated(),
        "&OK": gettext("Close"),
        "&Yes": YES.translated(),
        "&No": NO.translated(),
        f'File "{path}"  does not exist.': is_missing,
        f'File "{path}" does not exist.': is_missing,
        f'Directory "{path}" does not exist.': is_missing,
        f'Invalid file name "{path}".': gettext("{path} cannot be a file's name.", path=path),
        f'Cannot change to the directory "{path}".\nPermission denied.': gettext(
            "You may not open the folder {path}.", path=path
        ),
        f'File "{path}" already exists.\nDo you want to overwrite it?': gettext(
            "{path} exists already. Replace it?", path=path
        ),
    }


def first_folder(settings: Settings) -> str:
    """Return the folder that was used last, or else the user's pictures or home."""
    folders = settings[LAST_FOLDER], platformdirs.user_pictures_dir()
    return next(filter(os.path.isdir, folders), str(Path.home()))


def remembered(path: str | tuple[()], settings: Settings) -> str:
    if path:
        settings[LAST_FOLDER] = os.path.dirname(path).encode(errors="replace").decode()
    return path or ""
