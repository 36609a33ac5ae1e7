"""What runs when no command is given: the launcher."""

from argparse import Namespace

from game.storage.store import SHORT_WAIT
from game.words import Phrase, paragraph
from ui.core.desktop.jobs import print_error
from ui.core.desktop.system import NO_TK
from ui.core.open_game.autosave import last_game, open_store


def launcher(_options: Namespace) -> None:
    with open_store(SHORT_WAIT) as store:
        try:
            import tkinter  # noqa: F401
        except ImportError:
            from ui.window import start as window

            # Translators: "it" is the launcher.
            print_error(paragraph(NO_TK, Phrase("Opening the board without it.")))
            window.play(store, last_game(store))
            return
        from ui.launcher.app import Launcher

        Launcher(store).run()
