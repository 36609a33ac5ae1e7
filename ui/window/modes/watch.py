"""The AI plays."""

import math
import time
from typing import Self

from ai import Decision, MonteCarlo
from ai.player import Player, seeded_copy
from ai.registry import identity, strongest
from game import Board, Direction, Game
from game.seeds import draw_seed
from ui.formatting import counted
from ui.window.analysis.analyst import Analyst
from ui.window.analysis.showing import Showing
from ui.window.context import Context
from ui.window.input import actions
from ui.window.input.commands import Action
from ui.window.modes.base import Keys, Mode
from ui.window.modes.play import Play
from ui.window.view.animation import POP, SLIDE
from ui.window.view.buttons import Button
from ui.window.view.cards.card import Card
from ui.window.view.scene import Overlay, Scene

FASTER, SLOWER, AGAIN = Action("Faster", "+"), Action("Slower", "-"), Action()
SEE = Action("See it think", "X")

SPEEDS = (1, 2, 5, 10, 20, 50, 100, 500, math.inf)  # moves a second
FASTEST_ANIMATED = 30
PLAY_PER_FRAME = 0.012  # seconds; then the window gets its turn
BANNER_SECONDS = 5.0


class Watch(Mode):
    def __init__(self, context: Context, spectating: bool = False) -> None:
        """When `spectating`, the window was opened to watch, so R gives another show."""
        super().__init__(context)
        self.autoplay, self.spectating = context.autoplay, spectating
        game, player = self.session.game, self.autoplay.player

        def choose(size: int, seed: int) -> Player:
            fits = self.autoplay.size == size
            return seeded_copy(player, seed) if player and fits else strongest(size, seed)

        self.analyst = Analyst(context, choose)
        self.opening = game.practice_copy()
        self.paused = self.stepping = False
        self.due = context.clock()
        self.showing: Showing | None = None

    @classmethod
    def for_one_move(cls, context: Context) -> Self:
        watch = cls(context)
        watch.step()
        return watch

    def keys(self) -> Keys:
        game = self.session.game
        keys: Keys = {actions.CLOSE: lambda: Play(self.context)}
        if self.spectating:
            keys[actions.NEW] = lambda: self.watch(Game.new(game.board.size, draw_seed()))
        if game.moves:
            keys[actions.UNDO] = lambda: self.hand_over(game.moves - 1)
        if game.can_redo:
            keys[actions.REDO] = lambda: self.hand_over(game.moves + 1)
        if game.board.is_over:
            return keys | {AGAIN: lambda: self.watch(self.opening)}
        if isinstance(player := self.analyst.player, MonteCarlo) and not self.analyst.has_failed:
            keys[SEE] = lambda: self.see(None if self.showing else Showing(self.context, player))
        return keys | {
            actions.AUTOPLAY: self.toggle,
            actions.NEXT: self.toggle,
            actions.STEP: self.step,
            actions.HINT: self.pause,
            FASTER: lambda: self.change_speed(faster=True),
            SLOWER: lambda: self.change_speed(faster=False),
        }

    def move(self, direction: Direction) -> Mode | None:
        if self.session.game.board.is_over:
            return None
        play = Play(self.context)
        play.move(direction)
        return play

    def hand_over(self, moves: int) -> Mode:
        """Undo and redo stop the AI, or it would play the move again at once."""
        self.session.seek(moves)
        return Play(self.context)

    def see(self, showing: Showing | None) -> None:
        self.showing = showing

    def pause(self) -> None:
        self.paused, self.stepping = True, False

    def toggle(self) -> None:
        self.paused, self.stepping, self.due = not self.paused, False, self.context.clock()

    def step(self) -> None:
        self.paused = self.stepping = True

    def change_speed(self, faster: bool) -> None:
        above = [speed for speed in SPEEDS if speed > self.autoplay.speed]
        below = [speed for speed in reversed(SPEEDS) if speed < self.autoplay.speed]
        self.autoplay.speed = next(iter(above if faster else below), self.autoplay.speed)
        self.due = min(self.due, self.context.clock() + 1 / self.autoplay.speed)

    def watch(self, game: Game) -> Mode:
        self.session.open(game, "The AI plays a new game. The last one is kept.")
        return Watch(self.context, self.spectating)

    def tick(self) -> None:
        game, stop = self.session.game, time.perf_counter() + PLAY_PER_FRAME
        while not game.board.is_over and (patience := stop - time.perf_counter()) > 0:
            is_due = self.stepping or (not self.paused and self.context.clock() >= self.due)
            decision = self.analyst.decision(game.board, patience if is_due else 0)
            if not (decision and decision.move and self._is_shown(game.board, decision) and is_due):
                break
            self._play(decision.move)

    def _is_shown(self, board: Board, decision: Decision) -> bool:
        """Whether nothing is left to show of the decision."""
        if self.showing and not (self.stepping or self.showing.moment(board)):
            self.showing = self.showing if self.showing.prepare(board, decision) else None
        return not self.showing or self.stepping or self.showing.is_done(board)

    def _play(self, move: Direction) -> None:
        now, interval = self.context.clock(), 1 / self.autoplay.speed
        pace = min(interval / (SLIDE + POP), 1) if self.autoplay.speed <= FASTEST_ANIMATED else 0
        self.session.move(move, by_hand=False, pace=1 if self.stepping else pace)
        self.stepping = False
        # Make up for a late frame, but not for a long think.
        self.due = (self.due if now - self.due < 0.05 else now) + interval

    def show(self, scene: Scene) -> None:
        game, notices = self.session.game, self.context.notices
        news = f"{game.goal} at move {notices.win.move:,}!" if notices.win else ""
        scene.status = f"{news} The AI plays; a move key takes over.".strip()
        scene.banner = news if self.context.clock() < notices.won_at + BANNER_SECONDS else ""
        advice, showing = self.analyst.advice(game.board), self.showing
        is_settled = showing.has_settled(game.board) if showing else self.paused
        if is_settled and advice and not self.stepping:
            scene.advised = advice.move
        scene.cards = [self.analyst.card(self.analyst.latest.value), self._controls()]
        if game.board.is_over:
            scene.status, scene.banner, scene.overlay = news, "", self._summary()
        elif error := self.analyst.own_error:
            scene.status = f"Your player stopped here, with seed {game.seed}. {error[-1]}"
            scene.cards, scene.is_notice = [Card("What went wrong", error, height=320)], True
        elif showing:
            scene.cards, scene.card_columns = [*showing.cards(game.board), self._controls()], 2
            scene.status = "Each move gets its playouts. The small boards show the first ones."
        if SEE in self.keys():
            scene.status_button = Button("Hide it" if showing else SEE.label, SEE)

    def _controls(self) -> Card:
        game, speed = self.session.game, self.autoplay.speed
        pace = "Full speed" if speed == math.inf else f"{speed:g} move{'s' * (speed != 1)} a second"
        pace = "A move after each showing" if self.showing else pace
        buttons = (
            Button("Play" if self.paused else "Pause", actions.AUTOPLAY, primary=True),
            Button("Step", actions.STEP),
            Button("–", SLOWER),
            Button("+", FASTER),
        )
        lines = ("Paused" if self.paused else pace, *self.analyst.speed(), f"Seed {game.seed}")
        return Card(f"Move {game.moves:,}", lines, () if game.board.is_over else buttons)

    def _summary(self) -> Overlay:
        game = self.session.game
        simulations = self.analyst.player and identity(self.analyst.player)["simulations"]
        effort = f"{counted(simulations, 'simulation')} a move  ·  " if simulations else ""
        moves = counted(game.moves, "move")
        lines = (
            f"Score {game.score:,}  ·  tile {game.board.max_tile}  ·  {moves}",
            f"{effort}seed {game.seed}",
        )
        again = Button("Watch again", AGAIN, primary=True)
        return Overlay(
            "Game over!",
            lines,
            (again, Button("New game", actions.NEW), Button("Review", actions.REVIEW)),
        )
