"""Hints and reviews in words, the same in the window and in the terminal.

A direction always follows "slide" or "sliding": alone, "right" and "left" read as plain words.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ai import Decision, Player
from ai.coach.advice.decision import Advice
from ai.coach.advice.grades import Grade
from ai.coach.advice.plans import GAINS, plans_of
from ai.coach.advice.reasons import percent, rounded_odds
from ai.coach.review.luck import Luck
from ai.coach.review.verdicts import Verdict
from ai.player import OwnDecision
from ai.registry import describe
from game import Direction
from game.words import Phrase, PluralPhrase, gettext, paragraph

LUCK_WORDS = {
    Luck.BAD: Phrase(
        "Luck: bad. The new tiles fell unusually badly. Accuracy counts only your moves."
    ),
    Luck.ORDINARY: Phrase("Luck: ordinary. The new tiles neither helped nor hurt more than usual."),
    Luck.GOOD: Phrase(
        "Luck: good. The new tiles fell unusually well. Accuracy counts only your moves."
    ),
}
# Translators: these are the ends of the scale of accuracy. The judge is the AI that grades moves.
ACCURACY_MEANS = Phrase("0 is random play, and 100 is the judge's own.")
# Translators: a corner player keeps the largest tile in a corner. To slip is to make a poor move.
WHOSE_CHANCE = Phrase("A chance is that of a good corner player who sometimes slips.")


def hint_text(decision: Decision) -> str:
    if decision.move is None:
        return gettext("No move is left.")
    reason = decision.reason.phrase if isinstance(decision, Advice) else None
    return paragraph(Phrase("Slide {move}.", move=decision.move), reason)


def advice_text(decision: Decision, player: Player) -> str:
    """Return the hint. An AI that gives no reason is named instead."""
    if isinstance(decision, Advice):
        return hint_text(decision)
    source = Phrase("That is the choice of {player}.", player=describe(player).label)
    return paragraph(hint_text(decision), source)


def chances_text(advice: Advice) -> str:
    chances = [
        # Translators: one item in a list of moves, each with its chance as a percentage.
        Phrase("sliding {move} {chance}", move=move, chance=percent(advice.chances[move]))
        for move in best_first(advice)
    ]
    return gettext("Chance of {tile:d}: {chances:and}.", tile=advice.goal, chances=chances)


def values_name(decision: Decision) -> str:
    if isinstance(decision, OwnDecision):
        # Translators: the player is an AI that a user wrote, and this is its figure for a move.
        return gettext("The player's value")
    # Translators: the points that are still to be scored after a move.
    return gettext("Further points")


def best_first(decision: Decision) -> list[Direction]:
    return sorted(decision.values, key=lambda move: -decision.values[move])


def accuracy_text(accuracy: float | None, judge: Player) -> str:
    """Return a heading, which has no full stop."""
    if accuracy is not None:
        return gettext("Accuracy {accuracy:.0f} of 100", accuracy=accuracy)
    if describe(judge).is_rough:
        # Translators: the moves were too nearly equal for an accuracy.
        return gettext("Too close to judge")
    # Translators: single moves may still be graded, but the game gets no accuracy.
    return gettext("Too little at stake for an accuracy")


def judge_text(judge: Player) -> str:
    description = describe(judge)
    if description.is_rough:
        name = description.label if description.is_own_code else description.name
        return gettext("Judged by {player}, which is rough.", player=name)
    if description.gives_reasons:
        return gettext("Judged by the coach.")
    return gettext("Judged by {player}.", player=description.label)


def moment_title(verdict: Verdict) -> str:
    number = verdict.number
    return {
        Grade.BEST: Phrase("Move {number}: best", number=number),
        Grade.GOOD: Phrase("Move {number}: good", number=number),
        # Translators: as in chess, the grades of a fault are inaccuracy, mistake and blunder.
        Grade.INACCURACY: Phrase("Move {number}: inaccuracy", number=number),
        Grade.MISTAKE: Phrase("Move {number}: mistake", number=number),
        Grade.BLUNDER: Phrase("Move {number}: blunder", number=number),
    }[verdict.grade].translated()


class Cost(NamedTuple):
    """What a move cost, in two wordings."""

    label: Phrase
    sentence: Phrase


def cost_of(verdict: Verdict) -> Cost:
    if not (advice := verdict.advice):
        return Cost(
            Phrase("Gave up {share:.1%} of the points to come", share=verdict.loss),
            Phrase("It gave up {share:.1%} of the points to come.", share=verdict.loss),
        )
    before, after = advice.chances[verdict.best], advice.chances[verdict.played]
    if before == after == 1:  # both make the goal, but only one lets the game go on
        return Cost(
            Phrase("Gave up the rest of the game"),
            Phrase("It made {tile:d}, but gave up the rest of the game.", tile=advice.goal),
        )
    if rounded_odds(before) == rounded_odds(after):  # only a move that must lose is a fault then
        return Cost(Phrase("Gave up the last chance"), Phrase("It gave up the last chance."))
    values = {"tile": advice.goal, "before": percent(before), "after": percent(after)}
    return Cost(
        # Translators: the chance of making that tile, as two percentages.
        Phrase("Chance of {tile:d} from {before} to {after}", **values),
        Phrase("The chance of {tile:d} went from {before} to {after}.", **values),
    )


def cost_text(verdict: Verdict) -> str:
    """Say in a few words what the move cost."""
    return cost_of(verdict).label.translated()


def fault_text(verdict: Verdict) -> str:
    """Name a fault and its cost, without giving the better move away."""
    number = verdict.number
    grades = {
        Grade.INACCURACY: Phrase("Move {number} was an inaccuracy.", number=number),
        Grade.MISTAKE: Phrase("Move {number} was a mistake.", number=number),
        Grade.BLUNDER: Phrase("Move {number} was a blunder.", number=number),
    }
    return paragraph(grades[verdict.grade], cost_of(verdict).sentence)


def faults_text(verdicts: Iterable[Verdict]) -> str:
    """Count the faults of each grade, the gravest first."""
    grades = Counter(verdict.grade for verdict in verdicts if verdict.is_fault)
    counts = [
        # Translators: these three are the items of {faults} in "You made {faults:and}."
        PluralPhrase("{count} blunder", "{count} blunders", grades[Grade.BLUNDER]),
        PluralPhrase("{count} mistake", "{count} mistakes", grades[Grade.MISTAKE]),
        PluralPhrase("{count} inaccuracy", "{count} inaccuracies", grades[Grade.INACCURACY]),
    ]
    if faults := [each for each in counts if each.count]:
        return gettext("You made {faults:and}.", faults=faults)
    return gettext("There was no fault.")


def verdict_text(verdict: Verdict) -> str:
    if verdict.is_fault:
        played = Phrase("You slid {move}.", move=verdict.played)
        better = Phrase("Better: slide {move}.", move=verdict.best)
        if verdict.reason:
            return paragraph(fault_text(verdict), verdict.reason.phrase, better)
        return paragraph(fault_text(verdict), played, better, missed_gain(verdict))
    values = {"number": verdict.number, "move": verdict.played}
    if len(verdict.decision.values) == 1:
        return gettext("Move {number}: sliding {move} was the only move.", **values)
    if verdict.forced:
        return gettext("Move {number}: sliding {move} was no worse than any other.", **values)
    if verdict.grade is Grade.BEST:
        return gettext("Move {number}: sliding {move} was the best move.", **values)
    if verdict.gives_up_corner:
        return gettext(
            "Move {number}: sliding {move} cost little at the time, but gave up the corner.",
            **values,
        )
    return gettext("Move {number}: sliding {move} was a good move.", **values)


def missed_gain(verdict: Verdict) -> Phrase | None:
    """Return something that the best move does, and the one that was played does not."""
    if not verdict.advice:
        return None
    ours, theirs = (plans_of(verdict.board, move, GAINS) for move in (verdict.best, verdict.played))
    return next((plan.phrase for kind, plan in ours.items() if kind not in theirs), None)


def attempt_text(verdict: Verdict) -> str:
    """Judge a move that was tried in a puzzle or a review, without giving the answer away."""
    move, advice = verdict.played, verdict.advice
    grade = {
        Grade.BEST: Phrase("Sliding {move} is the best move.", move=move),
        Grade.GOOD: Phrase("Sliding {move} is a good move.", move=move),
        Grade.INACCURACY: Phrase("Sliding {move} is an inaccuracy.", move=move),
        Grade.MISTAKE: Phrase("Sliding {move} is a mistake.", move=move),
        Grade.BLUNDER: Phrase("Sliding {move} is a blunder.", move=move),
    }[verdict.grade]
    if verdict.is_fault:
        why = [verdict.reason.fault] if verdict.reason else [grade, cost_of(verdict).sentence]
        # Translators: "that one" is a move.
        return paragraph(Phrase("Not that one."), *why, Phrase("Try another move."))
    reason = advice.reason.phrase if advice and move is advice.move else None
    return paragraph(Phrase("Yes!"), grade, reason)
