"""Makes the board's sounds: `python -m tools.sounds`.

Each starts and ends in silence, so that it does not click. All are so quiet that their sum does not
clip, however many ring at once.
"""

import wave

import numpy as np
from numpy.typing import NDArray

from ui.window.sound.cues import END, MERGES, SLIDE, SOUNDS, TUNE_SECONDS, WIN

Samples = NDArray[np.float64]

RATE = 22050  # samples a second
ATTACK_SECONDS = 0.006
# Notes have MIDI's numbers, in which middle C is 60. The merges climb a pentatonic scale, whose
# notes go together in any order. Above 4096 the steps are smaller, so that the top is not shrill.
SCALE = [55, 57, 60, 62, 64, 67, 69, 72, 74, 76, 79, 81, 83, 84, 86, 88]
WIN_NOTES, END_NOTES = [60, 64, 67, 72, 76], [64, 60, 57]
OVERTONES = {1: 1.0, 2: 0.4, 3: 0.15}  # the strength of each multiple of the pitch
MELLOW_HERTZ = 1200  # overtones fade out above this


def times(seconds: float) -> Samples:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def with_peak(samples: Samples, peak: float) -> Samples:
    return samples * (peak / float(np.abs(samples).max()))


def struck(note: int, seconds: float) -> Samples:
    """Return a note like a marimba's, whose overtones die away sooner than its pitch."""
    time, hertz = times(seconds), 440 * 2 ** ((note - 69) / 12)
    tone = np.zeros_like(time)
    for multiple, strength in OVERTONES.items():
        mellowing = np.exp(-(multiple - 1) * (hertz / MELLOW_HERTZ) ** 2 * multiple)
        decay = np.exp(-4 * multiple * time / seconds)
        tone += strength * mellowing * decay * np.sin(2 * np.pi * multiple * hertz * time)
    attack = np.sin(np.pi / 2 * np.minimum(time / ATTACK_SECONDS, 1)) ** 2
    release = 1 - (time / seconds) ** 4
    return with_peak(tone * attack * release, 1)


def merge(step: int) -> Samples:
    """Return the note of this step of the scale. The rarer a tile is, the longer it rings."""
    loudness = 0.2 - 0.005 * step  # the ear hears the higher notes better
    return loudness * struck(SCALE[step], 0.18 + 0.02 * step)


def slide() -> Samples:
    """Return a short breath of dull noise."""
    time = times(0.09)
    hertz = np.maximum(np.fft.rfftfreq(len(time), 1 / RATE), 1)
    spectrum = np.fft.rfft(np.random.default_rng(2048).standard_normal(len(time)))
    noise = np.fft.irfft(spectrum * np.exp(-2 * np.log(hertz / 420) ** 2), len(time))
    return with_peak(noise * np.sin(np.pi * (time / time[-1]) ** 0.6) ** 2, 0.05)


def tune(notes: list[int], seconds_a_note: float, peak: float) -> Samples:
    whole = np.zeros_like(times(TUNE_SECONDS))
    for number, note in enumerate(notes):
        start = round(number * seconds_a_note * RATE)
        whole[start:] += struck(note, (len(whole) - start) / RATE)
    return with_peak(whole, peak)


def all_sounds() -> dict[str, Samples]:
    merges = {name: merge(step) for step, name in enumerate(MERGES.values())}
    tunes = {WIN: tune(WIN_NOTES, 0.1, 0.3), END: tune(END_NOTES, 0.22, 0.2)}
    return {SLIDE: slide()} | merges | tunes


if __name__ == "__main__":
    SOUNDS.mkdir(exist_ok=True)
    for name, samples in all_sounds().items():
        with wave.open(str(SOUNDS / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(np.round(samples * 32767).astype(np.int16).tobytes())
    print(f"The sounds have {sum(path.stat().st_size for path in SOUNDS.iterdir()) // 1000} kB.")
