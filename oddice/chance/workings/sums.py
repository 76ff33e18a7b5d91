"""Arithmetic that is written down as it is done, so that a formula and its value can't differ."""

import math
from collections import Counter
from collections.abc import Iterable
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

from oddice.chance.workings.working import Step

LONG = 10**12
"""No number so large is written out."""
_LONG_DENOMINATOR = 10**6
_LINE = 80
_UNWRITTEN = "?"


class _Grip(IntEnum):
    """How tightly a formula holds together without brackets."""

    SUM = 0
    PRODUCT = 1
    FRACTION = 2
    POWER = 3
    NUMBER = 4


class Sum(NamedTuple):
    text: str
    value: Fraction
    grip: _Grip

    @property
    def formula(self) -> str | None:
        """None if a number in it is too long to write."""
        return None if _UNWRITTEN in self.text else self.text

    @property
    def label(self) -> object:
        """For a diagram."""
        return self.formula or self.value

    @property
    def result(self) -> "Sum":
        """As a later step quotes it: by its value, unless that is harder to read."""
        value = number(self.value)
        is_plain = value.formula and self.value.denominator < _LONG_DENOMINATOR
        return value if is_plain or not self.formula else self

    @property
    def brief(self) -> "Sum":
        """Its value alone, if the formula would run over several lines."""
        return self if len(self.text) <= _LINE else number(self.value)

    def step(self, text: str) -> Step:
        return Step(text, self.formula, self.value)

    def within(self, grip: _Grip) -> str:
        return self.text if self.grip >= grip else f"({self.text})"


def number(value: int | Fraction) -> Sum:
    if value.denominator > 1:
        return over(number(value.numerator), number(value.denominator))
    return Sum(str(value) if value < LONG else _UNWRITTEN, Fraction(value), _Grip.NUMBER)


def ratio(top: int, bottom: int) -> Sum:
    """It is not reduced: 2/8 tells what is in the bag, and 1/4 does not."""
    return number(top) if bottom == 1 else over(number(top), number(bottom))


def choose(n: int, k: int) -> Sum:
    return Sum(f"C({n}, {k})", Fraction(math.comb(n, k)), _Grip.NUMBER)


def falling(n: int, factors: int) -> Sum:
    """6 * 5 * 4."""
    return product(number(n - taken) for taken in range(factors))


def power(base: Sum, n: int) -> Sum:
    if n < 2:
        return base if n else number(1)
    return Sum(f"{base.within(_Grip.NUMBER)}^{n}", base.value**n, _Grip.POWER)


def product(factors: Iterable[Sum], with_ones: bool = False) -> Sum:
    kept = [one for one in factors if with_ones or one.text != "1"] or [number(1)]
    if len(kept) == 1:
        return kept[0]
    text = " * ".join(one.within(_Grip.PRODUCT) for one in kept)
    return Sum(text, Fraction(math.prod(one.value for one in kept)), _Grip.PRODUCT)


def over(top: Sum, bottom: Sum) -> Sum:
    text = f"{top.within(_Grip.POWER)}/{bottom.within(_Grip.POWER)}"
    return Sum(text, top.value / bottom.value, _Grip.FRACTION)


def added(terms: Iterable[Sum]) -> Sum:
    kept = list(terms) or [number(0)]
    if len(kept) == 1:
        return kept[0]
    return Sum(
        " + ".join(one.text for one in kept), Fraction(sum(t.value for t in kept)), _Grip.SUM
    )


def gathered(terms: Iterable[Sum]) -> list[Sum]:
    """Three of 1/8 become 3 * 1/8."""
    return [product([number(times), term]) for term, times in Counter(terms).items()]


def minus(left: Sum, right: Sum) -> Sum:
    return Sum(f"{left.text} - {right.within(_Grip.PRODUCT)}", left.value - right.value, _Grip.SUM)
