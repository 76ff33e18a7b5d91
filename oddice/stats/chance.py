"""Chances in words. Only the impossible is 0%, and only the certain is 100%."""

from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from oddice.errors import InvalidInput, quote

__all__ = ["Chance", "fraction", "fraction_and_percent", "percent"]

Chance: TypeAlias = Fraction | float

_EXTREME = Fraction(1, 10**8)
_LONGEST_DENOMINATOR = 10**7


def percent(chance: Chance, places: int = 1) -> str:
    """12.0%, with more places near either end: 0.013%, 99.987%."""
    exact = _checked(chance)
    if exact in (0, 1):
        return f"{100 * exact}%"
    if exact < _EXTREME:
        return "< 0.000001%"
    if 1 - exact < _EXTREME:
        return "> 99.999999%"
    gap = 100 * min(exact, 1 - exact)
    while gap < 1 and round(gap * 10**places) < 10:
        places += 1
    digits = int(100 * exact * 10**places + Fraction(1, 2))
    return f"{Decimal(digits).scaleb(-places):f}%"


def fraction(chance: Chance, out_of: int | None = None) -> str:
    """11/36, left over `out_of` if that fits; "about 1 in 48" if it is inexact or too long."""
    exact = _checked(chance)
    if out_of and out_of <= _LONGEST_DENOMINATOR and (exact * out_of).denominator == 1:
        return f"{exact * out_of}/{out_of}"
    if exact in (0, 1) or (
        isinstance(chance, Fraction) and exact.denominator <= _LONGEST_DENOMINATOR
    ):
        return str(exact)
    if exact < Fraction(1, 10):
        return f"about 1 in {_rounded(1 / exact)}"
    if exact > Fraction(99, 100):
        return f"all but about 1 in {_rounded(1 / (1 - exact))}"
    return f"about {round(100 * exact)} in 100"


def fraction_and_percent(chance: Chance, out_of: int | None = None) -> str:
    """11/36 (30.6%), or 2.1% (about 1 in 48) where there is no short fraction."""
    words = fraction(chance, out_of)
    if "about" in words:
        return f"{percent(chance)} ({words})"
    return f"{words} ({percent(chance)})"


def _rounded(number: Fraction) -> str:
    if number < 10**12:
        return f"{round(number):,}"
    digits, power = f"{Decimal(round(number)):.1e}".split("e+")
    return f"{digits} × 10{power.translate(str.maketrans('0123456789', '⁰¹²³⁴⁵⁶⁷⁸⁹'))}"


def _checked(chance: Chance) -> Fraction:
    # A sum of floats may overshoot by a rounding error.
    if not -1e-9 <= chance <= 1 + 1e-9:
        raise InvalidInput(f"A chance lies between 0 and 1, not {quote(chance)}.")
    exact = chance if isinstance(chance, Fraction) else Fraction(float(chance))
    return min(max(exact, Fraction(0)), Fraction(1))
