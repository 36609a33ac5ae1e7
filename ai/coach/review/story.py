"""A game's story: where the corner was lost, where it became hard to save, and how it ended."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from ai.coach import facts
from ai.coach.advice.reasons import ROUNDING_ERROR, percent, rounded_odds
from ai.coach.chances import GOALS
from ai.coach.review.verdicts import Verdict
from game import Board
from game.words import Phrase, PluralPhrase, joined

MOST_EVENTS = 3
SETTLED_TILE = 32  # a smaller one has no corner to lose
SETTLED_MOVES = 5  # in the corner, before it can be said to have been lost
LONG_ABSENCE = 15  # moves out of the corner
HARD = 0.7  # a game is hard to save once its chance stays below this share of its usual one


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
    return StoryEvent("corner_lost", number, Phrase("The corner was lost"), phrase)


def largest_tile_made(verdicts: Sequence[Verdict], last: Board) -> StoryEvent | None:
    before = [verdict for verdict in verdicts if verdict.board.max_tile < last.max_tile]
    if not before or last.max_tile < GOALS[0]:
        return None
    title = Phrase("You made {tile:d}", tile=last.max_tile)
    # Translators: "It" is a move.
    phrase = Phrase("It made the game's largest tile.")
    return StoryEvent("largest_tile_made", before[-1].number, title, phrase)


def hard_to_save(verdicts: Sequence[Verdict]) -> StoryEvent | None:
    """Return the turn after which the chance never recovered, unless that was the last."""
    goal = verdicts[-1].advice.goal if verdicts[-1].advice else None
    chances = [
        max(v.advice.chances.values()) for v in verdicts if v.advice and v.advice.goal == goal
    ]
    if not chances:
        return None
    limit = HARD * sorted(chances)[len(chances) // 2]
    hard = next((count for count, chance in enumerate(chances[::-1]) if chance >= limit), 0)
    if not hard:
        return None
    # Translators: "It" is the game, and to save it is to keep from losing.
    title = Phrase("It became hard to save")
    phrase = Phrase(
        "From here on, the chance of {tile:d} never reached {chance} again.",
        tile=goal,
        chance=percent(max(limit, 0.01)),
    )
    return StoryEvent("hard_to_save", len(verdicts) - hard, title, phrase)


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
    if min(risks.values()) < risk - ROUNDING_ERROR:
        sentences.append(Phrase("Another move was safer."))
    elif len(risks) > 1:
        sentences.append(Phrase("No move was safer."))
    phrase = joined(sentences)
    return StoryEvent("ending", verdict.number, Phrase("The game ended"), phrase)
