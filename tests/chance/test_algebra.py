import operator
import random
from collections import Counter
from fractions import Fraction
from xml.etree import ElementTree

import icepool
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from pytest import approx

from oddice import Distribution, InvalidInput, die, inverted

d6 = die(6)
WOLF = dict(enumerate([3246, 3449, 2897, 2841, 3635, 3932], 1))
WELDON = dict(enumerate([185, 1149, 3265, 5475, 6114, 5194, 3067, 1331, 403, 105, 18]))


def chances(theirs):
    return {result: Fraction(ways, theirs.denominator()) for result, ways in theirs.items() if ways}


def expression(rng, depth):
    """The same random expression, as ours and as icepool's."""
    if not depth:
        if rng.random() < 0.5:
            sides = rng.randint(1, 8)
            return die(sides), icepool.d(sides)
        ways = {rng.randint(-6, 9): rng.randint(1, 300) for _ in range(rng.randint(1, 5))}
        return Distribution(ways), icepool.Die(ways)
    ours, theirs = expression(rng, depth - 1)
    n, kind = rng.randint(-3, 4), rng.randrange(7)
    operation = rng.choice([operator.add, operator.sub, operator.mul])
    if kind < 2:
        return tuple(map(operation, (ours, theirs), expression(rng, rng.randrange(min(depth, 2)))))
    if kind == 2:
        return operation(n, ours), operation(n, theirs)
    if kind == 3:
        return n @ ours, n @ theirs
    if kind == 4:
        return (die(3) - n % 3) @ ours, (icepool.d(3) - n % 3) @ theirs
    if kind == 5:
        cut = rng.choice(list(ours))
        return ours.given(lambda x: x >= cut), theirs.reroll(lambda x: x < cut, depth="inf")
    change = rng.choice([operator.neg, abs, lambda x: x // 2, lambda x: x % 5])
    return rng.choice([change(ours), ours.map(change)]), theirs.map(change)


@pytest.mark.parametrize("seed", range(4))
def test_random_expressions_agree_with_icepool(seed):
    rng = random.Random(seed)
    for _ in range(50):
        (ours, theirs), (rival, their_rival) = expression(rng, 3), expression(rng, 1)
        assert dict(ours) == chances(theirs)
        assert (ours.mean, ours.variance) == (theirs.mean(), theirs.variance())
        assert ours.beats(rival) == (theirs > their_rival).probability(True)
        assert ours.ties(rival) == (theirs == their_rival).probability(True)
        share = rng.randint(1, 100)
        assert ours.quantile(share / 100) == theirs.quantile_low(share, 100)


@pytest.mark.parametrize(
    "build",
    [
        lambda d: 30 @ d(20),
        lambda d: 12 @ d(6) + 9 @ d(10),
        lambda d: 2 @ (d(12) * d(12) + d(40)),
        lambda d: 9 @ (3 * d(6) - 20) - 9 @ (6 * d(4)),
        lambda d: 8 @ d(3).map({3: 10**9}),
        lambda d: 5 @ (d(6) * Fraction(2, 3)) + 4 @ (d(8) * Fraction(1, 2)),
        lambda d: d(6).map(lambda face: face + d(6) if face == 6 else face),
        lambda d: d(20) // d(4) + 20 % d(6),
    ],
)
def test_long_sparse_and_fractional_sums_agree_with_icepool(build):
    assert dict(build(die)) == chances(build(icepool.d))


def test_numbers_of_any_kind_work_on_either_side():
    assert sum([d6, d6]) == np.int64(2) @ d6 == d6 + d6 != 2 * d6
    assert np.int64(7) - d6 == d6 == np.float64(0.5) * d6 * 2
    assert 0 @ d6 == {0: 1}
    assert d6.map(lambda face: face / 3) == d6 / 3 == d6.map(lambda face: Fraction(face, 3))
    assert [type(result) for result in d6.map(lambda face: np.int64(face) > 4)] == [int, int]
    assert Distribution(d6) == d6 == Distribution(range(1, 7))
    assert (d6.beats(3), d6.ties(3), d6.ties(9)) == (Fraction(1, 2), Fraction(1, 6), 0)
    assert (inverted.distribution() + 1).mean == inverted.distribution().mean + 1


def test_a_float_means_the_fraction_that_was_typed():
    assert [d6.quantile(n / 6) for n in range(7)] == [1, 1, 2, 3, 4, 5, 6]
    tenths = die(10) / 10
    assert tenths.at_least(0.1) == 1
    assert tenths.at_most(0.3) == 3 * tenths.exactly(0.3) == Fraction(3, 10)


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: die(0), "number of sides"),
        (lambda: die(10**9), "100,000"),
        (lambda: Distribution(range(10**12)), "100,000"),
        (lambda: 10**9 @ d6, "10,000"),
        (lambda: 2.5 @ d6, "whole number"),
        (lambda: 9000 @ d6, "4,000 digits"),
        (lambda: 500 @ die(1000), "100,000 different"),
        (lambda: die(1000) * die(1000), "100,000 different"),
        (lambda: die(1000) @ die(100), "few seconds"),
        (lambda: die(9000) % die(9000), "few seconds"),
        (lambda: d6 * 10**200, "100 digits"),
        (lambda: d6 // (d6 - 1), "divisor"),
        (lambda: d6 + float("nan"), "must be a number"),
        (lambda: d6.map(lambda face: [face]), "must be a number or a word"),
        (lambda: d6.map(lambda face: face**0.5), "exact"),
        (lambda: d6.given(lambda face: face > 6), "No possible result"),
        (lambda: d6.quantile(50), "between 0 and 1"),
        (lambda: d6.sample(-1), "size of a sample"),
        (lambda: d6.fit({1: 5, 7: 1}), "include 7"),
        (lambda: d6.fit({1: -5, 2: 9}), "negative"),
        (lambda: d6.fit({1: 0.5, 2: 0.5}), "whole counts"),
        (lambda: d6.fit({}), "add up"),
        (lambda: d6.fit([3, 2, 4, 1, 5, 5]), "counts or results"),
        (lambda: d6.plot(color="sparkly"), "not a colour"),
    ],
)
def test_a_refusal_names_its_cause(attempt, cause):
    with pytest.raises(InvalidInput, match=cause):
        attempt()


def test_published_counts_give_their_published_statistics():
    twelve = (12 @ d6.map(lambda face: face >= 5)).map(lambda n: min(n, 10))
    assert twelve.fit(WELDON).statistic == approx(35.49, abs=0.005)
    assert twelve.fit(WELDON).p == approx(1.03e-4, rel=0.01)
    assert "is surprising" in d6.fit(WOLF).describe()
    assert "Fair" not in Distribution(WOLF).fit(WOLF).describe()
    assert d6.fit(WOLF).statistic == approx(270.96, abs=0.005)


def test_a_sample_fits_its_own_distribution_however_it_is_counted():
    exact = 2 @ d6 - 7
    rolls = exact.sample(5000, seed=1)
    assert (rolls == exact.sample(5000, seed=1)).all()
    assert (
        exact.fit(rolls) == exact.fit(Counter(rolls)) == exact.fit(pd.Series(rolls).value_counts())
    )
    assert exact.fit(rolls).p > 0.05 > (die(11) - 6).fit(rolls).p
    assert exact.sample(seed=1) in exact


def test_a_fit_survives_chances_too_small_for_a_float():
    rare = Distribution({0: 10**400, 1: 10**400, 2: 1})
    assert rare.fit({0: 10, 1: 10}).p == 1
    assert rare.fit({0: 10, 2: 1}).p < 0.001


def test_two_distributions_on_one_axis_differ_and_neither_is_hidden():
    ax = Figure().subplots()
    d6.plot(ax, label="$5 or $6")
    die(8).plot(ax, label="d8")
    die(4).plot(ax, color="orange")
    first, second, third = (bars[0] for bars in ax.containers)
    assert first.get_facecolor()[:3] != second.get_facecolor()[:3]
    assert first.get_hatch() != second.get_hatch()
    assert second.get_facecolor()[3] < 1
    assert third.get_facecolor()[:3] == to_rgba("orange")[:3]
    texts = ax.get_legend().get_texts()
    assert [(t.get_text(), t.get_parse_math()) for t in texts] == [
        ("$5 or $6", False),
        ("d8", False),
    ]


@pytest.mark.parametrize("exact", [-d6, d6 / d6, 0 @ d6, d6 * 10**30, die(5000), 100 @ die(20)])
def test_any_distribution_draws_itself_small_and_inside_its_frame(exact):
    picture = exact.svg()
    bars = [bar for bar in ElementTree.fromstring(picture) if bar.get("stroke-width")]
    assert len(picture) < 100_000
    assert len(bars) >= min(len(exact), 20)
    assert all(60 < float(bar.get("x")) < 520 - float(bar.get("width")) for bar in bars)
    assert all(float(bar.get("width")) > 1 for bar in bars)
    low, high = exact.plot(Figure().subplots()).get_xlim()
    assert low < exact.median < high
