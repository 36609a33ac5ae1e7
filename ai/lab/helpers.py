"""Follows a player's file to the code that it imports and the files that it names."""

import ast
import glob
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from ai.own.finding import definitions_in
from ai.own.imports import files_imported, names_imported, texts_in
from game.errors import InputError

TOO_DEEP = (MemoryError, RecursionError)  # what Python's parser raises for too much nesting
MAY_BE_A_PATH = re.compile(r"[^\0\n\ud800-\udfff]{1,255}")
PATTERN_OF_DATA = re.compile(r"[^:]*\*[^:]*\.(?!py$)\w+")

Walk = Callable[[ast.AST], Iterable[ast.AST]]


def code_reached(file: Path, walk: Walk = ast.walk) -> Iterator[tuple[Path, list[ast.AST]]]:
    """Yield the file and each that it imports, directly or not, with the nodes that `walk` gives.

    A folder that the code names is searched too, since the code may add it to `sys.path`.
    """
    folders, unread, seen = {file.parent: None}, [(file, file.parent)], {file}
    while unread:
        path, root = unread.pop()
        nodes: list[ast.AST] = []
        with suppress(InputError, *TOO_DEEP):  # the player's own import will report it
            nodes = list(walk(ast.Module(definitions_in(path), [])))
        yield path, nodes
        folders |= dict.fromkeys(filter(os.path.isdir, paths_named(nodes, file.parent)))
        for name in names_imported(nodes, ".".join(path.parent.relative_to(root).parts)):
            new = {each: at for at in folders for each in files_imported(name, at)}
            unread += [(each, at) for each, at in new.items() if each not in seen]
            seen.update(new)


def paths_used_by(file: Path) -> set[Path]:
    """Return the file, and the files and folders in its folder that its code imports or names."""
    used = set()
    for path, nodes in code_reached(file):
        used.add(path)
        for folder in {file.parent, path.parent}:  # a helper may look beside itself
            used.update(paths_named(nodes, folder), paths_matched(nodes, folder))
    return used


def files_opened(file: Path, folder: Path) -> set[Path]:
    """Return the files that the code may open, wherever they lie, if it runs in this folder."""
    paths = set(file.parent.glob(f"{glob.escape(file.stem)}.*"))  # as by `with_suffix`
    for _, nodes in code_reached(file):
        texts = filter(MAY_BE_A_PATH.fullmatch, texts_in(nodes))
        paths |= {start / text for text in texts for start in (folder, file.parent)}
        paths |= set(paths_matched(nodes, folder))
        for named in paths_named(nodes, folder):
            paths |= {named, *named.glob("*")}
    return set(filter(os.path.isfile, paths))


def paths_named(nodes: list[ast.AST], folder: Path) -> Iterator[Path]:
    """Yield what a string, or the end of one, names inside the folder."""
    for text in filter(MAY_BE_A_PATH.fullmatch, sorted(set(texts_in(nodes)))):
        parts = parts_of_path(text)
        paths = (folder.joinpath(*parts[first:]) for first in range(len(parts)))
        yield from filter(os.path.exists, paths)


def paths_matched(nodes: list[ast.AST], folder: Path) -> Iterator[Path]:
    """Yield the files of data that a string such as "*.npy" or f"layer{n}.npy" may stand for."""
    patterns = set(texts_in(nodes))
    for node in nodes:
        if isinstance(node, ast.JoinedStr) and any(texts_in(node.values[:1])):
            patterns.add("".join(next(texts_in([each]), "*") for each in node.values))
    for text in filter(MAY_BE_A_PATH.fullmatch, patterns):
        if PATTERN_OF_DATA.fullmatch(text):
            found = glob.glob("/".join(parts_of_path(text)), root_dir=folder)
            yield from filter(os.path.isfile, map(folder.joinpath, found))


def parts_of_path(text: str) -> list[str]:
    """Return the names in a path, but for those that could lead out of a folder."""
    return [part for part in re.split(r"[/\\]", text) if part.strip(". ") and ":" not in part]
