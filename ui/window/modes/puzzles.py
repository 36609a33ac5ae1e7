"""Puzzles, one after another: from the player's own faults, new ones, and missed ones again."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ai import Coach
from ai.coach.advice.decision import Advice
from ai.coach.practice.lessons import lesson_named
from ai.coach.practice.levels import LEVELS, level_of
from ai.coach.practice.puzzles import is_puzzle, own_puzzles, stock_puzzle, theme_of
from ai.review import review
from game import Board, Direction, Game
from game.errors import DamagedGameError
from game.storage.store import Puzzle
from game.words import Phrase, gettext
from ui.core.kept.practice import BEST_STREAK, STREAK, PuzzleQueue, board_to_show
from ui.core.players.preparing import LATE_COACH
from ui.window import actions
from ui.window.actions import Button
from ui.window.analyst import show_wait
from ui.window.context import Context
from ui.window.modes.base import Instead, Keys, Mode
from ui.window.modes.quiz import Quiz
from ui.window.view.cards.card import Card
from ui.window.view.dialogs import learn_help
from ui.window.view.scene import Dialog, Scene


class ShownPuzzle(NamedTuple):
    puzzle: Puzzle
    quiz: Quiz
    level: int
    theme: Phrase


class Task(NamedTuple):
    """Slow `work` for the worker thread, whose result `then` takes on the window's thread."""

    work: Callable[[], Any]
    then: Callable[[Any], None]


class Puzzles(Mode):
    def __init__(self, context: Context, theme: str = "") -> None:
        """With a theme, which is a lesson's name, it sets only new puzzles of that theme."""
        super().__init__(context, Game(Board.empty(4)))
        self.queue, self.theme = PuzzleQueue(context.store, context.settings), theme
        self.task: Task | None = None
        self.shown: ShownPuzzle | None = None
        self.is_answered = False
        self.first_level = self.queue.level
        if self.first_level >= LEVELS[-2]:
            context.prepare(LATE_COACH)

    def help(self) -> Dialog:
        return learn_help()

    def keys(self) -> Keys:
        keys = self.shown.quiz.keys(self.context) if self.shown else {}
        onward = [actions.CONFIRM, actions.NEXT] if self.is_answered else []
        return keys | dict.fromkeys(onward, lambda: Instead(Puzzles(self.context, self.theme)))

    def move(self, direction: Direction) -> None:
        if self.shown and self.shown.quiz.answer(direction):
            self._record(self.shown)

    def _record(self, shown: ShownPuzzle) -> None:
        """Store the answer, if it is the first to this puzzle."""
        if not self.is_answered:
            self.queue.answer(shown.puzzle, shown.level, shown.quiz.is_solved)
            self.is_answered = True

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
        if not self.theme and (due := queue.due_puzzle()):
            return Task(lambda: (due, Coach().choose(board_to_show(due))), self._show_puzzle)
        if not self.theme and (summary := queue.game_to_search()):
            game = store.load(summary.id)

            def keep(boards: list[Board]) -> None:
                for board in boards:
                    queue.add_own(board)
                store.keep_searched_game(summary)

            return Task(lambda: faults_in(game), keep)
        known, level = {puzzle.board for puzzle in store.puzzles()}, queue.level

        def make() -> tuple[Puzzle, Advice]:
            board = stock_puzzle(known, level, self.theme)
            return Puzzle(board, is_own=False), Coach().choose(board)

        return Task(make, self._show_puzzle)

    def _show_puzzle(self, found: tuple[Puzzle, Advice]) -> None:
        puzzle, advice = found
        if not (advice.move and is_puzzle(advice)):  # another version's coach chose it
            self.queue.drop_puzzle(puzzle)
            return
        self.session.open(Game(advice.board))
        quiz, theme = Quiz(self.session, advice, advice.rival), lesson_named(theme_of(advice))
        self.shown = ShownPuzzle(puzzle, quiz, level_of(advice.board, advice.move), theme.title)

    def show(self, scene: Scene) -> None:
        scene.header.tag, shown = gettext("Puzzle"), self.shown
        scene.header.tools = [
            Button(gettext("Leave"), actions.CLOSE),
            shown.quiz.button()
            if shown
            else Button(gettext("Answer"), actions.ANSWER, enabled=False),
            Button(
                gettext("Next"),
                actions.CONFIRM,
                primary=bool(shown and shown.quiz.is_told),
                enabled=self.is_answered,
            ),
        ]
        scene.panel.cards = [self._progress_card()]
        if shown:
            shown.quiz.show(scene, gettext("One move is clearly the best. Which?"))
            scene.panel.cards.insert(0, card_about(shown))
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
        lines = (
            gettext("Solved in a row: {streak}. Your best: {best}.", **streaks),
            gettext(
                "Solve puzzles to rise. One that you miss comes back later, mirrored or turned."
            ),
        )
        other = Button(gettext("Drills"), actions.DRILLS)
        if self.theme:
            other = Button(gettext("All themes"), actions.PUZZLES)
        return Card(title, lines, (Button(gettext("Lessons"), actions.LEARN), other))


def card_about(shown: ShownPuzzle) -> Card:
    title = gettext("From one of your games") if shown.puzzle.is_own else gettext("A puzzle")
    if shown.puzzle.misses:
        title = gettext("You missed this one before")
    level = gettext("Level {level}", level=shown.level)
    return Card(title, (level, gettext("Theme: {theme}", theme=shown.theme)))


def faults_in(game: Game | None) -> list[Board]:
    try:
        return own_puzzles(review(game, Coach())) if game else []
    except DamagedGameError:
        return []
