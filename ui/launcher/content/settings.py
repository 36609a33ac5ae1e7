"""The settings of both windows."""

import sys
from typing import NamedTuple

from game.version import VERSION
from game.words import Phrase, gettext, number
from ui.core.settings import (
    ANIMATION,
    ASK_BEFORE_HELP,
    LANGUAGE,
    SHOW_CLOCK,
    SHOW_MOVES,
    SOUND,
    TEXT_SIZE,
    THEME,
    Setting,
    Settings,
)
from ui.core.themes import THEMES
from ui.core.wording.languages import LANGUAGES
from ui.launcher.content.controls import SettingChoice, setting_choice

ANIMATION_NAMES = {
    # Translators: these four are speeds of the animation.
    "off": Phrase("Off"),
    "fast": Phrase("Fast"),
    "normal": Phrase("Normal"),
    "slow": Phrase("Slow"),
}
SWITCHES = [
    # Translators: a switch in Settings, for the sounds of moves, the win and the end.
    (SOUND, Phrase("Play sounds")),
    (SHOW_MOVES, Phrase("Show the number of moves")),
    (SHOW_CLOCK, Phrase("Show a clock")),
    (ASK_BEFORE_HELP, Phrase("Ask before the first hint or undo in a game")),
]


class Switch(NamedTuple):
    label: str
    setting: Setting[bool]
    is_on: bool


class MenuSwitch(NamedTuple):
    """Whether the desktop's own menu has us. The desktop keeps that, so it is no setting."""

    title: str
    label: str


class SettingsContent(NamedTuple):
    title: str
    version: str
    languages: SettingChoice
    themes: SettingChoice
    choices: list[SettingChoice]
    switches_title: str
    switches: list[Switch]
    menu: MenuSwitch | None


def settings_content(settings: Settings) -> SettingsContent:
    menu = MenuSwitch(gettext("Starting the game"), gettext("Show in the applications menu"))
    return SettingsContent(
        gettext("Settings"),
        f"mc2048 {VERSION}",
        setting_choice(settings, gettext("Language"), LANGUAGE, language_label),
        setting_choice(settings, gettext("Theme"), THEME, theme_label),
        [
            setting_choice(settings, gettext("Text size"), TEXT_SIZE, text_size_label),
            setting_choice(settings, gettext("Animation"), ANIMATION, animation_label),
        ],
        gettext("While you play"),
        [Switch(label.translated(), setting, settings[setting]) for setting, label in SWITCHES],
        menu if sys.platform == "linux" else None,
    )


def language_label(code: str) -> str:
    return LANGUAGES.get(code) or gettext("Like the system")


def theme_label(name: str) -> str:
    return THEMES[name].label.translated() if name in THEMES else gettext("Like the system")


def text_size_label(percent: int) -> str:
    return number(percent / 100, "percent")


def animation_label(name: str) -> str:
    return ANIMATION_NAMES[name].translated()
