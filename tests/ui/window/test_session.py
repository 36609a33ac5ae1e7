from ai import Decision
from ai.player import RandomPlayer
from game import Direction, Game
from game.formats.games import read_game
from game.formats.record import write_record
from tests.common import played
from tests.support import ABOUT_TO_WIN, AI, DOWN, LEFT, board_of, game_state, real_game
from tests.ui.window.rig import Rig
from ui.core.open_game.autosave import last_game
from ui.core.open_game.session import Session
from ui.core.players.choosing import Autoplay
from ui.window import actions
from ui.window.actions import GoTo
from ui.window.modes import replay
from ui.window.modes.analysis import ANALYSE, KEEP


def test_listeners_hear_each_change_in_order():
    heard, start = [], board_of("1024 1024 8 16/16 32 64 128/8 16 32 64/16 32 64 128")
    session = Session(Game(start, seed=1), [lambda event: heard.append(type(event).__name__)])
    session.move(DOWN)  # moves nothing
    session.move(LEFT)
    session.seek(0)
    session.redo()
    session.open(Game.new(), "news")
    assert heard == ["Moved", "Won", "Ended", "Rewound", "Moved", "Ended", "Opened"]


def coming_tiles(game):
    before = game.moves
    for move in list(Direction) * 6:
        game.move(move)
    return game.steps[before:]


def test_no_kind_of_copy_foretells_the_real_games_tiles(store):
    rig = Rig(store, real := played(real_game(), 10))
    rig.context.autoplay = Autoplay(RandomPlayer())
    rig.controller.handle(actions.AUTOPLAY)
    copies = [rig.game, read_game(write_record(real).encode())]
    rig.do(actions.BACK, actions.REPLAY, replay.LAST, ANALYSE, KEEP)
    copies.append(rig.game)
    assert [copy.board for copy in copies] == [real.board] * 3
    real_tiles = coming_tiles(real)
    assert all(coming_tiles(copy) != real_tiles for copy in copies)


def test_going_back_to_a_watched_game_does_not_make_it_the_one_to_resume(store):
    store.save(mine := played(real_game(), 10))
    rig = Rig(store, watched := Game.new(seed=5), Autoplay(RandomPlayer()))
    rig.until(lambda _: watched.moves)
    rig.do(actions.NEW, actions.BACK)
    assert rig.game is watched
    assert game_state(last_game(store)) == game_state(mine)


def test_an_ai_move_does_not_bring_a_second_win(store):
    class Downwards:
        def choose(self, board):
            return Decision(DOWN)

    rig = Rig(store, Game(board_of(ABOUT_TO_WIN), seed=1, kind=AI))
    rig.context.autoplay.player = Downwards()
    assert rig.do(LEFT).header.headline.text == "You win!"
    rig.do(actions.CONFIRM, actions.UNDO, actions.STEP)
    rig.until(lambda _: rig.game.moves == 1)
    assert not rig.game.won
    assert (rig.do(LEFT).header.headline, rig.game.won) == (None, True)


def test_b_returns_to_the_same_moment_of_a_review(store):
    rig = Rig(store, played(real_game(), 60))
    rig.do(actions.REVIEW)
    rig.until(lambda _: rig.controller.mode.summary)
    moment = rig.do(GoTo(31))
    rig.do(ANALYSE, KEEP)
    rig.play(2)
    back = rig.do(actions.BACK, actions.BACK)
    assert (back.header.tag, back.board, back.panel.cards) == (
        "Review",
        moment.board,
        moment.panel.cards,
    )


def test_back_undoes_a_slip_on_new_game_in_a_practice_copy_that_was_reopened(store):
    store.save(played(real_game(), 60).practice_copy())
    rig = Rig(store, copy := last_game(store))
    rig.do(actions.UNDO, actions.NEW, actions.BACK)
    assert rig.game is copy


def test_looking_at_a_game_never_makes_it_the_one_to_resume(store):
    store.save(old := played(real_game(seed=2), 30))
    store.save(mine := played(real_game(), 10))
    Rig(store, old).do(actions.REPLAY, ANALYSE, KEEP, actions.BACK)
    rig = Rig(store, watched := Game.new(seed=5), Autoplay(RandomPlayer()))
    rig.until(lambda _: watched.moves)
    rig.do(actions.UNDO)
    assert game_state(last_game(store)) == game_state(mine)
