import csv
import json
import ntpath
import os
import subprocess
import sys
from pathlib import Path

import pytest

from ai import MonteCarlo, simulate
from ai.own.code import REFERENCE
from ai.player import RandomPlayer
from ai.registry import describe
from game import Board, Game
from game.formats.record import write_record
from tests.common import ROOT, played
from tests.support import MIDDLE, STUDENTS_FILE, run, run_json
from ui.cli import main, parse
from ui.core.players.choosing import named_players, names_in
from ui.launcher.content.player_form import players_in, playouts_in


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
        values = {move: float(value) for move, value in json.loads(result)["values"].items()}
        assert (values, "thinking" in aside) == ({"left": 7, "up": float("-inf")}, True)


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
        ("--ai", "{}", "defines several players"),
        ("--ai", "mine", "FILE.py:name"),
        ("--playout", "{}", "FILE.py:name"),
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


def test_an_infinite_value_shows_in_a_hint_and_leaves_its_json_valid(file, call):
    file.write_text("def wary(board, rng): return float('-inf') if board[0, 3] else 2")
    hint = "hint", MIDDLE, "--simulations", "8", "--playout", f"{file}:wary"
    assert "-inf" in call(*hint)
    values = json.loads(call(*hint, "--json"), parse_constant=pytest.fail)["values"]
    assert (values["right"], values["left"]) == ("-inf", 2)


@pytest.mark.parametrize("result", ["-1000", "float('inf')"])
def test_a_judge_must_give_further_points(file, capsys, tmp_path, result):
    (path := tmp_path / "game.json").write_text(write_record(played(Game.new(seed=1), 5)))
    file.write_text(f"def odd(board, rng): return {result}")
    assert main(["review", str(path), "--simulations", "4", "--playout", f"{file}:odd"]) == 2
    assert "cannot judge" in capsys.readouterr().err


TUNABLE = """
from dataclasses import dataclass
from ai import Decision

@dataclass
class Mine:
    depth: int = 2
    score: object = None

    def choose(self, board):
        moves = board.legal_moves()
        return Decision(moves[self.depth % len(moves)], dict(zip(moves, (0.31, 0.29, 0, 0))))
"""


def test_set_sweeps_parameters_and_labels_csv_and_json_carry_them(tmp_path):
    (tmp_path / "a.py").write_text(TUNABLE)
    flags = "--ai", "random,a.py:Mine", "--set", "depth=0,1", "--set", "score=(1, 2),wide"
    result = run(
        "simulate", *flags, "--games", 2, "--seed", 1, "--json", "--csv", "a.csv", cwd=tmp_path
    )
    ours, *runs = json.loads(result.stdout)["runs"]
    expected = [{"depth": d, "score": s} for d in (0, 1) for s in ([1, 2], "wide")]
    assert (ours["parameters"], [each["parameters"] for each in runs]) == ({}, expected)
    assert runs[0]["games"] == runs[1]["games"] != runs[2]["games"]
    assert runs[0]["seconds_per_move"] > 0
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text("utf-8").splitlines()))
    assert ("1", "wide", "a.py:Mine depth=1 score=wide") in {
        (row["depth"], row["set_score"], row["name"]) for row in rows
    }


def test_an_own_players_depth_is_in_the_csv_and_its_small_values_keep_their_digits(tmp_path):
    (tmp_path / "a.py").write_text(TUNABLE)
    run("simulate", "--ai", "a.py:Mine", "--games", 1, "--csv", "a.csv", cwd=tmp_path)
    (row,) = csv.DictReader((tmp_path / "a.csv").read_text("utf-8").splitlines())
    hint = run("hint", MIDDLE, "--ai", "a.py:Mine", "--set", "depth=0", cwd=tmp_path).stdout
    assert (row["depth"], "0.290" in hint, "Further points" in hint) == ("2", True, False)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--set", "deep=1"], "no player's class takes --set deep; "),
        (["--set", "depth"], "NAME=VALUE"),
        (["--set", "depth=1,000"], "write 1000"),
        (["--set", "depth=1", "--set", "depth=2"], "given twice"),
        (["--set", "seed=1"], "use --seed"),
        (["--set", "depth=1", "--ai", "random"], "random takes none"),
        (["--set", f"depth={','.join(map(str, range(65)))}"], "at most 64"),
    ],
)
def test_a_slip_in_set_gets_one_line(tmp_path, capsys, flags, cause):
    (tmp_path / "a.py").write_text(TUNABLE)
    assert main(["simulate", "--ai", f"{tmp_path / 'a.py'}:Mine", *flags]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


@pytest.mark.parametrize("place", ["import helper\n{}", "{}\n  import helper"])
def test_players_in_one_batch_each_get_their_own_helper(tmp_path, place):
    start = "import ai\nclass P:\n def choose(self, board):"
    choose = "\n  return ai.Decision(board.legal_moves()[helper.PICK])"
    for name, pick in (("a", 0), ("b", -1)):
        (tmp_path / name).mkdir()
        (tmp_path / name / "helper.py").write_text(f"PICK = {pick}")
        (tmp_path / name / "player.py").write_text(place.format(start) + choose)

    def games(names):
        flags = "--ai", ",".join(f"{name}/player.py:P" for name in names), "--seed", 1, "--jobs", 1
        result = run("simulate", *flags, "--games", 3, "--json", cwd=tmp_path)
        return [each["games"] for each in json.loads(result.stdout)["runs"]]

    first, second = games("ab")
    assert [first] == games("a") != [second]


def test_a_file_with_the_name_of_one_of_our_packages_harms_nothing_or_is_named(tmp_path):
    for name in ("game.py", "random.py"):
        (tmp_path / name).write_text("def mine(): pass")
    (tmp_path / "a.py").write_text(TUNABLE)
    assert run("simulate", "--ai", "a.py:Mine", "--games", 2, cwd=tmp_path).returncode == 0
    (tmp_path / "a.py").write_text(f"from game import mine\n{TUNABLE}")
    assert (
        f"rename {tmp_path / 'game.py'}"
        in run("hint", MIDDLE, "--ai", "a.py:Mine", cwd=tmp_path).stderr
    )
    (tmp_path / "random.py").unlink()
    (tmp_path / "script.py").write_text("from ai import simulate")
    installed = os.environ | {"PYTHONPATH": str(ROOT)}
    command = [sys.executable, tmp_path / "script.py"]
    script = subprocess.run(command, capture_output=True, text=True, env=installed)
    assert f"rename {tmp_path / 'game.py'}" in script.stderr


def test_a_parameter_goes_to_each_player_that_takes_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, parameter in (("deep.py", "depth=1"), ("wide.py", "rounds=1")):
        Path(name).write_text(
            f"class A:\n def __init__(s, {parameter}): pass\n def choose(s, b): 0"
        )
    flags = {"ai": "deep.py,wide.py,expert,random", "set": ["depth=2,3", "rounds=9"]}
    assert [str(describe(each).label) for each in named_players(flags, Board.empty(4), True)] == [
        "deep.py:A depth=2",
        "deep.py:A depth=3",
        "wide.py:A rounds=9",
        "Expert depth 2",
        "Expert depth 3",
        "Random",
    ]


@pytest.mark.parametrize("given", [["a.weights,b,c.weights"], ["a.weights", "b", "c.weights"]])
def test_weights_may_be_several_files(tmp_path, monkeypatch, given):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("ai.expert.player.checked_path", lambda path, _: path)
    names = ["a.weights", "b", "c.weights", "d,e.weights"]
    for name in names:
        Path(name).touch()
    options = parse(["simulate", "--weights", *given, "--weights", "d,e.weights"])
    players = named_players(vars(options), Board.empty(4), lists=True)
    assert [str(describe(each).label) for each in players] == [f"Expert {name}" for name in names]


@pytest.mark.parametrize(
    ("slip", "advice"),
    [("board[0][0]", "board[0, 0]"), ("0.8 * self.time_limit", "time_limit = 0.1")],
)
def test_a_slip_in_choose_ends_at_the_students_line_with_advice(tmp_path, capsys, slip, advice):
    code = f"class A:\n time_limit = None\n def choose(self, board): return {slip}"
    (file := tmp_path / "mine.py").write_text(code)
    assert main(["hint", MIDDLE, "--ai", str(file)]) == 2
    message = capsys.readouterr().err
    assert (advice in message, message.count("File "), slip in message) == (True, 1, True)


def test_a_search_that_never_stops_has_a_short_traceback(tmp_path, capsys):
    code = "class A:\n def choose(s, b): return s.again(b)\n def again(s, b): return s.choose(b)"
    (file := tmp_path / "mine.py").write_text(code)
    assert main(["hint", MIDDLE, "--ai", str(file)]) == 2
    message = capsys.readouterr().err
    assert (message.count('mine.py", line'), "more calls" in message) == (16, True)


def test_nothing_else_in_our_clone_hides_a_file_beside_the_player(file):
    names = "benchmarks", "desktop", "examples", "main", "tests", "tools"
    for name in names:
        (file.parent / f"{name}.py").write_text("IS_MINE = True")
    checks = "".join(f"from {name} import IS_MINE\n" for name in names)
    file.write_text(f"{STUDENTS_FILE}\n{checks}", "utf-8")
    assert run_json("hint", MIDDLE, "--ai", f"{file}:Mine")["move"]
