"""The colours of both windows and the charts. To add a theme, add an entry to THEMES."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from game.words import Phrase

ASSETS = Path(__file__).parents[1] / "assets"
FONT = ASSETS / "ClearSans-Bold.ttf"
CHINESE_FONT = ASSETS / "Chinese-Bold.otf"  # made by tools/chinese_font.py
CHINESE_FAMILY = "mc2048 Chinese"  # or a toolkit could take it for the whole of its source
ICON = ASSETS / "icon.png"

SYSTEM = "system"
# Okabe and Ito's colours, which stay apart for colour-blind readers.
SERIES = ("#e69f00", "#0072b2", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")
GLOW = "#f3d774"
GOLD, ON_GOLD = "#edc22e", "#3c3a32"  # a win, in every theme


@dataclass(frozen=True)
class Theme:
    label: Phrase
    page: str
    text: str
    board: str
    empty: str
    button: str
    accent: str  # the AI's choice, and the button to press next
    warning: str
    ink: str  # of these two, text on a colour takes the one that is easier to read
    paper: str
    tiles: str  # the colours of 2, 4, 8 and so on; the last serves all larger tiles
    glows: bool = False
    ink_up_to: int | None = None  # the original's fixed rule for the text on tiles

    @property
    def is_dark(self) -> bool:
        return luminance(self.page) < 0.2

    @property
    def card(self) -> str:
        return blend(self.page, self.board, 0.55 if self.is_dark else 0.2)

    @property
    def good(self) -> str:
        """The colour of a tick. Its shape tells it from a warning where the colours do not."""
        return "#5fd38d" if self.is_dark else "#1b7a43"

    def tile(self, value: int) -> str:
        colours = self.tiles.split()
        return "#" + colours[min(value.bit_length() - 2, len(colours) - 1)]

    def tile_text(self, value: int) -> str:
        if self.ink_up_to is None:
            return self.text_on(self.tile(value))
        return self.ink if value <= self.ink_up_to else self.paper

    def text_on(self, colour: str) -> str:
        if self.ink_up_to is not None:
            return self.paper if luminance(colour) < 0.5 else self.ink
        return max(self.ink, self.paper, key=lambda text: contrast(text, colour))


# From Gabriele Cirulli's 2048: the tiles from 8 to 2048.
ORIGINAL = "f2b179 f59563 f67c5f f65e3b edcf72 edcc61 edc850 edc53f edc22e"
# The original has one near-black for 4096 and all above. These go on from it, up to 131072.
DARK_HUES = "1f4e45 23406b 4b2c6b 6e2444 7a3512"

THEMES = {
    "light": Theme(
        # Translators: Light, Dark, Ocean, Forest and Dusk are the names of sets of colours.
        Phrase("Light"),
        page="#faf8ef", text="#776e65", board="#bbada0", empty="#cdc0b4",
        button="#8f7a66", accent="#e8703a", warning="#b3261e", ink="#776e65", paper="#f9f6f2",
        tiles=f"eee4da ede0c8 {ORIGINAL} 3c3a32 {DARK_HUES}", glows=True, ink_up_to=4,
    ),
    "dark": Theme(
        Phrase("Dark"),
        page="#1c1a17", text="#e4dacd", board="#38332d", empty="#47413a",
        button="#6b5b4b", accent="#f59563", warning="#ff6f7d", ink="#211c17", paper="#f9f6f2",
        tiles=f"b9b0a5 bfae8c {ORIGINAL} 0f0e0c {DARK_HUES}", glows=True,
    ),
    "contrast": Theme(
        Phrase("High contrast"),
        page="#000000", text="#ffffff", board="#4a4a4a", empty="#000000",
        button="#ffffff", accent="#ffe600", warning="#ff7ad9", ink="#000000", paper="#ffffff",
        tiles="ffffff ffe600 00e5ff ff9d2e 59ff59 ff8ce6 0033dd b00000 006400 7a00b8 c8ffea "
        "ffc9b8 004f6b b8c4ff 6b3d00 c8d000 8a0050",
    ),
    "colour-blind": Theme(
        Phrase("Colour-blind safe"),
        page="#f7f7f5", text="#33373d", board="#8d939b", empty="#a6abb2",
        button="#3d4652", accent="#0067a5", warning="#b34700", ink="#101215", paper="#ffffff",
        tiles="fffbea ffe680 f0b429 cf7a00 8a4500 4a2400 d6ecff 8cc4f5 3d95e0 0a5cad 062b66 "
        "111111 d9d2c5 5c5750 e8a8d8 70307f b8b020",
    ),
    "ocean": Theme(
        Phrase("Ocean"),
        page="#0c1b2a", text="#d5e8f3", board="#17324a", empty="#1f405d",
        button="#2b5f87", accent="#4fd6c8", warning="#ff8a80", ink="#06131f", paper="#f4fbff",
        tiles="cfe8f2 9fd6e8 62c2de 35a3dc 1c6fc0 3c4fc4 7ae0c3 35c79f 0d7d68 ffd98a ffb347 "
        "ff8566 c23a5a 8f3fb8 d7b3ff f5f5f5 050b12",
    ),
    "forest": Theme(
        Phrase("Forest"),
        page="#f3f5ea", text="#3f4d38", board="#8fa07f", empty="#a8b699",
        button="#4f6b45", accent="#a8540f", warning="#9c1f3a", ink="#161f12", paper="#fbfdf5",
        tiles="f1f4df dfeab5 bcd97e 86c05a 357a38 1d5c45 f5dc7a edb843 e08e2b ad4e17 8c2a1c "
        "6b2550 45307a 1f4f7a 7fc8d8 e9b7cf 1a1a14",
    ),
    "dusk": Theme(
        Phrase("Dusk"),
        page="#1e1529", text="#eddff5", board="#35264a", empty="#44325d",
        button="#66488f", accent="#ffb86b", warning="#ff7597", ink="#170e21", paper="#fff8fd",
        tiles="e3d5f2 cdb0ee b288e8 7b4bcc a63aa8 c42d74 ff8fa8 ff8a66 ffab4d ffd05c fff08a "
        "9fe8b0 4cc9c0 5aa2f2 2f4fb8 ffffff 0d0714",
    ),
}  # fmt: skip

THEME_CHOICES = [SYSTEM, *THEMES]


def theme_named(name: str) -> Theme:
    return THEMES.get(name) or THEMES[system_theme()]


@cache  # on Linux, asking starts a process
def system_theme() -> str:
    import darkdetect

    try:
        return "dark" if darkdetect.isDark() else "light"
    except (OSError, ValueError):
        return "light"


def rgb(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def blend(under: str, over: str, share: float) -> str:
    return "#" + bytes(round(a + (b - a) * share) for a, b in zip(rgb(under), rgb(over))).hex()


@cache
def luminance(colour: str) -> float:
    """Return the relative luminance, as WCAG 2 defines it."""
    shares = [channel / 255 for channel in rgb(colour)]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def contrast(one: str, other: str) -> float:
    """Return the contrast ratio, as WCAG 2 defines it."""
    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)
