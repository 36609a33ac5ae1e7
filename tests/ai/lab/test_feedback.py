"""A class's tournament, from the options to each student's page."""

import csv
import json
import os
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest

from ai import MonteCarlo, simulate, tournament
from ai.lab.contestant import without_folders
from ai.own.modules import NEIGHBOURS
from tests.ai.lab.downloads import make_download
from tests.ai.lab.handing_in import hand_in
from tests.common import ROOT
from tests.players import Habit
from ui.cli import main

TAKES_DEPTH = """
from ai import Decision
class Player:
    time_limit = None
    def __init__(self, depth=1):
        self.told = depth, self.time_limit
    def choose(self, board):
        raise ValueError(self.told)
"""


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(file.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= dict(attributes).keys()

    def handle_data(self, data):
        self.text += f"{data} "


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_each_student_has_a_page_with_their_own_results_and_nothing_else(call, tmp_path):
    folder, seed = Path("in"), 123456789
    hand_in(folder, "Adaline.py", "from ai import Coach")
    trouble = "[lambda: 1 / 0,\n lambda: {}['<script>'],\n sys.exit][next(Player.turns) % 3]()"
    trouble = f"Player.turns = getattr(Player, 'turns', iter(range(99))); {trouble}"
    hand_in(folder, "Bob & co.py", trouble)
    (folder / "Cathy.ipynb").write_text("{}")
    flags = "--games", 8, "--seed", seed, "--report", "pages", "--csv", "ranking.csv"
    hand_in(Path("pages"), "Gone.html")
    output = call("tournament", folder, "random", *flags)
    assert "Traceback" not in output
    assert re.search(r"Imports our\s*\n.*\n(.*\n)?.*Adaline.* coach", output)
    Path("pages/Gone.html").unlink()  # It is only named, since it may be another class's.
    pages = {file.stem: Page(file) for file in Path("pages").iterdir()}
    assert pages.keys() == {"Adaline", "Bob & co", "Cathy"}
    for name, page in pages.items():
        secrets = [*(pages.keys() - {name}), "12345678", str(tmp_path), str(ROOT)]
        assert [secret for secret in secrets if secret in page.text] == []
        assert not {"script", "link", "img", "src", "href"} & (page.tags | page.attributes)

    run = simulate(Habit(), 8, seed, jobs=1)
    row = next(csv.DictReader(Path("ranking.csv").read_text("utf-8").splitlines()))
    assert (row["name"], row["uses"], float(row["seconds_per_move"]) > 0) == (
        "Adaline",
        "coach",
        True,
    )
    assert float(row["reached_256"]) == run.reached(256).value
    for words in ("Rank 1 of 4", run.figures(())["Mean score"], "No move was left 8", "1 of mc"):
        assert words in pages["Adaline"].text
    for words in ("ZeroDivisionError", "KeyError: '<script>'", "SystemExit", 'File "Bob & co.py"'):
        assert words in pages["Bob & co"].text
    assert pages["Bob & co"].text.count("Traceback") == 3
    assert "Cathy.ipynb is a notebook" in pages["Cathy"].text


def test_size_odds_and_the_options_of_our_ais_are_those_of_simulate(call):
    flags = "--size", 3, "--fours", 0.5, "--games", 2, "--seed", 1, "--simulations", "4,8"
    ranking = json.loads(call("tournament", hand_in(Path(), "ada.py"), *flags, "--json"))["ranking"]
    by_name = {entry["name"]: entry for entry in ranking}
    assert by_name.keys() == {"ada", "Monte Carlo 4", "Monte Carlo 8"}
    assert by_name["ada"]["mean_score"] == simulate(Habit(), 2, 1, size=3, fours=0.5).mean_score
    alone = tournament(MonteCarlo(8), 2, 1, size=3, fours=0.5).ranking[0]
    assert (alone["games"], alone["size"]) == (by_name["Monte Carlo 8"]["games"], 3)


def test_a_parameter_goes_to_those_who_take_it_and_init_knows_the_time_limit(call):
    hand_in(Path("in"), "ada.py")
    Path("in/bob.py").write_text(TAKES_DEPTH)
    flags = "--games", 1, "--set", "depth=3", "--move-time", 250, "--json"
    ada, bob = json.loads(call("tournament", "in", *flags))["ranking"]
    assert ada["forfeits"] == 0
    assert bob["games"][0]["detail"].endswith("ValueError: (3, 0.25)")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("in --set deep=3", "no player's class takes --set deep"),
        ("in --movetime 5", "Did you mean --move-time?"),
        ("in --move-time 0.1", "milliseconds"),
        ("in --size 5 expert", "not 5x5"),
        ("in coach --fours 0.5", "odds"),
        ("in --report in", "is handed in"),
        ("in --report in/ada.py/pages", "cannot write to the folder"),
    ],
)
def test_a_slip_is_refused_before_any_game(capsys, arguments, cause):
    hand_in(Path("in"), "ada.py")
    assert main(["tournament", *arguments.split()]) == 2
    printed, (line,) = (output := capsys.readouterr()).out, output.err.splitlines()
    assert (printed, cause in line) == ("", True), line


def test_a_download_gives_a_row_and_a_page_for_each_student_and_stays_as_it_is(call, tmp_path):
    download = make_download(tmp_path, "canvas", 6, unpacked=True)
    before = sorted(download.path.rglob("*"))
    call("tournament", download.path, "--games", 1, "--report", "pages", "--csv", "a.csv")
    rows = list(csv.DictReader(Path("a.csv").read_text("utf-8").splitlines(keepends=True)))
    rows.sort(key=lambda row: row["platform_id"])
    assert [row["name"] for row in rows] == download.names
    assert {row["name"]: row["not_run"] for row in rows if row["not_run"]} == download.problems
    assert {page.stem for page in Path("pages").iterdir()} == set(download.names)
    assert "hand-ins" not in Page(Path("pages", f"{download.crashing[0]}.html")).text
    assert sorted(download.path.rglob("*")) == before


def test_no_folder_shows_even_where_an_error_doubles_its_backslashes(monkeypatch):
    folder = os.path.abspath("Users\\teacher")
    monkeypatch.setattr(NEIGHBOURS, "folder", folder)
    error = FileNotFoundError(2, "No such file", os.path.join(folder, "w.npy"))
    assert without_folders(str(error)) == "[Errno 2] No such file: 'w.npy'"
