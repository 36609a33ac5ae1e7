"""Simulate's options: who plays, and what games."""

from typing import NamedTuple

from game.board import USUAL_FOURS
from game.errors import InputError
from game.words import gettext, number
from ui.core.desktop.home import Place
from ui.core.players.batches import GameOptions
from ui.core.settings import AI_FOURS, BOARD_SIZE, Settings
from ui.launcher.content.controls import Control, SettingChoice, Target, setting_choice, size_choice
from ui.launcher.content.player_form import PlayerForm


class OptionsContent(NamedTuple):
    title: str
    games: list[SettingChoice]  # one for each field of GameOptions
    advice: str
    watch: Control
    run_many: Control


def options_content(settings: Settings) -> OptionsContent:
    return OptionsContent(
        gettext("Simulate"),
        [
            size_choice(settings),
            setting_choice(settings, gettext("Odds of a 4"), AI_FOURS, odds_label),
        ],
        gettext("A larger number makes the AI stronger, but slower."),
        Control(gettext("&Watch one game")),
        Control(gettext("&Run many games")),
    )


def odds_label(fours: str) -> str:
    if float(fours) == USUAL_FOURS:
        return gettext("{chance:percent}, as usual", chance=float(fours))
    return number(float(fours), "percent")


def game_options(settings: Settings) -> GameOptions:
    return GameOptions(settings[BOARD_SIZE], float(settings[AI_FOURS]))


def watch_target(form: PlayerForm, settings: Settings) -> Target:
    """Return the board on which the chosen AI plays, or else the page that says what is wrong."""
    games = game_options(settings)
    try:
        return "watch", *games.arguments(), *form.player(games).arguments()
    except InputError:
        return Place.OPTIONS
