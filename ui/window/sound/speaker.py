"""Plays the sounds through pygame's mixer, which runs only while sound is switched on."""

from contextlib import suppress

import pygame

from ui.window.sound.cues import SOUNDS, TUNE_SECONDS

SAMPLES_A_BUFFER = 1024  # 23 ms, which is not heard as a delay. Fewer crackle on a busy computer
CLOSING_LOOKS = 50


class Speaker:
    def __init__(self) -> None:
        self._is_on = False
        self._sounds: dict[str, pygame.mixer.Sound] = {}  # empty unless the mixer runs

    def switch(self, is_on: bool) -> None:
        """Follow the setting. A missing device is looked for only once each time it goes on."""
        if is_on and not (self._is_on or self._sounds):
            # pygame raises the second error if it was built without a mixer.
            with suppress(pygame.error, NotImplementedError):
                pygame.mixer.init(buffer=SAMPLES_A_BUFFER)
                paths = SOUNDS.glob("*.wav")
                self._sounds = {path.stem: pygame.mixer.Sound(path) for path in paths}
        if self._sounds and not is_on and not pygame.mixer.get_busy():
            self.close()
        self._is_on = is_on

    def play(self, name: str | None) -> None:
        """Add the sound to those that still ring. Cutting one off would click."""
        if self._is_on and name in self._sounds:
            self._sounds[name].play()

    def close(self) -> None:
        """Let the last sound die away, and give the device back."""
        if self._sounds:
            for _ in range(CLOSING_LOOKS):
                if pygame.mixer.get_busy():
                    pygame.time.wait(round(1000 * TUNE_SECONDS / CLOSING_LOOKS))
            self._sounds = {}
            pygame.mixer.quit()
