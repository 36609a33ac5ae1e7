"""Opponents that play in this process, and races whose course is known."""

from ai.player import RandomPlayer
from game import Game
from game.race import Race
from tests.common import played
from tests.support import real_game
from ui.core.open_game.race import opponent_game_of

# Seeds on which `Rig.play` meets the learner's quick game. In the first, the learner is stuck at
# move 156, and is passed before the player's end at 161. In the second, it outlasts the
# player's 95 moves, and wins.
WON_EARLY, LOST = 35, 7


class QuickJob:
    """Stands in for the opponents' process. Each plays at random, with a seed of its own."""

    def __init__(self, keys, seed, is_running=False):
        self.keys, self.seed, self.is_running = list(keys), seed, is_running

    def take_messages(self):
        messages = []
        while self.keys and not self.is_running:
            key = self.keys.pop(0)
            moves, board, score = opponent_game_of(quick_game(key, self.seed))
            messages.append({"key": key, "moves": moves, "rows": board.rows, "score": score})
        return messages

    def wait(self):
        self.is_running = False

    def stop(self):
        self.keys, self.is_running = [], False


def quick_game(key, seed):
    return played(Game.new(seed=seed), player=RandomPlayer(len(key)))


def race_on(seed, key="learner", theirs=None, moves=0):
    """A real race after that many of `Rig.play`'s moves. The opponent's game may be given."""
    game = real_game(seed=seed)
    game.race = Race(key, theirs and opponent_game_of(theirs))
    for _ in range(moves):
        legal = game.board.legal_moves()
        game.move(legal[game.moves % len(legal)])
    return game
