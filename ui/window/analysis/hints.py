"""Asks an AI about the board on screen, and words its answer for the panel."""

from collections import deque
from collections.abc import Iterator

from ai.coach.review import strongest
from ai.montecarlo.method import MonteCarlo
from ai.player import Decision, Player, has_numba, identity, prepare
from game import Board
from ui.formatting import NO_NUMBA, player_label, rounded, sentence
from ui.window.analysis.worker import Thought
from ui.window.session import Table
from ui.window.view.scene import ValuesCard

WARMING_UP = "Starting the AI. The first time, compiling it takes some seconds."


class Adviser:
    """With no player given, it takes the strongest for the board."""

    def __init__(self, table: Table, player: Player | None = None) -> None:
        self.table = table
        self.player = player
        self.is_ready = False
        self.has_failed = False
        self.thought = Thought()
        self._board: Board | None = None  # that the thought is about
        self._efforts: deque[tuple[int, float]] = deque(maxlen=30)  # so the speed does not flicker

    def decision(self, board: Board, patience: float = 0.0) -> Decision | None:
        """The final decision, or None while the AI is thinking. Call it until it has one."""
        if self.has_failed or not (self.is_ready or self._get_ready(board.size)):
            return None
        thought = self.table.thinker.ask((self, board), lambda: self._think(board), patience)
        if thought.error:
            self._fail(thought.error)
        elif thought.answer and thought is not self.thought:
            self.thought, self._board = thought, board
            simulations = thought.answer.playouts * len(thought.answer.values)
            self._efforts.append((simulations, thought.seconds))
        return thought.answer if thought.final else None

    def advice(self, board: Board) -> Decision | None:
        """What is known so far, if it is about this board."""
        return self.thought.answer if board == self._board else None

    def card(self, decision: Decision | None) -> ValuesCard:
        title = player_label(identity(self.player)) if self.player else "AI"
        waiting = not (self.is_ready or self.has_failed)
        return ValuesCard(title, (WARMING_UP,) if waiting else (), decision=decision)

    def speed(self) -> tuple[str, ...]:
        simulations, seconds = map(sum, zip((0, 0), *self._efforts))
        if not (simulations and seconds):
            return ()
        return (f"{rounded(simulations / seconds)} simulations a second",)

    def _get_ready(self, size: int) -> bool:
        def job() -> Iterator[Player]:  # even choosing a player loads Numba
            player = self.player or strongest(size, self.table.game.seed)
            prepare(player, size)
            yield player

        thought = self.table.thinker.ask(self, job)
        if thought.error:
            self._fail(thought.error)
        elif thought.final:
            self.player, self.is_ready = thought.answer, True
            if isinstance(self.player, MonteCarlo) and not has_numba():
                self.table.notify(NO_NUMBA)
        return self.is_ready

    def _think(self, board: Board) -> Iterator[Decision]:
        if isinstance(self.player, MonteCarlo):
            yield from self.player.think(board)
        elif self.player:
            yield self.player.choose(board)

    def _fail(self, error: Exception) -> None:
        self.table.thinker.forget()
        self.is_ready = False
        self.has_failed = isinstance(self.player, MonteCarlo)
        if self.has_failed:
            self.table.notify(f"The AI stopped: {error}")
        else:
            self.player = MonteCarlo(seed=self.table.game.seed)
            self.table.notify(f"{sentence(error)} Monte Carlo stands in.")
