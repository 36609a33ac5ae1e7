"""See it think: shows Monte Carlo's decision about the board on screen, over a few seconds."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, cast

from ai import Decision, MonteCarlo, Player
from ai.registry import describe
from game import Board
from game.words import Phrase, gettext, ngettext
from ui.core.desktop.error_log import log_unless_refusal
from ui.core.wording.formatting import waiting_text
from ui.window.context import Context
from ui.window.view.cards.card import Card
from ui.window.view.cards.insight import Frame, MeansCard, PlayoutsCard

if TYPE_CHECKING:  # it needs NumPy, which is slow to load
    from ai.montecarlo.insight import Branch, Insight

SECONDS, PAUSE_SECONDS = 3.0, 1.5
CANNOT_SHOW = Phrase("To be shown, a playout must take its luck from rng alone.")


class ThinkingView:
    def __init__(self, context: Context, player: Player) -> None:
        """The player's description must say that it `shows_thinking`."""
        self.context, self.player = context, cast(MonteCarlo, player)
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
        if answer.error and not describe(self.player).is_own_code:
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
        frame = self.frame(board)
        title = ngettext(
            "{count} simulation, shared by the moves",
            "{count} simulations, shared by the moves",
            self.player.simulations,
        )
        if frame is None:
            return [Card(title, (waiting_text(gettext("Playing them out.")),))]
        return [
            PlayoutsCard(title, frame=frame, growth=120),
            MeansCard(gettext("The best mean wins"), frame=frame, growth=260),
        ]
