"""Short lessons of one idea each. The rules alone judge them, so they need no network."""

from collections.abc import Callable
from typing import NamedTuple

from ai.coach import facts, reasons
from ai.coach.reasons import Check, Reason, reason_against, sliding
from game import Direction, Game
from game.board import Board
from game.formats.cells import checked_board

HOME = (3, 0)  # the lessons use the bottom left corner


class Lesson(NamedTuple):
    name: str
    title: str
    idea: str
    task: str
    position: str
    moves: int  # that the task may take
    is_done: Callable[[Board], bool]  # asked after each slide, before its new tile
    checks: list[Check]  # the reasons that belong to its idea
    seed: int = 0

    def start(self) -> Game:
        rows = [[int(cell) for cell in row.split()] for row in self.position.split("/")]
        return Game(checked_board(rows), self.seed)

    def right_moves(self, game: Game) -> list[Direction]:
        """Return the moves after which the task can still be done in time, and the corner kept."""
        board, legal = game.board, game.board.legal_moves()
        if board[HOME] == board.max_tile >= reasons.LARGE:
            keeping = [move for move in legal if board.shift(move).board[HOME] >= board[HOME]]
            legal = keeping or legal
        return [move for move in legal if self._can_finish_after(game, move)]

    def _can_finish_after(self, game: Game, move: Direction) -> bool:
        if self.is_done(game.board.shift(move).board):
            return True
        trial = game.practice_copy()
        trial.move(move)
        return trial.moves < self.moves and bool(self.right_moves(trial))

    def reason_against(self, game: Game, wrong: Direction) -> Reason:
        checks = [reasons.leaves_corner, reasons.changes_corner, *self.checks]
        reason = reason_against(game.board, wrong, self.right_moves(game)[0], checks)
        return reason or Reason(f"{sliding(wrong)} does not get there in time.", "", [])


def corner_holds(tile: int) -> Callable[[Board], bool]:
    return lambda board: board[HOME] == tile


LESSONS = [
    Lesson(
        "pairs",
        "Merge a pair",
        "Every tile slides as far as it can. Two equal tiles that meet become one.",
        "Make a 16 in two moves: first line up the 8s, then merge them.",
        "0 0 0 0/0 0 0 0/0 0 8 0/8 2 4 2",
        2,
        lambda board: board.max_tile == 16,
        [reasons.misses_line_up, reasons.misses_merge],
    ),
    Lesson(
        "corner",
        "Take a corner",
        "In the middle, your largest tile blocks merges. In a corner it is out of the way.",
        "Bring the 64 into a corner in two moves.",
        "0 2 0 0/0 4 0 0/0 64 8 2/0 0 4 16",
        2,
        lambda board: facts.corner_of(board) is not None,
        [reasons.misses_corner, reasons.blocks_way_back],
    ),
    Lesson(
        "stay",
        "Stay in the corner",
        "Sliding left or down never moves a tile in the bottom left corner. Use those two first.",
        "Merge the 16s, and keep the 128 where it is.",
        "0 0 0 0/0 0 0 0/4 0 16 16/128 32 8 0",
        1,
        lambda board: board[HOME] == 128 and not facts.cells_of(board, 16),
        [reasons.misses_merge],
    ),
    Lesson(
        "anchor",
        "Fill the bottom row",
        "A full row with no pair cannot slide. Then sliding right is safe too: three directions.",
        "Fill the bottom row, so that it cannot slide.",
        "0 0 0 0/0 0 0 4/0 2 8 0/256 64 16 0",
        1,
        lambda board: board[HOME] == 256 and facts.anchor_of(board, HOME).is_locked(board),
        [reasons.loosens_anchor],
    ),
    Lesson(
        "snake",
        "Follow the snake",
        "Keep large tiles in falling order along the bottom row, and on into the row above. "
        "Then each merge sets up the next.",
        "Make 256 in the corner in four moves. Start at the small end.",
        "0 0 0 0/0 0 0 0/2 4 8 16/128 64 32 16",
        4,
        corner_holds(256),
        [reasons.misses_merge],
    ),
    Lesson(
        "trap",
        "Free a trapped tile",
        "A small tile among large ones wastes a cell. Bring its twin beside it, and let it grow.",
        "Turn the 8 in the bottom row into a 16, in two moves.",
        "0 0 0 0/0 0 0 0/64 32 0 8/512 256 8 128",
        2,
        lambda board: board[HOME] == 512 and board[3, 2] == 16,
        [reasons.misses_line_up, reasons.misses_merge],
    ),
    Lesson(
        "spare",
        "Keep a move in hand",
        "When the tiles form a solid block with no pair, only sliding up is left. See it coming.",
        "Make a move after which no new tile can leave you with only sliding up.",
        "0 0 0 0/0 0 4 0/8 16 0 0/256 128 64 32",
        1,
        lambda board: board[HOME] == 256 and not facts.odds_of(board, facts.is_forced_out),
        [reasons.risks_forced_move],
    ),
    Lesson(
        "return",
        "Get back at once",
        "Sometimes sliding up is the only move. Come straight back, before new tiles fill the gap.",
        "Make the forced move, then return the 256 to its corner.",
        "0 0 0 0/0 0 0 0/8 16 4 2/256 128 64 32",
        2,
        corner_holds(256),
        [reasons.misses_corner],
    ),
    Lesson(
        "room",
        "Make room",
        "On a crowded board, free cells can matter more than a large merge. Count them first.",
        "Leave three free cells with one move, and keep the corner.",
        "4 2 8 2/4 16 8 2/32 32 4 16/512 256 128 64",
        1,
        lambda board: board[HOME] == 512 and facts.free_cells(board) >= 3,
        [reasons.passes_up_room],
    ),
]


def lesson_named(name: str) -> Lesson:
    return next(lesson for lesson in LESSONS if lesson.name == name)
