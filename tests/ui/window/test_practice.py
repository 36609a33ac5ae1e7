from ai import Coach
from ai.coach.practice.drills import DRILLS
from ai.player import RandomPlayer
from game import Game
from tests.common import played
from tests.support import real_game
from tests.ui.window.rig import Rig
from ui.core.kept.practice import BACK_AFTER_MISS, ROUND, STEPS_A_LEVEL
from ui.window.modes.drills import Drills
from ui.window.modes.puzzles import Puzzles


def puzzle(store, is_missed=False):
    """Answer the next one in a new window. Return its scene before and after."""
    rig = Rig(store, Game.new(), first=Puzzles)
    scene = rig.until(lambda scene: scene.board.max_tile)
    advice = Coach().choose(scene.board)
    assert scene.on_board.advised is None
    if is_missed:
        assert rig.do(advice.rival).status.text.startswith("Not that one. Sliding")
    assert rig.do(advice.move).status.text.startswith("Yes!")
    return scene, rig.scene


def test_missed_puzzles_come_back_spaced_out_and_mirrored(store):
    store.save(game := played(real_game(seed=4), player=RandomPlayer(4)))
    before = store.history()
    seen = [puzzle(store, is_missed=number < 2)[0] for number in range(BACK_AFTER_MISS + 2 * ROUND)]
    titles = [scene.panel.cards[0].title for scene in seen]
    assert titles[:2] == ["From one of your games", "A puzzle"]
    assert seen[0].board in [turn.shift.before for turn in game.turns()]
    first, second = (n for n, title in enumerate(titles) if title == "You missed this one before")
    assert (first > BACK_AFTER_MISS, second - first) == (True, ROUND)
    assert seen[first].board.rows == tuple(row[::-1] for row in seen[0].board.rows)
    assert len({scene.board for scene in seen}) == len(seen)
    assert store.history() == before


def test_solving_builds_a_streak_and_raises_the_level_and_a_miss_undoes_that(store):
    for _ in range(STEPS_A_LEVEL):
        asked, solved = puzzle(store)
        assert asked.panel.cards[0].lines[0] == "Level 1"
    assert solved.panel.cards[1].title == "You rise to level 2 of 5"
    assert solved.panel.cards[1].lines[0] == "Solved in a row: 3. Your best: 3."
    asked, missed = puzzle(store, is_missed=True)
    assert asked.panel.cards[0].lines[0] == "Level 2"
    assert missed.panel.cards[1].title == "You fall to level 1 of 5"
    assert missed.panel.cards[1].lines[0] == "Solved in a row: 0. Your best: 3."


def attempt(rig, player):
    scene = rig.until(lambda scene: scene.board.max_tile)
    start = scene.board
    while scene.header.tag == "Drill":
        move = player.choose(scene.board).move
        scene = rig.do(move) if move and "left." in scene.status.text else rig.after(1)
    return start, rig.until(lambda scene: "assed" in scene.status.text)


def test_an_attempt_at_a_drill_ends_in_its_review_and_is_stored(store):
    rig = Rig(store, Game.new(), first=Drills)
    first, scene = attempt(rig, RandomPlayer())
    assert (scene.header.tag, "Not passed" in scene.status.text) == ("Review", True)
    rig.click("Drill again")
    second, scene = attempt(rig, Coach())
    assert scene.status.text.endswith("Passed. There was no fault.")
    assert first != second
    task, drills = Rig(store, Game.new(), first=Drills).scene.panel.cards
    assert (task.title, drills.choices[0].state) == (str(DRILLS[1].title), "1 of 2")
    assert store.history() == []
