"""The fields that choose an AI and how hard it thinks. They follow from the registry.

A player is only named here. Its code, if it is the user's own, runs in a child process.
"""

import ast
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ai.own.finding import definitions_in, player_classes
from ai.registry import (
    PLAYERS,
    Description,
    Entry,
    Option,
    all_options,
    entry_named,
    own_entry,
    shortened,
)
from game.errors import InputError, phrase_of
from game.words import Phrase, gettext, number, paragraph
from ui.core.players.batches import GameOptions
from ui.core.settings import Settings, ai_setting, option_setting
from ui.core.wording.formatting import typed_number, whole_number
from ui.launcher.content.controls import Note, error_note

AI = "ai"  # the name of the list of players
# Translators: this stands for a number that the AI chooses by itself.
AUTO = Phrase("Auto")
WHO_PLAYS = Phrase("Who plays")
COULD_BE_A_LIST = re.compile(r"\d[,\s][1-9]")  # as 40,200 is on the command line; 1,000 is not


class NumberField(NamedTuple):
    """One option: its presets, and room to type any other number."""

    name: str
    title: str
    presets: list[str]
    typed: str
    longest: str  # that it must have room for


class ListField(NamedTuple):
    """Our own choices and those found in files. The label after them opens another file."""

    name: str
    title: str
    labels: list[str]
    chosen: int


class FormContent(NamedTuple):
    ai: ListField
    numbers: list[NumberField]
    lists: list[ListField]
    note: Note


class PlayerForm:
    def __init__(self, settings: Settings, remembers: bool) -> None:
        """Start from the stored choices. A form that `remembers` stores each new one."""
        self.settings, self.remembers = settings, remembers
        self.typed = {
            option.name: field_text(settings[option_setting(option)])
            for option in all_options()
            if option.allowed
        }
        self.offered = {each.name: list(each.choices) for each in all_options() if each.choices}
        self.chosen = {name: values[0] for name, values in self.offered.items()}
        self.offered[AI] = [entry.name for entry in PLAYERS]
        self.chosen[AI] = settings[ai_setting()]
        self._auto = AUTO.translated()  # as the fields have it
        self._refusal: InputError | None = None  # of the file that was just opened

    @property
    def entry(self) -> Entry:
        return entry_named(self.chosen[AI]) or own_entry(self.chosen[AI])

    def type(self, name: str, text: str) -> None:
        self.typed[name] = text
        self._changed()

    def reword(self) -> None:
        """Write what the fields hold as the present language does."""
        for name, text in self.typed.items():
            is_auto = text.strip().casefold() == self._auto.casefold()
            self.typed[name] = field_text(None) if is_auto else reworded(text)
        self._auto = AUTO.translated()

    def opens_a_file(self, name: str, index: int) -> bool:
        return index == len(self.offered[name])

    def pick(self, name: str, index: int) -> None:
        self.chosen[name] = self.offered[name][index]
        self._changed()

    def open_file(self, name: str, path: str) -> None:
        """Add what the file defines to that list, and choose the first."""
        try:
            found = players_in(path) if name == AI else playouts_in(path)
        except InputError as error:
            self._refusal = error
            return
        self.offered[name] = list(dict.fromkeys([*self.offered[name], *found]))
        self.pick(name, self.offered[name].index(found[0]))

    def player(self, games: GameOptions) -> Description:
        """Return the player that the fields describe, or raise InputError with what is wrong."""
        entry = self.entry
        entry.check_board(games.board)
        options: dict[str, object] = {
            option.name: value for option, value in self._numbers() if value is not None
        }
        is_own_code = not entry_named(entry.name)
        for option in entry.options:
            if option.choices and (value := self.chosen[option.name]) != option.choices[0]:
                options[option.name] = value
                is_own_code |= value not in option.choices
        return Description(entry.name, options, is_own_code=is_own_code)

    def content(self, games: GameOptions) -> FormContent:
        options = self.entry.options
        players = [
            paragraph(entry.label) if (entry := entry_named(name)) else reference_label(name)
            for name in self.offered[AI]
        ]
        return FormContent(
            self._list(AI, WHO_PLAYS.translated(), players),
            [self._number_field(option, option.allowed) for option in options if option.allowed],
            [self._list_field(option) for option in options if option.choices],
            self._note(games),
        )

    def _number_field(self, option: Option, allowed: range) -> NumberField:
        presets = [None, *option.presets] if option.default is None else option.presets
        texts = list(map(field_text, presets))
        longest = max([*texts, field_text(allowed[-1])], key=len)
        return NumberField(option.name, title_of(option), texts, self.typed[option.name], longest)

    def _list_field(self, option: Option) -> ListField:
        labels = [
            paragraph(option.phrase_for(name)) if name in option.choices else reference_label(name)
            for name in self.offered[option.name]
        ]
        return self._list(option.name, title_of(option), labels)

    def _list(self, name: str, title: str, labels: list[str]) -> ListField:
        chosen = self.offered[name].index(self.chosen[name])
        return ListField(name, title, [*labels, gettext("From a file…")], chosen)

    def _note(self, games: GameOptions) -> Note:
        if self._refusal:
            return error_note(self._refusal)
        try:
            values = self.player(games).options
        except InputError as error:
            return error_note(error)
        meanings = [
            option.explain(values[option.name])
            for option in self.entry.options
            if option.explain and option.name in values
        ]
        return Note(paragraph(*meanings) or paragraph(self.entry.summary))

    def _numbers(self) -> list[tuple[Option, int | None]]:
        return [
            (option, value_in(self.typed[option.name], option, option.allowed))
            for option in self.entry.options
            if option.allowed
        ]

    def _changed(self) -> None:
        self._refusal = None
        if self.remembers and entry_named(self.chosen[AI]):
            self.settings[ai_setting()] = self.chosen[AI]
            with suppress(InputError):  # the note says what is wrong
                for option, value in self._numbers():
                    self.settings[option_setting(option)] = value


def all_titles() -> list[str]:
    """Return the title of every field that any AI has."""
    shown = (option for option in all_options() if option.allowed or option.choices)
    return [WHO_PLAYS.translated(), *map(title_of, shown)]


def title_of(option: Option) -> str:
    return option.title.translated() if option.title else option.name.capitalize()


def field_text(value: int | None) -> str:
    """Write a number for a field, with separators only where it would be read back the same."""
    if value is None:
        return AUTO.translated()
    text = number(value)
    return text if whole_number(text) == value and not COULD_BE_A_LIST.search(text) else str(value)


def reworded(text: str) -> str:
    """Return a field's number with the present language's separators, and other text as it is."""
    value = None if COULD_BE_A_LIST.search(text) else whole_number(text)
    return text if value is None else field_text(value)


def value_in(text: str, option: Option, allowed: range) -> int | None:
    if option.default is None and text.strip().casefold() in ("", AUTO.translated().casefold()):
        return None
    value = typed_number(text, allowed)
    if COULD_BE_A_LIST.search(text):
        raise InputError(
            Phrase(
                "Type {value:d} for one number. To compare several, use Run many games.",
                value=value,
            )
        )
    return value


def reference_label(reference: str) -> str:
    file, _, name = shortened(reference).rpartition(":")
    # Translators: the name of a class or a function, and the file that it is in.
    return gettext("{name} ({file})", name=name, file=file)


def players_in(path: str) -> list[str]:
    check_readable(file := Path(path))
    if not (classes := player_classes(file)):
        code = "choose(board)"
        raise InputError(
            Phrase("{file} has no class with a method {code}.", file=file.name, code=code)
        )
    return references(path, classes)


def playouts_in(path: str) -> list[str]:
    check_readable(file := Path(path))
    functions = [node for node in definitions_in(file) if isinstance(node, ast.FunctionDef)]
    if not (playouts := [function for function in functions if len(function.args.args) >= 2]):
        code = "(board, rng)"
        raise InputError(Phrase("{file} has no function of {code}.", file=file.name, code=code))
    return references(path, playouts)


def check_readable(file: Path) -> None:
    try:
        definitions_in(file)
    except InputError as error:
        # Translators: the cause is in Python's words.
        refusal = Phrase("That file cannot be used: {cause}.", cause=phrase_of(error))
        raise InputError(refusal) from None


def references(path: str, nodes: Sequence[ast.ClassDef | ast.FunctionDef]) -> list[str]:
    """Name each definition. The last comes first, since it may build on the others."""
    return [f"{os.path.abspath(path)}:{node.name}" for node in reversed(nodes)]
