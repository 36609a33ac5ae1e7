import csv
import json
from dataclasses import dataclass

import pytest

from ai import Coach, Decision, Expert, MonteCarlo, registry
from game import Board
from tests.made_up_language import english_in, in_made_up_language
from tests.support import MIDDLE
from ui.cli import main
from ui.core.players.choosing import named_players


@dataclass
class Nth:
    place: int = 0
    depth: int | None = None

    def choose(self, board):
        return Decision(board.legal_moves()[self.place % len(board.legal_moves())])


@pytest.fixture(autouse=True)
def _one_more_entry():
    options = [
        registry.Option("place", "which legal move", range(4), "no. {}", default=0),
        registry.entry_named("expert").options[0],
    ]
    registry.PLAYERS.append(registry.Entry("nth", "Nth", "Counts.", Nth, options, sizes=[4, 5]))


def test_flags_help_labels_and_sizes_follow_from_an_entry(capsys):
    assert main(["hint", MIDDLE, "--place", "1"]) == 0
    assert "Nth no. 1: Slide right" in capsys.readouterr().out
    for flags, cause in [
        ([MIDDLE, "--place", "4"], "from 0 to 3"),
        (["2 0 0/0 0 0/0 0 0", "--ai", "nth"], "Nth plays only 4x4, 5x5, not 3x3"),
        ([MIDDLE, "--ai", "random", "--depth", "1"], "belongs to --ai expert or nth"),
    ]:
        assert main(["hint", *flags]) == 2
        assert cause in capsys.readouterr().err
    with pytest.raises(SystemExit):
        main(["hint", "--help"])
    assert "Nth: which legal move, 0 to 3 (0)" in capsys.readouterr().out


def test_a_new_option_is_the_last_column(capsys, tmp_path):
    sheet = tmp_path / "games.csv"
    assert main(["simulate", "--place", "0,2", "--games", "1", "--json", "--csv", str(sheet)]) == 0
    assert [run["place"] for run in json.loads(capsys.readouterr().out)["runs"]] == [0, 2]
    heading, *lines = csv.reader(sheet.read_text().splitlines())
    released = "ai,simulations,depth,size,seed,score,max_tile,moves,over,seconds"
    assert ",".join(heading) == f"{released},playout,name,fours,place"
    assert sorted(line[-1] for line in lines) == ["0", "2"]


class Careful(MonteCarlo):
    pass


def stay(board, rng):
    return 0


@pytest.mark.parametrize(
    ("player", "name", "label", "traits"),
    [
        (MonteCarlo(1000), "Monte Carlo", "Monte Carlo 1,000", "shows_thinking"),
        (MonteCarlo(8, playout=stay), "Monte Carlo", "Monte Carlo 8 stay",
         "shows_thinking is_own_code"),
        (Careful(8), "Your AI", "Careful 8", "shows_thinking is_own_code"),
        (Expert(depth=2), "Expert", "Expert depth 2", ""),
        (Coach(), "Coach", "Coach", "gives_reasons"),
    ],
)  # fmt: skip
def test_a_description_names_the_player_and_says_what_it_can_do(player, name, label, traits):
    description = registry.describe(player)
    assert (str(description.name), str(description.label)) == (name, label)
    for trait in ("shows_thinking", "gives_reasons", "is_own_code"):
        assert getattr(description, trait) == (trait in traits)


@pytest.mark.parametrize("player", [MonteCarlo(10_000, playout="greedy"), Expert(depth=2), Coach()])
def test_a_label_is_translated_while_its_flags_and_json_are_not(player):
    english = registry.describe(player).as_json()
    with in_made_up_language():
        description = registry.describe(player)
        assert not english_in(description.label.translated() + description.name.translated())
        assert description.as_json() == english
        assert named_players(description.flags(), Board.empty(4)) == [player]
