"""What looks right to a beginner is either right or refused."""

import math
from fractions import Fraction as F

import numpy as np
import pytest

from oddice import InvalidInput, die
from oddice.stats import moments

D6 = die(6)


@pytest.mark.parametrize("ask", [D6.chance_of, D6.given, D6.exactly, D6.at_least, D6.at_most])
@pytest.mark.parametrize("truth", [D6 == 6, D6 != 6, np.True_])
def test_a_comparison_of_the_whole_distribution_is_no_event(ask, truth):
    with pytest.raises(InvalidInput, match=r"not an event.*lambda face"):
        ask(truth)


def test_nor_is_a_list_of_comparisons_or_a_distribution():
    high = D6.map(lambda face: face > 4)
    for event in ([D6 == 5, D6 == 6], high):
        with pytest.raises(InvalidInput, match="not an event"):
            D6.given(event)
    with pytest.raises(InvalidInput, match="not an event"):
        high.chance_of(high == 1)
    assert high.exactly(True) == high.chance_of(1) == F(1, 3)


def test_describing_many_fractions_needs_no_exact_sum(monkeypatch):
    monkeypatch.setattr(moments, "_MAX_COST", 0)
    shares = 1 / die(1000)
    assert "mean of 0.0075 and a standard deviation of 0.04" in repr(shares)
    assert "mean of 0.0075" in shares._repr_html_()
    assert shares.sd == pytest.approx(np.std(1 / np.arange(1, 1001)))
    assert (shares + 10**30).sd == pytest.approx(shares.sd)
    with pytest.raises(InvalidInput, match="too long to work out"):
        _ = shares.mean


def test_a_mean_of_thousands_of_digits_is_exact_and_prints():
    mean, common = (1 / die(10_000)).mean, math.lcm(*range(1, 10_001))
    assert mean == F(sum(common // n for n in range(1, 10_001)), common * 10_000)
    assert "about 0.00097876" in repr(mean)


def test_a_statistic_is_not_capped():
    heads = 900 @ (die(2) - 1)
    test = heads.fit({0: 2, 450: 1})
    assert test.statistic == pytest.approx(4 * 2**900 / 3)
    assert "chi-square 1.1e+271" in test.describe()
    beyond = (1100 @ (die(2) - 1)).fit({0: 1})
    assert beyond.statistic == math.inf and beyond.p < 0.001
