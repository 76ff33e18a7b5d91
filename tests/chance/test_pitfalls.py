"""What looks right to a beginner is either right or refused."""

import math
from fractions import Fraction as F

import numpy as np
import pytest

from oddice import Distribution, InvalidInput, die
from oddice.chance import moments
from oddice.chance.fit import Fit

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


@pytest.mark.parametrize(
    "use",
    [D6.beats, D6.ties, D6.quantile, D6.svg, D6.__getitem__, D6.__add__, D6.__rmatmul__],
)
def test_nor_is_it_a_number(use):
    with pytest.raises(InvalidInput, match="whole distribution"):
        use(D6 != 6)


def test_a_bool_is_a_result_where_the_results_were_given_as_bools():
    high = D6.map(lambda face: face > 4)
    rolls = [True, False, False]
    given = ({True: 1, False: 2}, rolls, iter(rolls), np.array(rolls), high)
    for one in (high, high.given({0, 1}), D6.map(lambda _: high), *map(Distribution, given)):
        assert one.chance_of(True) == one[True] == one.beats(False) == one.chance_of(1) == F(1, 3)
    coin = die(2) - 1
    for ask in (coin.chance_of, coin.exactly):
        with pytest.raises(InvalidInput, match="not an event"):
            ask(coin == 1)


def test_p_has_no_floor_but_is_never_called_impossible():
    assert D6.fit({1: 281}).p == pytest.approx(1.136e-301, rel=0.01, abs=0)
    test = D6.fit({1: 10**9, 2: 0})
    assert test.p == 0
    assert "< 0.000001%" in test.describe() and "< 0.000001%" in Fit(*test).describe()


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
