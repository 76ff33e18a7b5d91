"""Estimates with 95% confidence intervals."""

import math
from collections.abc import Iterable
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

from oddice.base.errors import InvalidInput

_Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def proportion(successes: float, trials: int) -> Estimate:
    """Wilson's interval, which holds up near 0 and 1."""
    if trials < 1 or not 0 <= successes <= trials:
        raise InvalidInput(f"{successes} successes in {trials} trials is not a proportion.")
    share, pull = successes / trials, _Z**2 / trials
    centre = (share + pull / 2) / (1 + pull)
    reach = _Z * math.sqrt((share * (1 - share) + pull / 4) / trials) / (1 + pull)
    return Estimate(share, min(share, max(0, centre - reach)), max(share, min(1, centre + reach)))


def mean(sample: Iterable[float]) -> Estimate:
    """Student's interval. One value gives no idea of spread, so its interval is endless."""
    values = list(map(float, sample))
    if not values:
        raise InvalidInput("A mean needs at least one value.")
    count, middle = len(values), fmean(values)
    reach = _t(count - 1) * stdev(values) / math.sqrt(count) if count > 1 else math.inf
    return Estimate(middle, middle - reach, middle + reach)


def _t(freedom: int) -> float:
    """The 97.5% point of Student's t: in closed form, then by Cornish and Fisher's series."""
    if freedom <= 2:
        return math.tan(0.475 * math.pi) if freedom == 1 else 0.95 * math.sqrt(2 / (1 - 0.95**2))
    z = _Z
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))
