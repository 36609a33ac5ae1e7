"""The first page: Play or Simulate, the quieter ways in, and how today's game has gone."""

from datetime import date
from typing import NamedTuple

from game import Board, GameKind
from game.storage.store import Store
from game.storage.summaries import GameSummary
from game.words import Phrase, PluralPhrase, gettext, number, paragraph
from ui.core.desktop.home import Place
from ui.core.kept.history import BEST_NAMES
from ui.core.open_game.daily import first_try, line_to_share, streak, streak_text
from ui.core.open_game.race_words import opponent_name
from ui.core.settings import AI_FOURS, BOARD_SIZE, Settings
from ui.core.wording.formatting import odds_sentence
from ui.launcher.content.controls import Control, SettingChoice, size_choice
from ui.launcher.content.suggestion import Suggestion, suggestion_for

SIMULATE_BOARD = Board(((0, 2, 0, 0), (4, 8, 2, 0), (16, 32, 64, 4), (2048, 512, 256, 128)))


class HomeCard(NamedTuple):
    """One of the two large cards."""

    title: str
    board: Board
    words: str
    main: Control
    other: Control  # it is hidden unless it is enabled


class ControlGroup(NamedTuple):
    title: str
    rows: list[list[Control]]


class HomeContent(NamedTuple):
    bests: list[tuple[str, str]]  # the name and the figure of each best score that has been set
    play: HomeCard
    sizes: SettingChoice
    simulate: HomeCard
    suggestion: Suggestion | None
    groups: list[ControlGroup]
    daily: str
    share: Control  # it is hidden unless it is enabled


def home_content(store: Store, settings: Settings, today: date) -> HomeContent:
    size, first = settings[BOARD_SIZE], first_try(store, today)
    odds = odds_sentence(SIMULATE_BOARD.with_fours(float(settings[AI_FOURS])))
    bests = [(name, store.best(size, kind)) for kind, name in BEST_NAMES.items()]
    return HomeContent(
        [(name.translated(), number(best)) for name, best in bests if best],
        play_card(store.last_played(size), size),
        size_choice(settings),
        HomeCard(
            gettext("Simulate"),
            SIMULATE_BOARD,
            odds.translated()
            if odds
            else gettext("Watch the computer play, and see how it picks each move."),
            # Translators: the letter after an & is the button's shortcut, which must be the only
            # one of its page. A label may have none.
            Control(gettext("&Watch the AI")),
            Control(gettext("Opt&ions…"), Place.OPTIONS),
        ),
        suggestion_for(store, settings, today),
        other_ways(size),
        paragraph(first and daily_score(first), streak_text(streak(store, today))),
        Control(gettext("&Copy the result"), is_enabled=bool(first and first.is_over)),
    )


def play_card(last: GameSummary | None, size: int) -> HomeCard:
    title, new_game = gettext("Play"), Control(gettext("&New game"), ("play", "--size", size))
    if last and not last.is_over:
        resume = Control(gettext("Contin&ue"), ("play", "--game", last.id))
        return HomeCard(title, last.board, waiting_game(last).translated(), resume, new_game)
    return HomeCard(
        title,
        Board.empty(size).with_value((size - 1, 0), 2).with_value((1, size - 2), 2),
        gettext("Slide the tiles, and join equal ones to make larger ones."),
        Control(gettext("&Play"), new_game.target),
        new_game._replace(is_enabled=False),
    )


def waiting_game(game: GameSummary) -> Phrase:
    if game.opponent:
        return PluralPhrase(
            "{name} is racing you, and you have {count} point.",
            "{name} is racing you, and you have {count} points.",
            game.score,
            name=opponent_name(game.opponent),
        )
    return {
        GameKind.REAL: PluralPhrase(
            "Your game has {count} point.", "Your game has {count} points.", game.score
        ),
        GameKind.WITH_HELP: PluralPhrase(
            "Your game has {count} point, with help.",
            "Your game has {count} points, with help.",
            game.score,
        ),
        GameKind.PRACTICE: PluralPhrase(
            "Your practice game has {count} point.",
            "Your practice game has {count} points.",
            game.score,
        ),
        GameKind.AI: PluralPhrase(
            "The game that you took over from the AI has {count} point.",
            "The game that you took over from the AI has {count} points.",
            game.score,
        ),
    }[game.kind]


def other_ways(size: int) -> list[ControlGroup]:
    playing = [
        [
            Control(gettext("&Today's game"), ("play", "--daily")),
            Control(gettext("&Race"), ("play", "--race", "ladder")),
        ],
        [Control(gettext("Your &own board"), ("play", "--empty", "--size", size))],
    ]
    learning = [
        [Control(gettext("&Lessons"), ("learn",))],
        [
            Control(gettext("Pu&zzles"), ("learn", "puzzles")),
            Control(gettext("&Drills"), ("learn", "drills")),
        ],
    ]
    yours = [
        [Control(gettext("&History"), Place.HISTORY)],
        [Control(gettext("&Settings"), Place.SETTINGS)],
    ]
    return [
        ControlGroup(gettext("More to play"), playing),
        ControlGroup(gettext("Learn"), learning),
        # Translators: the heading over History and Settings.
        ControlGroup(gettext("Yours"), yours),
    ]


def daily_score(first: GameSummary) -> Phrase:
    has_help, score = first.kind is GameKind.WITH_HELP, first.score
    if first.is_over and has_help:
        return Phrase("Today's game: {score} with help.", score=score)
    if first.is_over:
        return Phrase("Today's game: {score}.", score=score)
    if has_help:
        return Phrase("Today's game: {score} so far, with help.", score=score)
    return Phrase("Today's game: {score} so far.", score=score)


def result_to_copy(store: Store, today: date) -> tuple[str, str] | None:
    """Return the line for the clipboard and what to say then, if today's first try has ended."""
    first = first_try(store, today)
    if not (first and first.is_over and (game := store.load(first.id))):
        return None
    return line_to_share(store, game), gettext("Your result is on the clipboard.")
