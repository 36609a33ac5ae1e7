"""Shows why one move is worse than another, by playing both on.

A *line* is a move and the coach's play after it. What happens in one depends on the tiles that
come, so both moves are tried on many seeds, and the pair that is shown is a typical one. It must
bear its sentence out: the difference is there to see, and the better line is clearly ahead.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from ai.coach import facts
from ai.coach.advice.decision import Advice
from ai.coach.player import Coach
from ai.coach.review.differences import (
    DIFFERENCES,
    Difference,
    LineEnd,
    is_lost,
    is_out_of_corner,
    lacks_largest_tile,
)
from game import Board, Direction, Game
from game.state import Turn
from game.words import Phrase, PluralPhrase, joined

TRIES = 24
LONGEST = 8  # moves in a line
SHORTEST = 3  # a shorter line is shown only if no difference lasts that long
# A difference is usual if half of the tries show it, and a third more than show its opposite.
# One that three quarters show is a better example, even if it is less grave.
USUAL, USUAL_LEAD, NEARLY_ALWAYS = TRIES // 2, TRIES // 3, 3 * TRIES // 4
# In a pair that is shown, the better line leads by as much as the worse move loses, within these.
SLIGHT_LEAD, CLEAR_LEAD = 0.03, 0.12
MORE_LOSSES = 2  # than after the better move, from which the sentence counts the lost games
GRAVE = (is_lost, is_out_of_corner)  # these are shown whenever they are usual

Line = list[Turn]
Try = tuple[Line, Line]  # the worse move's line and the better one's, on one seed


class Lines(NamedTuple):
    """Both lines are empty if no pair bears out a difference. The sentence then says so."""

    worse: Line
    better: Line
    sentence: Phrase  # what the difference is, and how often it goes that way

    @property
    def has_pair(self) -> bool:
        return bool(self.worse)


class Finding(NamedTuple):
    kind: Difference
    moves: int  # after which it holds
    phrase: Phrase
    times: int  # the number of tries in which it holds
    examples: list[Try]  # those of them that are fit to be shown, cut after these moves


class Trial:
    """Both moves, played on with each of the seeds."""

    def __init__(self, board: Board, worse: Direction, better: Direction) -> None:
        self.advice_on = advice_on = cache(Coach().choose)  # the tries share their first boards
        self.tries = [
            (played_on(board, worse, seed, advice_on), played_on(board, better, seed, advice_on))
            for seed in range(TRIES)
        ]
        values = advice_on(board).values
        loss = 1 - values[worse] / max(values[better], 1)
        self.clear_lead = min(max(loss, SLIGHT_LEAD), CLEAR_LEAD)

    def worth(self, line: Line) -> float:
        """Return the line's points, and those that the coach expects after it."""
        to_come = max(self.advice_on(line[-1].board).values.values(), default=0.0)
        return sum(turn.shift.points for turn in line) + to_come

    def lead(self, pair: Try) -> float:
        """Return the share of the better line's worth that the worse line lacks."""
        behind, ahead = map(self.worth, pair)
        return (ahead - behind) / max(ahead, 1)

    def usual_difference(self) -> Finding | None:
        """Return the gravest difference that most tries show, at the move where it is clearest."""
        for lengths in (range(SHORTEST, LONGEST + 1), range(1, SHORTEST)):
            best = []
            for difference in DIFFERENCES:
                found = [self.finding(difference, moves) for moves in lengths]
                # A longer line shows more, so a move makes up for a try, unless the game is lost.
                longer = -0.5 if difference is is_lost else 1
                if usual := [each for each in found if each]:
                    best.append(max(usual, key=lambda each: each.times + longer * each.moves))
                    if best[-1].times >= NEARLY_ALWAYS or difference in GRAVE:
                        return best[-1]
            if best:
                return max(best, key=lambda each: each.times)
        return None

    def finding(self, difference: Difference, moves: int, is_usual: bool = True) -> Finding | None:
        """Return the difference if it holds after these moves, and the better line mostly leads."""
        pairs = [(worse[:moves], better[:moves]) for worse, better in self.tries]
        by_values = defaultdict(list)  # a missing 64 and a missing 128 are counted apart
        for pair in pairs:
            if phrase := difference(*map(end_of, pair)):
                by_values[tuple(phrase.values.items())].append((phrase, pair))
        showing = max(by_values.values(), key=len, default=[])
        if len(showing) < (USUAL if is_usual else 1):
            return None
        opposite = sum(bool(difference(end_of(better), end_of(worse))) for worse, better in pairs)
        if is_usual and len(showing) - opposite < USUAL_LEAD:
            return None
        fitting = [pair for _, pair in showing if not misleads(pair, difference)]
        ahead = [pair for pair in fitting if self.lead(pair) > 0]
        examples = [pair for pair in ahead if self.lead(pair) >= self.clear_lead]
        if 2 * len(ahead) < len(showing) or 4 * len(examples) < len(showing):
            return None
        return Finding(difference, moves, showing[0][0], len(showing), examples)

    def typical(self, pairs: list[Try]) -> Try:
        # A pair in which the better line has less room would show two things, and teach neither.
        plain = [pair for pair in pairs if room(pair[1]) >= room(pair[0])] or pairs
        # Taking the middle one keeps the most dramatic pair from being shown.
        return sorted(plain, key=self.lead)[len(plain) // 2]


def lines_for(board: Board, worse: Direction, better: Direction) -> Lines:
    """Return a typical pair of lines, cut where their difference can be seen."""
    trial = Trial(board, worse, better)
    losses = lost_games(trial.tries, worse, better)
    if finding := trial.usual_difference():
        count = how_often(finding.moves, finding.times)
        sentences = [count, None if finding.kind is is_lost else losses]
    elif losses and (finding := trial.finding(is_lost, LONGEST, is_usual=False)):
        sentences = [Phrase("That is not usual."), losses]
    else:
        return Lines([], [], no_pair(worse, better))
    return Lines(*trial.typical(finding.examples), joined([finding.phrase, *sentences]))


def no_pair(worse: Direction, better: Direction) -> Phrase:
    return PluralPhrase(
        "There is no pair of games to show: within {count} move, sliding {better} seldom "
        "ends plainly better than sliding {worse}.",
        "There is no pair of games to show: within {count} moves, sliding {better} seldom "
        "ends plainly better than sliding {worse}.",
        LONGEST,
        worse=worse,
        better=better,
    )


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


def end_of(line: Line) -> LineEnd:
    return LineEnd(line[0].shift.direction, line[-1].board)


def misleads(pair: Try, difference: Difference) -> bool:
    """Return whether a lost game outweighs the difference, or the better line has fared worse."""
    worse, better = map(end_of, pair)
    if difference is not is_lost and is_lost(worse, better):
        return True
    return any(each(better, worse) for each in (*GRAVE, lacks_largest_tile))


def room(line: Line) -> int:
    return facts.free_cells(line[-1].board)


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
