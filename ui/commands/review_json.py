"""The JSON of `review`: for one verdict, and for a folder of games."""

from collections.abc import Mapping
from typing import Any

from ai.coach.review.tally import GameGroup, ReviewTally, kind_of
from ai.coach.review.verdicts import Verdict
from ai.registry import describe
from game.formats.typed_grid import write_position
from ui.core.wording.tally_report import HABIT_WORDS, LeftOut


def verdict_as_json(verdict: Verdict) -> dict[str, object]:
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


def folder_as_json(
    tallies: Mapping[GameGroup, ReviewTally], left_out: LeftOut
) -> dict[str, list[Any]]:
    result: dict[str, list[Any]] = {"games": [], "habits": [], "moments": [], "groups": []}
    for index, (group, tally) in enumerate(tallies.items()):
        whose = {"player": group.player, "group": index}
        for key, entries in entries_of(tally).items():
            result[key] += [whose | entry for entry in entries]
        result["groups"].append(
            {
                "player": group.player,
                "folder": group.folder,
                "size": group.board.size,
                "fours": group.board.fours,
                "games": len(tally.games),
                "mean_score": tally.mean_score,
                "accuracy": tally.accuracy,
                "endings": tally.endings,
                "unfinished": tally.unfinished,
                "forfeited": tally.forfeits.total(),
                "cornerless": tally.cornerless_games,
                "judge": describe(tally.judge).as_json(),
            }
        )
    result["left_out"] = [
        {"file": file, "cause": str(cause)} for cause, files in left_out.items() for file in files
    ]
    return result


def entries_of(tally: ReviewTally) -> dict[str, list[dict[str, Any]]]:
    habits = [
        habit._asdict()
        | {
            "cost_share": round(habit.cost_share, 4),
            "text": str(HABIT_WORDS[habit.lesson].label),
            "remedy": str(HABIT_WORDS[habit.lesson].remedy),
        }
        for habit in tally.habits()
    ]
    moments = [
        {
            "file": file,
            "number": verdict.number,
            "board": write_position(verdict.board),
            "rows": verdict.board.rows,
            "fours": verdict.board.fours,
            "cost": round(verdict.cost, 4),
            "lesson": kind_of(verdict),
        }
        | verdict_as_json(verdict)
        for file, verdict in tally.moments()
    ]
    games = [game._asdict() for game in tally.games]
    return {"games": games, "habits": habits, "moments": moments}
