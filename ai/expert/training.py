"""Trains the expert, and writes its network with what the values come to in points."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ai.expert.format2 import EARLY, GOALS, LATE, OVERRUN, Format2Network
from ai.expert.network import TUPLES, ExpertNetwork
from ai.expert.search import OUTLOOK_STEP
from ai.kernels.bitboard import RowTable, row_table, tile_sum
from ai.kernels.board_bits import LARGEST_SUM, as_bits, as_board, tiles_of
from ai.kernels.chance import Counter
from ai.kernels.compiler import kernel
from ai.ntuple.learning import Learner, play_turn
from ai.ntuple.network import Network
from ai.ntuple.self_play import Episode, Schedule, play_episode
from ai.ntuple.training import FOURS_IN_TRAINING, Training, first_tile
from ai.ntuple.weights import packed_tables
from game.errors import InputError

AFTERWARDS = 200_000.0  # what a stage of format 2 counts for the game beyond its goal
OUTLOOK_GAMES = 400
FEWEST_GAMES = 20  # that must reach a sum of the tiles, or it is left out


def open_run(checkpoint: Path) -> Training:
    """Return the run in this checkpoint or, if there is none, a new one."""
    kind = ExpertNetwork.with_tuples(TUPLES)
    if not checkpoint.exists():
        return Training(kind, play_game)
    run = Training.load(checkpoint, {ExpertNetwork: play_game, Format2Network: play_format_2})
    if run.kind not in (kind, Format2Network):
        raise InputError(
            f"{checkpoint} has other tuples than ai/expert/network.py has now; choose another --out"
        )
    return run


def play_game(learners: list[Learner], start: int) -> Episode:
    return play_episode(learners[0], Schedule(LARGEST_SUM), start)


def play_format_2(learners: list[Learner], start: int) -> Episode:
    """Play the early stage. Once it has 8192, 4096, 2048 and 1024, also start the late one.

    Doubling the first three of those tiles gives the board at the handover. Doubling two gives one
    a little before it, and four one after.
    """
    early, late = (Schedule(goal + OVERRUN, last_value=AFTERWARDS) for goal in GOALS)
    crowded, score, moves = play_episode(learners[EARLY], Schedule(15 * 1024 + OVERRUN), start)
    if crowded:
        moves += play_episode(learners[EARLY], early, crowded).moves
        for least in (4096, 2048, 1024):
            tiles = [2 * tile if tile >= least else tile for tile in tiles_of(as_board(crowded))]
            moves += play_episode(learners[LATE], late, as_bits(tiles)).moves
    return Episode(crowded, score, moves)


def save_weights(run: Training, path: Path) -> None:
    header, storage = run.curve[-1]._asdict() | {"tuples": run.kind.tuples}, run.kind.storage
    if not run.kind.reward.per_point:
        header["outlook"] = measured_outlook(run.kind.of(run.weights[0]))
    parts = packed_tables(run.kind, run.weights, run.use)
    storage.format.write(path, storage.version, header, parts)


def measured_outlook(network: Network) -> list[float]:
    """Return the points to come for each unit of value, at each OUTLOOK_STEP in the tiles' sum."""
    totals, counter = np.zeros((LARGEST_SUM // OUTLOOK_STEP + 1, 3)), np.zeros(1, np.uint64)
    for number in range(OUTLOOK_GAMES):
        add_a_game(row_table(), network, counter, first_tile(number), FOURS_IN_TRAINING, totals)
    reached = totals[totals[:, 0] >= FEWEST_GAMES]
    return [round(points / max(value, 1), 4) for _, value, points in reached.tolist()]


@kernel
def add_a_game(
    table: RowTable,
    network: Network,
    counter: Counter,
    afterstate: int,
    fours: float,
    totals: NDArray[np.float64],
) -> None:
    """Play a game. To each step's row add 1, its value there, and its points from there on."""
    steps, score = 0, 0
    while afterstate and steps < len(totals):
        turn = play_turn(table, network, counter, afterstate, fours, 0.0)
        if tile_sum(table, afterstate) >= steps * OUTLOOK_STEP:
            totals[steps, 0] += 1
            totals[steps, 1] += turn.target
            totals[steps, 2] -= score
            steps += 1
        afterstate, score = turn.afterstate, score + turn.points
    for step in range(steps):
        totals[step, 2] += score
