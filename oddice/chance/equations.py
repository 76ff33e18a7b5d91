"""A step's arithmetic as it goes on the board, in the signs of a calculator."""

import math
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from itertools import pairwise

from oddice.chance.percents import percent

_MOST_DIGITS = 12
_TOO_LONG = re.compile(rf"\d{{{_MOST_DIGITS + 1},}}")
_LONG_PRODUCT = re.compile(r"(?<![\d/^])\d+(?:/\d+)?(?: ?\* ?\d+(?:/\d+)?(?![\d/^])){6,}")
_LIKE_FRACTIONS = re.compile(r"(?:\d+ \* )?\d+/(\d+)(?: \+ (?:\d+ \* )?\d+/\1)+")
_PATH = re.compile(r"\d+/\d+(?: \* \d+/\d+){1,3}")
_QUOTIENT = re.compile(r"^\((\d+/\d+)\) ?/ ?\((\d+/\d+)\)$")
_FRACTION = re.compile(r"\((\d+/\d+)\)|(?<![\d^])(\d+/\d+)(?![\d^])")
_MOST_PLACES = 6
_ROUNDING = Context(prec=4)


def equation(formula: str | None, value: Fraction, is_answer: bool = False) -> str:
    """`6/36 = 1/6 ≈ 16.7%`. Nothing is said twice, and numbers too long to read are rounded."""
    line = result = number(value)
    if formula and not re.fullmatch(rf"\d+|{re.escape(result)}", re.sub(r"[\s()]", "", formula)):
        tidy = re.sub(r",\s*", ", ", _LONG_PRODUCT.sub(_with_dots, formula.strip()))
        tidy = _QUOTIENT.sub(r"\1 ÷ \2", tidy)
        short = _TOO_LONG.sub(lambda digits: f"({_rounded(Decimal(digits[0]), 1)})", tidy)
        if short != tidy or _is_long(value):
            line = f"{short} ≈ {result.removeprefix('≈ ')}"
        else:
            line = f"{short} = {_unreduced(short, value)}{result}"
    return f"{line} {_as_percent(value)}" if is_answer else line


def decimal_equation(formula: str | None, value: Fraction, is_answer: bool = False) -> str:
    """`0.3 * 0.4 = 0.12 = 12%`. A fraction whose decimal is long stays as it is."""

    def shortened(found: re.Match[str]) -> str:
        near = decimal(Fraction(found[1] or found[2]))
        return found[0] if "/" in near else near

    sides = _FRACTION.sub(shortened, formula or ""), decimal(value)
    line = " = ".join(dict.fromkeys(filter(None, sides)))
    return f"{line} {_as_percent(value)}" if is_answer else line


def decimal(value: Fraction | int) -> str:
    """`0.35`, but `1/3`."""
    if 10**_MOST_PLACES % value.denominator:
        return number(value)
    return f"{Decimal(value.numerator) / value.denominator:f}"


def to_figures(line: str, value: Fraction, figures: int) -> str:
    """The line that ends at the value, and then `≈ 0.0171`, unless that says it twice."""
    near = Context(figures, ROUND_HALF_UP).divide(value.numerator, value.denominator)
    if line.endswith(f" {near:f}"):
        return line
    return f"{line} {'=' if near == value else '≈'} {near:f}"


def number(value: Fraction | int) -> str:
    """`5/16`, or `≈ 0.5073` if it is too long to read."""
    return f"≈ {_rounded(value.numerator, value.denominator)}" if _is_long(value) else str(value)


def in_print(line: str) -> str:
    """With the signs of a textbook."""
    return line.replace("*", "×").replace("-", "−")


def _unreduced(formula: str, value: Fraction) -> str:
    """Like fractions add up to `30/56 = `, and a path multiplies to it, before that is reduced."""
    if alike := _LIKE_FRACTIONS.fullmatch(formula):
        bottom = int(alike[1])
    elif _PATH.fullmatch(formula):
        bottom = math.prod(map(int, re.findall(r"/(\d+)", formula)))
    else:
        return ""
    return (
        "" if bottom == value.denominator or _is_long(bottom) else f"{value * bottom}/{bottom} = "
    )


def _with_dots(product: re.Match[str]) -> str:
    """`365 * 364 * ⋯ * 343`, if each factor follows from the last in the same way."""
    factors = [factor.strip() for factor in product[0].split("*")]
    parts = [[int(part) for part in f"{factor}/1".split("/")[:2]] for factor in factors]
    steps = {(a - c, b - d) for (a, b), (c, d) in pairwise(parts)}
    if steps not in ({(1, 0)}, {(1, 1)}):
        return product[0]
    return " * ".join([*factors[:2], "⋯", factors[-1]])


def _is_long(value: Fraction | int) -> bool:
    return bool(max(abs(value.numerator), value.denominator) >= 10**_MOST_DIGITS)


def _rounded(top: Decimal | int, bottom: int) -> str:
    near = _ROUNDING.divide(top, bottom)
    power = near.adjusted()
    if -5 <= power < 4:
        return f"{near:f}"
    return f"{near.scaleb(-power):.3f} * 10^{power if power > 0 else f'({power})'}"


def _as_percent(chance: Fraction) -> str:
    shown = str(percent(chance))
    if shown[0] in "<>":
        return shown
    if Fraction(shown[:-1]) == 100 * chance:
        return f"= {shown.replace('.0%', '%')}"
    return f"≈ {shown}"
