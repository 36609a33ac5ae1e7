"""Weights and checkpoints. Those in `fixtures` were written by the releases of their formats."""

import lzma
import os
import pickle
from pathlib import Path

import numpy as np
import pytest

from ai import Coach, Expert
from ai.coach.network import CoachNetwork
from ai.coach.player import SHIPPED_WEIGHTS
from ai.expert.network import ExpertNetwork
from ai.expert.search import NETWORKS
from ai.expert.training import open_run, save_weights
from ai.ntuple import weights
from ai.ntuple.file import COACH, WEIGHTS, NetworkFormat, checksum_of
from tests.support import FIXTURES, MIDDLE, OPENING, board_of

FORMAT_2, FORMAT_3 = FIXTURES / "network-2.weights", FIXTURES / "network-3.weights"
COACH_1 = FIXTURES / "coach-1.weights"
CROWDED = "16384 8192 4096 2048/16 32 64 512/4 2 0 2/0 2 0 0"


def unpacked_afresh(path, kinds, stage=0):
    weights.check_cached.cache_clear()  # as in a new process
    return weights.load_network.__wrapped__(weights.open_weights(path, kinds), stage).weights


@pytest.mark.parametrize(
    ("path", "kinds", "stage", "count", "total"),
    [
        (FORMAT_2, NETWORKS, 0, 480, -552),
        (FORMAT_2, NETWORKS, 1, 483, -754),
        (FORMAT_3, NETWORKS, 0, 739, 11968),
        (COACH_1, (CoachNetwork,), 0, 6, 384),
    ],
    ids=["weights 2, early", "weights 2, late", "weights 3", "coach 1"],
)
def test_released_weights_open_whole(path, kinds, stage, count, total):
    file = weights.open_weights(path, kinds)
    units = weights.load_network(file, stage).weights
    used = units[np.flatnonzero(units != 0)]
    assert (len(used), used.sum(dtype=np.int64)) == (count, total)


@pytest.mark.parametrize(
    ("player", "position", "values"),
    [
        (Expert(1, FORMAT_2), OPENING, [1504, 1504, 1216, 1216]),
        (Expert(2, FORMAT_2), OPENING, [1792.85714, 1792.85714, 1788.71429, 1788.71429]),
        (Expert(3, FORMAT_2), MIDDLE, [28.34422, 61.73333, 26.224, 35.05467]),
        (Expert(3, FORMAT_2), CROWDED, [30.172, 30.172, 45.2192, 14.4764]),
        (Expert(2, FORMAT_3), OPENING, [1263.72303, 1263.72303, 1235.56013, 1235.56013]),
        (Coach(COACH_1), OPENING, [1333.67286, 1333.67286, 1242.54286, 1242.54286]),
    ],
)
def test_released_weights_give_the_values_that_their_release_gave(player, position, values):
    assert list(player.choose(board_of(position)).values.values()) == pytest.approx(values)


def test_a_released_coach_gives_the_chances_that_its_release_gave():
    chances = Coach(COACH_1).choose(board_of(OPENING)).chances
    assert list(chances.values()) == pytest.approx([3.5000277e-7] * 2 + [2.4572334e-7] * 2)


@pytest.mark.parametrize(
    ("version", "last_point", "count", "total", "use"),
    [
        (2, (0.5, 1, 636, 1748), 16017, 90645.3984, 8700723.885),
        (3, (0.5, 1, 897, 1332), 29484, 249897.705, 101382332.8),
    ],
)
def test_a_released_checkpoint_opens_whole_and_goes_on(
    tmp_path, version, last_point, count, total, use
):
    packed = (FIXTURES / f"checkpoint-{version}.xz").read_bytes()
    (checkpoint := tmp_path / "checkpoint").write_bytes(lzma.decompress(packed))
    run = open_run(checkpoint)
    seen = np.nonzero(run.weights != 0)
    sums = [array[seen].sum(dtype=float) for array in (run.weights, run.use)]
    assert (run.curve[-1], len(seen[0]), sums) == (last_point, count, pytest.approx([total, use]))

    run.train(0.501, threads=1, seed=1, report=print, checkpoint=checkpoint)
    again = open_run(checkpoint)
    assert again.kind.storage.version == version
    assert again.curve[-1].games > 1
    assert np.array_equal(again.weights[seen], run.weights[seen])
    assert run.weights[seen].sum(dtype=float) != sums[0]
    save_weights(run, path := tmp_path / "mine.weights")
    assert WEIGHTS.read(path).version == version
    assert weights.open_weights(path, NETWORKS).kind is run.kind


def test_a_damaged_cache_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setenv("MC2048_CACHE", str(tmp_path))
    whole = unpacked_afresh(COACH_1, (CoachNetwork,)).copy()
    with next(tmp_path.glob("weights-*.bin")).open("r+b") as cached:
        cached.write(b"damage")
    assert np.array_equal(unpacked_afresh(COACH_1, (CoachNetwork,)), whole)


def test_the_users_own_networks_never_push_ours_out_of_the_cache(tmp_path):
    names = [checksum_of(SHIPPED_WEIGHTS)[:16], "a", "b", "c"]
    for age, name in enumerate(names):
        (tmp_path / f"weights-{name}-0.bin").touch()
        os.utime(tmp_path / f"weights-{name}-0.bin", (age, age))
    weights.remove_oldest(tmp_path)
    assert {path.name.split("-")[1] for path in tmp_path.iterdir()} == {*names} - {"a"}


def test_weights_that_a_quicker_process_has_unpacked_are_shared(tmp_path, monkeypatch):
    def as_on_windows(draft, target):
        draft.rename(target)  # by the other process
        raise PermissionError(13, "it is mapped")

    monkeypatch.setenv("MC2048_CACHE", str(tmp_path))
    monkeypatch.setattr(Path, "replace", as_on_windows)
    assert isinstance(unpacked_afresh(COACH_1, (CoachNetwork,)).base, np.memmap)


def test_changing_stages_does_not_read_the_file_again(monkeypatch):
    player, positions = Expert(1, FORMAT_2), [board_of(MIDDLE), board_of(CROWDED)]
    decisions = list(map(player.choose, positions))
    monkeypatch.delattr(NetworkFormat, "read")
    assert list(map(player.choose, positions)) == decisions


def test_rounding_is_fine_where_a_weight_is_much_used():
    wanted, use = np.float32([-803, 803, 1e9]), np.float32([1e12, 100, 1e12])
    assert list(weights.rounded(wanted, use, unit=8, rounding=2500)) == [-100, 0, 32511]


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
    (path := tmp_path / "bad.weights").write_bytes(spoil(FORMAT_2.read_bytes()))
    with pytest.raises(ValueError, match=cause):
        Expert(weights=path)


@pytest.mark.parametrize("parts", [1, len(ExpertNetwork.table_sizes)])
def test_a_whole_file_with_nonsense_inside_is_refused(tmp_path, parts):
    WEIGHTS.write(path := tmp_path / "odd.weights", 3, {"outlook": [1]}, [b"nonsense"] * parts)
    with pytest.raises(ValueError, match="does not fit"):
        Expert(weights=path).choose(board_of(MIDDLE))


def test_a_coach_with_no_curves_is_refused(tmp_path):
    COACH.write(path := tmp_path / "odd.weights", 1, {}, COACH.read(COACH_1).parts)
    with pytest.raises(ValueError, match="does not fit"):
        Coach(path).choose(board_of(MIDDLE))
