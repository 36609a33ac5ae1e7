"""Finds the players that a file defines, without running it."""

import ast
import os
from contextlib import suppress
from pathlib import Path

from ai.own.imports import files_imported, last_name, names_imported
from ai.own.modules import source_of
from game.errors import InputError, quoted

OUR_PLAYERS = {"MonteCarlo", "Expert", "Coach", "RandomPlayer"}


def definitions_in(path: Path) -> list[ast.stmt]:
    source = source_of(os.fspath(path))
    try:
        return ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError) as error:
        line, cause = getattr(error, "lineno", None) or 1, getattr(error, "msg", error)
        text = f", in {quoted(typed.strip())}" if (typed := getattr(error, "text", "")) else ""
        raise InputError(f"line {line} of {path.name} is no valid Python: {cause}{text}") from error


def player_classes(path: Path) -> list[ast.ClassDef]:
    """Return the classes that have a method `choose`, or inherit one from a player."""
    return players_among(definitions_in(path), path, path.parent, {path: set()})


def players_among(
    definitions: list[ast.stmt], path: Path, folder: Path, seen: dict[Path, set[str]]
) -> list[ast.ClassDef]:
    """Return a file's players. `seen` has the names of those that each file read so far offers."""
    known, package = set(OUR_PLAYERS), ".".join(path.parent.relative_to(folder).parts)
    for name in names_imported(definitions, package):
        for helper in files_imported(name, folder):
            if helper not in seen:
                seen[helper] = set()
                with suppress(InputError):  # the player's own import will report it
                    players_among(definitions_in(helper), helper, folder, seen)
            known |= seen[helper]
    known |= {alias for alias, name in aliases_in(definitions).items() if name in known}
    found: dict[str, ast.ClassDef] = {}
    for node in definitions:
        if isinstance(node, ast.ClassDef):
            has_choose = "choose" in [getattr(each, "name", "") for each in node.body]
            if has_choose or known.intersection(map(last_name, node.bases)):
                known.add(node.name)
                found[node.name] = node
            else:
                known.discard(node.name)
    seen[path] = known
    return list(found.values())


def finished_players(path: Path) -> list[str]:
    """Return the names of the file's players, but for those that only serve as bases."""
    classes = player_classes(path)
    # In `class Expert(Expert)` and in `class Mine(other.Base)`, the base is another file's.
    bases = {
        base.id
        for node in classes
        for each in node.bases
        if isinstance(base := each.value if isinstance(each, ast.Subscript) else each, ast.Name)
        and base.id != node.name
    }
    return [node.name for node in classes if node.name not in bases and not is_abstract(node)]


def names_extended(path: Path) -> set[str]:
    """Return the names of the bases of the file's classes, as the bases' own files have them."""
    definitions = definitions_in(path)
    classes = [node for node in definitions if isinstance(node, ast.ClassDef)]
    aliases, names = aliases_in(definitions), [last_name(b) for c in classes for b in c.bases]
    return {aliases.get(name, name) for name in names}


def aliases_in(definitions: list[ast.stmt]) -> dict[str, str]:
    imports = [node for node in definitions if isinstance(node, ast.ImportFrom)]
    return {each.asname: each.name for node in imports for each in node.names if each.asname}


def is_abstract(node: ast.ClassDef) -> bool:
    marks = [mark for each in node.body for mark in getattr(each, "decorator_list", [])]
    names = {last_name(each) for each in [*node.bases, *marks]}
    return bool(names & {"Protocol", "abstractmethod"}) or node.name.startswith("_")
