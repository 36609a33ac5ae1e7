import json
import threading

import pytest

from ai import Coach, Decision, kernels
from ai.coach.practice.lessons import lesson_named
from ai.coach.review.lines import lines_for
from ai.player import RandomPlayer
from game import Direction, Game
from game.board import Tile
from tests.common import played
from tests.support import LEFT, MIDDLE, PRACTICE, RIGHT, UP, board_of, real_game
from tests.ui.window.rig import Rig, arranged
from ui.cli import main
from ui.core.players.preparing import LATE_COACH
from ui.window import actions
from ui.window.actions import GoTo, Press
from ui.window.modes.analysis import KEEP
from ui.window.modes.show_me import ShowMe

WHOSE = "Chance of 2048, for a player who sometimes slips"
FIRM = "0 0 0 0/2 0 0 0/8 16 32 4/1024 512 256 64"


def hinted(rig):
    rig.do(actions.HINT)
    return rig.until(lambda scene: scene.status.card)


def reviewed(store, game=None):
    rig = Rig(store, game or played(real_game(seed=4), player=RandomPlayer(4)))
    rig.do(actions.REVIEW)
    rig.until(lambda _: rig.controller.mode.summary)
    return rig, rig.controller.mode.summary


def test_a_hint_gives_chances_a_reason_and_its_cells(store):
    scene = hinted(Rig(store, Game(board := board_of(FIRM))))
    advice = Coach().choose(board)
    assert (scene.status.card.title, scene.status.card.decision) == (WHOSE, advice)
    assert scene.status.card.lines == (f"Slide right. {advice.reason.text}",)
    assert (scene.on_board.advised, scene.on_board.marked) == (RIGHT, advice.reason.cells)


def test_the_menu_switches_hints_to_the_expert_for_good_and_p_is_always_the_expert(store):
    rig = Rig(store, Game(board_of(MIDDLE)))
    items = {item.label: item.command for item in rig.do(actions.RARE_MENU).dialog.items}
    rig.do(items["Hints from the expert"])
    assert "Expert" in hinted(Rig(store, Game(board_of(MIDDLE)))).status.card.lines[0]
    rig.do(Press("C"))
    assert hinted(rig).status.card.title.startswith("Chance of 4096")
    rig.do(actions.AUTOPLAY)
    rig.until(lambda scene: scene.panel.cards[0].title == "Expert")


def test_no_word_of_starting_stays_behind_and_compiling_is_told_only_then(store, monkeypatch):
    may_answer = threading.Event()
    monkeypatch.setattr(Coach, "choose", lambda self, board: may_answer.wait(30) and Decision(UP))
    rig = Rig(store, Game(board_of(MIDDLE)))
    plain = rig.scene
    assert rig.do(actions.HINT).status.text == "Thinking."
    kernels.preparation.report("Building", 0.4)
    assert (rig.scene.status.text[:13], rig.scene.status.progress) == ("Building: 40%", 0.4)
    scene = rig.do(LEFT)
    kernels.preparation.report()
    may_answer.set()
    rig.until(lambda _: not rig.context.worker.is_busy)
    for each in (scene, rig.scene):
        assert (each.status.text, each.status.card, each.panel.cards) == (
            plain.status.text,
            None,
            [],
        )


@pytest.mark.parametrize("window", [(540, 736), (320, 320), (1400, 330)])
def test_a_hint_moves_neither_the_board_nor_a_button(store, window):
    def places(scene):
        layout = arranged(*window, scene)
        return layout.board, {button.label: box for box, button in layout.buttons}

    rig = Rig(store, real_game(MIDDLE))
    board, buttons = places(rig.scene)
    rig.do(actions.HINT, actions.YES)
    with_hint = places(rig.until(lambda scene: scene.status.card))
    assert with_hint[0] == board
    assert buttons.items() <= with_hint[1].items()
    assert rig.do(LEFT).status.card is None
    assert places(rig.after(60)) == (board, buttons)


def test_a_hint_with_no_fault_in_sight_has_no_bars_and_nothing_to_show(store):
    scene = hinted(Rig(store, Game.new(seed=1)))
    assert (scene.status.card.decision, scene.on_board.marks_danger) == (None, False)
    assert [button.label for button in scene.status.card.buttons if button.enabled] == [
        "Every move"
    ]


def test_the_switch_gives_a_hint_after_every_move_but_never_in_a_real_game(store):
    rig = Rig(store, Game.new(seed=1))
    hinted(rig)
    rig.click("Every move")
    for _ in range(3):
        rig.do(rig.until(lambda scene: scene.on_board.advised).on_board.advised)
    assert rig.game.moves == 3
    scene = Rig(store, real_game()).play(2)
    assert (scene.status.card, scene.status.is_waiting) == (None, False)


def test_show_me_runs_both_lines_steps_back_and_returns_to_the_hint(store):
    rig, lines = Rig(store, Game(board := board_of(FIRM))), lines_for(board_of(FIRM), UP, RIGHT)
    hint = hinted(rig)
    rig.click("Show me")
    scene = rig.until(lambda scene: str(lines.sentence) in scene.status.text)
    worse, better = scene.on_board.sides
    assert (worse.board, worse.on_board.wrong_move) == (board, UP)
    assert (better.board, better.on_board.advised) == (board, RIGHT)
    for _ in range(10):
        scene = rig.after(2)
    assert [side.board for side in scene.on_board.sides] == [line[-1].board for line in lines[:2]]
    assert [side.board for side in rig.click("Previous").on_board.sides] == [
        line[-2].board for line in lines[:2]
    ]
    left, right = (box for box, _ in arranged(870, 736, scene).sides)
    assert left.right < right.x
    assert (rig.click("Close").status.card, rig.game.moves) == (hint.status.card, 0)


def test_show_me_with_no_pair_comes_back_and_says_so_on_that_board_alone(store):
    rig = Rig(store, Game(board := board_of(FIRM)))
    playing = rig.controller.mode
    rig.controller.go(ShowMe(rig.context, board, RIGHT, UP))
    scene = rig.until(lambda scene: not scene.status.is_waiting)
    assert (rig.controller.mode, scene.board) == (playing, board)
    assert scene.status.text.startswith("There is no pair of games to show")
    assert "no pair" not in rig.do(RIGHT).status.text


def test_in_a_small_window_the_two_boards_take_turns(store):
    rig = Rig(store, Game(board_of(FIRM)))
    hinted(rig)
    rig.WINDOW = 320, 560
    shown = [arranged(*rig.WINDOW, rig.click(label)).sides for label in ("Show me", "Other")]
    assert [[side.is_better for *_, side in sides] for sides in shown] == [[False], [True]]


def test_a_review_asks_before_it_tells_and_leads_on_through_the_moments(store):
    rig, summary = reviewed(store)
    assert (rig.scene.board, rig.scene.on_board.advised) == (rig.game.board, None)
    for moment in summary.moments:
        scene = rig.do(Press("V"))
        assert (scene.board, scene.on_board.wrong_move, scene.on_board.advised) == (
            moment.board,
            moment.played,
            None,
        )
        assert f"liding {moment.best.value}" not in scene.status.text
    rig.do(Press("End"))
    scene = rig.click("Learn from your mistakes")
    for moment, onward in zip(sorted(summary.moments), ["Next moment", "Next moment", "Done"]):
        assert (scene.board, scene.on_board.advised) == (moment.board, None)
        assert rig.click("Answer").on_board.advised is moment.best
        scene = rig.click(onward)
    assert (scene.on_board.advised, scene.on_board.marked) == (moment.best, moment.reason.cells)
    assert f"{moment.reason.text} Better: slide {moment.best.value}." in scene.status.text


def test_a_review_with_nothing_at_stake_says_so_and_praises_nobody(store):
    rig, _ = reviewed(store, played(Game.new(seed=1), 10))
    graph, moments, habits = rig.scene.panel.cards
    assert (graph.title, habits.luck) == ("Too little at stake for an accuracy", "")
    assert moments.lines == ("No clear faults.",)


def test_the_json_has_each_moments_lines_which_replay_by_the_rules(store, capsys):
    store.save(game := played(real_game(seed=4), player=RandomPlayer(4)))
    assert main(["review", "1", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    turns = {n: turn for n, turn in enumerate(result["turns"], 1) if "lines" in turn}
    assert sorted(result["moments"]) == list(turns) != []
    for number, turn in turns.items():
        has_pair = not turn["difference"].startswith("There is no pair")
        for name, first in (("played", turn["played"]), ("better", turn["best"])):
            line = Game(game.position_after(number - 1)[0])
            for move, row, column, value in turn["lines"][name]:
                assert line.move(Direction(move), Tile((row, column), value))
            assert [step.direction.value for step in line.steps[:1]] == [first] * has_pair
    assert {bool(turn["lines"]["played"]) for turn in turns.values()} == {True, False}


def test_the_late_coach_is_prepared_one_goal_ahead(store):
    for tile, expected in ((2048, []), (4096, [LATE_COACH])):
        rig, wanted = Rig(store, Game(board_of(f"0 0 0 0/0 0 0 0/2 0 0 0/{tile} 0 0 0"))), []
        rig.context.prepare = wanted.append
        rig.after(1)
        assert wanted == expected


def test_a_review_shows_the_way_out_and_on_and_every_fault(store):
    rig, _ = reviewed(store)
    faults = [each.number - 1 for each in rig.controller.mode.findings.verdicts if each.is_fault]
    scene = rig.do(GoTo(faults[0]))
    tools, card = (
        {button.label: button.command for button in scene.header.tools},
        scene.panel.cards[0],
    )
    assert ([place for place, _ in card.graph.faults], card.position) == (faults, faults[0])
    assert (card.graph.top, card.graph.goals) == (None, ((2048, 0),))
    assert (len(card.graph.heights), card.graph.heights[-1]) == (rig.game.moves + 1, 0)
    assert rig.do(tools["Next fault"]).panel.cards[0].position == faults[1]
    assert rig.do(Press("F1")).dialog.title == "The review"
    assert rig.do(Press("Esc"), tools["Leave"]).header.tag == ""


def test_the_terminals_review_says_what_the_window_does(store, capsys):
    store.save(game := played(real_game(seed=4), player=RandomPlayer(4)))
    rig, summary = reviewed(store, game)
    assert main(["review", "1"]) == 0
    printed = " ".join(capsys.readouterr().out.split())
    graph, *_, habits = rig.scene.panel.cards
    moments = [str(event.phrase) for event in summary.story]
    for moment in summary.moments:
        status = rig.do(GoTo(moment.number - 1), Press("Y"), actions.CLOSE).status.text
        rig.click("Show me")
        shown = rig.until(lambda scene: not scene.status.is_waiting).status.text
        moments += [status.partition("Better:")[0], shown.rpartition("each. ")[2]]
        if rig.scene.on_board.sides:
            rig.click("Close")
    assert habits.habits
    for text in [graph.title, *moments, habits.luck, *(text for text, _ in habits.habits)]:
        assert text in printed


def test_another_size_is_judged_by_monte_carlo_and_says_that_it_is_rough(store):
    rig, _ = reviewed(store, played(Game.new(3, seed=2)))
    graph, *_, judge = rig.scene.panel.cards
    assert graph.title.endswith("(rough)")
    assert judge.lines == ("Judged by Monte Carlo, which is rough.",)


def test_try_again_hides_the_answer_judges_the_move_and_goes_on(store):
    rig, summary = reviewed(store)
    moment = summary.moments[0]
    review = rig.do(GoTo(moment.number - 1))
    for commands in ([Press("Y")], [moment.played]):
        scene = rig.do(*commands)
        assert (scene.board, scene.on_board.advised) == (moment.board, None)
        assert f"lide {moment.best.value}" not in scene.status.text
        assert f"liding {moment.best.value}" not in scene.status.text
    assert str(moment.reason.fault) in scene.status.text
    assert rig.do(moment.best).status.text.startswith("Yes!")
    assert store.history() == []
    rig.do(Press("Enter"), KEEP)
    assert (rig.game.kind, rig.game.moves) == (PRACTICE, moment.number)
    assert rig.game.steps[-1].direction is moment.best
    assert rig.do(actions.BACK, actions.BACK).status.text.startswith("Yes!")
    assert rig.do(actions.BACK).panel.cards == review.panel.cards


def test_a_habit_leads_to_its_lesson_and_back(store):
    rig, summary = reviewed(store)
    review = rig.scene
    _, button = review.panel.cards[-1].habits[0]
    assert rig.do(button.command).panel.cards[0].title == str(
        lesson_named(summary.habits[0].lesson).title
    )
    assert rig.do(Press("Esc")).panel.cards == review.panel.cards
