"""Some dice, fair or loaded, as the odds and the simulations take them."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import islice
from numbers import Rational, Real
from typing import Any, TypeAlias

from oddice.base.errors import InvalidInput, quote, whole
from oddice.base.messages import tr
from oddice.base.words import counted

MAX_DICE = 1000
MAX_SIDES = 100
MAX_UNLIKE_DICE = 20
_MAX_WEIGHT_BITS = 256

Weight: TypeAlias = float | Fraction
Weights: TypeAlias = Iterable[Weight] | Iterable[Iterable[Weight]] | None
Die: TypeAlias = tuple[int, ...]


def check_size(dice: int, sides: int) -> tuple[int, int]:
    return (
        whole(dice, "The number of dice", 1, MAX_DICE),
        whole(sides, "The number of sides", 1, MAX_SIDES),
    )


def load(dice: int, sides: int, weights: Weights) -> list[Die]:
    """Each die as the whole-number weights of its faces, in their lowest terms."""
    if weights is None:
        return [(1,) * sides] * dice
    given = _listed(weights)
    if not any(isinstance(item, Iterable) and not isinstance(item, str) for item in given):
        return [_die(given, sides)] * dice
    if len(given) != dice:
        raise InvalidInput(
            f"There are weights for {counted(len(given), 'die', 'dice')}, but "
            f"{counted(dice, 'die is', 'dice are')} rolled. Give one list for all, or one for each."
        )
    if dice > MAX_UNLIKE_DICE:
        raise InvalidInput(
            f"At most {MAX_UNLIKE_DICE} dice can have weights of their own, not {dice}. "
            "Give one list of weights for all of them."
        )
    return [_die(_listed(item), sides) for item in given]


def is_fair(dice: Iterable[Die]) -> bool:
    return all(min(die) == max(die) for die in set(dice))


def outcomes(dice: Iterable[Die]) -> int:
    """How many rolls there are, if a face of weight 3 counts as three faces."""
    return math.prod(sum(die) ** count for die, count in Counter(dice).items())


def _listed(weights: object) -> list[Any]:
    if isinstance(weights, str | bytes | Mapping | set) or not isinstance(weights, Iterable):
        raise InvalidInput(
            f"Give weights as a list such as [1, 1, 1, 1, 1, 2], not {quote(weights)}."
        )
    return list(islice(weights, MAX_DICE + 1))


def _die(weights: list[Any], sides: int) -> Die:
    if len(weights) != sides:
        raise InvalidInput(
            f"A die with {counted(sides, 'side')} needs {counted(sides, 'weight')}, "
            f"not {len(weights)}."
        )
    exact = [_exact(weight) for weight in weights]
    if not any(exact):
        raise InvalidInput(
            tr("The weights are all zero. At least one face must be able to come up.")
        )
    scale = math.lcm(*(weight.denominator for weight in exact))
    scaled = [int(weight * scale) for weight in exact]
    common = math.gcd(*scaled)
    if (max(scaled) // common).bit_length() > _MAX_WEIGHT_BITS:
        raise InvalidInput("The weights have too many digits between them. Round them.")
    return tuple(weight // common for weight in scaled)


def _exact(weight: Any) -> Fraction:
    if isinstance(weight, bool) or not isinstance(weight, Real) or not 0 <= weight < math.inf:  # type: ignore[operator]
        raise InvalidInput(f"A weight must be a number, 0 or more, not {quote(weight)}.")
    if isinstance(weight, Rational):
        return Fraction(int(weight.numerator), int(weight.denominator))
    # Whoever writes 1/3 or 0.1 means that fraction, not the float nearest to it.
    written = Fraction(repr(float(weight)))
    simple = written.limit_denominator(10_000)
    return simple if math.isclose(simple, written, rel_tol=1e-14) else written
