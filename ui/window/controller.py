"""Sends each command where it belongs: to a dialog, to the mode, or to the window itself."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from game import Board, Direction, Game
from game.errors import InputError
from game.formats.board_code import write_code
from game.formats.typed_grid import write_position
from ui.core.daily import line_to_share
from ui.core.formatting import sentence
from ui.core.jobs import Job, start_function
from ui.imports import ask_for_file, read_file, read_position_or_game
from ui.window import actions
from ui.window.actions import Action, Command, OpenFile, Press
from ui.window.context import Context
from ui.window.modes.base import Keys, Mode, Right
from ui.window.modes.edit import Edit
from ui.window.modes.follow import Follow
from ui.window.modes.play import Play
from ui.window.modes.registry import MODES
from ui.window.modes.replay import Replay
from ui.window.view.buttons import Button
from ui.window.view.dialogs import PRACTICE_QUESTION, help_for, menu_of
from ui.window.view.scene import Dialog, Scene

DIALOG_KEYS = (actions.YES, actions.CONFIRM, actions.NEXT, actions.CLOSE)


class Desktop(Protocol):
    def read_clipboard(self) -> bytes: ...
    def write_clipboard(self, text: str) -> None: ...
    def toggle_full_screen(self) -> None: ...


class Controller:
    def __init__(
        self, context: Context, desktop: Desktop, first: Callable[[Context], Mode] = Play
    ) -> None:
        self.context, self.session = context, context.session
        self.desktop = desktop
        self.mode = first(context)
        self.dialog: Dialog | None = None
        self.pending_help: Action | None = None
        self.more_presses = 0
        self.file_dialog: Job | None = None

    def handle(self, given: Command) -> None:
        command = self.action_for(given) if isinstance(given, Press) else given
        if command and command is not actions.MORE:
            self.more_presses = 0  # so that the board is in sight for what comes
        if isinstance(command, OpenFile):
            self.dialog = self.pending_help = None
            self._run(partial(self.open_file, command.path))
        elif command and not (self.dialog and self._dialog_takes(command)):
            self._carry_out(command)

    def tick(self) -> None:
        self._run(self.open_chosen_file)
        if not self._run(self.mode.tick):
            self._run(lambda: Play(self.context))  # or it would fail again at every frame
        self.context.tick()

    def scene(self) -> Scene:
        context, game = self.context, self.mode.session.game
        scene = Scene(context.settings.theme, game.board, game.score, context.best())
        scene.tag = "Practice" if game.practice else ""
        scene.buttons = [Button("New game", actions.NEW)]
        self.mode.show(scene)
        scene.buttons += [Button("Theme", actions.THEME), Button("Menu", actions.MENU)]
        scene.motion, scene.dialog = context.animator.motion_of(scene.board), self.dialog
        scene.more_presses = self.more_presses
        if cause := context.store.unsaved_cause:
            scene.is_unsaved = scene.is_notice = True
            scene.status = f"Your last moves are unsaved: {cause}. Trying again."
        # An offer to go back yields to a hint, and any other notice does not.
        if (notice := context.notices.current) and not (scene.strip and notice.button):
            scene.status, scene.status_button, scene.is_notice = notice.text, notice.button, True
            scene.strip = None
        return scene

    def keys(self) -> Keys:
        """Return every action that works just now. The menu lists these, in this order."""
        session, game, rights = self.session, self.session.game, self.mode.rights
        keys: Keys = {actions.NEW: self.new_game}
        if session.way_back:
            keys[actions.BACK] = self.go_back
        if Right.HELP in rights and game.moves:
            keys[actions.UNDO] = lambda: session.seek(game.moves - 1)
        if Right.HELP in rights and game.can_redo:
            keys[actions.REDO] = session.redo
        if game.board.is_over and game.day and Right.STORED in rights:
            keys[actions.SHARE] = self.share
        for entry in MODES:
            if entry.needs in rights and entry.suits(game):
                keys[entry.action] = partial(entry.open, self.context)
        own = self.mode.keys()
        window: Keys = {
            actions.COPY: self.copy,
            actions.COPY_CODE: self.copy_code,
            actions.PASTE: self.paste,
            actions.OPEN: self.open_file_dialog,
            actions.THEME: self.context.settings.toggle_theme,
            actions.FULL_SCREEN: self.desktop.toggle_full_screen,
            actions.HELP: lambda: self.show(
                self.mode.help or help_for(self.mode.session.game.goal)
            ),
            actions.MORE: self.next_card,
            actions.MENU: lambda: self.show(menu_of(self.keys())),
        }
        taken = {action.key for action in own} - {""}
        every = keys | own | window | own
        return {
            action: run for action, run in every.items() if action in own or action.key not in taken
        }

    def action_for(self, press: Press) -> Action | None:
        known = [*(DIALOG_KEYS if self.dialog else ()), *self.keys()]
        return next((action for action in known if action.key == press.key), None)

    def repeats(self, given: Command) -> bool:
        """Tell whether holding the command's key repeats it."""
        command = self.action_for(given) if isinstance(given, Press) else given
        if self.dialog:
            return bool(self.dialog.items) and isinstance(command, Direction)
        if isinstance(command, Direction):
            return self.mode.moves_repeat
        return isinstance(command, Action) and command.repeats

    def _carry_out(self, command: Command) -> None:
        if isinstance(command, Direction):
            self._run(lambda: self.mode.move(command))
        elif not isinstance(command, Action):
            self._run(lambda: self.mode.handle_input(command))
        elif handler := self.keys().get(command):
            if command.is_help and not self.mode.session.game.practice:
                self.dialog, self.pending_help = PRACTICE_QUESTION, command
            else:
                self._run(handler)

    def _run(self, handler: Callable[[], Mode | None]) -> bool:
        """Call a handler, switch to the mode that it returns, and return whether it succeeded."""
        try:
            if mode := handler():
                self.context.worker.forget()
                self.mode = mode
                if Right.STORED not in mode.rights:
                    self.context.notices.dismiss_offer()  # it would hide what this mode says
        except InputError as error:
            self.context.notices.tell(sentence(error))
            return False
        return True

    def _dialog_takes(self, command: Command) -> bool:
        """Close the dialog, as any command does. Return whether the command does no more."""
        is_menu = bool(self.dialog and self.dialog.items)
        if command in (actions.THEME, actions.FULL_SCREEN) and not is_menu:
            return False
        pending_help, self.dialog, self.pending_help = self.pending_help, None, None
        if pending_help:
            if command in (actions.YES, actions.CONFIRM):
                self._run(self.go_on_in_practice)
                self._carry_out(pending_help)
            return not isinstance(command, Direction)  # a move key means No, and is played
        if command in (actions.MENU, actions.HELP):
            return is_menu == (command is actions.MENU)
        return not (isinstance(command, Action) and command.label)

    def show(self, dialog: Dialog) -> None:
        self.dialog = dialog

    def next_card(self) -> None:
        self.more_presses += 1

    def new_game(self) -> Mode:
        game = Game.new(self.session.game.board.size)
        self.session.open(game, "A new game. The last one is kept.")
        return Play(self.context)

    def go_back(self) -> Mode:
        place = self.session.go_back(self.context.store.reload_if_changed)
        return place if isinstance(place, Mode) else Play(self.context)

    def open_file_dialog(self) -> None:
        self.file_dialog = self.file_dialog or start_function(ask_for_file)

    def open_chosen_file(self) -> Mode | None:
        if not self.file_dialog or self.file_dialog.is_running:
            return None
        dialog, self.file_dialog = self.file_dialog, None
        if dialog.failure:
            raise InputError("the Open dialog cannot start; drop the file on this window instead")
        paths = dialog.take_messages()
        return self.open_file(paths[0]) if paths else None

    def go_on_in_practice(self) -> Mode:
        message = "This is a practice copy. Your real game is kept."
        self.session.open(self.session.game.practice_copy(), message)
        return Play(self.context)

    def copy(self) -> None:
        self.desktop.write_clipboard(write_position(self.scene().board))
        self.context.notices.tell("The position is on the clipboard.")

    def copy_code(self) -> None:
        if not (code := write_code(self.scene().board)):
            raise InputError("only a 3×3 or 4×4 board has a code")
        self.desktop.write_clipboard(code)
        self.context.notices.tell(f"The code {code} is on the clipboard.")

    def share(self) -> None:
        line = line_to_share(self.context.store, self.session.game)
        self.desktop.write_clipboard(line)
        self.context.notices.tell(f"On the clipboard: {line}")

    def paste(self) -> Mode:
        try:
            return self.open_data(self.desktop.read_clipboard())
        except InputError as error:
            raise InputError(f"cannot paste: {error}") from None

    def open_file(self, path: str) -> Mode:
        return self.open_data(read_file(path))

    def open_data(self, data: bytes) -> Mode:
        """Open a position, picture or game that was pasted, dropped or chosen."""
        found, context, mode = read_position_or_game(data), self.context, self.mode
        is_following = isinstance(mode, Follow) or (isinstance(mode, Edit) and mode.is_following)
        if isinstance(found, Game):
            context.open_practice(found, "That game is now in History, as practice.")
            return Replay(context) if found.moves else Play(context)
        if not isinstance(found, Board):
            if found.doubtful or not is_following:
                return Edit(context, found, is_following)
            found = found.board
        if is_following:  # it is not stored, or History would fill with a game for each picture
            context.session.open(Game(found), "")
            return Follow(context)
        context.open_position(found)
        return Play(context)
