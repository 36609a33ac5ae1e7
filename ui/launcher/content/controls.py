"""The parts that pages are made of: a button, a choice among a setting's values, and a note."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from game.errors import phrase_of
from game.words import gettext
from ui.core.desktop.home import Place
from ui.core.settings import BOARD_SIZE, Setting, Settings, Value
from ui.core.wording.formatting import size_name

Target = Place | tuple[object, ...]  # a page, or the arguments of a command that opens a board
ADDED_SHORTCUT = re.compile(r"\(&\w\)")  # as in 设置(&S), whose own characters have no key


class Control(NamedTuple):
    """A button. The letter after the & in its label, if there is one, is its shortcut."""

    label: str
    target: Target | None = None  # where it leads, unless it acts on its own page
    is_enabled: bool = True

    @property
    def text(self) -> str:
        return ADDED_SHORTCUT.sub("", self.label).replace("&", "", 1)

    @property
    def text_with_shortcut(self) -> str:
        """What shows while the shortcuts' key is down."""
        return self.label.replace("&", "", 1)

    @property
    def shortcut(self) -> str:
        return self.label.partition("&")[2][:1].strip().casefold()

    @property
    def underline(self) -> int:
        """The place of the shortcut's letter in `text_with_shortcut`, or -1."""
        return self.label.index("&") if self.shortcut else -1


class SettingChoice(NamedTuple):
    title: str
    setting: Setting[Any]
    labels: list[str]  # one for each of the setting's allowed values
    chosen: int


def setting_choice(
    settings: Settings, title: str, setting: Setting[Value], label: Callable[[Value], str]
) -> SettingChoice:
    chosen = setting.allowed.index(settings[setting])
    return SettingChoice(title, setting, list(map(label, setting.allowed)), chosen)


def size_choice(settings: Settings) -> SettingChoice:
    def label(size: int) -> str:
        return gettext("{size} board", size=size_name(size))

    return setting_choice(settings, gettext("Size"), BOARD_SIZE, label)


class Note(NamedTuple):
    """A few sentences that say how things stand, or what is wrong."""

    text: str
    is_error: bool = False


def error_note(error: BaseException) -> Note:
    return Note(phrase_of(error).translated(), is_error=True)
