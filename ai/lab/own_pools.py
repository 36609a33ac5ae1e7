"""Lets a user's player use `multiprocessing` in one of our workers as it would in a script."""

import os
import sys
from dataclasses import replace
from functools import cache, reduce
from types import FunctionType
from typing import Any

from ai.own.code import OUR_PACKAGES, OwnCode
from ai.own.modules import NEIGHBOURS


def allow_own_pools() -> None:
    import multiprocessing.reduction

    multiprocessing.set_start_method(None, force=True)  # the system's usual one, and not loky's
    multiprocessing.reduction.ForkingPickler.reducer_override = by_its_file  # type: ignore[method-assign]


def by_its_file(_pickler: object, obj: Any) -> Any:
    """Pickle a user's function or class with its file, which a new process could not import."""
    if not isinstance(obj, FunctionType | type) or "<" in obj.__qualname__:  # as in <lambda>
        return NotImplemented
    module, package = sys.modules.get(obj.__module__), str(obj.__module__).partition(".")[0]
    file, folder = getattr(module, "__file__", None), NEIGHBOURS.folder
    if not (module and file and folder) or package in OUR_PACKAGES:
        return NotImplemented
    if module.__spec__ is None and os.path.dirname(file) == folder:  # the player's own file
        return definition_in, (file, folder, obj.__qualname__)
    if file.startswith(os.path.join(folder, package)):  # one that it imports from beside it
        return definition_in, (obj.__module__, folder, obj.__qualname__)
    return NotImplemented


@cache
def definition_in(place: str, folder: str, path: str) -> Any:
    """Return what has this dotted path in a file, or in a module of that folder."""
    name, *inner = path.split(".")
    code = replace(OwnCode.named(f"{place}:{name}"), folder=folder)
    return reduce(getattr, inner, code.load())
