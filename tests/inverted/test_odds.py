import math
from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure

from oddice import InvalidInput, inverted
from oddice.chance.fit import fit
from tests.helpers.references import INVERTED


@pytest.mark.parametrize("case", INVERTED["distributions"])
def test_distributions_match_the_reference(case):
    expected = {int(r): Fraction(n, case["rolls"]) for r, n in case["counts"].items()}
    assert inverted.distribution(case["dice"], case["sides"]) == expected


@pytest.mark.parametrize("case", INVERTED["chance_to_hit"])
def test_chances_to_hit_match_the_reference(case):
    assert inverted.chance_to_hit(case["boxes"], case["rolls"]) == Fraction(case["chance"])


@given(st.data(), st.integers(1, 4), st.integers(1, 5))
def test_loaded_and_kept_dice_match_enumeration(data, dice, sides):
    die = st.lists(st.integers(0, 4), min_size=sides, max_size=sides).filter(any)
    weights = data.draw(st.lists(die, min_size=dice, max_size=dice))
    keep = data.draw(st.lists(st.integers(1, sides), max_size=2))
    results, sums = Counter(), Counter()
    for roll in product(range(1, sides + 1), repeat=dice):
        chance = math.prod(
            Fraction(w[face - 1], sum(w)) for w, face in zip(weights, roll, strict=True)
        )
        results[sum(set(range(1, sides + 1)) - {*roll, *keep})] += chance
        sums[sum(roll) + sum(keep)] += chance
    assert inverted.distribution(dice + len(keep), sides, weights=weights, keep=keep) == +results
    assert inverted.sum_distribution(dice + len(keep), sides, weights=weights, keep=keep) == +sums


@pytest.mark.parametrize(("dice", "sides"), [(30, 6), (8, 12)])
def test_big_distributions_match_icepool(dice, sides):
    theirs = sides * (sides + 1) // 2 - icepool.d(sides).pool(dice).unique().sum()
    assert inverted.distribution(dice, sides) == {r: theirs.probability(r) for r in theirs}


def test_what_a_distribution_offers():
    exact = inverted.distribution()
    assert exact.mean == 21 * Fraction(5, 6) ** 5
    assert (exact.exactly(0), exact.at_least(19), exact.at_most(1)) == (
        0,
        Fraction(2, 7776),
        Fraction(120, 7776),
    )
    assert exact.to_frame().set_index("result").loc[20, "percent"] == "0.013%"
    ax = Figure().subplots()
    assert exact.plot(ax=ax, highlight=9) is ax
    assert ax.patches[8].get_height() == 930 / 7776
    assert [(len(w.sets), w.ways) for w in map(inverted.ways_to_roll, (7, 12))] == [
        (4, 870),
        (5, 510),
    ]


@pytest.mark.parametrize("options", [{}, {"dice": 9, "sides": 8}, {"weights": [1, 1, 1, 1, 0, 3]}])
def test_simulated_rolls_are_seeded_and_fit_the_exact_chances(options):
    results = inverted.simulate(200_000, seed=1, **options)
    assert np.array_equal(results, inverted.simulate(200_000, seed=1, **options))
    assert fit(Counter(results.tolist()), inverted.distribution(**options)).p > 0.001


def test_simulated_rolls_as_a_frame():
    frame = inverted.simulate_rolls(50, seed=2)
    assert [inverted.score(row[:5]) for row in frame.to_numpy()] == list(frame["result"])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: inverted.distribution(0), "number of dice"),
        (lambda: inverted.distribution(5, 0), "number of sides"),
        (lambda: inverted.distribution(10**9), "1,000"),
        (lambda: inverted.distribution(weights=[0] * 6), "all zero"),
        (lambda: inverted.simulate(-1), "number of rolls"),
        (lambda: inverted.simulate(10**12), "200,000,000"),
        (lambda: inverted.chance_to_hit({21}), "A box"),
        (lambda: inverted.advise(inverted.Card(range(1, 21)), [1] * 5), "finished"),
        (lambda: inverted.advise(inverted.Card(), [1] * 4), "five dice"),
        (lambda: inverted.advise(inverted.Card(), [1] * 5, 3), "rerolls"),
        (lambda: inverted.outlook(goal="fame"), "points, master or grandmaster"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(InvalidInput, match=cause):
        call()
