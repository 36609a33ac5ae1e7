"""A player or a playout that the user has named, as in `mine.py:Mine`.

A file's source travels with its name, so a worker needs no copy, and all play the same version.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from ai.own.modules import module_of, source_of
from ai.own.tracebacks import as_player_error, is_a_plain_refusal
from ai.player import Decision, Player, seeded
from game import Board
from game.errors import InputError

REFERENCE = re.compile(r"(.+):([^\W\d]\w*)")  # the last colon, since a drive letter has one


@dataclass(frozen=True)
class OwnCode:
    reference: str
    place: str  # a file's whole path, or a module's name
    name: str
    source: str | None = field(repr=False)  # None for a module

    @classmethod
    def named(cls, reference: str) -> Self:
        """Find the code that this reference names, without running it."""
        place, _, name = reference.rpartition(":")
        if not place.lower().endswith(".py") and all(map(str.isidentifier, place.split("."))):
            return cls(reference, place, name, None)
        path = os.path.abspath(os.path.expanduser(place))
        return cls(reference, path, name, source_of(path))

    def load(self) -> Any:
        with self.running():
            module = module_of(self.place, self.source)
            if not hasattr(module, self.name):
                raise InputError(f"{self.place} has nothing named {self.name}")
        return getattr(module, self.name)

    def __call__(self, *arguments: object) -> Any:
        return self.load()(*arguments)

    @contextmanager
    def running(self) -> Iterator[None]:
        """Turn an error in this block into a PlayerError, with only the user's traceback."""
        try:
            yield
        except (Exception, SystemExit) as error:
            if is_a_plain_refusal(error):
                raise
            raise as_player_error(error, self.reference) from None


@dataclass
class OwnPlayer:
    """Stands for the user's player: a class that needs no arguments, or an instance of one."""

    code: OwnCode
    seed: int = 0

    @property
    def name(self) -> str:
        return self.code.reference

    @cached_property
    def player(self) -> Player:
        return self.build()

    def build(self) -> Player:
        found = self.code.load()
        if not hasattr(found, "choose"):
            raise InputError(f"{self.name} is no player: it needs a method choose(board)")
        with self.code.running():
            return seeded(found() if isinstance(found, type) else deepcopy(found), self.seed)

    def choose(self, board: Board) -> Decision:
        with self.code.running():
            return self.player.choose(board)


def own_player(reference: str) -> OwnPlayer:
    """Return the player of this name. It is built once here, so that a mistake shows at once."""
    (player := OwnPlayer(OwnCode.named(reference))).build()
    return player


def own_playout(reference: str) -> OwnCode:
    if not callable((code := OwnCode.named(reference)).load()):
        raise InputError(f"{reference} is no playout, which is a function of (board, rng)")
    return code
