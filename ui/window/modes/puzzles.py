"""Puzzles, one after another: from the player's own faults, new ones, and missed ones again."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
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
from ui.core.kept.practice import BEST_STREAK, STREAK, PuzzleQueue, board_to_show
from ui.core.players.preparing import LATE_COACH
from ui.window import actions
from ui.window.analyst import show_wait
from ui.window.context import Context
from ui.window.modes.base import Keys, Mode, Right
from ui.window.modes.play import Play
from ui.window.modes.quiz import Quiz
from ui.window.view.buttons import Button
from ui.window.view.cards.card import Card
from ui.window.view.dialogs import LEARN_HELP
from ui.window.view.scene import Scene


class Posed(NamedTuple):
    puzzle: Puzzle
    quiz: Quiz
    level: int
    theme: str


class Task(NamedTuple):
    """Slow `work` for the worker thread, whose result `then` takes on the window's thread."""

    work: Callable[[], Any]
    then: Callable[[Any], None]


class Puzzles(Mode):
    rights = Right.NONE
    help = LEARN_HELP

    def __init__(self, context: Context, theme: str = "") -> None:
        """With a theme, which is a lesson's name, it sets only new puzzles of that theme."""
        super().__init__(context, Game(Board.empty(4)))
        self.queue, self.theme = PuzzleQueue(context.store, context.settings), theme
        self.task: Task | None = None
        self.posed: Posed | None = None
        self.is_answered = False
        self.first_level = self.queue.level
        if self.first_level >= LEVELS[-2]:
            context.prepare(LATE_COACH)

    def keys(self) -> Keys:
        keys: Keys = {actions.CLOSE: lambda: Play(self.context)}
        if self.is_answered:
            onward = partial(Puzzles, self.context, self.theme)
            keys |= dict.fromkeys([actions.CONFIRM, actions.NEXT], onward)
        return keys | (self.posed.quiz.keys(self) if self.posed else {})

    def move(self, direction: Direction) -> None:
        if self.posed and self.posed.quiz.answer(direction):
            self._record(self.posed)

    def _record(self, posed: Posed) -> None:
        """Store the answer, if it is the first to this puzzle."""
        if not self.is_answered:
            self.queue.answer(posed.puzzle, posed.level, posed.quiz.is_solved)
            self.is_answered = True

    def tick(self) -> None:
        if not self.posed:
            task = self.task = self.task or self._next_task()
            if (result := self.context.worker.result(task, task.work)) is not None:
                self.task = None
                task.then(result)
        elif self.posed.quiz.is_revealed:
            self._record(self.posed)

    def _next_task(self) -> Task:
        queue, store = self.queue, self.context.store
        if not self.theme and (due := queue.due_puzzle()):
            return Task(lambda: (due, Coach().choose(board_to_show(due))), self._pose)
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

        return Task(make, self._pose)

    def _pose(self, found: tuple[Puzzle, Advice]) -> None:
        puzzle, advice = found
        if not (advice.move and is_puzzle(advice)):  # another version's coach chose it
            self.queue.drop_puzzle(puzzle)
            return
        self.session.open(Game(advice.board), "")
        quiz, theme = Quiz(self.session, advice, advice.rival), lesson_named(theme_of(advice))
        self.posed = Posed(puzzle, quiz, level_of(advice.board, advice.move), theme.title)

    def show(self, scene: Scene) -> None:
        scene.tag, posed = "Puzzle", self.posed
        scene.tools = [
            Button("Leave", actions.CLOSE),
            posed.quiz.button() if posed else Button("Answer", actions.ANSWER, enabled=False),
            Button(
                "Next",
                actions.CONFIRM,
                primary=bool(posed and posed.quiz.is_told),
                enabled=self.is_answered,
            ),
        ]
        about = Card("A puzzle", height=100)
        if posed:
            posed.quiz.show(scene, "One move is clearly the best. Which?")
            title = "From one of your games" if posed.puzzle.is_own else about.title
            title = "You missed this one before" if posed.puzzle.misses else title
            lines = f"Level {posed.level}", f"Theme: {posed.theme}"
            about = replace(about, title=title, lines=lines)
        else:
            show_wait(scene, "Finding a puzzle.")
        scene.cards = [about, self._progress_card()]

    def _progress_card(self) -> Card:
        settings, level = self.context.settings, self.queue.level
        verb = (
            "are at"
            if level == self.first_level
            else "rise to"
            if level > self.first_level
            else "fall to"
        )
        lines = (
            f"Solved in a row: {settings[STREAK]:,}. Your best: {settings[BEST_STREAK]:,}.",
            "",
            "Solve puzzles to rise. One that you miss comes back later, mirrored or turned.",
        )
        other = (
            Button("All themes", actions.PUZZLES)
            if self.theme
            else Button("Drills", actions.DRILLS)
        )
        buttons = Button("Lessons", actions.LEARN), other
        return Card(f"You {verb} level {level} of {LEVELS[-1]}", lines, buttons, height=185)


def faults_in(game: Game | None) -> list[Board]:
    try:
        return own_puzzles(review(game, Coach())) if game else []
    except DamagedGameError:
        return []
