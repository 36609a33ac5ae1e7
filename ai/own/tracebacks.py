"""Reports an error in a user's code, without the lines that are ours."""

import traceback
from itertools import dropwhile
from pathlib import Path

from ai.player import PlayerError
from game.errors import InputError

OUR_FOLDER = Path(__file__).parents[1]
FRAMES_KEPT = 8  # at each end of a long traceback


def own_frames(error: BaseException) -> list[traceback.FrameSummary]:
    """Return the error's frames from the point at which this package calls the user's code."""
    frames = dropwhile(lambda frame: not is_ours(frame), traceback.extract_tb(error.__traceback__))
    return list(dropwhile(is_ours, frames))


def is_ours(frame: traceback.FrameSummary) -> bool:
    path = Path(frame.filename)
    is_a_helper = {"numba", "importlib", "contextlib.py"} & set(path.parts)
    return bool(is_a_helper) or OUR_FOLDER in path.parents or path.name.startswith("<frozen")


def is_a_plain_refusal(error: BaseException) -> bool:
    return isinstance(error, InputError) and not own_frames(error)


def as_player_error(error: BaseException, who: str) -> PlayerError:
    if isinstance(error, PlayerError):
        return error
    report = traceback.TracebackException.from_exception(error)
    frames = own_frames(error)
    if isinstance(error, InputError):  # It says what to write instead, so their line comes last.
        while frames and Path(frames[-1].filename).parent == OUR_FOLDER.with_name("game"):
            frames.pop()
    if len(frames) > 3 * FRAMES_KEPT:  # as when a search never stops calling itself
        left_out = f"({len(frames) - 2 * FRAMES_KEPT:,} more calls)"
        gap = traceback.FrameSummary("...", 0, left_out, line="")
        frames[FRAMES_KEPT:-FRAMES_KEPT] = [gap]
    report.stack[:], report.__notes__ = frames, []
    converted = PlayerError(who, "".join(report.format()))
    converted.__notes__ = getattr(error, "__notes__", [])
    return converted
