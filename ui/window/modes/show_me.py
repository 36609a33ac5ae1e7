"""Show me: a worse move and a better one, played on side by side."""

from ai.coach.review.lines import Line, Lines, lines_for
from game import Board, Direction, Game
from game.words import Phrase, gettext, paragraph
from ui.window import actions
from ui.window.actions import Button
from ui.window.analyst import show_wait
from ui.window.context import Context
from ui.window.modes.base import GO_BACK, Keys, Mode, Next
from ui.window.view.animation import Animator
from ui.window.view.scene import OnBoard, Scene, Side

SECONDS_A_MOVE = 1.1
STEPS = {Direction.LEFT: -1, Direction.RIGHT: 1}


class ShowMe(Mode):
    moves_repeat = True

    def __init__(self, context: Context, board: Board, worse: Direction, better: Direction) -> None:
        super().__init__(context, Game(board))
        self.board, self.first_moves = board, (worse, better)
        self.lines: Lines | None = None
        self.animators = [Animator(self.context.settings, self.context.clock) for _ in range(2)]
        self.moves = 0  # that have been made on each board
        self.due: float | None = None  # when the next is made, while it runs
        self.is_better_first = False  # which matters where there is room for only one board

    @property
    def length(self) -> int:
        return max(len(self.lines.worse), len(self.lines.better)) if self.lines else 0

    def keys(self) -> Keys:
        return {
            actions.SHOW_ME: lambda: GO_BACK,
            actions.NEXT: self.run_or_pause,
            actions.MORE: self.show_the_other,
        }

    def move(self, direction: Direction) -> None:
        self.due = None
        self.go_to(self.moves + STEPS.get(direction, 0))

    def run_or_pause(self) -> None:
        if self.due is None and self.moves == self.length:
            self.go_to(0)
        self.due = self.context.clock() + SECONDS_A_MOVE if self.due is None else None

    def show_the_other(self) -> None:
        self.is_better_first, self.due = not self.is_better_first, None
        self.go_to(0)
        self.run_or_pause()

    def go_to(self, moves: int) -> None:
        is_next, self.moves = moves == self.moves + 1, max(0, min(moves, self.length))
        for line, animator in zip(self.lines[:2] if self.lines else (), self.animators):
            if is_next and moves <= len(line):
                turn = line[moves - 1]
                animator.start(turn.board, turn.shift, (turn.tile.cell,))

    def tick(self) -> Next:
        if not self.lines:
            lines = self.context.worker.result(
                self, lambda: lines_for(self.board, *self.first_moves)
            )
            if lines and not lines.has_pair:
                self.context.notices.tell(lines.sentence, board=self.board)
                return GO_BACK
            self.lines, self.due = lines, self.context.clock() + SECONDS_A_MOVE
        elif self.due is not None and self.context.clock() >= self.due:
            self.go_to(self.moves + 1)
            self.due = self.context.clock() + SECONDS_A_MOVE if self.moves < self.length else None
        return None

    def show(self, scene: Scene) -> None:
        run = gettext("Again") if self.moves == self.length else gettext("Run")
        run = run if self.due is None else gettext("Pause")
        scene.header.tools = [
            Button(gettext("Close"), actions.CLOSE, primary=True),
            Button(run, actions.NEXT),
            Button(gettext("Previous"), Direction.LEFT, enabled=self.moves > 0),
            Button(gettext("Next"), Direction.RIGHT, enabled=self.moves < self.length),
        ]
        sides = [self._side(False, []), self._side(True, [])]
        if self.lines:
            sides = [self._side(False, self.lines.worse), self._side(True, self.lines.better)]
            scene.status.text = paragraph(
                Phrase("The coach plays on after each."), self.lines.sentence
            )
        else:
            show_wait(scene, gettext("Trying both moves."))
        scene.panel.columns = 2  # the room for a second board, and as wide as a review
        scene.on_board.sides = sides[::-1] if self.is_better_first else sides

    def _side(self, is_better: bool, line: Line) -> Side:
        made = line[: self.moves]
        board = made[-1].board if made else self.board
        move = self.first_moves[is_better]
        title = gettext("Sliding {move}", move=move)
        if board.is_over:
            title = gettext("Sliding {move}: game over", move=move)
        elif made:
            title = gettext(
                "Sliding {move}: move {number} of {length}",
                move=move,
                number=len(made),
                length=len(line),
            )
        next_move = line[self.moves].shift.direction if self.moves < len(line) else None
        advised, wrong_move = (next_move, None) if is_better else (None, next_move)
        motion = self.animators[is_better].motion_of(board)
        return Side(title, is_better, board, OnBoard(motion, advised, wrong_move))
