"""The review of the open game: a graded replay, with the player's habits and luck."""

from functools import partial

from ai import Coach
from ai.coach.practice.lessons import lesson_named
from ui.core.kept.reviews import keep_review
from ui.core.wording.coaching import LUCK_WORDS, judge_text
from ui.window.actions import Action, Group
from ui.window.context import Context
from ui.window.modes.base import Keys
from ui.window.modes.graded_replay import Findings, GradedReplay
from ui.window.modes.lesson import LessonMode
from ui.window.view.buttons import Button
from ui.window.view.cards.card import Card
from ui.window.view.cards.review import HABIT_ROW, HabitsCard

HABIT_LESSONS = [
    Action("First habit's lesson", "[", Group.HELP),
    Action("Second habit's lesson", "]", Group.HELP),
]


class Review(GradedReplay):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.stored = context.store.summary_of(context.session.game)

    def keys(self) -> Keys:
        keys = super().keys()
        for action, habit in zip(HABIT_LESSONS, self.summary.habits if self.summary else ()):
            keys[action] = partial(LessonMode, self.context, lesson_named(habit.lesson), self)
        return keys

    def keep(self, findings: Findings) -> None:
        keep_review(self.context.store, self.stored, findings.verdicts, findings.judge)

    def cards(self) -> list[Card]:
        card, summary = partial(HabitsCard, height=80 + 2 * HABIT_ROW), self.summary
        if not (self.findings and summary):
            return [*super().cards(), card("Habits")]
        if not isinstance(self.findings.judge, Coach):  # only the coach finds luck and habits
            return [*super().cards(), card("The judge", (judge_text(self.findings.judge),))]
        lessons = zip(summary.habits, HABIT_LESSONS)
        rows = tuple((habit.text, Button("Lesson", action)) for habit, action in lessons)
        lines = () if rows else ("No habit stands out in this game.",)
        luck = LUCK_WORDS[summary.luck] if summary.luck else ""
        return [*super().cards(), card("Habits", lines, habits=rows, luck=luck)]
