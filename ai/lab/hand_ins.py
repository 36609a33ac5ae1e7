"""Finds the hand-ins in a folder, and in each its players or the reason that it has none."""

import ast
import os
import re
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from ai.own.code import OUR_PACKAGES, OwnCode
from ai.own.finding import definitions_in, finished_players
from game.errors import InputError

# The files and folders that systems and tools leave behind.
NOT_HANDED_IN = re.compile(r"\..*|__.*__|__MACOSX|venv|site-packages|Thumbs\.db|desktop\.ini", re.S)
ARCHIVES = (".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".bz2", ".xz")
NOTEBOOK = ".ipynb"
TOO_DEEP = (MemoryError, RecursionError)  # what Python's parser raises for too much nesting


class Problem(NamedTuple):
    kind: str  # a few words, for the table
    detail: str  # the cause, and what to do


class Found(NamedTuple):
    """A file with its player, or a file or folder with the reason that it has none."""

    path: Path
    code: OwnCode | None = None
    problem: Problem | None = None


def hand_ins_in(folder: Path, outputs: Collection[Path]) -> dict[Path, list[Found]]:
    """Return each file and folder in this one with its contents, but for parts of other hand-ins.

    In doubt it is a hand-in, since a row too many does less harm than a student who is missing.
    """
    try:
        paths = listing(folder)
    except OSError:
        return {}  # `contents_of` tells why
    ours = {os.path.realpath(path) for path in outputs}
    contents = {path: contents_of(path) for path in paths if os.path.realpath(path) not in ours}
    players = [path for path, found in contents.items() if any(each.code for each in found)]
    used = parts_of(players)

    def is_a_part(path: Path) -> bool:
        if path in players:
            return False
        if path in used:
            return True
        if is_python(path) or os.path.isdir(path):
            return False
        is_archive = path.suffix.lower() in ARCHIVES  # then only its unpacked folder stands for it
        owners = [path.stem] if is_archive else [path.stem, f"{path.stem}.py"]
        return any(name != path.name and folder / name in contents for name in owners)

    return {path: found for path, found in contents.items() if not is_a_part(path)}


def contents_of(path: Path) -> list[Found]:
    """Return the players of one hand-in, or else one entry that says why there is none."""
    try:
        files = list(files_in(path)) if os.path.isdir(path) else [path]
        path.stat()
    except OSError as error:
        detail = f"{error.filename} cannot be read: {error.strerror}."
        return [Found(path, problem=Problem("cannot be read", detail))]
    found = [each for file in files if is_python(file) and (each := player_in(file))]
    return found or [Found(path, problem=why_no_player(path, files))]


def listing(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.iterdir()) if not NOT_HANDED_IN.fullmatch(path.name)]


def files_in(folder: Path) -> Iterator[Path]:
    for path in listing(folder):
        if os.path.isdir(path) and not path.is_symlink():
            yield from files_in(path)
        else:
            yield path


def is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py" and os.path.isfile(path)


def player_in(file: Path) -> Found | None:
    """Return the file's player, or None for a helper. A file that cannot be read takes part."""
    try:
        players = finished_players(file)
        if len(players) == 1:
            return Found(file, OwnCode.named(f"{file.absolute()}:{players[0]}"))
    except InputError as error:
        return Found(file, problem=Problem("cannot be read", str(error)))
    except TOO_DEEP:
        return Found(file, problem=Problem("cannot be read", f"{file.name} is nested too deeply."))
    if not players:
        return None
    advice = f"keep one, start the others' names with _, or enter {file.name}:{players[-1]}"
    detail = f"{file.name} defines several players ({', '.join(players)}); {advice}"
    return Found(file, problem=Problem("several players", detail))


def why_no_player(hand_in: Path, files: list[Path]) -> Problem:
    """Return the likeliest reason that none of these files has a player."""
    code = [file for file in files if is_python(file)]
    for file in code:
        if slip := slip_in(file):
            return Problem("no player", slip)
    for file in files:
        if file.suffix.lower() in ARCHIVES:
            advice = "Unpack it into a folder of the same name, and run the tournament again"
            return Problem("an archive", f"{file.name} is an archive. {advice}.")
        if file.suffix.lower() == NOTEBOOK:
            advice = f"Copy the player's class and its imports into {file.stem}.py"
            return Problem("a notebook", f"{file.name} is a notebook. {advice}.")
    if code:
        names = ", ".join(file.name for file in code)
        return Problem("no player", f"There is no class with a method choose(board) in {names}.")
    if not files:
        return Problem("an empty folder", f"The folder {hand_in} is empty.")
    what = "is no" if files == [hand_in] else "has no"
    advice = "A player is a class in a file whose name ends in .py"
    return Problem("no Python file", f"{hand_in.name} {what} Python file. {advice}.")


def slip_in(file: Path) -> str:
    """Say what keeps a function that looks like `choose` from making a player, if there is one."""
    definitions = definitions_in(file)
    nodes = list(nodes_in(definitions))
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    owners = {method: owner for owner in classes for method in owner.body}
    functions = {node.name.lower(): node for node in nodes if isinstance(node, ast.FunctionDef)}
    if not (close := get_close_matches("choose", functions, n=1)):
        return ""
    function = functions[close[0]]
    where = f"In line {function.lineno} of {file.name},"
    if not (owner := owners.get(function)):
        return f"{where} {function.name} is in no class. A player is a class with a method choose."
    if function.name != "choose":
        return f"{where} {owner.name} has a method {function.name}. It must be named choose."
    if owner not in definitions:
        return f"{where} the class {owner.name} is inside a block. Move it to the top level."
    return f"{where} {owner.name} does not count: it is abstract, or its name starts with _."


def files_used_by(file: Path) -> list[Path]:
    """Return this file, and those beside it that it imports or names."""
    parts = [
        part for part in parts_of([file]) if part.name not in ("", "..") and part != file.parent
    ]
    inner = [each for part in parts if os.path.isdir(part) for each in files_in(part)]
    return sorted({file, *filter(os.path.isfile, [*parts, *inner])})


def parts_of(players: list[Path]) -> set[Path]:
    """Return the paths beside these files that they use, themselves or through their helpers."""
    used, unread = set[Path](), players.copy()
    while unread:
        if is_python(file := unread.pop()):
            new = {file.parent / name for name in names_used_by(file)} - used
            used |= new
            unread += new
    return used


def names_used_by(file: Path) -> set[str]:
    """Return the names of the other files and folders that this one imports, or has in a string."""
    modules: list[str] = []
    names: set[str] = set()
    with suppress(InputError, *TOO_DEEP):
        for node in nodes_in(definitions_in(file)):
            if isinstance(node, ast.Import):
                modules += [each.name for each in node.names]
            elif isinstance(node, ast.ImportFrom):
                modules.append(node.module or "")
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                names.update(re.split(r"[/\\]", node.value))
    # An import of `random` or `ai` never means a file that was handed in.
    own = {name.partition(".")[0] for name in modules} - {*sys.stdlib_module_names, *OUR_PACKAGES}
    return names | own | {f"{name}.py" for name in own}


def nodes_in(definitions: list[ast.stmt]) -> Iterator[ast.AST]:
    return (node for definition in definitions for node in ast.walk(definition))
