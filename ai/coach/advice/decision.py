"""The coach's answer: a move, each move's chance, and why."""

from dataclasses import dataclass, field
from functools import cached_property

from ai.coach import facts
from ai.coach.advice.grades import FAULTS, Grader
from ai.coach.advice.plans import plan_for
from ai.coach.advice.reasons import Reason, missed, percent, reason_against, sliding
from ai.coach.facts import Move
from ai.coach.method import CORNER_FROM, home_of
from ai.player import Decision
from game import Board, Direction

CLOSE_CHANCE = 0.02  # a move whose chance is higher by less is about as good


@dataclass(frozen=True, kw_only=True)
class Advice(Decision):
    """All but the fields is worked out on request, since most games never ask."""

    board: Board
    goal: int
    chances: dict[Direction, float] = field(default_factory=dict)  # of the goal, after each move

    @cached_property
    def others(self) -> list[Direction]:
        """The moves that it does not advise, the best first."""
        moves = (move for move in self.chances if move is not self.move)
        return sorted(moves, key=lambda move: -self.chances[move])

    @cached_property
    def rival(self) -> Direction | None:
        """The most tempting of the moves that would be a fault, the fourth direction last."""
        if not self.others:
            return None
        grader = Grader(self.board, self, self.chances)
        faults = [move for move in self.others if grader.grade(move) in FAULTS]
        lifting_move = home_of(self.board).lifting_move
        return min(faults, key=lambda move: move is lifting_move, default=None)

    @cached_property
    def reason(self) -> Reason:
        """What the move does, and what is wrong with a tempting other one."""
        if (move := self.move) is None:
            return missed("No move is left.", "", [])
        after, home = self.board.shift(move), home_of(self.board)
        if after.board.max_tile >= self.goal:
            return missed(f"It makes {self.goal}.", "", facts.merged(after)[self.goal // 2])
        if not self.others:
            return missed("It is the only move.", "", [])
        tile = self.board.max_tile
        if move is home.lifting_move and (tile < CORNER_FROM or tile in home.tiles(self.board)):
            return self._fourth_direction_reason(move, home.name)
        plan = plan_for(self.board, move) or self._bare_reason(move)
        if tile >= CORNER_FROM and facts.corner_of(self.board) and is_pulled_out(after):
            warning = f"Your {tile} leaves its corner, so bring it back soon."
            why = self.rival and reason_against(self.board, self.rival, move)
            return Reason((why or plan).fault, warning, [home.corner])
        if passed_over := self._passed_over(move):
            return plan._replace(contrast=passed_over)
        # The method already rules out the fourth direction, so saying why each time would tire.
        if not self.rival or (self.rival is home.lifting_move and len(self.others) > 1):
            return plan
        against = reason_against(self.board, self.rival, move)
        if not against:
            return plan._replace(contrast=f"{sliding(self.rival)} is clearly worse.")
        if against.contrast:
            return against
        return against._replace(fault=f"{plan.text} {against.fault}")

    def _bare_reason(self, move: Direction) -> Reason:
        if self.chances[self.others[0]] < self.chances[move] - CLOSE_CHANCE:
            return missed(f"It gives the best chance of {self.goal}.", "", [])
        return missed(f"{sliding(self.others[0])} is about as good.", "", [])

    def _fourth_direction_reason(self, move: Direction, line: str) -> Reason:
        start = f"That way can lift your {line}, but here it is better."
        if against := reason_against(self.board, self.others[0], move):
            return against._replace(fault=f"{start} {against.fault}", contrast="")
        plan = plan_for(self.board, move)
        return plan._replace(fault=f"{start} {plan.text}") if plan else missed(start, "", [])

    def _passed_over(self, move: Direction) -> str:
        """Say why it passes over a move whose chance the player can see to be higher."""
        other, home = self.others[0], home_of(self.board)
        lead = self.chances[other] - self.chances[move]
        is_seen = self.rival and percent(self.chances[other]) != percent(self.chances[move])
        if lead <= 0 or not (is_seen or lead >= CLOSE_CHANCE):
            return ""
        verdict = "is about as good" if lead < CLOSE_CHANCE else "has a higher chance"
        ours, theirs = self.board.shift(move).board, self.board.shift(other).board
        is_held = self.board[home.corner] == self.board.max_tile
        if is_held and theirs[home.corner] < self.board.max_tile <= ours[home.corner]:
            return f"{sliding(other)} {verdict}, but gives up the corner."
        if facts.corner_of(ours) and not facts.corner_of(theirs):
            return f"{sliding(other)} {verdict}, but leaves your largest tile out of the corner."
        if other is home.lifting_move:
            return f"{sliding(other)} {verdict}, but can lift your {home.name}."
        is_way_in = facts.has_way_to_corner(ours) and not facts.has_way_to_corner(theirs)
        return f"{sliding(other)} {verdict}{', but opens no way into a corner' * is_way_in}."


def is_pulled_out(move: Move) -> bool:
    """Return whether no corner holds a tile as large as the largest was before the move."""
    return all(move.board[corner] < move.before.max_tile for corner in facts.corners(move.board))
