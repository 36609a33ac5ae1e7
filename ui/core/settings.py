"""The choices that both windows remember and share."""

from game.storage.store import Store
from ui.core.themes import THEME_CHOICES, Theme, theme_named


class Settings:
    """A value that is missing or makes no sense reads as its default."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._mark = store.version_mark()
        self._values = store.settings()

    def refresh(self) -> bool:
        """Whether another window has written to the store since the last call."""
        before, self._mark = self._mark, self._store.version_mark()
        if self._mark != before:
            self._values.update(self._store.settings())
        return self._mark != before

    def set(self, name: str, value: str | int) -> None:
        if self._values.get(name) != str(value):
            self._values[name] = str(value)
            self._store.set_setting(name, str(value))

    def choice(self, name: str, choices: list[str]) -> str:
        value = self._values.get(name, "")
        return value if value in choices else choices[0]

    def number(self, name: str, default: int, allowed: range) -> int:
        value = str(self._values.get(name, ""))
        return int(value) if value.isdecimal() and int(value) in allowed else default

    def is_on(self, name: str) -> bool:
        return bool(self.number(name, 0, range(2)))

    @property
    def theme_name(self) -> str:
        return self.choice("theme", THEME_CHOICES)

    @property
    def theme(self) -> Theme:
        return theme_named(self.theme_name)

    def toggle_theme(self) -> None:
        """Between light and dark. Twice brings back the theme that was chosen."""
        name, is_dark = self.theme_name, self.theme.is_dark
        other = self.choice("other_theme", [name, *THEME_CHOICES])
        if theme_named(other).is_dark == is_dark:
            other = "light" if is_dark else "dark"
        self.set("other_theme", name)
        self.set("theme", other)

    @property
    def hints(self) -> str:
        return self.choice("hints", ["coach", "expert"])

    @property
    def reduced_motion(self) -> bool:
        return self.is_on("reduced_motion")
