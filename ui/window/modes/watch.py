"""The AI plays."""

import math
import time
from functools import partial
from typing import Self

from ai import Decision, Player
from ai.registry import describe
from game import Board, Direction, Game, GameKind
from game.seeds import draw_seed
from game.words import Phrase, gettext, paragraph
from ui.core.players.choosing import default_player
from ui.core.settings import PAUSE_AT_WIN, START_NEXT_GAME, Setting
from ui.window import actions
from ui.window.actions import Action, Button, Group
from ui.window.analyst import Analyst, show_wait
from ui.window.context import Context
from ui.window.modes.base import Instead, Keys, Mode, Next
from ui.window.modes.ending import figures_of
from ui.window.modes.play import Play
from ui.window.modes.thinking import ThinkingView
from ui.window.view.animation import POP, SLIDE
from ui.window.view.cards.card import Card, Choice, ChoicesCard, ResultCard
from ui.window.view.scene import Headline, Panel, Scene

FASTER = Action(Phrase("Faster"), "+", Group.KEYS, repeats=True)
SLOWER = Action(Phrase("Slower"), "-", Group.KEYS, repeats=True)
AGAIN = Action(Phrase("Watch it again"), "Enter")
SEE = Action(Phrase("See it think"), "X")
PAUSE_SWITCH = Action(Phrase("Pause at the win"), "[", Group.KEYS)
# Translators: a switch. When it is on, the AI starts a new game by itself.
NEXT_GAME_SWITCH = Action(Phrase("Start the next game"), "]", Group.KEYS)
NO_THINKING = Action(key="X")

NEW_GAME_WORDS = Phrase("The AI plays a new game. The last one is kept.")
PLAYS_ON_WORDS = Phrase("The AI plays on in a separate game. Yours stays as it was.")
ONLY_MONTE_CARLO = Phrase("Only Monte Carlo can show its thinking.")
SPEEDS = (1, 2, 5, 10, 20, 50, 100, 500, math.inf)  # moves a second
FASTEST_ANIMATED = 30
PLAY_PER_FRAME = 0.012  # seconds; then the window gets its turn
PLAY_PER_PAUSE, LONGEST_PLAY = 3.5, 0.1  # but longer, if saving and drawing a frame are slow
HEADLINE_SECONDS = 5.0  # for the win, and for a result before the next game


class Watch(Mode):
    is_stored = allows_help = allows_replay = True
    menu = (actions.PAUSE, SEE, AGAIN, FASTER, SLOWER)

    def __init__(self, context: Context, spectating: bool = False) -> None:
        """`spectating` means that the game is the AI's from its start, so R starts another."""
        super().__init__(context)
        if spectating:
            context.watched = self.session.game
        elif not (self.session.game.kind is GameKind.AI or self.session.game is context.watched):
            self.session.open(self.session.game.branch(), PLAYS_ON_WORDS)
        self.autoplay, self.spectating = context.autoplay, context.watched is self.session.game
        self.analyst = Analyst(context, self.autoplay.player_for)
        self.game_at_start = self.session.game.practice_copy()
        self.game_at_start.mark(GameKind.AI)
        self.paused = self.stepping = False
        self.due = context.clock()
        self.thinking: ThinkingView | None = None
        self.next_game_at = math.inf
        self._cut_short_at: float | None = None  # if the AI had more to play at the last frame

    @classmethod
    def of_a_new_game(cls, context: Context) -> Self:
        board, autoplay = context.session.game.board, context.autoplay
        size = board.size
        if not (autoplay.player and autoplay.size == size):
            autoplay.player, autoplay.size = default_player(), size
        context.session.open(Game.new(size, draw_seed(), fours=board.fours), NEW_GAME_WORDS)
        return cls(context, spectating=True)

    @classmethod
    def playing_on(cls, context: Context, is_one_move: bool = False) -> Next:
        """Let the AI play on: over the player's own game, or in place of one that was the AI's."""
        before, watch = context.session.game, cls(context)
        if is_one_move:
            watch.step()
        return Instead(watch) if context.session.game is before else watch

    @classmethod
    def for_one_move(cls, context: Context) -> Next:
        return cls.playing_on(context, is_one_move=True)

    @property
    def switches(self) -> dict[Action, Setting[bool]]:
        """The options on offer. A game of the player's own is never followed by another."""
        if self.spectating:
            return {PAUSE_SWITCH: PAUSE_AT_WIN, NEXT_GAME_SWITCH: START_NEXT_GAME}
        return {PAUSE_SWITCH: PAUSE_AT_WIN}

    @property
    def name(self) -> Phrase:
        """The AI's name, short enough for the tag."""
        return describe(self.analyst.player).name if self.analyst.player else Phrase("AI")

    @property
    def starts_next_game(self) -> bool:
        return self.spectating and self.context.settings[START_NEXT_GAME]

    def switch(self, setting: Setting[bool]) -> None:
        self.context.settings.toggle(setting)
        self.next_game_at = self.context.clock() + HEADLINE_SECONDS

    def keys(self) -> Keys:
        game = self.session.game
        keys: Keys = {actions.NEW: self.watch_another} if self.spectating else {}
        keys |= {action: partial(self.switch, each) for action, each in self.switches.items()}
        if game.moves:
            keys[actions.UNDO] = lambda: self.seek_and_stop(game.moves - 1)
        if game.can_redo:
            keys[actions.REDO] = lambda: self.seek_and_stop(game.moves + 1)
        if game.board.is_over:
            return keys | {AGAIN: self.watch_again}
        player = self.analyst.player
        if player and describe(player).shows_thinking and not self.analyst.has_failed:
            keys[SEE] = partial(self.toggle_thinking, player)
            if self.thinking:
                keys[actions.CLOSE] = keys[SEE]
        elif player:
            keys[NO_THINKING] = lambda: self.context.notices.tell(ONLY_MONTE_CARLO)
        return keys | {
            actions.AUTOPLAY if self.paused else actions.PAUSE: self.toggle,
            actions.NEXT: self.toggle,
            actions.STEP: self.step,
            actions.HINT: self.pause,
            FASTER: lambda: self.change_speed(faster=True),
            SLOWER: lambda: self.change_speed(faster=False),
        }

    def move(self, direction: Direction) -> Next:
        if self.session.game.board.is_over:
            return None
        self.context.notices.dismiss_offer()  # it would hide the way back to the AI
        play = Play(self.context)
        play.move(direction)
        return Instead(play)

    def seek_and_stop(self, moves: int) -> Instead:
        """Undo or redo, and stop the AI, which would otherwise play the move again at once."""
        self.session.seek(moves)
        return Instead(Play(self.context))

    def toggle_thinking(self, player: Player) -> None:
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

    def watch_again(self) -> Instead:
        self.session.open(self.game_at_start)
        return Instead(Watch(self.context, self.spectating))

    def watch_another(self, message: Phrase | None = NEW_GAME_WORDS) -> Mode:
        board = self.session.game.board
        self.session.open(Game.new(board.size, draw_seed(), fours=board.fours), message)
        return Watch(self.context, spectating=True)

    def tick(self) -> Next:
        game, stop = self.session.game, time.perf_counter() + self._seconds_to_play()
        is_next_due = game.board.is_over and self.context.clock() > self.next_game_at
        if is_next_due and self.starts_next_game:
            return Instead(self.watch_another(None))
        while not game.board.is_over and (time_left := stop - time.perf_counter()) > 0:
            is_due = self.stepping or (not self.paused and self.context.clock() >= self.due)
            decision = self.analyst.decision(game.board, time_left if is_due else 0)
            if not (decision and decision.move and self._is_shown(game.board, decision) and is_due):
                break
            self._play(decision.move)
        self._cut_short_at = time.perf_counter() if time.perf_counter() >= stop else None
        return None

    def _seconds_to_play(self) -> float:
        """Return how long the AI may play before the next frame is saved and drawn."""
        if self._cut_short_at is None or self.autoplay.speed <= FASTEST_ANIMATED:
            return PLAY_PER_FRAME
        pause = time.perf_counter() - self._cut_short_at
        return min(max(PLAY_PER_FRAME, PLAY_PER_PAUSE * pause), LONGEST_PLAY)

    def _is_shown(self, board: Board, decision: Decision) -> bool:
        """Tell whether nothing is left to show of the decision."""
        if self.thinking and not (self.stepping or self.thinking.frame(board)):
            self.thinking = self.thinking if self.thinking.prepare(board, decision) else None
        return not self.thinking or self.stepping or self.thinking.is_done(board)

    def _play(self, move: Direction) -> None:
        now, interval = self.context.clock(), 1 / self.autoplay.speed
        pace = min(interval / (SLIDE + POP), 1) if self.autoplay.speed <= FASTEST_ANIMATED else 0
        self.session.move_by_ai(str(self.name), move, 1 if self.stepping else pace)
        self.stepping, self.next_game_at = False, now + HEADLINE_SECONDS
        win = self.context.notices.win
        if win and win.move == self.session.game.moves and self.context.settings[PAUSE_AT_WIN]:
            self.pause()
        # Make up for a late frame, but not for a long think.
        self.due = (self.due if now - self.due < 0.05 else now) + interval

    def show(self, scene: Scene) -> None:
        game, notices, analyst = self.session.game, self.context.notices, self.analyst
        win = notices.win and Phrase(
            "{goal:d} at move {number}!", goal=game.goal, number=notices.win.move
        )
        state = Phrase("Paused.") if self.paused else Phrase("The AI is playing.")
        is_news = win and self.context.clock() < notices.won_at + HEADLINE_SECONDS
        take_over = Phrase("To take over, make a move.")
        scene.status.text = paragraph(win if is_news else None, state, take_over)
        scene.header.tag, scene.header.best = self.name.translated(), None
        if is_news:
            scene.header.headline = Headline(gettext("{goal:d}!", goal=game.goal), golden=True)
        advice, thinking = analyst.advice(game.board), self.thinking
        is_settled = thinking.has_settled(game.board) if thinking else self.paused
        if is_settled and advice and not self.stepping:
            scene.on_board.advised = advice.move
        scene.panel.cards = [analyst.card(analyst.latest.value), self._controls(), self._options()]
        if game.board.is_over:
            scene.header.headline = Headline(gettext("Game over!"))
            scene.status.card = self._result(win)
        elif error := analyst.own_error:
            stopped = Phrase("Your player stopped here, with seed {seed:d}.", seed=game.seed)
            scene.status.text, scene.status.is_notice = paragraph(stopped, error[-1]), True
            scene.panel.cards = [Card(gettext("What went wrong"), tuple(map(paragraph, error)))]
        elif not (analyst.is_ready or analyst.has_failed):
            show_wait(scene, gettext("Starting the AI."))
        elif thinking and analyst.may_advise:
            scene.panel = Panel([*thinking.cards(game.board), self._controls()], columns=2)
            scene.status.text = gettext(
                "Each move gets its playouts. The small boards show the first ones."
            )
        if SEE in self.keys():
            label = gettext("Hide it") if thinking else gettext("See it think")
            scene.status.button = Button(label, SEE)

    def _controls(self) -> Card:
        game, speed = self.session.game, self.autoplay.speed
        if self.thinking:
            # Translators: this stands for the speed. "Moves" is a verb: the AI moves.
            pace = gettext("Moves after showing its thinking")
        elif speed == math.inf:
            pace = gettext("Full speed")
        else:
            pace = gettext("Moves a second: {speed}", speed=speed)
        go_on = Button(gettext("Go on"), actions.AUTOPLAY, primary=True)
        buttons = (
            go_on if self.paused else Button(gettext("Pause"), actions.PAUSE, primary=True),
            # Translators: a button that lets the AI make one move.
            Button(gettext("Step"), actions.STEP),
            Button(gettext("Slower"), SLOWER),
            Button(gettext("Faster"), FASTER),
        )
        lines = (pace, *self.analyst.speed(), gettext("Seed {seed:d}", seed=game.seed))
        title = gettext("Move {number}", number=game.moves)
        return Card(title, lines, () if game.board.is_over else buttons)

    def _options(self) -> Card:
        choices = tuple(
            Choice(
                paragraph(action.label), action, gettext("on") if is_on else gettext("off"), is_on
            )
            for action, setting in self.switches.items()
            for is_on in [self.context.settings[setting]]
        )
        return ChoicesCard(gettext("Options"), choices=choices)

    def _result(self, win: Phrase | None) -> Card:
        game, end = self.session.game, Phrase("No moves are left.")
        if self.starts_next_game and self.next_game_at < math.inf:
            end = Phrase("The next game starts in a moment.")
        buttons = (
            Button(gettext("Watch again"), AGAIN, primary=True),
            Button(gettext("Review"), actions.REVIEW, enabled=game.moves > 0),
        )
        return ResultCard("", (paragraph(win, end),), buttons, figures_of(game))
