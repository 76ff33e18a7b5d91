from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from oddice import inverted, widgets
from tests.helpers.user import User


@pytest.mark.parametrize("weights", [[0, 1, 1, 1, 1, 1], [2, 0, 1, 0, 3, 1], [0, 0, 0, 0, 0, 1]])
def test_the_sets_listed_are_those_that_can_be_rolled(weights):
    chances = Counter()
    for roll in product(range(1, 7), repeat=4):
        weight = prod(weights[face - 1] for face in roll)
        chances[tuple(sorted(set(roll)))] += Fraction(weight, sum(weights) ** 4)
    for result in range(22):
        ways = inverted.ways_to_roll(result, 4, weights=weights)
        wanted = {shown: p for shown, p in chances.items() if p and sum(shown) == 21 - result}
        assert {one.shown: one.chance for one in ways.sets} == wanted
        assert ways.set_count == len(wanted)


def test_the_lab_lists_no_impossible_way():
    user = User(widgets.DiceLab(dice=8, sides=12, weights=[0] + [1] * 11)).click("Why? Exactly")
    counts = [row.select("td")[-2].text for row in user.page.select("table")[-1].select("tbody tr")]
    assert len(counts) == 8 and "0" not in counts


def test_the_lab_says_when_no_roll_makes_a_result():
    user = User(widgets.DiceLab(dice=1, weights=[1, 0, 1, 1, 1, 1]))
    user.send(user.page.select("select")[-1]["data-change"], "19")
    assert "No roll of these dice makes 19." in user.text
