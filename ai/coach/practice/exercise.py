"""One board of a lesson, with its task. The rules alone judge it, so it needs no network."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ai.coach import facts
from ai.coach.advice import reasons
from ai.coach.advice.reasons import Check, Reason, reason_against
from ai.coach.facts import Move
from ai.coach.method import BOTTOM_LEFT
from ai.coach.practice.merits import BOTTOM_ROW, SECOND_ROW, only_reason
from game import Direction, Game
from game.board import Board
from game.formats.cells import checked_board
from game.words import Phrase

Goal = Callable[[Board], bool]


class Exercise(NamedTuple):
    task: Phrase
    position: str
    moves: int  # that the task may take
    is_done: Goal  # asked after each slide, before its new tile
    seed: int = 0

    def start(self) -> Game:
        rows = [[int(cell) for cell in row.split()] for row in self.position.split("/")]
        return Game(checked_board(rows), self.seed)

    def right_moves(self, game: Game) -> list[Direction]:
        """Return the moves after which the task can still be done in time, and the corner kept."""
        board, legal = game.board, game.board.legal_moves()
        if (tile := board[BOTTOM_LEFT]) == board.max_tile >= reasons.LARGE:
            keeping = [move for move in legal if board.shift(move).board[BOTTOM_LEFT] >= tile]
            legal = keeping or legal
        return [move for move in legal if self._can_finish_after(game, move)]

    def _can_finish_after(self, game: Game, move: Direction) -> bool:
        if self.is_done(game.board.shift(move).board):
            return True
        trial = game.practice_copy()
        trial.move(move)
        return trial.moves < self.moves and bool(self.right_moves(trial))

    def reason_against(self, game: Game, wrong: Direction, checks: Sequence[Check]) -> Reason:
        """Return why the move is wrong, by a check that holds against it and every right move."""
        right_moves = self.right_moves(game)
        for check in (reasons.leaves_corner, reasons.changes_corner, *checks):
            found = [reason_against(game.board, wrong, right, [check]) for right in right_moves]
            if found[0] and all(each and each.fault == found[0].fault for each in found):
                return found[0]
        # Translators: the task could no longer be done in the moves that are left.
        too_slow = Phrase("Sliding {move} does not get there in time.", move=wrong)
        return Reason([too_slow], kind="too_slow")

    def reason_for(self, game: Game, right: Direction, checks: Sequence[Check]) -> Reason:
        """Return what only this right move does, or that it is not the only one."""
        if others := [move for move in self.right_moves(game) if move is not right]:
            also = Phrase("Sliding {moves:or} works too.", moves=others)
            return Reason([also], is_danger=False, kind="one_of_several")
        wrong_moves = [move for move in game.board.legal_moves() if move is not right]
        faults = {move: self.reason_against(game, move, checks) for move in wrong_moves}
        return only_reason(game.board.shift(right), faults)


# Goals


def any_corner_holds(tile: int) -> Goal:
    return lambda board: any(board[corner] == tile for corner in facts.corners(board))


def corner_holds(tile: int) -> Goal:
    return lambda board: board[BOTTOM_LEFT] == tile


def both(one: Goal, other: Goal) -> Goal:
    return lambda board: one(board) and other(board)


def has_tile(tile: int, times: int = 1) -> Goal:
    return lambda board: len(facts.cells_of(board, tile)) >= times


def bottom_row_starts(*tiles: int) -> Goal:
    return lambda board: board.rows[-1][: len(tiles)] == tiles


def second_row_ends(*tiles: int) -> Goal:
    return lambda board: board.rows[-2][-len(tiles) :] == tiles


def leaves_free(cells: int) -> Goal:
    return lambda board: facts.free_cells(board) >= cells


def cannot_be_forced_out(board: Board) -> bool:
    return not facts.odds_of(board, facts.is_forced_out)


def has_firm_row(board: Board) -> bool:
    return BOTTOM_ROW.is_locked(board)


def has_two_firm_rows(board: Board) -> bool:
    return BOTTOM_ROW.is_locked(board) and SECOND_ROW.is_locked(board)


# Reasons that only the lessons give


def loosens(row: facts.Anchor) -> Check:
    """Return a check that the better move makes this row firm, and the worse one does not."""

    def loosens_row(worse: Move, better: Move) -> Reason | None:
        if row.is_locked(worse.board) or not row.is_locked(better.board):
            return None
        values = {"move": worse.direction, "line": row.name}
        if all(row.tiles(worse.board)):
            fault = Phrase("Sliding {move} leaves {line} with a pair, so it can slide.", **values)
        else:
            fault = Phrase("Sliding {move} leaves {line} with a gap, so it can slide.", **values)
        return Reason([fault], row.cells)

    return loosens_row


def misses_second_place(worse: Move, better: Move) -> Reason | None:
    """Only the better move puts the second largest tile beside the corner, in the bottom row."""
    place = BOTTOM_ROW.cells[1]
    *_, second, largest = sorted(tile for row in better.board.rows for tile in row)
    if better.board[place] != second or worse.board[place] >= second:
        return None
    fault = Phrase(
        "Sliding {move} does not put the {tile:d} beside your {larger:d} in the bottom row.",
        move=worse.direction,
        tile=second,
        larger=largest,
    )
    # Translators: "it" is a tile.
    gain = Phrase("Sliding {move} puts it there.", move=better.direction)
    return Reason([fault, gain], facts.sources(better, [place]), is_danger=False)
