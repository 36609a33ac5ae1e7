import pytest

from ai.expert import training
from ai.expert.format2 import EARLY, LATE, view_of
from ai.kernels.board_bits import as_bits, as_board, tiles_of
from ai.ntuple.self_play import Episode
from tests.support import board_of


@pytest.mark.parametrize(
    ("top_row", "stage", "seen_as"),
    [
        ("8192 4096 2048 1024", EARLY, "8192 4096 2048 1024"),
        ("16384 8192 2048 1024", EARLY, "8192 4096 2048 1024"),
        ("16384 16384 1024 0", EARLY, "4096 4096 1024 0"),
        ("16384 8192 4096 1024", EARLY, "8192 4096 2048 1024"),
        ("16384 8192 4096 2048", LATE, "16384 8192 4096 2048"),
        ("32768 16384 8192 2048", LATE, "16384 8192 4096 2048"),
        ("32768 0 0 0", EARLY, "8192 0 0 0"),
        ("131072 65536 512 512", EARLY, "8192 4096 512 512"),
    ],
)
def test_large_tiles_are_halved_down_to_what_a_stage_knows(top_row, stage, seen_as):
    real, seen = (board_of(f"{row}/2 0 0 0/0 0 0 0/0 0 0 0") for row in (top_row, seen_as))
    assert view_of(tiles_of(real)) == (stage, tiles_of(seen))


def test_the_late_stage_trains_from_the_board_that_the_handover_brings(monkeypatch):
    real, starts = board_of("16384 8192 4096 1024/128 64 32 16/8 4 2 2/0 0 0 0"), {}
    stage, early = view_of(tiles_of(real.with_value((2, 3), 0)))
    assert (stage, view_of(tiles_of(real))[0]) == (EARLY, LATE)

    def play_episode(learner, schedule, start):
        starts[as_board(start)] = learner, schedule.last_sum, schedule.last_value
        return Episode(as_bits([*early[:11], 2, *early[12:]]), 0, 1)

    monkeypatch.setattr(training, "play_episode", play_episode)
    assert training.play_format_2(["early", "late"], 1).moves == 5
    assert starts[real] == ("late", 32768 + 256, 200_000)
