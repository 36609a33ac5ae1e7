"""Asks which languages the user prefers. No library does that without Tk or pygame-ce."""

import ctypes
import locale
import os
import sys
from contextlib import suppress
from pathlib import Path

MAC_PREFERENCES = "Library/Preferences/.GlobalPreferences.plist"


def preferred_locales() -> list[str]:
    """Return names such as `de_AT.UTF-8` or `zh-Hans-CN`, with the best first."""
    return os.environ.get("LANGUAGE", "").split(":") + system_locales()


def system_locales() -> list[str]:
    """Return the terminal's language if it names one, and else the desktop's."""
    if named := next(filter(None, map(os.environ.get, ["LC_ALL", "LC_MESSAGES", "LANG"])), None):
        return [named]
    if sys.platform == "win32":
        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        import plistlib

        with suppress(OSError, ValueError, KeyError):
            return list(
                plistlib.loads((Path.home() / MAC_PREFERENCES).read_bytes())["AppleLanguages"]
            )
    return []
