"""The commands that open the board."""

from argparse import Namespace
from datetime import date

from ai.coach.practice.lessons import LESSONS, Lesson
from game import Board, Game
from game.board import USUAL_FOURS
from game.errors import InputError, quoted
from game.seeds import draw_seed
from game.state import DAILY_SIZE
from game.storage.store import SHORT_WAIT
from ui.commands.arguments import THE_LADDER
from ui.commands.inputs import (
    game_of,
    lines_of,
    position_of,
    position_or_picture_of,
    stored_game,
)
from ui.commands.start import start_of
from ui.core.open_game.autosave import last_game, open_store
from ui.core.open_game.daily import game_of_day
from ui.core.open_game.race import accept_challenge
from ui.core.players.choosing import Autoplay, players_to_run
from ui.core.settings import THEME, Settings
from ui.core.wording.english import or_list
from ui.opening import race_named
from ui.window import start as window

PRACTICE = {"puzzles": window.puzzles, "drills": window.drills}


def play(options: Namespace) -> None:
    check_one_game(options)
    read = position_of if options.text else position_or_picture_of
    given = None if options.board is None else read(options.board)
    board = given if isinstance(given, Board) else None
    needs_editor = not board and bool(given or options.empty)  # to check a picture, or fill a board
    game, shows_ladder = None, options.race == THE_LADDER
    if options.race is not None:
        game = None if shows_ladder else race_named(options.race)
    elif not (needs_editor or options.daily) and (options.new or describes_a_new_game(options)):
        game = new_game(options, options.seed, board)
    elif needs_editor and options.fours is not None:  # the editor takes the open game's odds
        game = new_game(options, options.seed, None)
    with open_store(SHORT_WAIT) as store:
        if game and board:
            store.save(game, by_hand=False)
        elif game:
            accept_challenge(game, store)
        if options.daily:
            game = game_of_day(store, date.today(), restart=options.new)
        game = game or (stored_game(options.game, store) if options.game else last_game(store))
        if options.theme:
            Settings(store)[THEME] = options.theme
        if options.text:
            from ui.text.game import play_in_text  # it needs rich, which a window does not

            play_in_text(store, game, lines_of("-"), needs_editor or options.edit, shows_ladder)
        elif shows_ladder:
            window.ladder(store, game)
        elif needs_editor:
            window.edit(
                store, game, given or Board.empty(options.size or game.board.size, game.board.fours)
            )
        elif options.edit:
            window.edit(store, game, game.board)
        else:
            window.play(store, game)


def describes_a_new_game(options: Namespace) -> bool:
    return any(
        each is not None for each in (options.seed, options.size, options.fours, options.board)
    )


def check_one_game(options: Namespace) -> None:
    if options.game and describes_a_new_game(options):
        raise InputError("--game resumes a game, so it takes no --seed, --size, --fours or --board")
    others = options.game, options.seed, options.board
    is_usual = options.size in (None, DAILY_SIZE) and options.fours in (None, USUAL_FOURS)
    if options.daily and (others != (None,) * 3 or not is_usual):
        flags = "--game, --seed, --size, --fours or --board"
        raise InputError(f"--daily chooses the game, so it takes no {flags}")
    chooses_a_game = options.game or options.daily or describes_a_new_game(options)
    if options.race is not None and (chooses_a_game or options.edit or options.empty):
        raise InputError("--race chooses the game, so it goes only with --text and --theme")


def watch(options: Namespace) -> None:
    board = None if options.board is None else position_of(options.board)
    game = new_game(options, draw_seed() if options.seed is None else options.seed, board)
    (player,) = players_to_run(vars(options), game.board)
    with open_store(SHORT_WAIT) as store:
        if options.theme:
            Settings(store)[THEME] = options.theme
        window.watch(
            store, game, Autoplay(player, options.speed or Autoplay.speed, game.board.size)
        )


def replay(options: Namespace) -> None:
    with open_store(SHORT_WAIT) as store:
        game = game_of(options.game, store)
        if not game.moves:
            raise InputError("this game has no moves to go through")
        window.replay(store, game, graded=options.review)


def learn(options: Namespace) -> None:
    practice = PRACTICE.get((options.lesson or "").strip().lower())
    lesson = None if practice or options.lesson is None else find_lesson(options.lesson)
    with open_store(SHORT_WAIT) as store:
        if practice:
            practice(store, last_game(store))
        else:
            window.learn(store, last_game(store), lesson)


def find_lesson(text: str) -> Lesson:
    """Return the lesson with this name or number."""
    for number, lesson in enumerate(LESSONS, 1):
        if text.strip().lower() in (lesson.name, str(number)):
            return lesson
    names = or_list([f"1 to {len(LESSONS)}", *(lesson.name for lesson in LESSONS), *PRACTICE])
    raise InputError(f"there is no lesson {quoted(text)}; choose {names}")


def new_game(options: Namespace, seed: int | None, board: Board | None) -> Game:
    start = start_of(options, board)
    return Game(start, seed) if board else Game.new(start.size, seed, fours=start.fours)
