import json

import pytest

from game import Game
from game.errors import phrase_of
from game.formats.games import read_game
from game.formats.record import write_record
from tests.common import played
from tests.made_up_language import english_in, in_made_up_language
from tests.support import FIXTURES, PRACTICE, board_of, game_state, real_game

LEAST = {
    "format": "mc2048-game",
    "version": 1,
    "start": [[2, 2, 0], [0, 0, 0], [0, 0, 0]],
    "turns": [["left", 2, 2, 4], ["down", 0, 0, 2]],
}


def read_record(text):
    return read_game(text.encode())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("start", [LEAST["start"], "2 2 0/0 0 0/0 0 0", {"rows": LEAST["start"]}])
def test_a_record_made_by_hand(encoding, start):
    text = json.dumps(LEAST | {"start": start, "comment": "préférée"}, ensure_ascii=False)
    assert read_game(text.encode(encoding)).moves == 2


def test_a_record_comes_back_whole_as_practice():
    game = played(real_game(score=100))
    back = read_record(write_record(game))
    assert (back.steps, back.score, back.seed) == (game.steps, game.score, game.seed)
    assert back.kind is PRACTICE


def test_only_the_record_of_an_unfinished_real_game_has_no_seed():
    games = played(real_game(), 9), played(real_game()), played(Game.new(seed=1), 9)
    assert [json.loads(write_record(game)).get("seed") for game in games] == [None, 1, 1]


def test_an_older_record_of_an_unfinished_real_game_loses_its_seed():
    assert read_record(json.dumps(LEAST | {"seed": 9, "practice": False})).seed != 9


def test_a_record_holds_only_the_turns_in_force():
    game = played(Game.new(seed=1), 10)
    game.seek(4)
    assert len(json.loads(write_record(game))["turns"]) == 4


def test_four_keys_are_enough_and_tiles_need_not_match_the_seed():
    game = read_record(json.dumps(LEAST | {"seed": 9, "comment": "ignored"}))
    assert (game.board, game.score) == (board_of("2 0 0/0 0 0/4 0 4"), 4)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": "other"}, "not a game record"),
        ({"version": 3}, "version is 3"),
        ({"turns": None}, "list of"),
        ({"start": [[2, 3, 0]] * 3}, "start cannot be read. Row 1, column 2"),
        ({"seed": -1}, "seed"),
        ({"start_score": "many"}, "start_score"),
        ({"fours": 0.25}, "chance of a 4"),
        ({"fours": "0.5"}, "chance of a 4"),
        ({"turns": [["up", 2, 2, 2]]}, "Turn 1 .* up moves nothing"),
        ({"turns": [["left", 2, 2, 2], ["left", 0, 0, 2]]}, "Turn 2 .* not an empty cell"),
        ({"turns": [["left", -1, 0, 2]]}, "Turn 1 .* not an empty cell"),
        ({"turns": [["left", 2, 2, 8]]}, "Turn 1 .* 2 or 4"),
        ({"turns": [["left", True, 2, 2]]}, "Turn 1"),
        ({"turns": [["sideways", 2, 2, 2]]}, "Turn 1"),
    ],
)
def test_a_bad_record_names_its_first_fault(change, cause):
    with pytest.raises(ValueError, match=cause) as caught:
        read_record(json.dumps(LEAST | change))
    with in_made_up_language():
        shown = phrase_of(caught.value).translated()
    assert set(english_in(shown)) <= {
        "mc",
        "game",
        "seed",
        "start",
        "score",
        "many",
        "sideways",
        "left",
        "True",
    }


def test_a_version_1_record_opens_whole():
    text = (FIXTURES / "record-1.json").read_text()
    game = read_record(text)
    assert (game.moves, game.score, game.seed, game.kind) == (171, 1676, 7, PRACTICE)
    assert game.start == board_of("0 0 0 0/0 0 0 0/0 0 0 0/0 2 0 2")
    assert game.board == board_of("2 4 16 2/64 16 128 16/8 64 32 8/2 4 8 4")
    assert json.loads(write_record(game))["turns"] == json.loads(text)["turns"]


def test_a_version_2_record_opens_whole_with_its_odds():
    text = (FIXTURES / "record-2.json").read_text()
    game, expected = read_record(text), played(Game.new(seed=7, fours=0.5), 60)
    assert game_state(played(game)) == game_state(played(expected))
    assert json.loads(write_record(read_record(text))) == json.loads(text)


@pytest.mark.parametrize(("fours", "version", "stated"), [(0.1, 1, None), (0, 2, 0), (1, 2, 1)])
def test_only_other_odds_are_stated_and_need_the_second_version(fours, version, stated):
    record = json.loads(text := write_record(Game.new(fours=fours)))
    assert (record["version"], record.get("fours")) == (version, stated)
    assert read_record(text).board.fours == fours
