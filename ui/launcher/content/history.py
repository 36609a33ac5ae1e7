"""History: the list of past games, and what can be done with the chosen one."""

from collections.abc import Sequence
from typing import NamedTuple

from ai.registry import stored_name
from game import GameKind
from game.board import SIZES, Board
from game.errors import InputError, phrase_of
from game.formats.challenge import write_challenge
from game.storage.store import Store
from game.storage.summaries import GameSummary
from game.words import Phrase, gettext, ngettext, paragraph
from ui.core.kept.history import (
    DAILY,
    HISTORY_HEADINGS,
    KIND_NAMES,
    history_row,
    is_daily,
)
from ui.core.open_game.race_words import opponent_name
from ui.core.wording.formatting import clock_time, size_name
from ui.launcher.content.controls import Control

ROWS_AT_ONCE = 500  # more would make scrolling stall
LONGEST_NAME = 40
OF_THE_DAY = "daily"  # a real game of the day is listed as a kind of its own
RACE = "race"  # a race is listed under its kind too
# What each entry of the two filters lets through. None stands for all.
KINDS: list[tuple[GameKind | str | None, Phrase]] = [
    (None, Phrase("All games")),
    *KIND_NAMES.items(),
    (OF_THE_DAY, DAILY),
    (RACE, Phrase("Races")),
]
BOARD_SIZES = [None, *SIZES]


class HistoryContent(NamedTuple):
    title: str
    tabs: list[Control]
    kinds: list[str]
    sizes: list[str]
    headings: list[str]
    open_file: Control
    open_title: str  # of the dialog
    close: Control


def history_content() -> HistoryContent:
    return HistoryContent(
        gettext("2048: history"),
        [Control(gettext("Your &games")), Control(gettext("&Your progress"))],
        [name.translated() for _, name in KINDS],
        [size_name(size) if size else gettext("All sizes") for size in BOARD_SIZES],
        [gettext("Game"), *(heading.translated() for heading in HISTORY_HEADINGS)],
        Control(gettext("&Open a file…")),
        gettext("Open a record or a replay"),
        Control(gettext("&Close")),
    )


class GameListing:
    """The stored games, which are brought up to date a little at a time."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.kind: GameKind | str | None = None
        self.size: int | None = None
        self.by_id: dict[int, GameSummary] = {}
        self.rows: dict[int, list[str]] = {}  # by id, a text for each heading
        self._revisions: dict[int, object] = {}  # by id, last played first
        self._stale: list[int] = []

    @property
    def games(self) -> list[GameSummary]:
        """The games that have been read so far, last played first."""
        return [self.by_id[each] for each in self._revisions if each in self.by_id]

    @property
    def shown(self) -> list[int]:
        """The ids of those that pass the filters."""
        return [game.id for game in self.games if self.is_wanted(game)]

    @property
    def is_complete(self) -> bool:
        return not self._stale

    def filter(self, kind: int, size: int) -> None:
        """Show the games that these entries of the two filters stand for."""
        self.kind, self.size = KINDS[kind][0], BOARD_SIZES[size]

    def is_wanted(self, game: GameSummary) -> bool:
        kinds = None, OF_THE_DAY if is_daily(game) else game.kind, RACE if game.opponent else None
        return self.kind in kinds and self.size in (None, game.board.size)

    def look_for_changes(self) -> None:
        before, self._revisions = self._revisions, dict(self.store.revisions())
        stale = set(self._stale)
        self._stale = [
            n for n, now in self._revisions.items() if n in stale or before.get(n) != now
        ]
        for gone in self.by_id.keys() - self._revisions.keys():
            del self.by_id[gone], self.rows[gone]
        self.read_some()

    def read_some(self) -> None:
        ids, self._stale = self._stale[:ROWS_AT_ONCE], self._stale[ROWS_AT_ONCE:]
        for game in self.store.summaries(ids):
            self.by_id[game.id], self.rows[game.id] = game, row_of(game)

    def reword(self) -> None:
        """Write every row in the present language."""
        self.rows = {game_id: row_of(game) for game_id, game in self.by_id.items()}

    def rename(self, game: GameSummary, name: str) -> None:
        self.store.keep_name(game, " ".join(name.encode(errors="replace").decode().split()))
        self.look_for_changes()

    def finished(self, size: int) -> Sequence[GameSummary]:
        """Return the player's own finished games of that size, oldest first."""
        own = (game for game in reversed(self.games) if game.kind.has_best_score)
        return [game for game in own if game.is_over and game.board.size == size]


def row_of(game: GameSummary) -> list[str]:
    return [name_of(game), *history_row(game)]


def name_of(game: GameSummary) -> str:
    return game.name or gettext("Game {number:d}", number=game.id)


class DetailsContent(NamedTuple):
    board: Board
    facts: str
    name_title: str
    resume: Control
    review: Control
    replay: Control
    challenge: Control
    export: Control
    delete: Control


def details_content(game: GameSummary | None) -> DetailsContent:
    is_chosen, has_moves, game_id = game is not None, bool(game and game.moves), game and game.id
    resume = gettext("Show the e&nd") if game and game.is_over else gettext("&Resume")
    return DetailsContent(
        game.board if game else Board.empty(4),
        facts_about(game) if game else gettext("No game is chosen."),
        gettext("Name"),
        Control(resume, ("play", "--game", game_id), is_chosen),
        Control(gettext("Re&view"), ("replay", "--review", game_id), has_moves),
        Control(gettext("Re&play"), ("replay", game_id), has_moves),
        Control(gettext("Copy &a challenge"), is_enabled=bool(game and game.is_over)),
        Control(gettext("&Export"), is_enabled=is_chosen),
        Control(gettext("&Delete"), is_enabled=is_chosen),
    )


def facts_about(game: GameSummary) -> str:
    race = Phrase("{name} is the opponent in this race.", name=opponent_name(game.opponent))
    if game.is_over and game.opponent_score is not None:
        race = Phrase(
            "{name} scored {theirs} in this race, against your {own}.",
            name=opponent_name(game.opponent),
            theirs=game.opponent_score,
            own=game.score,
        )
    return paragraph(
        race if game.opponent else None,
        Phrase("AI: {name}.", name=stored_name(game.ai)) if game.ai else None,
        Phrase("Time: {time}.", time=clock_time(game.seconds)) if game.seconds >= 1 else None,
    )


def challenge_to_copy(store: Store, chosen: GameSummary) -> tuple[str, str]:
    """Return the line for the clipboard, which is empty if there is none, and what to say."""
    try:
        if not (game := store.load(chosen.id)):
            return "", gettext("The game cannot be read just now.")
        line = write_challenge(game)
    except InputError as error:
        return "", phrase_of(error).translated()
    return line, gettext("Copied. Paste it into a message, and your friend can race this game.")


def delete_question(game: GameSummary) -> str:
    return ngettext(
        "Delete “{name}”, with {count} point? Your best score stays.",
        "Delete “{name}”, with {count} points? Your best score stays.",
        game.score,
        name=name_of(game),
    )
