"""The one kind of error that is the user's to mend, and the checks that raise it."""

from numbers import Integral

from game.words import Phrase

MEGABYTE = 2**20


class InputError(ValueError):
    """Something we were given cannot be used. The message is one line that names the cause.

    Give it a `Phrase` of whole sentences if a player can meet it. Its `str` stays English.
    """


def phrase_of(error: BaseException) -> Phrase:
    """Return the error's message, to be shown to a player."""
    message = error.args[0] if error.args else None
    return message if isinstance(message, Phrase) else Phrase("{text}", text=str(error))


class DamagedGameError(InputError):
    """A game's stored turns break the rules, so they were changed after they were played."""


def quoted(value: object) -> str:
    """Return a user's value as text that is short and printable enough for a message."""
    text = " ".join(repr(value).splitlines())
    return text if len(text) <= 40 else text[:37] + "..."


def check_range(name: str, value: object, allowed: range) -> int:
    """Return the value as a plain int, even if it is NumPy's. Raise unless it is allowed.

    The message is in English, for whoever gave the value to a command or a function.
    """
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) not in allowed:
        raise InputError(
            f"{name} must be a whole number from {allowed[0]:,} to {allowed[-1]:,}, "
            f"not {quoted(value)}"
        )
    return int(value)


def check_length(length: int, limit: int) -> None:
    if length > limit:
        raise InputError(
            Phrase("This is larger than {limit} MB, so it is not read.", limit=limit // MEGABYTE)
        )
