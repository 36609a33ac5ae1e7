"""Compiles the AIs for the app, so that a player never waits for that.

The build cannot know the player's CPU, so it compiles for a few kinds, and the app takes the best
that fits. The build's own CPU may not be able to run them all. So the AIs first play here, which
shows the kernels that they need, and those are then only compiled for each kind.
"""

import os
import pickle
import platform
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from typing import Any

from ai import Coach, MonteCarlo
from ai.coach.network import load
from ai.kernels.compiler import DiskCache
from ai.kernels.folder import NEEDS, folder_name
from ai.montecarlo.insight import insight_into
from ai.registry import PLAYERS
from game import Game
from ui.core.players.preparing import LATE_COACH, make_a_move

# The features of the levels x86-64-v3 and x86-64-v4, by LLVM's names.
AVX2 = "sse3 ssse3 sse4.1 sse4.2 crc32 popcnt avx avx2 bmi bmi2 f16c fma lzcnt movbe"
AVX512 = f"{AVX2} avx512f avx512bw avx512cd avx512dq avx512vl"
X86_KINDS = {"any": "", "avx2": AVX2, "avx512": AVX512}

Needed = list[tuple[str, str, Any]]  # each kernel's module, name and types of arguments


def prebuild(prebuilt: Path) -> None:
    """Fill the folder with the kernels, and with the coach's weights unpacked."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
        os.environ["MC2048_CACHE"] = cache
        load(Coach().file)
        prebuilt.mkdir()
        for weights in Path(cache).glob("weights-*"):  # the expert's would be 270 MB more
            shutil.copy(weights, prebuilt)
        needed = pickle.dumps(needed_kernels())

        def compile_for(kind: str, features: str) -> None:
            folder, flags = prebuilt / folder_name() / kind, [f"+{f}" for f in features.split()]
            cpu = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ",".join(flags)}
            command = [sys.executable, "-m", __name__, str(folder)]
            own_cache = {"MC2048_CACHE": os.path.join(cache, kind)}
            subprocess.run(command, input=needed, env=os.environ | cpu | own_cache, check=True)
            (folder / NEEDS).write_text(" ".join(flags))

        kinds = X86_KINDS if platform.machine() in ("x86_64", "AMD64") else {"any": ""}
        with ThreadPoolExecutor() as pool:
            list(pool.map(compile_for, kinds, kinds.values()))
        del os.environ["MC2048_CACHE"]


def needed_kernels() -> Needed:
    """Let every AI play on every size, and return the kernels that this has used."""
    for entry in PLAYERS:
        for size in entry.sizes:
            make_a_move(entry.name, size)
            entry.build().choose(Game.new(size).board)
            list(insight_into(MonteCarlo(40), Game.new(size).board))
    make_a_move(*LATE_COACH)
    return [
        (module_name, name, signature)
        for module_name, module in list(sys.modules.items())
        if module_name.startswith("ai.")
        for name, value in vars(module).items()
        if isinstance(getattr(value, "_cache", None), DiskCache) and value.__module__ == module_name
        for signature in value.signatures
    ]


def compile_into(folder: Path, needed: Needed) -> None:
    for module, name, signature in needed:
        kernel = getattr(import_module(module), name)
        kernel.compile(signature)
        cache = kernel._cache
        cache.write(folder / cache.file_name(signature), kernel.overloads[signature])


if __name__ == "__main__":
    compile_into(Path(sys.argv[1]), pickle.load(sys.stdin.buffer))
