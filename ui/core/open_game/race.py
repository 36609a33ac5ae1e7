"""Starts races, and shows as much of the opponent's game as the player may see."""

from datetime import date
from typing import NamedTuple

from ai.ladder import SIZE, Opponent
from game import Board, Game
from game.errors import InputError
from game.race import BY_LETTER, FRIEND, LETTERS, OpponentGame, Race, RaceResult
from game.state import Turn
from game.storage.store import Store
from game.words import Phrase
from ui.core.open_game.daily import day_of, first_try


def race_against(opponent: Opponent) -> Game:
    """Return a new real game, in which that opponent gets the same seed."""
    if not opponent.can_play:
        raise InputError(
            Phrase("{name} needs Numba, which this computer lacks.", name=opponent.name)
        )
    game = Game.new(SIZE)
    game.race = Race(opponent.key)
    return game


def race_against_friend(theirs: Game) -> Game:
    """Return a new practice game, with the seed of a friend's finished one."""
    game = Game(theirs.start, theirs.seed)
    game.race = Race(FRIEND, opponent_game_of(theirs))
    return game


def opponent_game_of(game: Game) -> OpponentGame:
    moves = "".join(LETTERS[step.direction] for step in game.steps[: game.moves])
    return OpponentGame(moves, game.board, game.score)


def accept_challenge(game: Game, store: Store) -> None:
    """Store a new race if it is against a friend, since it cannot be made again from a name.

    Refuse one that would give away the tiles of a day's game that still counts.
    """
    if not (game.race and game.race.opponent == FRIEND):
        return
    if day := day_of(game):
        first, is_tried = first_try(store, day), day in store.first_tries()
        if (first and not first.is_over) or (not is_tried and day >= date.today()):
            raise InputError(
                Phrase(
                    "This challenge would give away the tiles of the game of {day}. "
                    "Finish that day's game first.",
                    day=day,
                )
            )
    store.save(game, by_hand=False)


def may_give_challenge(game: Game) -> bool:
    """Return whether the game is over and began as its seed says. This replays nothing."""
    start = game.start
    return game.board.is_over and start == Game.new(start.size, game.seed, fours=start.fours).start


class OpponentPosition(NamedTuple):
    moves: int
    board: Board
    score: int
    turn: Turn | None = None  # that led here, unless it has jumped


class RaceProgress:
    """Where the opponent stands. While the player can move, that is never at a later move."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.shown = OpponentPosition(0, game.start, game.start_score)
        self._replay = Game(game.start, game.seed)

    @property
    def opponent_game(self) -> OpponentGame | None:
        return self.game.race.opponent_game if self.game.race else None

    @property
    def is_opponent_stuck(self) -> bool:
        return bool(self.opponent_game and self.shown.moves == len(self.opponent_game.moves))

    @property
    def is_behind(self) -> bool:
        """Whether the opponent has yet to catch up with the player's moves."""
        return self.shown.moves < self.game.moves and not self.is_opponent_stuck

    @property
    def result(self) -> RaceResult | None:
        """The race's result, once the opponent has been seen to its end."""
        return self.game.race_result if self.is_opponent_stuck else None

    def follow(self, further: int = 0, most_replayed: int | None = None) -> None:
        """Go to the player's move, or that many `further` if the player is stuck."""
        if not (theirs := self.opponent_game):
            return
        is_over = self.game.board.is_over
        if is_over and self.is_opponent_stuck:
            return
        replay, turn = self._replay, None
        wanted = self.game.moves + (further if is_over else 0)
        if wanted < replay.moves:
            replay.seek(wanted)
        for letter in theirs.moves[replay.moves : wanted][:most_replayed]:
            turn = replay.move(BY_LETTER[letter])
        if replay.moves != self.shown.moves:
            self.shown = OpponentPosition(replay.moves, replay.board, replay.score, turn)

    def skip_to_result(self) -> None:
        """Go to the opponent's end, if the player is stuck."""
        if self.game.board.is_over and (theirs := self.opponent_game):
            self.shown = OpponentPosition(len(theirs.moves), theirs.board, theirs.score)
