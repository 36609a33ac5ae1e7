import csv
import json
import re
import signal
import subprocess
import sys
from dataclasses import dataclass

import psutil
import pytest

from ai import Decision, simulate, tournament
from ai.lab import referee
from ai.lab.games import Result
from ai.lab.standings import Standings, TournamentRun
from ai.registry import Description
from tests.ai.lab.handing_in import hand_in
from tests.common import MAIN
from tests.players import Habit
from tests.support import run, wait_for

BROKEN = {
    "crashes": ("1 / 0", "error", "ZeroDivisionError"),
    "warns": ("import warnings; warnings.warn('slow'); 1 / 0", "error", "It had warned: slow"),
    "exits": ("sys.exit(3)", "error", "SystemExit: 3"),
    "dies": ("os._exit(1)", "error", "Its process ended"),
    "asks": ("input()", "error", "EOFError"),
    "loops": ("while True: pass", "time", "of CPU time|no answer"),
    "sleeps": ("time.sleep(600)", "time", "no answer"),
    "gives_up": ("return Decision(None)", "illegal", "not a Decision with a Direction"),
}


def scores(games):
    return [game["score"] for game in games]


def test_each_kind_of_trouble_forfeits_at_the_score_so_far_and_the_rest_play_on(tmp_path):
    for name, (trouble, _, _) in BROKEN.items():
        hand_in(tmp_path, f"{name}.py", trouble)
    hand_in(tmp_path, "honest.py")
    (tmp_path / "typo.py").write_text("class Player\n")
    flags = "--games", 2, "--seed", 5, "--move-time", 400, "--spare-time", 0, "--jobs", 4
    outputs = "--json", "--csv", tmp_path / "out.csv", "--plot", tmp_path / "out.svg"
    result = run("tournament", tmp_path, *flags, *outputs)
    assert (result.returncode, result.stderr) == (0, "")
    ranking = {entry["name"]: entry for entry in json.loads(result.stdout)["ranking"]}
    honest, typo = ranking.pop("honest"), ranking.pop("typo")
    assert (honest["rank"], honest["forfeits"]) == (1, 0)
    assert scores(honest["games"]) == [game.score for game in simulate(Habit(), 2, 5, jobs=1).games]
    assert [(game["forfeit"], game["moves"]) for game in typo["games"]] == [("error", 0)] * 2
    assert "line 1 of typo.py" in typo["games"][0]["detail"]
    so_far = [game.score for game in simulate(Habit(), 2, 5, max_moves=5, jobs=1).games]
    assert ranking.keys() == BROKEN.keys()
    for name, (_, reason, words) in BROKEN.items():
        games = ranking[name]["games"]
        assert ([game["forfeit"] for game in games], scores(games)) == ([reason] * 2, so_far), name
        assert re.search(words, games[1]["detail"])
    assert 'crashes.py", line 13' in ranking["crashes"]["games"][0]["detail"]
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8").splitlines()))
    assert [(row["rank"], row["name"]) for row in (rows[0], rows[-1])] == [
        ("1", "honest"),
        ("10", "typo"),
    ]
    assert "gives_up" in (tmp_path / "out.svg").read_text()


def test_too_much_memory_forfeits(tmp_path):
    file = hand_in(tmp_path, "swells.py", "self.held = b'x' * 200_000_000")
    (game,) = tournament(file, 1, 1, memory=150, move_time=30_000).ranking[0]["games"]
    assert (game["forfeit"], game["moves"]) == ("memory", 5)
    assert game["detail"].endswith("It used more than 150 MB.")


def test_cheating_gains_nothing(tmp_path):
    hand_in(tmp_path, "honest.py")
    hand_in(tmp_path, "patches.py", "Board.new_tile = Game.move = None; Board.is_over = False")
    hand_in(
        tmp_path,
        "rewrites.py",
        "object.__setattr__(board, 'rows', ((2, 0, 0, 0),) * 4); return Decision(Direction.UP)",
    )
    hand_in(tmp_path, "peeks.py", "raise ValueError((self.seed, self.time_limit, sys.argv[1:]))")
    first, second = (
        {run.name: run for run in tournament(tmp_path, 1, seed, move_time=250).runs}
        for seed in (1, 2)
    )
    assert first["patches"].mean_score == first["honest"].mean_score > first["rewrites"].mean_score
    assert first["rewrites"].best.max_tile <= first["honest"].best.max_tile
    told = {
        runs["peeks"].forfeits[n].detail.splitlines()[-1] for n, runs in ((1, first), (2, second))
    }
    (only,) = told
    assert only.endswith(", 0.25, [])")


def test_waiting_and_loading_are_not_counted_as_thinking(tmp_path):
    burn = "t = time.process_time()\nwhile time.process_time() < t + 0.3: pass\n"
    file = hand_in(tmp_path, "patient.py", "time.sleep(0.2)")
    file.write_text(f"{file.read_text()}\n{burn}")
    assert tournament(file, 1, 1, move_time=100, spare_time=0).ranking[0]["forfeits"] == 0


def test_compiling_in_the_middle_of_a_game_has_an_allowance_of_its_own(tmp_path):
    file = hand_in(tmp_path, "late.py", "MonteCarlo(4, playout=room).choose(board)")
    start = "from ai import MonteCarlo\nfrom ai.compiled import *\nimport ai.compiled.kernel\n"
    playout = "@compiled\ndef room(board, rng): return count_empty(add_tile(board, rng))\n"
    file.write_text(start + playout + file.read_text())
    assert (
        tournament(file, 1, 1, move_time=150, spare_time=0, max_moves=9).ranking[0]["forfeits"] == 0
    )


def test_a_player_that_never_loads_is_waited_for_only_once(tmp_path, monkeypatch):
    monkeypatch.setattr(referee, "LOADING_SECONDS", 1.0)
    file = hand_in(tmp_path, "stuck.py")
    file.write_text(
        f"open({str(tmp_path / 'log')!r}, 'a').write('x')\n{file.read_text()}\nwhile True: pass"
    )
    (entry,) = tournament(file, 5, 1).ranking
    assert [game["forfeit"] for game in entry["games"]] == ["time"] * 5
    assert entry["games"][0]["detail"].startswith("While loading")
    assert len((tmp_path / "log").read_text()) == 1


def test_players_from_python_are_named_ranked_and_refused_an_illegal_move():
    @dataclass
    class Stubborn:
        def choose(self, board):
            return Decision(type(board.legal_moves()[0]).LEFT)

    seen = []
    standings = tournament(
        {"mine": Habit(), "stuck": Stubborn(), "ours": "random"}, 12, 1, progress=seen.append
    )
    assert [record["name"] for record in standings.records()] == ["mine", "ours", "stuck"]
    assert len(seen) == 36
    assert "12 illegal" in str(standings).splitlines()[-1]
    assert "yes, by" in str(standings).splitlines()[1]


def test_a_player_runs_in_its_own_folder(tmp_path, monkeypatch):
    for name in ("ada", "bob"):
        hand_in(tmp_path, f"{name}/player.py", "raise ValueError(open('mine.txt').read())")
        (tmp_path / name / "mine.txt").write_text(f"of {name}")
    monkeypatch.chdir(tmp_path)
    told = {row["name"]: row["detail"].split()[-1] for row in tournament(".", 1, 1).records()}
    assert told == {"ada": "ada", "bob": "bob"}


@pytest.mark.parametrize(
    ("played", "ranked"),
    [((50, 50, 3, 0), [50, 50]), ((40, 45, 0), [40, 40]), ((0, 0), [])],
)
def test_a_stopped_tournament_ranks_only_on_the_same_games(played, ranked):
    games = [Result(seed, 100, 16, 10, True, 0.1) for seed in range(50)]
    runs = [TournamentRun(Description("x"), games=games[:count]) for count in played]
    runs[1].forfeits = {44: referee.Forfeit("time", "late")}
    ranking = Standings(runs).on_shared_games().ranking
    assert [len(entry["games"]) for entry in ranking] == ranked
    assert sum(entry["forfeits"] for entry in ranking) == (50 in ranked)


@pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX signals")
def test_ctrl_c_reports_what_is_done_and_leaves_no_process(tmp_path):
    hand_in(tmp_path, "a.py")
    started = tmp_path / "started"
    child = (
        "import subprocess; subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(99)'])"
    )
    hand_in(tmp_path, "b.py", f"{child}; open({str(started)!r}, 'w'); time.sleep(99)")
    flags = ["--games", "2", "--jobs", "1", "--move-time", "99000"]
    command = psutil.Popen(
        [*MAIN, "tournament", tmp_path, *flags],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )
    wait_for(started.exists)
    children = command.children(recursive=True)
    command.send_signal(signal.SIGINT)
    out, errors = command.communicate(timeout=30)
    assert (command.returncode, errors) == (
        130,
        "Stopped. The ranking is of 2 games each. These had played fewer, and are left out: b\n",
    )
    assert out.splitlines()[2].split()[:3] == ["1", "a", "2"]
    wait_for(lambda: not any(each.is_running() and each.status() != "zombie" for each in children))
