"""Compiles kernels with Numba, and keeps the machine code between runs.

Numba's own disk cache misses changes in imported functions, fails on a damaged file and
lets two processes overwrite each other's entries. This one has a checksummed file for each
kernel, in a folder named after the source of them all.
"""

import hashlib
import importlib
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.extending import register_jitable

import ai.kernels.progress  # noqa: F401  # it starts to follow Numba
from ai.kernels.folder import kernel_folder, prebuilt_folder
from game.storage.files import atomic_write, cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels allocate nothing, so they need no reference counts; nor do they divide by zero.
# C never calls them, and a wrapper for that would take a tenth of the compiling.
OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
CHECKSUM_BYTES = 32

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
        for path in self._places(signature, context):
            with suppress(Exception):
                stored = path.read_bytes()
                checksum, code = stored[:CHECKSUM_BYTES], stored[CHECKSUM_BYTES:]
                if checksum == hashlib.sha256(code).digest():
                    context.refresh()
                    return CompileResult._rebuild(context, *pickle.loads(code))
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(Exception):
            self.write(self._path(signature, result.target_context), result)

    def write(self, path: Path, result: Any) -> None:
        code = serialize.dumps(result._reduce())
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(path) as file:
            file.write(hashlib.sha256(code).digest() + code)

    def file_name(self, signature: Any, cpu: object = None) -> str:
        """Return the name of the kernel's file. A prebuilt one is for no one CPU."""
        target = (str(signature), cpu, numba.__version__, sys.version)
        return f"{self.name}-{hashlib.sha256(repr(target).encode()).hexdigest()[:16]}"

    def _path(self, signature: Any, context: Any) -> Path:
        cpu = context.codegen().magic_tuple()
        return kernel_folder(cache_folder()) / self.file_name(signature, cpu)

    def _places(self, signature: Any, context: Any) -> Iterator[Path]:
        with suppress(OSError):
            yield self._path(signature, context)
        _system, _cpu, features = context.codegen().magic_tuple()
        with suppress(OSError):
            if folder := prebuilt_folder(set(features.split(","))):
                yield folder / self.file_name(signature)
