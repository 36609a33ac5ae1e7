"""A whole review as plain text, for the `review` command and the text game."""

from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import indent

from ai import Player
from ai.coach.advice.grades import Grade
from ai.coach.review.lines import Line, lines_for
from ai.coach.review.verdicts import Verdict
from ai.review import ReviewSummary, has_lines
from game import Board, Direction
from game.words import Phrase, gettext, ngettext, paragraph
from ui.core.wording.coaching import (
    ACCURACY_MEANS,
    LUCK_WORDS,
    WHOSE_CHANCE,
    accuracy_text,
    judge_text,
    verdict_text,
)


def review_report(
    judge: Player, verdicts: Sequence[Verdict], summary: ReviewSummary
) -> Iterator[str]:
    """Yield the review's paragraphs and boards, with "" for a blank line."""
    grades = Counter(verdict.grade for verdict in verdicts if not verdict.forced)
    if not grades:
        yield gettext("No move had a choice, so there is nothing to grade.")
        return
    yield accuracy_text(summary.accuracy, judge)
    yield paragraph(None if summary.accuracy is None else ACCURACY_MEANS, judge_text(judge))
    yield ngettext(
        "{count} move had a choice: best {best}, good {good}, inaccuracy {inaccuracy}, "
        "mistake {mistake}, blunder {blunder}.",
        "{count} moves had a choice: best {best}, good {good}, inaccuracy {inaccuracy}, "
        "mistake {mistake}, blunder {blunder}.",
        grades.total(),
        **{grade.value: grades[grade] for grade in Grade},
    )
    if summary.story:
        yield ""
    for event in summary.story:
        # Translators: {title} is a heading, such as "The corner was lost".
        heading = Phrase("Move {number}. {title}.", number=event.number, title=event.title)
        yield paragraph(heading, event.phrase)
    for moment in summary.moments:
        yield ""
        yield from moment_report(moment)
    yield ""
    for habit in summary.habits:
        command = f"mc2048 learn {habit.lesson}"
        yield paragraph(habit.phrase, Phrase("Lesson: {command}", command=command))
    if summary.luck:
        yield LUCK_WORDS[summary.luck].translated()
    if summary.moments and summary.moments[0].advice:
        yield WHOSE_CHANCE.translated()


def moment_report(moment: Verdict) -> Iterator[str]:
    """Yield the verdict and its board, and then each line's moves and the board they lead to."""
    yield verdict_text(moment)
    yield indented(moment.board)
    if not has_lines(moment):
        return
    lines = lines_for(moment.board, moment.played, moment.best)
    yield lines.sentence.translated()
    if not lines.has_pair:
        return
    # Translators: {moves} is a list of directions, which starts with the player's own move.
    yield indent(gettext("Yours: {moves:and}", moves=moves_of(lines.worse)), "  ")
    yield indented(lines.worse[-1].board)
    yield indent(gettext("Better: {moves:and}", moves=moves_of(lines.better)), "  ")
    yield indented(lines.better[-1].board)


def moves_of(line: Line) -> list[Direction]:
    return [turn.shift.direction for turn in line]


def indented(board: Board) -> str:
    return indent(str(board), "    ")
