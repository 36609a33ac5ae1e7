"""`history` and `export`: games that have been played."""

import json
from argparse import Namespace

from game.formats.record import write_record
from ui import terminal
from ui.commands.inputs import open_store, stored_game


def history(options: Namespace) -> None:
    with open_store() as store:
        games = store.history()
    if not options.json:
        terminal.print_history(games)
        return
    entries = [
        {
            "id": game.id,
            "score": game.score,
            "moves": game.moves,
            "max_tile": game.board.max_tile,
            "over": game.board.is_over,
            "practice": game.practice,
            "rows": game.board.rows,
        }
        for game in games
    ]
    print(json.dumps(entries))


def export(options: Namespace) -> None:
    with open_store() as store:
        print(write_record(stored_game(options.id, store)))
