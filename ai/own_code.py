"""A player or a playout that the user names as FILE.py:name or package.module:name.

A file's source travels with its name, so a worker needs no copy, and all play the same version.
"""

import importlib
import io
import linecache
import os
import re
import sys
import tokenize
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import count, dropwhile, product
from pathlib import Path
from types import ModuleType
from typing import Any, Self

from ai.player import Decision, Player, PlayerError, seeded
from game import Board
from game.errors import InputError, quoted

REFERENCE = re.compile(r"(.+):([^\W\d]\w*)")  # the last colon, since a drive letter has one
OUR_FOLDER = Path(__file__).parent
MODULE_NUMBERS = count(1)
ADDED_FOLDERS: list[str] = []  # to sys.path
IS_LOADING = ContextVar("is_loading", default=False)


@dataclass(frozen=True)
class OwnCode:
    reference: str
    place: str  # a file's whole path, or a module's name
    name: str
    source: str | None = field(repr=False)  # None for a module

    @classmethod
    def named(cls, reference: str) -> Self:
        """Runs nothing yet."""
        place, _, name = reference.rpartition(":")
        if not place.lower().endswith(".py") and all(map(str.isidentifier, place.split("."))):
            return cls(reference, place, name, None)
        path = os.path.abspath(os.path.expanduser(place))
        return cls(reference, path, name, source_of(path))

    def load(self) -> Any:
        with self.running():
            module = module_of(self.place, self.source)
            if not hasattr(module, self.name):
                raise InputError(f"{self.place} has nothing named {self.name}")
        return getattr(module, self.name)

    def __call__(self, *arguments: object) -> Any:
        return self.load()(*arguments)

    @contextmanager
    def running(self) -> Iterator[None]:
        """An error within becomes a PlayerError, with the traceback from the user's code on."""
        try:
            yield
        except (Exception, SystemExit) as error:
            if is_a_plain_refusal(error):
                raise
            raise as_player_error(error, self.reference) from None


def own_frames(error: BaseException) -> list[traceback.FrameSummary]:
    """From where this package calls the user's code."""
    frames = dropwhile(lambda frame: not is_ours(frame), traceback.extract_tb(error.__traceback__))
    return list(dropwhile(is_ours, frames))


def is_ours(frame: traceback.FrameSummary) -> bool:
    path = Path(frame.filename)
    is_a_helper = {"numba", "importlib", "contextlib.py"} & set(path.parts)
    return bool(is_a_helper) or OUR_FOLDER in path.parents or path.name.startswith("<frozen")


def is_a_plain_refusal(error: BaseException) -> bool:
    return isinstance(error, InputError) and not own_frames(error)


def as_player_error(error: BaseException, who: str) -> PlayerError:
    if isinstance(error, PlayerError):
        return error
    report = traceback.TracebackException.from_exception(error)
    report.stack[:], report.__notes__ = own_frames(error), []
    converted = PlayerError(who, "".join(report.format()))
    converted.__notes__ = getattr(error, "__notes__", [])
    return converted


def source_of(path: str) -> str:
    try:
        with tokenize.open(path) as file:
            return file.read()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (SyntaxError, UnicodeError):
        raise InputError(f"Python cannot read {path}; save it as UTF-8") from None


@cache
def module_of(place: str, source: str | None) -> ModuleType:
    import_from(os.getcwd() if source is None else os.path.dirname(place))
    loading = IS_LOADING.set(True)
    try:
        if source is None:
            return importlib.import_module(place)
        module = ModuleType(f"own_code_{next(MODULE_NUMBERS)}")
        module.__file__, sys.modules[module.__name__] = place, module
        linecache.cache[place] = len(source), None, io.StringIO(source).readlines(), place
        exec(compile(source, place, "exec"), vars(module))
        return module
    except ModuleNotFoundError as error:
        if source is None and f"{place}.".startswith(f"{error.name}."):
            raise InputError(f"there is no module {quoted(place)} here") from None
        raise
    finally:
        IS_LOADING.reset(loading)


def import_from(folder: str) -> None:
    """It comes after the libraries, so that a random.py there hides nothing.

    It comes before the user's other folders, which may hold other versions of the same modules.
    """
    others = [other for other in ADDED_FOLDERS if other != folder]
    for other, (name, module) in product(others, list(sys.modules.items())):
        top, file = Path(other, name.partition(".")[0]), getattr(module, "__file__", None) or ""
        if file == f"{top}.py" or file.startswith(f"{top}{os.sep}"):
            del sys.modules[name]
    libraries = [entry for entry in sys.path if entry not in ADDED_FOLDERS]
    is_new = folder not in libraries and folder != str(OUR_FOLDER.parent)
    ADDED_FOLDERS[:] = [folder] * is_new + others
    sys.path[:] = libraries + ADDED_FOLDERS


def refuse_while_loading(what: str) -> None:
    if IS_LOADING.get():
        raise InputError(
            f'loading this file runs {what}; put that under if __name__ == "__main__":'
        )


@dataclass
class OwnPlayer:
    """The code names a class that needs no arguments, or a player."""

    code: OwnCode
    seed: int = 0

    @property
    def name(self) -> str:
        return self.code.reference

    @cached_property
    def player(self) -> Player:
        return self.built()

    def built(self) -> Player:
        found = self.code.load()
        if not hasattr(found, "choose"):
            raise InputError(f"{self.name} is no player: it needs a method choose(board)")
        with self.code.running():
            return seeded(found() if isinstance(found, type) else deepcopy(found), self.seed)

    def choose(self, board: Board) -> Decision:
        with self.code.running():
            return self.player.choose(board)


def own_player(reference: str) -> OwnPlayer:
    """Tried once here, so that a slip shows before any game."""
    (player := OwnPlayer(OwnCode.named(reference))).built()
    return player


def own_playout(reference: str) -> OwnCode:
    if not callable((code := OwnCode.named(reference)).load()):
        raise InputError(f"{reference} is no playout, which is a function of (board, rng)")
    return code
