"""Hints and reviews in words, the same in the window and in the terminal.

A direction always follows "slide" or "sliding": alone, "right" and "left" read as plain words.
"""

from ai import Coach, Decision, MonteCarlo, Player
from ai.coach.advice import Advice
from ai.coach.luck import Luck
from ai.coach.reasons import percent, sliding
from ai.coach.verdicts import Grade, Verdict
from ui.core.formatting import player_label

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


def accuracy_text(accuracy: float | None) -> str:
    return "Every move was forced" if accuracy is None else f"Accuracy {accuracy:.1f}"


def judge_text(judge: Player) -> str:
    if isinstance(judge, MonteCarlo):
        return "Judged by Monte Carlo, which is rough."
    return (
        "Judged by the coach." if isinstance(judge, Coach) else f"Judged by {player_label(judge)}."
    )


def drop(verdict: Verdict) -> str:
    """What the move cost, in short."""
    if not verdict.advice:
        return f"gave up {verdict.loss:.1%} of the points to come"
    before, after = (
        percent(verdict.advice.chances[move]) for move in (verdict.best, verdict.played)
    )
    if before == after:
        return f"gave up {verdict.loss:.0%} of the points to come"
    return f"chance of {verdict.advice.goal} from {before} to {after}"


def verdict_text(verdict: Verdict) -> str:
    move = f"Move {verdict.number:,}"
    if verdict.forced:
        choice = "the only move" if len(verdict.decision.values) == 1 else "no worse than any other"
        return f"{move}: {sliding(verdict.played).lower()} was {choice}."
    if not verdict.is_fault:
        return f"{move}: {sliding(verdict.played).lower()} was {GRADE_WORDS[verdict.grade]}."
    reason = verdict.reason.text if verdict.reason else f"You slid {verdict.played.value}."
    better = f"Better: slide {verdict.best.value}."
    return f"{move}, {GRADE_WORDS[verdict.grade]}: {drop(verdict)}. {reason} {better}"


def attempt_text(verdict: Verdict) -> str:
    """About a move tried on a puzzle or a moment. It gives no answer away."""
    if verdict.is_fault:
        fault = f"{sliding(verdict.played)} is {GRADE_WORDS[verdict.grade]}: {drop(verdict)}."
        return (
            f"Not that one. {verdict.reason.fault if verdict.reason else fault} Try another move."
        )
    text = f"Yes! {sliding(verdict.played)} is {GRADE_WORDS[verdict.grade]}"
    if advice := verdict.advice:
        text += (
            f", with a chance of {percent(advice.chances[verdict.played])} to make {advice.goal}"
        )
    return f"{text}."
