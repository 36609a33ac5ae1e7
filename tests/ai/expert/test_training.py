import os
import signal
import statistics
import subprocess
import sys
import threading
from itertools import count

import numpy as np
import pytest

from ai import Expert, simulate
from ai.expert import training
from ai.expert.network import ExpertNetwork
from ai.expert.player import SHIPPED_WEIGHTS
from ai.expert.search import NETWORKS
from ai.expert.training import open_run, play_game, save_weights
from ai.kernels.bitboard import row_table
from ai.kernels.board_bits import as_bits, as_board, tiles_of
from ai.ntuple.features import Tuples
from ai.ntuple.file import CHECKPOINT
from ai.ntuple.learning import play_turn
from ai.ntuple.self_play import Episode
from ai.ntuple.training import Progress, Training
from ai.ntuple.weights import load_network, open_weights
from tests.ai.ntuple.plain import plain_value
from tests.common import MAIN, ROOT
from tests.support import MIDDLE, OPENING, board_of, lines_so_far, run_json, wait_for
from ui.cli import main


def taught(games):
    run = Training(ExpertNetwork, play_game)
    for _ in range(games):
        run.learn_from_a_game(seed=1)
    return run


def test_a_short_run_improves_repeats_on_one_thread_and_is_saved_as_it_trained(tmp_path):
    run = taught(300)
    scores = list(run.scores)
    assert statistics.fmean(scores[-50:]) > 2.5 * statistics.fmean(scores[:10])
    assert list(taught(30).scores) == scores[:30]

    save_weights(run, path := tmp_path / "mine.weights")
    result = simulate(Expert(1, path), games=40, seed=0, jobs=1)
    assert result.mean_score > 0.75 * statistics.fmean(scores[-50:])
    promised = max(Expert(1, path).choose(board_of(OPENING)).values.values())
    assert result.mean_score == pytest.approx(promised, rel=0.3)

    run.save(checkpoint := tmp_path / "checkpoint")
    back, seen = open_run(checkpoint), run.weights != 0
    assert np.array_equal(back.weights, run.weights)
    assert np.array_equal(back.use[seen], run.use[seen])


@pytest.mark.parametrize(("largest", "is_steered"), [(32, True), (2048, False)])
def test_training_steers_the_largest_tile_into_a_corner_below_2048(largest, is_steered):
    blank = ExpertNetwork.of(np.zeros(sum(ExpertNetwork.table_sizes), np.float32))
    start = board_of(f"0 8 {largest} 0/0 0 0 0/0 0 0 0/0 0 0 0")
    turn = play_turn(
        row_table(), blank, np.ones(1, np.uint64), as_bits(tiles_of(start)), start.fours, 0.0
    )
    assert (as_board(turn.afterstate)[0, 3] == largest) == is_steered


class TinyNetwork(ExpertNetwork):
    tuples = (Tuples(((0, 1),)),)


def test_a_network_with_other_tuples_plays_with_those_and_ours_with_its_own(tmp_path, monkeypatch):
    board, path, checkpoint = board_of(MIDDLE), tmp_path / "mine.weights", tmp_path / "checkpoint"
    with monkeypatch.context() as edit:  # an odd length, and tables that fill no whole bytes
        edit.setattr(training, "TUPLES", (Tuples(((0, 1, 2), (0, 1, 4)), largest=10),))
        run = open_run(checkpoint)
        run.weights[:] = np.random.default_rng(1).uniform(100, 900, run.weights.shape)
        run.use[:] = 1e12
        edit.setattr(training, "measured_outlook", lambda _: [1.0])  # which is slow to compile
        save_weights(run, path)
        run.save(checkpoint)
        assert np.array_equal(open_run(checkpoint).weights, run.weights)
    network = load_network(open_weights(path, NETWORKS), 0)
    assert network.tuples == run.kind.tuples
    values = Expert(1, path).choose(board).values
    for shift in board.legal_shifts():
        value = 100 + network.reward.discount * plain_value(network, shift.board)
        assert values[shift.direction] == pytest.approx(value)
    assert open_weights(SHIPPED_WEIGHTS, NETWORKS).kind is ExpertNetwork
    with pytest.raises(ValueError, match="has other tuples"):
        open_run(checkpoint)


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (((0, 16),), "a cell must be"),
        ((0, 1), "tuples of cells"),
        (((0, 1), (0, 1, 2)), "one length"),
        ((tuple(range(8)),), "weights in all"),
    ],
)
def test_tuples_that_make_no_network_are_refused(cells, cause):
    with pytest.raises(ValueError, match=cause):
        ExpertNetwork.with_tuples([Tuples(cells)])


def test_no_seed_is_played_twice_by_unequal_threads_or_after_ctrl_c(tmp_path):
    seeds, numbers, overtaken = [], count(), threading.Event()

    def play(learners, _start):
        seeds.append(int(learners[0].counter[0]))
        if (number := next(numbers)) == 1:  # one thread's game lasts while the other plays five
            assert overtaken.wait(30)
        elif number == 6:
            overtaken.set()
        elif number in (40, 80):
            raise KeyboardInterrupt
        return Episode(0, 1, 1)

    run, checkpoint = Training(TinyNetwork, play), tmp_path / "checkpoint"
    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            run.train(1e6, threads=2, seed=1, report=print, checkpoint=checkpoint)
        run = Training.load(checkpoint, {TinyNetwork: play})
    assert len(set(seeds)) == len(seeds) == run.games > 80


def last_point(checkpoint):
    return Progress(*CHECKPOINT.read(checkpoint).header["curve"][-1])


SAVING_SOON = """
from ai.ntuple import training; from ui.cli import main
training.CHECKPOINT_SECONDS = 0; main()
"""


@pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")
def test_train_resumes_after_ctrl_c_and_after_a_kill(tmp_path):
    out = tmp_path / "my net.weights"
    checkpoint = tmp_path / "my net.weights.checkpoint"
    arguments = ["train", "--out", out, "--minutes", "5"]
    with subprocess.Popen([sys.executable, "-c", SAVING_SOON, *arguments], cwd=ROOT) as killed:
        wait_for(lambda: lines_so_far(checkpoint), 120)
        killed.kill()
    first, pipe = last_point(checkpoint), subprocess.PIPE
    with subprocess.Popen([*MAIN, *arguments], stderr=pipe, stdout=pipe) as stopped:
        assert b"Resuming" in stopped.stderr.readline()
        stopped.send_signal(signal.SIGINT)
        assert b"Traceback" not in stopped.communicate()[1]
    assert (stopped.returncode, out.exists()) == (130, True)
    assert main(["train", "--out", str(out), "--minutes", str((first.seconds + 0.5) / 60)]) == 0
    assert last_point(checkpoint).games > first.games
    assert (tmp_path / "my net.weights.png").read_bytes().startswith(b"\x89PNG")
    assert run_json("hint", MIDDLE, "--weights", out)["ai"] == "expert"
