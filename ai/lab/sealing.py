"""Makes saved games unreadable while a tournament runs, since they tell the tiles to come.

The key is in the data folder, so that a tournament that was killed can go on. This is a guard for
fair play: a player that sets out to read the user's own files can find the key there too.
"""

import hashlib
import secrets
from pathlib import Path

from game.errors import InputError
from game.storage.files import atomic_write, data_folder

TITLE = b"mc2048-sealed 1\n"
KEY_NAME = "tournament.key"
KEY_BYTES, SALT_BYTES = 32, 16


class Seal:
    def __init__(self) -> None:
        file = data_folder() / KEY_NAME
        if not file.exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            with atomic_write(file) as draft:
                draft.write(secrets.token_bytes(KEY_BYTES))
        self._key = file.read_bytes()
        self._header = TITLE + hashlib.sha256(self._key).digest()

    def close(self, data: bytes) -> bytes:
        salt = secrets.token_bytes(SALT_BYTES)
        return self._header + salt + self._masked(data, salt)

    def open(self, file: Path) -> bytes:
        """Return what a sealed file holds, which is nothing if a power cut has emptied it."""
        data, start = file.read_bytes(), len(self._header) + SALT_BYTES
        if not data.strip(b"\0"):
            return b""
        if not data.startswith(self._header):
            raise InputError(
                f"{file} is of a tournament that was killed on another computer or account, which "
                f"has its {KEY_NAME}. Run the command there again, or --save to a new folder"
            )
        return self._masked(data[start:], data[len(self._header) : start])

    def _masked(self, data: bytes, salt: bytes) -> bytes:
        mask = hashlib.shake_256(self._key + salt).digest(len(data))
        return (int.from_bytes(data) ^ int.from_bytes(mask)).to_bytes(len(data))
