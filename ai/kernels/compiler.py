"""Compiles kernels with Numba, and keeps the machine code between runs.

Numba's own disk cache misses changes in imported functions, fails on a damaged file and
lets two processes overwrite each other's entries. This one has a checksummed file for each
kernel, in a folder named after the source of them all.
"""

import hashlib
import importlib
import pickle
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.extending import register_jitable

from ai.kernels import compiling
from game.storage.files import atomic_write, cache_folder, remove_dead_drafts

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels allocate nothing, so they need no reference counts; nor do they divide by zero.
# C never calls them, and a wrapper for that would take a tenth of the compiling.
OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
CHECKSUM_BYTES = 32
# Students edit these. No kernel takes anything from them, so an edit there needs no compiling.
ORDINARY_PYTHON = {"ai/montecarlo/method.py", "ai/montecarlo/playouts.py"}

# Numba would load scipy.linalg, for 0.1 s and 20 MB, only to speed up its np.convolve.
if (BLAS := "scipy.linalg.cython_blas") not in sys.modules:
    sys.modules[BLAS] = None  # type: ignore[assignment]
    importlib.import_module("numba.np.arraymath")
    del sys.modules[BLAS]


def inline(function: Function) -> Function:
    """Compile a function into each kernel that calls it. It is not meant for Python to call."""
    return cast(Function, register_jitable(forceinline=True, **OPTIONS)(function))


def kernel(function: Function) -> Function:
    """Compile a function on its first use, and keep the result on disk. It releases the GIL."""
    dispatcher: Any = numba.jit(**OPTIONS)(function)
    if not numba.config.DISABLE_JIT:
        dispatcher._cache = DiskCache(f"{function.__module__}.{function.__name__}")
    return cast(Function, dispatcher)


class DiskCache(NullCache):
    """Keeps one kernel on disk. Whatever goes wrong here, it is at worst compiled again."""

    def __init__(self, name: str) -> None:
        self.name = name

    def load_overload(self, signature: Any, context: Any) -> Any:
        with suppress(Exception):
            stored = self._path(signature, context).read_bytes()
            checksum, code = stored[:CHECKSUM_BYTES], stored[CHECKSUM_BYTES:]
            if checksum == hashlib.sha256(code).digest():
                context.refresh()
                return CompileResult._rebuild(context, *pickle.loads(code))
        compiling.add(self.name)
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        compiling.discard(self.name)
        with suppress(Exception):
            code = serialize.dumps(result._reduce())
            path = self._path(signature, result.target_context)
            path.parent.mkdir(parents=True, exist_ok=True)
            with atomic_write(path) as file:
                file.write(hashlib.sha256(code).digest() + code)

    def _path(self, signature: Any, context: Any) -> Path:
        target = (str(signature), context.codegen().magic_tuple(), numba.__version__, sys.version)
        variant = hashlib.sha256(repr(target).encode()).hexdigest()[:16]
        return kernel_folder(cache_folder()) / f"{self.name}-{variant}"


@cache
def kernel_folder(parent: Path) -> Path:
    """Return the folder of this version's kernels, and remove those of other versions."""
    folder = parent / f"kernels-{source_digest(Path(__file__).parents[2])}"
    for other in set(parent.glob("kernels-" + "[0-9a-f]" * 16)) - {folder}:
        shutil.rmtree(other, ignore_errors=True)
    remove_dead_drafts(parent)
    remove_dead_drafts(folder)
    return folder


def source_digest(root: Path) -> str:
    """Return a hash of `ai` and `game`: kernels also take constants from modules that hold none."""
    digest = hashlib.sha256()
    for path in sorted([*root.glob("ai/**/*.py"), *root.glob("game/**/*.py")]):
        if path.relative_to(root).as_posix() not in ORDINARY_PYTHON:
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
