"""Writes a game to the store's tables, and reads it back."""

import json
import secrets
import time
from contextlib import suppress
from datetime import date
from functools import cache
from sqlite3 import Connection
from typing import NamedTuple

from game.block import Direction
from game.board import Board, Tile
from game.errors import DamagedGameError
from game.kinds import GameKind
from game.race import BY_LETTER, FRIEND, OpponentGame, Race
from game.state import BOOKMARK_EVERY, Game, Step
from game.storage.rows import insert_rows, marks_for

BEST_TABLES = {GameKind.REAL: "bests", GameKind.WITH_HELP: "bests_with_help"}
TABLES_BY_GAME = ("turns", "bookmarks", "reviews", "names", "races")  # their rows go with it


class Saved(NamedTuple):
    """How a game that is in memory stood when it was last written or read."""

    id: int
    revision: int
    steps: list[Step]
    moves: int
    by_hand: bool  # whether the player has ever moved in it

    def steps_shared_with(self, game: Game) -> int:
        # Steps only change at the end, so all before the last one in common are the same too.
        count = min(len(self.steps), len(game.steps))
        while count and self.steps[count - 1] is not game.steps[count - 1]:
            count -= 1
        return count


class Written(NamedTuple):
    id: int
    revision: int
    shared: int  # how many of the game's steps were there already


def is_current(sql: Connection, saved: Saved) -> bool:
    """Return whether the game is still as we left it: no other window changed or deleted it."""
    query = "SELECT 1 FROM games WHERE id = ? AND revision = ?"
    return sql.execute(query, [saved.id, saved.revision]).fetchone() is not None


def catch_up(sql: Connection, game: Game, saved: Saved) -> bool:
    """Let the game know what other windows have done with it. Return whether it is still ours.

    Help that was taken there marks it here too. If it was played on or deleted there, this one is
    now a second version.
    """
    query = "SELECT 1 FROM games WHERE id = ? AND kind = ?"
    if sql.execute(query, [saved.id, GameKind.WITH_HELP.value]).fetchone():
        game.mark(GameKind.WITH_HELP)
    if not (is_ours := is_current(sql, saved)):
        game.note_other_version()
    return is_ours


def write_game(sql: Connection, game: Game, saved: Saved | None, by_hand: bool) -> Written:
    """Write what changed since it was `saved`. A new game, or a second version, gets a new id."""
    game_id, revision, shared = 0, secrets.randbits(62), 0
    if saved and catch_up(sql, game, saved):
        game_id, shared = saved.id, saved.steps_shared_with(game)
        if shared == len(game.steps) == len(saved.steps) and game.moves == saved.moves:
            revision = saved.revision
    # Asked in the transaction that writes, so that only one of two windows gets the first try.
    if game.day and has_other_first_try(sql, game.day, game_id):
        game.mark(GameKind.PRACTICE)
    (order,) = sql.execute("SELECT coalesce(max(last_play), 0) + 1 FROM games").fetchone()
    columns = columns_of(game) | {"revision": revision, "last_play": order}
    columns |= {"played_at": time.time()} | ({"last_hand_play": order} if by_hand else {})
    names, marks, values = ", ".join(columns), marks_for(len(columns)), [*columns.values()]
    if game_id:
        sql.execute(f"UPDATE games SET ({names}) = ({marks}) WHERE id = ?", [*values, game_id])
    else:
        game_id = (
            sql.execute(f"INSERT INTO games ({names}) VALUES ({marks})", values).lastrowid or 0
        )
    write_turns(sql, game_id, game, shared)
    write_race(sql, game_id, game)
    write_results(sql, game_id, game)
    return Written(game_id, revision, shared)


def columns_of(game: Game) -> dict[str, object]:
    return {
        "start": json.dumps(game.start.rows),
        "start_score": game.start_score,
        "seed": game.seed,
        "fours": game.start.fours,
        "kind": game.kind.value,
        "score_before_help": game.score_before_help,
        "ai": game.ai,
        "seconds": game.seconds,
        "moves": game.moves,
        "win_shown": game.win_shown,
        "board": json.dumps(game.board.rows),
        "score": game.score,
    }


def write_results(sql: Connection, game_id: int, game: Game) -> None:
    """Write what outlasts the game: best scores, a day's first try, and a beaten opponent."""
    if game.kind.has_best_score:
        write_best(sql, game.kind, game.board.size, game.score)
    if game.kind is GameKind.WITH_HELP:
        write_best(sql, GameKind.REAL, game.board.size, game.score_before_help)
    if game.uses_up_day:
        insert_rows(sql, "first_tries", [(str(game.day), game_id)])
    if game.race and game.has_beaten_opponent:
        insert_rows(sql, "beaten", [(game.race.opponent,)])


def write_race(sql: Connection, game_id: int, game: Game) -> None:
    """Write the game's race, if it is one. A window that lacks the opponent's game erases none."""
    if not game.race:
        return
    insert_rows(sql, "races", [(game_id, game.race.opponent, None, None, None)])
    if theirs := game.race.opponent_game:
        columns = "(opponent_score, opponent_board, opponent_moves)"
        values = [theirs.score, json.dumps(theirs.board.rows), theirs.moves]
        sql.execute(
            f"UPDATE races SET {columns} = (?, ?, ?) WHERE game = ? AND {columns} IS NOT (?, ?, ?)",
            [*values, game_id, *values],
        )


def read_race(sql: Connection, game_id: int, start: Board) -> Race | None:
    """Return the game's race. An AI whose game is damaged plays it again, but a friend cannot."""
    if not (found := sql.execute("SELECT * FROM races WHERE game = ?", [game_id]).fetchone()):
        return None
    _, opponent, score, text, moves = found
    with suppress(ValueError, TypeError):
        board = board_from(text, start.fours)
        if board.size == start.size and moves and set(moves) <= BY_LETTER.keys():
            return Race(str(opponent), OpponentGame(moves, board, int(score)))
    return None if opponent == FRIEND else Race(str(opponent))


def has_other_first_try(sql: Connection, day: date, game_id: int) -> bool:
    query = "SELECT 1 FROM first_tries WHERE day = ? AND game != ?"
    return sql.execute(query, [str(day), game_id]).fetchone() is not None


def write_best(sql: Connection, kind: GameKind, size: int, score: int) -> None:
    sql.execute(
        f"INSERT INTO {BEST_TABLES[kind]} VALUES (?, ?) "
        "ON CONFLICT (size) DO UPDATE SET score = max(score, excluded.score)",
        [size, score],
    )


def write_turns(sql: Connection, game_id: int, game: Game, shared: int) -> None:
    sql.execute("DELETE FROM turns WHERE game = ? AND number >= ?", [game_id, shared])
    sql.executemany(
        "INSERT INTO turns VALUES (?, ?, ?, ?, ?, ?)",
        (
            (game_id, number, direction.value, *tile.cell, tile.value)
            for number, (direction, tile) in enumerate(game.steps[shared:], shared)
        ),
    )
    sql.execute("DELETE FROM bookmarks WHERE game = ? AND moves > ?", [game_id, shared])
    kept = shared // BOOKMARK_EVERY + 1
    for number, (board, score) in enumerate(game.bookmarks[kept:], kept):
        bookmark = [game_id, number * BOOKMARK_EVERY, json.dumps(board.rows), score]
        sql.execute("INSERT INTO bookmarks VALUES (?, ?, ?, ?)", bookmark)


def delete_game(sql: Connection, game_id: int) -> None:
    for table in TABLES_BY_GAME:
        sql.execute(f"DELETE FROM {table} WHERE game = ?", [game_id])
    sql.execute("DELETE FROM games WHERE id = ?", [game_id])


def read_game(sql: Connection, game_id: int) -> tuple[Game, Saved] | None:
    """Return the game and how it is saved. Raise ValueError or TypeError if it is damaged."""
    found = sql.execute(
        "SELECT revision, last_hand_play, start, start_score, seed, kind, score_before_help, ai, "
        "seconds, moves, win_shown, board, score, fours FROM games WHERE id = ?",
        [game_id],
    ).fetchone()
    if found is None:
        return None
    revision, hand_play, start, start_score, seed, kind, score_before_help, ai = found[:8]
    seconds, moves, win_shown, board, score, fours = found[8:]
    game = Game(board_from(start, fours), seed, start_score=start_score, kind=GameKind(kind))
    game.score_before_help, game.ai, game.seconds = int(score_before_help), str(ai), float(seconds)
    turns = sql.execute(
        "SELECT number, direction, tile_row, tile_column, tile_value FROM turns "
        "WHERE game = ? ORDER BY number",
        [game_id],
    ).fetchall()
    if any(turn[0] != number for number, turn in enumerate(turns)):
        raise DamagedGameError("a turn is missing")
    size = game.start.size
    game.steps = [Step(*step_parts(size, *turn[1:])) for turn in turns]
    query = "SELECT board, score FROM bookmarks WHERE game = ? ORDER BY moves"
    bookmarks = sql.execute(query, [game_id])
    game.bookmarks += [(board_from(text, fours), int(points)) for text, points in bookmarks]
    if moves not in range(len(game.steps) + 1) or {b.size for b, _ in game.bookmarks} != {size}:
        raise DamagedGameError("its parts do not fit")
    # Only the turns since the last bookmark are replayed now. The rest are checked when needed.
    game.moves, game.win_shown = moves, bool(win_shown)
    game.board, game.score = game.position_after(moves)
    if (game.board, game.score) != (board_from(board, fours), score):
        raise DamagedGameError("its turns do not lead to its board")
    game.race = read_race(sql, game_id, game.start)
    return game, Saved(game_id, revision, game.steps.copy(), moves, bool(hand_play))


@cache  # a long game holds the same few hundred steps
def step_parts(size: int, move: str, row: int, column: int, value: int) -> tuple[Direction, Tile]:
    if row not in range(size) or column not in range(size) or value not in (2, 4):
        raise DamagedGameError("a turn has no such tile")
    return Direction(move), Tile((row, column), value)


def board_from(text: str, fours: float) -> Board:
    """Return the board in a stored JSON text. Raise ValueError or TypeError if it is damaged."""
    # Not Board.from_rows, because play can merge tiles past the largest that may be typed.
    rows = tuple(tuple(map(int, row)) for row in json.loads(text))
    tiles = {tile for row in rows for tile in row} - {0}
    if {len(row) for row in rows} != {len(rows)} or any(t < 2 or t & t - 1 for t in tiles):
        raise DamagedGameError("a board is not a square of tiles")
    return Board(rows, fours=fours)
