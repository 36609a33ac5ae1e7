"""Puzzles, one after another: the player's own faults first, and the missed ones again."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from ai import Coach
from ai.coach.advice import Advice
from ai.coach.puzzles import is_puzzle, own_puzzles, stock_puzzle
from ai.review import review
from game import Board, Direction, Game
from game.errors import DamagedGameError
from game.storage.store import Puzzle
from ui.core.formatting import counted, sentence
from ui.core.puzzles import PuzzleQueue
from ui.window import actions
from ui.window.analyst import show_wait
from ui.window.context import Context
from ui.window.modes.base import Keys, Mode, Right
from ui.window.modes.play import Play
from ui.window.modes.quiz import SHOW_ME, Quiz
from ui.window.view.buttons import Button
from ui.window.view.cards.card import Card
from ui.window.view.dialogs import LEARN_HELP
from ui.window.view.scene import Scene

MOST_MOVES_SEARCHED = 3000


class Task(NamedTuple):
    """Slow `work` for the worker thread, whose result `then` takes on the window's thread."""

    work: Callable[[], Any]
    then: Callable[[Any], None]


class Puzzles(Mode):
    rights = Right.NONE
    help = LEARN_HELP

    def __init__(self, context: Context) -> None:
        super().__init__(context, Game(Board.empty(4)))
        self.queue = PuzzleQueue(context.store)
        self.task: Task | None = None
        self.puzzle: Puzzle | None = None
        self.quiz: Quiz | None = None
        self.is_answered = False
        self.tally = ""

    def keys(self) -> Keys:
        keys: Keys = {actions.CLOSE: lambda: Play(self.context)}
        if self.is_answered:
            keys |= dict.fromkeys([actions.CONFIRM, actions.NEXT], lambda: Puzzles(self.context))
        if self.quiz and not self.quiz.is_solved:
            keys[SHOW_ME] = self.reveal
        return keys

    def move(self, direction: Direction) -> None:
        if self.quiz and self.quiz.answer(direction):
            self._record(self.quiz.is_solved)

    def reveal(self) -> None:
        if self.quiz:
            self.quiz.reveal()
            self._record(is_right=False)

    def _record(self, is_right: bool) -> None:
        """Store the answer, if it is the first to this puzzle."""
        if self.puzzle and not self.is_answered:
            self.queue.answer(self.puzzle, is_right)
            self.is_answered = True
            self._update_tally()

    def _update_tally(self) -> None:
        tried = [puzzle for puzzle in self.context.store.puzzles() if puzzle.tries]
        waiting = sum(puzzle.due is not None for puzzle in tried)
        self.tally = f"{counted(len(tried), 'puzzle')} tried. {waiting:,} will come back."

    def tick(self) -> Mode | None:
        if self.quiz:
            return None
        task = self.task = self.task or self._next_task()
        answer = self.context.worker.ask(task, lambda: [task.work()])
        if answer.error:
            self.context.notices.tell(sentence(answer.error))
            return Play(self.context)
        if answer.final:
            self.task = None
            task.then(answer.value)
        return None

    def _next_task(self) -> Task:
        queue, store = self.queue, self.context.store
        due = queue.due_puzzle()
        if due:
            return Task(lambda: Coach().choose(due.board), lambda advice: self._pose(due, advice))
        if summary := queue.game_to_search():
            game = store.load(summary.id)

            def keep(boards: list[Board]) -> None:
                for board in boards:
                    queue.add_puzzle(board, is_own=True)
                store.keep_searched_game(summary)

            return Task(lambda: faults_in(game), keep)
        known = [puzzle.board for puzzle in store.puzzles() if not puzzle.is_own]
        return Task(partial(stock_puzzle, known), partial(queue.add_puzzle, is_own=False))

    def _pose(self, puzzle: Puzzle, advice: Advice) -> None:
        if not is_puzzle(advice):  # another version's coach chose it
            self.queue.drop_puzzle(puzzle)
            return
        self.session.open(Game(puzzle.board), "")
        self.puzzle, self.quiz = puzzle, Quiz(self.session, advice)
        self._update_tally()

    def show(self, scene: Scene) -> None:
        scene.tag = "Puzzle"
        if not self.quiz:
            show_wait(scene, "Finding a puzzle.")
        scene.tools = [
            Button("Leave", actions.CLOSE),
            Button("Show me", SHOW_ME, enabled=SHOW_ME in self.keys()),
            Button("Next", actions.CONFIRM, primary=True, enabled=self.is_answered),
        ]
        title = "Puzzles"
        if self.puzzle and self.quiz:
            self.quiz.show(scene, "One move is clearly the best. Which?")
            title = "From one of your games" if self.puzzle.is_own else "A puzzle"
            title = "You missed this one before" if self.puzzle.misses else title
        about = "Faults from your latest games turn up here. Missed puzzles come back later."
        lines = about, "", self.tally
        scene.cards = [Card(title, lines, (Button("Lessons", actions.LEARN),), height=185)]


def faults_in(game: Game | None) -> list[Board]:
    try:
        return own_puzzles(islice(review(game, Coach()), MOST_MOVES_SEARCHED)) if game else []
    except DamagedGameError:
        return []
