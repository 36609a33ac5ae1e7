"""Where compiled kernels are kept. Finding that needs no Numba, so a window can look there."""

import hashlib
import shutil
from collections.abc import Set
from functools import cache
from pathlib import Path

from game.storage.files import remove_dead_drafts

# Students edit these. No kernel takes anything from them, so an edit there needs no compiling.
ORDINARY_PYTHON = {"ai/montecarlo/method.py", "ai/montecarlo/playouts.py"}

# What the app brings along, so that it need not fill the cache first. Other installs have none.
PREBUILT = Path(__file__).parents[1] / "prebuilt"
NEEDS = "needs.txt"  # in a folder of prebuilt kernels: the CPU features that they use


@cache
def kernel_folder(parent: Path) -> Path:
    """Return the folder of this version's kernels, and remove those of other versions."""
    folder = parent / folder_name()
    for other in set(parent.glob("kernels-" + "[0-9a-f]" * 16)) - {folder}:
        shutil.rmtree(other, ignore_errors=True)
    remove_dead_drafts(parent)
    remove_dead_drafts(folder)
    return folder


def prebuilt_folder(cpu_features: Set[str]) -> Path | None:
    """Return the prebuilt kernels that make the most of a CPU with these features, if any."""
    lists = (PREBUILT / folder_name()).glob(f"*/{NEEDS}")
    needs = {file.parent: set(file.read_text().split()) for file in lists}
    usable = [folder for folder in needs if needs[folder] <= cpu_features]
    return max(usable, key=lambda folder: len(needs[folder]), default=None)


@cache
def folder_name() -> str:
    return f"kernels-{source_digest(Path(__file__).parents[2])}"


def source_digest(root: Path) -> str:
    """Return a hash of `ai` and `game`: kernels also take constants from modules that hold none."""
    digest = hashlib.sha256()
    for path in sorted([*root.glob("ai/**/*.py"), *root.glob("game/**/*.py")]):
        if path.relative_to(root).as_posix() not in ORDINARY_PYTHON:
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
