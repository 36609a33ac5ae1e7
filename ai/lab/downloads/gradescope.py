"""Reads who handed in each of the folders in Gradescope's export."""

import re
from base64 import b64decode
from collections.abc import Iterator
from itertools import takewhile
from types import SimpleNamespace
from typing import IO, Any

from ai.lab.downloads.members import DAMAGE, Member
from game.errors import InputError

METADATA = "submission_metadata.yml"
FOLDER = re.compile(r"submission_(\d+)")
WANTED_KEY = re.compile(rf"{FOLDER.pattern}|:submitters|:name")


def submitters_in(metadata: Member) -> dict[str, str]:
    """Return each folder's name with its student's, or with those of its team."""
    import yaml  # slow to load, and only this needs it

    try:
        if metadata.fault or not metadata.open:
            raise ValueError
        with metadata.open() as file:
            submissions = names_in(file)
        return {
            folder: " & ".join(each[":name"] for each in people if each.get(":name"))
            for folder, submission in submissions.items()
            for people in [submission.get(":submitters") or []]
        }
    except (yaml.YAMLError, AttributeError, TypeError, RecursionError, *DAMAGE):
        raise InputError(f"Gradescope's {METADATA} cannot be read; export it again") from None


def names_in(file: IO[bytes]) -> Any:
    """Return the YAML with only the keys that lead to names.

    It holds the results of every attempt, and so can be too large to be loaded whole.
    """
    import yaml

    # Gradescope may end the document between two submissions, and go on without starting one.
    lines = (line for line in file if line.rstrip() not in (b"...", b"---"))
    stream: Any = SimpleNamespace(read=lambda _: next(lines, b""))
    events: Iterator[Any] = yaml.parse(stream, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    anchors: dict[str | None, Any] = {}

    def value_from(event: Any) -> Any:
        if isinstance(event, yaml.AliasEvent):
            return anchors.get(event.anchor)
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            is_binary = (event.tag or "").endswith("binary")  # as Ruby writes some accented names
            value = b64decode(event.value).decode(errors="replace") if is_binary else event.value
        else:
            inner = takewhile(lambda each: not isinstance(each, yaml.CollectionEndEvent), events)
            value = [value_from(each) for each in inner]
        if isinstance(event, yaml.MappingStartEvent):
            pairs = zip(value[::2], value[1::2])
            value = {key: each for key, each in pairs if WANTED_KEY.fullmatch(str(key))}
        anchors[event.anchor] = value
        return value

    return next((value_from(each) for each in events if isinstance(each, yaml.NodeEvent)), {})
