"""Notes when each turn began, so that `animation` can say where its tiles are."""

from collections.abc import Callable

from game import Board
from game.block import Cell, Shift
from ui.settings import Settings
from ui.window.events import Event, Moved, Opened, Rewound
from ui.window.view.animation import Motion


class Animator:
    def __init__(self, settings: Settings, clock: Callable[[], float]) -> None:
        self.settings, self.clock = settings, clock
        self._board: Board | None = None  # that the motion ends on
        self._motion: Motion | None = None

    def hear(self, event: Event) -> None:
        match event:
            case Moved(game, turn, _, pace):
                self.start(game.board, turn.shift, (turn.tile.cell,), pace)
            case Opened(game) if not game.moves:
                self.grow(game.board)
            case Opened() | Rewound():
                self._motion = None

    def start(
        self, board: Board, shift: Shift[Board] | None, appeared: tuple[Cell, ...], pace: float = 1
    ) -> None:
        is_still = self.settings.reduced_motion or not pace
        self._board = board
        self._motion = None if is_still else Motion(self.clock(), shift, appeared, pace)

    def grow(self, board: Board) -> None:
        """Let the first tiles of a game appear."""
        self.start(board, None, tuple(divmod(n, board.size) for n in range(board.size**2)))

    def motion_of(self, board: Board) -> Motion | None:
        is_current = self._motion and board == self._board and self._motion.is_running(self.clock())
        return self._motion if is_current else None
