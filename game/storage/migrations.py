"""The store's schema, as the steps that build it. To change it, add a step at the end."""

import sqlite3
from contextlib import closing

from game.board import USUAL_FOURS

APPLICATION_ID = 2048
HIGHEST_EVER = 255  # of the versions, so that a damaged number is seldom taken for a newer one

GAMES = f"""
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused
    revision INTEGER NOT NULL,   -- drawn anew at each write, which must name the one before
    start TEXT NOT NULL,
    start_score INTEGER NOT NULL,
    seed INTEGER NOT NULL,
    practice INTEGER NOT NULL,
    moves INTEGER NOT NULL,      -- how many of its turns are in force
    win_shown INTEGER NOT NULL,
    board TEXT NOT NULL,         -- with score, where those turns lead: no replay on opening
    score INTEGER NOT NULL,
    last_play INTEGER NOT NULL,  -- counts up, because clocks can go back
    last_hand_play INTEGER,      -- the same for the player's own moves
    played_at REAL NOT NULL
);
CREATE INDEX games_by_play ON games (last_play);
CREATE INDEX games_by_hand_play ON games (last_hand_play);
CREATE TABLE turns (
    game INTEGER NOT NULL,
    number INTEGER NOT NULL,
    direction TEXT NOT NULL,
    tile_row INTEGER NOT NULL,
    tile_column INTEGER NOT NULL,
    tile_value INTEGER NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE bookmarks (         -- where a game stood every so often: no long replay on undo
    game INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    board TEXT NOT NULL,
    score INTEGER NOT NULL,
    PRIMARY KEY (game, moves)
) WITHOUT ROWID;
CREATE TABLE bests (size INTEGER PRIMARY KEY, score INTEGER NOT NULL);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
PRAGMA application_id = {APPLICATION_ID}
"""

# In version 1 a copy kept its real game's seed, which is how the two are matched here.
PRACTICE_COPIES = """
CREATE TABLE practice_copies (game INTEGER PRIMARY KEY, real_game INTEGER NOT NULL);
INSERT INTO practice_copies
    SELECT copy.id, min(real.id) FROM games AS copy JOIN games AS real USING (seed, start)
    WHERE copy.practice AND NOT real.practice GROUP BY copy.id
"""

LEARNING = """
CREATE TABLE lessons_done (name TEXT PRIMARY KEY);
CREATE TABLE puzzles (
    board TEXT PRIMARY KEY,
    is_own INTEGER NOT NULL,     -- from the player's own game
    tries INTEGER NOT NULL,
    misses INTEGER NOT NULL,
    due INTEGER                  -- after this many tries of any puzzle. NULL once it is learned
);
CREATE TABLE games_searched (game INTEGER PRIMARY KEY, moves INTEGER NOT NULL)  -- for puzzles
"""

FIRST_TRIES_AND_REVIEWS = """
CREATE TABLE first_tries (day TEXT PRIMARY KEY, game INTEGER NOT NULL);  -- outlasts its game
CREATE TABLE reviews (
    game INTEGER PRIMARY KEY,
    revision INTEGER NOT NULL,   -- of the game as it was reviewed
    judge TEXT NOT NULL,
    judge_version INTEGER NOT NULL,
    accuracy REAL,               -- NULL if no move had a choice
    habits TEXT NOT NULL         -- JSON: how often each showed
)
"""

# Older games get no details, so an older copy sets no best: an AI may have moved in it.
HELP_TIME_AND_NAMES = """
CREATE TABLE details (
    game INTEGER PRIMARY KEY,
    seconds REAL NOT NULL,       -- of play
    ai TEXT NOT NULL,            -- the last one that moved in the game, or ''
    counts_for_best_with_help INTEGER NOT NULL
);
CREATE TABLE names (game INTEGER PRIMARY KEY, name TEXT NOT NULL);  -- a copy has its real game's
CREATE TABLE bests_with_help (size INTEGER PRIMARY KEY, score INTEGER NOT NULL);
INSERT OR IGNORE INTO settings
    SELECT 'animation', 'off' FROM settings WHERE name = 'reduced_motion' AND value = '1'
"""

# A real game and its copy with help become two games, which both have the name. A copy that counted
# for no best score is practice, and one from version 1 stops foretelling its real game's tiles.
KINDS_AND_IDENTITY = f"""
CREATE TABLE new_games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused
    revision INTEGER NOT NULL,   -- drawn anew at each write, which must name the one before
    start TEXT NOT NULL,
    start_score INTEGER NOT NULL,
    seed INTEGER NOT NULL,
    fours REAL NOT NULL,         -- the chance that a new tile is a 4
    kind TEXT NOT NULL,
    score_before_help INTEGER NOT NULL,
    ai TEXT NOT NULL,            -- the last one that moved in the game, or ''
    seconds REAL NOT NULL,       -- of play
    moves INTEGER NOT NULL,      -- how many of its turns are in force
    win_shown INTEGER NOT NULL,
    board TEXT NOT NULL,         -- with score, where those turns lead: no replay on opening
    score INTEGER NOT NULL,
    last_play INTEGER NOT NULL,  -- counts up, because clocks can go back
    last_hand_play INTEGER,      -- the same for the player's own moves
    played_at REAL NOT NULL
);
INSERT INTO sqlite_sequence SELECT 'new_games', seq FROM sqlite_sequence WHERE name = 'games';
INSERT INTO new_games
    SELECT id, revision, start, start_score, seed, {USUAL_FOURS},
        CASE WHEN NOT practice THEN 'real' WHEN ai != '' THEN 'ai'
            WHEN counts_for_best_with_help THEN 'with help' ELSE 'practice' END,
        0, coalesce(ai, ''), coalesce(seconds, 0),
        moves, win_shown, board, score, last_play, last_hand_play, played_at
    FROM games LEFT JOIN details ON game = id;
UPDATE new_games SET seed = abs(random() % 1000000000) WHERE seed =
    (SELECT seed FROM practice_copies JOIN games ON id = real_game WHERE game = new_games.id);
REPLACE INTO names
    SELECT copy.game, name FROM practice_copies AS copy JOIN names ON names.game = real_game;
DROP TABLE games;
DROP TABLE details;
DROP TABLE practice_copies;
ALTER TABLE new_games RENAME TO games;
CREATE INDEX games_by_play ON games (last_play);
CREATE INDEX games_by_hand_play ON games (last_hand_play);
CREATE TABLE store (
    identity INTEGER NOT NULL,   -- by which a window knows that the file has been replaced
    damage_report TEXT NOT NULL  -- until the player has seen it
);
INSERT INTO store VALUES (random(), '')
"""

RACES = """
CREATE TABLE races (
    game INTEGER PRIMARY KEY,
    opponent TEXT NOT NULL,      -- its key on the ladder, or 'friend'
    opponent_score INTEGER,      -- this and the next two are NULL until the opponent has played
    opponent_board TEXT,
    opponent_moves TEXT          -- a letter for each. They stay, even if the AI is improved
);
CREATE TABLE beaten (opponent TEXT PRIMARY KEY);  -- outlasts the race
CREATE TABLE ladder_scores (
    day TEXT PRIMARY KEY,
    scores TEXT NOT NULL         -- JSON: what each opponent made of that day's game
)
"""

# A store of version n has had the first n.
MIGRATIONS = [
    GAMES,
    PRACTICE_COPIES,
    LEARNING,
    FIRST_TRIES_AND_REVIEWS,
    HELP_TIME_AND_NAMES,
    KINDS_AND_IDENTITY,
    RACES,
]


class DamagedError(sqlite3.DatabaseError):
    """SQLite can read the file, but it does not hold what we wrote."""

    def __init__(self, message: str, game_id: int | None = None) -> None:
        super().__init__(message)
        self.game_id = game_id  # if the damage was found in a game


class NewerStoreError(sqlite3.DatabaseError):
    """The file is from a later mc2048, and must be left alone."""


def stored_version(sql: sqlite3.Connection) -> int:
    """Return the store's version, 0 if it is empty. Raise if this mc2048 may not use it."""
    version, application, tables = sql.execute(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if version > HIGHEST_EVER:
        raise DamagedError("no store has such a version")
    if version > len(MIGRATIONS):
        raise NewerStoreError
    if (version or tables) and not (version > 0 and application == APPLICATION_ID):
        raise DamagedError("another program's database")
    return int(version)


def is_up_to_date(sql: sqlite3.Connection) -> bool:
    return stored_version(sql) == len(MIGRATIONS)


def migrate(sql: sqlite3.Connection, version: int | None = None) -> None:
    """Bring the store to that version, or the latest. A kill halfway leaves it as it was."""
    with sql:
        sql.execute("BEGIN EXCLUSIVE")
        for number in range(stored_version(sql), version or len(MIGRATIONS)):
            for statement in MIGRATIONS[number].split(";"):  # executescript() would commit
                sql.execute(statement)
            sql.execute(f"PRAGMA user_version = {number + 1}")


def has_its_columns(sql: sqlite3.Connection) -> bool:
    """Return whether the store has every table and column that its version should have."""
    query = (
        "SELECT tables.name, columns.name FROM sqlite_master AS tables, "
        "pragma_table_info(tables.name) AS columns"
    )
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as sound:
        migrate(sound, stored_version(sql))
        return set(sound.execute(query)) <= set(sql.execute(query))


def version_with_tables(names: set[str]) -> int:
    """Return the version whose tables are most like these, since damage can change its number."""
    differences = {}
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as sound:
        for version in range(1, len(MIGRATIONS) + 1):
            migrate(sound, version)
            own = {name for (name,) in sound.execute("SELECT tbl_name FROM sqlite_master")}
            differences[version] = len(own ^ names)
    return min(reversed(differences), key=differences.__getitem__)
