"""Reads each typed command, and answers in words that make sense when they are read aloud."""

import os
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable
from datetime import date
from functools import partial
from pathlib import Path

from ai import review as grading
from ai.coach.advice.decision import Advice
from ai.coach.advice.reasons import percent
from ai.registry import decide, speed_warning
from game import Direction, Game, GameKind
from game.block import Cell
from game.errors import InputError, quoted
from game.formats.positions import read_position
from game.formats.source import Source
from game.state import Turn
from game.storage.store import Store
from ui import terminal
from ui.core.kept.history import outcome_of
from ui.core.kept.reviews import keep_review
from ui.core.open_game.autosave import Autosave, write_elsewhere
from ui.core.open_game.daily import (
    MARKS,
    daily_text,
    day_of,
    first_try,
    help_mark,
    line_to_share,
    marks_text,
    marks_to_beat,
)
from ui.core.open_game.play_clock import PlayClock
from ui.core.open_game.session import Ended, Event, Helped, Moved, Opened, Rewound, Session, Won
from ui.core.players.choosing import hint_player, judge_player
from ui.core.settings import HINTS, QUIET, Settings
from ui.core.wording.coaching import WHOSE_CHANCE, advice_text, best_first
from ui.core.wording.formatting import counted, read_number, sentence, size_name

HELP = """\
Type a command, then Enter.
left, right, up, down, or their first letters: slide the tiles.
board: every row, from the top. 0 is an empty cell.
row 2, or column 3: read one out. Rows count from the top, and columns from the left.
score: your score, your best and your largest tile.
quiet: stop, or start, showing the board after each move.
hint, undo, redo: after the first two, the game is "with help", and has a best score of its own.
new: a new game. back: the game before.
edit, then a position such as 2 0 0/0 4 0/0 0 0: play your own board.
review: your accuracy and your worst moments.
share: a line with your result in today's game.
quit: leave. Every move is saved."""
INTRODUCTIONS = {
    GameKind.REAL: "A real {} game.",
    GameKind.WITH_HELP: "A {} game with help.",
    GameKind.PRACTICE: "A practice {} game.",
    GameKind.AI: "A {} game in which an AI has moved.",
}
NOW_WITH_HELP = "Your game is now with help, for good. The score so far counts as made alone."
UNSAVED_CHOICES = (
    "To keep the game somewhere else, type write and a file's name. To lose the moves, type quit "
    "again."
)


class TextGame:
    def __init__(self, store: Store, game: Game) -> None:
        self.store, self.settings = store, Settings(store)
        listeners = [Autosave(store, time.monotonic).on_event, self.on_event]
        self.session = Session(game, listeners, store.catch_up)
        self.clock = PlayClock(time.monotonic)
        self.has_warned = False  # that quitting would lose moves
        self.commands: dict[str, Callable[[], object]] = {
            **{way.value: partial(self.move, way) for way in Direction},
            **{way.value[0]: partial(self.move, way) for way in Direction},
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
            "help": lambda: print(HELP),
        }

    @property
    def game(self) -> Game:
        return self.session.game

    def do(self, line: str) -> None:
        word, *rest = line.split(maxsplit=1) or [""]
        word, self.has_warned = word.lower(), False
        self.clock.count(self.game)
        self.clock.note_input()
        try:
            if word in ("row", "column"):
                self.say_line(word, "".join(rest))
            elif word == "edit":
                self.edit("".join(rest))
            elif word == "write":
                self.write("".join(rest))
            elif word in self.commands and not rest:
                self.commands[word]()
            elif word:
                raise InputError(f"there is no command {quoted(line.strip())}; help lists them")
        except InputError as error:
            print(sentence(error))
        self.say_store_trouble()

    def on_event(self, event: Event) -> None:
        match event:
            case Moved(game, turn):
                print(turn_text(turn, game.score))
                self.show_board()
            case Rewound(game):
                print(f"Back at move {game.moves:,}. Score {game.score:,}.")
                self.show_board()
            case Helped():
                print(NOW_WITH_HELP)
            case Won(game):
                print(f"You win! You made {game.goal}.", "" if game.board.is_over else "Play on.")
            case Ended():
                self.say_result()
            case Opened(_, ""):
                self.introduce()
            case Opened(_, message):
                print(message)

    def introduce(self) -> None:
        game = self.game
        kind = INTRODUCTIONS[game.kind].format(size_name(game.board.size))
        print(daily_text(game, self.store) or kind)
        print(game.board)
        if game.board.is_over:
            self.say_result()
        else:
            self.say_score()

    def show_board(self) -> None:
        if not self.settings[QUIET]:
            print(self.game.board)

    def say_score(self) -> None:
        game = self.game
        kind = game.kind if game.kind.has_best_score else GameKind.REAL
        best = f"Best{help_mark(game)} {self.store.best(game.board.size, kind):,}"
        print(
            f"Score {game.score:,} after {counted(game.moves, 'move')}. {best}. "
            f"Largest tile {game.board.max_tile}."
        )

    def say_line(self, word: str, text: str) -> None:
        rows = self.game.board.rows
        number = read_number(f"the {word}'s number", text, range(1, len(rows) + 1))
        tiles = rows[number - 1] if word == "row" else [row[number - 1] for row in rows]
        print(line_text(f"{word.title()} {number}", tiles))

    def say_result(self) -> None:
        outcome = outcome_of(self.game, self.store)
        print("Game over: no moves are left." + (" A new best!" if outcome.is_new_best else ""))
        self.say_score()
        if outcome.usual is not None:
            print(f"{outcome.sentence} Your usual is {outcome.usual:,}.")
        if day_of(self.game):
            marks = list(marks_to_beat(self.game.seed))
            scores = [f"{mark:,} with {name} simulations" for name, mark in zip(MARKS, marks)]
            print(f"Monte Carlo scored {', '.join(scores)}.", marks_text(marks, self.game.score))
        if self.game.day:
            print(f"To share: {line_to_share(self.store, self.game)}")
        print("Type review for your accuracy, or new for another game.")

    def say_store_trouble(self) -> None:
        self.store.write_pending()
        notice = self.store.take_notice()
        if cause := self.store.unsaved_cause:
            print(f"Your last moves are unsaved: {cause}. Each command tries again.")
        elif notice:
            print(notice)

    def move(self, direction: Direction) -> None:
        self.check_not_over()
        day = self.game.day
        if not self.session.move(direction):
            print(f"Sliding {direction.value} moves nothing.")
        elif day and not self.game.day:  # another window has the day's first try
            print(daily_text(self.game, self.store))

    def check_not_over(self) -> None:
        if self.game.board.is_over:
            raise InputError("the game is over; type new for another")

    def toggle_quiet(self) -> None:
        self.settings[QUIET] = is_quiet = not self.settings[QUIET]
        print(f"The board is shown {'when you type board' if is_quiet else 'after each move'}.")

    def hint(self) -> None:
        self.check_not_over()
        self.session.take_help()
        print("Thinking.", flush=True)  # the first time, it compiles for some seconds
        player = hint_player(self.settings[HINTS], self.game.board.size, self.game.seed)
        decision = decide(player, self.game.board, self.game.seed)
        print(f"{advice_text(decision, player)} {speed_warning(player) or ''}".strip())
        if isinstance(decision, Advice) and decision.rival:
            moves, chances = best_first(decision), decision.chances
            parts = [f"sliding {move.value} {percent(chances[move])}" for move in moves]
            print(f"Chance of {decision.goal}: {', '.join(parts)}. {WHOSE_CHANCE}")

    def undo(self) -> None:
        if not self.game.moves:
            raise InputError("there is no move to undo")
        if self.game.kind is GameKind.REAL:
            self.session.take_help()
        self.session.seek(self.game.moves - 1)

    def redo(self) -> None:
        if not self.game.can_redo:
            raise InputError("there is no move to redo")
        self.session.redo()

    def new_game(self) -> None:
        self.session.open(Game.new(self.game.board.size), "")

    def go_back(self) -> None:
        if not self.session.way_back:
            raise InputError("there is no game to go back to")
        self.session.go_back(self.store.reload_if_changed)

    def edit(self, text: str) -> None:
        self.session.open(Game(read_position(text.encode(errors="replace"))), "")
        self.store.save(self.game, by_hand=False)

    def review(self) -> None:
        print("Reviewing.", flush=True)
        judge = judge_player(self.game.board.size)
        verdicts = list(grading.review(self.game, judge))
        keep_review(self.store, self.store.summary_of(self.game), verdicts, judge)
        terminal.print_review(judge, verdicts, grading.summary_of(self.game, verdicts, judge))

    def write(self, name: str) -> None:
        """Write the latest unsaved game to a new file."""
        if not self.store.unsaved_games:
            raise InputError("every move is saved; `mc2048 export` writes a game to a file")
        path = Path(os.path.expanduser(name.strip().strip("\"'")))
        if not path.name or "\0" in name or os.path.lexists(path):
            raise InputError("type write, and then the name of a file that does not exist yet")
        write_elsewhere(self.store, path)
        print("Written. History opens that file again, as a practice game.")

    def may_quit(self) -> bool:
        """Return whether to leave. With unsaved moves, that takes a second quit in a row."""
        self.store.write_pending()
        if self.store.unsaved_games and not self.has_warned:
            print(f"Your last moves are unsaved: {self.store.unsaved_cause}. {UNSAVED_CHOICES}")
            self.has_warned = True
            return False
        for game in self.store.unsaved_games:
            self.store.give_up(game)
        return True

    def share(self) -> None:
        first = first_try(self.store, date.today())
        if not (first and first.is_over and (game := self.store.load(first.id))):
            raise InputError("you have not finished today's game; play it with --daily")
        print(line_to_share(self.store, game))


def place(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def turn_text(turn: Turn, score: int) -> str:
    shift, tile = turn
    arrivals = Counter(slide.target for slide in shift.slides())
    merges = [
        f"Two {shift.board[cell] // 2}s merged into {shift.board[cell]} at {place(cell)}."
        for cell in sorted(arrivals)
        if arrivals[cell] > 1
    ]
    new = f"New {tile.value} at {place(tile.cell)}."
    return " ".join([f"Slid {shift.direction.value}.", *merges, new, f"Score {score:,}."])


def line_text(name: str, tiles: Iterable[int]) -> str:
    """Read out a row or a column.

    >>> line_text("Row 1", [2, 0, 0, 64])
    'Row 1: 2, empty, empty, 64.'
    """
    return f"{name}: {', '.join(str(tile or 'empty') for tile in tiles)}."


def play_in_text(store: Store, game: Game, lines: Iterable[bytes], is_editing: bool) -> None:
    """Carry out each typed line, until one says to quit or there are no more."""
    text_game = TextGame(store, game)
    text_game.introduce()
    text_game.say_store_trouble()
    if text_game.settings[QUIET]:
        print("Quiet is on, so the board is shown only when you type board.")
    if is_editing:
        print("Type edit, then your board with a slash after each row: edit 2 0 0/0 4 0/0 0 0")
    moves = "" if game.board.is_over else "left, right, up, down, hint, "
    print(f"Type {moves}help or quit.", flush=True)
    for data in lines:
        try:
            line = Source(data).text
        except InputError as error:
            print(sentence(error), flush=True)
            continue
        if line.strip().lower() not in ("quit", "q", "exit"):
            text_game.do(line)
        elif text_game.may_quit():
            break
        sys.stdout.flush()  # a screen reader or a script may be waiting at a pipe
