import io
import json
import plistlib
import re
import sys
from gettext import GNUTranslations
from types import SimpleNamespace

import pytest
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo

from game import Game
from game.errors import InputError
from game.words import Language, Phrase, gettext
from tests.common import played
from tests.support import LEFT, MIDDLE, UP, board_of, real_game
from tools.translation_checks import faults_in
from tools.translations import TRANSLATED, catalog_of, marked_messages
from ui.core.settings import LANGUAGE, Settings
from ui.core.wording import languages, system_language
from ui.core.wording.languages import best_match, choose_language, translations_in
from ui.text.commands import COMMANDS, read_command
from ui.text.game import play_in_text

PO = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\nmsgid "up"\nmsgstr "{}"\n'


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_translation_is_missing_stale_or_wrong(code):
    assert list(faults_in(catalog_of(code), marked_messages())) == []


def test_every_file_is_offered():
    assert sorted(path.stem for path in languages.FOLDER.glob("*.po")) == sorted(TRANSLATED)


@pytest.mark.parametrize(
    ("english", "translation", "more", "fault"),
    [
        ("Make {tile:d}.", "", {}, "is not translated"),
        ("Make {tile:d}.", "Собери {tile:d}.", {"flags": ["fuzzy"]}, "is marked fuzzy"),
        ("Make {tile:d}.", "Собери.", {}, "{tile} is left out"),
        ("Make {tile:d}.", "Собери {tile}.", {}, "{tile} cannot be filled"),
        ("Make {tile:d}.", "{tile:d} {tiel:d}", {}, "{tiel:d} cannot be filled"),
        ("Make {tile:d}.", "{tile:d} {tile.real}", {}, "{tile.real} cannot be filled"),
        ("Make {tile:d}.", "{tile:d", {}, "a brace is left open"),
        ("Slide {move}.", "{move:bare}", {}, "{move:bare} cannot be filled"),
        (("One move", "{count} moves"), ("ход", "{count}", "{count}"), {}, "{count} is left out"),
        ("&Play", "&a&b", {}, "an & too many"),
        ("down", "u", {"context": "command"}, "already means 'up'"),
    ],
)
def test_each_kind_of_fault_is_found(english, translation, more, fault):
    (template := Catalog()).add(english, context=more.get("context"))
    (catalog := Catalog("ru")).add(english, translation, **more)
    (found,) = faults_in(catalog, template)
    assert fault in found


def test_a_message_that_has_left_the_source_is_found():
    (catalog := Catalog("de")).add("Gone", "Weg")
    assert list(faults_in(catalog, Catalog())) == ["'Gone' is no longer in the source."]


def test_a_sentence_chooses_the_form_of_what_fills_it():
    catalog = Catalog("de", fuzzy=False)
    catalog.add("left", "nach links|bare=links")
    catalog.add("up", "nach oben|bare=oben")
    write_mo(compiled := io.BytesIO(), catalog)
    german = Language("de", GNUTranslations(io.BytesIO(compiled.getvalue())))
    phrase = Phrase("{a}; {a:bare}; {b:or,bare}; {c:bare}", a=LEFT, b=[LEFT, UP], c="a|b=c")
    assert phrase.in_language(german) == "nach links; links; links oder oben; a|b=c"


@pytest.mark.parametrize(
    ("locales", "code"),
    [
        (["de_AT.UTF-8@euro"], "de"),
        (["", "C"], "en"),
        (["nl", "fr-CA", "de"], "fr"),
        (["en_GB", "de"], "en"),
        (["pt"], "pt_BR"),
        (["zh_CN.GB18030"], "zh_Hans"),
        (["zh-Hans-HK"], "zh_Hans"),
        (["zh-Hant-CN", "zh_HK", "ru"], "ru"),
        (["est", "frr_DE"], "en"),
    ],
)
def test_the_first_language_that_we_have_is_chosen(locales, code):
    assert best_match(locales) == code


def test_the_setting_comes_first_then_the_variable_and_then_the_system(call, store, monkeypatch):
    def language():
        call("hint", MIDDLE, "--ai", "random")
        return languages._chosen

    monkeypatch.setenv("LC_ALL", "ru_RU.UTF-8")
    monkeypatch.delenv("LANGUAGE")
    assert language() == "ru"
    monkeypatch.setenv("LANGUAGE", "nl:fr")
    assert language() == "fr"
    Settings(store)[LANGUAGE] = "es"
    assert language() == "es"


def test_looking_for_the_language_makes_no_store_and_minds_no_damaged_one(home):
    languages.choose_stored_language()
    assert not home.exists()
    home.mkdir()
    (home / "games.sqlite").write_bytes(b"damaged" * 999)
    languages.choose_stored_language()
    assert [path.name for path in home.iterdir()] == ["games.sqlite"]
    assert gettext("left") == "left"


def test_windows_and_macos_are_asked_when_no_terminal_names_a_language(monkeypatch, tmp_path):
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    (file := tmp_path / system_language.MAC_PREFERENCES).parent.mkdir(parents=True)
    file.write_bytes(
        plistlib.dumps({"AppleLanguages": ["zh-Hans-CN", "en"]}, fmt=plistlib.FMT_BINARY)
    )
    kernel = SimpleNamespace(kernel32=SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x0416))
    with monkeypatch.context() as patch:
        patch.setattr("pathlib.Path.home", lambda: tmp_path)
        patch.setattr("ctypes.windll", kernel, raising=False)
        patch.setattr(sys, "platform", "darwin")
        on_a_mac = system_language.system_locales()
        patch.setattr(sys, "platform", "win32")
        on_windows = system_language.system_locales()
    assert (on_a_mac, on_windows) == (["zh-Hans-CN", "en"], ["pt_BR"])


def test_an_edit_shows_at_once_whatever_has_happened_to_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("MC2048_CACHE", str(cache := tmp_path / "cache"))
    (path := tmp_path / "de.po").write_text(PO.format("hoch"), "utf-8")
    assert translations_in(path).gettext("up") == "hoch"
    (kept,) = cache.glob("*.mo")
    for length in (0, 10, 40, len(kept.read_bytes()) - 3):
        kept.write_bytes(kept.read_bytes()[:length])
        assert translations_in(path).gettext("up") == "hoch"
    monkeypatch.setenv("MC2048_CACHE", str(path))  # no folder can be made there
    path.write_text(PO.format("aufwärts"), "utf-8")
    assert translations_in(path).gettext("up") == "aufwärts"


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_command_is_understood_in_the_players_language_and_in_english(code):
    choose_language(code)
    for name, phrase in COMMANDS.items():
        for typed in (name, *phrase.forms(), phrase.translated().upper()):
            assert read_command(f" {typed} 2") == read_command(f"{typed}2") == (name, "2")
    assert [read_command(letter)[0] for letter in "lrud"] == ["left", "right", "up", "down"]


def test_json_csv_and_records_stay_english(call, store, monkeypatch, tmp_path):
    store.save(played(real_game(), 40))
    monkeypatch.setenv("LANGUAGE", "ru")
    batch = "simulate", "--ai", "random", "--games", 2, "--jobs", 1, "--seed", 1
    outputs = [
        call("hint", MIDDLE, "--ai", "coach", "--json"),
        call("review", 1, "--json"),
        call("history", "--json"),
        call("export", 1),
        call(*batch, "--json", "--csv", sheet := tmp_path / "games.csv"),
    ]
    written = str([*map(json.loads, outputs), sheet.read_text("utf-8")])
    assert (gettext("left") != "left", re.findall("[а-я]+", written)) == (True, [])  # noqa: RUF001


@pytest.mark.parametrize(
    ("code", "lines", "moves"),
    [
        ("fr", ["d", "u"], "down up"),
        ("fr", ["g", "d", "droite"], "left right"),
        ("fr", ["gauche", "up", "d"], "left up down"),
        ("de", ["hoch", "l", "r"], "up left right"),
    ],
)
def test_an_english_letter_is_refused_where_the_player_may_mean_their_own(
    code, lines, moves, store
):
    choose_language(code)
    game = Game(board_of("0 0 0 0/0 2 0 0/0 0 4 0/0 0 0 0"), 1)
    play_in_text(store, game, map(str.encode, lines), is_editing=False)
    assert [step.direction.value for step in game.steps] == moves.split()


def test_a_file_as_notepad_saves_it_is_read_or_refused_with_the_cause(tmp_path, capsys):
    (path := tmp_path / "de.po").write_text(PO.format("aufwärts"), "utf-8-sig", newline="\r\n")
    assert (translations_in(path).gettext("up"), capsys.readouterr().out) == ("aufwärts", "")
    path.write_text(PO.format("aufwärts"), "cp1252")
    with pytest.raises(InputError, match="must be saved as UTF-8"):
        translations_in(path)
    path.write_text(PO.format("hoch").replace('msgstr "h', 'mgstr "h'))
    with pytest.raises(InputError, match="at line 5"):
        translations_in(path)


@pytest.mark.parametrize("mistyped", ["{richtung}", "{move", "{0}"])
def test_a_sentence_with_a_mistyped_gap_stays_english(mistyped, tmp_path):
    (path := tmp_path / "de.po").write_text(PO.format(mistyped))
    assert Phrase("up").in_language(Language("de", translations_in(path))) == "up"
