"""The files that a command writes. None costs an earlier file, and no result is lost on the way."""

import os
import sys
import tempfile
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from ai.lab.files import copy_permissions, is_a_stream
from ai.printable import printable
from game.errors import InputError
from game.storage.files import data_folder
from ui import charts

Write = Callable[[Path], object]  # writes the whole file there, or else nothing


class Output:
    """A file that the user has asked for. Making one checks that it can be written."""

    def __init__(self, path: Path) -> None:
        check_writable(path)
        self.path, self._has_begun = path, False
        self.has_earlier = os.path.isfile(path) and not is_a_stream(path)
        # Where the results go while they are not whole.
        self.unfinished = unused_name(path, "unfinished") if self.has_earlier else path

    def save(self, write: Write, is_whole: bool = True) -> None:
        """Write the file. If that fails, write it somewhere else, and raise InputError."""
        target = self.path if is_whole else self.unfinished
        try:
            write(target)
        except BrokenPipeError:
            raise
        except OSError as error:
            self._rescue(write, target)
            raise InputError(f"cannot write {target}: {error.strerror}") from None
        if self.has_earlier and is_whole:
            self.discard_unfinished()
        elif self.has_earlier:
            tell(f"{self.path} is as it was. The results so far are in {self.unfinished}.")

    def _rescue(self, write: Write, target: Path) -> None:
        for path in other_places(target):
            with suppress(OSError):
                write(path)
                tell(f"What was meant for {target} is saved as {path}.")
                if self.has_earlier:
                    self.discard_unfinished()
                return

    def begin_unfinished(self) -> None:
        """Make the file for the results so far. It is as private as the earlier one."""
        if not is_a_stream(self.path):
            self.unfinished.touch()
            self._has_begun = True
            copy_permissions(self.path, self.unfinished)

    def discard_unfinished(self) -> None:
        if self._has_begun:
            with suppress(OSError):
                self.unfinished.resolve().unlink()


def paths_written(options: Namespace) -> list[Path]:
    paths = (vars(options).get(name) for name in ("csv", "plot", "save", "report"))
    return [path for path in paths if path]


def csv_and_plot(options: Namespace) -> tuple[Output | None, Output | None]:
    """Return the outputs of --csv and --plot, or refuse them before any game is played."""
    csv, plot = (Output(path) if path else None for path in (options.csv, options.plot))
    if csv and csv.path.suffix.lower() == ".py":  # as after `--csv *.py`
        raise InputError(f"--csv would write over {csv.path}; give it a name such as results.csv")
    if plot:
        charts.check_format(plot.path)
    if csv and plot and csv.path.resolve() == plot.path.resolve():
        raise InputError("--csv and --plot name the same file")
    return csv, plot


def check_writable(path: Path) -> None:
    """Raise InputError if the file cannot be written. It is neither changed nor made."""
    if is_a_stream(path):  # opening a pipe to try it would tell its reader that all is said
        return
    target = Path(os.path.realpath(path))
    try:
        existed = os.path.lexists(target)
        target.open("ab").close()
        if not existed:
            target.unlink()
        # The new file is first a draft with a longer name, beside the old one.
        tempfile.NamedTemporaryFile(dir=target.parent, prefix=target.name + 15 * "_").close()
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def check_folder(folder: Path) -> None:
    """Make the folder if need be, and raise InputError if no file can be written in it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.NamedTemporaryFile(dir=folder).close()
    except OSError as error:
        raise InputError(f"cannot write to the folder {folder}: {error.strerror}") from None


def unused_name(path: Path, mark: str) -> Path:
    """Return a name beside this one that no file has, such as `games.unfinished-2.csv`."""
    names = (path.with_stem(f"{path.stem}.{mark}{f'-{n}' if n > 1 else ''}") for n in count(1))
    return next(name for name in names if not os.path.lexists(name))


def other_places(path: Path) -> Iterator[Path]:
    """Yield a name beside the file, which may only be open in Excel, and one in our own folder."""
    if not is_a_stream(path):
        yield unused_name(path, "new")
    with suppress(OSError):
        data_folder().mkdir(parents=True, exist_ok=True)
        yield unused_name(data_folder() / path.name, "new")


def tell(note: str) -> None:
    print(printable(note), file=sys.stderr)
