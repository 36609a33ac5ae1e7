import string
import textwrap
from random import Random

import pytest

from game import Board, Game, GameKind
from game.formats.challenge import has_challenge, read_challenge, with_check, write_challenge
from tests.common import played

GAME = played(Game.new(3, seed=2**53 - 1, fours=0.5))
LINE = write_challenge(GAME)


@pytest.mark.parametrize("seed", range(12))
def test_a_challenge_is_the_game_as_practice(seed):
    game = played(Game.new(3 + seed % 2, seed, fours=seed % 11 / 10))
    game.kind = GameKind.REAL
    read = read_challenge(write_challenge(game))
    assert (read.seed, read.start, read.steps) == (seed, game.start, game.steps)
    assert (read.score, read.kind) == (game.score, GameKind.PRACTICE)


def test_a_challenge_of_version_1_opens():
    game = read_challenge("mc2048-challenge-1-aaaaaaaaaaebaabg6nbdqkdunomxeciqdf7659e8")
    assert (game.seed, game.board.size, game.score) == (1, 3, 240)


def test_a_thousand_moves_take_under_500_characters():
    games = (played(Game.new(5, seed)) for seed in range(99))
    game = next(game for game in games if game.moves >= 1000)
    assert len(write_challenge(game)) - 0.4 * (game.moves - 1000) < 500


@pytest.mark.parametrize(
    "message",
    [
        f"Beat this: {LINE}. Good luck!",
        f"试试{LINE}吧",
        f'"`{LINE}`"\r\n',
        f"{LINE}\nand again {LINE} bye",
        "\r\n> ".join(["Ada wrote:", *textwrap.wrap(LINE, 12), "abc def"]),
        "\u200b".join(LINE),
        f"Subject: my mc2048-challenge {LINE[:30]}…\n{LINE}",
    ],
    ids=[
        "words",
        "no spaces",
        "quotes",
        "twice",
        "wrapped and quoted",
        "hidden breaks",
        "a preview",
    ],
)
def test_it_is_found_in_a_message(message):
    assert (has_challenge(message), read_challenge(message).steps) == (True, GAME.steps)


def test_every_change_of_one_character_and_every_cut_is_refused():
    for place, letter in enumerate(LINE):
        start, rest = LINE[:place], LINE[place + 1 :]
        others = sorted(set(string.printable + "é\ud800") - {letter})
        for text in [start, start + rest, *(start + other + rest for other in others)]:
            with pytest.raises(ValueError, match=r"mistyped|no challenge"):
                read_challenge(text)


def test_a_right_check_does_not_make_up_a_game():
    rng, letters = Random(1), string.ascii_lowercase + "234567"
    line = write_challenge(played(Game.new(seed=1)))
    for _ in range(50):
        made_up = "".join(rng.choices(letters, k=8))
        with pytest.raises(ValueError, match="no whole game"):
            read_challenge(with_check(line[:-32] + made_up + line[-24:-8]))


def test_what_gives_no_challenge_says_why():
    other_tiles = played(Game(Game.new(3, 1).start, 2))
    other_tiles.seed = 1
    for game, cause in [
        (played(Game.new(seed=1), 5), "finished"),
        (played(Game(Board.from_rows([[64, 0, 0], [0, 0, 0], [0, 0, 0]]), 1)), "one seed"),
        (other_tiles, "one seed"),
    ]:
        with pytest.raises(ValueError, match=cause):
            write_challenge(game)
    with pytest.raises(ValueError, match="several"):
        read_challenge(f"{LINE} {write_challenge(played(Game.new(3, 1)))}")
