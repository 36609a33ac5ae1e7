"""The players that can be chosen by name, and how any player is asked for a move.

Flags, help, launcher fields, labels and result columns all follow from the entries here.
"""

import json
import os
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from numbers import Real
from typing import Any

from ai.coach.player import COACH_NAME, Coach
from ai.expert import player as expert
from ai.kernels import has_numba, numba_trouble, other_odds_error, other_size_error
from ai.montecarlo import method as montecarlo
from ai.montecarlo.playouts import PLAYOUT_NAMES
from ai.own.code import OwnCode, OwnPlayer, own_player
from ai.player import Decision, Player, RandomPlayer, checked_decision, note_where
from ai.printable import printable
from game import Board
from game.board import SIZES
from game.words import Phrase, as_phrase, joined


@dataclass(frozen=True)
class Option:
    """A setting of a player. Its name is the keyword, the attribute, the flag and the JSON key."""

    name: str
    meaning: str
    allowed: range | None  # None for a file, or for one of the `choices`
    label: Callable[[Any], Phrase | str] | str  # how a value shows after the player's name
    default: int | None = None
    presets: Sequence[int] = ()  # offered by the launcher
    explain: Callable[[int], Phrase] | None = None  # what a value means, beside its field
    choices: Sequence[str] = ()  # the first is the default. The user's own code is one more
    title: Phrase | None = None  # of its field in the launcher, if that is not its name

    def phrase_for(self, value: Any) -> Phrase | str:
        if isinstance(value, str):
            value = printable(shortened(value))
        if isinstance(self.label, str):
            return self.label.format(value)
        # A user's own player may hold any number here, and Babel refuses some, such as True.
        return self.label(value if type(value) is int else str(value))


def answer_once(player: Player, board: Board) -> Iterator[Decision]:
    yield player.choose(board)


@dataclass(frozen=True)
class Entry:
    name: str
    label: Phrase | str
    summary: Phrase | str
    build: Callable[..., Player]  # the player's class, which takes the options as keywords
    options: Sequence[Option] = ()
    sizes: Sequence[int] = SIZES
    think: Callable[[Any, Board], Iterator[Decision]] = answer_once  # better and better answers
    shortcut: str = ""  # a module whose `play_game` plays the games of `choose` in a kernel
    without_numba: Phrase | None = None  # what the user is told if Numba cannot be used
    shows_thinking: bool = False  # whether the board can show its playouts
    gives_reasons: bool = False  # for its moves, so that as a judge it finds habits and luck
    is_rough: bool = False  # whether its values vary by chance
    plays_any_odds: bool = True  # of a 4, and not only the usual ones

    def can_play(self, board: Board) -> bool:
        return board.size in self.sizes and (board.has_usual_odds or self.plays_any_odds)

    def check_board(self, board: Board) -> None:
        """Raise InputError unless the player can play at this board's size and odds."""
        if board.size not in self.sizes:
            raise other_size_error(self.label, self.sizes, board.size)
        if not self.can_play(board):
            raise other_odds_error(self.label)


# Translators: an AI that the user has written.
YOUR_AI = Phrase("Your AI")
WEIGHTS = Option("weights", "a network from `train`", None, "{}")
PLAYOUT_LABELS = {
    # Translators: these four are the ways in which Monte Carlo can play a game to its end.
    "random": Phrase("random"),
    "plain": Phrase("plain"),
    "greedy": Phrase("greedy"),
    "corner": Phrase("corner"),
}

PLAYERS = [
    Entry(
        "montecarlo",
        Phrase("Monte Carlo"),
        Phrase("Plays each move out at random, many times."),
        montecarlo.MonteCarlo,
        [
            Option(
                "simulations",
                "playouts a move",
                montecarlo.SIMULATIONS,
                lambda count: Phrase("{count}", count=count),
                default=montecarlo.MonteCarlo.simulations,
                presets=(200, 1000, 10_000),
                explain=lambda count: Phrase(
                    "That is {share} for each of four moves.", share=montecarlo.split(count, 4)
                ),
                title=Phrase("Simulations"),
            ),
            Option(
                "playout",
                "how to play out",
                None,
                lambda name: PLAYOUT_LABELS.get(name, name),
                choices=PLAYOUT_NAMES,
                # Translators: a playout is one game that Monte Carlo plays to try out a move.
                title=Phrase("Playout"),
            ),
        ],
        think=lambda player, board: player.think(board),
        shortcut="ai.montecarlo.shortcut",
        without_numba=Phrase("Monte Carlo uses the far slower plain playout."),
        shows_thinking=True,
        is_rough=True,
    ),
    Entry(
        "expert",
        expert.EXPERT_NAME,
        Phrase("A trained network that looks a few moves ahead."),
        expert.Expert,
        [
            Option(
                "depth",
                "moves to look ahead",
                expert.DEPTHS,
                lambda depth: Phrase("depth {depth}", depth=depth),
                presets=(1, 2, 3),
                # Translators: how many moves the AI looks ahead.
                title=Phrase("Depth"),
            ),
            WEIGHTS,
        ],
        sizes=[4],
        shortcut="ai.expert.shortcut",
    ),
    Entry(
        "coach",
        COACH_NAME,
        Phrase("The corner method, as the hints teach it."),
        Coach,
        [WEIGHTS],
        sizes=[4],
        gives_reasons=True,
        plays_any_odds=False,
    ),
    Entry(
        "random",
        Phrase("Random"),
        Phrase("Makes any legal move, to compare others with."),
        RandomPlayer,
    ),
]


def entry_named(name: str) -> Entry | None:
    return next((entry for entry in PLAYERS if entry.name == name), None)


def runs_own_code(player: Player) -> bool:
    options = [getattr(player, option.name, None) for option in all_options()]
    return entry_of(player) is None or any(map(callable, options))


def own_entry(reference: str) -> Entry:
    summary = Phrase("Your own player.")
    return Entry(reference, shortened(reference), summary, partial(own_player, reference))


def entry_of(player: Player) -> Entry | None:
    """Return the player's entry, or None for a user's own, which need have only `choose`."""
    return next((entry for entry in PLAYERS if entry.build is type(player)), None)


def speed_warning(player: Player) -> Phrase | None:
    entry = entry_of(player)
    if not (entry and entry.without_numba) or has_numba():
        return None
    return joined([numba_trouble(), entry.without_numba])


def all_options() -> list[Option]:
    """Return every option once. Players may share an option's name, and then share its flag."""
    return list({option.name: option for entry in PLAYERS for option in entry.options}.values())


def entries_with(option: str) -> list[Entry]:
    return [entry for entry in PLAYERS if option in [each.name for each in entry.options]]


@dataclass(frozen=True)
class Description:
    """Which AI a player is, and how it is set. It holds no code, so any process can have one."""

    ai: str  # the name of an entry, or of the user's own player
    options: Mapping[str, Any] = field(default_factory=dict)  # those that have a value
    parameters: Mapping[str, Any] = field(default_factory=dict)  # of the user's own class
    is_own_code: bool = False  # whether the player, or its playout, is the user's
    base: str = ""  # the name of the entry whose class the user's own extends

    @property
    def name(self) -> Phrase:
        entry = entry_named(self.ai)
        return as_phrase(entry.label) if entry else YOUR_AI

    @property
    def label(self) -> Phrase:
        """The name with the options. Odd values are left out: `depth` may mean anything."""
        details = [
            option.phrase_for(value)
            for option in all_options()
            if isinstance(value := self.options.get(option.name), Real if option.allowed else str)
            and option.name not in self.parameters
        ]
        details += [printable(f"{name}={value}") for name, value in self.parameters.items()]
        entry = entry_named(self.ai)
        label = as_phrase(entry.label if entry else printable(shortened(self.ai)))
        for detail in details:
            # Translators: an AI's name and one of its settings, as in "Expert depth 2".
            label = Phrase("{player} {setting}", player=label, setting=detail)
        return label

    @property
    def family(self) -> Entry | None:
        """The entry of the player's class, or of the one of ours that it extends."""
        return entry_named(self.base or self.ai)

    @property
    def shows_thinking(self) -> bool:
        return bool(self.family and self.family.shows_thinking)

    @property
    def gives_reasons(self) -> bool:
        return bool(self.family and self.family.gives_reasons)

    @property
    def is_rough(self) -> bool:
        return bool(self.family and self.family.is_rough)

    def flags(self) -> dict[str, str]:
        """Return what to type for this player, by the name of each flag."""
        return {"ai": self.ai} | {name: str(value) for name, value in self.options.items()}

    def arguments(self) -> list[str]:
        return [f"--{name}={text}" for name, text in self.flags().items()]

    def as_json(self) -> dict[str, Any]:
        """Return how results name it: "ai", each option's value or None, and "parameters"."""
        options = {option.name: self.options.get(option.name) for option in all_options()}
        return {"ai": self.ai, **options, "parameters": dict(self.parameters)}


def describe(player: Player) -> Description:
    entry, name = entry_of(player), getattr(player, "name", None)
    if not isinstance(name, str) or entry_named(name):  # a subclass of ours inherits our name
        name = type(player).__name__
    values = {option.name: getattr(player, option.name, None) for option in all_options()}
    parameters = {}
    if isinstance(player, OwnPlayer):
        values, parameters = (
            {name: player.attributes.get(name) for name in values},
            player.parameters,
        )
    if isinstance(player, montecarlo.MonteCarlo) and callable(playout := player.playout):
        values["playout"] = playout.reference if isinstance(playout, OwnCode) else name_of(playout)
    bases = (each.name for each in PLAYERS if each.build in type(player).__mro__[1:])
    return Description(
        entry.name if entry else name,
        {key: value for key, value in values.items() if isinstance(value, Real | str)},
        as_json(parameters),
        runs_own_code(player),
        "" if entry else next(bases, ""),
    )


def stored_name(text: str) -> Phrase | str:
    """Return the `name` that a game has stored in English, so that it can be translated."""
    names = [YOUR_AI, *(entry.label for entry in PLAYERS)]
    return next((name for name in names if str(name) == text), text)


def as_json(parameters: Mapping[str, Any]) -> dict[str, Any]:
    """Return the parameters, with text for any value that JSON cannot hold."""
    held = {}
    for name, value in parameters.items():
        try:
            held[name] = json.loads(json.dumps(value, allow_nan=False))
        except (TypeError, ValueError):
            held[name] = str(value)
    return held


def name_of(function: object) -> str:
    return str(getattr(function, "__name__", type(function).__name__))


def shortened(value: Any) -> Any:
    """Return a whole path without its folders, and anything else as it is."""
    return os.path.basename(value) if isinstance(value, str) and os.path.isabs(value) else value


def strongest(board: Board, seed: int = 0) -> Player:
    if not has_numba():
        return montecarlo.MonteCarlo(200, seed)
    return expert.Expert() if board.size == 4 else montecarlo.MonteCarlo(seed=seed)


def think(player: Player, board: Board, seed: int) -> Iterator[Decision]:
    """Yield any player's decision so far, again and again. The last one is the answer."""
    try:
        if entry := entry_of(player):
            yield from entry.think(player, board)
        else:
            yield checked_decision(player.choose(board), describe(player).label, board, seed)
    except (Exception, SystemExit) as error:
        note_where(error, board, seed)
        raise


def decide(player: Player, board: Board, seed: int) -> Decision:
    return deque(think(player, board, seed), maxlen=1).pop()


def warm_up(player: Player, board: Board) -> None:
    """Let one of our players compile and load now, so that no move pays for it."""
    if entry := entry_of(player):
        entry.check_board(board)
        next(entry.think(player, board))
