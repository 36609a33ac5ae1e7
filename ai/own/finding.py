"""Finds the players that a file defines, without running it."""

import ast
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ai.own.modules import source_of
from game.errors import InputError

OUR_PLAYERS = {"MonteCarlo", "Expert", "Coach", "RandomPlayer"}


def definitions_in(path: Path) -> list[ast.stmt]:
    try:
        return ast.parse(source_of(os.fspath(path))).body
    except (SyntaxError, ValueError, RecursionError) as error:
        line, cause = getattr(error, "lineno", None) or 1, getattr(error, "msg", error)
        raise InputError(f"line {line} of {path.name}: {cause}") from None


def player_classes(path: Path, seen: frozenset[Path] = frozenset()) -> list[ast.ClassDef]:
    """Return the classes that have a method `choose`, or inherit one from a player."""
    definitions, known, found = definitions_in(path), set(OUR_PLAYERS), []
    for neighbour in set(neighbours_imported(path, definitions)) - seen:
        with suppress(InputError):  # the player's own import will report it
            known |= {node.name for node in player_classes(neighbour, seen | {path})}
    for node in definitions:
        if isinstance(node, ast.ClassDef):
            has_choose = "choose" in [getattr(each, "name", "") for each in node.body]
            if has_choose or known.intersection(base_names(node)):
                known.add(node.name)
                found.append(node)
    return found


def finished_players(path: Path) -> list[str]:
    """Return the names of the file's players, but for those that only serve as bases."""
    classes = player_classes(path)
    bases = {name for node in classes for name in base_names(node)}
    return [node.name for node in classes if node.name not in bases and not is_abstract(node)]


def base_names(node: ast.ClassDef) -> list[str]:
    return [ast.unparse(base).rpartition(".")[2] for base in node.bases]


def is_abstract(node: ast.ClassDef) -> bool:
    text = ast.unparse(node)
    return "Protocol" in base_names(node) or "abstractmethod" in text or node.name.startswith("_")


def neighbours_imported(path: Path, definitions: list[ast.stmt]) -> Iterator[Path]:
    for node in definitions:
        names = [each.name for each in node.names] if isinstance(node, ast.Import) else []
        names += [node.module] if isinstance(node, ast.ImportFrom) and node.module else []
        files = (path.parent.joinpath(*name.split(".")).with_suffix(".py") for name in names)
        yield from filter(Path.is_file, files)
