"""From the AI flags to the players that they name."""

import re
from argparse import Namespace
from itertools import product

from ai import Player
from ai.registry import PLAYERS, Entry, Option, all_options, entries_with, entry_named
from game.errors import InputError, quoted
from ui.formatting import either, read_number

MOST_PLAYERS = 12


def players_of(flags: Namespace, size: int, lists: bool = False) -> list[Player]:
    """Empty if no flag names an AI. With `lists`, commas separate players."""
    given = {o.name: text for o in all_options() if (text := getattr(flags, o.name)) is not None}
    players: list[Player] = []
    for entry in chosen_entries(flags.ai, list(given)):
        entry.check_size(size)
        choices = {
            o.name: values_of(o, given[o.name], lists) for o in entry.options if o.name in given
        }
        for values in product(*choices.values()):
            if len(players) == (MOST_PLAYERS if lists else 1):
                most = (
                    f"at most {MOST_PLAYERS} players"
                    if lists
                    else "one AI; only simulate compares them"
                )
                raise InputError(f"this command takes {most}")
            players.append(entry.build(**dict(zip(choices, values))))
    return players


def chosen_entries(ai: str | None, options: list[str]) -> list[Entry]:
    """With no --ai, an option implies the first player that has it."""
    owners = {option: [entry.name for entry in entries_with(option)] for option in options}
    names = [its_owners[0] for its_owners in owners.values()]
    if ai is not None:
        names = [name.strip().lower() for name in ai.split(",")]
    entries = []
    for name in dict.fromkeys(names):
        if not (entry := entry_named(name)):
            known = either([each.name for each in PLAYERS])
            raise InputError(f"--ai must be {known}, not {quoted(name)}")
        entries.append(entry)
    for option, its_owners in owners.items():
        if not set(its_owners) & set(names):
            raise InputError(f"--{option} belongs to --ai {either(its_owners)}")
    return entries


def values_of(option: Option, text: str, lists: bool) -> list[object]:
    if option.allowed is None:
        return [text]
    flag, parts = f"--{option.name}", text.split(",") if lists else [text]
    if any(re.fullmatch(r"0\d\d", part) for part in parts[1:]):
        raise InputError(f"commas in {flag} separate players; write 1000, not 1,000")
    return list(dict.fromkeys(read_number(flag, part, option.allowed) for part in parts))
