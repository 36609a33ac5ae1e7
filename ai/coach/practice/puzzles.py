"""Puzzles: positions with one clearly best move, from a player's faults or from our own games."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, fields
from functools import cached_property
from random import Random

from ai.coach import facts
from ai.coach.advice.decision import Advice
from ai.coach.advice.reasons import Reason
from ai.coach.method import chain_board
from ai.coach.player import Coach
from ai.coach.practice.lessons import LESSONS
from ai.coach.practice.levels import LEVELS, level_of
from ai.coach.practice.merits import only_reason
from ai.coach.review.habits import LESSON_FOR
from ai.coach.review.verdicts import Verdict, verdict_on, worst_moments
from game import Board, Game

THEMES = [lesson.name for lesson in LESSONS if lesson.name in LESSON_FOR.values()]
CLEAR_LEAD = 0.05  # in chance, over the second best move
# The largest tile that a stock puzzle may have, at each level.
LARGEST_TILES = dict(
    zip(
        LEVELS, [(128, 256), (256, 512), (512, 1024, 2048), (1024, 2048, 4096), (4096, 8192, 16384)]
    )
)
THEME_TILES = (256, 512, 1024, 2048, 4096)  # some themes hardly occur among small tiles
WARM_UP, STRETCH = 15, 80  # moves on a made-up board, until it looks played, and in all
OUT_OF_CORNER = ("corner", "return")  # themes that need the largest tile out of its corner
MOST_SEARCHED = 800  # boards. By then the nearest level will do
CARELESS = 0.25  # the share of random moves in the games that the stock comes from


@dataclass(frozen=True, kw_only=True)
class Solution(Advice):
    """The coach's advice on a puzzle, whose reason is true of no other move."""

    @cached_property
    def reason(self) -> Reason:
        assert self.move, "a puzzle has an answer"
        found = {move: verdict_on(move, self.board, self).reason for move in self.others}
        faults = {move: reason for move, reason in found.items() if reason}
        return only_reason(self.board.shift(self.move), faults)


def solution_of(board: Board) -> Solution | None:
    """Return None if the board is no puzzle, as when another version's coach chose it."""
    advice = Coach().choose(board)
    values = {field.name: getattr(advice, field.name) for field in fields(advice)}
    return Solution(**values) if is_puzzle(advice) else None


def is_puzzle(advice: Advice) -> bool:
    """Return whether every other move is clearly worse, for a reason that can be given."""
    if advice.move is None or len(advice.chances) < 2:
        return False
    if advice.chances[advice.others[0]] > advice.chances[advice.move] - CLEAR_LEAD:
        return False
    return all(verdict_on(move, advice.board, advice).reason for move in advice.others)


def theme_of(advice: Advice) -> str:
    """Return the name of the lesson that explains why the puzzle's most tempting move is wrong."""
    reason = verdict_on(advice.others[0], advice.board, advice).reason
    return LESSON_FOR[reason.kind] if reason else ""


def own_puzzles(verdicts: Iterable[Verdict]) -> list[Board]:
    """Return up to three puzzles for each goal of one game, from its faults."""
    by_goal = defaultdict(list)
    for verdict in verdicts:
        if verdict.is_fault and verdict.advice and is_puzzle(verdict.advice):
            by_goal[verdict.advice.goal].append(verdict)
    return [moment.board for faults in by_goal.values() for moment in worst_moments(faults)]


def stock_puzzle(known: Collection[Board], level: int, theme: str = "", seed: int = 0) -> Board:
    """Return a new puzzle of that level, and of that theme if one is given.

    Some themes are rare at some levels, so a long search settles for the nearest that it has found.
    """
    rng, nearest = Random(f"{seed} {len(known)} {level}"), None
    tiles = THEME_TILES if theme else LARGEST_TILES[level]
    for searched, advice in enumerate(careless_play(tiles, rng, theme in OUT_OF_CORNER)):
        if (
            advice.move
            and advice.board not in known
            and len(advice.chances) > 2
            and is_puzzle(advice)
        ):
            is_off_theme = bool(theme) and theme_of(advice) != theme
            miss = is_off_theme, abs(level_of(advice.board, advice.move) - level)
            if not nearest or miss < nearest[0]:
                nearest = miss, advice.board
        patience = MOST_SEARCHED * (5 if nearest and nearest[0][0] else 1)  # the theme comes first
        if nearest and (not any(nearest[0]) or searched > patience):
            return nearest[1]
    raise AssertionError("careless play never ends")


def careless_play(
    largest_tiles: tuple[int, ...], rng: Random, is_out_of_corner: bool = False
) -> Iterator[Advice]:
    """Yield the advice on each board of endless short games, in which it is not always followed."""
    coach = Coach()
    while True:
        largest = rng.choice(largest_tiles)
        smaller = [largest >> step for step in range(1, 9) if largest >> step >= 16]
        chain = [largest, *(tile for tile in smaller if rng.random() < 0.7), 4, 2]
        blocking = [rng.choice([4, 8, 16])] if is_out_of_corner else []
        game = Game(chain_board([*blocking, *chain]), rng.getrandbits(40))
        while game.moves < STRETCH and (advice := coach.choose(game.board)).move:
            if blocking and facts.corner_of(game.board):
                break
            if game.moves >= WARM_UP and game.board.max_tile == largest:
                yield advice
            least = 0.85 * advice.values[advice.move]
            sound = [move for move, value in advice.values.items() if value > least]
            is_careless = rng.random() < CARELESS
            game.move(rng.choice(sound or [advice.move]) if is_careless else advice.move)
