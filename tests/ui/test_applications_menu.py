import configparser
import shlex
import subprocess
import sys

import pytest

from game.version import VERSION
from game.words import ENGLISH, use_language
from tests.common import ROOT
from tests.made_up_language import MADE_UP, english_in
from ui.core.desktop import applications_menu as menu

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has such a menu")


@pytest.fixture(autouse=True)
def entry(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    return tmp_path / "applications" / "mc2048.desktop"


def as_the_app(monkeypatch, path):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", path)


def fields(entry):
    (parser := configparser.RawConfigParser()).read(entry, "utf-8")
    return parser["Desktop Entry"]


def output_of(entry, *arguments):
    """A menu halves the backslashes, and then reads the quotes as a shell does."""
    command = fields(entry)["Exec"].replace("\\\\", "\\") + " " + shlex.join(arguments)
    return subprocess.check_output(command, shell=True, cwd=entry.parent, text=True)


def test_the_entry_starts_this_copy_from_any_folder_and_can_be_removed(entry):
    assert not menu.is_in_menu()
    menu.add_to_menu()
    assert menu.is_in_menu()
    assert output_of(entry, "--version") == f"mc2048 {VERSION}\n"
    menu.remove_from_menu()
    assert not entry.exists()


def test_it_is_still_ticked_when_the_menu_has_started_it(monkeypatch):
    menu.add_to_menu()
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    assert menu.is_in_menu()


def test_an_awkward_path_is_quoted_as_the_specification_says(entry, monkeypatch):
    as_the_app(monkeypatch, '/d\'été/100% "$a"\\b/mc2048')
    menu.add_to_menu()
    assert fields(entry)["Exec"].endswith(r"""/d'été/100%% \\"\\$a\\"\\\\b/mc2048""" + '"')
    assert fields(entry)["TryExec"] == r"""/d'été/100% "$a"\\b/mc2048"""


def test_a_path_with_an_equals_sign_is_not_taken_for_a_variable(entry, monkeypatch, tmp_path):
    (program := tmp_path / "a=b c").symlink_to(sys.executable)
    as_the_app(monkeypatch, str(program))
    menu.add_to_menu()
    assert output_of(entry, "-c", "print(2048)") == "2048\n"


def test_the_comment_is_in_the_players_language_and_another_leaves_it_ticked(entry, monkeypatch):
    monkeypatch.setattr("game.words._language", MADE_UP)
    menu.add_to_menu()
    assert not english_in(fields(entry)["Comment"])
    use_language(ENGLISH)
    assert menu.is_in_menu()


def test_a_copy_that_has_moved_is_no_longer_in_the_menu(monkeypatch):
    as_the_app(monkeypatch, "/downloads/mc2048")
    menu.add_to_menu()
    as_the_app(monkeypatch, "/games/mc2048")
    assert not menu.is_in_menu()
