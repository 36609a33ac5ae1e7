"""The store, for as long as a command runs."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

from game.errors import InputError
from game.storage.store import LONG_WAIT, Store


def unsaved_message(store: Store) -> str:
    return f"the last moves could not be saved: {store.unsaved_cause}"


@contextmanager
def open_store(patience: float = LONG_WAIT) -> Iterator[Store]:
    with closing(Store(patience=patience)) as store:
        yield store
    if store.unsaved_cause:
        raise InputError(unsaved_message(store))
    if notice := store.take_notice():
        print(notice, file=sys.stderr)
