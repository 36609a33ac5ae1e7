"""The one kind of error that is the user's to mend."""


class InputError(ValueError):
    """Something we were given cannot be used. The message is one line that names the cause."""


def quoted(value: object) -> str:
    """A user's value, made short and printable enough for a message."""
    text = repr(value)
    return text if len(text) <= 40 else text[:37] + "..."


def check_range(name: str, value: object, allowed: range) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or value not in allowed:
        raise InputError(
            f"{name} must be a whole number from {allowed[0]:,} to {allowed[-1]:,}, "
            f"not {quoted(value)}"
        )
    return value
