"""The folder of `--save`: a record of each game, from which a run that was stopped goes on.

FOLDER/.seed                 the first seeds that were drawn
FOLDER/ada/.player           the fingerprint of what played the games beside it
FOLDER/ada/game-0001.json    a record, which is game-0001.sealed while a tournament runs
FOLDER/.earlier/ada 1f0c…/   the games from before a change to the player or the settings
"""

import json
import os
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from ai.lab.games import Forfeit, PlayedGame, Result
from ai.lab.sealing import Seal
from game import Board
from game.errors import InputError, check_range
from game.seeds import SEEDS
from game.storage.files import atomic_write, remove_dead_drafts
from game.storage.locks import holding, is_held

FORMAT, VERSION = "mc2048-save", 1
SEED, PLAYER, EARLIER, LOCK = ".seed", ".player", ".earlier", ".lock"
GAMES, SEALED, PART = "game-[0-9]*", ".sealed", ".part"


class SaveFolder:
    def __init__(self, path: Path) -> None:
        self.path, self.is_sealed = path, False
        self.changed: list[str] = []  # the players whose earlier games were set aside

    @cached_property
    def _seal(self) -> Seal:
        return Seal()

    def first_seed(self, command: str, draw: Callable[[], int]) -> int:
        """Return the seed that was drawn for this command here, so that its games come again."""
        file = self.path / SEED
        seeds = {} if (data := self.read(file)) is None else value_in(data, "seeds", dict, file)
        if command not in seeds:  # A tournament must not take the seed that `simulate` has shown.
            seeds[command] = draw()
            self.write(file, marked(seeds=seeds))
        return check_range(f"the seed in {file}", seeds[command], SEEDS)

    def others(self, names: Collection[str]) -> list[str]:
        """Return the players' folders that have none of these names."""
        return sorted({mark.parent.name for mark in self.path.glob(f"*/{PLAYER}")} - set(names))

    def games_of(self, name: str, label: str, fingerprint: str, first_seed: int) -> "SavedGames":
        """Return the games under this name. Any with another fingerprint are first set aside."""
        folder, earlier = self.path / name, self.path / EARLIER
        if (mark := folder / PLAYER).exists():
            if (before := value_in(mark.read_bytes(), "fingerprint", str, mark)) != fingerprint:
                earlier.mkdir(exist_ok=True)
                folder.rename(earlier / f"{name} {before}")
                self.changed.append(label)
        elif folder.exists() and (folder.is_file() or any(folder.glob("[!.]*"))):
            raise InputError(f"{folder} is in the way, and not of --save; name another folder")
        if not folder.exists() and (same := earlier / f"{name} {fingerprint}").exists():
            same.rename(folder)
        if not mark.exists():
            folder.mkdir(exist_ok=True)
            with atomic_write(mark) as file:
                file.write(marked(fingerprint=fingerprint))
        return SavedGames(self, folder, label, first_seed)

    def read(self, file: Path) -> bytes | None:
        try:
            return (
                self._seal.open(file.with_suffix(SEALED)) if self.is_sealed else file.read_bytes()
            )
        except FileNotFoundError:
            return None

    def write(self, file: Path, data: bytes) -> None:
        target = file.with_suffix(SEALED) if self.is_sealed else file
        data = self._seal.close(data) if self.is_sealed else data
        if file.name == SEED:
            with atomic_write(target) as draft:
                draft.write(data)
        else:  # A game that a power cut loses is played again, so none waits for the disk.
            (part := target.with_name(PART)).write_bytes(data)
            part.replace(target)

    def set_sealed(self, is_sealed: bool) -> None:
        """Seal or open every game and the seed, also those that a kill has left in between."""
        self.is_sealed = is_sealed
        marks = [*self.path.glob(f"*/{PLAYER}"), *self.path.glob(f"{EARLIER}/*/{PLAYER}")]
        remove_dead_drafts(self.path)
        for mark in marks:
            mark.with_name(PART).unlink(missing_ok=True)
        suffix = ".json" if is_sealed else SEALED
        games = (file.with_suffix(".json") for m in marks for file in m.parent.glob(GAMES + suffix))
        for file in [self.path / SEED, *games]:
            other = file if is_sealed else file.with_suffix(SEALED)
            if other.exists():
                self.write(file, other.read_bytes() if is_sealed else self._seal.open(other))
                other.unlink()


class SavedGames:
    """One player's games in a SaveFolder."""

    def __init__(self, save: SaveFolder, folder: Path, label: str, first_seed: int) -> None:
        self._save, self._folder, self._label, self._first_seed = save, folder, label, first_seed
        self.found = 0  # how many games `find` has given

    def find(self, seed: int) -> PlayedGame | None:
        """Return the game with this seed, or None if it is missing or damaged."""
        data = self._save.read(self._file_of(seed))
        try:
            record = json.loads(data or "")
            saved = record["result"]
            result = Result(record["seed"], *(saved[name] for name in Result._fields[1:]))
            board = Board(saved["rows"], fours=saved["fours"])
            forfeit = saved["forfeit"] and Forfeit(**saved["forfeit"])
        except (ValueError, LookupError, TypeError):
            return None
        if result.seed != seed:
            return None
        self.found += 1
        return PlayedGame(result, board, forfeit)

    def keep(self, game: PlayedGame) -> None:
        """Write the game. One with no record was found here, or never began, and is left out."""
        if game.record:
            result = {name: getattr(game.result, name) for name in Result._fields[1:]}
            result |= {"rows": game.board.rows, "fours": game.board.fours}
            result["forfeit"] = game.forfeit and game.forfeit._asdict()
            record = game.record | {"player": self._label, "result": result}
            self._save.write(self._file_of(game.result.seed), json.dumps(record).encode())

    def _file_of(self, seed: int) -> Path:
        return self._folder / f"game-{seed - self._first_seed + 1:04}.json"


@contextmanager
def open_save(path: Path, is_sealed: bool = False) -> Iterator[SaveFolder]:
    """Yield the folder, which no other run may use meanwhile. Afterwards its games are readable."""
    if os.path.isfile(path):
        raise InputError(f"--save takes a folder, and {path} is a file")
    path.mkdir(parents=True, exist_ok=True)
    if is_held(path / LOCK):
        raise InputError(f"another run is saving to {path}")
    with holding(path / LOCK):
        save = SaveFolder(path)
        if (seed := path / f"{SEED}{SEALED}").exists():
            Seal().open(seed)  # It refuses another's folder, before anything in it is changed.
        try:
            save.set_sealed(is_sealed)
            yield save
        finally:
            save.set_sealed(False)


def marked(**values: object) -> bytes:
    return json.dumps({"format": FORMAT, "version": VERSION, **values}).encode()


def value_in(data: bytes, key: str, kind: type, file: Path) -> Any:
    try:
        values = json.loads(data)
        if (values["format"], values["version"]) == (FORMAT, VERSION) and type(values[key]) is kind:
            return values[key]
    except (ValueError, LookupError, TypeError):
        pass
    raise InputError(f"{file} is damaged, or of a later mc2048; --save to a new folder")
