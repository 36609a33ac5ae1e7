import threading

import pytest

from ai import Coach, Decision, kernels
from ai.coach.lessons import lesson_named
from ai.player import RandomPlayer
from benchmarks.common import played
from game import Game
from tests.support import DOWN, LEFT, MIDDLE, UP, board_of, real_game
from tests.ui.window.rig import Rig
from ui.cli import main
from ui.core.puzzles import BACK_AFTER_MISS
from ui.window import actions
from ui.window.actions import GoTo, Press
from ui.window.modes.puzzles import Puzzles
from ui.window.view.layout import arrange


def hinted(rig):
    rig.do(actions.HINT)
    return rig.until(lambda scene: scene.strip)


def reviewed(store, game=None):
    rig = Rig(store, game or played(real_game(seed=4), player=RandomPlayer(4)))
    rig.do(actions.REVIEW)
    rig.until(lambda _: rig.controller.mode.summary)
    return rig, rig.controller.mode.summary


def test_a_hint_gives_chances_a_reason_and_its_cells(store):
    scene = hinted(Rig(store, Game(board := board_of("0 0 0 0/2 0 0 0/8 4 2 0/256 128 0 0"))))
    advice = Coach().choose(board)
    assert (scene.strip.title, scene.strip.decision) == ("Chance of 2048", advice)
    assert scene.strip.lines == (f"Slide down. {advice.reason.text}",)
    assert (scene.advised, scene.marked) == (DOWN, advice.reason.cells)


def test_the_menu_switches_hints_to_the_expert_for_good_and_p_is_always_the_expert(store):
    rig = Rig(store, Game(board_of(MIDDLE)))
    items = {item.label: item.command for item in rig.do(actions.RARE_MENU).dialog.items}
    rig.do(items["Hints from the expert"])
    assert "Expert" in hinted(Rig(store, Game(board_of(MIDDLE)))).strip.lines[0]
    rig.do(Press("C"))
    assert hinted(rig).strip.title == "Chance of 4096"
    rig.do(actions.AUTOPLAY)
    rig.until(lambda scene: scene.cards[0].title == "Expert")


def test_no_word_of_starting_stays_behind_and_compiling_is_told_only_then(store, monkeypatch):
    may_answer = threading.Event()
    monkeypatch.setattr(Coach, "choose", lambda self, board: may_answer.wait(30) and Decision(UP))
    rig = Rig(store, Game(board_of(MIDDLE)))
    plain = rig.scene
    assert rig.do(actions.HINT).status == "Thinking."
    kernels.preparation.report("Building", 0.4)
    assert (rig.scene.status[:13], rig.scene.progress) == ("Building: 40%", 0.4)
    scene = rig.do(LEFT)
    kernels.preparation.report()
    may_answer.set()
    rig.until(lambda _: not rig.context.worker.is_busy)
    for each in (scene, rig.scene):
        assert (each.status, each.strip, each.cards) == (plain.status, None, [])


@pytest.mark.parametrize("window", [(540, 714), (320, 320), (1400, 330)])
def test_a_hint_moves_neither_the_board_nor_a_button(store, window):
    def places(scene):
        layout = arrange(*window, scene)
        return layout.board, {button.label: box for box, button in layout.buttons}

    rig = Rig(store, real_game(MIDDLE))
    board, buttons = places(rig.scene)
    rig.do(actions.HINT, actions.YES)
    with_hint = places(rig.until(lambda scene: scene.strip))
    assert with_hint[0] == board
    assert buttons.items() <= with_hint[1].items()
    assert rig.do(LEFT).strip is None
    assert places(rig.after(60)) == with_hint


def test_a_review_opens_on_the_worst_moment_with_its_reason_and_goes_round_them(store):
    rig, summary = reviewed(store)
    scene, (first, second, _) = rig.scene, summary.moments
    assert (scene.board, scene.wrong_move, scene.advised) == (first.board, first.played, first.best)
    assert first.reason.text in scene.status
    assert f"Better: slide {first.best.value}." in scene.status
    assert scene.marked == first.reason.cells
    assert rig.do(Press("V")).board == second.board


def test_a_review_shows_the_way_out_and_on_and_every_fault(store):
    rig, _ = reviewed(store)
    faults = [each.number - 1 for each in rig.controller.mode.findings.verdicts if each.is_fault]
    scene = rig.do(GoTo(faults[0]))
    tools, card = {button.label: button.command for button in scene.tools}, scene.cards[0]
    assert ([place for place, _ in card.graph.faults], card.position) == (faults, faults[0])
    assert (card.graph.scale, card.graph.goals) == (("0%", "50%", "100%"), ((2048, 0),))
    assert len(card.graph.heights) == rig.game.moves
    assert rig.do(tools["Next fault"]).cards[0].position == faults[1]
    assert rig.do(Press("F1")).dialog.title == "The review"
    assert rig.do(Press("Esc"), tools["Leave"]).tag == ""


def test_the_terminals_review_says_what_the_window_does(store, capsys):
    store.save(game := played(real_game(seed=4), player=RandomPlayer(4)))
    rig, summary = reviewed(store, game)
    assert main(["review", "1"]) == 0
    printed = " ".join(capsys.readouterr().out.split())
    graph, _, habits = rig.scene.cards
    moments = [rig.do(GoTo(moment.number - 1)).status for moment in summary.moments]
    assert habits.habits
    for text in [graph.title, *moments, habits.luck, *(text for text, _ in habits.habits)]:
        assert text in printed


def test_another_size_is_judged_by_monte_carlo_and_says_that_it_is_rough(store):
    rig, _ = reviewed(store, played(Game.new(3, seed=2)))
    graph, _, judge = rig.scene.cards
    assert graph.title.endswith("(rough)")
    assert judge.lines == ("Judged by Monte Carlo, which is rough.",)


def test_try_again_hides_the_answer_judges_the_move_and_goes_on(store):
    rig, summary = reviewed(store)
    moment, review = summary.moments[0], rig.scene
    for commands in ([Press("Y")], [moment.played]):
        scene = rig.do(*commands)
        assert (scene.board, scene.advised) == (moment.board, None)
        assert f"lide {moment.best.value}" not in scene.status
        assert f"liding {moment.best.value}" not in scene.status
    assert moment.reason.fault in scene.status
    assert rig.do(moment.best).status.startswith("Yes!")
    assert store.history() == []
    rig.do(Press("Enter"))
    assert (rig.game.practice, rig.game.moves) == (True, moment.number)
    assert rig.game.steps[-1].direction is moment.best
    assert rig.do(actions.BACK).cards == review.cards


def test_a_habit_leads_to_its_lesson_and_back(store):
    rig, summary = reviewed(store)
    review = rig.scene
    _, button = review.cards[2].habits[0]
    assert rig.do(button.command).cards[0].title == lesson_named(summary.habits[0].lesson).title
    assert rig.do(Press("Esc")).cards == review.cards


def test_puzzles_come_from_ones_own_faults_then_the_stock_and_a_missed_one_comes_back(store):
    store.save(game := played(real_game(seed=4), player=RandomPlayer(4)))
    before, seen = store.history(), []
    for number in range(BACK_AFTER_MISS + 2):
        rig = Rig(store, Game.new(), first=Puzzles)  # so it outlasts the window
        scene = rig.until(lambda scene: scene.board.max_tile)
        seen.append((scene.cards[0].title, scene.board))
        best = Coach().choose(scene.board).move
        assert scene.advised is None
        if number == 0:
            wrong = next(move for move in scene.board.legal_moves() if move is not best)
            assert rig.do(wrong).status.startswith("Not that one. Sliding")
        assert rig.do(best).status.startswith("Yes!")
    (title, first), *others, last = seen
    assert title == "From one of your games"
    assert first in [turn.shift.before for turn in game.turns()]
    assert (others[-1][0], last) == ("A puzzle", ("You missed this one before", first))
    assert len({board for _, board in others} - {first}) == BACK_AFTER_MISS
    assert store.history() == before
    assert sum(puzzle.due is not None for puzzle in store.puzzles()) == 1
