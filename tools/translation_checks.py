"""Finds what would make a translation show English, a wrong value or a wrong form."""

from collections.abc import Iterator
from gettext import c2py
from string import Formatter

from babel.messages.catalog import Catalog, Message

from game.words import forms_in
from ui.text.commands import ENGLISH_WORDS, plain

LISTS = ("and", "or", "list")
DIRECTIONS = ["left", "right", "up", "down"]
ROWS = ["the bottom row", "the top row", "the second row", "its row"]
COLUMNS = ["the left-hand column", "the right-hand column", "its column"]
OPPONENTS = ["Beginner", "Learner", "Amateur", "Regular", "Veteran", "Coach", "Expert"]
# The messages that can fill each gap. A sentence may ask for a form only if all of them have it.
FILLERS = {
    **dict.fromkeys(["move", "moves", "worse", "better", "played", "best"], DIRECTIONS),
    **dict.fromkeys(["above", "below", "beaten", "player"], OPPONENTS),
    "name": [*OPPONENTS, "Your friend"],
    "line": ROWS + COLUMNS,
    "corner": ["bottom left", "bottom right", "top left", "top right"],
}

Gap = tuple[str, str]  # its name, and what follows the colon


def faults_in(catalog: Catalog, template: Catalog) -> Iterator[str]:
    """Yield a sentence for each fault of the translation, against the source's messages."""
    for message in catalog:
        wanted = template.get(message.id, message.context)
        if message.id and not (wanted and wanted.id == message.id):
            yield f"{message.id!r} is no longer in the source."
    for wanted in (each for each in template if each.id):
        found = catalog.get(wanted.id, wanted.context)
        if not (found and all(texts_of(found.string))):
            yield f"{wanted.id!r} is not translated."
        elif found.fuzzy:
            yield f"{wanted.id!r} is marked fuzzy."
        else:
            yield from (f"{wanted.id!r}: {fault}" for fault in faults_of(found, catalog))
    yield from command_faults(catalog)


def texts_of(value: object) -> list[str]:
    """Return the singular and the plurals of a message, or its one text."""
    return list(value) if isinstance(value, tuple | list) else [str(value or "")]


def gaps_in(text: str) -> set[Gap]:
    parts = Formatter().parse(text)
    return {(name + (mark or ""), spec or "") for _, name, spec, mark in parts if name is not None}


def faults_of(message: Message, catalog: Catalog) -> Iterator[str]:
    english = texts_of(message.id)
    wanted = set().union(*map(gaps_in, english))
    for index, translation in enumerate(texts_of(message.string)):
        for text in forms_in(translation).values():
            try:
                gaps = gaps_in(text)
            except ValueError:
                yield "a brace is left open or alone."
                continue
            needed = {name for name, _ in wanted}
            if message.pluralizable and may_leave_out_count(english[0], index, catalog):
                needed.discard("count")
            for name in sorted(needed - {name for name, _ in gaps}):
                yield f"{{{name}}} is left out."
            for name, spec in sorted(gaps):
                if not is_allowed((name, spec), wanted, message, catalog):
                    yield f"{{{name}{':' if spec else ''}{spec}}} cannot be filled."
            if not text or text != text.strip():
                yield "a form is empty, or has a space at its end or start."
            if text.count("&") > english[0].count("&"):
                yield "it has an & too many."


def may_leave_out_count(singular: str, index: int, catalog: Catalog) -> bool:
    """Return whether this plural is used only for 1. Russian's first is also used for 21."""
    plural = c2py(catalog.plural_expr)
    least = 0 if "{count}" in singular else 1  # a message that says "one" in words is never of 0
    return [count for count in range(least, 300) if plural(count) == index] == [1]


def is_allowed(gap: Gap, wanted: set[Gap], message: Message, catalog: Catalog) -> bool:
    name, spec = gap
    specs = {each for other, each in wanted if other == name}
    if gap in wanted or (name == "day" and specs):  # a date may have any pattern
        return True
    if name == "count" and message.pluralizable:
        return not spec
    if specs & set(LISTS):
        style, _, form = spec.partition(",")
        return style in LISTS and (not form or has_form(name, form, catalog))
    return "" in specs and has_form(name, spec, catalog)


def has_form(gap: str, form: str, catalog: Catalog) -> bool:
    """Return whether all that can fill the gap has this form."""
    fillers = [catalog.get(each) for each in FILLERS.get(gap, [])] or [catalog.get(gap, "command")]
    return all(each and form in forms_in(str(each.string)) for each in fillers)


def command_faults(catalog: Catalog) -> Iterator[str]:
    meanings = dict(ENGLISH_WORDS)
    for message in (each for each in catalog if each.context == "command" and each.string):
        for word in forms_in(str(message.string)).values():
            if not word.isalpha():
                yield f"The command {word!r} is not one word."
            elif (meaning := meanings.setdefault(plain(word), str(message.id))) != message.id:
                yield f"The command {word!r} already means {meaning!r}."
