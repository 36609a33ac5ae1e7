"""A button, and how several share a row."""

from collections.abc import Sequence
from typing import NamedTuple

from ui.window.input.commands import Command
from ui.window.view.box import Box


class Button(NamedTuple):
    label: str
    command: Command
    primary: bool = False
    key: str = ""  # shown in the menu


Placed = list[tuple[Box, Button]]


def button_width(button: Button) -> float:
    return 22 + 10 * len(button.label)


def button_row(strip: Box, buttons: Sequence[Button], unit: float) -> Placed:
    return list(zip(strip.columns([button_width(each) for each in buttons], 6 * unit), buttons))


def centred_row(strip: Box, buttons: Sequence[Button], width: float, gap: float) -> Placed:
    spare = max(strip.width - len(buttons) * (width + gap) + gap, 0)
    return list(zip(strip.inset(spare / 2, 0).columns([1] * len(buttons), gap), buttons))
