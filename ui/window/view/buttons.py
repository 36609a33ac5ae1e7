"""A button, and how several share a row."""

from collections.abc import Sequence
from typing import NamedTuple

from ui.window.actions import Command
from ui.window.view.geometry import Box


class Button(NamedTuple):
    label: str
    command: Command
    primary: bool = False
    key: str | None = None  # a line of the menu shows its key, which may be none
    enabled: bool = True  # it is greyed and not hidden, or the others would move
    quiet: bool = False  # in the cards' colour
    ticked: bool | None = None  # for a tick box


Placed = list[tuple[Box, Button]]


def button_width(button: Button) -> float:
    return max(22 + 9 * len(button.label), 64) + (0 if button.ticked is None else 24)


def button_row(strip: Box, buttons: Sequence[Button], unit: float) -> Placed:
    return list(zip(strip.columns([button_width(each) for each in buttons], 6 * unit), buttons))


def packed_row(strip: Box, left: Sequence[Button], right: Sequence[Button], unit: float) -> Placed:
    """Place buttons at their own widths from both ends, so one group never moves the other."""

    def width_of(buttons: Sequence[Button]) -> float:
        return (sum(button_width(button) + 6 for button in buttons) - 6) * unit

    if width_of([*left, *right]) > strip.width:
        return button_row(strip, [*left, *right], unit)
    start = strip._replace(width=width_of(left))
    end = Box(strip.right - width_of(right), strip.y, width_of(right), strip.height)
    return button_row(start, left, unit) + button_row(end, right, unit)
