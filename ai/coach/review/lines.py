"""Shows why one move is worse than another, by playing both on.

A *line* is a move and the coach's play after it. What happens in one depends on the tiles that
come, so both moves are tried on many seeds, and the pair that is shown is a typical one.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from ai.coach import facts
from ai.coach.advice.decision import Advice
from ai.coach.player import Coach
from ai.coach.review.differences import DIFFERENCES, Difference, LineEnd, is_lost, is_out_of_corner
from game import Board, Direction, Game
from game.state import Turn
from game.words import Phrase, PluralPhrase, joined

TRIES = 24
LONGEST = 8  # moves in a line
SHORTEST = 3  # a shorter line is shown only if no difference lasts that long
# A difference is usual if half of the tries show it, and a third more than show its opposite.
# One that three quarters show is a better example, even if it is less grave.
USUAL, USUAL_LEAD, NEARLY_ALWAYS = TRIES // 2, TRIES // 3, 3 * TRIES // 4
MORE_LOSSES = 2  # than after the better move, from which the sentence counts the lost games
GRAVE = (is_lost, is_out_of_corner)  # these are shown whenever they are usual

Line = list[Turn]
Try = tuple[Line, Line]  # the worse move's line and the better one's, on one seed


class Lines(NamedTuple):
    worse: Line
    better: Line
    sentence: Phrase  # what the difference is, and how often it goes that way


class Finding(NamedTuple):
    kind: Difference | None  # None where no difference is usual
    moves: int  # after which it holds
    phrase: Phrase
    tries: list[Try]  # in which it holds


def lines_for(board: Board, worse: Direction, better: Direction) -> Lines:
    """Return a typical pair of lines, cut where their difference can be seen."""
    advice_on = cache(Coach().choose)  # the tries share their first boards
    tries = [
        (played_on(board, worse, seed, advice_on), played_on(board, better, seed, advice_on))
        for seed in range(TRIES)
    ]

    def gap(pair: Try, moves: int) -> float:
        behind, ahead = (worth(line[:moves], advice_on) for line in pair)
        return ahead - behind

    kind, moves, phrase, showing = usual_difference(tries) or Finding(
        None,
        SHORTEST,
        Phrase(
            "No plain difference shows, but the coach likes the board from sliding {move} more.",
            move=better,
        ),
        [pair for pair in tries if gap(pair, SHORTEST) > 0],
    )
    fitting = [pair for pair in showing if gap(pair, moves) > 0] or showing or tries
    # A pair in which the better line has less room would show two things, and teach neither.
    plain = [pair for pair in fitting if room(pair[1][:moves]) >= room(pair[0][:moves])] or fitting
    # Taking the middle one keeps the most dramatic pair from being shown.
    typical = sorted(plain, key=lambda pair: gap(pair, moves))[(len(plain) - 1) // 2]
    if not showing:
        phrase, showing = Phrase("Sliding {move} has done no harm.", move=worse), tries
    losses = None if kind is is_lost else lost_games(tries, worse, better)
    sentence = joined([phrase, how_often(moves, len(showing)), losses])
    return Lines(typical[0][:moves], typical[1][:moves], sentence)


def how_often(moves: int, times: int) -> Phrase:
    if moves == 1:
        # Translators: "that" is the difference between two boards. In a try, both moves are played
        # on with the same luck.
        return Phrase("That is so at once, in {times} of {tries} tries.", times=times, tries=TRIES)
    return PluralPhrase(
        "That is so after {count} move, in {times} of {tries} tries.",
        "That is so after {count} moves, in {times} of {tries} tries.",
        moves,
        times=times,
        tries=TRIES,
    )


def played_on(
    board: Board, first: Direction, seed: int, advice_on: Callable[[Board], Advice]
) -> Line:
    game, line = Game(board, seed), list[Turn]()
    move: Direction | None = first
    while move and (turn := game.move(move)):
        line.append(turn)
        move = advice_on(game.board).move if len(line) < LONGEST else None
    return line


def worth(line: Line, advice_on: Callable[[Board], Advice]) -> float:
    """Return the points that the coach expects after the line."""
    return max(advice_on(line[-1].board).values.values(), default=0.0)


def room(line: Line) -> int:
    return facts.free_cells(line[-1].board)


def end_of(line: Line, moves: int) -> LineEnd:
    return LineEnd(line[0].shift.direction, line[:moves][-1].board)


def usual_difference(tries: list[Try]) -> Finding | None:
    """Return the gravest difference that most tries show, at the move where it is clearest."""
    for lengths in (range(SHORTEST, LONGEST + 1), range(1, SHORTEST)):
        ends = {n: [(end_of(one, n), end_of(two, n)) for one, two in tries] for n in lengths}
        best = []
        for difference in DIFFERENCES:
            found = [finding_of(difference, tries, ends[moves], moves) for moves in lengths]
            # A longer line shows more, so each move makes up for one try, unless the game is lost.
            longer = -0.5 if difference is is_lost else 1
            if usual := [each for each in found if each]:
                best.append(max(usual, key=lambda each: len(each.tries) + longer * each.moves))
                if len(best[-1].tries) >= NEARLY_ALWAYS or difference in GRAVE:
                    return best[-1]
        if best:
            return max(best, key=lambda each: len(each.tries))
    return None


def finding_of(
    difference: Difference, tries: list[Try], ends: list[tuple[LineEnd, LineEnd]], moves: int
) -> Finding | None:
    by_values = defaultdict(list)  # a missing 64 and a missing 128 are counted apart
    for pair, (worse, better) in zip(tries, ends):
        if phrase := difference(worse, better):
            by_values[tuple(phrase.values.items())].append((phrase, pair))
    commonest = max(by_values.values(), key=len, default=[])
    if len(commonest) < USUAL:
        return None
    opposite = sum(bool(difference(better, worse)) for worse, better in ends)
    if len(commonest) - opposite < USUAL_LEAD:
        return None
    phrases, showing = zip(*commonest)
    return Finding(difference, moves, phrases[0], list(showing))


def lost_games(tries: list[Try], worse: Direction, better: Direction) -> Phrase | None:
    """Count the tries that were lost, if the worse move clearly loses more."""
    more, fewer = (sum(line[-1].board.is_over for line in lines) for lines in zip(*tries))
    if more < fewer + MORE_LOSSES:
        return None
    values = {"tries": TRIES, "worse": worse, "better": better, "more": more}
    if not fewer:
        return Phrase(
            "Of all {tries} tries, sliding {worse} soon lost {more}, and sliding {better} none.",
            **values,
        )
    # Translators: {more} and {fewer} are the numbers of tries in which each move lost the game.
    return Phrase(
        "Of all {tries} tries, sliding {worse} soon lost {more}, and sliding {better} {fewer}.",
        fewer=fewer,
        **values,
    )
