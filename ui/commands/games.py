"""`history`, `export` and `review`: the commands about games that have been played."""

import json
from argparse import Namespace
from contextlib import closing

from ai import review as grading
from ai.coach.review.lines import lines_for
from ai.registry import describe
from game import GameKind
from game.formats.challenge import write_challenge
from game.formats.record import turns_as_json, write_record
from game.storage.store import SHORT_WAIT, Store
from game.words import Phrase
from ui import terminal
from ui.commands.folder_review import review_folder
from ui.commands.inputs import game_of, names_a_folder, stored_game
from ui.commands.review_json import verdict_as_json
from ui.core.kept.reviews import accuracy_of, keep_review
from ui.core.open_game.autosave import open_store
from ui.core.players.choosing import judge_player
from ui.core.wording.formatting import prints_to_stderr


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
            "over": game.is_over,
            "practice": game.kind is not GameKind.REAL,
            "kind": game.kind.value,
            "rows": game.board.rows,
            "fours": game.board.fours,
            "accuracy": accuracy_of(game),
        }
        for game in games
    ]
    print(json.dumps(entries))


def export(options: Namespace) -> None:
    with open_store() as store:
        write = write_challenge if options.challenge else write_record
        print(write(stored_game(options.id, store)))


def review(options: Namespace) -> None:
    if names_a_folder(options.game):
        review_folder(options)
        return
    with open_store() as store:
        game = game_of(options.game, store)
        stored = store.summary_of(game)
    judge = judge_player(game.board, vars(options))
    verdicts = []
    with terminal.progress_bar(Phrase("Reviewing"), game.moves) as advance, prints_to_stderr():
        for verdict in grading.review(game, judge):
            verdicts.append(verdict)
            advance(verdict.number, "")
    summary = grading.summary_of(game, verdicts, judge)
    if stored:
        with closing(Store(lock_seconds=SHORT_WAIT)) as store:  # print even if this fails
            keep_review(store, stored, verdicts, judge)
    if not options.json:
        terminal.print_review(judge, verdicts, summary)
        return
    turns = [verdict_as_json(verdict) for verdict in verdicts]
    for moment in filter(grading.has_lines, summary.moments):
        worse, better, sentence = lines_for(moment.board, moment.played, moment.best)
        lines = {
            name: turns_as_json(turn.step for turn in line)
            for name, line in [("played", worse), ("better", better)]
        }
        turns[moment.number - 1] |= {"lines": lines, "difference": str(sentence)}
    result = {
        "accuracy": summary.accuracy,
        "fours": game.board.fours,
        "turns": turns,
        "moments": [moment.number for moment in summary.moments],
        "story": [
            {"number": event.number, "title": str(event.title), "text": str(event.phrase)}
            for event in summary.story
        ],
        "habits": [{"text": str(habit.phrase), "lesson": habit.lesson} for habit in summary.habits],
        "luck": summary.luck and summary.luck.value,
    }
    print(json.dumps(result | describe(judge).as_json()))
