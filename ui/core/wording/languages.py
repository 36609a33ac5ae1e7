"""Chooses the player's language: by the setting, else by `LANGUAGE`, else by the system."""

import io
import re
import struct
import zlib
from collections.abc import Iterable
from contextlib import suppress
from gettext import GNUTranslations
from pathlib import Path
from typing import TYPE_CHECKING

from game.errors import InputError
from game.storage.files import atomic_write, cache_folder
from game.storage.store import peek_at_setting
from game.words import ENGLISH, Language, use_language
from ui.core.wording.system_language import preferred_locales

if TYPE_CHECKING:
    from babel.messages.catalog import Catalog

FOLDER = Path(__file__).parents[2] / "languages"
# Each but English has a .po file in that folder. The keys are Babel's names of the locales.
LANGUAGES = {
    "en": "English",
    "de": "Deutsch",
    "es": "Español",
    "fr": "Français",
    "pt_BR": "Português (Brasil)",
    "ru": "Русский",
    "zh_Hans": "简体中文",
}
LANGUAGE_SETTING, AUTOMATIC = "language", "system"
TRADITIONAL_CHINESE = re.compile(r"zh_(hant|tw|hk|mo)")

_chosen: str | None = None


def choose_stored_language() -> None:
    """Choose the language as a process starts, before it has opened the store, if it ever does."""
    choose_language(peek_at_setting(LANGUAGE_SETTING) or AUTOMATIC)


def choose_language(setting: str) -> None:
    """Put this process's words into the language that this value of the setting stands for."""
    global _chosen
    code = setting if setting in LANGUAGES else best_match(preferred_locales())
    if code != _chosen:
        _chosen = code
        use_language(language_named(code))


def chosen_language() -> str:
    """Return the key in LANGUAGES of the language that this process speaks."""
    return _chosen or "en"


def best_match(locales: Iterable[str]) -> str:
    """Return the first of these languages that we have, or else English.

    >>> best_match(["nl_BE.UTF-8", "pt-PT", "de"]), best_match(["zh_TW"])
    ('pt_BR', 'en')
    """
    for locale in locales:
        name = re.sub(r"[-.@]", "_", locale.strip().lower()) + "_"
        is_other_script = TRADITIONAL_CHINESE.match(name)
        exact = [code for code in LANGUAGES if name.startswith(f"{code.lower()}_")]
        related = [code for code in LANGUAGES if name.startswith(f"{code.split('_')[0]}_")]
        if exact or (related and not is_other_script):
            return max(exact, key=len) if exact else related[0]
    return "en"


def language_named(code: str) -> Language:
    return ENGLISH if code == "en" else Language(code, translations_in(FOLDER / f"{code}.po"))


def translations_in(path: Path) -> GNUTranslations:
    """Read a .po file. That is slow, so its compiled form is kept until the file changes."""
    kept = cache_folder() / f"{path.stem}-{zlib.crc32(path.read_bytes()):08x}.mo"
    with suppress(OSError, ValueError, struct.error), kept.open("rb") as file:
        return GNUTranslations(file)
    from babel.messages.mofile import write_mo

    write_mo(compiled := io.BytesIO(), read_catalog(path))
    with suppress(OSError):  # the next start then compiles it again
        kept.parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(kept) as draft:
            draft.write(compiled.getvalue())
    return GNUTranslations(io.BytesIO(compiled.getvalue()))


def read_catalog(path: Path) -> "Catalog":
    from babel.messages.pofile import PoFileError, read_po

    try:
        return read_po(io.StringIO(path.read_text("utf-8-sig")), abort_invalid=True)
    except UnicodeError:
        raise InputError(f"{path} must be saved as UTF-8") from None
    except PoFileError as error:
        raise InputError(f"{path} cannot be read at line {error.lineno + 1}") from None
