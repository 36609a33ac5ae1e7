"""`history` and `export`: games that have been played."""

import json
from argparse import Namespace

from game.formats.record import write_record
from ui import terminal
from ui.commands.inputs import open_store, stored_game
from ui.core.reviews import accuracy_of, review_stored


def history(options: Namespace) -> None:
    with open_store() as store:
        if options.review_for_window:
            review_stored(store, options.review_for_window)
            return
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
            "over": game.is_over,
            "practice": game.practice,
            "rows": game.board.rows,
            "accuracy": accuracy_of(game),
        }
        for game in games
    ]
    print(json.dumps(entries))


def export(options: Namespace) -> None:
    with open_store() as store:
        print(write_record(stored_game(options.id, store)))
