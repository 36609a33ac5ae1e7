"""The players that can be chosen by name, and how any player is asked for a move.

Flags, help, launcher fields, labels and result columns all follow from the entries here.
"""

import json
import os
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from numbers import Real
from typing import Any

from ai.coach.player import Coach
from ai.expert import player as expert
from ai.kernels import has_numba, numba_trouble
from ai.montecarlo import method as montecarlo
from ai.montecarlo.playouts import PLAYOUT_NAMES
from ai.own.code import OwnCode, OwnPlayer, own_player
from ai.player import Decision, Player, RandomPlayer, checked_decision, note_where
from ai.printable import printable
from game import Board
from game.board import SIZES
from game.errors import InputError


@dataclass(frozen=True)
class Option:
    """A setting of a player. Its name is the keyword, the attribute, the flag and the JSON key."""

    name: str
    meaning: str
    allowed: range | None  # None for a file, or for one of the `choices`
    label: str  # how a value shows after the player's name
    default: int | None = None
    presets: Sequence[int] = ()  # offered by the launcher
    explain: Callable[[int], str] | None = None  # what a value means, beside its field
    choices: Sequence[str] = ()  # the first is the default. The user's own code is one more


def answer_once(player: Player, board: Board) -> Iterator[Decision]:
    yield player.choose(board)


@dataclass(frozen=True)
class Entry:
    name: str
    label: str
    summary: str
    build: Callable[..., Player]  # the player's class, which takes the options as keywords
    options: Sequence[Option] = ()
    sizes: Sequence[int] = SIZES
    think: Callable[[Any, Board], Iterator[Decision]] = answer_once  # better and better answers
    shortcut: str = ""  # a module whose `play_game` plays the games of `choose` in a kernel
    without_numba: str = ""  # what the user is told if Numba cannot be used

    def check_size(self, size: int) -> None:
        if size not in self.sizes:
            sizes = ", ".join(f"{each}x{each}" for each in self.sizes)
            raise InputError(
                f"{self.label} plays only {sizes}, not {size}x{size}; Monte Carlo plays any size"
            )


WEIGHTS = Option("weights", "a network from `train`", None, "(own weights)")

PLAYERS = [
    Entry(
        "montecarlo",
        "Monte Carlo",
        "Plays each move out at random, many times.",
        montecarlo.MonteCarlo,
        [
            Option(
                "simulations",
                "playouts a move",
                montecarlo.SIMULATIONS,
                "{:,}",
                default=montecarlo.MonteCarlo.simulations,
                presets=(200, 1000, 10_000),
                explain=lambda count: f"{montecarlo.split(count, 4):,} for each of four moves",
            ),
            Option("playout", "how to play out", None, "{}", choices=PLAYOUT_NAMES),
        ],
        think=lambda player, board: player.think(board),
        shortcut="ai.montecarlo.shortcut",
        without_numba="Monte Carlo uses the far slower plain playout",
    ),
    Entry(
        "expert",
        "Expert",
        "A trained network that looks a few moves ahead.",
        expert.Expert,
        [
            Option("depth", "moves to look ahead", expert.DEPTHS, "depth {}", presets=(1, 2, 3)),
            WEIGHTS,
        ],
        sizes=[4],
        shortcut="ai.expert.shortcut",
    ),
    Entry(
        "coach", "Coach", "The corner method, as the hints teach it.", Coach, [WEIGHTS], sizes=[4]
    ),
    Entry("random", "Random", "Makes any legal move, to compare others with.", RandomPlayer),
]


def entry_named(name: str) -> Entry | None:
    return next((entry for entry in PLAYERS if entry.name == name), None)


def runs_own_code(player: Player) -> bool:
    options = [getattr(player, option.name, None) for option in all_options()]
    return entry_of(player) is None or any(map(callable, options))


def own_entry(reference: str) -> Entry:
    return Entry(
        reference, shortened(reference), "Your own player.", partial(own_player, reference)
    )


def entry_of(player: Player) -> Entry | None:
    """Return the player's entry, or None for a user's own, which need have only `choose`."""
    return next((entry for entry in PLAYERS if entry.build is type(player)), None)


def speed_warning(player: Player) -> str:
    entry = entry_of(player)
    is_slow = entry and entry.without_numba and not has_numba()
    return f"{numba_trouble()}, so {entry.without_numba}." if entry and is_slow else ""


def all_options() -> list[Option]:
    """Return every option once. Players may share an option's name, and then share its flag."""
    return list({option.name: option for entry in PLAYERS for option in entry.options}.values())


def entries_with(option: str) -> list[Entry]:
    return [entry for entry in PLAYERS if option in [each.name for each in entry.options]]


def identity(player: Player) -> dict[str, Any]:
    """Return how results name a player: "ai", each option's value or None, and "parameters"."""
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
    options = {
        key: value if isinstance(value, Real | str) else None for key, value in values.items()
    }
    return {"ai": entry.name if entry else name, **options, "parameters": as_json(parameters)}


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


def label_of(identity: Mapping[str, Any]) -> str:
    """Return a name to show. Odd values are left out: a user may mean anything by `depth`."""
    entry, parameters = entry_named(identity["ai"]), identity.get("parameters", {})
    details = [
        option.label.format(shortened(value))
        for option in all_options()
        if isinstance(value := identity.get(option.name), Real if option.allowed else str)
        and option.name not in parameters
    ]
    details += [f"{name}={value}" for name, value in parameters.items()]
    return printable(" ".join([entry.label if entry else shortened(identity["ai"]), *details]))


def shortened(value: Any) -> Any:
    """Return a whole path without its folders, and anything else as it is."""
    return os.path.basename(value) if isinstance(value, str) and os.path.isabs(value) else value


def strongest(size: int, seed: int = 0) -> Player:
    if not has_numba():
        return montecarlo.MonteCarlo(200, seed)
    return expert.Expert() if size == 4 else montecarlo.MonteCarlo(seed=seed)


def think(player: Player, board: Board, seed: int) -> Iterator[Decision]:
    """Yield any player's decision so far, again and again. The last one is the answer."""
    try:
        if entry := entry_of(player):
            yield from entry.think(player, board)
        else:
            yield checked_decision(player.choose(board), label_of(identity(player)), board, seed)
    except (Exception, SystemExit) as error:
        note_where(error, board, seed)
        raise


def decide(player: Player, board: Board, seed: int) -> Decision:
    return deque(think(player, board, seed), maxlen=1).pop()


def warm_up(player: Player, board: Board) -> None:
    """Let one of our players compile and load now, so that no move pays for it."""
    if entry := entry_of(player):
        entry.check_size(board.size)
        next(entry.think(player, board))
