"""What is big is counted by a short cut, or refused before it fills the memory."""

import tracemalloc
from fractions import Fraction
from functools import reduce
from math import perm
from operator import or_

import pytest

from oddice import OddiceError, Space, die
from oddice.chance import algebra

d6 = die(6)
roll = Space(d6)[0]


@pytest.mark.parametrize("people", [2, 23, 200, 365, 366])
def test_a_shared_birthday_is_counted_for_any_crowd(people):
    most = Space(die(365), times=people).most_alike()
    unlike = Fraction(perm(365, people), 365**people)
    assert ((most >= 2).chance, (most == 1).chance) == (1 - unlike, unlike)


def test_a_count_takes_many_dice_in_any_order():
    assert Space(d6, die(10), times=300).count({1, 7}).mean == 50 + 60


def test_a_mean_may_have_more_values_than_a_distribution(monkeypatch):
    number = Space(die(10), times=2).map(lambda faces: 10 * faces[0] + faces[1])
    monkeypatch.setattr(algebra, "MAX_RESULTS", 50)
    assert number.mean == Fraction(121, 2)
    with pytest.raises(OddiceError, match="sample"):
        number.to_frame()


@pytest.mark.parametrize(
    "ask",
    [
        lambda: Space(die(1000), times=400).highest(200).mean,
        lambda: Space(d6, times=5000).inverted().mean,
        lambda: Space(die(1000), d6, times=5000).sum().mean,
        lambda: Space(die(200), die(200), Space([1], times=5000)).map(sum).mean,
        lambda: (Space(d6, times=100).sum() == 100).times(1000),
    ],
)
def test_a_refusal_takes_little_memory(ask):
    tracemalloc.start()
    with pytest.raises(OddiceError, match=r"sample\(\)"):
        ask()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10_000_000


def test_an_endless_expression_is_told_a_shorter_way():
    assert reduce(or_, (roll == face for face in range(52))).chance == 1
    with pytest.raises(OddiceError, match="isin"):
        reduce(or_, (roll == face for face in range(300)))
    with pytest.raises(OddiceError, match="2,000"):
        reduce(lambda x, _: x + x, range(30), roll)


def test_a_long_waits_chance_can_be_printed():
    assert str((roll == 6).wait().at_most(10_000)) == "about 1.0"
