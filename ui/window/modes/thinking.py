"""Shows Monte Carlo's decision about the board on screen, over a few seconds."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ai import Decision, MonteCarlo
from game import Board
from ui.core.formatting import counted
from ui.core.settings import REDUCED_MOTION
from ui.window.analyst import waiting_text
from ui.window.context import Context
from ui.window.view.cards.card import Card
from ui.window.view.cards.insight import MeansCard, Moment, PlayoutsCard

if TYPE_CHECKING:  # it needs NumPy, which is slow to load
    from ai.montecarlo.insight import Insight

SECONDS, SECONDS_AT_REST = 3.0, 1.5
CANNOT_SHOW = "To be shown, a playout must give finite points, and take its luck from rng alone."


class Showing:
    def __init__(self, context: Context, player: MonteCarlo) -> None:
        self.context, self.player = context, player
        self.insight: Insight | None = None
        self.began = 0.0

    def prepare(self, board: Board, decision: Decision) -> bool:
        """Call it until it is of this board. Returns whether the decision can be shown."""

        def job() -> Iterator["Insight | None"]:
            from ai.montecarlo.insight import insight_into

            yield from insight_into(self.player, board)

        if not (answer := self.context.worker.ask((self, board), job)).final:
            return True
        if answer.error or not all(
            math.isfinite(mean := branch.means[-1])
            and math.isclose(mean, decision.values.get(branch.move, math.nan), abs_tol=1e-6)
            for branch in answer.value.branches
        ):
            self.context.notices.tell(CANNOT_SHOW)
            return False
        self.insight, self.began = answer.value, self.context.clock()
        return True

    def moment(self, board: Board) -> Moment | None:
        if not (self.insight and self.insight.board == board):
            return None
        progress = min((self.context.clock() - self.began) / SECONDS, 1)
        return Moment(self.insight, 1 if self.context.settings[REDUCED_MOTION] else progress)

    def has_settled(self, board: Board) -> bool:
        return bool((moment := self.moment(board)) and moment.progress == 1)

    def is_done(self, board: Board) -> bool:
        has_rested = self.context.clock() > self.began + SECONDS + SECONDS_AT_REST
        return has_rested and self.has_settled(board)

    def cards(self, board: Board) -> list[Card]:
        moment, moves = self.moment(board), counted(len(board.legal_moves()), "move")
        title = f"{counted(self.player.simulations, 'simulation')} over {moves}"
        waiting = (waiting_text(""),) if moment is None else ()
        return [
            PlayoutsCard(title, waiting, moment=moment, height=500, growth=80),
            MeansCard("The best mean wins", moment=moment, height=160, growth=260),
        ]
