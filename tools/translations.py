"""Brings the .po files up to date with the source: `python -m tools.translations [CODE...]`.

It then lists what is wrong in them. A language that has no file yet gets an empty one.
"""

import sys
from functools import cache
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

from game.errors import InputError
from game.version import VERSION
from tools.translation_checks import faults_in
from ui.core.wording.languages import FOLDER, LANGUAGES, read_catalog

ROOT = Path(__file__).parents[1]
TRANSLATED = [code for code in LANGUAGES if code != "en"]
KEYWORDS = {
    "gettext": None,
    "Phrase": None,
    "ngettext": (1, 2),
    "PluralPhrase": (1, 2),
    "ContextPhrase": ((1, "c"), 2),
}


@cache
def marked_messages() -> Catalog:
    """Return every message that the source marks, with its files and its notes for translators."""
    template = Catalog()
    for package in ("game", "ai", "ui"):
        found = extract_from_dir(
            ROOT / package,
            keywords=KEYWORDS,
            comment_tags=["Translators:"],
            strip_comment_tags=True,
        )
        for file, _, message, notes, context in found:
            place = f"{package}/{Path(file).as_posix()}", 0  # lines would change too often
            template.add(message, locations=[place], auto_comments=notes, context=context)
    return template


def catalog_of(code: str) -> Catalog:
    return read_catalog(FOLDER / f"{code}.po")


def update(code: str) -> None:
    """Add the new messages and drop the old. A changed one keeps its translation, marked fuzzy."""
    path = FOLDER / f"{code}.po"
    catalog = catalog_of(code) if path.exists() else empty_catalog(code)
    catalog.update(marked_messages(), update_creation_date=False)
    for message in catalog:
        message.flags &= {"fuzzy"}  # editors would check our gaps by the rules of Python's
    with path.open("wb") as file:
        write_po(file, catalog, width=100, ignore_obsolete=True, include_lineno=False)


def empty_catalog(code: str) -> Catalog:
    return Catalog(
        locale=code,
        project="mc2048",
        header_comment=f"# mc2048 in {LANGUAGES[code]}. docs/translating.md tells how to mend it.",
        version=VERSION,
        msgid_bugs_address=" ",
        last_translator=" ",
        language_team=LANGUAGES[code],
        fuzzy=False,
    )


def main(codes: list[str]) -> int:
    if unknown := [code for code in codes if code not in TRANSLATED]:
        sys.exit(f"First add {unknown[0]} to LANGUAGES, in ui/core/wording/languages.py.")
    faults = []
    for code in codes or TRANSLATED:
        update(code)
        faults += [f"{code}.po: {each}" for each in faults_in(catalog_of(code), marked_messages())]
    print(*faults or ["Nothing is missing or wrong."], sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except InputError as error:
        sys.exit(str(error))
