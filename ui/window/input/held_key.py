"""A held key repeats. pygame's own repeats look like presses, and would make moves in a game."""

import pygame

from ui.window.input.commands import Command

FIRST_SECONDS, NEXT_SECONDS = 0.4, 0.05


class HeldKey:
    def __init__(self, key: int, command: Command, now: float) -> None:
        self.key, self.command, self._due = key, command, now + FIRST_SECONDS

    @property
    def is_down(self) -> bool:
        return bool(pygame.key.get_pressed()[self.key])

    def take_repeat(self, now: float) -> bool:
        is_due = now >= self._due
        self._due = now + NEXT_SECONDS if is_due else self._due
        return is_due
