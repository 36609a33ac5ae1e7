"""A game's story: where the corner was lost, where it became hard to save, and how it ended.

An event is shown beside the grade of its move. Where the two seem to disagree, as when the best
move loses the corner, the event says why.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from ai.coach import facts
from ai.coach.advice.reasons import ROUNDING_ERROR, percent, reason_against, rounded_odds
from ai.coach.chances import GOALS
from ai.coach.review.verdicts import Verdict
from game import Board, Direction
from game.words import Phrase, PluralPhrase, joined

MOST_EVENTS = 3
SETTLED_TILE = 32  # a smaller one has no corner to lose
SETTLED_MOVES = 5  # in the corner, before it can be said to have been lost
LONG_ABSENCE = 15  # moves out of the corner
HARD = 0.7  # a game is hard to save once its chance stays below this share of its usual one
SUDDEN_FALL = 0.1  # the share of its chance that a game may lose in one turn with no clear cause


class StoryEvent(NamedTuple):
    kind: str  # the name of the function that found it
    number: int  # of the turn, from 1
    title: Phrase
    phrase: Phrase


def story_of(verdicts: Sequence[Verdict], last: Board) -> list[StoryEvent]:
    """Return the events in their order. `last` is the board after the last turn."""
    events = [corner_lost(verdicts, last)]
    if last.is_over and verdicts:
        events += [hard_to_save(verdicts), ending(verdicts[-1])]
    told = [event for event in (*events, largest_tile_made(verdicts, last)) if event]
    return sorted(told[:MOST_EVENTS], key=lambda event: event.number)


def corner_lost(verdicts: Sequence[Verdict], last: Board) -> StoryEvent | None:
    """Return where the largest tile left its corner for good, or else for longest."""
    boards = [*(verdict.board for verdict in verdicts), last]
    runs = groupby(range(len(boards)), key=lambda index: bool(facts.corner_of(boards[index])))
    absences, stayed = [], 0
    for is_cornered, indexes in runs:
        run = list(indexes)
        is_final = last.is_over and run[-1] == len(verdicts)
        if not is_cornered and stayed >= SETTLED_MOVES:
            is_long = len(run) >= (SETTLED_MOVES if is_final else LONG_ABSENCE)
            if is_long and boards[run[0] - 1].max_tile >= SETTLED_TILE:
                absences.append((is_final, len(run), run[0]))
        stayed = len(run)
    if not absences:
        return None
    _, length, number = max(absences)
    if number + length == len(boards):
        phrase = Phrase("Your largest tile was never in a corner again.")
    else:
        phrase = PluralPhrase(
            "Your largest tile then stayed out of the corners for {count} move.",
            "Your largest tile then stayed out of the corners for {count} moves.",
            length,
        )
    verdict = verdicts[number - 1]
    sequel = way_back(verdict, verdicts[number]) if number < len(verdicts) else None
    phrase = joined([*other_choice(verdict), sequel, phrase])
    return StoryEvent("corner_lost", number, Phrase("The corner was lost"), phrase)


def corner_moves(verdict: Verdict) -> list[Direction]:
    """Return the moves that leave the largest tile in a corner, the judge's favourite first."""
    values = verdict.decision.values
    moves = [move for move in values if facts.corner_of(verdict.board.shift(move).board)]
    return sorted(moves, key=lambda move: (move is not verdict.best, -values[move]))


def other_choice(verdict: Verdict) -> list[Phrase]:
    """Say whether the corner could have been kept and, if the judge would not have, why not."""
    if not (moves := corner_moves(verdict)):
        return [Phrase("No move could keep the corner.")]
    move, values = moves[0], verdict.decision.values
    if move is verdict.best or values[move] >= values[verdict.played]:
        return [Phrase("Sliding {move} would have kept the corner.", move=move)]
    if reason := reason_against(verdict.board, move, verdict.played):
        start = Phrase("Sliding {move} would have kept the corner, but was worse.", move=move)
        return [start, reason.fault]
    phrase = Phrase(
        "Sliding {move} would have kept the corner, but given up {share} of the points to come.",
        move=move,
        share=percent(1 - values[move] / values[verdict.played]),
    )
    return [phrase]


def way_back(verdict: Verdict, following: Verdict) -> Phrase | None:
    """Say why the tile did not return at the next move."""
    if moves := corner_moves(following):
        return Phrase("Sliding {move} next would have won it back.", move=moves[0])
    if facts.has_way_to_corner(verdict.board.shift(verdict.played).board):
        return Phrase("The new tile blocked the way back.")
    return None


def largest_tile_made(verdicts: Sequence[Verdict], last: Board) -> StoryEvent | None:
    before = [verdict for verdict in verdicts if verdict.board.max_tile < last.max_tile]
    if not before or last.max_tile < GOALS[0]:
        return None
    title = Phrase("You made {tile:d}", tile=last.max_tile)
    if before[-1].is_fault:
        phrase = Phrase("That move made the game's largest tile, though another was better.")
    else:
        phrase = Phrase("That move made the game's largest tile.")
    return StoryEvent("largest_tile_made", before[-1].number, title, phrase)


def hard_to_save(verdicts: Sequence[Verdict]) -> StoryEvent | None:
    """Return the turn after which the chance never recovered, unless that was the last."""
    goal = verdicts[-1].advice.goal if verdicts[-1].advice else None
    chances = [v.advice.chances[v.best] for v in verdicts if v.advice and v.advice.goal == goal]
    if not chances:
        return None
    limit = HARD * sorted(chances)[len(chances) // 2]
    hard = next((count for count, chance in enumerate(chances[::-1]) if chance >= limit), 0)
    if not hard:
        return None
    # Translators: "It" is the game, and to save it is to keep from losing.
    title = Phrase("It became hard to save")
    phrase = Phrase(
        "After this move, the chance of {tile:d} never reached {chance} again.",
        tile=goal,
        chance=percent(max(limit, 0.01)),
    )
    verdict = verdicts[-hard - 1]
    cause = None if verdict.is_fault else cause_of_fall(verdict, chances[-hard])
    return StoryEvent("hard_to_save", verdict.number, title, joined([cause, phrase]))


def cause_of_fall(verdict: Verdict, after: float) -> Phrase:
    """Say why the chance fell to `after`, at a move that was no fault."""
    before = verdict.advice.chances[verdict.played] if verdict.advice else after
    if after > (1 - SUDDEN_FALL) * before:
        return Phrase("The move was not to blame: the chance was slipping little by little.")
    return Phrase(
        "The move was not to blame: with the new tile, the chance fell from {before} to {after}.",
        before=percent(before),
        after=percent(after),
    )


def ending(verdict: Verdict) -> StoryEvent:
    """Say whether the last move had to lose, and whether another was safer."""
    risks = {
        shift.direction: facts.odds_of(shift.board, lambda board: board.is_over)
        for shift in verdict.board.legal_shifts()
    }
    risk = risks[verdict.played]
    if rounded_odds(risk) == 1:
        # Translators: "It" is a move.
        sentences = [Phrase("It ended the game.")]
    else:
        sentences = [
            Phrase("The new tile then ended the game: a risk of {risk}.", risk=percent(risk))
        ]
    phrase = joined([*sentences, safer_move(verdict, risks)])
    return StoryEvent("ending", verdict.number, Phrase("The game ended"), phrase)


def safer_move(verdict: Verdict, risks: dict[Direction, float]) -> Phrase | None:
    """`risks` are each move's odds that the very next tile ends the game."""
    safer = [move for move in risks if risks[move] < risks[verdict.played] - ROUNDING_ERROR]
    if not safer and verdict.is_fault:
        return Phrase(
            "No move was safer at once, but sliding {move} was better in the long run.",
            move=verdict.best,
        )
    if not safer:
        return Phrase("No move was safer.") if len(risks) > 1 else None
    values = verdict.decision.values
    move = verdict.best if verdict.best in safer else max(safer, key=values.__getitem__)
    if verdict.is_fault:
        return Phrase("Sliding {move} was safer.", move=move)
    if values[move] > values[verdict.played]:
        return Phrase("Sliding {move} was safer, but little better in the long run.", move=move)
    return Phrase("Sliding {move} was safer at once, but no better in the long run.", move=move)
