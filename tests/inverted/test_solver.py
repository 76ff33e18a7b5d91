import os
import subprocess
import sys

import numpy as np
import pytest
from pytest import approx

from oddice import inverted
from oddice.course.plan import ending
from oddice.games.matches import StrategyError, play_out
from oddice.inverted import Card, Game
from oddice.inverted.solver import solutions, storage
from tests.helpers.references import INVERTED
from tests.inverted import oracle

LATE = ending(2, 7, 9, 13, 17)


@pytest.mark.parametrize("goal", ["points", "grandmaster"])
def test_outlooks_match_the_reference(goal):
    """The master table is built and checked by the adviser's test in the browser."""
    for case in INVERTED["outlook"]:
        expected = (
            approx(case[goal], abs=0.001) if goal == "points" else approx(case[goal], rel=1e-4)
        )
        assert inverted.outlook(Card(case["scored"], case["crossed"]), goal) == expected


@pytest.mark.parametrize("case", INVERTED["advice_for_points"])
def test_advice_matches_the_reference(case):
    advice = inverted.advise(Card(case["scored"], case["crossed"]), case["dice"], case["rerolls"])
    assert {option.move: option.value for option in advice} == approx(case["moves"], abs=0.001)
    assert [o.value for o in advice] == sorted((o.value for o in advice), reverse=True)


@pytest.mark.parametrize(
    ("card", "goal"),
    [
        (ending(5, 20), "points"),
        (ending(9, 12, crossed={1}), "points"),
        (ending(7, 14, crossed={6}), "master"),
        (ending(3, 17), "master"),
        (ending(4, 9), "grandmaster"),
    ],
)
def test_small_cards_match_brute_force(card, goal):
    assert inverted.outlook(card, goal) == approx(
        float(oracle.outlook(card.scored, card.crossed, goal)), abs=1e-9
    )


def test_a_title_that_is_out_of_reach_is_worth_nothing():
    advice = inverted.advise(Card(crossed={1, 20}), (1, 2, 3, 4, 5), 2, "master")
    assert {option.value for option in advice} == {0}
    assert "out of reach" in advice[0].reason


def test_the_distribution_of_totals_agrees_with_the_solver_and_with_play():
    card = ending(1, 4, 6, 8, 9, 11, 13, 15, 16, 19)
    totals = inverted.final_totals(card)
    assert sum(totals.values()) == approx(1)
    assert sum(t * p for t, p in totals.items()) == approx(inverted.outlook(card), abs=0.001)
    played = inverted.simulate_totals("optimal", 5000, seed=1, card=card)
    assert set(played) <= set(totals)
    for level in (150, 200, 250):
        assert (played >= level).mean() == approx(
            sum(p for t, p in totals.items() if t >= level), abs=0.025
        )


def test_one_box_is_hit_as_often_as_aiming_says():
    hit = float(inverted.chance_to_hit({9}))
    assert inverted.final_totals(ending(9)) == approx({301: 1 - hit, 360: hit})


@pytest.mark.parametrize("level", ["random", "greedy", "optimal"])
def test_games_played_as_arrays_match_games_played_move_by_move(level):
    strategy = inverted.bot(level, seed=1)
    slow = inverted.simulate_totals(lambda game: strategy(game), 80, seed=1, card=LATE)
    fast = inverted.simulate_totals(level, 4000, seed=1, card=LATE)
    assert slow.mean() == approx(fast.mean(), abs=3.5 * fast.std() / 80**0.5)


def test_a_tournament_ranks_the_levels():
    result = inverted.tournament(games=1000, seed=1)
    random, greedy, optimal = map(result.mean, result.strategies)
    assert random.high < greedy.low < greedy.high < optimal.low
    assert optimal.value == approx(226.19, abs=optimal.high - optimal.low)
    assert result.to_frame()["win_rate"].sum() == approx(1)
    assert list(result.games()) == ["game", "strategy", "win", "total"]


@pytest.mark.parametrize(
    "strategy", [lambda game: 1 / 0, lambda game: "cross 3", lambda game: None]
)
def test_a_failing_strategy_is_reported_with_its_position(strategy):
    with pytest.raises(StrategyError, match="The dice show") as caught:
        inverted.simulate_games(strategy, 1, seed=1)
    assert caught.value.game.rolls == 1


def test_luck_and_mistakes_add_up_and_optimal_play_has_none():
    game = play_out(
        Game(["R", "O"]), [inverted.bot("random", 1), inverted.optimal], np.random.default_rng(1)
    )
    careless, perfect = inverted.review(game)
    for review, card in zip((careless, perfect), game.cards, strict=True):
        assert review.start + review.luck - review.mistakes == approx(card.total, abs=0.001)
    assert (perfect.mistakes, perfect.worst()) == (0, [])
    assert [error.loss for error in careless.worst()] == sorted(e.loss for e in careless.errors)[
        :-4:-1
    ]


def test_luck_averages_zero():
    rng, strategy = np.random.default_rng(2), inverted.bot("random", 2)
    games = (play_out(Game(cards=[ending(6, 9, 11)]), [strategy], rng) for _ in range(100))
    luck = np.array([inverted.review(game)[0].luck for game in games])
    assert abs(luck.mean()) < 3 * luck.std() / 100**0.5


def test_many_ask_at_once_but_one_builds_and_damage_is_mended(tmp_path, monkeypatch):
    monkeypatch.setenv("ODDICE_HOME", str(tmp_path))
    code = (
        "from oddice.inverted import *; outlook(goal='grandmaster');"
        " print(storage.path('grandmaster').stat().st_mtime_ns)"
    )
    command = [sys.executable, "-c", f"from oddice.inverted.solver import storage; {code}"]
    askers = [
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        for _ in range(3)
    ]
    (built,) = {asker.communicate()[0] for asker in askers}
    file = storage.path("grandmaster")
    assert int(built) == file.stat().st_mtime_ns
    whole = file.read_bytes()
    for damaged in (b"", whole[:1000], whole[:500] + b"oops" + whole[504:]):
        file.write_bytes(damaged)
        assert not storage.is_whole(file)
    assert inverted.outlook(goal="grandmaster") == approx(0.000404697, rel=1e-4)

    monkeypatch.setattr(os, "access", lambda *_: False)
    assert solutions.building("grandmaster") is None
    with pytest.raises(storage.TableUnavailable, match="oddice tables"):
        inverted.outlook()
    monkeypatch.setattr(storage, "VERSION", storage.VERSION + 1)
    file.rename(storage.path("grandmaster"))
    assert not storage.is_whole(storage.path("grandmaster"))
