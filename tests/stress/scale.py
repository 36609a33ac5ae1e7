"""A store of 10,000 games with one of 200,000 moves, and a tenth of that."""

from contextlib import closing
from pathlib import Path
from random import Random

from game import Game
from game.formats.games import read_game
from game.formats.record import write_record
from game.storage.store import Store
from tests.common import played, timed
from ui.core.kept.history import history_row
from ui.core.open_game.autosave import last_game


def costs(folder: Path, games: int, moves: int) -> dict[str, float]:
    short, long = played(Game.new(seed=1)), played(Game.new(8, seed=1), moves)
    assert long.moves == moves
    with closing(Store(folder)) as store:
        for _ in range(games):
            store.save(short.practice_copy())
        store.save(long)
    with closing(Store(folder)) as store:
        game = last_game(store)
        assert (game.steps, len(store.history())) == (long.steps, games + 1)

        def hundred_moves() -> None:
            for _ in range(100):
                store.save(played(game, 1))

        def undo() -> None:
            assert game.undo()
            store.save(game)

        return {
            "opening": timed(lambda: last_game(store)),
            "100 moves": timed(hundred_moves),
            "history": timed(lambda: [history_row(each) for each in store.history()]),
            "first undo": timed(undo),
            "next undo": timed(undo),
            "export and read": timed(lambda: read_game(write_record(game).encode())),
        }


def large_stores(share: float, home: Path, _rng: Random) -> str:
    games, moves = round(10_000 * share), round(200_000 * share)
    tenth, whole = (
        costs(home / "tenth", games // 10, moves // 10),
        costs(home / "all", games, moves),
    )
    parts = [
        f"{name} {1000 * whole[name]:.0f} ms ({whole[name] / tenth[name]:.1f}x)" for name in whole
    ]
    return f"{games:,} games, one of {moves:,} moves (against a tenth): " + ", ".join(parts)
