"""Puzzles, one after another: from the player's own faults, new ones, and missed ones again."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Any, NamedTuple

from ai import Coach
from ai.coach.practice.lessons import lesson_named
from ai.coach.practice.levels import LEVELS, level_of
from ai.coach.practice.puzzles import (
    THEMES,
    Solution,
    own_puzzles,
    solution_of,
    stock_puzzle,
    theme_of,
)
from ai.review import review
from game import Board, Direction, Game
from game.errors import DamagedGameError
from game.storage.store import Puzzle
from game.words import ContextPhrase, gettext, ngettext
from ui.core.kept.practice import (
    BEST_STREAK,
    STREAK,
    PuzzleQueue,
    board_to_show,
    due_phrase,
    record_in,
)
from ui.core.players.preparing import LATE_COACH
from ui.window import actions
from ui.window.actions import Action, Button
from ui.window.analyst import show_wait
from ui.window.context import Context
from ui.window.modes.base import Instead, Keys, Mode
from ui.window.modes.quiz import Quiz
from ui.window.view.cards.card import Card, Choice, ChoicesCard
from ui.window.view.dialogs import learn_help
from ui.window.view.scene import Dialog, Scene

CHOOSE = {theme: Action() for theme in ("", *THEMES)}


class ShownPuzzle(NamedTuple):
    puzzle: Puzzle
    quiz: Quiz
    level: int
    theme: str


class Task(NamedTuple):
    """Slow `work` for the worker thread, whose result `then` takes on the window's thread."""

    work: Callable[[], Any]
    then: Callable[[Any], None]


class Puzzles(Mode):
    menu = (actions.ANSWER, actions.SHOW_ME)

    def __init__(self, context: Context, theme: str = "") -> None:
        """With a theme, which is a lesson's name, it sets only new puzzles of that theme."""
        super().__init__(context, Game(Board.empty(4)))
        self.queue, self.theme = PuzzleQueue(context.store, context.settings), theme
        self.task: Task | None = None
        self.shown: ShownPuzzle | None = None
        self.is_answered = False
        self.back_in: int | None = None  # days, once it is answered
        self.due_count = len(self.queue.due(date.today()))
        self.first_level = self.queue.level
        if self.first_level >= LEVELS[-2]:
            context.prepare(LATE_COACH)

    def help(self) -> Dialog:
        return learn_help()

    def keys(self) -> Keys:
        keys = self.shown.quiz.keys(self.context) if self.shown else {}
        keys |= {action: partial(self.next_of, theme) for theme, action in CHOOSE.items()}
        onward = [actions.CONFIRM, actions.NEXT] if self.is_answered else []
        return keys | dict.fromkeys(onward, partial(self.next_of, self.theme))

    def next_of(self, theme: str) -> Instead:
        return Instead(Puzzles(self.context, theme))

    def move(self, direction: Direction) -> None:
        if self.shown and self.shown.quiz.answer(direction):
            self._record(self.shown)

    def _record(self, shown: ShownPuzzle) -> None:
        """Store the answer, if it is the first to this puzzle."""
        if not self.is_answered:
            is_right, today = shown.quiz.is_solved, date.today()
            self.back_in = self.queue.answer(
                shown.puzzle, shown.level, shown.theme, is_right, today
            )
            self.is_answered, self.due_count = True, len(self.queue.due(today))

    def tick(self) -> None:
        if not self.shown:
            task = self.task = self.task or self._next_task()
            if (result := self.context.worker.result(task, task.work)) is not None:
                self.task = None
                task.then(result)
        elif self.shown.quiz.is_revealed:
            self._record(self.shown)

    def _next_task(self) -> Task:
        queue, store = self.queue, self.context.store
        if not self.theme and (due := queue.next_stored(date.today())):
            return Task(lambda: (due, solution_of(board_to_show(due))), self._show_puzzle)
        if not self.theme and (summary := queue.game_to_search()):
            game = store.load(summary.id)

            def keep(boards: list[Board]) -> None:
                for board in boards:
                    queue.add_own(board)
                store.keep_searched_game(summary)

            return Task(lambda: faults_in(game), keep)
        known, level = {puzzle.board for puzzle in store.puzzles()}, queue.level

        def make() -> tuple[Puzzle, Solution | None]:
            board = stock_puzzle(known, level, self.theme)
            return Puzzle(board, is_own=False), solution_of(board)

        return Task(make, self._show_puzzle)

    def _show_puzzle(self, found: tuple[Puzzle, Solution | None]) -> None:
        puzzle, advice = found
        if not (advice and advice.move):  # another version's coach chose it
            self.queue.drop_puzzle(puzzle)
            self.due_count = len(self.queue.due(date.today()))
            return
        self.session.open(Game(advice.board))
        quiz, theme = Quiz(self.session, advice, advice.rival), theme_of(advice)
        self.shown = ShownPuzzle(puzzle, quiz, level_of(advice.board, advice.move), theme)

    def show(self, scene: Scene) -> None:
        scene.header.tag, shown = gettext("Puzzle"), self.shown
        scene.header.tools = [
            Button(gettext("Leave"), actions.CLOSE),
            shown.quiz.button()
            if shown
            else Button(gettext("Answer"), actions.ANSWER, enabled=False),
            Button(
                ContextPhrase("the next puzzle", "Next").translated(),
                actions.CONFIRM,
                primary=bool(shown and shown.quiz.is_told),
                enabled=self.is_answered,
            ),
        ]
        scene.panel.cards = [self._progress_card(), self._themes_card()]
        if shown:
            shown.quiz.show(scene, gettext("One move is clearly the best. Which?"))
            scene.panel.cards.insert(0, self._card_about(shown))
        else:
            show_wait(scene, gettext("Finding a puzzle."))

    def _progress_card(self) -> Card:
        settings, level = self.context.settings, self.queue.level
        place = {"level": level, "levels": LEVELS[-1]}
        title = gettext("You are at level {level} of {levels}", **place)
        if level > self.first_level:
            title = gettext("You rise to level {level} of {levels}", **place)
        elif level < self.first_level:
            title = gettext("You fall to level {level} of {levels}", **place)
        streaks = {"streak": settings[STREAK], "best": settings[BEST_STREAK]}
        in_a_row = gettext("Solved in a row: {streak}. Your best: {best}.", **streaks)
        return Card(title, (in_a_row, self._due_text()))

    def _due_text(self) -> str:
        if self.due_count:
            return due_phrase(self.due_count).translated()
        if self.shown and self.shown.puzzle.misses:
            return gettext("That was the last one due today. New ones come next.")
        return gettext("Solve puzzles to rise. One that you miss comes back the next day.")

    def _themes_card(self) -> Card:
        choices = [Choice(gettext("All themes"), CHOOSE[""], "", not self.theme)]
        for theme in THEMES:
            title, record = lesson_named(theme).title, record_in(theme, self.context.settings)
            choices.append(
                Choice(title.translated(), CHOOSE[theme], record.text, theme == self.theme)
            )
        others = (
            Button(gettext("Lessons"), actions.LEARN),
            Button(gettext("Drills"), actions.DRILLS),
        )
        return ChoicesCard(gettext("Themes, and puzzles solved"), (), others, tuple(choices))

    def _card_about(self, shown: ShownPuzzle) -> Card:
        title = gettext("From one of your games") if shown.puzzle.is_own else gettext("A puzzle")
        if shown.puzzle.misses:
            title = gettext("You missed this one before")
        theme = lesson_named(shown.theme).title
        lines = [gettext("Level {level}. Theme: {theme}", level=shown.level, theme=theme)]
        if self.back_in == 1:
            lines.append(gettext("It comes back tomorrow, mirrored or turned."))
        elif days := self.back_in:
            lines.append(
                ngettext("It comes back in {count} day.", "It comes back in {count} days.", days)
            )
        elif self.is_answered and shown.puzzle.misses:
            lines.append(gettext("You have learned it, so it does not come back."))
        return Card(title, tuple(lines))


def faults_in(game: Game | None) -> list[Board]:
    try:
        return own_puzzles(review(game, Coach())) if game else []
    except DamagedGameError:
        return []
