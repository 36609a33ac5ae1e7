"""`review`: every move of a game, graded."""

import json
from argparse import Namespace
from contextlib import closing

from ai import review as grading
from ai.coach.verdicts import Verdict
from ai.registry import identity
from game.storage.store import SHORT_WAIT, Store
from ui import terminal
from ui.commands.inputs import game_of, open_store
from ui.core.formatting import prints_aside
from ui.core.players import players_of
from ui.core.reviews import keep_review

EXPERT_DEPTH = "3"  # nearly its strongest, and quick enough for thousands of moves


def review(options: Namespace) -> None:
    with open_store() as store:
        game = game_of(options.game, store)
        stored = store.summary_of(game)
    if (options.ai or "").strip().lower() == "expert":
        options.depth = options.depth or EXPERT_DEPTH
    judge, *_ = players_of(options, game.board.size) or [grading.usual_judge(game.board.size)]
    verdicts = []
    with terminal.progress_bar("Reviewing", game.moves) as advance, prints_aside():
        for verdict in grading.review(game, judge):
            verdicts.append(verdict)
            advance(verdict.number, "")
    summary = grading.summary_of(game, verdicts, judge)
    if stored:
        with closing(Store(patience=SHORT_WAIT)) as store:  # a failure is no fault of the review
            keep_review(store, stored, verdicts, judge)
    if not options.json:
        terminal.print_review(judge, verdicts, summary)
        return
    result = {
        "accuracy": summary.accuracy,
        "turns": [as_json(verdict) for verdict in verdicts],
        "moments": [moment.number for moment in summary.moments],
        "habits": [habit._asdict() for habit in summary.habits],
        "luck": summary.luck and summary.luck.value,
    }
    print(json.dumps(result | identity(judge)))


def as_json(verdict: Verdict) -> dict[str, object]:
    advice = verdict.advice
    turn: dict[str, object] = {
        "played": verdict.played.value,
        "best": verdict.best.value,
        "loss": round(verdict.loss, 6),
        "grade": verdict.grade.value,
        "forced": verdict.forced,
        "goal": advice and advice.goal,
        "chance": advice and round(advice.chances[verdict.best], 4),
    }
    return turn | ({"reason": verdict.reason and verdict.reason.text} if verdict.is_fault else {})
