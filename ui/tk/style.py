"""Applies our themes and the text size to Tk."""

import tkinter as tk
from functools import cache
from tkinter import font
from typing import Any

import ttkbootstrap as ttk
from ttkbootstrap.style import ThemeDefinition

from game.errors import InputError
from game.storage.files import APP_NAME
from ui.core.desktop.error_log import log_error
from ui.core.desktop.system import NO_DISPLAY, declare_dpi_awareness, declare_name
from ui.core.settings import TEXT_SIZE, Settings
from ui.core.themes import ICON, THEMES, Theme, blend

FONTS = ("TkDefaultFont", "TkTextFont", "TkHeadingFont", "TkFixedFont", "TkCaptionFont")


def themed_root(settings: Settings) -> ttk.App:
    """Make this process's main window, in the chosen theme and text size."""
    declare_dpi_awareness()
    OurThemes("2048").register()  # type: ignore[no-untyped-call]
    try:
        root = ttk.App(
            "2048",
            theme=tk_name(settings.theme),
            iconphoto=str(ICON),
            className=APP_NAME,
            # With any alpha, ttkbootstrap sets it again for every widget that appears.
            alpha=None,  # type: ignore[arg-type]
        )
    except tk.TclError as error:
        if "display" in str(error):
            raise InputError(NO_DISPLAY) from None
        raise
    declare_name()  # after ttkbootstrap, which gives its own
    root.report_callback_exception = lambda _kind, error, _traceback: log_error(error)
    set_text_size(root, settings[TEXT_SIZE])
    return root


def set_text_size(root: tk.Tk, percent: int) -> None:
    """Resize the fonts. Widgets that are made after this have their lengths scaled too."""
    root.tk.call("set", "::zoom", percent / 100)
    for name in FONTS:
        font.nametofont(name, root).configure(size=round(usual_size(root, name) * zoom(root)))


@cache
def usual_size(root: tk.Tk, name: str) -> int:
    return int(font.nametofont(name, root).cget("size"))


def zoom(widget: tk.Misc) -> float:
    return float(widget.tk.call("set", "::zoom"))


class OurThemes(ttk.Theme):
    """Our themes, to be registered before the root is made, or ttkbootstrap builds its own."""

    def to_definitions(self) -> list[ThemeDefinition]:
        return [
            ThemeDefinition(tk_name(theme), palette(theme), "dark" if theme.is_dark else "light")
            for theme in THEMES.values()
        ]


def tk_name(theme: Theme) -> str:
    return next(f"2048-{name}" for name, each in THEMES.items() if each is theme)


def apply_theme(root: tk.Tk, theme: Theme) -> None:
    style: Any = ttk.Style()
    style.theme_use(tk_name(theme))
    family = font.nametofont("TkDefaultFont", root).actual("family")
    style.configure("Heading.TLabel", font=(family, round(17 * zoom(root)), "bold"))
    style.configure("Treeview", rowheight=scaled(root, 25))
    style.configure("Error.TLabel", foreground=theme.warning)
    bold = family, round(11 * zoom(root)), "bold"
    for role, colour in (("primary", theme.accent), ("secondary", theme.button)):
        look = {"font": bold, "padding": (scaled(root, 12), scaled(root, 7))}
        ink = theme.text_on(colour)
        style.configure(f"{role}.TButton", foreground=ink, focuscolor=ink, **look)
    style.configure("Games.Treeview", rowheight=scaled(root, 52))
    style.configure("Group.TLabel", font=bold)
    configure_cards(root, theme)
    show_focus("primary.TButton", theme.text)
    show_focus("secondary.TButton", theme.accent)


def configure_cards(root: tk.Tk, theme: Theme) -> None:
    """Make the styles in the cards' colour: a card, its text, a quiet button and a choice."""
    style: Any = ttk.Style()
    for name in ("Panel.TFrame", "Panel.TLabel", "Panel.Heading.TLabel"):
        style.configure(name, background=theme.card)
    hovered, edge = blend(theme.card, theme.text, 0.15), blend(theme.card, theme.text, 0.25)
    colours = dict.fromkeys(["background", "lightcolor", "darkcolor"], theme.card)
    inks = dict.fromkeys(["foreground", "focuscolor"], theme.text)
    padding = scaled(root, 8), scaled(root, 6)
    for name in ("Quiet.TButton", "Choice.Toolbutton"):
        style.configure(name, padding=padding, anchor="center", bordercolor=edge, **colours, **inks)
        fills = [("selected", theme.accent), ("!disabled", "hover", hovered)]
        faint = blend(theme.card, theme.text, 0.4)
        style.map(name, **dict.fromkeys(colours, fills), bordercolor=[])
        style.map(name, foreground=[("disabled", faint), ("selected", theme.text_on(theme.accent))])
        show_focus(name, theme.text)


def show_focus(style_name: str, colour: str) -> None:
    """Mark the focus with a solid edge. Tk's dotted line is faint, and some styles have none."""
    style: Any = ttk.Style()
    style.configure(style_name, relief="raised")  # this also makes ttkbootstrap build the style
    for edge in ("bordercolor", "lightcolor", "darkcolor"):
        others = [each for each in style.map(style_name, edge) if each[0] != "focus"]
        style.map(style_name, **{edge: [("focus", colour), *others]})


def palette(theme: Theme) -> Any:
    return {
        **dict.fromkeys(["primary", "success", "info", "selectbg"], theme.accent),
        **dict.fromkeys(["warning", "danger"], theme.warning),
        **dict.fromkeys(["fg", "inputfg"], theme.text),
        **dict.fromkeys(["light", "active"], theme.card),
        "secondary": theme.button,
        "dark": theme.ink,
        "bg": theme.page,
        "inputbg": theme.card,
        "border": blend(theme.page, theme.text, 0.3),
        "selectfg": theme.text_on(theme.accent),
    }


def scaled(widget: tk.Misc, pixels: float) -> int:
    """Convert pixels at 100% to real ones. macOS reports 72 dots an inch and scales by itself."""
    return round(pixels * zoom(widget) * max(widget.winfo_fpixels("1i") / 96, 1))
