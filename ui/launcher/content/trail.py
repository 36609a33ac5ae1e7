"""The screens that the player has opened, one over another, so that Back can undo each step."""

from dataclasses import dataclass

from game.words import gettext
from ui.core.desktop.home import Place
from ui.launcher.content.controls import Control


@dataclass
class Visit:
    place: Place
    focus: int | None = None  # which of the screen's widgets had it when the screen was left
    scroll: tuple[float, float] = (0, 0)


class Trail:
    def __init__(self) -> None:
        self._visits = [Visit(Place.HOME)]

    @property
    def top(self) -> Visit:
        return self._visits[-1]

    def open(self, place: Place) -> None:
        """Open the place over the others or, if it is open under them, go back to it."""
        if place not in [visit.place for visit in self._visits]:
            self._visits.append(Visit(place))
        while self.top.place is not place:
            self._visits.pop()

    @property
    def back(self) -> Control:
        """The button that leads to the screen below."""
        below = self._visits[max(len(self._visits) - 2, 0)].place
        return Control(gettext("Ho&me") if below is Place.HOME else gettext("&Back"), below)
