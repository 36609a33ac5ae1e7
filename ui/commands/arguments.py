"""The commands and their options."""

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NoReturn

from ai.coach.practice.lessons import LESSONS
from ai.kernels.threads import JOBS
from ai.lab.batch import DEFAULT_GAMES, GAMES
from ai.lab.games import DEFAULT_MAX_MOVES, MAX_MOVES
from ai.lab.limits import DEFAULT_MEMORY, DEFAULT_MOVE_TIME, MEMORIES, MOVE_TIMES, SPARE_TIMES
from ai.ladder import LADDER
from ai.registry import PLAYERS, all_options, entries_with
from game.board import SIZES, USUAL_FOURS, checked_fours
from game.errors import InputError, quoted
from game.seeds import SEEDS
from game.storage.store import GAME_IDS
from game.version import VERSION
from ui.core.themes import THEME_CHOICES
from ui.core.wording.english import or_list, read_number

POSITION = (
    'text such as "2 0 0 0/0 4 0 0/0 0 0 0/0 0 0 0", a file or screenshot, or - for standard input'
)
GAME = "an id from `history`, a record or 2048verse replay, or - for standard input"
THE_LADDER = "ladder"  # in place of an opponent
EXAMPLES = {
    "": ["                  (opens the launcher)"],
    "play": ["play --size 5 --theme dark", "play --daily --text", "play --race 3"],
    "watch": ["watch --ai expert --speed max"],
    "simulate": [
        "simulate --simulations 40,200,1000 --games 100 --plot strength.png",
        "simulate --ai montecarlo,mine.py:Mine --simulations 200",
        "simulate --ai mine.py --set depth=1,2,3",
        "simulate --ai mine.py --games 100 --save games",
    ],
    "tournament": [
        "tournament download.zip --games 50 --move-time 100 --save games --report feedback",
        "tournament handed-in random montecarlo --simulations 20 --csv ranking.csv",
    ],
    "hint": ['hint "2 0 0 4/0 8 0 0/16 32 64 0/2048 1024 256 128"', "hint --each < boards.txt"],
    "history": ["history --json"],
    "export": ["export 3 > game.json", "export 3 --challenge"],
    "replay": ["replay game.json"],
    "review": ["review 3", "review games"],
    "learn": ["learn snake", "learn drills"],
    "train": ["train --minutes 1 --out mine.weights", "simulate --weights mine.weights"],
}


class Parser(ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # An abbreviation that works today would break with tomorrow's option.
        super().__init__(
            allow_abbrev=False, formatter_class=RawDescriptionHelpFormatter, **settings
        )

    def error(self, message: str) -> NoReturn:
        raise InputError(message if len(message) < 300 else message[:300] + "...")


def read_arguments(arguments: Sequence[str], options: Namespace) -> None:
    """Fill in the options. A tournament's paths may also stand between or after them."""
    parser = make_parser()
    _, rest = parser.parse_known_args(arguments, options)
    flags = [word.partition("=")[0] for word in rest if word.startswith("-")]
    if rest and not flags and hasattr(options, "paths"):
        options.paths += rest
    elif rest:
        names = [f"--{name.replace('_', '-')}" for name in vars(options)]
        close = get_close_matches(flags[0], names, n=1, cutoff=0.75) if flags else []
        guess = f". Did you mean {close[0]}?" if close and close != flags[:1] else ""
        parser.error(f"unrecognized arguments: {' '.join(rest)}{guess}")


def make_parser() -> Parser:
    parser = Parser(
        prog="mc2048",
        description="2048 for the desktop, with AIs to watch, measure and learn from.",
        epilog=examples(*EXAMPLES),
    )
    parser.add_argument("--version", action="version", version=f"mc2048 {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(module: str, name: str, summary: str, *options: Callable[[Parser], None]) -> None:
        sub = commands.add_parser(name, help=summary, description=summary, epilog=examples(name))
        sub.set_defaults(command=f"{module}:{name}")
        for add in options:
            add(sub)

    # Each function after a summary adds a group of options.
    command("board", "play", "open the board and resume the last game", playing, new_board)
    command("board", "watch", "open the board with the AI playing", ai, speed, new_board)
    command(
        "simulate",
        "simulate",
        "measure AIs over many games, with no window",
        ai,
        games,
        batch,
        json,
    )
    command(
        "tournament",
        "tournament",
        "rank a class's players, under limits",
        contest,
        games,
        baselines,
        json,
    )
    command("hint", "hint", "the best move, and every legal move's value", position, ai, json)
    command("games", "history", "list the stored games, last played first", json)
    command("games", "export", "print a stored game as a record", exporting)
    command("board", "replay", "step through a game in the window", replaying)
    command(
        "games", "review", "grade a game's moves, or sum up a folder of games", reviewed, ai, json
    )
    command("board", "learn", "open the lessons, puzzles or drills", lesson)
    command("train", "train", "train a network for the expert or the coach", training)
    return parser


def examples(*commands: str) -> str:
    lines = [f"  mc2048 {line}" for command in commands for line in EXAMPLES[command]]
    return "\n".join(["examples:", *lines])


def playing(parser: Parser) -> None:
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--new", action="store_true", help="start a new game")
    which.add_argument("--game", type=integer_in(GAME_IDS), metavar="ID", help="resume this game")
    daily = "today's game, the same for everyone; with --new, a further try as practice"
    parser.add_argument("--daily", action="store_true", help=daily)
    levels = f"a level from 1 to {len(LADDER)} or its name"
    race = f"{levels}, a friend's challenge or a file with one; with none, show the ladder"
    parser.add_argument("--race", nargs="?", const=THE_LADDER, metavar="OPPONENT", help=race)
    parser.add_argument("--text", action="store_true", help="play in the terminal, with no window")
    parser.add_argument("--edit", action="store_true", help="open the editor")
    parser.add_argument("--empty", action="store_true", help="open the editor on an empty board")


def new_board(parser: Parser) -> None:
    seed(parser, "fixes the tiles; the game is practice")
    size(parser)
    fours(parser)
    parser.add_argument("--board", metavar="POSITION", help=f"start from {POSITION}")
    parser.add_argument("--theme", choices=THEME_CHOICES, help="switch to this theme")


def ai(parser: Parser) -> None:
    several = "; a comma list compares them" if parser.prog.endswith("simulate") else ""
    group = parser.add_argument_group("the AI (an option implies its AI)")
    names = or_list([*(entry.name for entry in PLAYERS), "your own FILE.py[:Name]"])
    group.add_argument("--ai", metavar="NAME", help=f"{names}{several}")
    parameters(group, several)
    options_of_ais(group, several, files="+" if several else 1)


def baselines(parser: Parser) -> None:
    parameters(parser)
    group = parser.add_argument_group("our AIs, to compare with (an option enters its AI)")
    options_of_ais(group, "; a comma list enters each", files=1)


def options_of_ais(group: Any, several: str, files: int | str) -> None:
    """Add a flag for each option. One that names files takes so many, and may be repeated."""
    for option in all_options():
        owners = [str(entry.label) for entry in entries_with(option.name)]
        meaning = f"{or_list(owners)}: {option.meaning}"
        if option.allowed:
            default = "auto" if option.default is None else option.default
            meaning += f", {option.allowed[0]} to {option.allowed[-1]} ({default})"
        if option.choices:
            meaning += f", {or_list([*option.choices, 'FILE.py:function'])} ({option.choices[0]})"
        metavar = "N" if option.allowed else "NAME" if option.choices else "FILE"
        meaning = (meaning + several).replace("%", "%%")
        listed = {"action": "extend", "nargs": files} if metavar == "FILE" else {}
        group.add_argument(f"--{option.name}", metavar=metavar, help=meaning, **listed)


def parameters(parser: Any, several: str = "") -> None:
    meaning = f"a parameter for each player whose class takes it; may be repeated{several}"
    parser.add_argument("--set", action="append", metavar="NAME=VALUE", help=meaning)


def speed(parser: Parser) -> None:
    def moves_a_second(text: str) -> float:
        return math.inf if text == "max" else number_in(0.01, 1e6, ", or max")(text)

    parser.add_argument("--speed", type=moves_a_second, help="moves a second, or max (10)")


def games(parser: Parser) -> None:
    add = parser.add_argument
    add(
        "--games",
        type=integer_in(GAMES),
        default=DEFAULT_GAMES,
        metavar="N",
        help="for each AI (20)",
    )
    seed(parser, "of the first game; the next has S + 1 (drawn and printed)")
    add("--max-moves", type=integer_in(MAX_MOVES), default=DEFAULT_MAX_MOVES, metavar="M",
        help="cut a game after this many (200000)")  # fmt: skip
    size(parser)
    fours(parser)
    add("--save", type=Path, metavar="FOLDER",
        help="keep each game there; the same command again plays only what is missing")  # fmt: skip


def batch(parser: Parser) -> None:
    parser.add_argument("--board", metavar="POSITION", help=f"start every game from {POSITION}")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--jobs", type=integer_in(JOBS), metavar="J", help="processes (one a core)")
    where.add_argument("--scheduler", metavar="ADDRESS", help="play on this Dask cluster")
    outputs(parser, "game")


def contest(parser: Parser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH",
        help="a platform's download, a folder, FILE.py[:Name], or one of our AIs")  # fmt: skip
    add("--move-time", type=integer_in(MOVE_TIMES, "the milliseconds"), metavar="MS",
        default=DEFAULT_MOVE_TIME,
        help=f"the CPU time for a move, in milliseconds ({DEFAULT_MOVE_TIME})")  # fmt: skip
    add("--spare-time", type=integer_in(SPARE_TIMES, "the milliseconds"), metavar="MS",
        help="what a game may run over the move time, in all (ten times that time)")  # fmt: skip
    add("--memory", type=integer_in(MEMORIES), default=DEFAULT_MEMORY, metavar="MB",
        help=f"for each player, with the processes that it starts ({DEFAULT_MEMORY})")  # fmt: skip
    add("--jobs", type=integer_in(JOBS), metavar="J", help="players at a time (one a core)")
    outputs(parser, "player")
    add("--report", type=Path, metavar="FOLDER", help="write a page of feedback for each player")


def outputs(parser: Parser, line: str) -> None:
    add = parser.add_argument
    add("--csv", type=Path, metavar="FILE", help=f"write a line for each {line}")
    add("--plot", type=Path, metavar="FILE", help="draw the results (.png, .svg or .pdf)")


def training(parser: Parser) -> None:
    add = parser.add_argument
    add("--ai", choices=["expert", "coach"], default="expert", help="whose network (expert)")
    add("--minutes", type=number_in(0.001, 1e6), default=10, metavar="M",
        help="in all; the expert's run resumes, and a larger number goes further (10)")  # fmt: skip
    add("--out", type=Path, default=Path("trained.weights"), metavar="FILE",
        help="the expert also writes FILE.checkpoint and FILE.png (trained.weights)")  # fmt: skip
    add("--jobs", type=integer_in(JOBS), metavar="J", help="threads (one a core)")
    seed(parser, "of the training games (0)")


def position(parser: Parser) -> None:
    parser.add_argument("position", metavar="POSITION", nargs="?", help=POSITION)
    each = "answer a position a line, from a file or standard input, with a line of JSON"
    parser.add_argument("--each", action="store_true", help=each)
    seed(parser, "of the AI's own chance (0)")
    fours(parser)


def replaying(parser: Parser) -> None:
    game(parser)
    parser.add_argument("--review", action="store_true", help="with every move graded")


def lesson(parser: Parser) -> None:
    names = or_list([*(each.name for each in LESSONS), "puzzles", "drills"])
    parser.add_argument("lesson", nargs="?", metavar="LESSON", help=f"a number, {names}")


def game(parser: Parser) -> None:
    parser.add_argument("game", metavar="GAME", help=GAME)


def reviewed(parser: Parser) -> None:
    parser.add_argument("game", metavar="GAME", help=f"a folder of records, {GAME}")


def exporting(parser: Parser) -> None:
    parser.add_argument("id", type=integer_in(GAME_IDS), metavar="ID", help="from `history`")
    challenge = "print a finished game as one line, which a friend can race"
    parser.add_argument("--challenge", action="store_true", help=challenge)


def seed(parser: Parser, meaning: str) -> None:
    parser.add_argument("--seed", type=integer_in(SEEDS), metavar="S", help=meaning)


def size(parser: Parser) -> None:
    add = parser.add_argument
    add("--size", type=integer_in(SIZES), metavar="N", help="3 to 8 (4)")


def fours(parser: Parser) -> None:
    def chance(text: str) -> float:
        try:
            return checked_fours(float(text))
        except ValueError:
            raise ArgumentTypeError(
                f"the value must be 0, 0.1, 0.2 and so on up to 1, not {quoted(text)}"
            ) from None

    meaning = f"the chance that a new tile is a 4, in tenths from 0 to 1 ({USUAL_FOURS})"
    parser.add_argument("--fours", type=chance, metavar="P", help=meaning)


def json(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def integer_in(allowed: range, name: str = "the value") -> Callable[[str], int]:
    def read(text: str) -> int:
        try:
            return read_number(name, text, allowed)
        except InputError as error:
            raise ArgumentTypeError(str(error)) from None

    return read


def number_in(least: float, most: float, or_else: str = "") -> Callable[[str], float]:
    def read(text: str) -> float:
        try:
            if least <= float(text) <= most:
                return float(text)
        except ValueError:
            pass
        raise ArgumentTypeError(
            f"the value must be a number from {least:g} to {most:,.0f}{or_else}, not {quoted(text)}"
        )

    return read
