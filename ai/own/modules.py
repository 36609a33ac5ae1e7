"""Turns a user's file into a module, once in each process."""

import importlib
import io
import linecache
import sys
import tokenize
from collections import defaultdict
from collections.abc import Sequence
from contextvars import ContextVar
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from itertools import count
from pathlib import Path
from types import ModuleType

from game.errors import InputError, quoted

MODULE_NUMBERS = count(1)
IS_LOADING = ContextVar("is_loading", default=False)
CLONE = str(Path(__file__).parents[2])
BESIDE_THE_PROGRAM = {
    "benchmarks",
    "conftest",
    "desktop",
    "docs",
    "examples",
    "main",
    "tests",
    "tools",
}


class Neighbours:
    """Lets a user's file import the files beside it, and no other folder's.

    Python knows a module only by its name, and two folders may each have a helper.py. So only the
    modules of the folder whose code is running are known to it at any time. They are looked for
    last, so that a random.py or a game.py there hides nothing.
    """

    def __init__(self) -> None:
        self.folder = ""
        self._names: set[str] = set()  # of the modules and packages that were found there
        self._put_away: dict[str, dict[str, ModuleType]] = defaultdict(dict)  # by folder

    def find_spec(
        self, name: str, path: Sequence[str] | None, _: object = None
    ) -> ModuleSpec | None:
        spec = None if path else PathFinder.find_spec(name, [self.folder])
        if spec:
            self._names.add(name)
        return spec

    def switch_to(self, folder: str) -> None:
        if folder == self.folder:
            return
        for name in [name for name in [*sys.modules] if name.partition(".")[0] in self._names]:
            self._put_away[self.folder][name] = sys.modules.pop(name)
        modules = self._put_away.pop(folder, {})
        self.folder, self._names = folder, {name.partition(".")[0] for name in modules}
        sys.modules.update(modules)
        if self not in sys.meta_path:
            sys.meta_path[:] = [BeforeTheClone(), *sys.meta_path, self]


class BeforeTheClone:
    """Keeps what else a clone of ours holds from hiding a user's tools.py or main.py."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, _: object = None
    ) -> ModuleSpec | None:
        is_hidden = name in BESIDE_THE_PROGRAM and NEIGHBOURS.folder != CLONE
        return NEIGHBOURS.find_spec(name, path) if is_hidden else None


NEIGHBOURS = Neighbours()


def source_of(path: str) -> str:
    try:
        with tokenize.open(path) as file:
            return file.read()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (SyntaxError, UnicodeError):
        raise InputError(f"Python cannot read {path}; save it as UTF-8") from None


@cache
def module_of(place: str, source: str | None, _folder: str) -> ModuleType:
    """Run a file's source or, with none, import a module. Each folder has modules of its own."""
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


def refuse_while_loading(what: str) -> None:
    if IS_LOADING.get():
        raise InputError(
            f'loading this file runs {what}; put that under if __name__ == "__main__":'
        )
