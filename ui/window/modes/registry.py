"""The modes that the player can open, each by its action."""

from collections.abc import Callable
from typing import NamedTuple

from ui.window import actions
from ui.window.actions import Action
from ui.window.context import Context
from ui.window.modes.base import Mode, Next
from ui.window.modes.drills import Drills
from ui.window.modes.edit import Edit
from ui.window.modes.follow import Follow
from ui.window.modes.ladder import Ladder
from ui.window.modes.lesson import LessonMode
from ui.window.modes.puzzles import Puzzles
from ui.window.modes.replay import Replay
from ui.window.modes.review import Review
from ui.window.modes.watch import Watch


def can_replay(mode: Mode) -> bool:
    return mode.allows_replay and mode.context.session.game.moves > 0


def can_play_on(mode: Mode) -> bool:
    return mode.allows_help and not mode.session.game.board.is_over


class ModeEntry(NamedTuple):
    action: Action
    open: Callable[[Context], Next]
    is_offered_in: Callable[[Mode], bool] = lambda _: True


MODES = [
    ModeEntry(actions.REVIEW, Review, can_replay),
    ModeEntry(actions.REPLAY, Replay, can_replay),
    ModeEntry(actions.AUTOPLAY, Watch.playing_on, can_play_on),
    ModeEntry(actions.STEP, Watch.for_one_move, can_play_on),
    ModeEntry(actions.RACE, Ladder),
    ModeEntry(actions.EDIT, Edit, lambda mode: mode.allows_help),
    ModeEntry(actions.EDIT_EMPTY, Edit.empty),
    ModeEntry(actions.FOLLOW, Follow, can_play_on),
    ModeEntry(actions.WATCH, Watch.of_a_new_game),
    ModeEntry(actions.LEARN, LessonMode),
    ModeEntry(actions.PUZZLES, Puzzles),
    ModeEntry(actions.DRILLS, Drills),
]
