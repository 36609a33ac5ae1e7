"""Runs a command, and turns what can go wrong into one line."""

import errno
import gc
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import nullcontext
from importlib import import_module

from game.words import gettext
from ui.core.desktop.jobs import (
    ERROR_STATUS,
    UNEXPECTED_STATUS,
    is_the_app,
    print_error,
    run_requested_function,
    set_up_streams,
)

YOUNG_OBJECTS = 50_000  # at Python's 700, start-up is a tenth garbage collection
INTERRUPTED, PIPE_CLOSED = 130, 141
INSTALL = "pip install -r requirements.txt"


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line, and return the exit status."""
    gc.set_threshold(YOUNG_OBJECTS)
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    set_up_streams()
    try:
        return run(sys.argv[1:] if arguments is None else arguments)
    except ModuleNotFoundError as error:
        if is_the_app():
            return log_unexpected(error)
        return refuse(
            gettext(
                "{library} is not installed. Run `{command}`.", library=error.name, command=INSTALL
            )
        )
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        silence_output()
        return PIPE_CLOSED
    except Exception as error:
        return log_unexpected(error)


def run(arguments: Sequence[str]) -> int:
    # These are imported here, so that `main` can name a library that is missing.
    from ai.player import PlayerError
    from ai.printable import printable_lines
    from game.errors import InputError, phrase_of
    from game.storage.files import cache_folder, remove_dead_drafts
    from ui.core.wording.languages import choose_stored_language

    try:
        choose_stored_language()
        options = parse(arguments)
        remove_dead_drafts(cache_folder())
        if not run_requested_function():
            run_command(options)
        if sys.stdout:
            sys.stdout.flush()
    except InputError as error:
        return refuse(printable_lines(phrase_of(error).translated()))
    except PlayerError as error:
        print_error(printable_lines(str(error)))
        return ERROR_STATUS
    except MemoryError:
        return refuse(gettext("There is not enough memory for this."))
    except BrokenPipeError:
        raise
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename:
            raise BrokenPipeError from None  # that is how Windows reports one
        silence_output()
        return refuse(
            printable_lines(f"{error.filename or 'cannot write'}: {error.strerror or error}")
        )
    return 0


def run_command(options: Namespace) -> None:
    from ui.tk.error_box import errors_shown

    module, function = options.command.split(":")
    has_a_window = module in ("launcher", "board") and not getattr(options, "text", False)
    with errors_shown(refusals_too=module == "launcher") if has_a_window else nullcontext():
        # Only the chosen command is imported: Tk, pygame and Numba must not meet needlessly.
        getattr(import_module(f"ui.commands.{module}"), function)(options)


def parse(arguments: Sequence[str]) -> Namespace:
    options = Namespace(command="launcher:launcher")
    if arguments:  # the launcher opens sooner with no parser
        from ui.commands.arguments import read_arguments

        read_arguments(arguments, options)
    return options


def refuse(message: str) -> int:
    """Print the message as one line, and return the exit status for it."""
    print_error(" ".join(message.splitlines()))
    return ERROR_STATUS


def log_unexpected(error: Exception) -> int:
    """Log the error, say where, and return the exit status for it."""
    from ui.core.desktop.error_log import LoggedError, log_error

    print_error(error if isinstance(error, LoggedError) else log_error(error))
    return UNEXPECTED_STATUS


def silence_output() -> None:
    """Discard output that cannot be written, or Python would fail again as it flushes at exit."""
    try:
        if sys.stdout:  # a Windows program with no console has none
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
