import random
from collections import Counter
from itertools import product

import pytest

from oddice import inverted
from oddice.games.tournaments.pairing import pairings
from oddice.inverted import same_dice
from oddice.inverted.solver import judging


def test_the_dice_are_fair_and_a_reroll_forgets_the_roll_before():
    places = list(product(range(720), range(5)))
    pairs = Counter(
        (same_dice.face("secret", round, 1, die), same_dice.face("secret", round, 2, die))
        for round, die in places
    )
    assert set(pairs) == set(product(range(1, 7), repeat=2))
    # With 35 degrees of freedom, chi-squared passes 66.6 one time in a thousand.
    assert sum((count - 100) ** 2 / 100 for count in pairs.values()) < 66.6


def test_a_stored_secret_keeps_its_dice():
    assert [same_dice.face("secret", 1, 1, die) for die in range(5)] == [4, 4, 5, 5, 3]


@pytest.mark.parametrize("players", [1, 2, 3, 4, 5, 6, 9, 32, 33, 100])
def test_everyone_plays_once_a_round_and_nobody_meets_twice_without_need(players):
    rng, earlier = random.Random(players), []
    seats = players + players % 2
    for round in range(1, 8):
        ranked = rng.sample(range(players), players)
        pairs = pairings(ranked, earlier)
        assert sorted(one for pair in pairs for one in pair if one is not None) == sorted(ranked)
        assert [red for red, _ in pairs if red is None] == []
        earlier += pairs
        if round <= max(seats // 2, min(3, seats - 1)):
            assert len(set(map(frozenset, earlier))) == len(earlier)


def test_like_meets_like_the_last_gets_the_computer_and_red_goes_round():
    assert pairings([1, 2, 3, 4], []) == [(1, 2), (3, 4)]
    assert (5, None) in pairings([1, 2, 3, 4, 5], [])
    assert (4, None) in pairings([1, 2, 3, 4, 5], [(5, None)])
    assert pairings([1, 2], [(1, 2)]) == [(2, 1)]


def test_the_hardest_decision_is_the_one_that_most_got_wrong_not_the_costliest():
    start = inverted.Game.for_variant(["Ada"], "sprint")
    shared, alone = start.play("roll 1 1 3 4 5"), start.play("roll 1 1 2 2 3")
    best, *others = inverted.advise(shared.card, shared.dice)
    slips = [option for option in others if option.loss >= judging.WRONG_FROM][:2]
    blunder = inverted.advise(alone.card, alone.dice)[-1]
    assert blunder.loss > slips[0].loss + slips[1].loss
    games = [alone.play(blunder.move), *(shared.play(one.move) for one in (best, *slips))]
    hardest = judging.hardest(map(judging.judge, games))
    assert (hardest["dice"], hardest["wrong"], hardest["faced"]) == ([1, 1, 3, 4, 5], 2, 3)
    assert hardest["best"] == best.move
    assert judging.hardest([judging.judge(games[1])]) == {}
