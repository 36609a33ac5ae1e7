"""The coach's answer: a move, each move's chance, and why."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ai.coach import facts
from ai.coach.advice.grades import FAULTS, Grader
from ai.coach.advice.plans import plan_for
from ai.coach.advice.reasons import FATAL, Reason, percent, reason_against, rounded_odds
from ai.coach.advice.troubles import Trouble, trouble_before
from ai.coach.facts import Anchor, Move
from ai.coach.method import CORNER_FROM, home_of
from ai.player import Decision
from game import Board, Direction
from game.block import Cell
from game.words import Phrase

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
        """What the move does, what is wrong with a tempting other one, and any trouble."""
        if (move := self.move) is None:
            return remark("no_move", Phrase("No move is left."))
        after = self.board.shift(move)
        if after.board.max_tile >= self.goal:
            cells = facts.merged(after)[self.goal // 2]
            return remark("makes_goal", Phrase("It makes {tile:d}.", tile=self.goal), cells=cells)
        if self._gives_up_corner(move):
            tile, corner = self.board.max_tile, home_of(self.board).corner
            warning = Phrase("Your {tile:d} leaves its corner, so bring it back soon.", tile=tile)
            return Reason([self._main_point(move), warning], [corner], kind="gives_up_corner")
        if trouble := trouble_before(after):
            return self._trouble_reason(move, trouble)
        return self._move_reason(move)

    def _move_reason(self, move: Direction) -> Reason:
        if not self.others:
            return remark("only_move", Phrase("It is the only move."))
        if self._lifts_line(move):
            return self._fourth_direction_reason(move, home_of(self.board))
        plan = plan_for(self.board, move) or self._bare_reason(move)
        if passed_over := self._passed_over(move):
            if plan.kind == "about_as_good":  # of that very move, so it would be said twice
                return remark("passed_over", *passed_over)
            return plan._replace(sentences=[*plan.sentences, *passed_over])
        if not (rival := self._rival_worth_a_word):
            return plan
        against = reason_against(self.board, rival, move)
        if not against:
            chance = percent(self.chances[rival])
            worse = Phrase("Sliding {move} cuts the chance to {chance}.", move=rival, chance=chance)
            return plan._replace(sentences=[*plan.sentences, worse])
        if len(against.sentences) > 1:  # it already says what the advised move does
            return against
        return against._replace(sentences=[*plan.sentences, against.fault])

    def _trouble_reason(self, move: Direction, trouble: Trouble) -> Reason:
        """Tell the trouble and its aim. So that the hint stays short, say little of the move."""
        sentences = [trouble.phrase, trouble.aim.phrase]
        if self.others and self.chances[self.others[0]] >= self.chances[move] + CLOSE_CHANCE:
            sentences += self._passed_over(move)
        elif not trouble.aim.explains_move:
            sentences.insert(0, self._main_point(move))
        elif self.rival and (danger := reason_against(self.board, self.rival, move, FATAL)):
            sentences.append(danger.fault)
        cells = dict.fromkeys([*trouble.cells, *trouble.aim.cells])
        return Reason(sentences, list(cells), kind=trouble.kind)

    def _main_point(self, move: Direction) -> Phrase:
        """Return the one sentence that best tells why this is the move."""
        is_unusual = self.others and (self._lifts_line(move) or self._gives_up_corner(move))
        rival = self.others[0] if is_unusual else self._rival_worth_a_word
        if rival and (against := reason_against(self.board, rival, move)):
            return against.fault
        if self.others and self._lifts_line(move) and (plan := plan_for(self.board, move)):
            return plan.sentences[0]  # What it does says more than that it is better.
        return self._move_reason(move).sentences[0]

    @property
    def _rival_worth_a_word(self) -> Direction | None:
        """The method already rules out the fourth direction, so saying why each time would tire."""
        is_ruled_out = self.rival is home_of(self.board).lifting_move and len(self.others) > 1
        return None if is_ruled_out else self.rival

    def _lifts_line(self, move: Direction) -> bool:
        home, tile = home_of(self.board), self.board.max_tile
        return move is home.lifting_move and (tile < CORNER_FROM or tile in home.tiles(self.board))

    def _gives_up_corner(self, move: Direction) -> bool:
        is_held = self.board.max_tile >= CORNER_FROM and facts.corner_of(self.board) is not None
        return is_held and is_pulled_out(self.board.shift(move))

    def _bare_reason(self, move: Direction) -> Reason:
        if self.chances[self.others[0]] < self.chances[move] - CLOSE_CHANCE:
            # Translators: the chance of making that tile.
            phrase = Phrase("It gives the best chance of {tile:d}.", tile=self.goal)
            return remark("best_chance", phrase)
        return remark("about_as_good", about_as_good(self.others[0]))

    def _fourth_direction_reason(self, move: Direction, home: Anchor) -> Reason:
        # Translators: to lift a row or a column is to move it off its wall.
        start = Phrase("That way can lift {line}, but here it is better.", line=home.name)
        if against := reason_against(self.board, self.others[0], move):
            return against._replace(sentences=[start, against.fault])
        if plan := plan_for(self.board, move):
            return plan._replace(sentences=[start, *plan.sentences])
        return remark("fourth_direction", start)

    def _passed_over(self, move: Direction) -> list[Phrase]:
        """Say why it passes over a move whose chance the player can see to be higher."""
        other = self.others[0]
        ours, theirs = self.chances[move], self.chances[other]
        is_seen = self.rival and rounded_odds(theirs) != rounded_odds(ours)
        is_close = theirs - ours < CLOSE_CHANCE
        if theirs <= ours or (is_close and not is_seen):
            return []
        # Translators: {move} is another move than the advised one, made in its place.
        higher = Phrase(
            "Sliding {move} instead has a higher chance of {tile:d}.", move=other, tile=self.goal
        )
        start = about_as_good(other) if is_close else higher
        drawback = self._drawback(other, move)
        return [start, drawback] if drawback else [start]

    def _drawback(self, other: Direction, move: Direction) -> Phrase | None:
        """Return what the method has against the other move."""
        home = home_of(self.board)
        ours, theirs = self.board.shift(move).board, self.board.shift(other).board
        is_held = self.board[home.corner] == self.board.max_tile
        if is_held and theirs[home.corner] < self.board.max_tile <= ours[home.corner]:
            return Phrase("But that move gives up the corner.")
        if facts.corner_of(ours) and not facts.corner_of(theirs):
            return Phrase("But that move leaves your largest tile out of the corner.")
        if other is home.lifting_move:
            return Phrase("But that move can lift {line}.", line=home.name)
        if facts.has_way_to_corner(ours) and not facts.has_way_to_corner(theirs):
            return Phrase("But that move opens no way into a corner.")
        return None


def remark(kind: str, *sentences: Phrase, cells: Sequence[Cell] = ()) -> Reason:
    """Return a reason that comes from no check, and warns of no danger."""
    return Reason(sentences, cells, is_danger=False, kind=kind)


def about_as_good(move: Direction) -> Phrase:
    return Phrase("Sliding {move} is about as good.", move=move)


def is_pulled_out(move: Move) -> bool:
    """Return whether no corner holds a tile as large as the largest was before the move."""
    return all(move.board[corner] < move.before.max_tile for corner in facts.corners(move.board))
