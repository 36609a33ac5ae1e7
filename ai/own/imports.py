"""Works out what a user's code imports, from its syntax alone."""

import ast
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.util import resolve_name
from pathlib import Path

from ai.own.code import OUR_PACKAGES


def names_imported(nodes: Iterable[ast.AST], package: str = "") -> Iterator[str]:
    """Yield the whole dotted name of all that these nodes import. They are in this package."""
    for node in nodes:
        with suppress(ImportError):  # a relative import that leads out of the package
            if isinstance(node, ast.Import):
                yield from (each.name for each in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                yield from (f"{module}.{each.name}" for each in node.names)
            elif texts := texts_given(node, "import_module", "__import__"):
                yield resolve_name(texts[0], texts[1] if texts[1:] else package)


def texts_given(node: ast.AST, *functions: str) -> list[str]:
    """Return the strings among the arguments, if this is a call of one of the functions."""
    if not isinstance(node, ast.Call) or last_name(node.func) not in functions:
        return []
    return list(texts_in([*node.args, *(each.value for each in node.keywords)]))


def texts_in(nodes: Iterable[ast.AST]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value


def last_name(node: ast.AST) -> str:
    """Return the `b` of `b`, `a.b` or `b[c]`."""
    if isinstance(node, ast.Subscript):
        return last_name(node.value)
    return getattr(node, "attr", "") or getattr(node, "id", "")


def files_imported(name: str, folder: Path) -> Iterator[Path]:
    """Yield the files in the folder that an import of this dotted name runs."""
    parts = name.split(".")
    if parts[0] in sys.stdlib_module_names or parts[0] in OUR_PACKAGES:
        return  # `random` or `ai` never means the user's file of that name
    for part in parts:
        if not part or os.path.basename(part) != part:
            return
        if os.path.isfile(package := folder / part / "__init__.py"):
            yield package
        elif os.path.isfile(module := folder / f"{part}.py"):
            yield module
            return
        folder /= part
