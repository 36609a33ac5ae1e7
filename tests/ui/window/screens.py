"""Goes through every screen of the board window, and yields each scene with a name."""

import math
from datetime import date

from PIL import Image

from ai import MonteCarlo
from ai.coach.practice.drills import DRILLS
from ai.player import RandomPlayer
from game import Direction, Game
from tests.common import played
from tests.opponents import LOST, WON_EARLY, quick_game, race_on
from tests.players import Habit
from tests.support import ABOUT_TO_WIN, LAST_MOVE, LEFT, UP, board_of, locked, real_game
from tests.ui.window.rig import Rig
from ui.core.players.choosing import Autoplay
from ui.core.settings import SHOW_CLOCK, SHOW_MOVES
from ui.screenshot import Doubt
from ui.screenshot.reading import Screenshot
from ui.window import actions
from ui.window.actions import Digit, GoTo, Press
from ui.window.modes import analysis, graded_replay, watch
from ui.window.modes.drills import SHOW_HOW, DrillReview
from ui.window.modes.edit import Edit
from ui.window.modes.outline import Outline

FIRM = "0 0 0 0/2 0 0 0/8 16 32 4/1024 512 256 64"


def is_ready(scene):
    return not scene.status.is_waiting


def has_card(scene):
    return scene.status.card


def playing(store, home):
    rig = Rig(store, real_game(FIRM, score=12_345))
    yield "play", rig.scene
    yield "menu", rig.do(actions.MENU)
    yield "rare menu", rig.do(actions.RARE_MENU)
    yield "sizes", rig.do(actions.SIZE_MENU)
    yield "how to play", rig.do(actions.HELP)
    yield "help question", rig.do(actions.CLOSE, actions.STEP)
    rig.context.settings[SHOW_CLOCK] = rig.context.settings[SHOW_MOVES] = True
    rig.do(actions.CLOSE, actions.HINT, actions.YES)
    yield "hint", rig.until(has_card)
    rig.context.settings[SHOW_CLOCK] = rig.context.settings[SHOW_MOVES] = False
    rig.do(actions.SHOW_ME)
    rig.until(is_ready)
    yield "show me", rig.after(2)
    store._database.lock_seconds = 0
    with locked(home):
        rig.do(actions.CLOSE)
        rig.play(1)
        yield "unsaved", rig.after(60)
        rig.controller.close()
        yield "closing", rig.scene
    yield "new game", rig.do(actions.CLOSE, actions.NEW)
    rig.play(1)
    yield "gone back", rig.do(actions.BACK)
    rig.clipboard = "2 0 0/0 3 0/0 0 0"
    yield "refusal", rig.do(actions.PASTE)
    yield "win", Rig(store, real_game(ABOUT_TO_WIN)).do(LEFT)
    yield "end", Rig(store, real_game(LAST_MOVE, score=99_000)).do(LEFT)
    rig = Rig(store, played(Game.of_day(date(2027, 1, 1), already_tried=False)))
    rig.until(lambda scene: scene.status.card.marks)
    yield "daily end", rig.scene
    yield "other odds", Rig(store, Game.new(fours=0.5)).scene
    rig = Rig(store, Game.new(5, seed=1))
    rig.do(actions.HINT)
    yield "hint on 5×5", rig.until(has_card)
    rig.context.worker.forget()


def racing(store):
    yield "race", Rig(store, race_on(WON_EARLY)).scene
    rig = Rig(store, race_on(WON_EARLY, theirs=quick_game("learner", WON_EARLY), moves=155))
    yield "race's help question", rig.do(actions.HINT)
    rig.do(actions.CLOSE)
    while not rig.scene.opponent.is_stuck:
        rig.play(1)
    yield "opponent stuck", rig.scene
    while not rig.game.race_result:
        rig.play(1)
    yield "race won", rig.scene
    yield "ladder", rig.do(actions.RACE)
    yield "ladder's help", rig.do(actions.HELP)
    rig.do(actions.CLOSE, actions.CLOSE, actions.HINT, actions.YES)
    yield "hint in a race", rig.until(has_card)
    rig.context.worker.forget()
    while not rig.game.board.is_over:
        rig.play(1)
    yield "race's end", rig.scene
    rig = Rig(store, race_on(LOST, theirs=quick_game("learner", LOST), moves=94))
    while not rig.game.board.is_over:
        rig.play(1)
    yield "stuck in a race", rig.scene


def setting_up(store):
    rig, picture = Rig(store, Game(board := board_of(FIRM))), Image.new("RGB", (300, 400), "grey")
    yield "editor", rig.do(actions.EDIT, Digit("3"))
    rig.controller.go(Edit(rig.context, Screenshot(board, {(0, 0): next(iter(Doubt))}, picture)))
    yield "picture", rig.scene
    rig.controller.go(Outline(rig.context, picture, is_following=False))
    yield "outline", rig.scene
    rig.do(actions.CLOSE, actions.CLOSE, actions.CLOSE, actions.FOLLOW)
    yield "follow", rig.until(has_card)
    yield "placing", rig.do(UP)


def reviewing(store):
    rig = Rig(store, played(real_game(seed=4), player=RandomPlayer(4)))
    yield "replay", rig.do(actions.REPLAY)
    yield "reviewing", rig.do(actions.REVIEW)
    yield "review", rig.until(lambda _: rig.controller.mode.summary)
    moment = rig.controller.mode.summary.moments[0]
    yield "moment", rig.do(GoTo(moment.number - 1))
    yield "try again", rig.do(graded_replay.TRY_AGAIN, moment.played)
    yield "fault", rig.do(actions.CLOSE)
    yield "review's help", rig.do(actions.HELP)
    rig.do(actions.CLOSE, analysis.ANALYSE)
    yield "analysis", rig.until(lambda scene: scene.on_board.advised)
    for start in range(moment.number - 6, moment.number):
        rig.do(GoTo(start), analysis.OTHER_CELL, *list(Direction) * 5)
    rig.do(GoTo(moment.number - 1), moment.played)
    yield "tried lines", rig.until(lambda _: rig.controller.mode.node.verdict)
    yield "analysis's help", rig.do(actions.HELP)
    rig = Rig(store, played(real_game(), 9))
    yield "analysis of a game in play", rig.do(actions.REPLAY, GoTo(9), analysis.ANALYSE)
    for name, game in (("short", played(Game.new(seed=1), 3)), ("3×3", played(Game.new(3, 2), 12))):
        rig = Rig(store, game)
        rig.do(actions.REVIEW)
        yield f"{name} review", rig.until(lambda _, rig=rig: rig.controller.mode.summary)


def learning(store):
    rig = Rig(store, Game.new(seed=1))
    yield "lesson", rig.do(actions.LEARN, Digit("3"), UP)
    yield "lesson's help", rig.do(actions.HELP)
    rig.do(actions.PUZZLES)
    yield "puzzle", rig.until(is_ready)
    yield "answer", rig.do(Press("N"))
    rig.do(actions.DRILLS)
    yield "drill", rig.until(is_ready)
    rig.do(actions.HINT)
    yield "drill's hint", rig.until(lambda scene: scene.on_board.advised)
    rig.do(SHOW_HOW)
    yield "show me how", rig.until(is_ready)
    rig.controller.go(DrillReview(rig.context, played(DRILLS[0].start(0), 20), DRILLS[0]))
    yield "drill's review", rig.until(lambda _: rig.controller.mode.summary)


def watching(store):
    rig = Rig(store, Game(board_of(FIRM), 1), Autoplay(MonteCarlo(200), speed=1))
    rig.do(actions.PAUSE)
    yield "watch", rig.until(lambda scene: scene.on_board.advised)
    yield "watch's menu", rig.do(actions.RARE_MENU)
    rig.do(watch.SEE)
    rig.until(lambda scene: scene.panel.cards[0].growth)
    yield "thinking", rig.after(2)
    rig.context.worker.forget()
    rig = Rig(store, Game(board_of(LAST_MOVE), 1), Autoplay(Habit(), math.inf))
    yield "watched end", rig.until(has_card)


def every_screen(store, home):
    yield from playing(store, home)
    for screens in (racing, setting_up, reviewing, learning, watching):
        yield from screens(store)
