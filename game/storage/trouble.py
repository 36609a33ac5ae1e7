"""What a player is told when the store fails, and when it has been repaired."""

import errno
import json
import sqlite3
from typing import NamedTuple

from game.storage.connections import error_code
from game.storage.migrations import DamagedError, NewerStoreError
from game.storage.upgrading import OlderWindowError
from game.words import Phrase, PluralPhrase, joined

WAS_DAMAGED = Phrase("The file of your games was damaged.")
WAS_GONE = Phrase("The file of your games was deleted or emptied.")
PROGRESS_LOST = Phrase("Some of your settings, names, best scores or progress are lost.")
PROGRESS_FROM_COPY = Phrase(
    "Some of your settings, names or progress are as an automatic copy had them."
)


def cause_of(error: Exception) -> Phrase:
    """Return a sentence that says why a transaction failed."""
    code, system_code = error_code(error), getattr(error, "errno", None)
    if isinstance(error, OlderWindowError):
        return Phrase("A window of an older mc2048 is open, so close that one first.")
    if isinstance(error, DamagedError):
        return Phrase("The file of your games is damaged, and cannot be repaired just now.")
    if isinstance(error, NewerStoreError):
        return Phrase("The file of your games is from a newer mc2048, and is left alone.")
    if code == sqlite3.SQLITE_BUSY:
        return Phrase("Another program has locked the file of your games.")
    if code == sqlite3.SQLITE_FULL or system_code in (errno.ENOSPC, errno.EDQUOT):
        return Phrase("The disk is full.")
    if code == sqlite3.SQLITE_READONLY or system_code == errno.EROFS:
        return Phrase("The file of your games, or its folder, is read-only.")
    # Translators: the cause is in the words of the operating system or the database.
    return Phrase(
        "The system reports: {cause}.", cause=getattr(error, "strerror", None) or str(error)
    )


class DamageReport(NamedTuple):
    """What a repair has saved. The store keeps this as JSON, until a window has shown it."""

    whole: int  # these four count the games of each `Fate`
    earlier: int
    position: int
    lost: int
    knows_all_games: bool
    is_progress_damaged: bool
    has_copy: bool
    kept_as: str = ""  # the damaged file's new name, unless it was empty

    def as_json(self) -> str:
        return json.dumps(self._asdict())

    def paragraphs(self) -> list[Phrase]:
        fates = self._fates()
        sentences = [WAS_DAMAGED if self.kept_as else WAS_GONE, *fates]
        if not self.knows_all_games:
            no_other = Phrase("No other game could be read.")
            sentences.append(no_other if fates else Phrase("No game could be read from it."))
        if self.is_progress_damaged:
            sentences.append(PROGRESS_FROM_COPY if self.has_copy else PROGRESS_LOST)
        kept = Phrase("The damaged file is kept as {name}.", name=self.kept_as)
        return list(filter(None, [joined(sentences), kept if self.kept_as else None]))

    def _fates(self) -> list[Phrase]:
        fates = [
            # Translators: here and below, to save a game is to rescue it from a damaged file.
            PluralPhrase("{count} game was saved.", "{count} games were saved.", self.whole),
            PluralPhrase(
                "{count} game is back from an automatic copy, without any later moves.",
                "{count} games are back from an automatic copy, without any later moves.",
                self.earlier,
            ),
            PluralPhrase(
                "{count} game has lost its moves, but keeps its board and score.",
                "{count} games have lost their moves, but keep their boards and scores.",
                self.position,
            ),
            PluralPhrase(
                "{count} game could not be saved.", "{count} games could not be saved.", self.lost
            ),
        ]
        return [fate for fate in fates if fate.count > 0]


def paragraphs_of(stored_report: str) -> list[Phrase]:
    try:
        return DamageReport(**json.loads(stored_report)).paragraphs()
    except (ValueError, TypeError):  # the report itself has been damaged since
        return [WAS_DAMAGED]
