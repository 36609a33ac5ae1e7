import math
import time
import wave
from unittest.mock import Mock

import numpy as np
import pygame
import pytest

from ai.player import RandomPlayer
from game import Direction, Game
from game.storage.store import Store
from tests.common import played
from tests.support import ABOUT_TO_WIN, board_of, real_game, wait_for
from tests.ui.window.rig import Rig
from tools.sounds import RATE, all_sounds
from ui.core.players.choosing import Autoplay
from ui.core.settings import ANIMATION, ASK_BEFORE_HELP, SOUND, Settings
from ui.window import actions
from ui.window.app import App
from ui.window.context import Context
from ui.window.modes.analysis import ANALYSE
from ui.window.modes.replay import Replay
from ui.window.sound.cues import HURRIED_SECONDS, MERGES, SOUNDS

LEFT, RIGHT = Direction.LEFT, Direction.RIGHT
ABOUT_TO_END = "0 16 32/64 128 256/8 16 32"
CHAIN = "0 0 0 0/0 0 0 0/0 0 0 0/1024 512 256 256"  # left merges three times, and wins
LOUDEST_CLICK = 0.001  # of the full scale


def heard(rig, *commands, seconds=2):
    """The sound after each command, with that long between them."""

    def after(command):
        rig.now += seconds
        rig.do(command)
        return rig.context.cues.take()

    return list(map(after, commands))


@pytest.mark.parametrize("animation", ["normal", "off"])
@pytest.mark.parametrize(
    ("position", "sound"),
    [
        ("0 2 4/0 0 0/0 0 0", "slide"),
        ("2 4 0/0 0 0/0 0 0", None),
        ("2 2 64/16 16 0/4 4 0", "merge-32"),
        ("131072 131072 0/0 0 0/0 0 0", "merge-131072"),
        (ABOUT_TO_WIN, "win"),
        (ABOUT_TO_END, "end"),
    ],
)
def test_a_move_has_one_sound(store, position, sound, animation):
    Settings(store)[ANIMATION] = animation
    assert heard(Rig(store, Game(board_of(position))), LEFT) == [sound]


@pytest.mark.parametrize(
    ("position", "sounds"),
    [(ABOUT_TO_WIN, ["win", None, "merge-2048"]), (ABOUT_TO_END, ["end", None, "slide"])],
)
def test_undo_is_silent_and_no_tune_comes_twice(store, position, sounds):
    Settings(store)[ASK_BEFORE_HELP] = False
    rig = Rig(store, Game(board_of(position)))
    assert heard(rig, LEFT, actions.UNDO, actions.REDO) == sounds


def test_a_replay_and_the_analysis_board_have_moves_and_no_tune(store):
    (game := Game(board_of(ABOUT_TO_END))).move(LEFT)
    rig = Rig(store, game, first=Replay)
    assert heard(rig, RIGHT, LEFT, ANALYSE, LEFT) == ["slide", None, None, "slide"]


def test_a_held_key_is_heard_once(store):
    rig = Rig(store, played(real_game(), 12), first=Replay)
    first, *others = heard(rig, *[RIGHT] * 12, seconds=0.05)
    assert (rig.controller.mode.game.moves, bool(first), any(others)) == (12, True, False)


@pytest.mark.parametrize("speed", [5, 10, math.inf])
def test_the_faster_an_ai_plays_the_less_is_heard(store, speed):
    game, sounds = Game(board_of("32 32 512/32 32 256/256 512 1024"), seed=1), []
    rig = Rig(store, game, Autoplay(RandomPlayer(1), speed, size=3))
    while not game.board.is_over:
        rig.after(0.21)
        sounds += filter(None, [rig.context.cues.take()])
    assert sounds.pop() == "end"
    if speed == 5:
        assert len(sounds) == rig.game.moves - 1
    else:
        assert bool(sounds) == (speed == 10)
        assert set(sounds) <= {"merge-64", "merge-128"}


def test_the_files_are_the_scripts_and_rise_in_pitch_without_getting_shrill():
    made, pitches = all_sounds(), {}
    assert {path.stem for path in SOUNDS.glob("*.wav")} == made.keys()
    for name, samples in made.items():
        with wave.open(str(SOUNDS / f"{name}.wav")) as file:
            stored = np.frombuffer(file.readframes(file.getnframes()), np.int16) / 32767
        assert stored == pytest.approx(samples, abs=1e-4)
        assert loudest_click(np.pad(stored, 1000), RATE) < LOUDEST_CLICK
        pitches[name] = np.abs(np.fft.rfft(stored, RATE * 2)).argmax() / 2
    rising = [pitches[name] for name in MERGES.values()]
    assert rising == sorted(set(rising))
    assert max(pitches.values()) < 1400


def loudest_click(samples, rate):
    """Our sounds have nothing above 6 kHz, and a jump between two samples has."""
    spectrum = np.fft.rfft(samples)
    spectrum[np.fft.rfftfreq(len(samples), 1 / rate) < 6000] = 0
    return np.abs(np.fft.irfft(spectrum)).max()


@pytest.fixture
def recording(tmp_path, monkeypatch):
    """The file to which SDL writes all that it would send to a speaker."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(path := tmp_path / "sound.raw"))
    return path


@pytest.fixture
def app(store, recording, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    app = App(Context(store, Game(board_of(CHAIN), seed=1)))
    yield app
    app.speaker.close()
    pygame.display.quit()


def press(app, *keys):
    """As fast as each move is still heard."""
    for key in keys:
        details = {"key": key, "scancode": 0, "unicode": "", "mod": 0}
        assert app.frame([pygame.event.Event(pygame.KEYDOWN, details)])
        time.sleep(HURRIED_SECONDS)


def choose_in_the_launcher(is_on):
    Settings(store := Store())[SOUND] = is_on
    store.close()


def test_fast_play_neither_clips_nor_clicks_and_the_mixer_follows_the_setting(app, recording):
    press(app, pygame.K_LEFT)
    assert (pygame.mixer.get_init(), recording.exists()) == (None, False)
    choose_in_the_launcher(True)
    rate, _, channels = wait_for(lambda: app.frame([]) and pygame.mixer.get_init())
    press(app, pygame.K_LEFT, pygame.K_LEFT, pygame.K_RETURN)
    press(app, *[pygame.K_UP, pygame.K_RIGHT, pygame.K_DOWN, pygame.K_LEFT] * 3)
    choose_in_the_launcher(False)
    wait_for(lambda: app.frame([]) and not pygame.mixer.get_init())
    samples = np.fromfile(recording, np.int16)[::channels] / 32768
    assert 0.25 < np.abs(samples).max() < 0.9  # only the win is that loud
    assert loudest_click(np.pad(samples, 1000), rate) < LOUDEST_CLICK
    cut_off = samples[: np.abs(samples).argmax()] / 10
    assert loudest_click(np.pad(cut_off, 1000), rate) > LOUDEST_CLICK


@pytest.mark.parametrize("lacking", ["device", "mixer"])
def test_with_no_way_to_sound_the_game_goes_on_and_tries_once(app, monkeypatch, lacking):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none")
    init = Mock(side_effect=pygame.mixer.init if lacking == "device" else NotImplementedError)
    monkeypatch.setattr(pygame, "mixer", Mock(["init"], init=init))
    app.context.settings[SOUND] = True
    press(app, pygame.K_LEFT, pygame.K_LEFT)
    assert (app.context.session.game.moves, init.call_count) == (2, 1)
