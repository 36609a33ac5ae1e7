"""Game: the one thing that changes."""

import copy
from collections.abc import Iterator
from typing import NamedTuple, Self

from game.block import Direction, Shift
from game.board import SIZES, Board, Tile, check_board
from game.errors import DamagedGameError, InputError, check_range
from game.seeds import SEEDS, chance, draw_seed

STARTING_TILES = 2
START_SCORES = range(2**53)
BOOKMARK_EVERY = 128  # turns; going back replays from the bookmark before. The store relies on it


class Step(NamedTuple):
    """What is kept of a turn."""

    direction: Direction
    tile: Tile


class Turn(NamedTuple):
    """All that happened in a turn: the slides, merges and points, then the new tile."""

    shift: Shift[Board]
    tile: Tile

    @property
    def board(self) -> Board:
        return self.shift.board.with_tile(self.tile)


def seeded_tile(board: Board, seed: int, moves: int) -> Tile:
    """For a board that has just slid, in a game that had made that many moves before."""
    return board.new_tile(chance(seed, STARTING_TILES + moves))


class Game:
    """A start, a seed and the steps since. The first `moves` steps are in force.

    >>> game = Game.new(seed=1)
    >>> turn = game.move(game.board.legal_moves()[0])
    >>> game.moves, game.undo(), game.board == game.start
    (1, True, True)
    """

    def __init__(
        self, start: Board, seed: int | None = None, *, start_score: int = 0, practice: bool = True
    ) -> None:
        check_board(start)
        self.start = self.board = start
        self.start_score = self.score = check_range("the start score", start_score, START_SCORES)
        self.seed = draw_seed() if seed is None else check_range("the seed", seed, SEEDS)
        self.practice = practice
        self.steps: list[Step] = []
        self.moves = 0
        self.win_shown = self.won
        self.bookmarks = [(start, self.score)]
        self.real_game: Game | None = None  # that this is a practice copy of

    @classmethod
    def new(cls, size: int = 4, seed: int | None = None) -> Self:
        """A fresh game. With a chosen seed its tiles can be foreseen, so it is practice."""
        practice = seed is not None
        seed = draw_seed() if seed is None else check_range("the seed", seed, SEEDS)
        board = Board.empty(check_range("the size", size, SIZES))
        for number in range(STARTING_TILES):
            board = board.with_tile(board.new_tile(chance(seed, number)))
        return cls(board, seed, practice=practice)

    @property
    def goal(self) -> int:
        return 256 if self.board.size == 3 else 2048

    @property
    def won(self) -> bool:
        return self.board.max_tile >= self.goal

    def move(self, direction: Direction, tile: Tile | None = None) -> Turn | None:
        """Play a turn, or return None if nothing would move. The seed picks the tile by default."""
        if self.can_redo:
            undone = self.steps[self.moves]
            if direction is undone.direction and tile in (None, undone.tile):
                return self.redo()
        shift = self.board.shift(direction)
        if shift.board.rows == self.board.rows:
            return None
        if tile is None:
            tile = seeded_tile(shift.board, self.seed, self.moves)
        elif tile.value not in (2, 4):
            raise InputError(f"a new tile is 2 or 4, not {tile.value}")
        elif tile.cell not in shift.board.empty_cells():
            raise InputError(f"the new tile's cell {tile.cell} is not an empty cell")
        del self.steps[self.moves :]
        del self.bookmarks[self.moves // BOOKMARK_EVERY + 1 :]
        self.steps.append(Step(direction, tile))
        return self._advance(Turn(shift, tile))

    @property
    def can_undo(self) -> bool:
        return self.practice and self.moves > 0

    @property
    def can_redo(self) -> bool:
        return self.moves < len(self.steps)

    def undo(self) -> bool:
        if not self.can_undo:
            return False
        self.seek(self.moves - 1)
        return True

    def redo(self) -> Turn | None:
        if not self.can_redo:
            return None
        return self._advance(self._replay(self.board, self.moves))

    def seek(self, moves: int) -> None:
        """Undo or redo until that many steps are in force."""
        if not self.practice:
            raise InputError("a real game has no undo; take a practice copy")
        moves = max(0, min(moves, len(self.steps)))
        self.board, self.score = self.position_after(moves)
        self.moves = moves

    def position_after(self, moves: int) -> tuple[Board, int]:
        """The board and the score, replayed from the bookmark before."""
        bookmark = min(moves // BOOKMARK_EVERY, len(self.bookmarks) - 1)
        board, score = self.bookmarks[bookmark]
        for index in range(bookmark * BOOKMARK_EVERY, moves):
            turn = self._replay(board, index)
            board, score = turn.board, score + turn.shift.points
        return board, score

    def turns(self) -> Iterator[Turn]:
        """Those in force, from the start."""
        board = self.start
        for index in range(self.moves):
            yield (turn := self._replay(board, index))
            board = turn.board

    def practice_copy(self) -> Self:
        """A copy of a real game has a new seed, so that it foretells none of the real tiles."""
        twin = copy.copy(self)
        twin.steps = self.steps.copy()
        twin.bookmarks = self.bookmarks.copy()
        if not self.practice:
            twin.practice, twin.seed, twin.real_game = True, draw_seed(), self
        return twin

    def _replay(self, board: Board, index: int) -> Turn:
        direction, tile = self.steps[index]
        turn = Turn(board.shift(direction), tile)
        is_whole = turn.shift.board.rows != board.rows and not turn.shift.board[tile.cell]
        bookmark, past = divmod(index + 1, BOOKMARK_EVERY)
        if is_whole and not past and bookmark < len(self.bookmarks):
            is_whole = turn.board == self.bookmarks[bookmark][0]
        if not is_whole:
            raise DamagedGameError(f"this game is damaged: move {index + 1:,} cannot be replayed")
        return turn

    def _advance(self, turn: Turn) -> Turn:
        self.board = turn.board
        self.score += turn.shift.points
        self.moves += 1
        if self.moves == len(self.bookmarks) * BOOKMARK_EVERY:
            self.bookmarks.append((self.board, self.score))
        return turn
