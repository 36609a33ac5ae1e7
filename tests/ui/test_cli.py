import csv
import io
import json
import os
import signal
import subprocess
import sys

import psutil
import pytest

from game import Game
from game.version import VERSION
from tests.common import MAIN, ROOT, played
from tests.support import (
    MIDDLE,
    OVER,
    board_of,
    lines_so_far,
    real_game,
    run,
    run_json,
    run_python,
    wait_for,
)
from ui.cli import main


def test_hint_reads_text_a_file_or_standard_input(call, tmp_path, monkeypatch):
    (file := tmp_path / "ma grille.txt").write_text(MIDDLE.replace("/", "\n"), "utf-16")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(MIDDLE.encode())))
    first, *others = [json.loads(call("hint", source, "--json")) for source in (MIDDLE, file, "-")]
    assert others == [first, first]
    assert (first["ai"], first["move"]) == ("expert", max(first["values"], key=first["values"].get))
    assert first["rows"] == [list(row) for row in board_of(MIDDLE).rows]


def test_hint_names_its_ai_and_an_option_implies_it(call):
    assert "Monte Carlo 1,000: Slide" in call("hint", MIDDLE, "--simulations", "1,000")
    assert "Monte Carlo 10,000: Slide down" in call("hint", "2 4 8/0 0 0/0 0 0")
    assert "Expert depth 2: the game is over" in call("hint", OVER, "--depth", 2)
    assert json.loads(call("hint", OVER, "--json"))["move"] is None


def test_history_export_and_review(call, store, tmp_path):
    assert call("history") == "No games yet.\n"
    store.save(game := played(real_game()))
    store.save(played(Game.new(3, seed=1), 5))
    practice, real = json.loads(call("history", "--json"))
    assert (practice["id"], practice["practice"], practice["over"]) == (2, True, False)
    assert (real["score"], real["moves"], real["over"]) == (game.score, game.moves, True)
    assert "3×3" in call("history")
    (record := tmp_path / "game.json").write_text(call("export", 1), "utf-16")  # as PowerShell does
    review = json.loads(call("review", record, "--json"))
    assert review == json.loads(call("review", 1, "--json"))
    assert len(review["turns"]) == game.moves
    assert f"Accuracy {review['accuracy']:.0f} of 100" in call("review", 1)
    worst = review["turns"][review["moments"][0] - 1]
    assert (review["ai"], worst["goal"], 0 < worst["chance"] < 1) == ("coach", 2048, True)
    assert worst["reason"].startswith(f"Sliding {worst['played']}")
    by_expert = json.loads(call("review", 1, "--ai", "expert", "--json"))
    assert (by_expert["ai"], by_expert["depth"], len(by_expert["turns"])) == (
        "expert",
        3,
        game.moves,
    )
    assert "Monte Carlo, which is rough" in call("review", 2)
    assert main(["review", "1", "--ai", "random"]) == 2


def test_simulate_compares_players_on_the_same_seeds_and_stores_nothing(tmp_path, home):
    sheet, plot = tmp_path / "games.csv", tmp_path / "chart.png"
    players = ["--ai", "random,montecarlo", "--simulations", "4,8"]
    runs = run_json("simulate", *players, "--games", 3, "--seed", 7, "--csv", sheet, "--plot", plot)
    assert [(each["ai"], each["simulations"]) for each in runs["runs"]] == [
        ("random", None), ("montecarlo", 4), ("montecarlo", 8)
    ]  # fmt: skip
    lines = list(csv.DictReader(sheet.read_text().splitlines()))
    assert (
        ",".join(lines[0])
        == "ai,simulations,depth,size,seed,score,max_tile,moves,over,seconds,playout,name,fours"
    )
    for each in runs["runs"]:
        scores = [game["score"] for game in each["games"]]
        assert [game["seed"] for game in each["games"]] == [7, 8, 9]
        assert each["mean_score"] == pytest.approx(sum(scores) / 3)
        count = str(each["simulations"] or "")
        assert [int(line["score"]) for line in lines if line["simulations"] == count] == scores
    assert plot.read_bytes().startswith(b"\x89PNG")
    assert not home.exists()


def test_the_table_survives_a_narrow_encoding_and_gives_its_drawn_seed(tmp_path):
    options = ["--ai", "random", "--games", 1, "--plot", tmp_path / "one.svg"]
    result = run("simulate", *options, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert f"Seeds from {result.stderr.split()[1]}." in result.stdout
    assert "Mean score" in result.stdout


@pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")
@pytest.mark.parametrize("games_first", [0, 3])
def test_ctrl_c_reports_the_first_seeds_and_leaves_no_process(tmp_path, games_first):
    run("simulate", "--games", 1, "--max-moves", 1)  # or it may first say that it compiles
    sheet = tmp_path / "games.csv"
    options = ["--simulations", "200", "--games", "9999", "--seed", "0", "--json", "--csv", sheet]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*MAIN, "simulate", *options], start_new_session=True, **pipes) as batch:
        wait_for(lambda: lines_so_far(sheet) > games_first)
        workers = psutil.Process(batch.pid).children()
        os.killpg(batch.pid, signal.SIGINT)  # as a terminal does
        output, errors = batch.communicate(timeout=60)
    seeds = [game["seed"] for game in json.loads(output)["runs"][0]["games"]]
    assert seeds == list(range(max(len(seeds), games_first)))
    assert (batch.returncode, len(errors.splitlines())) == (130, 1), errors
    wait_for(lambda: all(map(has_ended, workers)))


@pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")
def test_ctrl_c_waits_until_the_workers_have_started_even_if_another_thread_gets_it():
    code = """
import os, signal, threading, time
from ai.lab.executors import ctrl_c_postponed
threading.Thread(target=time.sleep, args=[9], daemon=True).start()
try:
    with ctrl_c_postponed():
        os.kill(os.getpid(), signal.SIGINT)
        time.sleep(0.1)
        print("started")
except KeyboardInterrupt:
    print("interrupted")
"""
    assert run_python(code).split() == ["started", "interrupted"]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_workers_do_not_outlive_a_killed_batch(tmp_path):
    sheet = tmp_path / "games.csv"
    with subprocess.Popen(
        [*MAIN, "simulate", "--simulations", "40", "--games", "99999", "--csv", sheet]
    ) as batch:
        wait_for(lambda: lines_so_far(sheet) > 1)
        workers = psutil.Process(batch.pid).children(recursive=True)
        batch.kill()
    assert workers
    wait_for(lambda: all(map(has_ended, workers)))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["fly"], "invalid choice"),
        (["hint"], "POSITION"),
        (["hint", "missing.txt"], "Cannot read 'missing.txt'"),
        (["hint", "2 0 0/0 5 0/0 0 0"], "Row 2, column 2"),
        (["hint", "2 0 0/0 0 0/0 0 0", "--ai", "expert"], "only 4x4"),
        (["hint", MIDDLE, "--ai", "random,expert"], "one AI"),
        (["hint", MIDDLE, "--ai", "random", "--depth", "2"], "--depth belongs to"),
        (["hint", MIDDLE, "--weights", "missing.weights"], "Cannot read"),
        (["simulate", "--simulations", "1,000"], "commas"),
        (["simulate", "--games", "0"], "--games"),
        (["simulate", "--seed", str(2**53 - 1), "--games", "2"], "first seed"),
        (["simulate", "--csv", "no/such/folder.csv"], "cannot write"),
        (["simulate", "--plot", "chart.docx"], ".png"),
        (["simulate", "--plot", "a.png", "--csv", "a.png"], "same file"),
        (["watch", "--speed", "nan"], "--speed"),
        (["watch", "--depth", "2", "--size", "5"], "only 4x4"),
        (["play", "--size", "9"], "from 3 to 8"),
        (["play", "--size", "5", "--board", MIDDLE], "--board has 4 rows"),
        (["play", "--game", "5"], "no game 5"),
        (["export", "9" * 30], "whole number"),
        (["learn", "13"], "no lesson '13'; choose 1 to 12, pairs"),
        (["review", "4"], "no game 4"),
        (["replay", "."], "Cannot read '.'"),
        (["train", "--minutes", "-1"], "--minutes"),
        (["train", "--out", str(ROOT / "ai/expert/expert.weights")], "choose another"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(arguments, cause, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(arguments) == 2
    output, errors = capsys.readouterr()
    assert (output, len(errors.splitlines())) == ("", 1)
    assert cause in errors
    assert not [path for path in tmp_path.iterdir() if path.is_file()]


def test_version_and_help():
    assert run("--version").stdout == f"mc2048 {VERSION}\n"
    assert "mc2048 simulate --simulations" in run("--help").stdout


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("command", [[], ["play"]])
def test_no_display_gets_one_line(command):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    result = run(*command, env={k: v for k, v in os.environ.items() if k not in hidden})
    assert result.returncode == 2
    assert result.stderr.startswith("mc2048: There is no display")
    assert len(result.stderr.splitlines()) == 1


def test_no_tk_gets_one_line_and_the_board():
    code = (
        "import sys; sys.modules['tkinter'] = None; sys.stderr = sys.stdout\n"
        "from ui.window import start; from ui.cli import main\n"
        "start.play = lambda store, game: print('board'); main([])"
    )
    advice, board = run_python(code).splitlines()
    assert ("python3-tk" in advice, board) == (True, "board")


def test_hint_each_answers_a_line_at_once_and_goes_on_past_a_bad_one():
    command, pipes = [*MAIN, "hint", "--each", "--simulations", "8"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipes, stdout=pipes, text=True) as bot:

        def answer(line):
            print(line, file=bot.stdin, flush=True)
            return json.loads(bot.stdout.readline())

        assert answer(MIDDLE) == run_json("hint", MIDDLE, "--simulations", 8)
        assert answer("2 0 3/0 0 0/0 0 0")["error"].startswith("Row 1, column 3")
        too_large = "This is larger than 1 MB, so it is not read."
        assert answer("2 " * 1_000_000) == {"error": too_large, "line": 3}
        assert answer("100000002")["rows"] == [[2, 0, 0], [0, 0, 0], [0, 0, 4]]
    assert bot.returncode == 0


def test_hint_each_reads_a_file_as_powershell_saves_it(tmp_path):
    (path := tmp_path / "boards.txt").write_bytes(
        f"{MIDDLE}\r\n100203004560ba87\r\n".encode("utf-16")
    )
    first, second = run("hint", "--each", path, "--ai", "random").stdout.splitlines()
    assert json.loads(first)["rows"] == json.loads(second)["rows"]
