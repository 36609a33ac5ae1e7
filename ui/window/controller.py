"""Sends each command where it belongs: to a dialog, to the mode, or to a change of mode."""

from collections.abc import Callable
from typing import Protocol

from game import Direction, Game
from game.errors import InputError
from game.formats.reading import read_position, write_position
from ui.formatting import sentence
from ui.window.input.commands import Action, Command
from ui.window.modes.base import Handlers, Mode
from ui.window.modes.edit import Edit
from ui.window.modes.follow import Follow
from ui.window.modes.play import Play
from ui.window.modes.replay import Replay
from ui.window.modes.review import Review
from ui.window.modes.watch import Pilot, Watch
from ui.window.session import Table
from ui.window.view.dialogs import PRACTICE_QUESTION, help_for, menu_of
from ui.window.view.scene import Button, Dialog, Scene

HELPS = (Action.HINT, Action.AUTOPLAY, Action.STEP, Action.FOLLOW, Action.UNDO)


class Desktop(Protocol):
    def read_clipboard(self) -> str: ...
    def write_clipboard(self, text: str) -> None: ...
    def toggle_full_screen(self) -> None: ...


class Controller:
    def __init__(self, table: Table, desktop: Desktop, pilot: Pilot | None = None) -> None:
        self.table = table
        self.desktop = desktop
        self.pilot = pilot or Pilot()
        self.mode: Mode = Watch(table, self.pilot, spectating=True) if pilot else Play(table)
        self.dialog: Dialog | None = None
        self.asked_about: Action | None = None

    def handle(self, command: Command) -> None:
        if not (self.dialog and self._dialog_takes(command)):
            self._carry_out(command)
        self._serve_requests()

    def tick(self) -> None:
        self.mode.tick()
        self._serve_requests()
        self.table.tick()

    def scene(self) -> Scene:
        table, game = self.table, self.table.game
        scene = Scene(table.settings.theme, game.board, game.score, table.best, table.motion)
        scene.tag = "Practice" if game.practice else ""
        scene.buttons = [Button("New game", Action.NEW)]
        self.mode.show(scene)
        scene.buttons += [Button("Theme", Action.THEME), Button("Menu", Action.MENU)]
        scene.dialog = self.dialog
        if table.notice:
            scene.status, scene.status_button, _ = table.notice
            scene.is_notice = True
        return scene

    def actions(self) -> Handlers:
        """All that can be done just now. The menu lists these and no others."""
        table, game = self.table, self.table.game
        handlers: Handlers = {
            Action.NEW: self.new_game,
            Action.PLAY: lambda: self.switch(Play(table)),
            Action.COPY: self.copy,
            Action.PASTE: self.paste,
            Action.THEME: self.toggle_theme,
            Action.FULL_SCREEN: self.desktop.toggle_full_screen,
            Action.HELP: lambda: self.show(help_for(game.goal)),
            Action.MENU: lambda: self.show(menu_of(self.actions())),
        }
        if table.game_before:
            handlers[Action.BACK] = self.go_back
        if game.moves and not isinstance(self.mode, Edit):
            handlers[Action.REPLAY] = lambda: self.switch(Replay(table))
            handlers[Action.REVIEW] = lambda: self.switch(Review(table))
        if self.mode.shows_game:
            handlers |= self._game_actions()
        return handlers | self.mode.actions()

    def _game_actions(self) -> Handlers:
        table, game = self.table, self.table.game
        handlers: Handlers = {Action.EDIT: lambda: self.switch(Edit(table))}
        if game.moves:
            handlers[Action.UNDO] = lambda: self._by_hand(table.undo)
        if game.can_redo:
            handlers[Action.REDO] = lambda: self._by_hand(table.redo)
        if not game.board.is_over:
            handlers[Action.HINT] = self.mode.request(Action.PLAY, Action.HINT)
            handlers[Action.AUTOPLAY] = lambda: self.switch(Watch(table, self.pilot))
            handlers[Action.STEP] = self.mode.request(Action.AUTOPLAY, Action.STEP)
            handlers[Action.FOLLOW] = lambda: self.switch(Follow(table))
        return handlers

    def _carry_out(self, command: Command) -> None:
        if isinstance(command, Direction):
            self.mode.move(command)
        elif not isinstance(command, Action):
            self.mode.point(command)
        elif handler := self.actions().get(command):
            if command in HELPS and self.mode.shows_game and not self.table.game.practice:
                self.dialog, self.asked_about = PRACTICE_QUESTION, command
                return
            try:
                handler()
            except InputError as error:
                self.table.notify(sentence(error))

    def _serve_requests(self) -> None:
        while self.table.requests:
            self._carry_out(self.table.requests.popleft())

    def _dialog_takes(self, command: Command) -> bool:
        """Any command closes a dialog. Returns whether that is all it does."""
        if command in (Action.THEME, Action.FULL_SCREEN) and not (
            self.dialog and self.dialog.items
        ):
            return False
        dialog, asked_about = self.dialog, self.asked_about
        self.dialog = self.asked_about = None
        if asked_about:
            if command in (Action.YES, Action.CONFIRM):
                self.table.go_on_in_practice()
                self.table.requests.extend([Action.PLAY, asked_about])
            return not isinstance(command, Direction)  # a move key means No, and is played
        if command is Action.MENU or command is Action.HELP:
            return dialog is not None and bool(dialog.items) == (command is Action.MENU)
        return not (isinstance(command, Action) and command.label)

    def show(self, dialog: Dialog) -> None:
        self.dialog = dialog

    def switch(self, mode: Mode) -> None:
        self.table.flush()
        self.table.thinker.forget()
        self.table.motion = None
        self.mode = mode

    def new_game(self) -> None:
        self.table.open(Game.new(self.table.game.board.size), "A new game. The last one is kept.")
        self.switch(Play(self.table))
        self.table.deal()

    def go_back(self) -> None:
        self.table.go_back()
        self.switch(Play(self.table))

    def copy(self) -> None:
        self.desktop.write_clipboard(write_position(self.scene().board))
        self.table.notify("The position is on the clipboard.")

    def paste(self) -> None:
        try:
            self.table.open_position(read_position(self.desktop.read_clipboard()))
        except InputError as error:
            raise InputError(f"cannot paste: {error}") from None
        self.switch(Play(self.table))

    def toggle_theme(self) -> None:
        settings = self.table.settings
        settings.set("theme", "light" if settings.theme.is_dark else "dark")

    def _by_hand(self, change: Callable[[], None]) -> None:
        """Undo and redo stop the AI, or it would play the move again at once."""
        if isinstance(self.mode, Watch):
            self.switch(Play(self.table))
        change()
