import json
import os
import re
import shlex
from collections import Counter
from functools import cache
from itertools import chain

import pytest

from ai import Coach
from ai.coach.method import chain_board
from ai.coach.review.habits import HABIT_FOR, moves_by_habit
from ai.coach.review.tally import GameGroup, ReviewTally, TalliedGame, digest_of, kind_of
from ai.review import review
from game import Board, Game
from game.formats.games import FILE_LIMIT
from game.formats.record import play_steps, write_record
from tests.common import played
from tests.made_up_language import english_in, in_made_up_language
from tests.players import Cycle
from tests.support import new_replay, real_game
from ui.cli import main
from ui.commands import folder_review
from ui.commands.game_files import SEALED
from ui.core.wording.tally_report import HABIT_WORDS, folder_report


@cache
def lost_game(seed):
    """The last moves of a game, which have many faults."""
    whole = played(Game(chain_board([1024, 256, 64, 32, 16]), seed), player=Cycle())
    start, _ = whole.position_after(max(whole.moves - 25, 0))
    return play_steps(Game(start, seed), whole.steps[-25:])


@cache
def verdicts_of(seed):
    return list(review(lost_game(seed)))


def opening(size=4, fours=0.1):
    return played(Game.new(size, seed=1, fours=fours), 3)


def save(path, game, encoding="utf-8", **notes):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(json.loads(write_record(game)) | notes), encoding)


def tally_of(seeds):
    tally = ReviewTally(Coach())
    for seed in seeds:
        row = TalliedGame(str(seed), 100, 512, len(verdicts_of(seed)), True, None, 50.0)
        tally.add(row, digest_of(verdicts_of(seed)))
    return tally


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(folder_review, "core_count", lambda: 1)
    (tmp_path / "games").mkdir()
    return tmp_path / "games"


@pytest.fixture
def summed(call):
    return lambda *flags: json.loads(call("review", "games", "--json", *flags))


def files_of(entries):
    return [os.path.basename(entry["file"]) for entry in entries]


def test_the_habits_are_those_of_the_single_reviews_added_up():
    each = [moves_by_habit(verdicts_of(seed)) for seed in range(4)]
    total = sum(v.cost for seed in range(4) for v in verdicts_of(seed) if v.is_fault)
    habits = tally_of(range(4)).habits()
    assert len(habits) >= 3
    for lesson, games, times, share in habits:
        moves = [move for game in each for move in game.get(lesson, [])]
        assert (games, times) == (sum(bool(game.get(lesson)) for game in each), len(moves))
        assert share == pytest.approx(sum(move.cost for move in moves if move.is_fault) / total)
    shares = [habit.cost_share for habit in habits]
    assert shares == sorted(shares, reverse=True)
    assert HABIT_WORDS.keys() == HABIT_FOR.keys()


def test_the_moments_differ_in_game_and_kind_and_start_with_the_worst():
    files, verdicts = zip(*tally_of(range(4)).moments())
    assert len(set(files)) == len(set(map(kind_of, verdicts)) - {None}) == 3
    assert verdicts[0].cost == max(v.cost for s in range(4) for v in verdicts_of(s) if v.reason)


def test_a_tally_keeps_no_more_verdicts_for_more_games():
    kept = [sum(map(len, tally_of([0, 1] * times)._worst.values())) for times in (3, 6)]
    assert kept[0] == kept[1] > 0


def test_the_printed_commands_give_the_better_move(folder, call, summed, home):
    for seed in range(2):
        save(folder / "Ada" / f"game-000{seed}.json", lost_game(seed), player="Ada")
    text, result = call("review", "games"), summed()
    assert not list(home.glob("*.sqlite"))
    commands = re.findall(r"mc2048 (hint .*)", text)
    assert len(commands) == len(result["moments"]) == 2
    for command, moment in zip(commands, result["moments"]):
        hint = json.loads(call(*shlex.split(command), "--json"))
        assert (hint["move"], hint["rows"]) == (moment["best"], moment["rows"])
        verdict = verdicts_of(int(moment["file"][-6]))[moment["number"] - 1]
        assert (verdict.board, verdict.played.value) == (
            Board.from_rows(moment["rows"]),
            moment["played"],
        )
        assert moment["reason"] in text
        assert f"{moment['file']}, move {moment['number']}." in text
    assert result["habits"][0]["remedy"] in text


def test_another_judge_gives_moments_at_the_games_odds_and_no_habits(folder, call, summed):
    start = Board.from_rows([[64, 32, 16], [2, 4, 8], [0, 0, 2]], fours=0.5)
    for seed in range(3):
        save(folder / f"{seed}.json", played(Game(start, seed)))
    text, result = call("review", "games", "--simulations", 200), summed("--simulations", 200)
    assert "Only the coach can tell habits" in text
    assert result["habits"] == []
    hint = json.loads(call(*shlex.split(re.findall(r"mc2048 (hint .*)", text)[0]), "--json"))
    assert (hint["move"], hint["fours"]) == (result["moments"][0]["best"], 0.5)
    assert f'simulate --board "{result["moments"][0]["board"]}" --fours 0.5' in text


def test_unfinished_and_forfeited_games_have_no_ending(folder, call, summed):
    save(folder / "1.json", lost_game(0))
    save(folder / "2.json", opening(), result={"forfeit": None})
    save(folder / "3.json", Game.new(seed=1), result={"forfeit": {"reason": "time\x1b"}})
    (group,) = summed()["groups"]
    assert group["endings"] == {str(lost_game(0).board.max_tile): 1}
    assert (group["games"], group["unfinished"], group["forfeited"]) == (3, 1, 1)
    assert "The reason: time\\x1b." in call("review", "games")


def test_a_persons_folder_is_read_in_natural_order_and_damage_is_named(folder, call, summed):
    record = write_record(opening())
    save(folder / "game 10.json", opening(), "utf-16", player=[], result=3)
    save(folder / "game 9.txt", opening(), "utf-8-sig")
    (folder / "may").mkdir()
    (folder / "may" / "verse.txt").write_text(new_replay(opening()), "utf-8")
    for hidden in (".notes.json", "may/.earlier/game-0001.json"):
        save(folder / hidden, opening())
    others = {
        "README.md": 'Each "mc2048-game" has a "start" and "turns".',
        "scores.csv": "a,b\n1,2\n",
        "review.json": '{"turns": []}',
        "picture.png": "\x89PNG\0\0",
    }
    damaged = {"cut.json": record[:9], "empty.vrs": "", "x.txt": record.replace('n": 1', 'n": 9')}
    for name, text in (others | damaged).items():
        (folder / name).write_text(text, "latin-1")
    with (folder / "film.json").open("wb") as file:
        file.truncate(FILE_LIMIT + 1)
    result = summed()
    assert files_of(result["games"]) == ["game 9.txt", "game 10.json", "verse.txt"]
    assert files_of(result["left_out"]) == list(damaged)
    assert "x.txt. The record's version is 9" in call("review", "games")


def test_players_versions_and_sizes_are_never_blended(folder, call, summed):
    for place, player in [("new/Ada", "Ada"), ("new/Bo", "Bo"), ("old/Ada", "Ada")]:
        save(folder / place / "game-0001.json", opening(), player=player)
    save(folder / "a.json", opening())
    save(folder / "b.json", opening(3))
    result = summed()
    assert [game["player"] for game in result["games"]] == [None, None, "Ada", "Bo", "Ada"]
    assert [game["group"] for game in result["games"]] == [0, 1, 2, 3, 4]
    assert Counter(group["judge"]["ai"] for group in result["groups"])["montecarlo"] == 1
    assert "To review one player alone" in call("review", "games")
    (left_out,) = summed("--ai", "coach")["left_out"]
    assert files_of([left_out]) == ["b.json"]
    assert "only 4x4" in left_out["cause"]


@pytest.mark.parametrize(
    ("name", "flags", "cause"),
    [
        ("notes.txt", [], "holds no game record"),
        ("game-0001.sealed", [], "run the same command again"),
        ("game-0001.json", [], "game-0001.json. This is not a game record"),
        ("game-0001.json", ["--ai", "nobody"], "--ai must be"),
    ],
)
def test_nothing_to_review_is_refused_in_one_line(folder, capsys, name, flags, cause):
    (folder / name).write_text("hello")
    assert main(["review", "games", *flags]) == 2
    out, error = capsys.readouterr()
    assert not out
    assert cause in error
    assert error.count("\n") == 1


def test_a_number_stays_the_stored_game(folder, store, call):
    store.save(played(real_game(), 3))
    save(folder.parent / "1" / "a.json", opening())
    assert "turns" in json.loads(call("review", 1, "--json"))
    assert "games" in json.loads(call("review", "./1", "--json"))


def test_ctrl_c_reports_on_the_games_so_far(folder, monkeypatch, capsys):
    save(folder / "1.json", opening())
    save(folder / "2.json", opening(3))

    def stopping(game, judge):
        if game.board.size == 3:
            raise KeyboardInterrupt
        return review(game, judge)

    monkeypatch.setattr(folder_review, "review", stopping)
    assert main(["review", "games", "--json"]) == 130
    out, error = capsys.readouterr()
    assert files_of(json.loads(out)["games"]) == ["1.json"]
    assert "Stopped." in error


def test_several_processes_give_the_same_result(folder, monkeypatch, summed):
    for number in range(10):
        save(folder / f"{number}.json", opening() if number else lost_game(0))
    alone = summed()
    monkeypatch.setattr(folder_review, "core_count", lambda: 2)
    monkeypatch.setattr(folder_review, "FILES_PER_JOB", 1)
    assert summed() == alone
    assert alone["moments"]


def test_the_report_has_no_english_but_its_commands():
    tally = tally_of(range(4))
    tally.games += [TalliedGame("5", 0, 2, 0, False, forfeit, None) for forfeit in (None, "6")]
    groups = [GameGroup("1", "2", Board.empty(4)), GameGroup(None, None, Board.empty(4, 0.5))]
    with in_made_up_language():
        parts = list(folder_report(dict.fromkeys(groups, tally), {SEALED: ["7"] * 9}))
    text = "\n".join(part if isinstance(part, str) else " ".join(chain(*part)) for part in parts)
    assert english_in(re.sub(r"mc2048 .*", "", text)) == []
