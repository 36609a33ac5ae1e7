import json
import re
from random import Random

import pytest

from ai import MonteCarlo, compare, simulate
from ai.lab.comparison import AHEAD, comparisons_of, holm, ranking_table
from ai.lab.games import Result
from ai.lab.runs import Run
from ai.lab.statistics import margin_of
from ai.player import RandomPlayer
from ai.registry import Description


def run_of(scores, name="B"):
    return Run(
        Description(name), games=[Result(n, each, 2, 1, True, 0) for n, each in enumerate(scores)]
    )


def sentence(first, second):
    return comparisons_of([run_of(first, "A"), run_of(second)])[0].sentence


@pytest.fixture(scope="module")
def scores():
    return [game.score for game in simulate(MonteCarlo(4), 300, 0, jobs=1).games]


@pytest.mark.parametrize("players", [2, 4])
def test_equal_players_are_called_different_about_one_time_in_twenty(scores, players):
    rng, trials, alarms = Random(1), 500, 0
    for _ in range(trials):
        runs = [run_of(rng.sample(scores, 20)) for _ in range(players)]
        alarms += any("no clear" not in each.sentence for each in comparisons_of(runs))
    assert 0.025 < alarms / trials < 0.075


def test_the_figures_are_those_of_students_sleep_trial():
    first = [7, -16, -2, -12, -1, 34, 37, 8, 0, 20]  # Cushny and Peebles, in tenths of an hour
    second = [19, 8, 11, 1, -1, 44, 55, 16, 46, 34]
    (found,) = comparisons_of([run_of(first, "A"), run_of(second)])
    assert found[:5] == pytest.approx((1, 0, 15.8, 8.7989, 0.0028329), rel=1e-4)
    assert found.sentence == "B against A: better by 16 ± 9."
    assert sentence(second, first) == "B against A: worse by 16 ± 9."


def test_holm():
    assert holm({1: 0.04, 2: 0.01, 3: 0.03}) == pytest.approx({1: 0.06, 2: 0.03, 3: 0.06})


def test_what_too_few_or_like_games_can_say():
    assert sentence([5], [9]).endswith("one game cannot tell.")
    assert sentence([5, 7], [5, 7]).endswith("the same score in every game.")
    assert "no clear difference" in sentence([5, 7], [9, 11])
    assert "not even a million" in sentence([5, 7], [7, 5])
    assert "better" in sentence(range(20), range(4, 24))
    assert comparisons_of([run_of([]), run_of([1])]) == []


def test_the_advised_number_of_games_mostly_tells():
    gains = [1100, -900] * 10  # 100 ± 1,026 for one game
    assert sentence([0] * 20, gains).endswith("(+100 ± 480); about 900 games would tell.")
    rng = Random(1)
    trials = [sentence([0] * 900, rng.choices(gains, k=900)) for _ in range(100)]
    assert 75 <= sum("better" in each for each in trials) <= 95


def test_python_and_the_terminal_give_the_same_answer(call):
    report = compare([RandomPlayer(), MonteCarlo(8)], 12, 5, jobs=1)
    players = "--ai", "random,montecarlo", "--simulations", 8
    flags = "simulate", *players, "--games", 12, "--seed", 5
    assert str(report).startswith("Monte Carlo 8 against Random: better by")
    assert call(*flags).endswith(f"\n{report}\n")
    answer = json.loads(call(*flags, "--json", "--jobs", 1))
    assert answer["comparisons"] == [report.comparisons[0]._asdict()]
    with pytest.raises(ValueError, match="two or more players"):
        compare(MonteCarlo())


def test_the_interval_shown_agrees_with_the_verdict_and_the_margin_stays_plain(scores):
    rng, verdicts = Random(2), set()
    for _ in range(200):
        runs = [run_of([s + 700 * n for s in rng.sample(scores, 20)], str(n)) for n in range(4)]
        for each in comparisons_of(runs):
            lead, margin = re.search(r"([\d,]+) ± ([\d,]+)", each.sentence).groups()
            lead, margin = (int(figure.replace(",", "")) for figure in (lead, margin))
            verdicts.add(is_clear := "no clear" not in each.sentence)
            assert lead >= margin if is_clear else lead <= margin
            gains = [a.score - b.score for a, b in zip(runs[each.run].games, runs[0].games)]
            assert each.margin == margin_of(gains)
    assert verdicts == {True, False}


def test_three_players_are_ranked_and_only_true_gaps_are_called_so(scores):
    low, high = scores[:30], [score + 9000 for score in scores[30:60]]
    runs = [run_of(low, "low"), run_of(high, "high"), run_of([*low[1:], low[0] + 1], "near")]
    rows = [(row["Rank"], row["Player"], row[AHEAD][:3]) for row in ranking_table(runs)]
    assert rows == [("1", "high", "yes"), ("2", "near", "not"), ("3", "low", "")]
