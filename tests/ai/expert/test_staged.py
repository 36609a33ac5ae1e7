"""Weights and checkpoints of format 2."""

import lzma

import numpy as np
import pytest

from ai import Expert
from ai.expert import weights
from ai.expert.file_format import Format
from ai.expert.staged.self_play import doubled
from ai.expert.staged.stages import EARLY, LATE, view_of
from ai.expert.training.checkpoint import Training
from ai.expert.training.loop import play_episodes
from tests.support import FIXTURES, MIDDLE, OPENING, board_of

SMALL = FIXTURES / "network-2.weights"
CROWDED = "16384 8192 4096 2048/16 32 64 512/4 2 0 2/0 2 0 0"


@pytest.mark.parametrize(
    ("top_row", "stage", "seen_as"),
    [
        ("8192 4096 2048 1024", 0, "8192 4096 2048 1024"),
        ("16384 8192 2048 1024", 0, "8192 4096 2048 1024"),
        ("16384 16384 1024 0", 0, "4096 4096 1024 0"),
        ("16384 8192 4096 1024", 0, "8192 4096 2048 1024"),
        ("16384 8192 4096 2048", 1, "16384 8192 4096 2048"),
        ("32768 16384 8192 2048", 1, "16384 8192 4096 2048"),
        ("32768 0 0 0", 0, "8192 0 0 0"),
        ("131072 65536 512 512", 0, "8192 4096 512 512"),
    ],
)
def test_large_tiles_are_halved_down_to_what_a_network_knows(top_row, stage, seen_as):
    exponents = [max(int(tile).bit_length() - 1, 0) for tile in seen_as.split()]
    bits = sum(exponent << 4 * cell for cell, exponent in enumerate([*exponents, 1]))
    assert view_of(board_of(f"{top_row}/2 0 0 0/0 0 0 0/0 0 0 0")) == (stage, bits)


def test_a_late_game_starts_on_the_board_that_the_handover_brings():
    real = board_of("16384 8192 4096 1024/128 64 32 16/8 4 2 0/0 0 0 0")
    stage, early = view_of(real)
    assert stage == EARLY
    assert view_of(real.with_value((3, 0), 2)) == (LATE, doubled(early, 2048) | 1 << 48)


def test_a_version_2_checkpoint_opens_whole_and_goes_on(tmp_path):
    (path := tmp_path / "old").write_bytes(
        lzma.decompress((FIXTURES / "checkpoint-2.xz").read_bytes())
    )
    old, fresh = Training.load(path), Training(is_staged=True)
    score = play_episodes(fresh, 1, 0, 1, seconds=0)[0].score
    assert (old.curve[-1].games, old.curve[-1].mean_score) == (1, score)
    assert np.array_equal(old.weights, fresh.weights)
    assert play_episodes(old, 1, 1, 1, seconds=0) == play_episodes(fresh, 1, 1, 1, seconds=0)
    old.save(path)
    assert np.array_equal(Training.load(path).weights, old.weights)
    old.save_weights(path := tmp_path / "old.weights")
    assert weights.contents_of(path).is_staged


def test_a_version_2_network_opens_whole_also_past_a_damaged_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("MC2048_CACHE", str(tmp_path))
    checksum = weights.contents_of(SMALL).checksum
    for stage, count, total in [(EARLY, 480, -552), (LATE, 483, -754)] * 2:
        steps = weights.load_weights.__wrapped__(str(SMALL), checksum, True, stage)
        assert (np.count_nonzero(steps), steps.sum(dtype=np.int64)) == (count, total)
        del steps
        with next(tmp_path.glob(f"weights-*-{stage}.bin")).open("r+b") as cached:
            cached.write(b"damage")
        weights.check_once.cache_clear()  # as in a new process
    assert list(Expert(1, SMALL).choose(board_of(OPENING)).values.values()) == [
        1504.0,
        1504.0,
        1216.0,
        1216.0,
    ]


@pytest.mark.parametrize(
    ("position", "depth", "values"),
    [
        (OPENING, 2, [1792.85714, 1792.85714, 1788.71429, 1788.71429]),
        (MIDDLE, 3, [28.34422, 61.73333, 26.224, 35.05467]),
        (CROWDED, 3, [30.172, 30.172, 45.2192, 14.4764]),
    ],
)
def test_a_fixed_depth_gives_the_values_that_version_1_0_gave(position, depth, values):
    decision = Expert(depth, SMALL).choose(board_of(position))
    assert list(decision.values.values()) == pytest.approx(values)


def test_changing_networks_does_not_read_the_file_again(monkeypatch):
    player, positions = Expert(1, SMALL), [board_of(MIDDLE), board_of(CROWDED)]
    decisions = list(map(player.choose, positions))
    monkeypatch.delattr(Format, "read")
    assert list(map(player.choose, positions)) == decisions
