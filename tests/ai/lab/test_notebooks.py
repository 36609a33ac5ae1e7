import csv
import json
from dataclasses import dataclass
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import ui
from ai import Decision, MonteCarlo, compare, simulate
from ai.player import RandomPlayer
from game import Game
from tests.common import ROOT
from tests.support import MIDDLE, board_of, run_python


@dataclass
class Weighted:
    weight: float
    seed: int = 0

    def choose(self, board):
        return Decision(board.legal_moves()[int(self.weight) % len(board.legal_moves())])


def test_a_board_is_a_picture_and_an_array():
    board = board_of(MIDDLE)
    texts = [each.text for each in ElementTree.fromstring(board._repr_svg_()) if "text" in each.tag]
    assert [int(text or 0) for text in texts] == list(sum(board.rows, ()))
    assert np.array(board).tolist() == [list(row) for row in board.rows]
    assert np.array([board, board], float).shape == (2, 4, 4)


def test_a_game_shows_its_board_and_score():
    game = Game(board_of(MIDDLE), start_score=1200)
    assert str(game) == f"{game.board}\nScore 1,200 after 0 moves."
    assert game._repr_html_().startswith(game.board._repr_svg_())


def test_results_print_show_and_go_into_a_data_frame_a_file_and_a_chart(tmp_path):
    seen = []
    players = {"<mine>": Weighted(1), "_ours $x$": RandomPlayer()}
    report = compare(players, 3, 1, jobs=1, progress=seen.append)
    frame = pd.DataFrame(report.records())
    assert frame.groupby("name").score.mean().to_dict() == {
        r.name: r.mean_score for r in report.runs
    }
    assert sorted(game.score for game in seen) == sorted(frame.score)
    assert str(report).startswith("_ours $x$ against <mine>: ")
    assert f"{report.runs[0].mean_score:,.0f} ±" in str(report.runs[0])
    assert "&lt;mine&gt;" in report._repr_html_()
    report.write_csv(tmp_path / "games.csv")
    rows = list(csv.DictReader((tmp_path / "games.csv").read_text("utf-8").splitlines()))
    assert [int(row["score"]) for row in rows] == list(frame.score)
    figure = ui.chart(report)
    assert [text.get_text() for text in figure.legends[0].get_texts()] == list(players)
    assert figure._repr_png_().startswith(b"\x89PNG")
    with pytest.raises(ValueError, match="what simulate"):
        ui.chart(frame)


def test_labels_tell_a_subclass_and_a_weight_apart():
    class Mine(MonteCarlo):
        pass

    players = [MonteCarlo(4), Mine(4), Weighted(0.5), Weighted(2.0), RandomPlayer(), RandomPlayer()]
    labels = [run.label for run in compare(players, 1, 1, max_moves=2, jobs=1).runs]
    assert labels[:4] == ["Monte Carlo 4", "Mine 4", "Weighted weight=0.5", "Weighted weight=2.0"]
    assert labels[4:] == ["Random (no. 5)", "Random (no. 6)"]


def test_a_number_that_varies_is_drawn_against_the_score():
    report = compare([Weighted(weight) for weight in (2, 0, 1)], 2, 1, jobs=1)
    points = ui.chart(report).axes[0].lines[0].get_xydata().tolist()
    assert points == [[w, simulate(Weighted(w), 2, 1, jobs=1).mean_score] for w in (0, 1, 2)]


def test_the_example_notebook_runs():
    cells = json.loads((ROOT / "examples" / "tour.ipynb").read_bytes())["cells"]
    code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    assert "Ahead of the next?" in run_python("\n".join([*code, "print(report)"]))
