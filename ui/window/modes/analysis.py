"""The analysis board: any move from any position of a replay, with the judge's figures."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Protocol

from ai.coach.advice.decision import Advice
from ai.coach.advice.grades import Grade
from ai.coach.advice.reasons import percent
from ai.coach.review.verdicts import Verdict, verdict_on
from ai.kernels import preparation
from ai.registry import describe
from game import Direction, Game
from game.board import Tile
from game.words import Phrase, gettext, paragraph
from ui.core.players.choosing import judge_player
from ui.core.wording.coaching import fault_text, hint_text, verdict_text
from ui.window import actions
from ui.window.actions import Action, Button, CellClick, Command, Digit, GoTo, GoToLine
from ui.window.analyst import Analyst, show_wait
from ui.window.context import Context
from ui.window.modes.base import GO_BACK, Instead, Keys, Mode, Next
from ui.window.modes.play import Play
from ui.window.variations import Node, Variations
from ui.window.view.cards.analysis import (
    LINES_SHOWN,
    AdviceCard,
    LinesCard,
    MovesCard,
    ShownLine,
    ShownStep,
    around,
)
from ui.window.view.cards.card import Card
from ui.window.view.cards.values import measure_of
from ui.window.view.dialogs import notice
from ui.window.view.scene import Dialog, Scene

ANALYSE = Action(Phrase("Open the analysis board"), "Enter")
PREVIOUS = Action(Phrase("Previous move"), "Delete", repeats=True)
NEXT_MOVE = Action(Phrase("Next move"), "Space", repeats=True)
OTHER_CELL = Action(Phrase("Move the new tile"), "C")
KEEP = Action(Phrase("Keep the line as a game"))
KEEP_WITH_HELP = Action(is_help=True)  # since a kept game gives hints freely
REVIEWS_OWN_KEYS = ("X", "Y")  # they are about the move that was made in the game

HOW_TO_MOVE = Phrase("Make any move: drag the tiles, or click an arrow under the board.")
# Translators: "it" is the new tile.
HOW_TO_CHOOSE = Phrase("Click an empty cell to move it there, or the tile to change its number.")
NOT_STORED = Phrase("Nothing is stored unless you keep a line as a game.")


class Analysed(Protocol):
    """What the analysis board needs of the replay or the review under it."""

    context: Context
    game: Game
    variations: Variations
    columns: int
    way_back: Phrase

    def go_to(self, moves: int) -> None: ...
    def keys(self) -> Keys: ...
    def cards(self) -> list[Card]: ...
    def work_on(self) -> object: ...


def analyse_button(enabled: bool = True) -> Button:
    return Button(gettext("Open the analysis board"), ANALYSE, enabled=enabled)


class Analysis(Mode):
    menu = (PREVIOUS, NEXT_MOVE, OTHER_CELL, KEEP)

    def __init__(self, replay: Analysed, first_move: Direction | None = None) -> None:
        """Start from the replay's position. The replay follows to where a line leaves the game."""
        super().__init__(replay.context, replay.game)
        self.replay, self.variations = replay, replay.variations
        self.way_back = replay.way_back
        self.analyst = Analyst(self.context, lambda board, _: judge_player(board))
        self.node = self.variations.position(replay.game.moves)
        self.line: list[Node] = []  # the one that Next follows. It is empty along the game
        self._seen: Node | None = None  # at the last frame
        self._version: object = None  # of the store
        self._played_on: list[Game] = []
        self._note_other_windows()
        if first_move:
            self.move(first_move)

    # Where the board is

    @property
    def next_node(self) -> Node | None:
        if self.line and self.node is not self.line[-1]:
            return self.line[self.node.moves - self.line[0].moves + 1]
        return self.variations.next_in_game(self.node)

    def go_to(self, node: Node) -> None:
        lines = [line for line in self.variations.lines if node in line]
        if self.line not in lines:
            self.line = lines[-1] if node.parent else []
        self.replay.go_to(node.path()[0].moves)
        if node.step and self.variations.before(node) is self.node:
            shift = self.node.board.shift(node.step.direction)
            self.context.animator.start(node.board, shift, (node.step.tile.cell,))
        else:
            self.context.animator.start(node.board, None, ())
        self.node = node

    def move(self, direction: Direction) -> None:
        if self.node.board.can_move(direction):
            self.go_to(self.variations.after(self.node, direction))

    def handle_input(self, command: Command) -> None:
        tile = self.node.step and self.node.step.tile
        match command:
            case GoTo(moves):
                self.line = []
                self.go_to(self.variations.position(moves))
            case GoToLine(number, steps):
                self.line = self.variations.lines[number]
                self.go_to(self.line[steps])
            case CellClick(cell, is_left_button) if tile:
                value = other_value(tile) if cell == tile.cell else tile.value
                self.choose(Tile(cell, value if is_left_button else 4))
            case Digit("2" | "4" as digit) if tile:
                self.choose(tile._replace(value=int(digit)))

    def possible_tiles(self) -> list[Tile]:
        """Return every new tile that could have come after the last move."""
        if not self.node.step:
            return []
        slid = self.node.board.with_value(self.node.step.tile.cell, 0)
        return [tile for tile, _ in slid.new_tiles()]

    def choose(self, tile: Tile) -> None:
        if tile in self.possible_tiles():
            self.go_to(self.variations.with_tile(self.node, tile))
            self.context.animator.start(self.node.board, None, (tile.cell,))

    def keys(self) -> Keys:
        keys: Keys = {actions.CONFIRM: lambda: GO_BACK}
        if before := self.variations.before(self.node):
            keys[PREVIOUS] = partial(self.go_to, before)
        if after := self.next_node:
            keys[NEXT_MOVE] = partial(self.go_to, after)
        if tile := self._tile_in_next_cell():
            keys[OTHER_CELL] = partial(self.choose, tile)
        if self.would_help(self.node):
            keys[actions.HINT] = lambda: None  # the figures show once the player has agreed
        keys[self._keep_action] = keys[KEEP_WITH_HELP] = self.keep
        taken = (ANALYSE.key, PREVIOUS.key, NEXT_MOVE.key, *REVIEWS_OWN_KEYS)
        shared = self.replay.keys().items()
        return keys | {
            each: partial(self._pass_on, run) for each, run in shared if each.key not in taken
        }

    def _tile_in_next_cell(self) -> Tile | None:
        if not self.node.step:
            return None
        tile = self.node.step.tile
        others = [Tile(cell, tile.value) for cell in self.node.board.empty_cells()]
        return min(others, key=lambda other: (other < tile, other), default=None)

    def _pass_on(self, run: Callable[[], Next]) -> Next:
        """Do what one of the replay's buttons or keys does, and follow if it goes elsewhere."""
        step = run()
        if step is None:
            self.handle_input(GoTo(self.replay.game.moves))
        return step._replace(depth=step.depth + 1) if isinstance(step, Instead) else step

    @property
    def _keep_action(self) -> Action:
        return KEEP_WITH_HELP if self.games_helped else KEEP

    def keep(self) -> Mode:
        message = Phrase("The line is kept as a game of its own.")
        self.context.open_practice(self.variations.as_game(self.node), message)
        return Play(self.context)

    # What the judge says

    def _games_helped_at(self, node: Node) -> list[Game]:
        """Return the real games that figures at this position would help.

        Figures after each move from that board, or on one that differs by a new tile, would tell
        as much as those on the board itself.
        """
        game = self.variations.game
        boards = [node.board, node.path()[0].board, *[game.board] * (node.moves >= game.moves)]
        found = (self.context.session.real_games_on(board) for board in boards if not board.is_over)
        return [game for game in next(filter(None, found), []) if game not in self._played_on]

    def _note_other_windows(self) -> None:
        """Find the real games that have gone on elsewhere. Their old board is no hint."""
        store = self.context.store
        if (version := store.change_token()) != self._version:
            self._version = version
            games = self.context.session.real_games_on(self.variations.game.board)
            self._played_on = [g for g in games if store.reload_if_changed(g).board != g.board]

    def would_help(self, node: Node) -> bool:
        return not node.decision and bool(self._games_helped_at(node))

    @property
    def games_helped(self) -> list[Game]:
        return self._games_helped_at(self.node)

    def _lacks_figures(self, node: Node) -> bool:
        is_settled = node.decision or node.board.is_over or self.analyst.has_failed
        return not (is_settled or self.would_help(node))

    def _line_ends(self) -> list[Node]:
        return [line[-1] for line in self.variations.lines]

    def tick(self) -> Next:
        """Ask for the first thing that is missing. Nothing here waits for an answer.

        The coach's Python would slow down a frame that lays out a move or an answer, so no
        question starts in such a frame.
        """
        self._note_other_windows()
        node, before = self.node, self.variations.before(self.node)
        if node is not self._seen:
            self._seen = node
        elif waiting := next(filter(self._lacks_figures, filter(None, (node, before))), None):
            waiting.decision = self.analyst.decision(waiting.board)
        elif before and before.decision and node.step and not node.verdict:
            judge = partial(verdict_on, node.step.direction, before.board, before.decision)
            node.verdict = self.context.worker.result(node, partial(judge, node.moves))
        elif isinstance(advice := node.decision, Advice) and not node.reason:
            node.reason = self.context.worker.result(advice.board, lambda: advice.reason)
        elif end := next(filter(self._lacks_figures, self._line_ends()), None):
            end.decision = self.analyst.decision(end.board)  # so that the lines can be compared
        elif self.replay.work_on():  # it has failed, and cannot stay open
            return GO_BACK
        return None

    # What it shows

    def show(self, scene: Scene) -> None:
        if self.line and self.line not in self.variations.lines:  # a board over this one dropped it
            self.handle_input(GoTo(self.line[0].moves))
        node, header = self.node, scene.header
        scene.board, header.tag = node.board, gettext("Analysis")
        # Translators: a sentence. The keys slide the tiles.
        header.arrow_keys = gettext("Arrow keys slide")
        header.tools = [
            Button(self.way_back.translated(), actions.CLOSE, primary=True),
            Button(gettext("Previous"), PREVIOUS, enabled=bool(self.variations.before(node))),
            Button(gettext("Next"), NEXT_MOVE, enabled=self.next_node is not None),
        ]
        scene.on_board.new_tile = node.step and node.step.tile.cell
        scene.on_board.wheel = PREVIOUS, NEXT_MOVE
        timeline, *others = self.replay.cards()
        own = self._lines_card(), self._tile_card(), *self._coach_cards()
        scene.panel.cards = [replace(timeline, buttons=()), *own, *others]
        scene.panel.columns = self.replay.columns
        if self.would_help(node):
            scene.status.text = gettext(
                "Your game is not over, so the figures from here on would be a hint."
            )
            scene.status.button = Button(gettext("Show them"), actions.HINT)
        elif preparation.task and not node.decision:
            show_wait(scene, gettext("Starting."))
        else:
            scene.status.card = card = self._moves_card()
            scene.on_board.advised = card.decision.move if card.decision else None

    def _moves_card(self) -> MovesCard:
        node, in_game = self.node, self.variations.next_in_game(self.node)
        decision = node.decision or self.analyst.so_far(node.board)
        title = gettext("Thinking")
        if decision:
            title = measure_of(decision)
        elif node.board.is_over:
            title = gettext("Game over")
        elif self.analyst.has_failed:
            title = gettext("No figures")
        if in_game and in_game.step:
            # Translators: the move that was made here in the game itself.
            title += " · " + gettext("The game slid {move}", move=in_game.step.direction)
        words = verdict_words(node.verdict) if node.verdict else ""
        if not (node.parent or self.variations.lines):
            words = HOW_TO_MOVE.translated()
        return MovesCard(title, (words,), (), tuple(node.board.legal_moves()), decision)

    def _lines_card(self) -> LinesCard:
        lines = self.variations.lines
        current = lines.index(self.line) if self.line else len(lines) - 1
        shown = tuple(map(self._shown_line, around(current, len(lines), LINES_SHOWN)))
        title = gettext("Your lines")
        if len(shown) < len(lines):
            first, last = shown[0].number + 1, shown[-1].number + 1
            title = gettext(
                "Your lines {first} to {last} of {all}", first=first, last=last, all=len(lines)
            )
        keep = Button(gettext("Keep as a game, and play on"), self._keep_action)
        if_none = (
            gettext("Each line of moves that you try is listed here, to go back to."),
            NOT_STORED.translated(),
        )
        return LinesCard(title, (), (keep,), shown, if_none)

    def _shown_line(self, number: int) -> ShownLine:
        start, *tried = line = self.variations.lines[number]
        steps = tuple(
            ShownStep(
                node.step.direction,
                bool(node.verdict and node.verdict.is_fault),
                node.step.tile.value if node.is_tile_chosen else 0,
            )
            for node in tried
            if node.step
        )
        reached = self.node.moves - start.moves if line is self.line else None
        title = gettext("From move {number}", number=start.moves + 1)
        return ShownLine(number, title, outcome_text(line[-1]), steps, reached)

    def _coach_cards(self) -> list[Card]:
        """Say why the coach chooses its move, which need not be the one with the highest chance."""
        node, judge = self.node, self.analyst.player
        if not (judge and describe(judge).gives_reasons) or self.would_help(node):
            return []
        words = gettext("No move is left.") if node.board.is_over else gettext("Thinking.")
        if node.decision and node.reason:
            words = hint_text(node.decision)
        return [AdviceCard(gettext("The coach"), words=words)]

    def _tile_card(self) -> Card:
        tile = self.node.step.tile if self.node.step else Tile((0, 0), 2)
        other = tile._replace(value=other_value(tile))
        buttons = (
            Button(gettext("Next cell"), OTHER_CELL, enabled=bool(self._tile_in_next_cell())),
            Button(
                gettext("Make it a {tile:d}", tile=other.value),
                Digit(str(other.value)),
                enabled=other in self.possible_tiles(),
            ),
        )
        return Card(gettext("The new tile"), (HOW_TO_CHOOSE.translated(),), buttons)

    def help(self) -> Dialog:
        return notice(
            gettext("The analysis board"),
            paragraph(
                HOW_TO_MOVE,
                Phrase("Here the arrow keys slide too. The bright arrow is the judge's choice."),
            ),
            paragraph(Phrase("The new tile has a ring."), HOW_TO_CHOOSE),
            gettext(
                "Delete and Space step back and forward, as does the mouse's wheel. Click a move "
                "in a line to go there. A question mark is a fault. Esc goes back."
            ),
            NOT_STORED.translated(),
        )


def other_value(tile: Tile) -> int:
    return 4 if tile.value == 2 else 2


def verdict_words(verdict: Verdict) -> str:
    """Judge the move that has just been made."""
    if not verdict.is_fault:
        return verdict_text(verdict)
    if not verdict.reason:
        return fault_text(verdict)
    number = verdict.number
    grade = {
        Grade.INACCURACY: Phrase("Move {number} was an inaccuracy.", number=number),
        Grade.MISTAKE: Phrase("Move {number} was a mistake.", number=number),
        Grade.BLUNDER: Phrase("Move {number} was a blunder.", number=number),
    }[verdict.grade]
    return paragraph(grade, verdict.reason.fault)


def outcome_text(end: Node) -> str:
    """Say in a few words where a line has led, so that it can be compared with the others."""
    if end.board.is_over:
        return gettext("Game over")
    if isinstance(advice := end.decision, Advice) and advice.move:
        chance = percent(advice.chances[advice.move])
        return gettext("Chance of {tile:d}: {chance}", tile=advice.goal, chance=chance)
    return gettext("Score {score}", score=end.score)
