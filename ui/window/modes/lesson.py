"""A lesson: a position, a task, and another try after each wrong move."""

from ai.coach.lessons import LESSONS, Lesson
from ai.coach.reasons import Reason
from game import Direction
from ui.window import actions
from ui.window.actions import Action, Command, Digit
from ui.window.context import Context
from ui.window.modes.base import Keys, Mode, Right
from ui.window.modes.play import Play
from ui.window.modes.puzzles import Puzzles
from ui.window.modes.quiz import SHOW_ME
from ui.window.view.buttons import Button
from ui.window.view.cards.card import CHOICE_ROW, Card, Choice, ChoicesCard
from ui.window.view.dialogs import LEARN_HELP
from ui.window.view.scene import Scene

AGAIN = Action("Start this lesson again", "R")


class LessonMode(Mode):
    rights = Right.NONE
    help = LEARN_HELP

    def __init__(
        self, context: Context, lesson: Lesson | None = None, back: Mode | None = None
    ) -> None:
        """Open the lesson, or the first that is not done. Leaving goes to `back`, or to Play."""
        self.back, self.done = back, context.store.lessons_done()
        not_done = (each for each in LESSONS if each.name not in self.done)
        self.lesson = lesson or next(not_done, LESSONS[0])
        super().__init__(context, self.lesson.start())
        self.wrong: tuple[Direction, Reason] | None = None
        self.is_solved = self.is_revealed = False

    def keys(self) -> Keys:
        keys: Keys = {
            actions.CLOSE: lambda: self.back or Play(self.context),
            AGAIN: lambda: self.open(self.lesson),
        }
        if self.is_solved:
            return keys | dict.fromkeys([actions.CONFIRM, actions.NEXT], self.go_on)
        return keys | {SHOW_ME: self.reveal}

    def open(self, lesson: Lesson) -> Mode:
        return LessonMode(self.context, lesson, self.back)

    def go_on(self) -> Mode:
        later = LESSONS[LESSONS.index(self.lesson) + 1 :]
        return self.back or (self.open(later[0]) if later else Puzzles(self.context))

    def reveal(self) -> None:
        self.is_revealed, self.wrong = True, None

    def handle_input(self, command: Command) -> Mode | None:
        if isinstance(command, Digit) and 1 <= int(command.text) <= len(LESSONS):
            return self.open(LESSONS[int(command.text) - 1])
        return None

    def move(self, direction: Direction) -> None:
        game = self.session.game
        if self.is_solved or not game.board.can_move(direction):
            return
        self.is_revealed, self.wrong = False, None
        if direction not in self.lesson.right_moves(game):
            self.wrong = direction, self.lesson.reason_against(game, direction)
        elif (turn := self.session.move(direction)) and self.lesson.is_done(turn.shift.board):
            self.is_solved = True
            self.done.add(self.lesson.name)
            self.context.store.keep_lesson_done(self.lesson.name)

    def show(self, scene: Scene) -> None:
        lesson, game = self.lesson, self.session.game
        scene.tag = "Lesson"
        scene.status = f"Good. Go on. {lesson.task}" if game.moves else lesson.task
        if self.is_solved:
            scene.status = f"Done! {lesson.idea}"
        elif self.wrong:
            scene.wrong_move, reason = self.wrong
            scene.status = f"Not that one. {reason.fault} Try another move."
            scene.marked = reason.cells
        elif self.is_revealed:
            scene.advised = lesson.right_moves(game)[0]
        scene.tools = [
            Button("Leave", actions.CLOSE),
            Button("Show me", SHOW_ME, enabled=not self.is_solved),
            Button("Go on", actions.CONFIRM, primary=True, enabled=self.is_solved),
        ]
        choices: tuple[Choice, ...] = ()
        for number, each in enumerate(LESSONS, 1):
            label, state = f"{number}. {each.title}", "done" if each.name in self.done else ""
            choices += (Choice(label, Digit(str(number)), state, each is lesson),)
        puzzles = (Button("Puzzles", actions.PUZZLES),)
        scene.cards = [
            Card(lesson.title, (lesson.idea, "", lesson.task), height=185),
            ChoicesCard("Lessons", (), puzzles, choices, height=82 + CHOICE_ROW * len(choices)),
        ]
