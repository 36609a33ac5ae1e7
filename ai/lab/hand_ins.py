"""Finds the hand-ins in a folder, and in each its players or the reason that it has none."""

import ast
import hashlib
import os
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from itertools import product
from pathlib import Path
from typing import NamedTuple

from ai.lab.helpers import TOO_DEEP, code_reached, paths_used_by
from ai.own.code import OwnCode
from ai.own.finding import definitions_in, finished_players, names_extended
from ai.own.imports import files_imported
from game.errors import InputError

# The files and folders that systems and tools leave behind.
NOT_HANDED_IN = re.compile(
    r"\..*|__.*__|__MACOSX|venv|site-packages|node_modules|Thumbs\.db|desktop\.ini", re.S
)
MARK_OF_A_VENV = "pyvenv.cfg"
PARTS_OF_A_VENV = (MARK_OF_A_VENV, "bin", "scripts", "lib", "lib64", "include", "share", "etc")
ARCHIVES = (".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".bz2", ".xz")
A_CLASS = re.compile(rb"^[ \t\x80-\xff]*class\s", re.MULTILINE)
NOTEBOOK = ".ipynb"
NO_CODE = EMPTY, NO_PYTHON = "an empty folder", "no Python file"  # kinds of problem
MOST_ENTRANTS = 1000
MOST_NAMES = 5  # in one message


class Problem(NamedTuple):
    kind: str  # a few words, for the table
    detail: str  # the cause and what to do, for the student: with no path, and nothing of others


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
    contents = {path: contents_of(path) for path in paths if not is_among(path, outputs)}
    players = {path for path, found in contents.items() if any(each.code for each in found)}
    used = {
        folder / part.relative_to(folder).parts[0]
        for file in filter(is_python, players)
        for part in paths_used_by(file)
    }

    def is_a_part(path: Path) -> bool:
        if path in players:
            return False
        if path in used and (is_python(path) or not may_hold_code(path.name)):
            return True  # but a "*.zip" in one student's code takes no other's row
        if is_python(path) or os.path.isdir(path):
            return False
        is_archive = path.suffix.lower() in ARCHIVES  # then only its unpacked folder stands for it
        owners = [path.stem] if is_archive else [path.stem, f"{path.stem}.py"]
        return any(name != path.name and folder / name in contents for name in owners)

    return {path: found for path, found in contents.items() if not is_a_part(path)}


def outputs_beside(paths: Collection[Path], outputs: Iterable[Path]) -> list[Path]:
    """Return the outputs' real paths, but for a folder such as "." that holds one of these."""
    real = [Path(os.path.realpath(output)) for output in outputs]
    return [output for output in real if not any(is_among(path, [output]) for path in paths)]


def is_among(path: Path, outputs: Collection[Path]) -> bool:
    """Return whether the path is one of these real paths, or lies in one."""
    return any(map(Path(os.path.realpath(path)).is_relative_to, outputs))


def contents_of(path: Path) -> list[Found]:
    """Return the players of one hand-in, or else one entry that says why there is none."""
    try:
        files = list(files_in(path)) if os.path.isdir(path) else [path]
        path.stat()
    except OSError as error:
        detail = f"{os.path.basename(error.filename)} cannot be read: {error.strerror}."
        return [Found(path, problem=Problem("cannot be read", detail))]
    found = [each for file in files if is_python(file) and (each := player_in(file))]
    return found or [Found(path, problem=why_no_player(path, files))]


def one_of(contents: list[Found], folder: Path) -> Found:
    """Return the one player among the contents of a student's folder, or why there is none."""
    if not (rivals := rivals_among(contents)):
        return contents[0]
    if unreadable := [found for found in rivals if not found.code]:
        return unreadable[0]
    # Many hand in their files and a zip of them too.
    if len(rivals) == 1 or len({digest_of(found.path) for found in rivals}) == 1:
        return min(rivals, key=lambda found: len(found.path.parts))
    names = listed([found.path.relative_to(folder).as_posix() for found in rivals])
    advice = "Hand in only one, or start the names of the other players' classes with _"
    return Found(
        folder,
        problem=Problem("several players", f"Several files have a player: {names}. {advice}."),
    )


def rivals_among(contents: list[Found]) -> list[Found]:
    """Return the files that have a player or may have one, but for those that serve as bases."""
    bases: set[tuple[Path, str]] = set()
    for found in contents if contents[1:] else ():
        if found.code and (names := names_extended(found.path)):
            helpers = [path for path, _ in code_reached(found.path) if path != found.path]
            bases.update(product(helpers, names))
    return [
        found
        for found in contents
        if ((found.path, found.code.name) not in bases if found.code else may_have_a_player(found))
    ]


def digest_of(player: Path) -> bytes:
    """Return what is the same for two copies of a player with all that it uses."""
    digest = hashlib.sha256()
    for path in [player, *(each for each in files_used_by(player) if each != player)]:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.digest()


def may_have_a_player(found: Found) -> bool:
    """Return whether a file with a problem has any class, and so may be the one that is meant."""
    if not is_python(found.path):
        return False
    return bool(A_CLASS.search(found.path.read_bytes().replace(b"\0", b"")))  # also in UTF-16


def listed(names: list[str]) -> str:
    more = len(names) - MOST_NAMES
    return ", ".join(names[:MOST_NAMES]) + (f" and {more:,} more" if more > 0 else "")


def is_litter(name: str, is_in_a_venv: bool = False) -> bool:
    return bool(NOT_HANDED_IN.fullmatch(name)) or (is_in_a_venv and name.lower() in PARTS_OF_A_VENV)


def listing(folder: Path) -> list[Path]:
    is_a_venv = os.path.exists(folder / MARK_OF_A_VENV)
    return [path for path in sorted(folder.iterdir()) if not is_litter(path.name, is_a_venv)]


def files_in(folder: Path) -> Iterator[Path]:
    for path in listing(folder):
        if os.path.isdir(path) and not path.is_symlink():
            yield from files_in(path)
        else:
            yield path


def is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py" and os.path.isfile(path)


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and os.path.isfile(path)


def may_hold_code(name: str) -> bool:
    return name.lower().endswith((".py", NOTEBOOK, *ARCHIVES))


def player_in(file: Path) -> Found | None:
    """Return the file's player, or None for a helper. A file that cannot be read takes part."""
    try:
        players = finished_players(file)
        if len(players) == 1:
            return Found(file, OwnCode.named(f"{file.absolute()}:{players[0]}"))
    except InputError as error:
        detail = str(error).replace(os.fspath(file), file.name)
        kind = "a syntax error" if isinstance(error.__cause__, SyntaxError) else "cannot be read"
        return Found(file, problem=Problem(kind, detail))
    except TOO_DEEP:
        return Found(file, problem=Problem("cannot be read", f"{file.name} is nested too deeply."))
    if not players:
        return None
    advice = f"Keep one, start the others' names with _, or run one as {file.name}:{players[-1]}"
    detail = f"{file.name} defines several players ({listed(players)}). {advice}."
    return Found(file, problem=Problem("several players", detail))


def why_no_player(hand_in: Path, files: list[Path]) -> Problem:
    """Return the likeliest reason that none of these files has a player."""
    code = [file for file in files if is_python(file)]
    for file in code:
        if slip := slip_in(file):
            return Problem("no player", slip)
    for file in files:
        if file.suffix.lower() in ARCHIVES and not is_zip(file):
            advice = "Hand in a zip, or the files themselves"
            return Problem("an archive", f"{file.name} is an archive, but no zip. {advice}.")
        if file.suffix.lower() == NOTEBOOK:
            advice = f"Copy the player's class and its imports into {file.stem}.py"
            return Problem("a notebook", f"{file.name} is a notebook. {advice}.")
    if code:
        names = listed([file.name for file in code])
        return Problem("no player", f"There is no class with a method choose(board) in {names}.")
    if not files:
        return Problem(EMPTY, "The hand-in is empty.")
    what = f"{hand_in.name} is no Python file"
    if files != [hand_in]:
        what = f"The hand-in has no Python file, only {listed([file.name for file in files])}"
    advice = "A player is a class in a file whose name ends in .py"
    return Problem(NO_PYTHON, f"{what}. {advice}.")


def slip_in(file: Path) -> str:
    """Say what keeps a function that looks like `choose` from making a player, if there is one."""
    definitions = definitions_in(file)
    nodes = [node for definition in definitions for node in ast.walk(definition)]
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


def names_of(file: Path, code: OwnCode | None) -> list[str]:
    folder = os.path.basename(os.path.abspath(file.parent))
    exact = f"{file.stem}:{code.name}" if code else file.name
    return [file.stem, folder, exact, f"{folder}/{file.stem}"]


def check_count(entrants: int) -> None:
    if not 0 < entrants <= MOST_ENTRANTS:
        raise InputError(f"a tournament needs from 1 to {MOST_ENTRANTS:,} players")


def first_files_of(code: OwnCode) -> list[Path]:
    """Return the code's file or, for a module, the files in its folder that importing it runs."""
    if code.source is None:
        return list(files_imported(code.place, Path(code.folder)))
    return [Path(code.place)]


def files_of(code: OwnCode) -> list[Path]:
    return [file for first in first_files_of(code) for file in files_used_by(first)]


def files_used_by(file: Path) -> list[Path]:
    """Return this file, and those in its folder that it or its helpers import or name."""
    files = {file}
    for path in paths_used_by(file):
        if not os.path.isdir(path):
            files.add(path)
        elif not any(map(is_litter, path.relative_to(file.parent).parts)):
            with suppress(OSError):  # what we cannot list, the player cannot either
                files.update(files_in(path))
    return sorted(filter(os.path.isfile, files))
