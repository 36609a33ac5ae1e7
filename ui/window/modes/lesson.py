"""A lesson: a few boards, each with a task, and another try after each wrong move."""

from ai.coach.advice.reasons import Reason
from ai.coach.practice.drills import drill_named
from ai.coach.practice.lessons import LESSONS, Lesson
from game import Direction
from game.words import Phrase, gettext, ngettext, paragraph
from ui.window import actions
from ui.window.actions import Action, Button, Command, Digit
from ui.window.context import Context
from ui.window.modes.base import Instead, Keys, Mode, Next
from ui.window.modes.drills import Drills
from ui.window.modes.puzzles import Puzzles
from ui.window.view.cards.card import Card, Choice, ChoicesCard
from ui.window.view.dialogs import learn_help
from ui.window.view.scene import Dialog, Scene

AGAIN = Action(Phrase("Start this lesson again"), "R")


class LessonMode(Mode):
    menu = (AGAIN, actions.ANSWER)

    def __init__(
        self,
        context: Context,
        lesson: Lesson | None = None,
        board_number: int = 1,
    ) -> None:
        """Open the lesson, or the first that is not done."""
        self.done = context.store.lessons_done()
        not_done = (each for each in LESSONS if each.name not in self.done)
        self.lesson = lesson or next(not_done, LESSONS[0])
        self.board_number, self.exercise = board_number, self.lesson.exercises[board_number - 1]
        super().__init__(context, self.exercise.start())
        self.wrong: tuple[Direction, Reason] | None = None
        self.answer: tuple[Direction, Reason] | None = None  # once it has been asked for
        self.is_solved = False

    @property
    def is_last_board(self) -> bool:
        return self.board_number == len(self.lesson.exercises)

    def help(self) -> Dialog:
        return learn_help()

    def keys(self) -> Keys:
        keys: Keys = {AGAIN: lambda: self.open(self.lesson)}
        if self.is_solved:
            onward = self.go_on if self.is_last_board else self.next_board
            return keys | dict.fromkeys([actions.CONFIRM, actions.NEXT], onward)
        return keys | {actions.ANSWER: self.reveal}

    def open(self, lesson: Lesson) -> Instead:
        return Instead(LessonMode(self.context, lesson))

    def next_board(self) -> Instead:
        return Instead(LessonMode(self.context, self.lesson, self.board_number + 1))

    def go_on(self) -> Instead:
        if self.lesson.drill:
            return Instead(Drills(self.context, drill_named(self.lesson.drill)))
        return Instead(Puzzles(self.context, self.lesson.name))

    def reveal(self) -> None:
        game = self.session.game
        move = self.exercise.right_moves(game)[0]
        self.answer = move, self.exercise.reason_for(game, move, self.lesson.checks)
        self.wrong = None

    def handle_input(self, command: Command) -> Next:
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
        scene.header.tag, scene.status.text = gettext("Lesson"), self._status()
        if self.answer:
            scene.on_board.advised, reason = self.answer
            scene.on_board.mark(reason)
        if self.wrong and not self.is_solved:
            scene.on_board.wrong_move, reason = self.wrong
            scene.on_board.mark(reason)
        scene.header.tools = [
            Button(gettext("Leave"), actions.CLOSE),
            Button(gettext("Answer"), actions.ANSWER, enabled=not self.is_solved),
            Button(gettext("Go on"), actions.CONFIRM, primary=True, enabled=self.is_solved),
        ]
        choices = tuple(self._choice(each, number) for number, each in enumerate(LESSONS, 1))
        practising = (
            Button(gettext("Puzzles"), actions.PUZZLES),
            Button(gettext("Drills"), actions.DRILLS),
        )
        scene.panel.cards = [
            Card(self.lesson.title.translated(), (self.lesson.idea.translated(),)),
            ChoicesCard(gettext("Lessons"), (), practising, choices),
        ]

    def _status(self) -> str:
        lesson, task, moves = self.lesson, self.exercise.task, self.session.game.moves
        place = {"number": self.board_number, "boards": len(lesson.exercises)}
        if self.is_solved and self.is_last_board:
            onward = Phrase("Go on, to practise this with some puzzles.")
            if lesson.drill:
                onward = Phrase("Go on, to practise this in a drill.")
            return paragraph(Phrase("Done!"), lesson.idea, onward)
        if self.is_solved:
            return gettext("Yes! Board {number} of {boards} is solved. Go on to the next.", **place)
        if self.answer:
            move, reason = self.answer
            return paragraph(Phrase("Slide {move}.", move=move), reason.phrase)
        if self.wrong:
            fault = self.wrong[1].fault
            return paragraph(Phrase("Not that one."), fault, Phrase("Try another move."))
        if moves:
            left = self.exercise.moves - moves
            return paragraph(
                ngettext("Good. {count} move to go.", "Good. {count} moves to go.", left), task
            )
        return paragraph(Phrase("Board {number} of {boards}.", **place), task)

    def _choice(self, lesson: Lesson, number: int) -> Choice:
        label = gettext("{number}. {title}", number=number, title=lesson.title)
        state = gettext("done") if lesson.name in self.done else ""
        return Choice(label, Digit(str(number)), state, lesson is self.lesson)
