"""A player in a module of its own, which a tournament's process can load quickly."""

from ai import Decision


class ByTheOdds:
    """Its moves depend on the board's odds, so its game shows whether it was told them."""

    def choose(self, board):
        moves = board.legal_moves()
        return Decision(moves[round(10 * board.fours) % len(moves)] if moves else None)
