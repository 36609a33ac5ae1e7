"""The coach's answer: a move, each move's chance, and why."""

from dataclasses import dataclass, field
from functools import cached_property

from ai.coach import facts
from ai.coach.reasons import Reason, percent, reason_against, sliding
from ai.player import Decision
from game import Board, Direction

CLOSE = 0.01  # a move that gives up a smaller share of the best one's value is as good
CLOSE_CHANCE = 0.02  # and so is one whose chance is higher by less


@dataclass(frozen=True, kw_only=True)
class Advice(Decision):
    board: Board
    goal: int
    chances: dict[Direction, float] = field(default_factory=dict)  # of the goal, after each move

    @cached_property
    def reason(self) -> Reason:
        """Say why this is the move. It is worked out on request, since most games never ask."""
        if (move := self.move) is None:
            return Reason("No move is left.", "", [])
        others = sorted(self.values.keys() - {move}, key=lambda m: (-self.chances[m], m.value))
        after = self.board.shift(move)
        if after.board.max_tile >= self.goal:
            cells = facts.merged(after)[self.goal // 2]
            return Reason(f"It makes {self.goal}.", "", cells)
        if not others:
            return Reason("It is the only move.", "", [])
        if self.chances[others[0]] > self.chances[move]:
            return self._corner_reason(move, others[0])
        worse = [other for other in others if self.values[other] < (1 - CLOSE) * self.values[move]]
        for other in worse:
            if reason := reason_against(self.board, other, move):
                return reason
        if others[0] not in worse:
            return Reason(f"{sliding(others[0])} is about as good.", "", [])
        return Reason(f"It gives the best chance of {self.goal}.", "", [])

    def _corner_reason(self, move: Direction, other: Direction) -> Reason:
        """Explain that the corner is why the coach passes over a move with a higher chance."""
        corner, tile = facts.corner_of(self.board), self.board.max_tile
        is_close = self.chances[other] < self.chances[move] + CLOSE_CHANCE
        verdict = "is about as good" if is_close else "has a higher chance"
        odds = f"{sliding(other)} {verdict} ({percent(self.chances[other])})"
        after, cells = self.board.shift(move).board, facts.cells_of(self.board, tile)
        if corner and after[corner] == after.max_tile:
            return Reason(f"{odds}, but gives up the corner that holds your {tile}.", "", [corner])
        if facts.corner_of(after):
            return Reason(f"{odds}, but leaves your largest tile out of the corner.", "", cells)
        return Reason(f"{odds}, but opens no way into a corner for your {tile}.", "", cells)
