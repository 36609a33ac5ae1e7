"""Our entry in Linux's applications menu: a file in freedesktop.org's Desktop Entry format."""

import re
from pathlib import Path

import platformdirs

from game.storage.files import APP_NAME, atomic_write
from game.words import gettext
from ui.core.desktop.jobs import this_program
from ui.core.themes import ICON

ENTRY = """\
[Desktop Entry]
Type=Application
Name={name}
GenericName=2048
Comment={comment}
Exec={command}
TryExec={program}
Icon={icon}
Categories=Game;LogicGame;
Keywords=2048;puzzle;tiles;
StartupWMClass={name}
"""


def entry_path() -> Path:
    return platformdirs.user_data_path("applications") / f"{APP_NAME}.desktop"


def is_in_menu() -> bool:
    """Return whether the menu starts this very copy. After its folder has moved, it does not."""
    try:
        return encoded(f"\nExec={escaped(command())}\n") in entry_path().read_bytes()
    except OSError:
        return False


def add_to_menu() -> None:
    entry_path().parent.mkdir(parents=True, exist_ok=True)
    with atomic_write(entry_path()) as file:
        file.write(entry())


def remove_from_menu() -> None:
    entry_path().unlink(missing_ok=True)


def entry() -> bytes:
    program, _ = this_program()
    # Translators: this describes the game in the desktop's menu of applications.
    comment = gettext("Play 2048, get better at it, and watch an AI play")
    values = {"comment": comment, "command": command(), "program": program[0], "icon": str(ICON)}
    return encoded(ENTRY.format(name=APP_NAME, **{key: escaped(values[key]) for key in values}))


def command() -> str:
    program, variables = this_program()
    # A menu looks for the first word before it undoes the %% in it, so that is never a path.
    settings = ["env", *(f"{name}={value}" for name, value in variables.items())]
    # A shell starts the program, because env would take a path with = in it for a variable.
    return " ".join(map(quoted_word, [*settings, "sh", "-c", 'exec "$0" "$@"', *program]))


def encoded(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def quoted_word(word: str) -> str:
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%") + '"'


def escaped(value: str) -> str:
    return value.replace("\\", "\\\\").replace("\n", "\\n")
