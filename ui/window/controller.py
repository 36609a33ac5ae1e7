"""Sends each command where it belongs: to a dialog, to the mode, or to the window itself."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Protocol

from game import Direction, Game, GameKind
from game.board import USUAL_FOURS
from game.errors import InputError, phrase_of
from game.words import Phrase, gettext, paragraph
from ui.core.desktop.home import Place
from ui.core.kept.history import BEST_NAMES, kind_name, with_odds
from ui.core.open_game.daily import game_of_day
from ui.core.open_game.race import may_give_challenge
from ui.core.settings import ASK_BEFORE_HELP, BOARD_SIZE, TEXT_SIZE
from ui.window import actions
from ui.window.actions import Action, Button, Command, Digit, Group, OpenFile, Press, ScrollTo
from ui.window.closing import Closing
from ui.window.context import Context
from ui.window.exchange import Clipboard, Exchange
from ui.window.modes.base import GO_BACK, Instead, Keys, Mode, Next
from ui.window.modes.play import Play
from ui.window.modes.registry import MODES, ModeEntry
from ui.window.modes.stack import ModeStack
from ui.window.view import dialogs
from ui.window.view.scene import Dialog, Scene, Status, Viewing

DIALOG_KEYS = (actions.YES, actions.CONFIRM, actions.NEXT, actions.CLOSE)


class Desktop(Clipboard, Protocol):
    def toggle_full_screen(self) -> None: ...


class Controller:
    def __init__(
        self, context: Context, desktop: Desktop, first: Callable[[Context], Mode] = Play
    ) -> None:
        self.context, self.session, self.desktop = context, context.session, desktop
        self.modes = ModeStack(context, first(context))
        self.exchange, self.closing = Exchange(context, desktop), Closing(context)
        self._make_dialog: Callable[[], Dialog] | None = None
        self.pending_help: Action | None = None
        self.never_ask = False  # whether the question's box is ticked
        self.more_presses = 0
        self.scrolled: dict[str, float] = {}  # by the name of the area

    @property
    def mode(self) -> Mode:
        return self.modes.top

    @property
    def dialog(self) -> Dialog | None:
        """The open dialog. It is made anew each time, so that it follows a change of language."""
        return self._make_dialog() if self._make_dialog else None

    @property
    def is_closed(self) -> bool:
        return self.closing.is_done

    def close(self) -> None:
        """Close the window, or ask what is to become of its unsaved moves."""
        self._make_dialog, self.pending_help = self.closing.close_or_ask(), None

    def meaning_of(self, given: Command) -> Command:
        """Return a key of the keypad as a move, unless a number is being typed."""
        if isinstance(given, Digit) and given.arrow:
            return Digit(given.text) if self.mode.types_numbers and not self.dialog else given.arrow
        return given

    def handle(self, given: Command) -> None:
        self.context.play_clock.note_input()
        command = self.action_for(given) if isinstance(given, Press) else given
        if isinstance(command, ScrollTo):
            self.scrolled[command.area] = command.distance
            return
        if command is actions.CLOSE and not self.dialog and self._has_card_over_board():
            self.more_presses = 0
            return
        if command:  # new words start at their top. Only a list stays where it was
            is_paging = command is actions.MORE or self.more_presses
            self.scrolled = {} if is_paging else {"cards": self.scrolled.get("cards", 0)}
        if command and command is not actions.MORE:
            self.more_presses = 0  # so that the board is in sight for what comes
        if isinstance(command, OpenFile):
            self._make_dialog = self.pending_help = None
            self._run(partial(self.exchange.open_file, command.path, self.mode))
        elif command and not (self.dialog and self._dialog_takes(self.dialog, command)):
            self._carry_out(command)

    def _has_card_over_board(self) -> bool:
        return self.more_presses % (len(self.scene().panel.cards) + 1) > 0

    def tick(self, has_focus: bool = True) -> None:
        is_playing = has_focus and isinstance(self.mode, Play) and not self._make_dialog
        self.context.play_clock.count(self.session.game if is_playing else None)
        self._run(partial(self.exchange.open_chosen_file, self.mode))
        if not self._run(self.mode.tick):
            self.context.worker.forget()
            self.modes.go(GO_BACK)  # or it would fail again at every frame
        self.context.tick()
        self._run(self._close_once_written)
        if self.context.damage_report and not self.dialog:
            self._make_dialog = partial(dialogs.damage_dialog, self.context.damage_report)
            self.context.damage_report = []

    def _close_once_written(self) -> None:
        if self.closing.write_chosen_file():
            self.close()

    def scene(self) -> Scene:
        context, game = self.context, self.mode.session.game
        scene = Scene(context.settings.theme, game.board, dialog=self.dialog)
        zoom = context.settings[TEXT_SIZE] / 100
        scene.viewing = Viewing(zoom, more_presses=self.more_presses, scrolled={**self.scrolled})
        if self.mode.is_stored:
            self._show_game(scene, game)
        self.mode.show(scene)
        scene.header.tag = with_odds(scene.header.tag, scene.board)
        scene.header.buttons += [
            Button(gettext("Menu"), actions.MENU, quiet=True),
            Button(gettext("Home"), actions.HOME, quiet=True),
        ]
        scene.on_board.motion = context.animator.motion_of(scene.board)
        if scene.header.headline and scene.board.is_over:
            scene.on_board.darkened = context.animator.faded_in(context.notices.ended_at)
        if cause := context.store.unsaved_cause:
            words = paragraph(
                Phrase("Your last moves are unsaved."), cause, Phrase("Trying again.")
            )
            scene.header.is_unsaved = scene.status.is_notice = True
            scene.status.text = words
        # An offer yields to a hint or a wait, and any other notice does not.
        notice, is_hint = context.notices.current, scene.status.card and not game.board.is_over
        if notice and notice.board not in (None, scene.board):
            return scene
        if notice and not notice.offer and scene.status.card and game.board.is_over:
            words = scene.status.text = notice.text.translated()  # The result keeps its buttons.
            scene.status.card = replace(scene.status.card, lines=(words,))
        elif notice and not (notice.offer and (is_hint or scene.status.is_waiting)):
            button = notice.offer and Button(notice.offer.label.translated(), notice.offer.action)
            scene.status = Status(notice.text.translated(), button, is_notice=True)
        return scene

    def _show_game(self, scene: Scene, game: Game) -> None:
        """Add what belongs to any game that is being played: its scores, tag and buttons."""
        header, is_plain = scene.header, game.kind is GameKind.REAL and not game.day
        header.score, header.best = game.score, self.context.best()
        header.best_name = BEST_NAMES[game.kind].translated() if game.kind.has_best_score else ""
        header.tag = "" if is_plain else kind_name(game)
        header.buttons = [Button(gettext("New game"), actions.NEW)]
        header.tools = [
            Button(gettext("Hint"), actions.HINT, enabled=not game.board.is_over),
            Button(gettext("Undo"), actions.UNDO, enabled=game.moves > 0),
        ]

    def keys(self) -> Keys:
        """Return every action that works just now."""
        own = self.mode.keys()
        taken = {action.key for action in own} - {""}
        every = self._game_keys() | own | self._window_keys() | own
        return {
            action: run for action, run in every.items() if action in own or action.key not in taken
        }

    def _game_keys(self) -> Keys:
        session, game, mode = self.session, self.session.game, self.mode
        keys: Keys = {actions.NEW: partial(self.new_game, game.board.size, game.board.fours)}
        if self.modes.can_go_back:
            keys[actions.BACK] = lambda: GO_BACK
        if self.modes.can_go_back or not isinstance(mode, Play):
            keys[actions.CLOSE] = lambda: GO_BACK
        if self.modes.steps_to_game > 1:
            keys[actions.TO_GAME] = self.back_to_game
        if left := self.modes.game_left:
            keys[actions.RETURN] = partial(self.return_to, left)
        keys[actions.DAILY] = self.open_todays_game
        keys[actions.SIZE_MENU] = partial(self.show_menu, dialogs.SIZE_PAGE)
        keys |= {new: partial(self.change_size, size) for size, new in actions.NEW_OF_SIZE.items()}
        if mode.allows_help and game.moves:
            keys[actions.UNDO] = lambda: session.seek(game.moves - 1)
        if mode.allows_help and game.can_redo:
            keys[actions.REDO] = session.redo
        if game.board.is_over and game.day and mode.is_stored:
            keys[actions.SHARE] = self.exchange.share
        offered = (entry for entry in MODES if entry.is_offered_in(mode))
        keys |= {entry.action: partial(self.open_mode, entry) for entry in offered}
        if (mode.is_stored or mode.allows_replay) and may_give_challenge(game):
            keys[actions.CHALLENGE] = self.exchange.copy_challenge
        return keys

    def _window_keys(self) -> Keys:
        context, exchange = self.context, self.exchange
        return {
            actions.COPY: lambda: exchange.copy(self.scene().board),
            actions.COPY_CODE: lambda: exchange.copy_code(self.scene().board),
            actions.PASTE: partial(exchange.paste, self.mode),
            actions.OPEN: exchange.open_file_dialog,
            actions.HOME: self.go_home,
            actions.HISTORY: partial(context.way_home.go_to, Place.HISTORY),
            actions.SETTINGS: partial(context.way_home.go_to, Place.SETTINGS),
            actions.THEME: context.settings.toggle_theme,
            actions.FULL_SCREEN: self.desktop.toggle_full_screen,
            actions.HELP: self.show_help,
            actions.MORE: self.next_card,
            actions.MENU: partial(self.show_menu, dialogs.MAIN_PAGE),
            actions.RARE_MENU: partial(self.show_menu, dialogs.RARE_PAGE),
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
        if action is actions.UNDO:
            return self.mode.session.game.kind is GameKind.REAL
        return action.is_help and bool(self.mode.games_helped)

    def _ask_about_help(self, wish: Action, never_ask: bool) -> None:
        is_a_copy = self.session.game.kind is not GameKind.REAL
        is_race = any(game.race and not game.race_result for game in self.mode.games_helped)
        self._make_dialog = partial(dialogs.help_question, wish, never_ask, is_a_copy, is_race)
        self.pending_help, self.never_ask = wish, never_ask

    def _go_on_with_help(self, wish: Action) -> None:
        self.context.session.take_help(self.mode.games_helped)
        self._carry_out(wish)

    def _run(self, handler: Callable[[], Next]) -> bool:
        """Call a handler, go where it says, and return whether it succeeded."""
        try:
            if step := handler():
                self.go(step)
        except InputError as error:
            self.context.notices.tell(phrase_of(error))
            return False
        return True

    def go(self, step: Next) -> None:
        context = self.context
        if step is GO_BACK and self.modes.is_where_it_opened and context.way_home.is_open():
            self.close()  # the player came from the launcher, which is as they left it
            return
        context.worker.forget()
        self.modes.go(step)
        self.scrolled = {}
        if not self.mode.is_stored:
            context.notices.dismiss_offer()  # it would hide what this mode says
        elif step is GO_BACK and self.modes.game_left:
            context.notices.offer_return()
        if action := context.next_action:
            context.next_action = None
            self._carry_out(action)

    def _dialog_takes(self, dialog: Dialog, command: Command) -> bool:
        """Close the dialog, as any command does. Return whether the command does no more."""
        if command in (actions.THEME, actions.FULL_SCREEN) and not dialog.items:
            return False
        if dialog.insists:
            own = [button.command for button in dialog.buttons]
            command = own[0] if command is actions.CONFIRM else command
            if command not in own:
                return True
        pending_help, self._make_dialog, self.pending_help = self.pending_help, None, None
        if command is actions.SAVE_ELSEWHERE:
            self._run(self.closing.choose_file)
        elif command is actions.CLOSE_ANYWAY:
            self.closing.close_anyway()
        elif command is actions.CLOSE and dialog.is_inner_page:
            self.show_menu(dialogs.MAIN_PAGE)
        if pending_help:
            if command is actions.NEVER_ASK:
                self._ask_about_help(pending_help, not self.never_ask)
            elif command in (actions.YES, actions.CONFIRM):
                self.context.settings[ASK_BEFORE_HELP] = not self.never_ask
                self._go_on_with_help(pending_help)
            return not isinstance(command, Direction)  # a move key means No, and is played
        if command in (actions.MENU, actions.HELP):
            return bool(dialog.items) == (command is actions.MENU)
        return not (isinstance(command, Action) and command.label)

    def show_help(self) -> None:
        mode = self.mode
        self._make_dialog = lambda: mode.help() or dialogs.how_to_play(mode.session.game.goal)

    def show_menu(self, page: Sequence[Group]) -> None:
        self._make_dialog = lambda: dialogs.menu_of(page, self.mode.menu, list(self.keys()))

    def open_mode(self, entry: ModeEntry) -> Next:
        """Open the entry's mode. One of the same kind as the present mode takes its place."""
        opened = entry.open(self.context)
        return Instead(opened) if isinstance(opened, type(self.mode)) else opened

    def go_home(self) -> None:
        """Bring up the launcher in this window's place, unless moves here are still unsaved."""
        self.context.autosave.flush()
        self.context.way_home.go_to(Place.HOME)
        self.close()

    def next_card(self) -> None:
        self.more_presses += 1

    def back_to_game(self) -> None:
        for _ in range(self.modes.steps_to_game - 1):
            self.modes.go(GO_BACK)
        self.modes.forget_opening()
        self.go(GO_BACK)

    def new_game(self, size: int, fours: float) -> Next:
        """Start a game. It takes the place of a new one that the player has not moved in."""
        before = self.session.game
        is_untouched = isinstance(self.mode, Play) and not self.context.store.has(before)
        message = Phrase("A new game. The last one is kept.")
        self.session.open(Game.new(size, fours=fours), message)
        play = Play(self.context)
        return (
            Instead(play) if is_untouched and not before.moves and self.modes.can_go_back else play
        )

    def change_size(self, size: int) -> Next:
        self.context.settings[BOARD_SIZE] = size  # so that the launcher offers this game
        self.context.prepare(("montecarlo", size))
        return self.new_game(size, USUAL_FOURS)

    def open_todays_game(self) -> Mode:
        self.session.open(game_of_day(self.context.store, date.today()))
        return Play(self.context)

    def return_to(self, game: Game) -> Mode:
        self.session.resume(self.context.store.reload_if_changed(game))
        return Play(self.context)
