import pytest

from game import Game
from game.formats.games import read_game
from tests.common import played
from tests.support import PRACTICE, new_replay, old_replay

GAME = played(Game.new(seed=5))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    ("write", "game"),
    [(new_replay, GAME), (new_replay, played(Game.new(5, 1), 99)), (old_replay, GAME)],
)
def test_a_replay_gives_its_turns_as_practice(write, game, encoding):
    found = read_game(f"{write(game)}\r\n".encode(encoding))
    assert (found.start, list(found.turns())) == (game.start, list(game.turns()))
    assert (found.score, found.kind) == (game.score, PRACTICE)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("3x3-1_¾ü0¾ûg¾úi", ((0, 2, 0), (2, 0, 0), (2, 0, 0))),
        ("replay_$.+", ((0, 2, 0, 2), (0, 0, 0, 0), (0, 0, 0, 0), (0, 0, 2, 0))),
    ],
)
def test_the_bits_are_where_the_site_puts_them(text, rows):
    assert read_game(text.encode()).board.rows == rows


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (new_replay(GAME).replace("4x4", "3x4", 1), "3x4 board"),
        (new_replay(GAME)[:-1], f"cut off after turn {GAME.moves - 1}"),
        (new_replay(GAME) + "000", f"Turn {GAME.moves + 1} .* up moves nothing"),
        (old_replay(GAME) + "€", "'€'"),
        ("replay_$", "two tiles"),
    ],
    ids=range(5),
)
def test_what_is_wrong_is_named(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_game(text.encode())


def test_a_space_at_the_end_is_a_turn_only_if_it_is_a_legal_one():
    assert read_game(f"{old_replay(GAME)}  \n \n".encode()).moves == GAME.moves
    assert read_game(b"replay_./ \n").board.rows[0] == (2, 0, 0, 4)
