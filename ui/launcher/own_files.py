"""What a user's Python file offers."""

import ast
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ai.own.modules import source_of
from game.errors import InputError


def players_in(path: str) -> list[str]:
    """The references of a file's classes that have a `choose`, or may inherit one."""

    def is_a_player(node: ast.stmt) -> bool:
        if not isinstance(node, ast.ClassDef):
            return False
        return bool(node.bases) or "choose" in [getattr(each, "name", "") for each in node.body]

    return references_in(path, is_a_player, "class with a method choose(board)")


def playouts_in(path: str) -> list[str]:
    def is_a_playout(node: ast.stmt) -> bool:
        return isinstance(node, ast.FunctionDef) and len(node.args.args) >= 2

    return references_in(path, is_a_playout, "function of (board, rng)")


def references_in(path: str, fits: Callable[[ast.stmt], bool], wanted: str) -> list[str]:
    """The last comes first, since it may build on the others. The file is read, but not run."""
    try:
        nodes: list[Any] = list(filter(fits, ast.parse(source_of(path)).body))
    except SyntaxError as error:
        raise InputError(f"line {error.lineno} of {Path(path).name}: {error.msg}") from None
    if not nodes:
        raise InputError(f"{Path(path).name} has no {wanted}")
    return [f"{os.path.abspath(path)}:{node.name}" for node in reversed(nodes)]
