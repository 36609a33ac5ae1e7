"""Puzzles: positions with one clearly best move, from a player's faults or from our own games."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random

from ai.coach.advice import Advice
from ai.coach.player import Coach
from ai.coach.verdicts import Verdict, verdict_on, worst_moments
from game import Board, Game

CLEAR_LEAD = 0.05  # in chance, over the second best move
SMALLEST, LARGEST = 64, 1024  # the largest tile of a stock puzzle
CARELESS = 0.25  # the share of random moves in the games that the stock comes from


def is_puzzle(advice: Advice) -> bool:
    """Return whether every other move is clearly worse, for a reason that can be given."""
    if advice.move is None or len(advice.chances) < 2:
        return False
    others = [move for move in advice.chances if move is not advice.move]
    if max(advice.chances[move] for move in others) > advice.chances[advice.move] - CLEAR_LEAD:
        return False
    return all(verdict_on(move, advice.board, advice).reason for move in others)


def own_puzzles(verdicts: Iterable[Verdict]) -> list[Board]:
    """Return up to three puzzles from the faults of one game."""
    clear = [each for each in verdicts if each.is_fault and each.advice and is_puzzle(each.advice)]
    return [moment.board for moment in worst_moments(clear)]


def stock_puzzle(known: Sequence[Board]) -> Board:
    """Return the puzzle that follows these for everyone. Later ones tend to have larger tiles."""
    number = len(known)
    least = min(SMALLEST << number // 4, LARGEST >> number % 3)
    return next(
        advice.board
        for advice in careless_play(number)
        if advice.board.max_tile >= least
        and is_puzzle(advice)
        and is_not_obvious(advice)
        and advice.board not in known
    )


def is_not_obvious(advice: Advice) -> bool:
    """Return whether it has three moves or more, and takes more than keeping the corner."""
    others = [move for move in advice.chances if move is not advice.move]
    reasons = [verdict_on(move, advice.board, advice).reason for move in others]
    return len(others) >= 2 and any(each and each.kind != "leaves_corner" for each in reasons)


def careless_play(seed: int) -> Iterator[Advice]:
    """Yield the advice on each board of endless games, in which it is not always followed."""
    coach, rng = Coach(), Random(seed)
    while True:
        game = Game.new(seed=rng.getrandbits(40))
        while (advice := coach.choose(game.board)).move:
            yield advice
            least = 0.8 * advice.values[advice.move]
            sound = [move for move, value in advice.values.items() if value > least]
            is_careless = rng.random() < CARELESS
            game.move(rng.choice(sound or [advice.move]) if is_careless else advice.move)
