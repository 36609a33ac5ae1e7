"""Sends each command where it belongs: to a dialog, to the mode, or to the window itself."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import Protocol

from game import Board, Direction, Game, GameKind
from game.board import SIZES
from game.errors import InputError
from game.formats.board_code import write_code
from game.formats.typed_grid import write_position
from ui.core.desktop.home import Place
from ui.core.desktop.jobs import Job, start_function
from ui.core.kept.history import BEST_NAMES, KIND_NAMES, kind_name
from ui.core.open_game.daily import game_of_day, line_to_share
from ui.core.settings import ASK_BEFORE_HELP, BOARD_SIZE, TEXT_SIZE
from ui.core.wording.formatting import sentence, size_name
from ui.opening import ask_for_file, read_file, read_position_or_game
from ui.screenshot import BoardNotFoundError
from ui.window import actions
from ui.window.actions import Action, Command, Digit, Group, OpenFile, Press
from ui.window.closing import Closing
from ui.window.context import Context
from ui.window.modes.base import Keys, Mode, Right
from ui.window.modes.edit import Edit
from ui.window.modes.follow import Follow
from ui.window.modes.outline import Outline
from ui.window.modes.play import Play
from ui.window.modes.registry import MODES
from ui.window.modes.replay import Replay
from ui.window.modes.watch import Watch
from ui.window.view.buttons import Button
from ui.window.view.dialogs import (
    MAIN_PAGE,
    RARE_PAGE,
    SIZE_PAGE,
    damage_dialog,
    help_for,
    help_question,
    menu_of,
)
from ui.window.view.scene import Dialog, Scene

DIALOG_KEYS = (actions.YES, actions.CONFIRM, actions.NEXT, actions.CLOSE)
ALWAYS_IN_SIGHT = [
    Button("Menu", actions.MENU, quiet=True),
    Button("Home", actions.HOME, quiet=True),
]
NEW_OF_SIZE = {size: Action(size_name(size), group=Group.SIZES) for size in SIZES}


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
        self.never_ask = False  # whether the question's box is ticked
        self.more_presses = 0
        self.file_dialog: Job | None = None
        self.closing = Closing(context)

    @property
    def is_closed(self) -> bool:
        return self.closing.is_done

    def close(self) -> None:
        """Close the window, or ask what is to become of its unsaved moves."""
        self.dialog, self.pending_help = self.closing.close_or_ask(), None

    def meaning_of(self, given: Command) -> Command:
        """Return a key of the keypad as a move, unless a number is being typed."""
        if isinstance(given, Digit) and given.arrow:
            return Digit(given.text) if self.mode.types_numbers and not self.dialog else given.arrow
        return given

    def handle(self, given: Command) -> None:
        self.context.play_clock.note_input()
        command = self.action_for(given) if isinstance(given, Press) else given
        if command and command is not actions.MORE:
            self.more_presses = 0  # so that the board is in sight for what comes
        if isinstance(command, OpenFile):
            self.dialog = self.pending_help = None
            self._run(partial(self.open_file, command.path))
        elif command and not (self.dialog and self._dialog_takes(command)):
            self._carry_out(command)

    def tick(self, has_focus: bool = True) -> None:
        is_playing = has_focus and isinstance(self.mode, Play) and not self.dialog
        self.context.play_clock.count(self.session.game if is_playing else None)
        self._run(self.open_chosen_file)
        if not self._run(self.mode.tick):
            self._run(lambda: Play(self.context))  # or it would fail again at every frame
        self.context.tick()
        self._run(self._close_once_written)
        if self.context.damage_report and not self.dialog:
            self.dialog, self.context.damage_report = damage_dialog(self.context.damage_report), ""

    def _close_once_written(self) -> None:
        if self.closing.write_chosen_file():
            self.close()

    def scene(self) -> Scene:
        context, game = self.context, self.mode.session.game
        scene = Scene(context.settings.theme, game.board)
        scene.text_zoom = context.settings[TEXT_SIZE] / 100
        if Right.STORED in self.mode.rights:
            self._show_game(scene, game)
        self.mode.show(scene)
        scene.buttons += ALWAYS_IN_SIGHT
        scene.motion, scene.dialog = context.animator.motion_of(scene.board), self.dialog
        scene.more_presses = self.more_presses
        if cause := context.store.unsaved_cause:
            scene.is_unsaved = scene.is_notice = True
            scene.status = f"Your last moves are unsaved: {cause}. Trying again."
        # An offer to go back yields to a hint or a wait, and any other notice does not.
        notice = context.notices.current
        if notice and not (notice.button and (scene.strip or scene.is_waiting)):
            scene.status, scene.status_button, scene.is_notice = notice.text, notice.button, True
            scene.strip = scene.progress = None
        return scene

    def _show_game(self, scene: Scene, game: Game) -> None:
        """Add what belongs to any game that is being played: its scores, tag and buttons."""
        scene.score, scene.best = game.score, self.context.best()
        scene.best_name = BEST_NAMES.get(game.kind, "")
        scene.tag = "" if kind_name(game) == KIND_NAMES[GameKind.REAL] else kind_name(game)
        scene.buttons = [Button("New game", actions.NEW)]
        scene.tools = [
            Button("Hint", actions.HINT, enabled=not game.board.is_over),
            Button("Undo", actions.UNDO, enabled=game.moves > 0),
        ]

    def keys(self) -> Keys:
        """Return every action that works just now. The menu lists these, in this order."""
        session, game, rights = self.session, self.session.game, self.mode.rights
        keys: Keys = {actions.NEW: self.new_game}
        if session.way_back:
            keys[actions.BACK] = self.go_back
        keys[actions.DAILY] = self.open_todays_game
        keys[actions.SIZE_MENU] = partial(self.show_menu, SIZE_PAGE)
        keys |= {action: partial(self.change_size, size) for size, action in NEW_OF_SIZE.items()}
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
            actions.HOME: self.go_home,
            actions.HISTORY: partial(self.context.way_home.go_to, Place.HISTORY),
            actions.SETTINGS: partial(self.context.way_home.go_to, Place.SETTINGS),
            actions.THEME: self.context.settings.toggle_theme,
            actions.FULL_SCREEN: self.desktop.toggle_full_screen,
            actions.HELP: lambda: self.show(
                self.mode.help or help_for(self.mode.session.game.goal)
            ),
            actions.MORE: self.next_card,
            actions.MENU: partial(self.show_menu, MAIN_PAGE),
            actions.RARE_MENU: partial(self.show_menu, RARE_PAGE),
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
            if not self._would_mark_a_game(command):
                self._run(handler)
            elif self.context.settings[ASK_BEFORE_HELP]:
                self._ask_about_help(command, never_ask=False)
            else:
                self._go_on_with_help(command)

    def _would_mark_a_game(self, action: Action) -> bool:
        session = self.mode.session
        if action is actions.UNDO:
            return session.game.kind is GameKind.REAL
        return action.is_help and bool(session.real_games_on_board)

    def _ask_about_help(self, wish: Action, never_ask: bool) -> None:
        self.dialog = help_question(wish, never_ask, self.session.game.kind is not GameKind.REAL)
        self.pending_help, self.never_ask = wish, never_ask

    def _go_on_with_help(self, wish: Action) -> None:
        self.session.take_help()
        self._carry_out(wish)

    def _run(self, handler: Callable[[], Mode | None]) -> bool:
        """Call a handler, switch to the mode that it returns, and return whether it succeeded."""
        try:
            if mode := handler():
                self.context.worker.forget()
                self.mode = mode
                if Right.STORED not in mode.rights:
                    self.context.notices.dismiss_offer()  # it would hide what this mode says
                if action := self.context.next_action:
                    self.context.next_action = None
                    self._carry_out(action)
        except InputError as error:
            self.context.notices.tell(sentence(error))
            return False
        return True

    def _dialog_takes(self, command: Command) -> bool:
        """Close the dialog, as any command does. Return whether the command does no more."""
        is_menu = bool(self.dialog and self.dialog.items)
        if command in (actions.THEME, actions.FULL_SCREEN) and not is_menu:
            return False
        if self.dialog and self.dialog.insists:
            own = [button.command for button in self.dialog.buttons]
            command = own[0] if command is actions.CONFIRM else command
            if command not in own:
                return True
        pending_help, self.dialog, self.pending_help = self.pending_help, None, None
        if command is actions.SAVE_ELSEWHERE:
            self._run(self.closing.choose_file)
        elif command is actions.CLOSE_ANYWAY:
            self.closing.close_anyway()
        if pending_help:
            if command is actions.NEVER_ASK:
                self._ask_about_help(pending_help, not self.never_ask)
            elif command in (actions.YES, actions.CONFIRM):
                self.context.settings[ASK_BEFORE_HELP] = not self.never_ask
                self._go_on_with_help(pending_help)
            return not isinstance(command, Direction)  # a move key means No, and is played
        if command in (actions.MENU, actions.HELP):
            return is_menu == (command is actions.MENU)
        return not (isinstance(command, Action) and command.label)

    def show(self, dialog: Dialog) -> None:
        self.dialog = dialog

    def show_menu(self, page: Sequence[Group]) -> None:
        labels = {action: action.label for action in self.keys()}
        if isinstance(self.mode, Watch) and actions.AUTOPLAY in labels and not self.mode.paused:
            labels[actions.AUTOPLAY] = "Pause the AI"
        self.dialog = menu_of(labels, page)

    def go_home(self) -> None:
        """Bring up the launcher in this window's place, unless moves here are still unsaved."""
        self.context.autosave.flush()
        self.context.way_home.go_to(Place.HOME)
        self.close()

    def next_card(self) -> None:
        self.more_presses += 1

    def new_game(self, size: int | None = None) -> Mode:
        game = Game.new(size or self.session.game.board.size)
        self.session.open(game, "A new game. The last one is kept.")
        return Play(self.context)

    def change_size(self, size: int) -> Mode:
        self.context.settings[BOARD_SIZE] = size  # so that the launcher offers this game
        self.context.prepare(("montecarlo", size))
        return self.new_game(size)

    def open_todays_game(self) -> Mode:
        self.session.open(game_of_day(self.context.store, date.today()), "")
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
        context, mode = self.context, self.mode
        is_following = (
            mode.is_following if isinstance(mode, Edit | Outline) else isinstance(mode, Follow)
        )
        try:
            found = read_position_or_game(data)
        except BoardNotFoundError as error:
            return Outline(context, error.picture, is_following)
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
