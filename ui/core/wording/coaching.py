"""Hints and reviews in words, the same in the window and in the terminal.

A direction always follows "slide" or "sliding": alone, "right" and "left" read as plain words.
"""

from ai import Coach, Decision, MonteCarlo, Player
from ai.coach.advice.decision import Advice
from ai.coach.advice.grades import Grade
from ai.coach.advice.reasons import percent, sliding
from ai.coach.review.luck import Luck
from ai.coach.review.verdicts import Verdict
from ai.player import OwnDecision
from game import Direction
from ui.core.wording.formatting import player_label

GRADE_WORDS = {
    Grade.BEST: "the best move",
    Grade.GOOD: "a good move",
    Grade.INACCURACY: "an inaccuracy",
    Grade.MISTAKE: "a mistake",
    Grade.BLUNDER: "a blunder",
}
LUCK_WORDS = {
    Luck.BAD: "Luck: bad. The new tiles fell unusually badly. Accuracy counts only your moves.",
    Luck.ORDINARY: "Luck: ordinary. The new tiles neither helped nor hurt more than usual.",
    Luck.GOOD: "Luck: good. The new tiles fell unusually well. Accuracy counts only your moves.",
}
ACCURACY_MEANS = "0 is random play, and 100 is the judge's own"
WHOSE_CHANCE = "A chance is that of a good corner player who sometimes slips."


def hint_text(decision: Decision) -> str:
    if decision.move is None:
        return "No move is left."
    reason = decision.reason.text if isinstance(decision, Advice) else ""
    return f"Slide {decision.move.value}. {reason}".strip()


def advice_text(decision: Decision, player: Player) -> str:
    """Return the hint. An AI that gives no reason is named instead."""
    if isinstance(decision, Advice):
        return hint_text(decision)
    return f"{hint_text(decision)} That is the choice of {player_label(player)}."


def values_name(decision: Decision) -> str:
    return "The player's value" if isinstance(decision, OwnDecision) else "Further points"


def best_first(decision: Decision) -> list[Direction]:
    return sorted(decision.values, key=lambda move: -decision.values[move])


def accuracy_text(accuracy: float | None, judge: Player) -> str:
    if accuracy is not None:
        return f"Accuracy {accuracy:.0f} of 100"
    return "Too close to judge" if isinstance(judge, MonteCarlo) else "Too little at stake to judge"


def judge_text(judge: Player) -> str:
    if isinstance(judge, MonteCarlo):
        return "Judged by Monte Carlo, which is rough."
    return f"Judged by {'the coach' if isinstance(judge, Coach) else player_label(judge)}."


def cost_text(verdict: Verdict) -> str:
    """Say in a few words what the move cost."""
    if not verdict.advice:
        return f"gave up {verdict.loss:.1%} of the points to come"
    before = percent(verdict.advice.chances[verdict.best])
    after = percent(verdict.advice.chances[verdict.played])
    if before == after:  # only a move that must lose is a fault then
        return "gave up the last chance"
    return f"chance of {verdict.advice.goal} from {before} to {after}"


def fault_text(verdict: Verdict) -> str:
    """Name a fault and its cost, without giving the better move away."""
    return f"Move {verdict.number:,}, {GRADE_WORDS[verdict.grade]}: {cost_text(verdict)}."


def verdict_text(verdict: Verdict) -> str:
    move = f"Move {verdict.number:,}"
    if verdict.forced:
        choice = "the only move" if len(verdict.decision.values) == 1 else "no worse than any other"
        return f"{move}: {sliding(verdict.played).lower()} was {choice}."
    if not verdict.is_fault:
        return f"{move}: {sliding(verdict.played).lower()} was {GRADE_WORDS[verdict.grade]}."
    reason = verdict.reason.text if verdict.reason else f"You slid {verdict.played.value}."
    better = f"Better: slide {verdict.best.value}."
    return f"{fault_text(verdict)} {reason} {better}"


def attempt_text(verdict: Verdict) -> str:
    """Judge a move that was tried in a puzzle or a review, without giving the answer away."""
    grade = f"{sliding(verdict.played)} is {GRADE_WORDS[verdict.grade]}"
    if verdict.is_fault:
        fault = verdict.reason.fault if verdict.reason else f"{grade}: {cost_text(verdict)}."
        return f"Not that one. {fault} Try another move."
    if verdict.advice and verdict.played is verdict.advice.move:
        return f"Yes! {grade}. {verdict.advice.reason.text}"
    return f"Yes! {grade}."
