import os
import pickle
import signal
import statistics
import subprocess

import numpy as np
import pytest

from ai import Expert, simulate
from ai.expert import weights
from ai.expert.features import SIZES, new_features
from ai.expert.file_format import WEIGHTS
from ai.expert.network import UNIT, Network, best_move
from ai.expert.training.checkpoint import Training
from ai.expert.training.loop import play_episodes
from ai.kernels.bitboard import row_table
from ai.kernels.compiler import inline
from benchmarks.common import MAIN
from tests.support import FIXTURES, MIDDLE, OPENING, board_of, lines_so_far, run, run_json, wait_for

SMALL = FIXTURES / "network-2.weights"


def taught(games):
    run = Training()
    return run, [play_episodes(run, 1, game, 1, seconds=0)[0].score for game in range(games)]


@pytest.fixture(scope="module")
def short_run():
    return taught(300)


def test_a_short_run_improves_and_one_thread_repeats_it(short_run):
    _, scores = short_run
    assert statistics.fmean(scores[-50:]) > 2.5 * statistics.fmean(scores[:10])
    assert taught(30)[1] == scores[:30]


def test_the_saved_network_plays_as_it_trained(short_run, tmp_path):
    run, scores = short_run
    run.save_weights(path := tmp_path / "mine.weights")
    result = simulate(Expert(1, path), games=40, seed=0, jobs=1)
    assert result.mean_score > 0.75 * statistics.fmean(scores[-50:])
    promised = max(Expert(1, path).choose(board_of(OPENING)).values.values())
    assert result.mean_score == pytest.approx(promised, rel=0.3)


def test_a_guided_choice_prefers_a_corner_for_the_largest_tile():
    @inline
    def choice(table, network, board, guided):
        return best_move(table, network, board, new_features(), guided)[0]

    blank, board = Network(np.zeros(sum(SIZES), np.float32)), 0x5011  # the top row is 2 2 0 32
    assert choice(row_table(), blank, board, False) == 0x0052
    assert choice(row_table(), blank, board, True) == 0x5200


def test_a_checkpoint_is_exact(short_run, tmp_path):
    run, _ = short_run
    run.save(tmp_path / "checkpoint")
    back, seen = Training.load(tmp_path / "checkpoint"), run.weights != 0
    assert np.array_equal(back.weights, run.weights)
    assert np.array_equal(back.use[seen], run.use[seen])


def test_rounding_is_fine_where_a_weight_is_much_used():
    wanted, use = np.float32([-803, 803, 1e9]), np.float32([1e12, 100, 1e12])
    assert list(weights.rounded(wanted, use, UNIT, weights.ROUNDING)) == [-100, 0, 32511]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-100], "checksum"),
        (lambda data: data[:999] + bytes([data[999] ^ 1]) + data[1000:], "checksum"),
        (lambda data: data.replace(b"weights 2", b"weights 4", 1), "version 4"),
        (lambda data: pickle.dumps([1, 2]), "not an mc2048 weights file"),
        (lambda data: b"", "not an mc2048 weights file"),
    ],
)
def test_a_damaged_or_foreign_file_is_refused(tmp_path, spoil, cause):
    (path := tmp_path / "bad.weights").write_bytes(spoil(SMALL.read_bytes()))
    with pytest.raises(ValueError, match=cause):
        Expert(weights=path)


def test_a_whole_file_with_nonsense_inside_is_refused(tmp_path):
    WEIGHTS.write(path := tmp_path / "odd.weights", {"outlook": [1]}, [b"nonsense"] * len(SIZES))
    with pytest.raises(ValueError, match="does not fit"):
        Expert(weights=path).choose(board_of(MIDDLE))


@pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")
def test_train_resumes_after_ctrl_c_and_after_a_kill(tmp_path):
    out = tmp_path / "my net.weights"
    checkpoint = tmp_path / "my net.weights.checkpoint"
    command = [*MAIN, "train", "--out", out, "--minutes", "5"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as killed:
        wait_for(lambda: lines_so_far(checkpoint), 120)
        killed.kill()
    first = Training.load(checkpoint).curve[-1]
    with subprocess.Popen(command, stderr=subprocess.PIPE, stdout=subprocess.PIPE) as stopped:
        assert b"Resuming" in stopped.stderr.readline()
        stopped.send_signal(signal.SIGINT)
        assert b"Traceback" not in stopped.communicate()[1]
    assert (stopped.returncode, out.exists()) == (130, True)
    assert run("train", "--out", out, "--minutes", (first.seconds + 1) / 60).returncode == 0
    assert Training.load(checkpoint).curve[-1].games > first.games
    assert (tmp_path / "my net.weights.png").read_bytes().startswith(b"\x89PNG")
    assert run_json("hint", MIDDLE, "--weights", out)["ai"] == "expert"
