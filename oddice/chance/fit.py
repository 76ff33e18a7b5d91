"""Do these counts fit that distribution?"""

import math
import sys
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from oddice.base.errors import InvalidInput, quote
from oddice.base.messages import figures, sentences, tr
from oddice.chance.dice import Seed, generator
from oddice.chance.exact import check_no_slip
from oddice.chance.percents import percent

SMALL = 5
SIMULATIONS = 20_000
LEVEL = 0.05
MAX_COUNT = 10**15
_MAX_CELLS = 10**7
_BATCH = 100
_TINY = 1e-250


class Exact(Protocol):
    """What a test needs of a distribution."""

    @property
    def name(self) -> str: ...

    @property
    def ways(self) -> Mapping[Any, int]: ...

    @property
    def outcomes(self) -> int: ...


class Fit(NamedTuple):
    """`p` is the chance that fair dice stray at least this far."""

    of: str
    statistic: float
    p: float
    method: str

    def describe(self) -> str:
        verdict = (
            tr("That is surprising: check the dice, and how the rolls were recorded.")
            if self.p < LEVEL
            else tr("That is no surprise, though it doesn't prove that the dice are fair.")
        )
        return sentences(_how_often(self.of, _share(self.p), _test(self)), verdict)


class ModelFit(Fit):
    """A test against any distribution, whose dice need not be fair."""

    __slots__ = ()

    def describe(self) -> str:
        verdict = (
            tr("That is surprising, so the counts may well come from another.")
            if self.p < LEVEL
            else tr("That is no surprise, though it doesn't prove that the distribution is right.")
        )
        how_often = tr(
            "This distribution would give counts at least this far from expected {share} of the"
            " time ({test}).",
            share=_share(self.p),
            test=_test(self),
        )
        return sentences(how_often, verdict)


def _share(p: float) -> str:
    """A `p` of 0 is only too small for a float: the dice could have given any counts."""
    return percent(p or sys.float_info.min)


def _how_often(of: str, share: str, test: str) -> str:
    if of == "face":
        # Translators: {share} is such as "12%", and {test} is "chi-square 3.4, by formula".
        return tr(
            "Fair dice would give faces at least this far from expected {share} of the time"
            " ({test}).",
            share=share,
            test=test,
        )
    if of == "sum":
        return tr(
            "Fair dice would give sums at least this far from expected {share} of the time"
            " ({test}).",
            share=share,
            test=test,
        )
    return tr(
        "Fair dice would give results at least this far from expected {share} of the time"
        " ({test}).",
        share=share,
        test=test,
    )


def _test(found: Fit) -> str:
    size = found.statistic
    written = f"{size:.1f}" if size < 10**9 else f"{size:.1e}" if size < math.inf else "> 1e+308"
    statistic = figures(written)
    if found.method == "formula":
        return tr("chi-square {statistic}, by formula", statistic=statistic)
    return tr("chi-square {statistic}, by simulation", statistic=statistic)


def chi_square(counts: Any, expected: Any) -> NDArray[np.float64]:
    """Along the last axis, so that many samples are measured at once."""
    gaps: NDArray[np.float64] = (np.asarray(counts) - expected) ** 2 / expected
    return gaps.sum(axis=-1)  # type: ignore[no-any-return]


def chi_square_tail(statistic: float, freedom: int) -> float:
    """The regularised upper gamma function, which has a finite sum at whole degrees of freedom."""
    half = statistic / 2
    if half <= 0:
        return 1.0
    orders = (freedom / 2 - k for k in range(1, freedom // 2 + 1))
    terms = (math.exp(order * math.log(half) - half - math.lgamma(order + 1)) for order in orders)
    return min(1.0, sum(terms) + (math.erfc(math.sqrt(half)) if freedom % 2 else 0))


def fit(counts: Mapping[Any, int], exact: Exact, seed: Seed = 0) -> Fit:
    """Pearson's test: by formula, or by simulation where an expected count is under 5."""
    _check(counts, exact)
    total, of = int(sum(counts.values())), exact.name.lower()
    # A chance too small for a float still must not be 0.
    chances = np.array([max(ways / exact.outcomes, _TINY) for ways in exact.ways.values()])
    expected = total * chances
    statistic = float(chi_square([int(counts.get(result, 0)) for result in exact.ways], expected))
    # The stand-in would cap the statistic where such a result was seen.
    for result, chance in zip(exact.ways, chances, strict=True):
        if chance == _TINY and (seen := int(counts.get(result, 0))):
            term = Fraction(seen**2 * exact.outcomes, total * exact.ways[result])
            in_full = float(term) if term < sys.float_info.max else math.inf
            statistic += in_full - seen**2 / (total * _TINY)
    if expected.min() >= SMALL:
        return Fit(of, statistic, chi_square_tail(statistic, len(chances) - 1), "formula")
    simulate = _remembered if type(seed) is int else _simulated
    by_chance = simulate(total, tuple(chances), seed)
    as_far = int((by_chance >= statistic - 1e-9).sum())
    return Fit(of, statistic, (as_far + 1) / (len(by_chance) + 1), "simulation")


def _simulated(total: int, chances: tuple[float, ...], seed: Seed) -> NDArray[np.float64]:
    """The statistics of many samples that do come from these chances."""
    rng, shares = generator(seed), np.array(chances)
    batches = max(2, min(SIMULATIONS, _MAX_CELLS // len(chances)) // _BATCH)
    samples = (rng.multinomial(total, shares, _BATCH) for _ in range(batches))
    return np.concatenate([chi_square(batch, total * shares) for batch in samples])


# The students of a class all test samples of the same few sizes.
_remembered = lru_cache(maxsize=16)(_simulated)


def _check(counts: Mapping[Any, int], exact: Exact) -> None:
    for result, count in counts.items():
        if count % 1:
            raise InvalidInput(
                f"A test needs whole counts, not shares. The count of {result} is {quote(count)}."
            )
        if count and result not in exact.ways:
            check_no_slip([result] if isinstance(result, str) else [], exact.ways)
            raise InvalidInput(
                f"The counts include {quote(result)}, which this distribution never gives. Give "
                "a count for each result, such as {1: 9, 2: 11} or a column's value_counts()."
            )
    if not 1 <= sum(counts.values()) <= MAX_COUNT:
        raise InvalidInput(f"A test needs counts that add up to between 1 and {MAX_COUNT:,}.")
