"""The review of the open game: a graded replay, with the player's habits and luck."""

from functools import partial

from ai.coach.practice.lessons import lesson_named
from ai.registry import describe
from game.words import Phrase, gettext
from ui.core.kept.reviews import keep_review
from ui.core.wording.coaching import LUCK_WORDS, judge_text
from ui.window.actions import Action, Button, Group
from ui.window.context import Context
from ui.window.modes.base import Keys
from ui.window.modes.graded_replay import Findings, GradedReplay
from ui.window.modes.lesson import LessonMode
from ui.window.view.cards.card import Card
from ui.window.view.cards.review import HabitsCard

HABIT_LESSONS = [
    Action(Phrase("First habit's lesson"), "[", Group.HELP),
    Action(Phrase("Second habit's lesson"), "]", Group.HELP),
]


class Review(GradedReplay):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.stored = context.store.summary_of(context.session.game)

    def keys(self) -> Keys:
        keys = super().keys()
        for action, habit in zip(HABIT_LESSONS, self.summary.habits if self.summary else ()):
            keys[action] = partial(LessonMode, self.context, lesson_named(habit.lesson))
        return keys

    def keep(self, findings: Findings) -> None:
        keep_review(self.context.store, self.stored, findings.verdicts, findings.judge)

    def cards(self) -> list[Card]:
        if not (self.findings and (summary := self.summary)):
            return super().cards()
        if not describe(
            judge := self.findings.judge
        ).gives_reasons:  # so it finds no habits or luck
            return [*super().cards(), Card(gettext("The judge"), (judge_text(judge),))]
        rows = tuple(
            (habit.phrase.translated(), Button(gettext("Lesson"), action))
            for habit, action in zip(summary.habits, HABIT_LESSONS)
        )
        lines = () if rows else (gettext("No habit stands out in this game."),)
        luck = LUCK_WORDS[summary.luck].translated() if summary.luck else ""
        return [*super().cards(), HabitsCard(gettext("Habits"), lines, habits=rows, luck=luck)]
