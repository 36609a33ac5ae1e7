"""Show me: a worse move and a better one, played on side by side."""

from ai.coach.review.lines import Line, Lines, lines_for
from game import Board, Direction, Game
from ui.window import actions
from ui.window.analyst import show_wait
from ui.window.modes.base import Keys, Mode, Right
from ui.window.view.animation import Animator
from ui.window.view.buttons import Button
from ui.window.view.scene import Scene, Side

SECONDS_A_MOVE = 1.1
STEPS = {Direction.LEFT: -1, Direction.RIGHT: 1}


class ShowMe(Mode):
    rights = Right.NONE
    moves_repeat = True

    def __init__(self, back: Mode, board: Board, worse: Direction, better: Direction) -> None:
        super().__init__(back.context, Game(board))
        self.back, self.board, self.first_moves = back, board, (worse, better)
        self.lines: Lines | None = None
        self.animators = [Animator(self.context.settings, self.context.clock) for _ in range(2)]
        self.moves = 0  # that have been made on each board
        self.due: float | None = None  # when the next is made, while it runs
        self.is_better_first = False  # which matters where there is room for only one board

    @property
    def length(self) -> int:
        return max(len(self.lines.worse), len(self.lines.better)) if self.lines else 0

    def keys(self) -> Keys:
        keys: Keys = dict.fromkeys([actions.CLOSE, actions.SHOW_ME], lambda: self.back)
        return keys | {actions.NEXT: self.run_or_pause, actions.MORE: self.show_the_other}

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

    def tick(self) -> None:
        if not self.lines:
            self.lines = self.context.worker.result(
                self, lambda: lines_for(self.board, *self.first_moves)
            )
            self.due = self.context.clock() + SECONDS_A_MOVE
        elif self.due is not None and self.context.clock() >= self.due:
            self.go_to(self.moves + 1)
            self.due = self.context.clock() + SECONDS_A_MOVE if self.moves < self.length else None

    def show(self, scene: Scene) -> None:
        run = "Pause" if self.due is not None else "Again" if self.moves == self.length else "Run"
        scene.tools = [
            Button("Close", actions.CLOSE, primary=True),
            Button(run, actions.NEXT),
            Button("Back", Direction.LEFT, enabled=self.moves > 0),
            Button("Next", Direction.RIGHT, enabled=self.moves < self.length),
        ]
        sides = [self._side(False, []), self._side(True, [])]
        if self.lines:
            sides = [self._side(False, self.lines.worse), self._side(True, self.lines.better)]
            scene.status = f"The coach plays on after each. {self.lines.sentence}"
        else:
            show_wait(scene, "Trying both moves.")
        scene.sides = sides[::-1] if self.is_better_first else sides

    def _side(self, is_better: bool, line: Line) -> Side:
        made = line[: self.moves]
        board = made[-1].board if made else self.board
        place = "game over" if board.is_over else f"move {len(made)} of {len(line)}"
        title = f"Sliding {self.first_moves[is_better].value}{f': {place}' if made else ''}"
        next_move = line[self.moves].shift.direction if self.moves < len(line) else None
        return Side(title, is_better, board, self.animators[is_better].motion_of(board), next_move)
