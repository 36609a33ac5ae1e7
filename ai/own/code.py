"""A player or a playout that the user has named, as in `mine.py:Mine`.

A file's source travels with its name, so a worker needs no copy, and all play the same version.
"""

import inspect
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from ai.own.modules import NEIGHBOURS, module_of, source_of
from ai.own.tracebacks import as_player_error, is_a_plain_refusal, own_frames
from ai.player import Decision, Player, plain_attributes, seeded
from game import Board
from game.errors import InputError

REFERENCE = re.compile(r"(.+):([^\W\d]\w*)")  # the last colon, since a drive letter has one
OUR_PACKAGES = ("ai", "game", "ui")


@dataclass(frozen=True)
class OwnCode:
    reference: str
    place: str  # a file's whole path, or a module's name
    name: str
    source: str | None = field(repr=False)  # None for a module
    folder: str  # whose files it may import

    @classmethod
    def named(cls, reference: str) -> Self:
        """Find the code that this reference names, without running it."""
        place, _, name = reference.rpartition(":")
        if not place.lower().endswith(".py") and all(map(str.isidentifier, place.split("."))):
            return cls(reference, place, name, None, os.getcwd())
        path = os.path.abspath(os.path.expanduser(place))
        return cls(reference, path, name, source_of(path), os.path.dirname(path))

    def load(self) -> Any:
        with self.running():
            module = module_of(self.place, self.source, self.folder)
            if not hasattr(module, self.name):
                raise InputError(f"{self.place} has nothing named {self.name}")
        return getattr(module, self.name)

    def __call__(self, *arguments: object) -> Any:
        return self.load()(*arguments)

    def takes(self, names: Iterable[str]) -> list[str]:
        """Return those of these parameters that the class takes. An object takes none."""
        if not (names := list(names)) or not isinstance(found := self.load(), type):
            return []
        parameters = inspect.signature(found).parameters
        takes_any = any(each.kind is each.VAR_KEYWORD for each in parameters.values())
        return [name for name in names if takes_any or name in parameters]

    @contextmanager
    def running(self) -> Iterator[None]:
        """Run the user's code in this block. An error becomes a PlayerError with their lines."""
        NEIGHBOURS.switch_to(self.folder)
        try:
            yield
        except (Exception, SystemExit) as error:
            if is_a_plain_refusal(error):
                raise
            if isinstance(error, ImportError | AttributeError):
                self._note_clash(error)
            if isinstance(error, TypeError):
                note_time_limit(error)
            raise as_player_error(error, self.reference) from None

    def _note_clash(self, error: Exception) -> None:
        """Explain an import that got one of our packages, where the user meant their own file."""
        for name in OUR_PACKAGES:
            file = os.path.join(self.folder, f"{name}.py")
            if f"'{name}'" in str(error) and os.path.isfile(file):
                error.add_note(f"mc2048 has a package named {name}, so rename {file}.")


def note_time_limit(error: TypeError) -> None:
    lines = [frame.line or "" for frame in own_frames(error)]
    if "NoneType" in str(error) and any("time_limit" in line for line in lines):
        error.add_note(
            "Only a tournament sets time_limit. Give your class one for everywhere else, "
            "such as time_limit = 0.1"
        )


@dataclass
class OwnPlayer:
    """Stands for the user's player: a class with its parameters, or an instance of one."""

    code: OwnCode
    seed: int = 0
    parameters: dict[str, Any] = field(default_factory=dict)
    attributes: dict[str, Any] = field(default_factory=dict)  # its plain numbers and texts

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
        self._check_parameters(found)
        with self.code.running():
            made = (
                found(**deepcopy(self.parameters)) if isinstance(found, type) else deepcopy(found)
            )
            return seeded(made, self.seed)

    def _check_parameters(self, found: Any) -> None:
        if not isinstance(found, type):
            return
        signature = inspect.signature(found)
        try:
            signature.bind(**self.parameters)
        except TypeError as error:
            takes = ", ".join(signature.parameters) or "none"
            advice = "Give parameters with --set NAME=VALUE"
            raise InputError(f"{self.name}: {error}. {advice}; it takes {takes}") from None

    def choose(self, board: Board) -> Decision:
        with self.code.running():
            return self.player.choose(board)


def own_player(reference: str, /, **parameters: object) -> OwnPlayer:
    """Return the player of this name. It is built once here, so that a mistake shows at once."""
    player = OwnPlayer(OwnCode.named(reference), parameters=parameters)
    player.attributes = plain_attributes(player.build())
    return player


def own_playout(reference: str) -> OwnCode:
    if not callable((code := OwnCode.named(reference)).load()):
        raise InputError(f"{reference} is no playout, which is a function of (board, rng)")
    return code
