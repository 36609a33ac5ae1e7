"""No command: the launcher."""

import sys
from argparse import Namespace

from game.storage.store import SHORT_WAIT
from ui.commands.inputs import open_store
from ui.core.desktop import NO_TK


def launcher(_options: Namespace) -> None:
    with open_store(SHORT_WAIT) as store:
        try:
            import tkinter  # noqa: F401
        except ImportError:
            from ui.commands.board import last_game, open_board

            print(f"mc2048: {NO_TK}", file=sys.stderr)
            open_board(store, last_game(store))
            return
        from ui.launcher.app import Launcher

        Launcher(store).run()
