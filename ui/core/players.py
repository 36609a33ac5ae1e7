"""From the AI flags to the players that they name."""

import os
import re
from argparse import Namespace
from collections.abc import Sequence
from itertools import product

from ai import Player
from ai.lab.batch import MOST_PLAYERS
from ai.own.code import REFERENCE, own_playout
from ai.registry import PLAYERS, Entry, Option, all_options, entries_with, entry_named, own_entry
from game.errors import InputError, quoted
from ui.core.formatting import either, prints_aside, read_number


def players_of(flags: Namespace, size: int, lists: bool = False) -> list[Player]:
    """Empty if no flag names an AI. With `lists`, commas separate players."""
    given = {o.name: text for o in all_options() if (text := getattr(flags, o.name)) is not None}
    players: list[Player] = []
    for entry in chosen_entries(flags.ai, list(given)):
        entry.check_size(size)
        options = [option for option in entry.options if option.name in given]
        choices = {option.name: values_of(option, given[option.name], lists) for option in options}
        for values in product(*choices.values()):
            if len(players) == (MOST_PLAYERS if lists else 1):
                most = (
                    f"at most {MOST_PLAYERS} players"
                    if lists
                    else "one AI; only simulate compares them"
                )
                raise InputError(f"this command takes {most}")
            with prints_aside():
                players.append(entry.build(**dict(zip(choices, values))))
    return players


def chosen_entries(ai: str | None, options: list[str]) -> list[Entry]:
    """With no --ai, an option implies the first player that has it."""
    owners = {option: [entry.name for entry in entries_with(option)] for option in options}
    names = [its_owners[0] for its_owners in owners.values()]
    if ai is not None:
        names = names_in(ai, "--ai", [entry.name for entry in PLAYERS])
    entries = [entry_named(name) or own_entry(name) for name in dict.fromkeys(names)]
    for option, its_owners in owners.items():
        if not set(its_owners) & set(names):
            raise InputError(f"--{option} belongs to --ai {either(its_owners)}")
    return entries


def names_in(text: str, flag: str, known: Sequence[str]) -> list[str]:
    """Each of a comma list is one of ours, or the user's own code, whose path may hold a comma."""
    names, rest = [], text.split(",")
    while rest:
        name = rest.pop(0)
        if name.strip().lower() in known:
            names.append(name.strip().lower())
            continue
        first = name
        while rest and not REFERENCE.fullmatch(name.strip()):
            name += "," + rest.pop(0)
        is_a_typo = name != first and os.path.isfile(name.rpartition(",")[2].rpartition(":")[0])
        if is_a_typo or not REFERENCE.fullmatch(name.strip()):
            ways = either([*known, "FILE.py:name"])
            raise InputError(f"{flag} must be {ways}, not {quoted(first.strip())}")
        names.append(name.strip())
    return list(dict.fromkeys(names))


def values_of(option: Option, text: str, lists: bool) -> list[object]:
    if option.choices:
        names = names_in(text, f"--{option.name}", option.choices)
        with prints_aside():
            return [name if name in option.choices else own_playout(name) for name in names]
    if option.allowed is None:
        return [text]
    flag, parts = f"--{option.name}", text.split(",") if lists else [text]
    if any(re.fullmatch(r"0\d\d", part) for part in parts[1:]):
        raise InputError(f"commas in {flag} separate players; write 1000, not 1,000")
    return list(dict.fromkeys(read_number(flag, part, option.allowed) for part in parts))
