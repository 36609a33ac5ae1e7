"""Applies our themes and the text size to Tk, and draws the launcher's two pictures."""

import tkinter as tk
from functools import cache
from tkinter import font
from typing import Any

import ttkbootstrap as ttk
from PIL import Image, ImageDraw, ImageFont, ImageTk
from ttkbootstrap.style import ThemeDefinition

from ui.core.themes import FONT, THEMES, Theme, blend

SUPERSAMPLE = 3
FONTS = ("TkDefaultFont", "TkTextFont", "TkHeadingFont", "TkFixedFont", "TkCaptionFont")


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
    return "2048-" + theme.label.lower().replace(" ", "-")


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
    show_focus("primary.TButton", theme.text)
    show_focus("secondary.TButton", theme.accent)
    show_focus("primary.Outline.Toolbutton", theme.text)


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


def title_picture(widget: tk.Misc, width: int, best: int, theme: Theme) -> ImageTk.PhotoImage:
    """Draw the header as a picture, because Tk cannot load the game's font."""
    canvas = Canvas(widget, width, 64, theme.page)
    canvas.write("2048", (0, 32), 70, theme.text, "lm")
    canvas.box((width - 130, 4, width, 60), theme.board)
    ink = theme.text_on(theme.board)
    canvas.write("BEST", (width - 65, 18), 13, ink)
    canvas.write(f"{best:,}", (width - 65, 41), 24 if best < 10**7 else 16, ink)
    return canvas.finished()


def theme_preview(widget: tk.Misc, width: int, theme: Theme) -> ImageTk.PhotoImage:
    values, gap = [2**exponent for exponent in range(1, 12)], 4
    pitch = (width - gap) / len(values)
    canvas = Canvas(widget, width, round(pitch + gap), theme.page)
    canvas.box((0, 0, width, pitch + gap), theme.board)
    for index, value in enumerate(values):
        left = gap + index * pitch
        canvas.box((left, gap, left + pitch - gap, pitch), theme.tile(value))
        size = (18, 18, 15, 12)[len(str(value)) - 1]
        middle = left + (pitch - gap) / 2, (pitch + gap) / 2
        canvas.write(str(value), middle, size, theme.tile_text(value))
    return canvas.finished()


class Canvas:
    """A picture that is drawn large and scaled down, for smooth corners."""

    def __init__(self, widget: tk.Misc, width: int, height: int, colour: str) -> None:
        self.widget, self.zoom = widget, SUPERSAMPLE * scaled(widget, 100) / 100
        self.image = Image.new("RGB", (round(width * self.zoom), round(height * self.zoom)), colour)
        self.draw = ImageDraw.Draw(self.image)

    def box(self, corners: tuple[float, ...], colour: str) -> None:
        self.draw.rounded_rectangle([n * self.zoom for n in corners], 3 * self.zoom, colour)

    def write(
        self, text: str, point: tuple[float, float], size: int, colour: str, anchor: str = "mm"
    ) -> None:
        with FONT.open("rb") as file:  # FreeType cannot open every path on Windows
            face = ImageFont.truetype(file, size * self.zoom)
        self.draw.text((point[0] * self.zoom, point[1] * self.zoom), text, colour, face, anchor)

    def finished(self) -> ImageTk.PhotoImage:
        return ImageTk.PhotoImage(self.image.reduce(SUPERSAMPLE), master=self.widget)
