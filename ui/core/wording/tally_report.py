"""What many games add up to, as plain text. The words suit an AI's games and a person's alike."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from textwrap import indent
from typing import NamedTuple

from ai import Player
from ai.coach.review.tally import GameGroup, ReviewTally, TalliedHabit, WorstMoment
from ai.printable import printable
from ai.registry import describe
from game import Board
from game.formats.typed_grid import write_position
from game.words import Phrase, PluralPhrase, gettext, joined, ngettext, number, paragraph
from ui.core.wording.coaching import (
    ACCURACY_MEANS,
    WHOSE_CHANCE,
    accuracy_text,
    cost_of,
    judge_text,
)
from ui.core.wording.formatting import odds_sentence, size_name

SECTION_RULE = "=" * 79
MOST_NAMED = 5  # files that are left out for one cause. More are counted
HABITS_SHOWN, REMEDIES_SHOWN = 5, 3
RATE_MOVES = 1000  # a habit is counted per move, since a better player's games are longer


class HabitWords(NamedTuple):
    label: Phrase
    remedy: Phrase  # what a person can look for, and a program can count


HABIT_WORDS = {
    "stay": HabitWords(
        # Translators: each habit has a label for a table, and then advice for a person or an AI.
        Phrase("Leaving the corner"),
        Phrase("Prefer boards with the largest tile in its corner, even to a few more free cells."),
    ),
    "room": HabitWords(
        Phrase("Crowding the board"),
        Phrase(
            "When few cells are free, look further ahead, and prefer boards with a merge ready."
        ),
    ),
    "corner": HabitWords(
        Phrase("Passing up the corner"),
        Phrase("Prefer boards with the largest tile in a corner."),
    ),
    "return": HabitWords(
        Phrase("Closing the way to the corner"),
        Phrase("Prefer boards with the largest tile near a corner, and nothing in its way."),
    ),
    "spare": HabitWords(
        Phrase("Risking a forced move"),
        Phrase("Prefer boards that leave a move which keeps the corner, whichever tile comes."),
    ),
    "snake": HabitWords(
        Phrase("Breaking the chain of large tiles"),
        Phrase("Prefer boards whose rows and columns each run in order, from large to small."),
    ),
    "pairs": HabitWords(
        Phrase("Leaving pairs apart"),
        Phrase("Prefer boards with equal tiles side by side."),
    ),
    "trap": HabitWords(
        Phrase("Trapping a small tile"),
        Phrase("Prefer boards on which neighbours are close in size."),
    ),
    "anchor": HabitWords(
        Phrase("Leaving the corner's row loose"),
        Phrase("Prefer boards on which the largest tile's row is full, so that it cannot slide."),
    ),
}

Rows = list[list[str]]  # a table, whose first row has the headings
LeftOut = Mapping[Phrase, Sequence[str]]  # the files that were not reviewed, by the cause


def folder_report(
    tallies: Mapping[GameGroup, ReviewTally], left_out: LeftOut
) -> Iterator[str | Rows]:
    """Yield the report's paragraphs and tables, with "" for a blank line."""
    if has_sections := len(tallies) > 1:
        yield gettext(
            "These games differ in player, size or odds, so each kind has its own section."
        )
    if len({group.folder for group in tallies}) > 1:
        yield gettext("To review one player alone, name the folder that its section gives.")
    for group, tally in tallies.items():
        if has_sections:
            yield from ("", SECTION_RULE)
        yield heading_of(group)
        yield from tally_report(tally)
    if left_out:
        yield ""
        yield from (phrase.translated() for phrase in left_out_phrases(left_out))


def refusal(folder: str, left_out: LeftOut) -> Phrase:
    """Say why there is nothing to report."""
    folder = printable(folder)
    if left_out:
        none = Phrase("No game in {folder} can be reviewed.", folder=folder)
        return joined([none, *islice(left_out_phrases(left_out), MOST_NAMED)])
    return Phrase(
        "{folder} holds no game record and no 2048verse replay. "
        "`mc2048 simulate --save FOLDER` and `mc2048 export` write records.",
        folder=folder,
    )


def left_out_phrases(left_out: LeftOut) -> Iterator[Phrase]:
    for cause, files in left_out.items():
        if len(files) <= MOST_NAMED:
            names = list(map(printable, files))
            yield Phrase("Left out: {files:and}. {cause}", files=names, cause=cause)
        else:
            yield PluralPhrase(
                "Left out: {file} and {count} more. {cause}",
                "Left out: {file} and {count} more. {cause}",
                len(files) - 1,
                file=printable(files[0]),
                cause=cause,
            )


def heading_of(group: GameGroup) -> str:
    size = size_name(group.board.size)
    heading = Phrase("Games on {size}.", size=size)
    if group.player and group.folder:
        heading = Phrase(
            "Games of {player} on {size}, in {folder}.",
            player=printable(group.player),
            size=size,
            folder=printable(group.folder),
        )
    return paragraph(heading, odds_sentence(group.board))


def tally_report(tally: ReviewTally) -> Iterator[str | Rows]:
    judge = tally.judge
    yield ngettext(
        "{count} game, with a score of {score:.0f}.",
        "{count} games, with a mean score of {score:.0f}.",
        len(tally.games),
        score=tally.mean_score,
    )
    # Translators: {title} is a heading, such as "Accuracy 72 of 100".
    accuracy = Phrase("{title}.", title=accuracy_text(tally.accuracy, judge))
    yield paragraph(accuracy, None if tally.accuracy is None else ACCURACY_MEANS, judge_text(judge))
    yield ""
    yield from endings_report(tally)
    yield ""
    if describe(judge).gives_reasons:
        yield from habits_report(tally)
    else:
        yield gettext(
            "Only the coach can tell habits and chances. It judges 4×4 games at the usual odds."
        )
    yield ""
    yield from moments_report(tally.moments(), judge)


def endings_report(tally: ReviewTally) -> Iterator[str | Rows]:
    if endings := tally.endings:
        yield [
            [gettext("Largest tile at the end"), *map(str, endings)],
            [gettext("Games"), *map(number, endings.values())],
        ]
    if tally.unfinished:
        yield ngettext(
            "{count} game was cut short or is unfinished, so it has no end to count.",
            "{count} games were cut short or are unfinished, so they have no end to count.",
            tally.unfinished,
        )
    if forfeits := tally.forfeits:
        yield ngettext(
            "{count} game was forfeited before its end. The reason: {reason}.",
            "{count} games were forfeited before their end. The commonest reason: {reason}.",
            forfeits.total(),
            reason=printable(forfeits.most_common(1)[0][0]),
        )


def habits_report(tally: ReviewTally) -> Iterator[str | Rows]:
    if not (habits := tally.habits()):
        yield gettext("No kind of fault came often enough to be a habit.")
        return
    rate = gettext("Per {moves} moves", moves=RATE_MOVES)
    # Translators: "Cost" is a habit's share of the harm that all faults did.
    headings = [gettext("Habit"), gettext("In games"), gettext("Times"), rate, gettext("Cost")]
    yield [headings, *(habit_row(habit, tally.moves) for habit in habits[:HABITS_SHOWN])]
    yield gettext("A habit's cost is its share of the chance that all faults gave up.")
    if tally.cornerless_games:
        yield ngettext(
            "In {count} game, the largest tile was mostly out of the corners.",
            "In {count} games, the largest tile was mostly out of the corners.",
            tally.cornerless_games,
        )
    if costly := [habit for habit in habits[:REMEDIES_SHOWN] if habit.cost_share]:
        yield ""
        yield gettext("What to try. An AI prefers a board by giving it a higher value.")
        for habit in costly:
            yield indent(HABIT_WORDS[habit.lesson].remedy.translated(), "  ")
        command = f"mc2048 learn {costly[0].lesson}"
        yield gettext("The lesson on the costliest habit: {command}", command=command)


def habit_row(habit: TalliedHabit, moves: int) -> list[str]:
    return [
        HABIT_WORDS[habit.lesson].label.translated(),
        number(habit.games),
        number(habit.times),
        number(RATE_MOVES * habit.times / moves, ".1f"),
        number(habit.cost_share, "percent"),
    ]


def moments_report(moments: list[WorstMoment], judge: Player) -> Iterator[str]:
    if not moments:
        yield gettext("There was no fault.")
        return
    yield gettext("The worst moments, each from another game:")
    for file, verdict in moments:
        yield gettext(
            "{file}, move {number}. Played: slide {played}. Better: slide {best}.",
            file=printable(file),
            number=verdict.number,
            played=verdict.played,
            best=verdict.best,
        )
        if verdict.reason:
            yield indent(verdict.reason.phrase.translated(), "  ")
        yield indent(cost_of(verdict).sentence.translated(), "  ")
        yield f"  mc2048 hint {pasted(verdict.board)}{judge_flags(judge)}"
        yield ""
    if moments[0].verdict.advice:
        yield WHOSE_CHANCE.translated()
    yield gettext("To let an AI play on from the first board, name it with --ai after this:")
    yield f"  mc2048 simulate --board {pasted(moments[0].verdict.board)}"


def pasted(board: Board) -> str:
    """Return the arguments that give a command this board, at its odds."""
    odds = "" if board.has_usual_odds else f" --fours {board.fours:g}"
    return f'"{write_position(board)}"{odds}'


def judge_flags(judge: Player) -> str:
    """Return the flags that let the judge answer. No file is named: shells quote differently."""
    description = describe(judge)
    flags = {} if description.is_own_code else description.flags()
    return "".join(f" --{name} {text}" for name, text in flags.items() if name != "weights")
