"""Turns a user's file into a module, once in each process."""

import importlib
import io
import linecache
import os
import sys
import tokenize
from contextvars import ContextVar
from functools import cache
from itertools import count, product
from pathlib import Path
from types import ModuleType

from game.errors import InputError, quoted

OUR_PACKAGES = str(Path(__file__).parents[2])
MODULE_NUMBERS = count(1)
ADDED_FOLDERS: list[str] = []  # to sys.path
IS_LOADING = ContextVar("is_loading", default=False)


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
    """Let imports find the modules in this folder.

    It comes after the libraries, so that a random.py there hides nothing, and before the user's
    other folders, which may hold other versions of the same modules.
    """
    others = [other for other in ADDED_FOLDERS if other != folder]
    for other, (name, module) in product(others, list(sys.modules.items())):
        top, file = Path(other, name.partition(".")[0]), str(getattr(module, "__file__", ""))
        if file == f"{top}.py" or file.startswith(f"{top}{os.sep}"):
            sys.modules.pop(name, None)
    libraries = [entry for entry in sys.path if entry not in ADDED_FOLDERS]
    is_new = folder not in libraries and folder != OUR_PACKAGES
    ADDED_FOLDERS[:] = [folder] * is_new + others
    sys.path[:] = libraries + ADDED_FOLDERS


def refuse_while_loading(what: str) -> None:
    if IS_LOADING.get():
        raise InputError(
            f'loading this file runs {what}; put that under if __name__ == "__main__":'
        )
