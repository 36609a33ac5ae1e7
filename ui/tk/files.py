"""Asks for a file: in the system's own dialog, or on Linux in one with our theme."""

import os
import tkinter as tk
from pathlib import Path

import platformdirs
from ttkbootstrap.dialogs import Querybox

from game.words import gettext
from ui.core.settings import LAST_FOLDER, Settings


def ask_to_open(parent: tk.Misc | None, settings: Settings, title: str, **options: object) -> str:
    """Return the chosen path, or nothing if the dialog is cancelled."""
    folder = first_folder(settings)
    path = Querybox.get_open_filename(parent, title=title, initialdir=folder, **options)  # type: ignore[arg-type]
    return remembered(path, settings)


def ask_to_save(parent: tk.Misc | None, settings: Settings, suggestion: str) -> str:
    path = Querybox.get_save_filename(
        parent,
        title=gettext("Save as"),
        initialdir=first_folder(settings),
        initialfile=suggestion,
        defaultextension=Path(suggestion).suffix,
    )
    return remembered(path, settings)


def first_folder(settings: Settings) -> str:
    """Return the folder that was used last, or else the user's pictures or home."""
    folders = settings[LAST_FOLDER], platformdirs.user_pictures_dir()
    return next(filter(os.path.isdir, folders), str(Path.home()))


def remembered(path: str | None, settings: Settings) -> str:
    if path:
        settings[LAST_FOLDER] = os.path.dirname(path).encode(errors="replace").decode()
    return path or ""
