"""The open game. Every change to it is made here, and announced to the listeners as an event."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game import Board, Direction, Game, GameKind
from game.board import Tile
from game.state import Turn
from game.words import Phrase


class Moved(NamedTuple):
    game: Game
    turn: Turn
    by_hand: bool
    pace: float  # the time for its animation, as a share of the usual time


class Rewound(NamedTuple):
    """The game has jumped to another move, as by undo."""

    game: Game


class Helped(NamedTuple):
    """A real game has become one with help."""

    game: Game


class Won(NamedTuple):
    """The goal was reached. This comes only once in a game."""

    game: Game
    move: int


class Ended(NamedTuple):
    game: Game


class Opened(NamedTuple):
    game: Game
    message: Phrase | None
    is_resumed: bool  # the player has gone back to it, to play on


Event = Moved | Rewound | Helped | Won | Ended | Opened
Listener = Callable[[Event], None]


class Session:
    def __init__(
        self,
        game: Game,
        listeners: Sequence[Listener],
        catch_up: Callable[[Game], None] = lambda _: None,
    ) -> None:
        """`catch_up` tells a game what other windows have done with it, before each move."""
        self.game = game
        self.listeners, self._catch_up = listeners, catch_up
        self._real_games = [game] if game.kind is GameKind.REAL else []  # that have been open

    @property
    def real_games_on_board(self) -> list[Game]:
        """The real games that a hint would help: the open one, and any that was left on its board.

        So a hint on a copy of a real game's board marks that game too.
        """
        return self.real_games_on(self.game.board)

    def real_games_on(self, board: Board) -> list[Game]:
        games = (game for game in self._real_games if game.kind is GameKind.REAL)
        return [game for game in games if game.board.rows == board.rows]

    def take_help(self, games: Sequence[Game] | None = None) -> None:
        """Mark these real games, or else those on the open game's board."""
        for game in self.real_games_on_board if games is None else games:
            game.mark(GameKind.WITH_HELP)
            self._emit(Helped(game))

    def move(self, direction: Direction, tile: Tile | None = None) -> Turn | None:
        self._catch_up(self.game)
        return self._announce(self.game.move(direction, tile), by_hand=True, pace=1)

    def move_by_ai(self, name: str, direction: Direction, pace: float = 1) -> None:
        self.game.note_ai_move(name)
        self._announce(self.game.move(direction), by_hand=False, pace=pace)

    def redo(self) -> None:
        self._announce(self.game.redo(), by_hand=True, pace=1)

    def seek(self, moves: int) -> None:
        self.game.seek(moves)
        self._emit(Rewound(self.game))

    def open(self, game: Game, message: Phrase | None = None) -> None:
        """Switch to another game, with a message for the player."""
        self._switch_to(Opened(game, message, is_resumed=False))

    def resume(self, game: Game) -> None:
        """Switch to a game that the player has gone back to, to play on."""
        self._switch_to(Opened(game, None, is_resumed=True))

    def _switch_to(self, opened: Opened) -> None:
        self.game = game = opened.game
        if game.kind is GameKind.REAL and game not in self._real_games:
            self._real_games.append(game)
        self._emit(opened)

    def _announce(self, turn: Turn | None, by_hand: bool, pace: float) -> Turn | None:
        if turn:
            game = self.game
            is_first_win = game.won and not game.win_shown
            game.win_shown |= is_first_win  # before the store hears, so that one write has both
            self._emit(Moved(game, turn, by_hand, pace))
            if is_first_win:
                self._emit(Won(game, game.moves))
            if game.board.is_over:
                self._emit(Ended(game))
        return turn

    def _emit(self, event: Event) -> None:
        for listener in self.listeners:
            listener(event)
