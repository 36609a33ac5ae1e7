"""Takes boards and games into the window and out of it, by the clipboard and by files."""

from typing import Protocol

from game import Board, Game
from game.errors import InputError, phrase_of
from game.formats.board_code import write_code
from game.formats.challenge import write_challenge
from game.formats.typed_grid import write_position
from game.words import Phrase, joined
from ui.core.desktop.jobs import Job, start_function
from ui.core.open_game.daily import line_to_share
from ui.core.open_game.race import accept_challenge
from ui.opening import ask_for_file, race_in, read_file, read_position_or_game
from ui.screenshot import BoardNotFoundError
from ui.window.context import Context
from ui.window.modes.base import Instead, Mode, Next
from ui.window.modes.edit import Edit
from ui.window.modes.follow import Follow
from ui.window.modes.ladder import Ladder
from ui.window.modes.outline import Outline
from ui.window.modes.play import Play
from ui.window.modes.replay import Replay


class Clipboard(Protocol):
    def read_clipboard(self) -> bytes: ...
    def write_clipboard(self, text: str) -> None: ...


class Exchange:
    def __init__(self, context: Context, clipboard: Clipboard) -> None:
        self.context, self.clipboard, self.tell = context, clipboard, context.notices.tell
        self.file_dialog: Job | None = None

    def copy(self, board: Board) -> None:
        self.clipboard.write_clipboard(write_position(board))
        self.tell(Phrase("The position is on the clipboard."))

    def copy_code(self, board: Board) -> None:
        if not (code := write_code(board)):
            raise InputError(Phrase("Only a 3×3 or 4×4 board has a code."))
        self.clipboard.write_clipboard(code)
        self.tell(Phrase("The code {code} is on the clipboard.", code=code))

    def share(self) -> None:
        line = line_to_share(self.context.store, self.context.session.game)
        self.clipboard.write_clipboard(line)
        self.tell(Phrase("On the clipboard: {line}", line=line))

    def copy_challenge(self) -> None:
        self.clipboard.write_clipboard(write_challenge(self.context.session.game))
        self.tell(
            Phrase(
                "The challenge is on the clipboard. Send it to a friend, "
                "who pastes it into mc2048 to race your game."
            )
        )

    def paste(self, mode: Mode) -> Next:
        try:
            data = self.clipboard.read_clipboard()
            if isinstance(mode, Ladder):  # its button asks for a challenge, and for nothing else
                return self.open_race(race_in(data))
            return self.open_data(data, mode)
        except InputError as error:
            raise InputError(joined([Phrase("Cannot paste."), phrase_of(error)])) from None

    def open_file_dialog(self) -> None:
        self.file_dialog = self.file_dialog or start_function(ask_for_file)

    def open_chosen_file(self, mode: Mode) -> Next:
        if not self.file_dialog or self.file_dialog.is_running:
            return None
        dialog, self.file_dialog = self.file_dialog, None
        if dialog.failure:
            raise InputError(
                Phrase("The Open dialog cannot start. Drop the file on this window instead.")
            )
        paths = dialog.take_messages()
        return self.open_file(paths[0], mode) if paths else None

    def open_file(self, path: str, mode: Mode) -> Next:
        return self.open_data(read_file(path), mode)

    def open_race(self, game: Game) -> Mode:
        accept_challenge(game, self.context.store)
        self.context.session.open(game)
        return Play(self.context)

    def open_data(self, data: bytes, mode: Mode) -> Next:
        """Open a position, picture, game or challenge, in place of any board being set up."""
        context, is_setting_up = self.context, isinstance(mode, Edit | Outline)
        is_following = (
            mode.is_following if isinstance(mode, Edit | Outline) else isinstance(mode, Follow)
        )
        opened: Mode
        try:
            found = read_position_or_game(data)
        except BoardNotFoundError as error:
            opened = Outline(context, error.picture, is_following)
        else:
            if isinstance(found, Game) and found.race:
                opened = self.open_race(found)
            elif isinstance(found, Game):
                context.open_practice(found, Phrase("That game is now in History, as practice."))
                opened = Replay(context) if found.moves else Play(context)
            elif not isinstance(found, Board) and (found.doubtful or not is_following):
                opened = Edit(context, found, is_following)
            else:
                board = found if isinstance(found, Board) else found.board
                board = board.with_fours(context.session.game.board.fours)  # a position has none
                if is_following:  # it is not stored, or History would get a game for each picture
                    context.session.open(Game(board))
                    return Instead(Follow(context), 1 + is_setting_up)
                context.open_position(board)
                opened = Play(context)
        return Instead(opened) if is_setting_up else opened
