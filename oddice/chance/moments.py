"""The mean and the variance, which for results such as 1/n are fractions of very many digits."""

import math
from fractions import Fraction

from oddice.base.errors import InvalidInput
from oddice.chance.algebra import MAX_DIGITS, Ways

# Adding two fractions costs the square of their bits. This is about three seconds.
_MAX_COST = 10**12
# With no more denominators than this, the exact sums are short.
_FEW = 20


class LongFraction(Fraction):
    """Exact, but shown rounded, as Python prints no integer of more than 4,300 digits."""

    __slots__ = ()

    def __str__(self) -> str:
        return f"about {float(self)}"

    def __repr__(self) -> str:
        return f"<Fraction too long to print: {self}>"


def mean(ways: Ways) -> Fraction:
    return printable(_moment(ways, 1))


def variance(ways: Ways) -> Fraction:
    return printable(_moment(ways, 2) - _moment(ways, 1) ** 2)


def mean_and_sd(ways: Ways) -> tuple[float, float]:
    """Rounded, and so always quick."""
    if len({result.denominator for result in ways}) <= _FEW:
        return float(mean(ways)), math.sqrt(variance(ways))
    outcomes, mode = sum(ways.values()), max(ways, key=ways.__getitem__)
    # Measuring from one result keeps the digits in which large results differ.
    gaps = [(float(result - mode), count / outcomes) for result, count in ways.items()]
    shift = math.fsum(gap * chance for gap, chance in gaps)
    spread = math.fsum((gap - shift) ** 2 * chance for gap, chance in gaps)
    return math.fsum(result * (count / outcomes) for result, count in ways.items()), spread**0.5


def _moment(ways: Ways, power: int) -> Fraction:
    """Adds in pairs, so that only the last few sums are long."""
    terms = [result**power * count for result, count in ways.items()]
    cost = 0
    while len(terms) > 1:
        cost += sum(term.denominator.bit_length() ** 2 for term in terms)
        if cost > _MAX_COST:
            raise InvalidInput(
                "That is too long to work out as an exact fraction. For rounded figures, use sd or"
                " describe()."
            )
        terms = [sum(terms[n + 1 : n + 2], terms[n]) for n in range(0, len(terms), 2)]
    return Fraction(terms[0]) / sum(ways.values())


def printable(value: Fraction) -> Fraction:
    is_long = max(abs(value.numerator), value.denominator) >= 10**MAX_DIGITS
    return LongFraction(value) if is_long else value
