from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

from oddice import inverted
from oddice.chance import intervals
from oddice.chance.fit import chi_square_tail, fit
from oddice.chance.percents import fraction_and_percent, percent


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (0, "0%"),
        (1, "100%"),
        (1 / 7776, "0.013%"),
        (0.99987, "99.987%"),
        (Fraction(1, 10**30), "< 0.000001%"),
    ],
)
def test_only_the_impossible_is_0_percent_and_only_the_certain_100(chance, words):
    assert percent(chance) == words


def test_a_fraction_stands_beside_its_percentage():
    assert fraction_and_percent(Fraction(5, 9), 36) == "20/36 (55.6%)"


@pytest.mark.parametrize(
    ("statistic", "freedom"), [(3.841, 1), (5.991, 2), (11.070, 5), (30.144, 19)]
)
def test_chi_square_matches_the_printed_tables(statistic, freedom):
    assert chi_square_tail(statistic, freedom) == approx(0.05, abs=1e-4)


def test_intervals_match_the_textbook():
    assert intervals.proportion(8, 10) == approx((0.8, 0.4902, 0.9433), abs=1e-4)
    assert intervals.mean([1, 2, 3, 4, 5]).high == approx(3 + 2.776 * 0.5**0.5, abs=0.002)


def test_with_small_expected_counts_the_test_still_keeps_its_level():
    exact = inverted.distribution()
    samples = np.random.default_rng(1).multinomial(60, list(map(float, exact.values())), 60)
    tests = [fit(dict(zip(exact, sample, strict=True)), exact) for sample in samples]
    assert {test.method for test in tests} == {"simulation"}
    assert 0.38 < np.mean([test.p for test in tests]) < 0.62
