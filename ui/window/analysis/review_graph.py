"""From a review's verdicts to what its graph shows."""

from collections.abc import Sequence
from itertools import accumulate

from ai.coach.verdicts import Verdict
from ai.review import Summary
from game import Game
from ui.window.view.cards.graph import Graph

POINTS = 300


def graph_of(game: Game, verdicts: Sequence[Verdict], summary: Summary) -> Graph:
    goals: dict[int, int] = {}
    if chances := [each.advice.chances[each.best] for each in verdicts if each.advice]:
        for position, verdict in enumerate(verdicts):
            goals.setdefault(verdict.advice.goal if verdict.advice else 0, position)
        caption, scale, heights = "Chance of making the next goal", ("0%", "50%", "100%"), chances
    else:
        scores = accumulate((turn.shift.points for turn in game.turns()), initial=game.start_score)
        ends = [score + each.decision.values[each.best] for score, each in zip(scores, verdicts)]
        top = max(*ends, 1, 1)
        caption, heights = "The final score to expect", [end / top for end in ends]
        scale = "0", f"{top / 2:,.0f}", f"{top:,.0f}"
    # Each stretch shows its lowest point, so that a short crisis is not skipped.
    stride = len(heights) // POINTS + 1
    return Graph(
        caption,
        scale,
        tuple(min(heights[start : start + stride]) for start in range(0, len(heights), stride)),
        tuple(goals.items()),
        tuple((each.number - 1, each.grade) for each in verdicts if each.is_fault),
        tuple(moment.number - 1 for moment in summary.moments),
    )
