"""Closes the window, but asks first if that would lose moves."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.errors import InputError
from game.words import Phrase
from ui.core.desktop.jobs import Job, start_function
from ui.core.open_game.autosave import write_elsewhere
from ui.opening import ask_for_file
from ui.window.context import Context
from ui.window.view.dialogs import unsaved_question
from ui.window.view.scene import Dialog

SUGGESTED_NAME = "2048-game.json"
NO_DIALOG = Phrase("The Save dialog cannot start.")


class Closing:
    def __init__(self, context: Context) -> None:
        self.autosave, self.store = context.autosave, context.store
        self.is_done = False
        self._file_dialog: Job | None = None

    def close_or_ask(self) -> Callable[[], Dialog] | None:
        """Let the window close if every move is stored. Otherwise return what to ask."""
        self.autosave.flush()
        self.store.write_pending()
        cause = self.store.unsaved_cause
        self.is_done = cause is None
        return partial(unsaved_question, cause, len(self.store.unsaved_games)) if cause else None

    def close_anyway(self) -> None:
        self.autosave.flush()
        for game in self.store.unsaved_games:
            self.store.give_up(game)
        self.is_done = True

    def choose_file(self) -> None:
        try:
            self._file_dialog = self._file_dialog or start_function(ask_for_file, SUGGESTED_NAME)
        except OSError:
            raise InputError(NO_DIALOG) from None

    def write_chosen_file(self) -> bool:
        """Once a file has been chosen, write the latest unsaved game there, and return True."""
        if not (dialog := self._file_dialog):
            return False
        is_running, paths = dialog.is_running, dialog.take_messages()
        if paths or not is_running:  # its end can take seconds, while the store is locked
            self._file_dialog = None
        if dialog.failure and not paths:
            raise InputError(NO_DIALOG)
        if paths and self.store.unsaved_games:
            write_elsewhere(self.store, Path(paths[0]))
        return bool(paths)
