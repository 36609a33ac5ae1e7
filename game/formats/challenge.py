"""A finished game as one line of text, which a friend can paste to race it.

It holds the seed and the moves, and no score: that comes from playing the moves again.
"""

import math
import re
import zlib
from base64 import b32decode, b32encode
from itertools import islice

from game.board import DIRECTIONS, FOURS, SIZES
from game.errors import MEGABYTE, InputError, check_length
from game.state import Game, seeded_tile
from game.words import Phrase, PluralPhrase

VERSION = 1
START = re.compile(r"mc2048-challenge-(\d{0,9})-?", re.IGNORECASE)
# What mail and chat programs put into a long line, as they wrap it or quote it.
WRAPPING = re.compile(r"[\s>\u00ad\u200b]+")
HEAD_BITS = 53, 3, 4, 20  # for the seed, the size, the odds of a 4 and the number of moves
HEAD_LETTERS, CHECK_LETTERS = 16, 8
BLOCK_LETTERS, BLOCK_MOVES = 8, 20  # Base 32 writes 40 bits at a time.
MOST_MOVES = 2 ** HEAD_BITS[-1] - 1
MESSAGE_LIMIT = MEGABYTE
MOST_STARTS = 100  # that are looked at in a message


def write_challenge(game: Game) -> str:
    """Return the line, or raise InputError if the game has not ended or is not its seed's."""
    if not game.board.is_over:
        raise InputError(Phrase("Only a finished game gives a challenge."))
    if game.moves > MOST_MOVES:
        raise InputError(
            PluralPhrase(
                "A challenge holds {count} move at most.",
                "A challenge holds {count} moves at most.",
                MOST_MOVES,
            )
        )
    if not is_from_its_seed(game):
        raise InputError(
            Phrase("This game gives no challenge, since its tiles did not all come from one seed.")
        )
    facts = game.seed, SIZES.index(game.board.size), FOURS.index(game.board.fours), game.moves
    bits = "".join(f"{fact:0{width}b}" for fact, width in zip(facts, HEAD_BITS))
    bits += "".join(f"{DIRECTIONS.index(step.direction):02b}" for step in game.steps[: game.moves])
    bits += "0" * (-len(bits) % (2 * BLOCK_MOVES))
    letters = b32encode(int(bits, 2).to_bytes(len(bits) // 8)).decode().lower()
    return with_check(f"mc2048-challenge-{VERSION}-{letters}")


def is_from_its_seed(game: Game) -> bool:
    fresh = Game.new(game.start.size, game.seed, fours=game.start.fours)
    return (game.start, game.start_score) == (fresh.start, 0) and all(
        turn.tile == seeded_tile(turn.shift.board, game.seed, number)
        for number, turn in enumerate(game.turns())
    )


def with_check(text: str) -> str:
    """Add a CRC of the letters themselves, which no change of a single one escapes."""
    return f"{text}{zlib.crc32(text.encode(errors='replace')):0{CHECK_LETTERS}x}"


def has_challenge(text: str) -> bool:
    """Return whether the text is meant as a challenge, or holds one, even a damaged one."""
    return bool(START.search(WRAPPING.sub("", text[:MESSAGE_LIMIT])))


def read_challenge(text: str) -> Game:
    """Return the finished game of the challenge in this message, as practice."""
    check_length(len(text), MESSAGE_LIMIT)
    text = WRAPPING.sub("", text)
    if not (starts := list(islice(START.finditer(text), MOST_STARTS))):
        raise InputError(
            Phrase("There is no challenge here. One starts with {start}.", start="mc2048-challenge")
        )
    # A mail may quote the start of one in its subject, so one whole line is enough.
    lines = {line for start in starts if (line := line_at(start, text))}
    if not lines and int(starts[0][1] or 0) > VERSION:
        raise InputError(Phrase("This challenge is mistyped, or is from a newer mc2048."))
    if not lines:
        raise InputError(
            Phrase("This challenge is mistyped or cut short. Copy the whole line again.")
        )
    if len(lines) > 1:
        raise InputError(Phrase("There are several challenges here. Paste only one."))
    return game_of(lines.pop())


def line_at(start: re.Match[str], text: str) -> str:
    """Return the letters after this start of a challenge, or nothing if their check fails."""
    try:
        moves = facts_in(text[start.end() : start.end() + HEAD_LETTERS])[-1]
    except ValueError:
        moves = 0
    end = start.end() + HEAD_LETTERS + BLOCK_LETTERS * math.ceil(moves / BLOCK_MOVES)
    line = text[start.start() : end + CHECK_LETTERS]
    is_sound = with_check(text[start.start() : end]) == line and start[1] == str(VERSION)
    return text[start.end() : end] if is_sound else ""


def bits_in(letters: str) -> str:
    data = b32decode(letters, casefold=True)
    return f"{int.from_bytes(data):0{8 * len(data)}b}"


def facts_in(head: str) -> list[int]:
    bits, facts = bits_in(head), []
    for width in HEAD_BITS:
        facts.append(int(bits[:width], 2))
        bits = bits[width:]
    return facts


def game_of(letters: str) -> Game:
    impossible = InputError(Phrase("The moves of this challenge make no whole game."))
    try:
        seed, size, fours, moves = facts_in(letters[:HEAD_LETTERS])
        game, bits = (
            Game.new(SIZES[size], seed, fours=FOURS[fours]),
            bits_in(letters[HEAD_LETTERS:]),
        )
    except (ValueError, IndexError):
        raise impossible from None
    for place in range(0, 2 * moves, 2):
        if not game.move(DIRECTIONS[int(bits[place : place + 2], 2)]):
            raise impossible
    if not game.board.is_over:
        raise impossible
    game.win_shown = game.won
    return game
