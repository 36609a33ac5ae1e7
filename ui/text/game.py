"""Reads each typed command, and answers in words that make sense when they are read aloud."""

import os
import sys
import time
from collections.abc import Callable, Iterable
from datetime import date
from functools import partial
from pathlib import Path

from ai import review as grading
from ai.coach.advice.decision import Advice
from ai.registry import decide, speed_warning
from game import Direction, Game, GameKind
from game.errors import InputError, phrase_of, quoted
from game.formats.challenge import has_challenge, write_challenge
from game.formats.positions import read_position
from game.formats.source import Source
from game.storage.store import Store
from game.words import Phrase, paragraph
from ui import terminal
from ui.core.kept.history import outcome_of
from ui.core.kept.reviews import keep_review
from ui.core.open_game.autosave import Autosave, write_elsewhere
from ui.core.open_game.daily import (
    daily_phrase,
    day_of,
    first_try,
    line_to_share,
    mark_text,
    marks_of,
    marks_text,
)
from ui.core.open_game.opponents import Opponents
from ui.core.open_game.play_clock import PlayClock
from ui.core.open_game.race import accept_challenge, may_give_challenge
from ui.core.open_game.race_words import NO_LONGER_A_RACE, goal_in_race, help_warning
from ui.core.open_game.session import Ended, Event, Helped, Moved, Opened, Rewound, Session, Won
from ui.core.players.choosing import hint_player, judge_player
from ui.core.settings import HINTS, QUIET, Settings
from ui.core.wording.coaching import WHOSE_CHANCE, advice_text, chances_text
from ui.core.wording.formatting import odds_sentence, typed_number
from ui.opening import race_named
from ui.text.commands import COMMANDS, MOVES, is_english, read_command, refuse_if_unclear
from ui.text.race import Commentary, ladder_lines
from ui.text.sentences import (
    HELP,
    column_text,
    kind_text,
    row_text,
    score_text,
    turn_text,
)

NOW_WITH_HELP = Phrase(
    "Your game is now with help, for good. The score so far counts as made alone."
)
UNSAVED = Phrase("Your last moves are unsaved.")
UNSAVED_CHOICES = Phrase(
    "To keep the game somewhere else, type {write} and a file's name. "
    "To lose the moves, type {quit} again.",
    **COMMANDS,
)


class TextGame:
    def __init__(self, store: Store, game: Game) -> None:
        self.store, self.settings = store, Settings(store)
        listeners = [Autosave(store, time.monotonic).on_event, self.on_event]
        self.session = Session(game, listeners, store.catch_up)
        self.clock = PlayClock(time.monotonic)
        self.opponents = Opponents(store)
        self.commentary = self.commentary_on(game)
        self.earlier: list[Game] = []  # that `back` returns to, the latest last
        self.has_warned = False  # that quitting would lose moves
        self.moves_in_english = True  # until a move is typed in the player's own language
        self.commands: dict[str, Callable[[], object]] = {
            **{way.value: partial(self.move, way) for way in Direction},
            "board": lambda: print(self.game.board),
            "score": self.say_score,
            "quiet": self.toggle_quiet,
            "hint": self.hint,
            "undo": self.undo,
            "redo": self.redo,
            "new": self.new_game,
            "back": self.go_back,
            "review": self.review,
            "share": self.share,
            "opponent": self.say_opponents_board,
            "challenge": lambda: print(write_challenge(self.game)),
            "help": lambda: print(*(line.translated() for line in HELP), sep="\n"),
        }

    @property
    def game(self) -> Game:
        return self.session.game

    def commentary_on(self, game: Game) -> Commentary | None:
        return Commentary(game, game.race, self.opponents) if game.race else None

    def do(self, line: str) -> None:
        word, rest = read_command(line)
        self.has_warned = False
        self.clock.count(self.game)
        self.clock.note_input()
        try:
            if word in MOVES:
                self.note_language_of_move(line)
            if word == "race":
                self.race(rest)
            elif has_challenge(line):
                self.race(line)
            elif word in ("row", "column"):
                self.say_line(word, rest)
            elif word == "edit":
                self.edit(rest)
            elif word == "write":
                self.write(rest)
            elif word in self.commands and not rest:
                self.commands[word]()
            elif line.strip():
                raise InputError(
                    Phrase(
                        "There is no command {typed}. Type {help} for the list.",
                        typed=quoted(line.strip()),
                        **COMMANDS,
                    )
                )
        except InputError as error:
            say(phrase_of(error))
        self.opponents.tick()
        self.say_store_trouble()

    def note_language_of_move(self, line: str) -> None:
        """Follow which language the moves are typed in. An English letter may be of either."""
        if not is_english(line):
            self.moves_in_english = False
        elif len(line.strip()) > 1:
            self.moves_in_english = True
        elif not self.moves_in_english:
            refuse_if_unclear(line)

    def on_event(self, event: Event) -> None:
        match event:
            case Moved(game, turn):
                say(turn_text(turn, game.score))
                self.show_board()
                self.say_opponents_move()
            case Rewound(game):
                say(
                    Phrase(
                        "Back at move {number}. Score {score}.", number=game.moves, score=game.score
                    )
                )
                self.show_board()
                self.say_standing()
            case Helped(game):
                say(NOW_WITH_HELP, help_warning(game))
            case Won(game) if game.race and not game.race_result:
                say(goal_in_race(game))
            case Won(game):
                play_on = None if game.board.is_over else Phrase("Play on.")
                say(Phrase("You win! You made {tile:d}.", tile=game.goal), play_on)
            case Ended():
                self.say_result()
            case Opened(game, None):
                self.commentary = self.commentary_on(game)
                self.introduce()
            case Opened(_, message):
                say(message)

    def introduce(self) -> None:
        game = self.game
        say(daily_phrase(game, self.store) or kind_text(game), odds_sentence(game.board))
        if self.commentary:
            say(
                Phrase("{name} is your opponent in this race.", name=self.commentary.name),
                help_warning(game),
            )
        print(game.board)
        if game.board.is_over:
            self.say_result()
        else:
            self.say_score()
            self.say_standing()

    def show_board(self) -> None:
        if not self.settings[QUIET]:
            print(self.game.board)

    def say_score(self) -> None:
        game = self.game
        kind = game.kind if game.kind.has_best_score else GameKind.REAL
        say(score_text(game, self.store.best(game.board.size, kind)))

    def say_standing(self) -> None:
        if self.commentary:
            say(self.commentary.standing())

    def say_opponents_move(self) -> None:
        if self.commentary and not self.game.race:
            self.commentary = None
            say(NO_LONGER_A_RACE)
        elif self.commentary and (words := self.commentary.after_move()):
            say(words)

    def say_opponents_board(self) -> None:
        if not self.commentary:
            raise InputError(Phrase("This game is no race. Type {race} for one.", **COMMANDS))
        self.say_standing()
        print(self.commentary.progress.shown.board)

    def say_line(self, word: str, text: str) -> None:
        board = self.game.board
        number = typed_number(text, range(1, board.size + 1))
        say(row_text(board, number) if word == "row" else column_text(board, number))

    def say_result(self) -> None:
        outcome = outcome_of(self.game, self.store)
        new_best = Phrase("A new best!") if outcome.is_new_best else None
        say(Phrase("Game over: no moves are left."), new_best)
        self.say_score()
        if outcome.usual is not None:
            say(outcome.sentence, Phrase("Your usual is {score}.", score=outcome.usual))
        if self.commentary:
            for words in self.commentary.to_the_end():
                say(words)
        elif day := day_of(self.game):
            self.say_marks(day)
        if self.game.day:
            say(Phrase("To share: {line}", line=line_to_share(self.store, self.game)))
        say(Phrase("Type {review} for your accuracy, or {new} for another game.", **COMMANDS))
        if may_give_challenge(self.game):
            say(
                Phrase("Type {challenge} for a line that lets a friend race this game.", **COMMANDS)
            )

    def say_marks(self, day: date) -> None:
        self.opponents.scores_on(day)
        if self.opponents.is_playing_on(day):
            say(Phrase("The ladder's AIs are playing these tiles…"))
            self.opponents.wait(day)
        if marks := marks_of(self.opponents.scores_on(day)):
            print(*(mark_text(name, score) for name, score in marks), sep="\n")
            say(marks_text(marks, self.game.score))

    def say_store_trouble(self) -> None:
        self.store.write_pending()
        notice = self.store.take_notice()
        if cause := self.store.unsaved_cause:
            # Translators: it tries again to save the moves.
            say(UNSAVED, cause, Phrase("Each command tries again."))
        elif notice:
            say(notice)

    def move(self, direction: Direction) -> None:
        self.check_not_over()
        day = self.game.day
        if not self.session.move(direction):
            say(Phrase("Sliding {move} moves nothing.", move=direction))
        elif day and not self.game.day:  # another window has the day's first try
            say(daily_phrase(self.game, self.store))

    def check_not_over(self) -> None:
        if self.game.board.is_over:
            raise InputError(Phrase("The game is over. Type {new} for another.", **COMMANDS))

    def toggle_quiet(self) -> None:
        self.settings[QUIET] = is_quiet = not self.settings[QUIET]
        if is_quiet:
            say(Phrase("The board is shown when you type {board}.", **COMMANDS))
        else:
            say(Phrase("The board is shown after each move."))

    def hint(self) -> None:
        self.check_not_over()
        self.session.take_help()
        say(Phrase("Thinking."))  # the first time, it compiles for some seconds
        player = hint_player(self.settings[HINTS], self.game.board, self.game.seed)
        decision = decide(player, self.game.board, self.game.seed)
        say(advice_text(decision, player), speed_warning(player))
        if isinstance(decision, Advice) and decision.rival:
            say(chances_text(decision), WHOSE_CHANCE)

    def undo(self) -> None:
        if not self.game.moves:
            raise InputError(Phrase("There is no move to undo."))
        if self.game.kind is GameKind.REAL:
            self.session.take_help()
        self.session.seek(self.game.moves - 1)

    def redo(self) -> None:
        if not self.game.can_redo:
            raise InputError(Phrase("There is no move to redo."))
        self.session.redo()

    def new_game(self) -> None:
        self.open(Game.new(self.game.board.size, fours=self.game.board.fours))

    def race(self, opponent: str) -> None:
        """Start a race, or with no opponent list the ladder."""
        if not opponent:
            for words in ladder_lines(self.store):
                say(words)
            return
        accept_challenge(game := race_named(opponent), self.store)
        self.open(game)

    def open(self, game: Game) -> None:
        self.earlier.append(self.game)
        self.session.open(game)

    def go_back(self) -> None:
        if not self.earlier:
            raise InputError(Phrase("There is no game to go back to."))
        self.session.resume(self.store.reload_if_changed(self.earlier.pop()))

    def edit(self, text: str) -> None:
        self.open(Game(read_position(text.encode(errors="replace"), self.game.board.fours)))
        self.store.save(self.game, by_hand=False)

    def review(self) -> None:
        say(Phrase("Reviewing."))
        judge = judge_player(self.game.board)
        verdicts = list(grading.review(self.game, judge))
        keep_review(self.store, self.store.summary_of(self.game), verdicts, judge)
        terminal.print_review(judge, verdicts, grading.summary_of(self.game, verdicts, judge))

    def write(self, name: str) -> None:
        """Write the latest unsaved game to a new file."""
        if not self.store.unsaved_games:
            raise InputError(
                Phrase(
                    "Every move is saved. `{command}` writes a game to a file.",
                    command="mc2048 export",
                )
            )
        path = Path("" if "\0" in name else os.path.expanduser(name.strip().strip("\"'")))
        if not path.name or os.path.lexists(path):
            raise InputError(
                Phrase(
                    "Type {write}, and then the name of a file that does not exist yet.", **COMMANDS
                )
            )
        write_elsewhere(self.store, path)
        say(Phrase("Written. History opens that file again, as a practice game."))

    def may_quit(self) -> bool:
        """Return whether to leave. With unsaved moves, that takes a second quit in a row."""
        self.store.write_pending()
        if self.store.unsaved_games and not self.has_warned:
            say(UNSAVED, self.store.unsaved_cause, UNSAVED_CHOICES)
            self.has_warned = True
            return False
        for game in self.store.unsaved_games:
            self.store.give_up(game)
        return True

    def share(self) -> None:
        first = first_try(self.store, date.today())
        if not (first and first.is_over and (game := self.store.load(first.id))):
            raise InputError(
                Phrase("You have not finished today's game. Play it with {flag}.", flag="--daily")
            )
        say(line_to_share(self.store, game))


def say(*sentences: Phrase | str | None) -> None:
    print(paragraph(*sentences), flush=True)  # the next step may take seconds


def play_in_text(
    store: Store, game: Game, lines: Iterable[bytes], is_editing: bool, shows_ladder: bool = False
) -> None:
    """Carry out each typed line, until one says to quit or there are no more."""
    text_game = TextGame(store, game)
    text_game.introduce()
    text_game.say_store_trouble()
    if text_game.settings[QUIET]:
        say(Phrase("Quiet is on, so the board is shown only when you type {board}.", **COMMANDS))
    if is_editing:
        say(
            Phrase(
                "Type {edit}, then your board with a slash after each row: "
                "{edit} 2 0 0/0 4 0/0 0 0",
                **COMMANDS,
            )
        )
    if shows_ladder:
        text_game.race("")
    elif game.board.is_over:
        say(Phrase("Type {help} or {quit}.", **COMMANDS))
    else:
        say(Phrase("Type {left}, {right}, {up}, {down}, {hint}, {help} or {quit}.", **COMMANDS))
    for data in lines:
        try:
            line = Source(data).text
        except InputError as error:
            say(phrase_of(error))
            continue
        if read_command(line) != ("quit", ""):
            text_game.do(line)
        elif text_game.may_quit():
            break
        sys.stdout.flush()  # a screen reader or a script may be waiting at a pipe
