"""One number from fixed, seeded work. It changes only if the playouts do."""

from ai import MonteCarlo
from game import Game


def fingerprint() -> int:
    """The points of every playout in the first 300 moves of one game."""
    game, player, points = Game.new(seed=2048), MonteCarlo(6000, seed=2048), 0
    while game.moves < 300:
        decision = player.choose(game.board)
        points += sum(round(value * decision.playouts) for value in decision.values.values())
        assert decision.move
        game.move(decision.move)
    return points
