"""A game in play: its board and score, its moves so far, and its kind."""

import copy
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple, Self

from game.block import Direction, Shift
from game.board import SIZES, USUAL_FOURS, Board, Tile, check_board
from game.errors import DamagedGameError, InputError, check_range, quoted
from game.kinds import GameKind
from game.race import Race, RaceResult
from game.seeds import SEEDS, chance, day_of_seed, draw_seed, seed_of_day
from game.words import Phrase

STARTING_TILES = 2
START_SCORES = range(2**53)
DAILY_SIZE = 4
# A bookmark is the board and score after every so many moves, so that undo need not replay the
# whole game. Stored games hold their bookmarks, so this number must not change.
BOOKMARK_EVERY = 128


class Step(NamedTuple):
    """The least that is needed to replay a turn: the move, and the tile that then appeared."""

    direction: Direction
    tile: Tile


class Turn(NamedTuple):
    """All that happened in a turn: the slides, merges and points, then the new tile."""

    shift: Shift[Board]
    tile: Tile

    @property
    def board(self) -> Board:
        return self.shift.board.with_tile(self.tile)

    @property
    def step(self) -> Step:
        return Step(self.shift.direction, self.tile)


def seeded_tile(board: Board, seed: int, moves: int) -> Tile:
    """Return the seed's tile for a board that has just slid, after `moves` earlier moves."""
    return board.new_tile(chance(seed, STARTING_TILES + moves))


class Game:
    """A starting board, a seed that picks the new tiles, and the steps played since.

    The first `moves` of the `steps` lead to `board`. Any after them were undone, and can be redone.

    >>> game = Game.new(seed=1)
    >>> turn = game.move(game.board.legal_moves()[0])
    >>> game.moves, game.undo(), game.board == game.start
    (1, True, True)
    """

    def __init__(
        self,
        start: Board,
        seed: int | None = None,
        *,
        start_score: int = 0,
        kind: GameKind = GameKind.PRACTICE,
    ) -> None:
        check_board(start)
        self.start = self.board = start
        self.start_score = self.score = check_range("the start score", start_score, START_SCORES)
        self.seed = draw_seed() if seed is None else check_range("the seed", seed, SEEDS)
        self.kind = kind if start.has_usual_odds else kind.lowered_to(GameKind.PRACTICE)
        self.score_before_help = 0
        self.steps: list[Step] = []
        self.moves = 0
        self.win_shown = self.won  # a start that already holds the goal is no win to announce
        self.bookmarks = [(start, self.score)]
        self.ai = ""  # the name of the last AI that moved in it, if any did
        self.seconds = 0.0  # that the player has spent on it
        self.race: Race | None = None

    @classmethod
    def new(cls, size: int = 4, seed: int | None = None, *, fours: float = USUAL_FOURS) -> Self:
        """Start a game with two tiles. With a chosen seed, or other odds of a 4, it is practice."""
        kind = GameKind.REAL if seed is None else GameKind.PRACTICE
        seed = draw_seed() if seed is None else check_range("the seed", seed, SEEDS)
        board = Board.empty(check_range("the size", size, SIZES), fours)
        for number in range(STARTING_TILES):
            board = board.with_tile(board.new_tile(chance(seed, number)))
        return cls(board, seed, kind=kind)

    @classmethod
    def of_day(cls, day: date, *, already_tried: bool) -> Self:
        """Start the game that everyone gets on that day. Only the first try at it is real."""
        game = cls.new(DAILY_SIZE, seed_of_day(day))
        game.kind = GameKind.PRACTICE if already_tried else GameKind.REAL
        return game

    def __str__(self) -> str:
        return f"{self.board}\n{self._caption()}"

    def __repr__(self) -> str:
        return f"<Game with seed {self.seed}: score {self.score:,}, moves {self.moves:,}>"

    def _repr_html_(self) -> str:
        """Return what a notebook shows."""
        return f"{self.board._repr_svg_()}<p>{self._caption()}</p>"

    def _caption(self) -> str:
        moves = f"{self.moves:,} move{'s' * (self.moves != 1)}"
        return f"Score {self.score:,} after {moves}.{' Game over.' * self.board.is_over}"

    @property
    def goal(self) -> int:
        return 256 if self.board.size == 3 else 2048

    @property
    def won(self) -> bool:
        return self.board.max_tile >= self.goal

    def move(self, direction: Direction, tile: Tile | None = None) -> Turn | None:
        """Play a turn, or return None if nothing would move. The seed picks the tile by default."""
        if self.can_redo:  # playing the undone move again keeps the undone moves after it
            undone = self.steps[self.moves]
            if direction is undone.direction and tile in (None, undone.tile):
                return self.redo()
        shift = self.board.shift(direction)
        if shift.board.rows == self.board.rows:
            return None
        if tile is None:
            tile = seeded_tile(shift.board, self.seed, self.moves)
        elif tile.value not in (2, 4):
            raise InputError(Phrase("A new tile is 2 or 4, not {value}.", value=quoted(tile.value)))
        elif tile.cell not in shift.board.empty_cells():
            raise InputError(
                Phrase("The new tile's cell {cell} is not an empty cell.", cell=quoted(tile.cell))
            )
        else:
            self.mark(GameKind.PRACTICE)  # a tile that was placed is no luck of the draw
        self._forget_undone_moves()
        self.steps.append(Step(direction, tile))
        return self._advance(Turn(shift, tile))

    def _forget_undone_moves(self) -> None:
        del self.steps[self.moves :]
        del self.bookmarks[self.moves // BOOKMARK_EVERY + 1 :]

    def _advance(self, turn: Turn) -> Turn:
        self.board = turn.board
        self.score += turn.shift.points
        self.moves += 1
        if self.moves == len(self.bookmarks) * BOOKMARK_EVERY:
            self.bookmarks.append((self.board, self.score))
        return turn

    # The kind of game

    def mark(self, kind: GameKind) -> None:
        """Make the game one of that kind, unless its own is further down the list already."""
        if self.kind is GameKind.REAL and kind is GameKind.WITH_HELP:
            self.score_before_help = self.score
        self.kind = self.kind.lowered_to(kind)

    @property
    def day(self) -> date | None:
        """The day whose first try this is. It is None for practice, even with a day's seed."""
        return day_of_seed(self.seed) if self.kind.has_best_score else None

    @property
    def uses_up_day(self) -> bool:
        """Whether the day has had its first try. Looking at the board does not count as one."""
        return self.day is not None and (self.moves > 0 or self.kind is GameKind.WITH_HELP)

    def note_ai_move(self, name: str) -> None:
        """Remember that an AI is about to move. No undo makes the score the player's own again."""
        self.mark(GameKind.AI)
        self.ai = name

    def note_other_version(self) -> None:
        """Stop sharing a secret seed with another version of this game, which would foretell it.

        With other tiles than its opponent's, it is no longer a race.
        """
        if self.kind.has_best_score and not self.day:
            self.seed, self.race = draw_seed(), None

    def practice_copy(self) -> Self:
        """Return a copy that counts for no best score, and that foretells no real game's tiles."""
        copied = copy.copy(self)
        copied.steps = self.steps.copy()
        copied.bookmarks = self.bookmarks.copy()
        copied.mark(GameKind.PRACTICE)
        copied.race = None
        if self.kind is GameKind.REAL:
            copied.seed = draw_seed()
        return copied

    def branch(self) -> Self:
        """Return a separate game that goes on from this position, with a seed of its own."""
        branch = self.practice_copy()
        branch.seed, branch.win_shown = draw_seed(), self.won
        branch._forget_undone_moves()
        return branch

    # The race, if it is one

    @property
    def race_result(self) -> RaceResult | None:
        """The result, once the player may know it.

        That is when the player is stuck, or has passed an opponent who is stuck by this move.
        """
        if not (theirs := self.race and self.race.opponent_game):
            return None
        if self.score > theirs.score and (self.moves >= len(theirs.moves) or self.board.is_over):
            return RaceResult.WON
        if not self.board.is_over:
            return None
        return RaceResult.TIED if self.score == theirs.score else RaceResult.LOST

    @property
    def has_beaten_opponent(self) -> bool:
        """Whether the race is won, and with points that were made before any help."""
        theirs = self.race and self.race.opponent_game
        alone = self.score if self.kind is GameKind.REAL else self.score_before_help
        is_won = self.kind.has_best_score and self.race_result is RaceResult.WON
        return bool(is_won and theirs and alone > theirs.score)

    # Undo, redo and replay

    @property
    def can_undo(self) -> bool:
        return self.moves > 0

    @property
    def can_redo(self) -> bool:
        return self.moves < len(self.steps)

    def undo(self) -> bool:
        """Take back the last move, and return whether there was one. That counts as help."""
        if not self.can_undo:
            return False
        self.seek(self.moves - 1)
        return True

    def redo(self) -> Turn | None:
        """Play the next undone move again, or return None if there is none."""
        if not self.can_redo:
            return None
        return self._advance(self._replay_step(self.board, self.moves))

    def seek(self, moves: int) -> None:
        """Undo or redo until the game has that many moves, or as near as it can get."""
        moves = max(0, min(moves, len(self.steps)))
        position = self.position_after(moves)
        if moves < self.moves:
            self.mark(GameKind.WITH_HELP)
        (self.board, self.score), self.moves = position, moves

    def position_after(self, moves: int) -> tuple[Board, int]:
        """Return the board and score after that many moves, replayed from the bookmark before."""
        bookmark = min(moves // BOOKMARK_EVERY, len(self.bookmarks) - 1)
        board, score = self.bookmarks[bookmark]
        for index in range(bookmark * BOOKMARK_EVERY, moves):
            turn = self._replay_step(board, index)
            board, score = turn.board, score + turn.shift.points
        return board, score

    def turns(self) -> Iterator[Turn]:
        """Yield each turn from the start to the present board, leaving out the undone ones."""
        board = self.start
        for index in range(self.moves):
            turn = self._replay_step(board, index)
            yield turn
            board = turn.board

    def _replay_step(self, board: Board, index: int) -> Turn:
        """Return the turn that a step makes on the board. It may come from disk, so check it."""
        direction, tile = self.steps[index]
        turn = Turn(board.shift(direction), tile)
        is_valid = turn.shift.board.rows != board.rows and not turn.shift.board[tile.cell]
        bookmark, moves_since = divmod(index + 1, BOOKMARK_EVERY)
        if is_valid and moves_since == 0 and bookmark < len(self.bookmarks):
            is_valid = turn.board == self.bookmarks[bookmark][0]
        if not is_valid:
            raise DamagedGameError(
                Phrase("This game is damaged: move {number} cannot be replayed.", number=index + 1)
            )
        return turn
