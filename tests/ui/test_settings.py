import pytest

from ai.registry import all_options
from ui.core import settings
from ui.core.settings import Settings, option_setting

OPTIONS = {option.name: option_setting(option) for option in all_options()}


@pytest.mark.parametrize(
    ("setting", "value", "stored"),
    [
        (settings.THEME, "ocean", {"theme": "ocean"}),
        (settings.PREVIOUS_THEME, "dusk", {"other_theme": "dusk"}),
        (settings.TEXT_SIZE, 150, {"text_size": "150"}),
        (settings.SHOW_CLOCK, True, {"show_clock": "1"}),
        (settings.ANIMATION, "slow", {"animation": "slow"}),
        (settings.LAST_FOLDER, "Zoë 1", {"last_folder": "Zoë 1"}),
        (settings.BOARD_SIZE, 5, {"size": "5"}),
        (settings.HINTS, "expert", {"hints": "expert"}),
        (settings.PAUSE_AT_WIN, False, {"pause_at_win": "0"}),
        (settings.START_NEXT_GAME, True, {"watch_on": "1"}),
        (settings.QUIET, True, {"quiet": "1"}),
        (settings.LAB_GAMES, 900, {"games": "900"}),
        (settings.PLAY_WINDOW[0], 700, {"plain_width": "700"}),
        (settings.WATCH_WINDOW[1], 700, {"panel_height": "700"}),
        (settings.STUDY_WINDOW[0], 700, {"study_width": "700"}),
        (settings.ai_setting(), "expert", {"ai": "expert"}),
        (OPTIONS["simulations"], 200, {"simulations": "200"}),
        (OPTIONS["depth"], None, {"depth": "None"}),
    ],
)
def test_each_setting_keeps_its_released_name_and_form(store, setting, value, stored):
    Settings(store)[setting] = value
    assert store.settings() == stored
    assert repr(Settings(store)[setting]) == repr(value)


@pytest.mark.parametrize("text", ["", "nonsense", "-1", "1.5", "9" * 30])
def test_a_value_that_is_not_allowed_reads_as_the_default(store, text):
    for setting in (settings.THEME, settings.TEXT_SIZE, settings.QUIET, OPTIONS["simulations"]):
        store.set_setting(setting.name, text)
        assert Settings(store)[setting] == setting.default
