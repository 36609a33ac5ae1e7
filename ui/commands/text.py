"""`play --text`: the game in the terminal."""

import sys

from game import Game
from game.storage.store import Store
from ui.commands.inputs import lines_of
from ui.text.game import TextGame

LEAVING = ("quit", "q", "exit")


def play_in_text(store: Store, game: Game, is_editing: bool) -> None:
    text_game = TextGame(store, game)
    text_game.introduce()
    text_game.say_store_trouble()
    if text_game.settings.is_on("quiet"):
        print("Quiet is on, so the board is shown only when you type board.")
    if is_editing:
        print("Type edit, then your board with a slash after each row: edit 2 0 0/0 4 0/0 0 0")
    moves = "" if game.board.is_over else "left, right, up, down, hint, "
    print(f"Type {moves}help or quit.", flush=True)
    for data in lines_of("-"):
        if (line := data.decode("utf-8-sig", "replace")).strip().lower() in LEAVING:
            break
        text_game.do(line)
        sys.stdout.flush()  # a screen reader or a script may be waiting at a pipe
