"""Reads the names that Canvas gives to files, and gives the files their own names back."""

import re
from collections.abc import Iterable
from pathlib import Path

START = r"""
    (?: (?:LATE_)? (?P<anonymous>anon_[A-Za-z0-9]+)
      | (?P<name>[^\s.]*?
          # In team_1_4100_9000_bot.py the 1 is the team's, as Canvas's own numbers are longer.
          (?: _\d\d? (?=_\d{3,}_(?!2048_)\d{3,}_) )?
        ) _ (?:LATE_|late_)? (?P<id>[1-9]\d*)
    )
"""
NAME = re.compile(
    START + r"_ (?: (?P<attachment>[1-9]\d{0,19}) _ (?P<file>.+) | (?P<page>(?:text|link)\.html) )",
    re.VERBOSE | re.DOTALL,
)
UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
HANDED_IN_AGAIN = re.compile(
    rf"(?P<stem>.+?)(?P<ending>-(?:[1-9]\d?|{UUID}))(?P<suffix>(?:\.\w+)*)", re.DOTALL
)
CODE = (".py", ".zip")


def restore_names(files: list[Path]) -> list[Path]:
    """Take Canvas's endings off a student's files, given from the first to the latest.

    Of those that then share a name, the latest has it. Return the files that are left.
    """
    code = "\n".join(texts_of(files))
    own = {file: file.with_name(own_name(file.name, code)) for file in files}
    own |= {file: file for file, name in own.items() if name.is_dir()}
    latest = {name: file for file, name in own.items()}
    left = []
    for file, name in own.items():
        if latest[name] == file:
            continue
        if file == name or file.suffix.lower() in CODE:
            file.unlink()
        else:
            left.append(file)  # it may be one of a series, which the player finds by a pattern
    # The shortest go first, since w-1.npy makes room for w-1-1.npy.
    for name in sorted(latest, key=lambda path: len(path.name)):
        left.append(latest[name].replace(name))
    return left


def texts_of(files: Iterable[Path]) -> Iterable[str]:
    code = [file for file in files if file.suffix.lower() == ".py"]
    return (file.read_text("utf-8", errors="replace") for file in code)


def own_name(name: str, code: str) -> str:
    """Return the name without its ending, unless the student's code shows that it is their own."""
    if not (again := HANDED_IN_AGAIN.fullmatch(name)):
        return name
    stem, ending, suffix = map(re.escape, again.groups())
    # As in "w-1.npy", "w-1" + suffix, f"w-{n}.npy", "w-%d.npy", "w-*.npy" or "w-" + number.
    is_named = re.search(rf"""["'/\\]{stem}({ending}({suffix})?["']|-[{{%*?"'])""", code)
    return name if is_named else again["stem"] + again["suffix"]
