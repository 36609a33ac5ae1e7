from contextlib import closing

import pytest

from game import Direction, Game
from game.storage.store import Store
from tests.common import played
from tests.support import (
    ABOUT_TO_WIN,
    DOWN,
    LAST_MOVE,
    LEFT,
    MIDDLE,
    PRACTICE,
    REAL,
    RIGHT,
    TRAP,
    UP,
    WITH_HELP,
    board_of,
    real_game,
)
from tests.ui.window.rig import Rig
from ui.window import actions
from ui.window.modes import watch


def test_a_win_with_the_last_move_shows_and_records_both(store):
    rig = Rig(store, real_game("1024 1024 8 16/16 32 64 128/8 16 32 64/16 32 64 128"))
    scene = rig.do(LEFT)
    assert (scene.header.headline.text, scene.status.card.lines[0][:18]) == (
        "You win!",
        "No moves are left.",
    )
    stored = store.load(1)
    assert stored.win_shown
    assert stored.board.is_over


def test_the_win_is_shown_once_also_across_reopening(store):
    rig = Rig(store, real_game("1024 1024 0 0/1024 0 0 0/0 0 0 0/0 0 0 1024"))
    assert rig.do(LEFT).header.headline.text == "You win!"
    assert rig.do(actions.CONFIRM).header.headline is None
    scene = Rig(store, store.load(1)).do(UP)
    assert sum(row.count(2048) for row in scene.board.rows) == 2
    assert scene.header.headline is None


def test_the_end_shows_with_no_further_key(store):
    scene = Rig(store, real_game(LAST_MOVE)).do(LEFT)
    assert scene.header.headline.text == "Game over!"
    assert (scene.status.card.buttons[0].label, scene.header.buttons[0].label) == (
        "Review this game",
        "New game",
    )


@pytest.mark.parametrize("slips", [[actions.NEW], [actions.NEW] * 2, [actions.NEW, *Direction]])
def test_one_action_brings_the_long_game_back(store, slips):
    rig = Rig(store, long := played(real_game(), 60))
    rig.do(long.board.legal_moves()[0])
    way_back = rig.do(*slips).status.button
    assert rig.game is not long
    assert rig.do(way_back.command).board == long.board
    assert store.last_played().moves == 61


def test_mashing_through_the_win_and_the_end_never_restarts(store):
    rig = Rig(store, game := real_game(ABOUT_TO_WIN))
    rig.do(*[LEFT, actions.NEXT, DOWN, actions.CONFIRM, RIGHT, UP] * 300)
    assert rig.game is game
    assert game.won
    assert game.board.is_over


def test_undo_after_a_record_goes_on_with_help_and_the_record_stands(store):
    rig = Rig(store, real := real_game(LAST_MOVE, score=5000))
    assert rig.do(LEFT, actions.UNDO).dialog
    scene = rig.do(actions.YES)
    assert (scene.board, scene.header.tag, scene.status.card) == (
        board_of(LAST_MOVE),
        "With help",
        None,
    )
    assert rig.game is real
    assert [(game.kind, game.moves) for game in store.history()] == [(WITH_HELP, 0)]
    assert store.best(4) == 5000


@pytest.mark.parametrize("wish", [actions.HINT, actions.STEP, actions.UNDO, actions.FOLLOW])
def test_help_in_a_real_game_asks_first_and_a_move_key_means_no(store, wish):
    rig = Rig(store, real := real_game(MIDDLE))
    assert rig.do(LEFT, wish).dialog
    scene = rig.do(RIGHT)
    assert (scene.dialog, scene.panel.cards, rig.game, real.moves) == (None, [], real, 2)
    assert real.kind is REAL
    rig.do(wish, actions.YES)
    assert real.kind is store.summary(1).kind is WITH_HELP


def test_practice_never_raises_the_best(store):
    scene = Rig(store, Game(board_of(ABOUT_TO_WIN))).do(LEFT)
    assert (scene.header.score, scene.header.best, store.best(4)) == (2048, None, 0)


def test_undo_and_redo_go_all_the_way_also_after_reopening(store):
    rig = Rig(store, Game.new(seed=1))
    end = rig.do(*list(Direction) * 10).board
    assert rig.do(*[actions.UNDO] * 50).board == rig.game.start
    assert Rig(store, store.load(1)).do(*[actions.REDO] * 50).board == end


@pytest.mark.parametrize(("size", "ai"), [(4, "Chance of 2048"), (5, "Monte Carlo 10,000")])
def test_a_hint_names_its_ai_values_every_move_and_ends_with_the_move(store, size, ai):
    rig = Rig(store, Game(board_of(TRAP)) if size == 4 else Game.new(size, seed=1))
    rig.do(actions.HINT)
    scene = rig.until(lambda scene: scene.on_board.advised)
    assert ai in scene.status.card.title + scene.status.card.lines[0]
    assert list(scene.status.card.decision.values) == scene.board.legal_moves()
    assert rig.do(scene.on_board.advised).on_board.advised is None


@pytest.mark.parametrize(("ai", "title"), [("expert", b"weights 2"), ("coach", b"coach 1")])
def test_damaged_weights_give_a_notice_and_monte_carlo_stands_in(
    store, monkeypatch, tmp_path, ai, title
):
    (damaged := tmp_path / "damaged").write_bytes(b"mc2048-" + title + b"\n{}\n" + b"x" * 99)
    monkeypatch.setattr(f"ai.{ai}.player.SHIPPED_WEIGHTS", damaged)
    store.set_setting("hints", ai)
    rig = Rig(store, Game.new(seed=1))
    rig.do(actions.HINT)
    scene = rig.until(lambda scene: scene.on_board.advised)
    assert "is damaged" in scene.status.text
    assert "Monte Carlo" in rig.after(60).status.card.lines[0]


def test_copy_and_paste(store):
    rig = Rig(store, real := real_game(MIDDLE))
    rig.do(actions.COPY)
    assert rig.clipboard == MIDDLE
    rig.clipboard = "2 0 0/0 3 0/0 0 0"
    assert "Row 2, column 2" in rig.do(actions.PASTE).status.text
    assert rig.game is real
    rig.clipboard = "2 0 0/0 4 0/0 0 0"
    assert rig.do(actions.PASTE).board == store.history()[0].board == board_of(rig.clipboard)
    assert rig.game.kind is PRACTICE


def test_the_menu_offers_only_what_works_and_its_entries_act(store):
    rig = Rig(store, real_game())
    items = rig.do(actions.MENU).dialog.items + rig.do(actions.RARE_MENU).dialog.items
    offered = {item.command for item in items if item.enabled}
    assert {actions.HINT, actions.EDIT, actions.HELP} <= offered
    assert not {actions.UNDO, actions.REDO, actions.BACK, actions.REVIEW, watch.FASTER} & offered
    assert rig.do(actions.HELP).dialog.title == "How to play"
    assert rig.do(actions.CLOSE, actions.MENU, actions.FULL_SCREEN).dialog is None
    assert rig.is_full


def test_another_windows_theme_and_best_arrive(store):
    rig = Rig(store, real_game())
    with closing(Store()) as other:
        other.set_setting("theme", "ocean")
        other.save(real_game(score=777))
    rig.now += 1
    assert (str(rig.scene.theme.label), rig.scene.header.best) == ("Ocean", 777)


def test_another_windows_choice_of_language_arrives_in_an_open_menu(store):
    rig = Rig(store, real_game())
    assert rig.do(actions.MENU).dialog.title == "Menu"
    with closing(Store()) as other:
        other.set_setting("language", "de")
    assert rig.after(1).dialog.title == "Menü"


def test_with_animation_off_nothing_moves(store):
    assert Rig(store, real_game(MIDDLE)).do(LEFT).on_board.motion
    store.set_setting("animation", "off")
    assert Rig(store, real_game(MIDDLE)).do(LEFT).on_board.motion is None
