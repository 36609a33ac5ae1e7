"""The AI plays."""

import math
import time
from functools import partial
from typing import Self

from ai import Decision, MonteCarlo
from ai.registry import entry_of
from game import Board, Direction, Game, GameKind
from game.seeds import draw_seed
from ui.core.players.choosing import default_player
from ui.core.settings import PAUSE_AT_WIN, START_NEXT_GAME, Setting
from ui.window import actions
from ui.window.actions import Action, Group
from ui.window.analyst import Analyst, show_wait
from ui.window.context import Context
from ui.window.modes.base import Keys, Mode
from ui.window.modes.play import Play
from ui.window.modes.thinking import ThinkingView
from ui.window.view.animation import POP, SLIDE
from ui.window.view.buttons import Button
from ui.window.view.cards.card import CHOICE_ROW, Card, Choice, ChoicesCard, ResultCard
from ui.window.view.scene import Headline, Scene

FASTER = Action("Faster", "+", Group.KEYS, repeats=True)
SLOWER = Action("Slower", "-", Group.KEYS, repeats=True)
AGAIN = Action("Watch it again", "Enter")
SEE = Action("See it think", "X")
PAUSE_SWITCH = Action("Pause at the win", "[", Group.KEYS)
NEXT_GAME_SWITCH = Action("Start the next game", "]", Group.KEYS)
NO_THINKING = Action(key="X")

NEW_GAME_WORDS = "The AI plays a new game. The last one is kept."
PLAYS_ON_WORDS = "The AI plays on in a separate game. Yours stays as it was."
ONLY_MONTE_CARLO = "Only Monte Carlo can show its thinking."
SPEEDS = (1, 2, 5, 10, 20, 50, 100, 500, math.inf)  # moves a second
FASTEST_ANIMATED = 30
PLAY_PER_FRAME = 0.012  # seconds; then the window gets its turn
PLAY_PER_SAVE, LONGEST_PLAY = 4, 0.1  # on a slow disk, the AI plays for longer between frames
HEADLINE_SECONDS = 5.0  # for the win, and for a result before the next game


class Watch(Mode):
    def __init__(self, context: Context, spectating: bool = False) -> None:
        """`spectating` means that the game is the AI's from its start, so R starts another."""
        super().__init__(context)
        if spectating:
            context.watched = self.session.game
        elif not (self.session.game.kind is GameKind.AI or self.session.game is context.watched):
            self.session.open_branch(self.session.game, PLAYS_ON_WORDS)
        self.autoplay, self.spectating = context.autoplay, context.watched is self.session.game
        self.analyst = Analyst(context, self.autoplay.player_for)
        self.game_at_start = self.session.game.practice_copy()
        self.game_at_start.mark(GameKind.AI)
        self.paused = self.stepping = False
        self.due = context.clock()
        self.thinking: ThinkingView | None = None
        self.next_game_at = math.inf

    @classmethod
    def of_a_new_game(cls, context: Context) -> Self:
        size, autoplay = context.session.game.board.size, context.autoplay
        if not (autoplay.player and autoplay.size == size):
            autoplay.player, autoplay.size = default_player(), size
        context.session.open(Game.new(size, draw_seed()), NEW_GAME_WORDS)
        return cls(context, spectating=True)

    @classmethod
    def for_one_move(cls, context: Context) -> Self:
        watch = cls(context)
        watch.step()
        return watch

    @property
    def switches(self) -> dict[Action, Setting[bool]]:
        """The options on offer. A game of the player's own is never followed by another."""
        if self.spectating:
            return {PAUSE_SWITCH: PAUSE_AT_WIN, NEXT_GAME_SWITCH: START_NEXT_GAME}
        return {PAUSE_SWITCH: PAUSE_AT_WIN}

    @property
    def name(self) -> str:
        """The AI's name, short enough for the tag."""
        entry = entry_of(player) if (player := self.analyst.player) else None
        return entry.label if entry else "Your AI" if player else "AI"

    @property
    def starts_next_game(self) -> bool:
        return self.spectating and self.context.settings[START_NEXT_GAME]

    def switch(self, setting: Setting[bool]) -> None:
        self.context.settings.toggle(setting)
        self.next_game_at = self.context.clock() + HEADLINE_SECONDS

    def keys(self) -> Keys:
        game = self.session.game
        keys: Keys = {actions.CLOSE: lambda: Play(self.context)}
        if self.spectating:
            keys[actions.NEW] = self.watch_another
        keys |= {action: partial(self.switch, each) for action, each in self.switches.items()}
        if game.moves:
            keys[actions.UNDO] = lambda: self.seek_and_stop(game.moves - 1)
        if game.can_redo:
            keys[actions.REDO] = lambda: self.seek_and_stop(game.moves + 1)
        if game.board.is_over:
            return keys | {AGAIN: self.watch_again}
        if isinstance(player := self.analyst.player, MonteCarlo) and not self.analyst.has_failed:
            keys[SEE] = partial(self.toggle_thinking, player)
        elif player:
            keys[NO_THINKING] = lambda: self.context.notices.tell(ONLY_MONTE_CARLO)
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
        self.context.notices.dismiss_offer()  # it would hide the way back to the AI
        play = Play(self.context)
        play.move(direction)
        return play

    def seek_and_stop(self, moves: int) -> Mode:
        """Undo or redo, and stop the AI, which would otherwise play the move again at once."""
        self.session.seek(moves)
        return Play(self.context)

    def toggle_thinking(self, player: MonteCarlo) -> None:
        self.thinking = None if self.thinking else ThinkingView(self.context, player)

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
        self.session.open(game, NEW_GAME_WORDS)
        return Watch(self.context, self.spectating)

    def watch_again(self) -> Mode:
        way_back, again = self.session.way_back, self.watch(self.game_at_start)
        if not self.spectating:  # Back still leads to the player's own game
            self.session.way_back = way_back
        return again

    def watch_another(self) -> Mode:
        return self.watch(Game.new(self.session.game.board.size, draw_seed()))

    def tick(self) -> Mode | None:
        worth_a_save = min(PLAY_PER_SAVE * self.context.autosave.seconds_to_save, LONGEST_PLAY)
        game, stop = self.session.game, time.perf_counter() + max(PLAY_PER_FRAME, worth_a_save)
        is_next_due = game.board.is_over and self.context.clock() > self.next_game_at
        if is_next_due and self.starts_next_game:
            return self.watch_another()
        while not game.board.is_over and (time_left := stop - time.perf_counter()) > 0:
            is_due = self.stepping or (not self.paused and self.context.clock() >= self.due)
            decision = self.analyst.decision(game.board, time_left if is_due else 0)
            if not (decision and decision.move and self._is_shown(game.board, decision) and is_due):
                break
            self._play(decision.move)
        return None

    def _is_shown(self, board: Board, decision: Decision) -> bool:
        """Tell whether nothing is left to show of the decision."""
        if self.thinking and not (self.stepping or self.thinking.frame(board)):
            self.thinking = self.thinking if self.thinking.prepare(board, decision) else None
        return not self.thinking or self.stepping or self.thinking.is_done(board)

    def _play(self, move: Direction) -> None:
        now, interval = self.context.clock(), 1 / self.autoplay.speed
        pace = min(interval / (SLIDE + POP), 1) if self.autoplay.speed <= FASTEST_ANIMATED else 0
        self.session.move_by_ai(self.name, move, 1 if self.stepping else pace)
        self.stepping, self.next_game_at = False, now + HEADLINE_SECONDS
        win = self.context.notices.win
        if win and win.move == self.session.game.moves and self.context.settings[PAUSE_AT_WIN]:
            self.pause()
        # Make up for a late frame, but not for a long think.
        self.due = (self.due if now - self.due < 0.05 else now) + interval

    def show(self, scene: Scene) -> None:
        game, notices = self.session.game, self.context.notices
        win_text = f"{game.goal} at move {notices.win.move:,}!" if notices.win else ""
        state = "Paused" if self.paused else "The AI is playing"
        scene.status = f"{state}. To take over, make a move."
        scene.tag, scene.best = self.name, None
        if win_text and self.context.clock() < notices.won_at + HEADLINE_SECONDS:
            scene.headline = Headline(f"{game.goal}!", golden=True)
            scene.status = f"{win_text} {scene.status}"
        advice, thinking = self.analyst.advice(game.board), self.thinking
        is_settled = thinking.has_settled(game.board) if thinking else self.paused
        if is_settled and advice and not self.stepping:
            scene.advised = advice.move
        scene.cards = [self.analyst.card(self.analyst.latest.value), self._controls()]
        scene.cards.append(self._switches_card())
        if game.board.is_over:
            scene.headline, scene.strip = Headline("Game over!"), self._result(win_text)
        elif error := self.analyst.own_error:
            scene.status = f"Your player stopped here, with seed {game.seed}. {error[-1]}"
            scene.cards, scene.is_notice = [Card("What went wrong", error, height=320)], True
        elif not (self.analyst.is_ready or self.analyst.has_failed):
            show_wait(scene, "Starting the AI.")
        elif thinking and self.analyst.may_advise:
            scene.cards, scene.card_columns = [*thinking.cards(game.board), self._controls()], 2
            scene.status = "Each move gets its playouts. The small boards show the first ones."
        if SEE in self.keys():
            scene.status_button = Button("Hide it" if thinking else SEE.label, SEE)

    def _controls(self) -> Card:
        game, speed = self.session.game, self.autoplay.speed
        moves = "1 move" if speed == 1 else f"{speed:g} moves"
        pace = "Full speed" if speed == math.inf else f"{moves} a second"
        pace = "Moves after showing its thinking" if self.thinking else pace
        buttons = (
            Button("Go on" if self.paused else "Pause", actions.AUTOPLAY, primary=True),
            Button("Step", actions.STEP),
            Button("Slower", SLOWER),
            Button("Faster", FASTER),
        )
        lines = (pace, *self.analyst.speed(), f"Seed {game.seed}")
        title = f"Move {game.moves:,}"
        return Card(title, lines, () if game.board.is_over else buttons, height=145)

    def _switches_card(self) -> Card:
        settings = self.context.settings
        choices = tuple(
            Choice(action.label, action, "on" if settings[each] else "off", settings[each])
            for action, each in self.switches.items()
        )
        return ChoicesCard("Options", choices=choices, height=44 + CHOICE_ROW * len(choices))

    def _result(self, win_text: str) -> Card:
        game = self.session.game
        is_next_due = self.starts_next_game and self.next_game_at < math.inf
        lines = (
            win_text,
            "The next game starts in a moment." if is_next_due else "No moves are left.",
        )
        figures = ("Tile", str(game.board.max_tile)), ("Moves", f"{game.moves:,}")
        review = Button("Review", actions.REVIEW, enabled=game.moves > 0)
        return ResultCard("", lines, (Button("Watch again", AGAIN, primary=True), review), figures)
