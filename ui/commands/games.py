"""`history`, `export` and `review`: games that have been played."""

import json
from argparse import Namespace

from ai.coach import review as grading
from ai.registry import identity
from game.formats.record import write_record
from ui import terminal
from ui.commands.inputs import game_of, open_store, stored_game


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


def review(options: Namespace) -> None:
    with open_store() as store:
        game = game_of(options.game, store)
    judge, verdicts = grading.reviewer(game.board.size), []
    with terminal.progress_bar("Reviewing", game.moves) as advance:
        for verdict in grading.review(game):
            verdicts.append(verdict)
            advance(verdict.number, "")
    if not options.json:
        terminal.print_review(judge, verdicts)
        return
    turns = [
        {
            "played": verdict.played.value,
            "best": verdict.best.value,
            "loss": round(verdict.loss, 6),
            "grade": verdict.grade.value,
            "forced": verdict.forced,
        }
        for verdict in verdicts
    ]
    accuracy = grading.accuracy(verdicts)
    result = {"accuracy": accuracy and round(accuracy, 2), "turns": turns}
    print(json.dumps(result | identity(judge)))
