import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from loky.backend.queues import Queue

from ai import Decision, MonteCarlo, simulate
from ai.lab import batch
from ai.lab.executors import processes
from ai.lab.games import GameSetup, PlayedGame, Result
from ai.lab.runs import Run, large_tiles
from ai.lab.statistics import margin_of, wilson
from ai.player import RandomPlayer
from ai.registry import Description
from game import Board, Game
from tests.common import ROOT, played
from tests.players import Habit
from tests.support import LEFT


def outcomes(run):
    return [game[:5] for game in run.games]


def test_a_game_depends_on_its_seed_and_the_player_alone():
    player = MonteCarlo(8)
    here = outcomes(simulate(player, 4, seed=10, jobs=1))
    assert outcomes(simulate(player, 4, seed=10, jobs=3)) == here
    with ThreadPoolExecutor(2) as threads:
        assert outcomes(simulate(player, 2, seed=12, executor=threads)) == here[2:]
    game = played(Game.new(seed=11), player=MonteCarlo(8, seed=11))
    assert here[1] == (11, game.score, game.board.max_tile, game.moves, True)
    assert player.seed == 0


def test_a_player_with_a_memory_starts_each_game_afresh():
    class Counting:
        calls = 0

        def choose(self, board):
            self.calls += 1
            return Decision(board.legal_moves()[self.calls % len(board.legal_moves())])

    assert outcomes(simulate(Counting(), 3, 0, jobs=1)) == outcomes(
        simulate(Counting(), 3, 0, jobs=2)
    )


def test_a_students_script_needs_no_main_guard(tmp_path):
    (script := tmp_path / "mine.py").write_text(
        f"import sys; sys.path.insert(0, {str(ROOT)!r})\n"
        "from ai import Decision, simulate\n"
        "class First:\n"
        "    def choose(self, board): return Decision(board.legal_moves()[0])\n"
        "run = simulate(First(), games=5, jobs=2)\n"
        "print(run.ai, len(run.games))\n"
    )
    assert subprocess.check_output([sys.executable, script], text=True).strip() == "First 5"


def test_the_move_limit_the_size_and_the_progress_callback():
    seen = []
    run = simulate(Habit(), 2, size=6, max_moves=30, jobs=1, progress=seen.append)
    assert [(game.moves, game.over) for game in seen] == [(30, False)] * 2
    assert (run.games, run.size) == (seen, 6)


def test_an_illegal_move_is_named():
    class Stubborn:
        def choose(self, board):
            return Decision(LEFT)

    with pytest.raises(ValueError, match=r"no legal move \(seed 3"):
        simulate(Stubborn(), 1, seed=3)


def test_a_game_waits_for_the_earlier_seeds(monkeypatch):
    last_has_ended = threading.Event()

    def play(player, seed, setup, is_saved):
        if seed == 0:
            assert last_has_ended.wait(30)
        if seed == 19:
            last_has_ended.set()
        return PlayedGame(Result(seed, 0, 0, 0, True, 0), setup.board)

    monkeypatch.setattr(batch, "play", play)
    with ThreadPoolExecutor(2) as pool:
        games = batch.play_all(
            [Habit()], range(20), GameSetup(Board.empty(4)), jobs=2, executor=pool
        )
        assert [game.seed for _, game in games] == list(range(20))


def test_the_control_scores_what_random_play_is_known_to():
    run = simulate(RandomPlayer(), 600, seed=0)
    assert abs(run.mean_score - 1095) < 1.5 * run.margin


def test_the_figures():
    games = [(100, 8), (200, 16), (300, 16), (400, 64), (1000, 64)]
    run = Run(
        Description("x"), games=[Result(n, *game, 10, True, 0.5) for n, game in enumerate(games)]
    )
    assert (run.mean_score, run.median_score, run.best.seed) == (400, 300, 4)
    assert run.margin == pytest.approx(438.9, abs=0.1)
    assert (run.reached(16).value, run.seconds_per_move) == (0.8, 0.05)
    assert large_tiles([run]) == [8, 16, 32, 64]
    assert Run(Description("x"), games=run.games[:1]).margin is None


def test_intervals_match_the_published_tables():
    # The standard error of one 1 among zeros is 1 / count, which leaves Student's t.
    assert [margin_of([1] + [0] * n) * (n + 1) for n in (5, 10, 30, 1000)] == pytest.approx(
        [2.571, 2.228, 2.042, 1.962], abs=0.002
    )
    assert wilson(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=1e-4)  # Newcombe, 1998
    assert wilson(0, 20)[1:] == pytest.approx((0, 0.1611), abs=1e-4)


def test_a_pool_leaves_no_thread_for_the_exit_to_cut_short(monkeypatch):
    is_awaited = threading.Event()

    def ending_only_when_awaited(*arguments, feed=Queue._feed):
        feed(*arguments)
        is_awaited.wait(30)

    def join(thread, timeout=None, join=threading.Thread.join):
        if thread.name == "QueueFeederThread":
            is_awaited.set()
            timeout = None  # or a busy machine would fail the test
        join(thread, timeout)

    monkeypatch.setattr(Queue, "_feed", staticmethod(ending_only_when_awaited))
    monkeypatch.setattr(threading.Thread, "join", join)
    before = set(threading.enumerate())
    with processes(2) as pool:
        pool.submit(int).result()
    assert set(threading.enumerate()) <= before
