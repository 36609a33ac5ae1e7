"""The AI plays."""

import math
import time
from dataclasses import dataclass

from ai.player import Player, copy_of
from game import Direction, Game
from ui.formatting import counted
from ui.window.analysis.hints import Adviser
from ui.window.input.commands import Action
from ui.window.modes.base import Handlers, Mode
from ui.window.session import Table
from ui.window.view.animation import POP, SLIDE
from ui.window.view.scene import Button, Card, Overlay, Scene

SPEEDS = (1, 2, 5, 10, 20, 50, 100, 500, math.inf)  # moves a second
FASTEST_ANIMATED = 30
PLAY_PER_FRAME = 0.012  # seconds; then the window gets its turn
BANNER_SECONDS = 5.0


@dataclass
class Pilot:
    """Who plays and how fast. It outlasts the mode, so that P brings the same AI back."""

    player: Player | None = None
    speed: float = 10
    size: int = 4  # that the player was chosen for


class Watch(Mode):
    def __init__(self, table: Table, pilot: Pilot, spectating: bool = False) -> None:
        super().__init__(table)
        self.pilot = pilot
        self.spectating = spectating  # the window was opened to watch, so R gives another show
        self._begin()

    def _begin(self) -> None:
        game, player = self.table.game, self.pilot.player
        chosen = copy_of(player, seed=game.seed) if player else None
        self.adviser = Adviser(self.table, chosen if self.pilot.size == game.board.size else None)
        self.opening = game.practice_copy()
        self.paused = self.stepping = False
        self.due = self.table.clock()
        self.news, self.banner_until = "", 0.0

    def actions(self) -> Handlers:
        handlers: Handlers = {Action.CLOSE: self.request(Action.PLAY)}
        if self.spectating:
            handlers[Action.NEW] = self.watch_another
        if self.table.game.board.is_over:
            return handlers | {Action.AGAIN: lambda: self.watch(self.opening)}
        return handlers | {
            Action.AUTOPLAY: self.toggle,
            Action.NEXT: self.toggle,
            Action.STEP: self.step,
            Action.HINT: self.pause,
            Action.FASTER: lambda: self.change_speed(faster=True),
            Action.SLOWER: lambda: self.change_speed(faster=False),
        }

    def move(self, direction: Direction) -> None:
        if not self.table.game.board.is_over:
            self.request(Action.PLAY, direction)()

    def pause(self) -> None:
        self.paused, self.stepping = True, False

    def toggle(self) -> None:
        self.paused, self.stepping, self.due = not self.paused, False, self.table.clock()

    def step(self) -> None:
        self.paused = self.stepping = True

    def change_speed(self, faster: bool) -> None:
        above = [speed for speed in SPEEDS if speed > self.pilot.speed]
        below = [speed for speed in reversed(SPEEDS) if speed < self.pilot.speed]
        self.pilot.speed = next(iter(above if faster else below), self.pilot.speed)
        self.due = min(self.due, self.table.clock() + 1 / self.pilot.speed)

    def watch_another(self) -> None:
        game = Game.new(self.table.game.board.size).practice_copy()
        self.watch(game)

    def watch(self, game: Game) -> None:
        self.table.open(game, "The AI plays a new game. The last one is kept.")
        self._begin()

    def tick(self) -> None:
        game, stop = self.table.game, time.perf_counter() + PLAY_PER_FRAME
        while not game.board.is_over and (patience := stop - time.perf_counter()) > 0:
            is_due = self.stepping or (not self.paused and self.table.clock() >= self.due)
            decision = self.adviser.decision(game.board, patience if is_due else 0)
            if not (is_due and decision and decision.move):
                break
            self._play(decision.move)

    def _play(self, move: Direction) -> None:
        game, now, interval = self.table.game, self.table.clock(), 1 / self.pilot.speed
        pace = min(interval / (SLIDE + POP), 1) if self.pilot.speed <= FASTEST_ANIMATED else 0
        had_won = game.won
        self.table.move_for_ai(move, 1 if self.stepping else pace)
        self.stepping = False
        # Make up for a late frame, but not for a long think.
        self.due = (self.due if now - self.due < 0.05 else now) + interval
        if game.won and not had_won:
            self.news = f"{game.goal} at move {game.moves:,}!"
            self.banner_until = now + BANNER_SECONDS

    def show(self, scene: Scene) -> None:
        game, speed = self.table.game, self.pilot.speed
        scene.status = f"{self.news} The AI plays; a move key takes over.".strip()
        scene.banner = self.news if self.table.clock() < self.banner_until else ""
        advice = self.adviser.advice(game.board)
        if self.paused and advice and not self.stepping:
            scene.advised = advice.move
        pace = "Full speed" if speed == math.inf else f"{speed:g} move{'s' * (speed != 1)} a second"
        buttons = (
            Button("Play" if self.paused else "Pause", Action.AUTOPLAY, primary=True),
            Button("Step", Action.STEP),
            Button("–", Action.SLOWER),
            Button("+", Action.FASTER),
        )
        lines = ("Paused" if self.paused else pace, *self.adviser.speed(), f"Seed {game.seed}")
        controls = Card(f"Move {game.moves:,}", lines, () if game.board.is_over else buttons)
        scene.cards = [self.adviser.card(self.adviser.thought.answer), controls]
        if game.board.is_over:
            scene.status, scene.banner, scene.overlay = self.news, "", self._summary()

    def _summary(self) -> Overlay:
        game = self.table.game
        simulations = getattr(self.adviser.player, "simulations", None)
        effort = f"{counted(simulations, 'simulation')} a move  ·  " if simulations else ""
        moves = counted(game.moves, "move")
        lines = (
            f"Score {game.score:,}  ·  tile {game.board.max_tile}  ·  {moves}",
            f"{effort}seed {game.seed}",
        )
        again = Button("Watch again", Action.AGAIN, primary=True)
        return Overlay("Game over!", lines, (again, Button("New game", Action.NEW)))
