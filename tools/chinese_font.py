"""Makes our Chinese font, with just the characters that we use: `python -m tools.chinese_font`.

It is cut from Noto Sans CJK, which Debian's package `fonts-noto-cjk` has. On another system, give
the path of NotoSansCJK-Bold.ttc.
"""

import sys
from datetime import date
from pathlib import Path
from string import printable

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTCollection

from game.words import Phrase, forms_in
from tools.translation_checks import texts_of
from tools.translations import catalog_of
from ui.core.themes import CHINESE_FAMILY, CHINESE_FONT
from ui.core.wording.languages import LANGUAGES, language_named
from ui.window.view.fonts import SHARED_SIGNS

DEBIANS = Path("/usr/share/fonts/opentype/noto/NotoSansCJK-Bold.ttc")
SOURCE_FAMILY = "Noto Sans CJK SC"
POSTSCRIPT_NAME = "mc2048Chinese-Bold"
# The font's names, by their numbers in OpenType.
NAMES = {1: CHINESE_FAMILY, 3: POSTSCRIPT_NAME, 4: f"{CHINESE_FAMILY} Bold", 6: POSTSCRIPT_NAME}
SIGNS = (
    "×±–∞" + SHARED_SIGNS
)  # that the source writes itself, or that the board takes from this font


def characters_of(code: str) -> set[str]:
    """Return all that can be shown in this language, but for the user's own text."""
    texts = [text for each in catalog_of(code) if each.id for text in texts_of(each.string)]
    by_babel = Phrase(
        "{days:and} {days:or} {number} {share:percent} {millions:compact} {billions:compact}",
        days=[date(2027, month, 28) for month in range(1, 13)],
        number=-1234567.5,
        share=0.5,
        millions=1e6,
        billions=1e9,
    ).in_language(language_named(code))
    forms = [form for text in texts for form in forms_in(text).values()]
    return set("".join([*forms, by_babel, LANGUAGES[code], SIGNS, printable.strip(), " "]))


def make_font(source: Path) -> None:
    fonts = TTCollection(source, recalcTimestamp=False).fonts  # the same file, at every run
    font = next(each for each in fonts if each["name"].getDebugName(1) == SOURCE_FAMILY)
    subsetter = Subsetter(Options(name_IDs=["*"], layout_features=[], desubroutinize=True))
    subsetter.populate(text="".join(characters_of("zh_Hans")))
    subsetter.subset(font)
    for record in font["name"].names:
        record.string = NAMES.get(record.nameID, record.string)
    font["CFF "].cff.fontNames = [POSTSCRIPT_NAME]
    font.save(CHINESE_FONT)


if __name__ == "__main__":
    if not (path := Path(sys.argv[1]) if sys.argv[1:] else DEBIANS).is_file():
        sys.exit(f"{path} is missing. Install fonts-noto-cjk, or give the path of that file.")
    make_font(path)
    print(f"{CHINESE_FONT.name} has {CHINESE_FONT.stat().st_size // 1000} kB.")
