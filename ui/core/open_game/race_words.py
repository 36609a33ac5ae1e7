"""What the window and the text game say of a race."""

from ai.ladder import opponent_named
from game import Game, GameKind
from game.race import FRIEND, RaceResult
from game.words import Phrase, as_phrase, joined
from ui.core.open_game.race import RaceProgress

RULES = Phrase(
    "You both start from the same board, with the same luck. The higher final score wins."
)
AS_PRACTICE = Phrase("A challenge is practice.")
HELP_DOES_NOT_COUNT = Phrase("A win with help does not count on the ladder.")
NO_LONGER_A_RACE = Phrase(
    "This game was changed in another window. Here it goes on with other tiles, so it is no race."
)


def opponent_name(key: str) -> Phrase:
    """Return the name, which a sentence may have only at its start."""
    if key == FRIEND:
        return Phrase("Your friend")
    opponent = opponent_named(key)  # a later release may have stored one that we lack
    return opponent.name if opponent else as_phrase(key)


def cannot_play(name: Phrase) -> Phrase:
    return Phrase(
        "{name} cannot play just now. The race is kept, so try it again later.", name=name
    )


def goal_in_race(game: Game) -> Phrase:
    return Phrase("You made {goal:d}! The race goes on.", goal=game.goal)


def standing(progress: RaceProgress, name: Phrase) -> Phrase:
    """Say who leads at the player's move, or how the race has ended."""
    game, theirs = progress.game, progress.shown.score
    if progress.result:
        return result(game, theirs)
    if progress.is_behind:
        return Phrase("{name} is getting ready, and will catch up.", name=name)
    if progress.is_opponent_stuck:
        return Phrase("{name} is stuck at {score}. Pass that to win.", name=name, score=theirs)
    if not game.moves:
        return joined([RULES, AS_PRACTICE if game.kind is GameKind.PRACTICE else None])
    if game.score > theirs:
        return Phrase("You lead by {points}.", points=game.score - theirs)
    if game.score < theirs:
        return Phrase("{name} leads by {points}.", name=name, points=theirs - game.score)
    return Phrase("The scores are level.")


def help_warning(game: Game) -> Phrase | None:
    """Return the warning for a race with help whose result is still open."""
    is_due = game.race and game.kind is GameKind.WITH_HELP and not game.race_result
    return HELP_DOES_NOT_COUNT if is_due else None


def result(game: Game, theirs: int) -> Phrase:
    if game.race_result is RaceResult.TIED:
        return Phrase("The race is a tie, at {score} each.", score=theirs)
    if game.race_result is RaceResult.LOST:
        return Phrase("You lost the race, {own} to {theirs}.", own=game.score, theirs=theirs)
    if game.board.is_over:
        won = Phrase("You won the race, {own} to {theirs}.", own=game.score, theirs=theirs)
    else:
        won = Phrase("You passed {score}, so the race is won. You can play on.", score=theirs)
    is_uncounted = game.kind is GameKind.WITH_HELP and not game.has_beaten_opponent
    return joined([won, HELP_DOES_NOT_COUNT if is_uncounted else None])
