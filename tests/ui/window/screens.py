"""Goes through every screen of the board window, and at each yields its name and the rig."""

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
    yield "play", rig
    rig.do(actions.MENU)
    yield "menu", rig
    rig.do(actions.RARE_MENU)
    yield "rare menu", rig
    rig.do(actions.SIZE_MENU)
    yield "sizes", rig
    rig.do(actions.HELP)
    yield "how to play", rig
    rig.do(actions.CLOSE, actions.STEP)
    yield "help question", rig
    rig.context.settings[SHOW_CLOCK] = rig.context.settings[SHOW_MOVES] = True
    rig.do(actions.CLOSE, actions.HINT, actions.YES)
    rig.until(has_card)
    yield "hint", rig
    rig.context.settings[SHOW_CLOCK] = rig.context.settings[SHOW_MOVES] = False
    rig.do(actions.SHOW_ME)
    rig.until(is_ready)
    rig.after(2)
    yield "show me", rig
    store._database.lock_seconds = 0
    with locked(home):
        rig.do(actions.CLOSE)
        rig.play(1)
        rig.after(60)
        yield "unsaved", rig
        rig.controller.close()
        yield "closing", rig
    rig.do(actions.CLOSE, actions.NEW)
    yield "new game", rig
    rig.play(1)
    rig.do(actions.BACK)
    yield "gone back", rig
    rig.clipboard = "2 0 0/0 3 0/0 0 0"
    rig.do(actions.PASTE)
    yield "refusal", rig
    rig = Rig(store, real_game(ABOUT_TO_WIN))
    rig.do(LEFT)
    yield "win", rig
    rig = Rig(store, real_game(LAST_MOVE, score=99_000))
    rig.do(LEFT)
    rig.after(1)
    yield "end", rig
    rig = Rig(store, played(Game.of_day(date(2027, 1, 1), already_tried=False)))
    rig.until(lambda scene: scene.status.card.marks)
    yield "daily end", rig
    yield "today's game", Rig(store, Game.of_day(date.today(), already_tried=False))
    yield "other odds", Rig(store, Game.new(fours=0.5))
    rig = Rig(store, Game.new(5, seed=1))
    rig.do(actions.HINT)
    rig.until(has_card)
    yield "hint on 5×5", rig
    rig.context.worker.forget()


def racing(store):
    yield "race", Rig(store, race_on(WON_EARLY))
    rig = Rig(store, race_on(WON_EARLY, theirs=quick_game("learner", WON_EARLY), moves=155))
    rig.do(actions.HINT)
    yield "race's help question", rig
    rig.do(actions.CLOSE)
    while not rig.scene.opponent.is_stuck:
        rig.play(1)
    yield "opponent stuck", rig
    while not rig.game.race_result:
        rig.play(1)
    yield "race won", rig
    rig.do(actions.RACE)
    yield "ladder", rig
    rig.do(actions.HELP)
    yield "ladder's help", rig
    rig.do(actions.CLOSE, actions.CLOSE, actions.HINT, actions.YES)
    rig.until(has_card)
    yield "hint in a race", rig
    rig.context.worker.forget()
    while not rig.game.board.is_over:
        rig.play(1)
    yield "race's end", rig
    rig = Rig(store, race_on(LOST, theirs=quick_game("learner", LOST), moves=94))
    while not rig.game.board.is_over:
        rig.play(1)
    yield "stuck in a race", rig


def setting_up(store):
    rig, picture = Rig(store, Game(board := board_of(FIRM))), Image.new("RGB", (300, 400), "grey")
    rig.do(actions.EDIT, Digit("3"))
    yield "editor", rig
    rig.do(actions.NEXT)
    yield "editor's refusal", rig
    rig.controller.go(Edit(rig.context, Screenshot(board, {(0, 0): next(iter(Doubt))}, picture)))
    yield "picture", rig
    rig.controller.go(Outline(rig.context, picture, is_following=False))
    yield "outline", rig
    rig.do(actions.CLOSE, actions.CLOSE, actions.CLOSE, actions.FOLLOW)
    rig.until(has_card)
    yield "follow", rig
    rig.do(UP)
    yield "placing", rig


def reviewing(store):
    rig = Rig(store, played(real_game(seed=4), player=RandomPlayer(4)))
    rig.do(actions.REPLAY)
    yield "replay", rig
    rig.do(actions.REVIEW)
    yield "reviewing", rig
    rig.until(lambda _: rig.controller.mode.summary)
    yield "review", rig
    moment = rig.controller.mode.summary.moments[0]
    rig.do(GoTo(moment.number - 1))
    yield "moment", rig
    rig.do(graded_replay.TRY_AGAIN, moment.played)
    yield "try again", rig
    rig.do(actions.CLOSE)
    yield "fault", rig
    rig.do(actions.MENU)
    yield "review's menu", rig
    rig.do(actions.HELP)
    yield "review's help", rig
    rig.do(actions.CLOSE, analysis.ANALYSE)
    rig.until(lambda scene: scene.on_board.advised)
    yield "analysis", rig
    for start in range(moment.number - 6, moment.number):
        rig.do(GoTo(start), analysis.OTHER_CELL, *list(Direction) * 5)
    rig.do(GoTo(moment.number - 1), moment.played)
    rig.until(lambda _: rig.controller.mode.node.verdict)
    yield "tried lines", rig
    rig.do(actions.HELP)
    yield "analysis's help", rig
    rig = Rig(store, played(real_game(), 9))
    rig.do(actions.REPLAY, GoTo(9), analysis.ANALYSE)
    yield "analysis of a game in play", rig
    for name, game in (("short", played(Game.new(seed=1), 3)), ("3×3", played(Game.new(3, 2), 12))):
        rig = Rig(store, game)
        rig.do(actions.REVIEW)
        rig.until(lambda _, rig=rig: rig.controller.mode.summary)
        yield f"{name} review", rig


def learning(store):
    rig = Rig(store, Game.new(seed=1))
    rig.do(actions.LEARN, Digit("3"), UP)
    yield "lesson", rig
    rig.do(actions.HELP)
    yield "lesson's help", rig
    rig.do(actions.PUZZLES)
    rig.until(is_ready)
    yield "puzzle", rig
    rig.do(Press("N"))
    yield "answer", rig
    rig.do(actions.DRILLS)
    rig.until(is_ready)
    yield "drill", rig
    rig.do(actions.HINT)
    rig.until(lambda scene: scene.on_board.advised)
    yield "drill's hint", rig
    rig.do(SHOW_HOW)
    rig.until(is_ready)
    yield "show me how", rig
    rig.controller.go(DrillReview(rig.context, played(DRILLS[0].start(0), 20), DRILLS[0]))
    rig.until(lambda _: rig.controller.mode.summary)
    yield "drill's review", rig


def watching(store):
    rig = Rig(store, Game(board_of(FIRM), 1), Autoplay(MonteCarlo(200), speed=1))
    rig.do(actions.PAUSE)
    rig.until(lambda scene: scene.on_board.advised)
    yield "watch", rig
    rig.do(actions.RARE_MENU)
    yield "watch's menu", rig
    rig.do(watch.SEE)
    rig.until(lambda scene: scene.panel.cards[0].growth)
    rig.after(2)
    yield "thinking", rig
    rig.context.worker.forget()
    rig = Rig(store, Game(board_of(LAST_MOVE), 1), Autoplay(Habit(), math.inf))
    rig.until(has_card)
    yield "watched end", rig


def every_screen(store, home):
    yield from playing(store, home)
    for screens in (racing, setting_up, reviewing, learning, watching):
        yield from screens(store)
