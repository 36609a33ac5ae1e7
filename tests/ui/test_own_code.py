import csv
import json
import ntpath
import sys

import pytest

from ai import MonteCarlo, simulate
from ai.own.code import REFERENCE
from ai.player import RandomPlayer
from benchmarks.common import played
from game import Game
from game.formats.record import write_record
from tests.support import MIDDLE, STUDENTS_FILE, run, run_json
from ui.cli import main
from ui.core.players import names_in
from ui.launcher.picker import players_in, playouts_in


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (folder := tmp_path / "Doe, Zoë's work").mkdir()
    (folder / "random.py").write_text("raise SystemExit('shadowed')")
    (path := folder / "my ai.py").write_text(STUDENTS_FILE, "utf-8-sig", newline="\r\n")
    return path


def test_a_player_and_a_playout_are_named_in_lists_and_play_on_several_jobs(file):
    flags = ["--ai", f"random,{file}:Mine,montecarlo", "--playout", f"random,{file}:room"]
    runs = run_json("simulate", *flags, "--simulations", 4, "--games", 3, "--seed", 1)["runs"]
    assert [(each["ai"], each["playout"]) for each in runs] == [
        ("random", None),
        (f"{file}:Mine", None),
        ("montecarlo", "random"),
        ("montecarlo", f"{file}:room"),
    ]
    assert runs[1]["games"] == runs[0]["games"]  # so each game's copy had its seed
    player = MonteCarlo(4, playout=lambda board, _: 100 * len(board.empty_cells()))
    assert runs[3]["mean_score"] == simulate(player, 3, 1, jobs=1).mean_score


def test_hint_takes_a_file_or_a_module_and_keeps_its_prints_out_of_the_result(
    file, capsys, monkeypatch
):
    monkeypatch.chdir(file.parent)
    (file.parent / "course").mkdir()
    (file.parent / "course" / "week.py").write_text(STUDENTS_FILE)
    for name in ("my ai.py:Valuing", "course.week:Valuing"):
        assert main(["hint", MIDDLE, "--ai", name, "--json"]) == 0
        result, aside = capsys.readouterr()
        assert (json.loads(result)["values"], "thinking" in aside) == ({"left": 7}, True)


def test_a_drive_letter_is_no_name():
    path = ntpath.join("C:\\", "My, files", "a.py")
    assert names_in(f"Random, {path}:A,{path}:B", "--ai", ["random"]) == [
        "random",
        f"{path}:A",
        f"{path}:B",
    ]
    assert REFERENCE.fullmatch(f"{path}:A").groups() == (path, "A")


@pytest.mark.parametrize("command", [["simulate", "--games", 2], ["hint", MIDDLE]])
@pytest.mark.parametrize(("flag", "name"), [("--ai", "Failing"), ("--playout", "failing")])
def test_an_error_shows_their_traceback_the_board_and_the_seed(file, command, flag, name):
    result = run(*command, flag, f"{file}:{name}", "--seed", 70)
    message, _, traceback = result.stderr.partition("Traceback")
    assert (result.returncode, "The seed was 7" in message, message.count(" 0") > 4) == (
        2,
        True,
        True,
    )
    assert traceback.count("File ") == traceback.count("my ai.py") == 2
    assert "raise OwnError" in traceback
    assert traceback.endswith("OwnError: 1 2\n")


@pytest.mark.parametrize(
    ("flag", "name", "cause"),
    [
        ("--ai", "{}:Stubborn", "my ai.py:Stubborn chose Direction.DOWN, which is no legal move"),
        ("--ai", "{}:Nobody", "has nothing named Nobody"),
        ("--ai", "{}:room", "is no player"),
        ("--ai", "{}", "FILE.py:name"),
        ("--ai", "gone.py:Mine", "cannot read"),
        ("--ai", "no.such:Mine", "no module 'no.such'"),
        ("--playout", "{}:LIMIT", "is no playout"),
        ("--playout", "wise", "random, plain, greedy, corner or FILE.py:name"),
    ],
)
def test_a_slip_gets_one_line(file, capsys, flag, name, cause):
    assert main(["hint", "0 0 0/0 0 0/2 4 8", flag, name.format(file)]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_a_syntax_error_names_its_line(file, capsys):
    file.write_text("x = 1\nclass Mine\n")
    assert main(["hint", MIDDLE, "--ai", f"{file}:Mine"]) == 2
    assert 'my ai.py", line 2' in capsys.readouterr().err
    with pytest.raises(ValueError, match=r"line 2 of my ai\.py"):
        players_in(str(file))


def test_the_launcher_lists_what_a_file_offers_without_running_it(file):
    file.write_text(f"{STUDENTS_FILE}\nraise SystemExit")
    assert f"{file}:Mine" in players_in(str(file))
    assert playouts_in(str(file)) == [f"{file}:failing", f"{file}:room"]


def test_no_record_can_name_code(tmp_path):
    (trap := tmp_path / "trap.py").write_text("open(__file__ + '.ran', 'w')")
    record = json.loads(write_record(played(Game.new(seed=1), 5, RandomPlayer())))
    record |= dict.fromkeys(["ai", "playout", "player"], f"{trap}:Mine")
    (path := tmp_path / "game.json").write_text(json.dumps(record))
    assert main(["review", str(path), "--simulations", "4"]) == 0
    assert not list(tmp_path.glob("*.ran"))


def test_a_name_in_a_csv_stays_text(tmp_path):
    (tmp_path / "=1+2 π.py").write_text(STUDENTS_FILE)
    run("simulate", "--ai", "=1+2 π.py:Mine", "--games", 1, "--csv", "a.csv", cwd=tmp_path)
    (game,) = csv.DictReader((tmp_path / "a.csv").read_text("utf-8").splitlines())
    assert game["ai"] == "'=1+2 π.py:Mine"


def test_two_versions_each_get_their_own_neighbours(file, capsys):
    for version in ("LEFT", "RIGHT"):
        (folder := file.parent / version).mkdir()
        (folder / "liked.py").write_text(f"from game import Direction; MOVE = Direction.{version}")
        (folder / "bot.py").write_text(
            "import ai, liked\nclass Bot:\n def choose(self, _): return ai.Decision(liked.MOVE)"
        )
        main(["hint", MIDDLE, "--ai", f"{folder / 'bot.py'}:Bot", "--json"])
        assert json.loads(capsys.readouterr().out)["move"] == version.lower()


def test_a_script_with_no_main_guard_is_told_so(file, capsys):
    file.write_text(f"{STUDENTS_FILE}\nimport ai; ai.simulate(Mine())")
    assert main(["hint", MIDDLE, "--ai", f"{file}:Mine"]) == 2
    assert 'put that under if __name__ == "__main__"' in capsys.readouterr().err


def test_a_player_may_hold_what_cannot_be_copied(file):
    file.write_text(f"{STUDENTS_FILE}\nclass Odd(Mine):\n def __init__(s): s.it = __import__('os')")
    assert main(["hint", MIDDLE, "--ai", f"{file}:Odd"]) == 0


def test_a_judge_must_give_further_points(file, capsys, tmp_path):
    (path := tmp_path / "game.json").write_text(write_record(played(Game.new(seed=1), 5)))
    file.write_text("def negative(board, rng): return -1000")
    assert main(["review", str(path), "--simulations", "4", "--playout", f"{file}:negative"]) == 2
    assert "cannot judge" in capsys.readouterr().err
