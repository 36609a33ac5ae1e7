"""Which mode shows what was pasted, dropped or opened."""

from game import Board, Game
from ui.opening import contents_of
from ui.window.modes.base import Mode
from ui.window.modes.edit import Edit
from ui.window.modes.follow import Follow
from ui.window.modes.play import Play
from ui.window.modes.replay import Replay


def mode_for(data: bytes, mode: Mode) -> Mode:
    found, context = contents_of(data), mode.context
    is_following = isinstance(mode, Follow) or (isinstance(mode, Edit) and mode.is_following)
    if isinstance(found, Game):
        context.open_practice(found, "That game is now in History, as practice.")
        return Replay(context) if found.moves else Play(context)
    if not isinstance(found, Board):
        if found.doubtful or not is_following:
            return Edit.of_screenshot(context, found, is_following)
        found = found.board
    if is_following:  # History would fill with a game for each picture
        context.session.open(Game(found), "")
        return Follow(context)
    context.open_position(found)
    return Play(context)
