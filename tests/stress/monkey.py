"""Random keys, clicks, drags and resizes, through the real window's own loop."""

import io
import time
from collections import Counter
from contextlib import closing, redirect_stdout
from datetime import date, timedelta
from itertools import cycle
from pathlib import Path
from random import Random

import pygame
from pygame.event import Event

from ai import Coach
from ai.coach.practice.drills import DRILLS
from game import Direction, Game
from game.formats.challenge import write_challenge
from game.storage.store import Store
from tests.common import played
from tests.opponents import QuickJob, quick_game
from tests.stress.processes import replayed
from tests.stress.window import ARROWS, key_event
from tests.support import TRAP, board_of
from ui.core.open_game.daily import game_of_day
from ui.text.game import TextGame
from ui.window.app import App
from ui.window.context import Context
from ui.window.modes.demonstration import Demonstration
from ui.window.modes.drills import DrillReview, Drills
from ui.window.modes.graded_replay import LEARN
from ui.window.modes.ladder import RACE_AGAINST, Ladder
from ui.window.modes.play import Play
from ui.window.modes.replay import Replay
from ui.window.modes.review import Review
from ui.window.modes.show_me import ShowMe
from ui.window.modes.watch import Watch

LETTERS = [ord(letter) for letter in "rbnp.+-uefgvtmyyyciizox[]0124568? \t\r\r\x1b\x1b\x08"]
KEYS = [*ARROWS * 12, *LETTERS, pygame.K_F1, pygame.K_HOME, pygame.K_END]
MODES = 15
CLIPBOARDS = [
    "1024 1024 8 16/16 32 64 128/8 16 32 64/16 32 64 128",
    "1073741824 1073741824 0 0/131072 0 0 0/0 0 0 0/0 0 2 2",
    "2 4 2 4/4 2 4 2/2 4 2 4/4 2 4 2",
    "128 128 0/0 0 0/0 0 2",
    "\U0001f600 2 4/" * 3,
    write_challenge(quick_game("friend", 1)),
    "",
]


def random_events(app: App, rng: Random) -> list[Event]:
    layout, (width, height) = app.pointer.layout, app.screen.surface.get_size()
    here, there = ((rng.uniform(-9, width), rng.uniform(-9, height)) for _ in range(2))
    button = rng.choice([1, 1, 1, 1, 2, 3])
    match rng.choices(["key", "control", "click", "drag", "wheel", "resize"], [70, 4, 8, 14, 3, 1]):
        case ["key"]:
            return [key_event(rng.choice(KEYS), rng.choice([0] * 9 + [pygame.KMOD_LSHIFT]))]
        case ["control"]:
            app.screen.write_clipboard(rng.choice(CLIPBOARDS))
            return [key_event(ord(rng.choice("zzyycveb")), pygame.KMOD_LCTRL)]
        case ["wheel"]:
            return [Event(pygame.MOUSEWHEEL, y=rng.choice([-1, 0, 1]))]
        case ["resize"]:
            app.screen._window.size = [rng.choice([1, 60, 320, 500, 700, 1100]) for _ in range(2)]
            return pygame.event.get(pygame.WINDOWSIZECHANGED)
        case ["click"]:
            here = there = rng.choice(layout.targets())[0].centre
    return [
        Event(pygame.MOUSEBUTTONDOWN, pos=here, button=button),
        Event(pygame.MOUSEMOTION, pos=there),
        Event(pygame.MOUSEBUTTONUP, pos=there, button=button),
    ]


def check_stored(app: App, store: Store) -> None:
    game, scene = app.context.session.game, app.pointer.scene
    assert "stopped" not in scene.status.text  # the AI raised
    assert "stands in" not in scene.status.text
    if game in store._saved:
        stored = store.load(store._saved[game].id)
        assert stored
        again = replayed(stored, stored.moves)
        assert (again.board, again.score) == (game.board, game.score)
        if app.controller.mode.allows_help:
            assert (scene.board, scene.header.score) == (again.board, again.score)
    else:
        assert not game.kind.has_best_score or not game.moves  # a branch is stored once it differs


def start_daily(app: App, rng: Random) -> None:
    game = game_of_day(app.context.store, date.today() - timedelta(rng.randrange(99)))
    app.context.session.open(played(game, rng.choice([0, 9999])))
    app.context.store.save(game)
    app.controller.go(Play(app.context))


def start_race(app: App, rng: Random) -> None:
    app.controller.go(Ladder(app.context))
    if rng.random() < 0.5:
        app.controller.handle(rng.choice([*RACE_AGAINST.values()]))
        played(app.context.session.game, rng.choice([0, 100]))
        app.context.store.save(app.context.session.game)


def start_watching(app: App, rng: Random) -> None:
    app.context.session.open(Game.new(seed=rng.randrange(99)).practice_copy())
    app.controller.go(Watch(app.context, spectating=True))


def start_retry(app: App, rng: Random) -> None:
    """Random keys seldom wait for a review, and then stop at a fault."""
    app.context.session.open(played(Game.new(seed=rng.randrange(99)).practice_copy()))
    app.controller.go(review := Review(app.context))
    while not review.summary:
        time.sleep(0.01)
        review.tick()
    app.controller.handle(LEARN)


def start_analysis(app: App, rng: Random) -> None:
    app.controller.go(replay := Replay(app.context, played(Game.new(seed=rng.randrange(99)), 40)))
    replay.go_to(20)
    app.controller.go(replay.analyse())


def start_show_me(app: App, _rng: Random) -> None:
    app.controller.go(ShowMe(app.context, board_of(TRAP), Direction.LEFT, Direction.UP))


def start_drill(app: App, rng: Random) -> None:
    app.controller.go(Drills(app.context, rng.choice(DRILLS[:3])))


def start_demonstration(app: App, rng: Random) -> None:
    drill = DRILLS[2]
    app.controller.go(Demonstration(app.context, drill, drill.start(rng.randrange(99))))


def start_drill_review(app: App, rng: Random) -> None:
    drill = rng.choice(DRILLS[:3])
    game = played(drill.start(rng.randrange(99)), 20)
    app.controller.go(DrillReview(app.context, game, drill))


def monkey(share: float, _home: Path, rng: Random) -> str:
    count, modes, endings = round(100_000 * share), Counter[str](), 0
    Coach().choose(Game.new().board)  # or no review would end before it has compiled
    with closing(Store()) as store:
        app = App(Context(store, game_of_day(store, date.today())))
        # These are processes of their own.
        app.controller.exchange.open_file_dialog = app.context.reviewer.start = lambda *_: None
        app.controller.go_home = app.context.way_home.go_to = lambda *_: None
        app.context.opponents.start = QuickJob
        rare_starts = cycle(
            [
                start_retry,
                start_analysis,
                start_watching,
                start_daily,
                start_race,
                start_show_me,
                start_drill,
                start_demonstration,
                start_drill_review,
            ]
        )
        # The AI's timing steers the monkey too, so a short run goes on until it has seen all.
        while 5 * modes.total() < count or (len(modes) < MODES and modes.total() < 20_000):
            events = [event for _ in range(5) for event in random_events(app, rng)]
            assert app.frame(events)
            check_stored(app, store)
            modes[type(app.controller.mode).__name__] += 1
            endings += bool(app.pointer.scene.header.headline)
            if modes.total() % 60 == 0:
                next(rare_starts)(app, rng)
        app.context.worker.forget()
    assert len(modes) == MODES, modes
    frames = f"frames by mode: {dict(modes)}, and {endings:,} at a win or an end"
    return f"{5 * modes.total():,} inputs with no exception; {frames}"


def typing_monkey(share: float, _home: Path, rng: Random) -> str:
    count = round(20_000 * share)
    with closing(Store()) as store, redirect_stdout(io.StringIO()) as said:
        text_game = TextGame(store, game_of_day(store, date.today()))
        text_game.opponents.start = QuickJob
        words = [*text_game.commands, "race", "row", "column", "edit", "", "\0", "\N{SNOWMAN}"]
        for _ in range(count):
            rest = rng.choice(["", "", "", "2", "9", "-1", *CLIPBOARDS])
            text_game.do(
                rng.choice("lrud") if rng.random() < 0.93 else f"{rng.choice(words)} {rest}"
            )
            if stored := store.summary_of(game := text_game.game):
                assert (stored.board, stored.score) == (game.board, game.score)
            else:
                assert not game.kind.has_best_score or not game.moves
    return f"{count:,} lines with no exception; {said.getvalue().count('Game over')} endings"
