"""Runs a command, and turns what can go wrong into one line."""

import errno
import gc
import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from importlib import import_module

YOUNG_OBJECTS = 50_000  # at Python's 700, start-up is a tenth garbage collection
BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


def main(arguments: Sequence[str] | None = None) -> int:
    gc.set_threshold(YOUNG_OBJECTS)
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows code page lacks many characters
            stream.reconfigure(errors="replace")
    try:
        return run(arguments)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        silence_output()
        return PIPE_CLOSED


def run(arguments: Sequence[str] | None) -> int:
    try:
        from ai.player import PlayerError
        from game.errors import InputError
        from game.storage.files import cache_folder, remove_dead_drafts
    except ModuleNotFoundError as error:
        return lacking(error)
    try:
        options = options_in(sys.argv[1:] if arguments is None else arguments)
        remove_dead_drafts(cache_folder())
        # Only the chosen command is imported: Tk, pygame and Numba must not meet needlessly.
        module, function = options.command.split(":")
        getattr(import_module(f"ui.commands.{module}"), function)(options)
        if sys.stdout:
            sys.stdout.flush()
    except InputError as error:
        return refuse(str(error))
    except PlayerError as error:
        print("mc2048:", error, file=sys.stderr)
        return BAD_INPUT
    except ModuleNotFoundError as error:
        return lacking(error)
    except MemoryError:
        return refuse("there is not enough memory for this")
    except BrokenPipeError:
        raise
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename:
            raise BrokenPipeError from None  # that is how Windows reports one
        silence_output()
        return refuse(f"{error.filename or 'cannot write'}: {error.strerror or error}")
    return 0


def options_in(arguments: Sequence[str]) -> Namespace:
    options = Namespace(command="launcher:launcher")
    if arguments:  # the launcher opens sooner with no parser
        from ui.commands.arguments import make_parser

        make_parser().parse_args(arguments, options)
    return options


def lacking(error: ModuleNotFoundError) -> int:
    return refuse(f"{error.name} is not installed; run pip install -r requirements.txt")


def refuse(message: str) -> int:
    print("mc2048:", *message.splitlines(), file=sys.stderr)
    return BAD_INPUT


def silence_output() -> None:
    """Or Python would meet the same failure again when it flushes at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
