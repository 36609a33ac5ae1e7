"""Asks an AI about the board on screen, and puts its answer into words."""

import re
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import cast

from ai import Decision, Player
from ai.coach.advice.decision import Advice
from ai.kernels import preparation
from ai.own.tracebacks import as_player_error, is_a_plain_refusal
from ai.registry import describe, speed_warning, think, warm_up
from game import Board, Game
from game.errors import phrase_of
from game.words import Phrase, gettext, joined
from ui.core.desktop.error_log import log_unless_refusal
from ui.core.desktop.jobs import print_error
from ui.core.players.choosing import default_player, hint_player
from ui.core.settings import HINTS
from ui.core.wording.coaching import advice_text
from ui.core.wording.formatting import player_label, rounded, waiting_text
from ui.window.actions import Button
from ui.window.context import Context
from ui.window.view.cards.values import HintCard, ValuesCard, measure_of
from ui.window.view.scene import Scene
from ui.window.worker import Answer

ERROR_LINES, LONGEST_LINE = 7, 200
FOLDERS = re.compile(r'(?<=^File ")[^"]*[/\\]')


def show_wait(scene: Scene, otherwise: str, share: float | None = None) -> None:
    """Say in the status how far the AI is with getting ready, or else this."""
    scene.status.text, scene.status.is_waiting = waiting_text(otherwise), True
    scene.status.progress = preparation.share if preparation.task else share


def report_own_error(error: BaseException, who: str) -> tuple[Phrase | str, ...]:
    """Print an error in the user's own code in full, and return the lines that matter most."""
    if is_a_plain_refusal(error):
        print_error(error)
        return (phrase_of(error),)
    report = as_player_error(error, who)
    print_error(report)
    lines = [FOLDERS.sub("", line.strip()) for line in report.traceback.splitlines()]
    return tuple([line[:LONGEST_LINE] for line in lines if line.strip("^~")][-ERROR_LINES:])


class Analyst:
    """Asks one AI about one board after another, on the worker thread.

    `choose` is given the board and the game's seed, and returns the AI. By default it is the
    one that gives hints.
    """

    def __init__(
        self, context: Context, choose: Callable[[Board, int], Player] | None = None
    ) -> None:
        self.context = context
        self.choose = choose or partial(hint_player, context.settings[HINTS])
        self.player: Player | None = None
        self.is_ready = False
        self.has_failed = False
        self.own_error: tuple[Phrase | str, ...] = ()  # the end of its traceback
        self.latest = Answer()
        self._board: Board | None = None  # the latest answer is about this board
        self._has_stand_in = False
        self._timings: deque[tuple[int, float]] = deque(maxlen=30)  # so the speed does not flicker

    def decision(self, board: Board, timeout: float = 0.0) -> Decision | None:
        """Return the final decision, or None while the AI thinks. Call it until there is one."""
        if self.has_failed or not (self.is_ready or self._get_ready(board)):
            return None
        if self.latest.final and board == self._board:  # so the worker stays free for other work
            return cast(Decision, self.latest.value)
        answer = self.context.worker.ask((self, board), lambda: self._think(board), timeout)
        if answer.error:
            self._fail(answer.error)
        elif answer.value and answer is not self.latest:
            self.latest, self._board = answer, board
            self._timings.append((answer.value.playouts * len(answer.value.values), answer.seconds))
        return answer.value if answer.final else None

    def so_far(self, board: Board) -> Decision | None:
        """Return the decision so far, if it is about this board."""
        return self.latest.value if board == self._board else None

    def advice(self, board: Board) -> Decision | None:
        return self.so_far(board) if self.may_advise else None

    @property
    def may_advise(self) -> bool:
        """Whether advice may be shown. On a real game's board it is a hint, which must be asked."""
        return not self.context.session.real_games_on_board

    def card(self, decision: Decision | None) -> ValuesCard:
        title = player_label(self.player) if self.player else gettext("AI")
        if decision and self.may_advise:
            return ValuesCard(title, decision=decision)
        state = gettext("Thinking.") if self.is_ready else gettext("Starting.")
        return ValuesCard(title, (gettext("No values to show.") if self.is_idle else state,))

    @property
    def is_idle(self) -> bool:
        has_ended = self.context.session.game.board.is_over
        return self.has_failed or has_ended or not self.may_advise

    def show_hint(self, scene: Scene, board: Board, *buttons: Button) -> None:
        """Put the hint under the board, and its arrow on the board."""
        decision = self.advice(board)
        if not (decision and self.player):
            if self.may_advise and not self.has_failed:
                show_wait(scene, gettext("Thinking."))
            return
        text, scene.on_board.advised = advice_text(decision, self.player), decision.move
        card = HintCard(measure_of(decision), (text,), buttons, decision)
        if isinstance(decision, Advice):
            scene.on_board.mark(decision.reason)
            # Where no move is a fault, the chances differ only by noise.
            whose = gettext(
                "Chance of {goal:d}, for a player who sometimes slips", goal=decision.goal
            )
            card = replace(card, title=whose, decision=decision if decision.rival else None)
        scene.status.card = card

    def speed(self) -> tuple[str, ...]:
        simulations = sum(count for count, _ in self._timings)
        seconds = sum(took for _, took in self._timings)
        if not (simulations and seconds):
            return ()
        return (gettext("Simulations a second: {rate}", rate=rounded(simulations / seconds)),)

    def _get_ready(self, board: Board) -> bool:
        def work() -> Iterator[Player]:  # even choosing a player loads Numba
            player = self.player or self.choose(board, self.context.session.game.seed)
            yield player  # so that its name shows while it starts
            if not describe(player).is_own_code:  # an error in theirs should name the real board
                warm_up(player, Game.new(board.size, 0, fours=board.fours).board)

        answer = self.context.worker.ask(self, work)
        self.player = self.player or answer.value
        if answer.error:
            self._fail(answer.error)
        elif answer.final:
            self.is_ready = True
            if warning := speed_warning(answer.value):
                self.context.notices.tell(warning)
        return self.is_ready

    def _think(self, board: Board) -> Iterator[Decision]:
        if self.player:
            yield from think(self.player, board, self.context.session.game.seed)

    def _fail(self, error: BaseException) -> None:
        self.context.worker.forget()
        if self.player and describe(self.player).is_own_code:  # a stand-in would hide the fault
            self.has_failed = True
            self.own_error = report_own_error(error, player_label(self.player))
            return
        log_unless_refusal(error)
        self.is_ready, self.has_failed = False, self._has_stand_in
        if self.has_failed:
            self.context.notices.tell(joined([Phrase("The AI stopped."), phrase_of(error)]))
        else:
            self.player, self._has_stand_in = default_player(self.context.session.game.seed), True
            self.context.notices.tell(joined([phrase_of(error), Phrase("Monte Carlo stands in.")]))
