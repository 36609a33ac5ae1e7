"""A lesson: a few boards, each with a task, and another try after each wrong move."""

from ai.coach.advice.reasons import Reason
from ai.coach.practice.drills import drill_named
from ai.coach.practice.lessons import LESSONS, Lesson
from game import Direction
from ui.core.wording.formatting import counted
from ui.window import actions
from ui.window.actions import Action, Command, Digit
from ui.window.context import Context
from ui.window.modes.base import Keys, Mode, Right
from ui.window.modes.drills import Drills
from ui.window.modes.play import Play
from ui.window.modes.puzzles import Puzzles
from ui.window.view.buttons import Button
from ui.window.view.cards.card import CHOICE_ROW, Card, Choice, ChoicesCard
from ui.window.view.dialogs import LEARN_HELP
from ui.window.view.scene import Scene

AGAIN = Action("Start this lesson again", "R")


class LessonMode(Mode):
    rights = Right.NONE
    help = LEARN_HELP

    def __init__(
        self,
        context: Context,
        lesson: Lesson | None = None,
        back: Mode | None = None,
        board_number: int = 1,
    ) -> None:
        """Open the lesson, or the first that is not done. Leaving goes to `back`, or to Play."""
        self.back, self.done = back, context.store.lessons_done()
        not_done = (each for each in LESSONS if each.name not in self.done)
        self.lesson = lesson or next(not_done, LESSONS[0])
        self.board_number, self.exercise = board_number, self.lesson.exercises[board_number - 1]
        super().__init__(context, self.exercise.start())
        self.wrong: tuple[Direction, Reason] | None = None
        self.answer: Direction | None = None  # once it has been asked for
        self.is_solved = False

    @property
    def is_last_board(self) -> bool:
        return self.board_number == len(self.lesson.exercises)

    def keys(self) -> Keys:
        keys: Keys = {
            actions.CLOSE: lambda: self.back or Play(self.context),
            AGAIN: lambda: self.open(self.lesson),
        }
        if self.is_solved:
            onward = self.go_on if self.is_last_board else self.next_board
            return keys | dict.fromkeys([actions.CONFIRM, actions.NEXT], onward)
        return keys | {actions.ANSWER: self.reveal}

    def open(self, lesson: Lesson) -> Mode:
        return LessonMode(self.context, lesson, self.back)

    def next_board(self) -> Mode:
        return LessonMode(self.context, self.lesson, self.back, self.board_number + 1)

    def go_on(self) -> Mode:
        if self.lesson.drill:
            return Drills(self.context, drill_named(self.lesson.drill))
        return Puzzles(self.context, self.lesson.name)

    def reveal(self) -> None:
        self.answer, self.wrong = self.exercise.right_moves(self.session.game)[0], None

    def handle_input(self, command: Command) -> Mode | None:
        if isinstance(command, Digit) and 1 <= int(command.text) <= len(LESSONS):
            return self.open(LESSONS[int(command.text) - 1])
        return None

    def move(self, direction: Direction) -> None:
        exercise, game = self.exercise, self.session.game
        if self.is_solved or not game.board.can_move(direction):
            return
        self.answer = self.wrong = None
        if direction not in exercise.right_moves(game):
            self.wrong = direction, exercise.reason_against(game, direction, self.lesson.checks)
        elif (turn := self.session.move(direction)) and exercise.is_done(turn.shift.board):
            self.is_solved = True
            if self.is_last_board:
                self.done.add(self.lesson.name)
                self.context.store.keep_lesson_done(self.lesson.name)

    def show(self, scene: Scene) -> None:
        lesson, task, game = self.lesson, self.exercise.task, self.session.game
        place = f"Board {self.board_number} of {len(lesson.exercises)}"
        scene.tag, left = "Lesson", self.exercise.moves - game.moves
        scene.status = (
            f"Good. {counted(left, 'move')} to go. {task}" if game.moves else f"{place}. {task}"
        )
        if self.is_solved and self.is_last_board:
            practice = "in a drill" if lesson.drill else "with some puzzles"
            scene.status = f"Done! {lesson.idea} Go on, to practise this {practice}."
        elif self.is_solved:
            scene.status = f"Yes! {place} is solved. Go on to the next."
        elif self.wrong:
            scene.wrong_move, reason = self.wrong
            scene.status = f"Not that one. {reason.fault} Try another move."
            scene.mark(reason)
        scene.advised = self.answer
        scene.tools = [
            Button("Leave", actions.CLOSE),
            Button("Answer", actions.ANSWER, enabled=not self.is_solved),
            Button("Go on", actions.CONFIRM, primary=True, enabled=self.is_solved),
        ]
        choices: tuple[Choice, ...] = ()
        for number, each in enumerate(LESSONS, 1):
            label, state = f"{number}. {each.title}", "done" if each.name in self.done else ""
            choices += (Choice(label, Digit(str(number)), state, each is lesson),)
        practising = Button("Puzzles", actions.PUZZLES), Button("Drills", actions.DRILLS)
        scene.cards = [
            Card(lesson.title, (lesson.idea,), height=170),
            ChoicesCard("Lessons", (), practising, choices, height=82 + CHOICE_ROW * len(choices)),
        ]
