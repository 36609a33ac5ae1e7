"""What `simulate` and `tournament` write, and what becomes of the files that were there before."""

import errno
import os
import shutil
import stat
import subprocess
import sys
import warnings
from itertools import pairwise
from pathlib import Path

import pytest

from ai import simulate
from ai.lab.games import Result
from ai.lab.runs import Run
from ai.player import RandomPlayer
from ai.registry import Description
from tests.common import MAIN
from tests.support import STUDENTS_FILE, full_disk, lines_so_far, run, wait_for
from ui import charts
from ui.cli import main
from ui.core.themes import THEMES

RANDOM = ["simulate", "--ai", "random", "--games", "3", "--jobs", "1"]
posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX's files")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (folder := tmp_path / "work").mkdir()
    monkeypatch.chdir(folder)
    for name in ("a.csv", "a.svg"):
        Path(name).write_text("earlier")
    (tmp_path / "mine.py").write_text(STUDENTS_FILE)
    return folder


def contents(folder):
    return {file.name: file.read_text("utf-8") for file in folder.iterdir()}


def test_a_player_that_fails_at_once_changes_no_file(folder):
    for sheet in ("a.csv", "new.csv"):
        arguments = ["--ai", "../mine.py:Failing", "--jobs", "1", "--csv", sheet, "--plot", "a.svg"]
        assert main(["simulate", *arguments]) == 2
    assert contents(folder) == {"a.csv": "earlier", "a.svg": "earlier"}


def test_a_batch_that_is_cut_short_is_kept_beside_the_earlier_files(folder, capsys, monkeypatch):
    def two_games(*_, **__):
        yield from [(0, Result(seed, 100, 16, 20, True, 0.1)) for seed in (1, 2)]
        raise KeyboardInterrupt

    monkeypatch.setattr("ui.commands.simulate.play_all", two_games)
    Path("a.unfinished.csv").write_text("earlier")
    assert main([*RANDOM, "--csv", "a.csv", "--plot", "a.svg"]) == 130
    files = contents(folder)
    assert len(files.pop("a.unfinished-2.csv").splitlines()) == 3
    assert "<svg" in files.pop("a.unfinished.svg")
    assert files == dict.fromkeys(["a.csv", "a.svg", "a.unfinished.csv"], "earlier")
    assert "so far are in a.unfinished-2.csv" in capsys.readouterr().err


def listing():
    return list(os.scandir())


def test_a_killed_tournament_leaves_the_players_that_had_finished(folder):
    Path("slow.py").write_text("import time; time.sleep(99)\nclass A:\n def choose(s, b): pass")
    arguments = ["tournament", "random", "slow.py", "--games", "2", "--csv", "a.csv"]
    with subprocess.Popen([*MAIN, *arguments]) as command:
        # Windows could not replace the file while we had it open, so only its folder is read.
        wait_for(lambda: any(e.name == "a.unfinished.csv" and e.stat().st_size for e in listing()))
        command.kill()
    assert Path("a.csv").read_text() == "earlier"
    assert "1,random," in Path("a.unfinished.csv").read_text()


@posix
def test_a_whole_run_replaces_the_file_behind_a_link_and_keeps_it_private(folder):
    Path("link.csv").symlink_to("a.csv")
    Path("a.csv").chmod(0o600)
    assert main([*RANDOM, "--csv", "link.csv"]) == 0
    assert (lines_so_far(Path("a.csv")), stat.S_IMODE(os.stat("a.csv").st_mode)) == (4, 0o600)
    assert (Path("link.csv").is_symlink(), len(contents(folder))) == (True, 3)


@posix
def test_the_lines_can_go_down_a_pipe(folder):
    assert run(*RANDOM, "--csv", "/dev/stdout").stdout.count("random,,,4,") == 3


@pytest.mark.parametrize("command", [RANDOM, ["tournament", "random", "--games", "1"]])
def test_results_go_elsewhere_if_their_file_is_held_open(folder, capsys, monkeypatch, command):
    def as_on_windows(draft, target, replace=Path.replace):
        if target.name == "a.csv":
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    assert main([*command, "--csv", "a.csv", "--plot", "a.svg"]) == 2
    output, errors = capsys.readouterr()
    files = contents(folder)
    assert files.keys() == {"a.csv", "a.new.csv", "a.svg"}
    assert (files["a.csv"], "random" in files["a.new.csv"]) == ("earlier", True)
    assert ("<svg" in files["a.svg"], "Mean score" in output) == (True, True)
    assert errors.endswith("saved as a.new.csv.\nmc2048: cannot write a.csv: Access is denied\n")


def test_results_go_to_the_data_folder_if_theirs_has_gone(folder, home, capsys, monkeypatch):
    monkeypatch.setattr("ui.terminal.print_standings", lambda *_, **__: shutil.rmtree("usb"))
    Path("usb").mkdir()
    outputs = ["--csv", "usb/a.csv", "--plot", "usb/a.svg"]
    assert main(["tournament", "random", "--games", "1", *outputs]) == 2
    assert contents(home).keys() == {"a.new.csv", "a.new.svg"}
    assert capsys.readouterr().err.count(f"is saved as {home}") == 2


def test_a_full_disk_costs_no_earlier_file(folder):
    results = simulate(RandomPlayer(), 30, 1, max_moves=5, jobs=1)
    figure = charts.chart_of(results)
    for write in (lambda: results.write_csv("a.csv"), lambda: charts.save(figure, Path("a.svg"))):
        with full_disk(), pytest.raises(OSError, match="too large"):
            write()
    assert contents(folder) == {"a.csv": "earlier", "a.svg": "earlier"}


@pytest.mark.parametrize("name", ["none/a.csv", ".", "a" * 250 + ".csv", "../mine.py"], ids=len)
def test_a_file_that_cannot_be_written_is_refused_before_the_games(folder, capsys, name):
    assert main(["tournament", "random", "--games", "9999999", "--csv", name]) == 2
    assert "write" in capsys.readouterr().err
    assert len(contents(folder)) == 2


def test_a_name_in_a_message_stays_text(capsys):
    assert main(["tournament", "a\x1b[2J"]) == 2
    assert capsys.readouterr().err.endswith("named a\\x1b[2J\n")


def test_the_tiles_under_a_narrow_chart_do_not_run_together():
    games = [Result(1, 100, tile, 20, True, 0.1) for tile in (64, 4096)]
    figure, panels = charts.new_figure(look := charts.ChartLook(THEMES["light"]), 2, (5.4, 2.4))
    for axes in panels:
        charts.draw_tile_rates(axes, [Run(Description("random"), 4, games=games)], look)
    figure.draw_without_rendering()
    boxes = [label.get_window_extent() for label in panels[0].get_xticklabels()]
    assert len(boxes) == 7
    assert all(left.x1 < right.x0 for left, right in pairwise(boxes))


@pytest.mark.parametrize("draw", [charts.ranking_chart, charts.results_chart])
def test_a_chart_draws_no_box_for_any_name(draw):
    games = [Result(seed, 100 * seed, 16, 20, True, 0.1) for seed in (1, 2)]
    runs = [Run(Description(name), games=games) for name in ("李雷", "a\x1b", "\U000e0fff$x_$")]
    with warnings.catch_warnings(action="error"):  # matplotlib warns of each missing glyph
        charts.figure_bytes(draw(runs, THEMES["light"]), 50)


def test_a_character_that_our_font_lacks_is_drawn_in_another_or_else_as_its_code():
    only_in_other_fonts = "\N{MATHEMATICAL BOLD SCRIPT CAPITAL A}"  # matplotlib's STIX has it
    texts, settings = charts.with_fonts([f"a{only_in_other_fonts}", "\U000e0fff"])
    assert texts == [f"a{only_in_other_fonts}", "\\U000e0fff"]
    assert (settings["fontfamily"][0], len(settings["fontfamily"])) == (charts.FAMILY, 2)
