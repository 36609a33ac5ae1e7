"""Makes Tk's widgets look like the board's: flat rounded plates, with its mark for the focus.

Every widget has a margin for that mark, so two that touch have the board's gap between them.
A style whose name starts with "Panel." is for a widget on a card.
"""

import tkinter as tk
from functools import cache
from tkinter import ttk
from typing import Any

from PIL import Image, ImageTk

from ui.core.themes import Theme, blend
from ui.tk import shapes
from ui.tk.shapes import MARGIN
from ui.tk.sizes import scaled, zoom

LARGE, SMALL = 36, 31  # the heights of the main buttons, and of the quiet ones and the fields
PLATE = 96, 48  # Tk repeats a picture's middle, which is slow if that is small
CORNER = 8  # the part of a plate's picture that is not repeated
BAR = 8  # the thickness of a scroll bar's thumb, and of a progress bar


def apply_theme(root: tk.Tk, theme: Theme) -> None:
    ttk.Style(root).theme_use(styles_for(root, theme, zoom(root)).name)
    root.configure(background=theme.page)
    # The older widgets have no styles: lists that drop down, and parts of Tk's file dialog.
    for option, value in {
        "Toplevel.background": theme.page,
        "Canvas.background": theme.page,
        "Canvas.foreground": theme.text,
        **{f"{kind}.background": theme.card for kind in ("Listbox", "Menu", "Text")},
        **{f"{kind}.foreground": theme.text for kind in ("Listbox", "Menu", "Text")},
        **dict.fromkeys(["Listbox.selectBackground", "Menu.activeBackground"], theme.button),
        **dict.fromkeys(
            ["Listbox.selectForeground", "Menu.activeForeground"], theme.text_on(theme.button)
        ),
        "Menu.relief": "flat",
        "Menu.activeBorderWidth": 0,
    }.items():
        root.option_add(f"*{option}", value)


@cache  # Tk can neither change a theme's pictures nor forget the theme
def styles_for(root: tk.Tk, theme: Theme, _zoom: float) -> "Styles":
    return Styles(root, theme)


def inside(*names: str) -> list[Any]:
    """Return the layout in which each of these elements holds the next."""
    children = {"children": inside(*names[1:])} if names[1:] else {}
    return [(names[0], {"sticky": "nsew", **children})]


class Styles:
    """One of our themes at the present zoom, as a theme of Tk's."""

    def __init__(self, root: tk.Tk, theme: Theme) -> None:
        self.root, self.theme, self.zoom = root, theme, zoom(root)
        self.style: Any = ttk.Style(root)
        self.name = f"2048-{len(self.style.theme_names())}"
        self.faint = blend(theme.page, theme.text, 0.4)
        self._pictures: list[ImageTk.PhotoImage] = []  # Tk keeps no reference
        self.style.theme_create(self.name, "default")
        self.style.theme_use(self.name)
        self.add_text_and_cards()
        self.add_buttons()
        self.add_fields()
        self.add_tick_boxes()
        self.add_tables()
        self.add_bars()

    def pixels(self, *lengths: float) -> tuple[int, ...]:
        return tuple(scaled(self.root, length) for length in lengths)

    def kept(self, picture: Image.Image) -> ImageTk.PhotoImage:
        self._pictures.append(ImageTk.PhotoImage(picture, master=self.root))
        return self._pictures[-1]

    def plate(
        self, style: str, colours: dict[str, str], height: int = 0, part: str = "plate"
    ) -> str:
        """Make an element that has these colours, by the widget's state, and return its name.

        The first state that applies counts, and the last must be "". "focus" adds the mark.
        """
        behind = self.theme.card if style.startswith("Panel.") else self.theme.page
        size, pictures = (scaled(self.root, PLATE[0]), scaled(self.root, PLATE[1])), []
        for state, colour in colours.items():
            mark = self.theme.text if "focus" in state else ""
            picture = self.kept(shapes.plate(size, self.zoom, behind, colour, mark))
            pictures.append((*state.split(), picture))
        corner, margin, least = self.pixels(CORNER, MARGIN, height + 2 * MARGIN)
        shape = {"border": corner, "padding": margin, "width": 2 * margin, "height": least}
        name = f"{style}.{part}"
        self.style.element_create(name, "image", *pictures[-1], *pictures[:-1], **shape)
        return name

    def pressable(self, colour: str, ink: str) -> dict[str, str]:
        lit = blend(colour, ink, 0.15)
        return {"focus hover": lit, "focus": colour, "hover": lit, "": colour}

    def add_text_and_cards(self) -> None:
        style, theme = self.style, self.theme
        style.configure(".", background=theme.page, foreground=theme.text, font="TkDefaultFont")
        style.configure(".", selectbackground=theme.button, insertcolor=theme.text)
        style.configure(".", selectforeground=theme.text_on(theme.button), borderwidth=0)
        style.configure("TLabel", padding=self.pixels(MARGIN, 0))
        style.configure("Heading.TLabel", font="Heading")
        style.configure("Logo.TLabel", font="Logo")
        style.configure("Error.TLabel", foreground=theme.warning)
        for name in ("Panel.TFrame", "Panel.TLabel", "Panel.Heading.TLabel"):
            style.configure(name, background=theme.card)
        style.configure("Best.TLabel", background=theme.board, font="Heading")
        style.configure("Best.TLabel", foreground=theme.text_on(theme.board))
        for name, colour in (("Card.TFrame", theme.card), ("Best.TFrame", theme.board)):
            style.layout(name, inside(self.plate(name, {"": colour})))

    def add_buttons(self) -> None:
        style, theme = self.style, self.theme
        for name, colour, ink, height in (
            ("TButton", theme.button, theme.text_on(theme.button), LARGE),
            ("Primary.TButton", theme.accent, theme.text_on(theme.accent), LARGE),
            ("Panel.Primary.TButton", theme.accent, theme.text_on(theme.accent), LARGE),
            ("Quiet.TButton", theme.card, theme.text, SMALL),
            ("Panel.Quiet.TButton", theme.page, theme.text, SMALL),
        ):
            colours = {"disabled": blend(theme.page, theme.card, 0.7)} | self.pressable(colour, ink)
            plate = self.plate(name, colours, height)
            style.layout(name, inside(plate, "Button.padding", "Button.label"))
            style.configure(name, font="Button" if height == LARGE else "TkDefaultFont")
            style.configure(name, foreground=ink, background=colour)
        style.configure("TButton", padding=self.pixels(10, 2), anchor="center", width=-5)
        style.configure("TButton", space=scaled(self.root, 7))  # between a picture and the text
        style.map("TButton", foreground=[("disabled", self.faint)])
        for name, chosen in (("Toolbutton", theme.accent), ("TNotebook.Tab", theme.button)):
            colours = {"selected focus": chosen, "selected": chosen}
            plate = self.plate(name, colours | self.pressable(theme.card, theme.text), SMALL)
            style.layout(name, inside(plate, "Button.padding", "Button.label"))
            style.configure(name, padding=self.pixels(10, 2), anchor="center")
            style.map(name, foreground=[("selected", theme.text_on(chosen))])
        style.layout("TNotebook", inside("Frame.border"))

    def add_fields(self) -> None:
        style, theme = self.style, self.theme
        plate = self.plate("TEntry", {"focus": theme.card, "": theme.card}, SMALL)
        style.layout("TEntry", inside(plate, "Entry.padding", "Entry.textarea"))
        style.configure("TEntry", padding=self.pixels(10, 2), insertwidth=self.pixels(2))
        arrow = shapes.line(scaled(self.root, 22), shapes.CHEVRON, theme.text)
        style.element_create("chevron", "image", self.kept(arrow), sticky="")
        for name, colour, text in (
            ("TCombobox", theme.card, "Combobox.textarea"),
            ("Panel.TCombobox", theme.page, "Combobox.textarea"),
            ("TMenubutton", theme.card, "Menubutton.label"),
        ):
            plate = self.plate(name, self.pressable(colour, theme.text), SMALL)
            parts = [("chevron", {"side": "right"}), *inside("Combobox.padding", text)]
            style.layout(name, [(plate, {"sticky": "nsew", "children": parts})])
            style.configure(name, padding=self.pixels(10, 2, 0, 2))
            style.configure(name, selectbackground=colour, selectforeground=theme.text)
        style.configure("ComboboxPopdownFrame", background=theme.text, borderwidth=1, relief="flat")

    def add_tick_boxes(self) -> None:
        theme, (side, width) = self.theme, self.pixels(18 + 2 * MARGIN, 30)
        pictures = []
        for states in (("selected", "focus"), ("selected",), ("focus",), ()):
            looks = "selected" in states, "focus" in states
            box = shapes.tick_box(side, self.zoom, theme.page, theme.text, *looks)
            pictures.append((*states, self.kept(box)))
        self.style.element_create(
            "tickbox", "image", *pictures[-1], *pictures[:-1], width=width, sticky="w"
        )
        self.style.layout("TCheckbutton", [("tickbox", {"side": "left"}), *inside("label")])

    def add_tables(self) -> None:
        style, theme = self.style, self.theme
        plate = self.plate("Treeview", {"focus": theme.card, "": theme.card})
        style.layout("Treeview", inside(plate, "Treeview.padding", "Treeview.treearea"))
        cell = [
            ("Treeitem.image", {"side": "left", "sticky": ""}),
            *inside("Text.padding", "Treeitem.text"),
        ]
        style.layout("Item", [("Treeitem.padding", {"sticky": "nsew", "children": cell})])
        style.layout("Heading", inside("Treeheading.cell", "Treeheading.padding", "text"))
        style.configure("Treeview", background=theme.card, padding=self.pixels(3))
        style.configure("Treeview", rowheight=scaled(self.root, 26))
        style.configure("Tall.Treeview", rowheight=scaled(self.root, 52))
        style.map("Treeview", background=[("selected", theme.button)])
        style.map("Treeview", foreground=[("selected", theme.text_on(theme.button))])
        style.configure("Item", padding=self.pixels(3, 0))
        style.configure("Cell", padding=self.pixels(6, 0))
        style.configure("Heading", background=theme.card, font="TkHeadingFont")
        style.configure("Heading", padding=self.pixels(6, 3))
        # Tk leaves room for one line of a heading, and lets a second run into the padding.
        style.configure("Paired.Tall.Treeview.Heading", padding=self.pixels(6, 3, 6, 22))

    def add_bars(self) -> None:
        style, theme = self.style, self.theme
        track, thumb = blend(theme.page, theme.text, 0.2), blend(theme.page, theme.text, 0.5)
        style.configure("TScrollbar", troughcolor=theme.page)
        for way, along in (("Vertical", "ns"), ("Horizontal", "ew")):
            name = f"{way}.TScrollbar"
            slider = [(self.bar(f"{name}.thumb", thumb, along), {"sticky": "nsew"})]
            style.layout(name, [("Scrollbar.trough", {"sticky": "nsew", "children": slider})])
        name = "Horizontal.TProgressbar"
        done = self.bar(f"{name}.pbar", theme.accent, "ew", track)
        parts = [(done, {"side": "left", "sticky": "ns"})]
        trough = self.bar(f"{name}.trough", track, "ew")
        style.layout(name, [(trough, {"sticky": "ew", "children": parts})])

    def bar(self, name: str, colour: str, along: str, track: str = "") -> str:
        """Make a thin element that stretches one way. One on a track is square, and can vanish."""
        length, across, end = self.pixels(PLATE[0], BAR + 2 * MARGIN, CORNER - 2)
        if track:
            picture = Image.new("RGB", (length, across - 2 * scaled(self.root, MARGIN)), colour)
            shape: dict[str, object] = {"width": 1, "sticky": "ew"}
        else:
            picture = shapes.plate((length, across), self.zoom, self.theme.page, colour)
            shape = {"border": end, "padding": self.pixels(MARGIN, 0), "width": 2 * across}
        if along == "ns":
            picture = picture.transpose(Image.Transpose.TRANSPOSE)
            shape["height"] = shape.pop("width")
        self.style.element_create(name, "image", self.kept(picture), **shape)
        return name
