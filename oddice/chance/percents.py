"""Chances in words. Only the impossible is 0%, and only the certain is 100%."""

from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from oddice.base.errors import InvalidInput, quote
from oddice.base.messages import figures, joined, tr

Chance: TypeAlias = Fraction | float

_EXTREME = Fraction(1, 10**8)
_LONGEST_DENOMINATOR = 10**7


def percent(chance: Chance, places: int = 1) -> str:
    """12.0%, with more places near either end: 0.013%, 99.987%."""
    exact = _checked(chance)
    if exact in (0, 1):
        return figures(f"{100 * exact}%")
    if exact < _EXTREME:
        return figures("< 0.000001%")
    if 1 - exact < _EXTREME:
        return figures("> 99.999999%")
    gap = 100 * min(exact, 1 - exact)
    while gap < 1 and round(gap * 10**places) < 10:
        places += 1
    digits = int(100 * exact * 10**places + Fraction(1, 2))
    return figures(f"{Decimal(digits).scaleb(-places):f}%")


def fraction(chance: Chance, out_of: int | None = None) -> str:
    """11/36, left over `out_of` if that fits; "about 1 in 48" if it is inexact or too long."""
    if short := _short_fraction(chance, out_of):
        return short
    exact = _checked(chance)
    if exact < Fraction(1, 10):
        return tr("about 1 in {many}", many=_rounded(1 / exact))
    if exact > Fraction(99, 100):
        return tr("all but about 1 in {many}", many=_rounded(1 / (1 - exact)))
    return tr("about {some} in 100", some=round(100 * exact))


def fraction_and_percent(chance: Chance, out_of: int | None = None) -> str:
    """11/36 (30.6%), or 2.1% (about 1 in 48) where there is no short fraction."""
    if short := _short_fraction(chance, out_of):
        return joined("", [short, " (", percent(chance), ")"])
    return joined("", [percent(chance), " (", fraction(chance), ")"])


def is_short(chance: Chance) -> bool:
    """Whether it is written as a fraction, and not only rounded."""
    return _short_fraction(chance, None) is not None


def _short_fraction(chance: Chance, out_of: int | None) -> str | None:
    exact = _checked(chance)
    if out_of and out_of <= _LONGEST_DENOMINATOR and (exact * out_of).denominator == 1:
        return f"{exact * out_of}/{out_of}"
    fits = isinstance(chance, Fraction) and exact.denominator <= _LONGEST_DENOMINATOR
    return str(exact) if fits or exact in (0, 1) else None


def _rounded(number: Fraction) -> str:
    if number < 10**12:
        return figures(f"{round(number):,}")
    digits, power = f"{Decimal(round(number)):.1e}".split("e+")
    return figures(f"{digits} × 10{power.translate(str.maketrans('0123456789', '⁰¹²³⁴⁵⁶⁷⁸⁹'))}")


def _checked(chance: Chance) -> Fraction:
    # A sum of floats may overshoot by a rounding error.
    if not -1e-9 <= chance <= 1 + 1e-9:
        raise InvalidInput(f"A chance lies between 0 and 1, not {quote(chance)}.")
    exact = chance if isinstance(chance, Fraction) else Fraction(float(chance))
    return min(max(exact, Fraction(0)), Fraction(1))
