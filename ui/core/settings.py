"""The choices that are remembered, and that every front end shares."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast

from ai.lab.batch import GAMES
from ai.registry import PLAYERS, Option
from game.board import FOURS, SIZES, USUAL_FOURS
from game.storage.store import Store
from ui.core.themes import SYSTEM, THEME_CHOICES, Theme, theme_named
from ui.core.wording.languages import AUTOMATIC, LANGUAGE_SETTING, LANGUAGES

Value = TypeVar("Value")


@dataclass(frozen=True)
class Setting(Generic[Value]):
    name: str  # in the store
    default: Value
    allowed: Sequence[Value] = ()  # with none listed, any text is

    def text_of(self, value: Value) -> str:
        return str(int(value) if isinstance(value, bool) else value)

    def parse(self, text: str) -> Value:
        """Return the allowed value that the text stands for, or else the default."""
        is_text = isinstance(self.default, str)
        if is_text and not self.allowed:
            return cast(Value, text)
        if not (is_text or text.isdecimal()):
            return self.default
        value: Any = text if is_text else int(text)
        return self.allowed[self.allowed.index(value)] if value in self.allowed else self.default


def switch(name: str) -> Setting[bool]:
    return Setting(name, False, [False, True])


def counter(name: str) -> Setting[int]:
    return Setting(name, 0, range(2**31))


def window_size(shape: str, width: int, height: int) -> tuple[Setting[int], Setting[int]]:
    sides = range(320, 16384)
    return Setting(f"{shape}_width", width, sides), Setting(f"{shape}_height", height, sides)


LANGUAGE = Setting(LANGUAGE_SETTING, AUTOMATIC, [AUTOMATIC, *LANGUAGES])
THEME = Setting("theme", SYSTEM, THEME_CHOICES)
PREVIOUS_THEME = Setting("other_theme", "", THEME_CHOICES)  # the one that T switched away from
TEXT_SIZE = Setting("text_size", 100, range(100, 201, 25))  # in percent
ANIMATION_LENGTHS = {"off": 0.0, "fast": 0.5, "normal": 1.0, "slow": 2.0}  # times the original's
ANIMATION = Setting("animation", "normal", list(ANIMATION_LENGTHS))
SHOW_MOVES, SHOW_CLOCK = switch("show_moves"), switch("show_clock")
SOUND = switch("sound")
ASK_BEFORE_HELP = Setting("ask_before_help", True, [False, True])
LAST_FOLDER = Setting("last_folder", "")  # from which a file was opened, or to which one was saved
BOARD_SIZE = Setting("size", 4, SIZES)
AI_FOURS = Setting("fours", str(USUAL_FOURS), [str(each) for each in FOURS])  # in Simulate
HINTS = Setting("hints", "coach", ["coach", "expert"])
HINT_EVERY_MOVE = switch("hint_every_move")  # in a game that allows help
PAUSE_AT_WIN = switch("pause_at_win")
START_NEXT_GAME = switch("watch_on")
QUIET = switch("quiet")  # the text game shows the board only when asked
LAB_GAMES = Setting("games", 50, GAMES)
PLAY_WINDOW = window_size("plain", 540, 736)
WATCH_WINDOW = window_size("panel", 860, 622)
STUDY_WINDOW = window_size("study", 870, 736)  # the first, with a column of cards beside it


def ai_setting() -> Setting[str]:
    """Return the setting for the launcher's AI, which may be any in the registry."""
    return Setting("ai", PLAYERS[0].name, [entry.name for entry in PLAYERS])


def option_setting(option: Option) -> Setting[int | None]:
    """Return the setting for one of an AI's numbers. None lets the AI choose."""
    return Setting(option.name, option.default, option.allowed or ())


class Settings:
    """The stored values, read and written as `settings[THEME]`."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._version = store.change_token()
        self._texts = store.settings()

    def __getitem__(self, setting: Setting[Value]) -> Value:
        return setting.parse(str(self._texts.get(setting.name, "")))

    def __setitem__(self, setting: Setting[Value], value: Value) -> None:
        text = setting.text_of(value)
        if self._texts.get(setting.name) != text:
            self._texts[setting.name] = text
            self._store.set_setting(setting.name, text)

    def refresh(self) -> bool:
        """Read what other windows have stored. Return whether any has written since last time."""
        before, self._version = self._version, self._store.change_token()
        if self._version != before:
            self._texts.update(self._store.settings())
        return self._version != before

    @property
    def theme(self) -> Theme:
        return theme_named(self[THEME])

    @property
    def animation_length(self) -> float:
        return ANIMATION_LENGTHS[self[ANIMATION]]

    def toggle(self, setting: Setting[bool]) -> None:
        self[setting] = not self[setting]

    def toggle_theme(self) -> None:
        """Switch between light and dark. Doing it twice brings back the theme that was chosen."""
        other, is_dark = self[PREVIOUS_THEME], self.theme.is_dark
        if not other or theme_named(other).is_dark == is_dark:
            other = "light" if is_dark else "dark"
        self[PREVIOUS_THEME] = self[THEME]
        self[THEME] = other
