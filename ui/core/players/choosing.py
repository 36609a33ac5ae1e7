"""Decides which AI answers: the one that the user names, or else the usual one for the task."""

import ast
import inspect
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any, cast

from ai import Coach, MonteCarlo, Player
from ai.coach.player import suits_the_coach
from ai.kernels import has_numba
from ai.lab.batch import MOST_PLAYERS
from ai.lab.hand_ins import contents_of
from ai.own.code import REFERENCE, OwnCode, own_playout
from ai.player import seeded_copy
from ai.registry import (
    PLAYERS,
    Entry,
    Option,
    all_options,
    entries_with,
    entry_named,
    entry_of,
    own_entry,
    strongest,
)
from ai.review import usual_judge
from game import Board
from game.errors import InputError, quoted
from ui.core.wording.english import or_list, read_number
from ui.core.wording.formatting import prints_to_stderr

Flags = Mapping[str, Any]  # "ai" and the AIs' options, each as typed or None
Choices = dict[str, list[object]]  # the values to try, by the name of a parameter

JUDGING_DEPTH = "3"  # nearly the expert's strongest, and quick enough for thousands of moves


def default_player(seed: int = 0) -> Player:
    """Return the AI that plays when none is named, and that stands in for one that fails."""
    return MonteCarlo(seed=seed)


def players_to_run(flags: Flags, board: Board, lists: bool = False) -> list[Player]:
    """Return the players for `watch` or `simulate`."""
    return named_players(flags, board, lists) or [default_player()]


def hint_player(source: str, board: Board, seed: int) -> Player:
    """Return the AI for a hint during a game. `source` is the value of the HINTS setting."""
    if source != "coach" or not has_numba():
        return strongest(board, seed)
    return Coach() if suits_the_coach(board) else default_player(seed)


def position_player(flags: Flags, board: Board, seed: int) -> Player:
    """Return the AI that answers the `hint` command."""
    players = named_players(flags, board) or [strongest(board)]
    return seeded_copy(players[0], seed)


def judge_player(board: Board, flags: Flags | None = None) -> Player:
    """Return the AI that grades the moves of a review."""
    flags = dict(flags or {})
    if (flags.get("ai") or "").strip().lower() == "expert":
        flags["depth"] = flags.get("depth") or JUDGING_DEPTH
    players = named_players(flags, board) or [usual_judge(board)]
    return players[0]


@dataclass
class Autoplay:
    """Who plays in the window, and how fast. It is kept, so that P brings the same AI back."""

    player: Player | None = None
    speed: float = 10
    size: int = 4  # of the board that the player was chosen for

    def player_for(self, board: Board, seed: int) -> Player:
        entry = entry_of(self.player) if self.player else None
        if self.player and self.size == board.size and (not entry or entry.can_play(board)):
            return seeded_copy(self.player, seed)
        return strongest(board, seed)


def named_players(flags: Flags, board: Board, lists: bool = False) -> list[Player]:
    """Build the players that the flags name, if any. With `lists`, commas separate players."""
    entries = chosen_entries(flags.get("ai"), options_given(flags))
    parameters = parameters_in(flags.get("set"))
    with prints_to_stderr():
        choices = [choices_for(entry, flags, parameters, lists) for entry in entries]
    if left := [name for name in parameters if not any(name in each for each in choices)]:
        raise not_taken_error(left[0], entries)
    players: list[Player] = []
    for entry, its_choices in zip(entries, choices):
        entry.check_board(board)
        for player in every_combination(entry, its_choices):
            if players and not lists:
                raise InputError("this command takes one AI; only simulate compares them")
            if len(players) == MOST_PLAYERS:
                raise InputError(f"this command takes at most {MOST_PLAYERS} players")
            players.append(player)
    return players


def options_given(flags: Flags) -> list[str]:
    return [option.name for option in all_options() if flags.get(option.name) is not None]


def choices_for(entry: Entry, flags: Flags, parameters: Choices, lists: bool) -> Choices:
    """Return the values for each keyword of the player's class. An option's flag goes first."""
    if not entry_named(entry.name):
        return {name: parameters[name] for name in OwnCode.named(entry.name).takes(parameters)}
    choices = {}
    for option in entry.options:
        if (text := flags.get(option.name)) is not None:
            choices[option.name] = values_of(option, text, lists)
        elif option.name in parameters:
            text = ",".join(map(str, parameters[option.name]))
            choices[option.name] = values_of(option, text, lists, f"--set {option.name}")
    return choices


def every_combination(entry: Entry, choices: Choices) -> Iterator[Player]:
    for values in product(*choices.values()):
        with prints_to_stderr():
            player = entry.build(**dict(zip(choices, values)))
        yield player


def not_taken_error(name: str, entries: Sequence[Entry] = ()) -> InputError:
    """Return the error for a parameter of --set, with what these players take instead."""
    causes = [f"no player's class takes --set {name}"]
    for entry in entries:
        names = [option.name for option in entry.options]
        if not entry_named(entry.name):
            if not isinstance(found := OwnCode.named(entry.name).load(), type):
                causes.append(f"{entry.name} is an object, so name its class")
                continue
            names = list(inspect.signature(found).parameters)
        causes.append(f"{entry.name} takes {', '.join(names) or 'none'}")
    return InputError("; ".join(causes))


def parameters_in(settings: Sequence[str] | None) -> Choices:
    """Read each NAME=V1,V2 of --set. A value is a Python literal, or else text."""
    parameters: Choices = {}
    for setting in settings or ():
        name, _, text = (part.strip() for part in setting.partition("="))
        if not (name.isidentifier() and text):
            raise InputError(f"--set takes NAME=VALUE or NAME=V1,V2, not {quoted(setting)}")
        if name in parameters or name == "seed":
            cause = "is given twice" if name in parameters else "is set by each game; use --seed"
            raise InputError(f"--set {name} {cause}")
        parts = [part for part in split_at_commas(text) if part]
        if not parts or any(re.fullmatch(r"0\d\d", part) for part in parts[1:]):
            raise InputError("commas in --set separate values; write 1000, not 1,000")
        parameters[name] = [literal_or_text(part) for part in dict.fromkeys(parts)]
    return parameters


def split_at_commas(text: str) -> list[str]:
    """Split the text, but not inside a literal such as (1, 2) or 'a,b'."""
    parts: list[str] = []
    for piece in text.split(","):
        is_open = parts and parts[-1].lstrip()[:1] in tuple("([{'\"")
        if is_open and literal_or_text(parts[-1]) is parts[-1]:
            parts[-1] += f",{piece}"
        else:
            parts.append(piece)
    return [part.strip() for part in parts]


def literal_or_text(text: str) -> object:
    try:
        return ast.literal_eval(text.strip())
    except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        return text


def chosen_entries(ai: str | None, options: list[str]) -> list[Entry]:
    """Return the entries that --ai names. Without it, an option implies its first owner."""
    owners = {option: [entry.name for entry in entries_with(option)] for option in options}
    names = [its_owners[0] for its_owners in owners.values()]
    if ai is not None:
        names = list(map(with_its_class, names_in(ai, "--ai", [entry.name for entry in PLAYERS])))
    entries = [entry_named(name) or own_entry(name) for name in dict.fromkeys(names)]
    for option, its_owners in owners.items():
        if not set(its_owners) & set(names):
            raise InputError(f"--{option} belongs to --ai {or_list(its_owners)}")
    return entries


def with_its_class(name: str) -> str:
    """Return FILE.py:Name for a file with one player, and any other name as it is."""
    if not is_a_file_name(name):
        return name
    found = contents_of(Path(name).expanduser())[0]
    if found.problem:
        raise InputError(found.problem.detail)
    return f"{name}:{cast(OwnCode, found.code).name}"


def is_a_file_name(name: str) -> bool:
    return name.lower().endswith(".py")


def names_in(text: str, flag: str, known: Sequence[str]) -> list[str]:
    """Split a comma list into names of ours and references to code, whose paths may hold commas."""

    def is_whole(name: str) -> bool:
        return bool(REFERENCE.fullmatch(name.strip())) or (
            flag == "--ai" and is_a_file_name(name.strip())
        )

    names, rest = [], text.split(",")
    while rest:
        name = rest.pop(0)
        if name.strip().lower() in known:
            names.append(name.strip().lower())
            continue
        first = name
        while rest and not is_whole(name):
            name += "," + rest.pop(0)
        last = name.rpartition(",")[2]
        is_a_typo = name != first and any(map(os.path.isfile, [last, last.rpartition(":")[0]]))
        if is_a_typo or not is_whole(name):
            ways = or_list([*known, *["FILE.py"] * (flag == "--ai"), "FILE.py:name"])
            raise InputError(f"{flag} must be {ways}, not {quoted(first.strip())}")
        names.append(name.strip())
    return list(dict.fromkeys(names))


def values_of(option: Option, text: str | list[str], lists: bool, flag: str = "") -> list[object]:
    """Read what was typed for an option. For files, that is a list of arguments."""
    flag = flag or f"--{option.name}"
    if isinstance(text, list):
        return list(dict.fromkeys(file for each in text for file in values_of(option, each, lists)))
    if option.choices:
        names = names_in(text, flag, option.choices)
        return [name if name in option.choices else own_playout(name) for name in names]
    parts = text.split(",") if lists else [text]
    if option.allowed is None:
        return [text] if os.path.exists(text) else [part.strip() for part in parts]
    if any(re.fullmatch(r"0\d\d", part) for part in parts[1:]):
        raise InputError(f"commas in {flag} separate players; write 1000, not 1,000")
    return list(dict.fromkeys(read_number(flag, part, option.allowed) for part in parts))
