"""See it think: shows Monte Carlo's decision about the board on screen, over a few seconds."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ai import Decision, MonteCarlo
from ai.registry import runs_own_code
from game import Board
from ui.core.error_log import log_unless_refusal
from ui.core.formatting import counted, waiting_text
from ui.window.context import Context
from ui.window.view.cards.card import Card
from ui.window.view.cards.insight import Frame, MeansCard, PlayoutsCard

if TYPE_CHECKING:  # it needs NumPy, which is slow to load
    from ai.montecarlo.insight import Branch, Insight

SECONDS, PAUSE_SECONDS = 3.0, 1.5
CANNOT_SHOW = "To be shown, a playout must take its luck from rng alone."


class ThinkingView:
    def __init__(self, context: Context, player: MonteCarlo) -> None:
        self.context, self.player = context, player
        self.insight: Insight | None = None
        self.began = 0.0

    def prepare(self, board: Board, decision: Decision) -> bool:
        """Work out the frames; call it until there is one. Return False if it cannot be shown."""

        def work() -> Iterator["Insight | None"]:
            from ai.montecarlo.insight import insight_into

            yield from insight_into(self.player, board)

        def agrees(branch: "Branch") -> bool:
            mean, value = branch.means[-1], decision.values.get(branch.move, math.nan)
            return math.isclose(mean, value, abs_tol=1e-6)

        answer = self.context.worker.ask((self, board), work)
        if not answer.final:
            return True
        if answer.error and not runs_own_code(self.player):
            log_unless_refusal(answer.error)
        if answer.error or not all(map(agrees, answer.value.branches)):
            self.context.notices.tell(CANNOT_SHOW)
            return False
        self.insight, self.began = answer.value, self.context.clock()
        return True

    def frame(self, board: Board) -> Frame | None:
        if not (self.insight and self.insight.board == board):
            return None
        progress = min((self.context.clock() - self.began) / SECONDS, 1)
        return Frame(self.insight, progress if self.context.settings.animation_length else 1)

    def has_settled(self, board: Board) -> bool:
        return bool((frame := self.frame(board)) and frame.progress == 1)

    def is_done(self, board: Board) -> bool:
        has_rested = self.context.clock() > self.began + SECONDS + PAUSE_SECONDS
        return has_rested and self.has_settled(board)

    def cards(self, board: Board) -> list[Card]:
        frame, moves = self.frame(board), counted(len(board.legal_moves()), "move")
        title = f"{counted(self.player.simulations, 'simulation')} over {moves}"
        waiting = (waiting_text(""),) if frame is None else ()
        return [
            PlayoutsCard(title, waiting, frame=frame, height=500, growth=80),
            MeansCard("The best mean wins", frame=frame, height=160, growth=260),
        ]
