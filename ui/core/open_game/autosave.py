"""Keeps the player's games stored: opens the store, saves every move, and reports failures."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from game import Game
from game.errors import InputError
from game.formats.record import write_record
from game.storage.files import atomic_write
from game.storage.store import LONG_WAIT, Store
from game.words import Phrase, joined, paragraph
from ui.core.open_game.session import Event, Helped, Moved, Opened, Rewound

RETRY_SECONDS = 0.3
NOT_SAVED = Phrase("The last moves could not be saved.")


class Autosave:
    """Stores every move before it is drawn, and keeps trying when that fails."""

    def __init__(self, store: Store, clock: Callable[[], float]) -> None:
        self.store, self.clock = store, clock
        self._moved_by_ai: Game | None = None  # at full speed, a frame's moves share one write
        self._tried = clock()

    def on_event(self, event: Event) -> None:
        match event:
            case Helped(game) if self.store.has(game) or game.day:
                self.store.save(game)
            case Moved(game, by_hand=False):
                self._moved_by_ai = game
            case Moved(game):
                self.flush()
                self.store.save(game)
            case Rewound(game):  # undo does not make a watched game the player's
                self.flush()
                self.store.save(game, self.store.is_played_by_hand(game))
            case Opened(game, _, is_resumed):
                self.flush()
                if is_resumed and self._is_the_players(game) and not game.board.is_over:
                    self.store.save(game)  # going back makes it the one to resume

    def flush(self) -> None:
        if self._moved_by_ai:
            self.store.save(self._moved_by_ai, by_hand=False)
            self._moved_by_ai = None

    def tick(self) -> None:
        """Store the AI's moves and retry what failed. Call this before every frame."""
        self.flush()
        if self.clock() - self._tried >= RETRY_SECONDS:
            self._tried = self.clock()
            self.store.write_pending()

    def _is_the_players(self, game: Game) -> bool:
        is_begun = game.moves > 0 or self.store.has(game)
        return is_begun if game.kind.has_best_score else self.store.is_played_by_hand(game)


def write_elsewhere(store: Store, path: Path) -> None:
    """Write the latest unsaved game as a record, which the store then need not keep."""
    game = store.unsaved_games[0]
    try:
        with atomic_write(path) as file:
            file.write(f"{write_record(game)}\n".encode())
    except OSError as error:
        raise InputError(
            # Translators: the cause is in the operating system's words.
            Phrase("Cannot write {file}: {cause}.", file=str(path), cause=error.strerror)
        ) from None
    store.give_up(game)


def unsaved_message(store: Store) -> str:
    """Return what to say of a closed store that could not save everything, or else nothing."""
    cause = store.unsaved_cause
    return paragraph(NOT_SAVED, cause) if cause else ""


@contextmanager
def open_store(lock_seconds: float = LONG_WAIT) -> Iterator[Store]:
    """Keep the store open for a command, and report any trouble with it afterwards."""
    with closing(Store(lock_seconds=lock_seconds)) as store:
        try:
            yield store
        finally:
            for part in store.take_damage_report():
                print(part.translated(), file=sys.stderr)
    if cause := store.unsaved_cause:
        raise InputError(joined([NOT_SAVED, cause]))
    if notice := store.take_notice():
        print(notice.translated(), file=sys.stderr)


def last_game(store: Store) -> Game:
    """Return the game to resume, or else a new one."""
    last = store.last_played()
    return (store.load(last.id) if last else None) or Game.new()
