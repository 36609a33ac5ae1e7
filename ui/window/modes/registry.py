"""The modes that the player can open, each by its action."""

from collections.abc import Callable
from typing import NamedTuple

from game import Game
from ui.window import actions
from ui.window.actions import Action
from ui.window.context import Context
from ui.window.modes.base import Mode, Right
from ui.window.modes.drills import Drills
from ui.window.modes.edit import Edit
from ui.window.modes.follow import Follow
from ui.window.modes.lesson import LessonMode
from ui.window.modes.play import Play
from ui.window.modes.puzzles import Puzzles
from ui.window.modes.replay import Replay
from ui.window.modes.review import Review
from ui.window.modes.watch import Watch


def is_open(game: Game) -> bool:
    return not game.board.is_over


def has_moves(game: Game) -> bool:
    return game.moves > 0


class ModeEntry(NamedTuple):
    action: Action
    open: Callable[[Context], Mode]
    needs: Right = Right.NONE  # the mode that is left must have this right
    suits: Callable[[Game], bool] = lambda _: True


MODES = [
    ModeEntry(actions.REVIEW, Review, Right.REPLAY, has_moves),
    ModeEntry(actions.REPLAY, Replay, Right.REPLAY, has_moves),
    ModeEntry(actions.HINT, Play.with_hint, Right.HELP, is_open),
    ModeEntry(actions.AUTOPLAY, Watch, Right.HELP, is_open),
    ModeEntry(actions.STEP, Watch.for_one_move, Right.HELP, is_open),
    ModeEntry(actions.EDIT, Edit, Right.HELP),
    ModeEntry(actions.EDIT_EMPTY, Edit.empty),
    ModeEntry(actions.FOLLOW, Follow, Right.HELP, is_open),
    ModeEntry(actions.WATCH, Watch.of_a_new_game),
    ModeEntry(actions.LEARN, LessonMode),
    ModeEntry(actions.PUZZLES, Puzzles),
    ModeEntry(actions.DRILLS, Drills),
]
