"""Users' numbers and counts, read exactly."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import Any, TypeAlias

from oddice.base.errors import InvalidInput, quote

Number: TypeAlias = int | Fraction

LARGEST = 10**100
_NUMERAL = re.compile(r"\s*[-+−]?\d+([.,/]\d+)?\s*")


class Counted(dict[Any, int]):
    """Ways that we counted ourselves, in which a word such as "12" is meant as a word."""


def is_number(value: object) -> bool:
    return isinstance(value, Real | Decimal) or is_bool(value)


def is_bool(value: object) -> bool:
    # NumPy's bool is registered as no kind of number.
    return type(value).__name__ == "bool"


def nearest(value: Any) -> Any:
    """A float as the short fraction that it stands for, if any: 0.1 is 1/10, and 5 / 6 is 5/6."""
    if isinstance(value, Rational) or not is_number(value) or not math.isfinite(value):
        return value
    short = Fraction(float(value)).limit_denominator(10**6)
    return short if float(short) == float(value) else float(value)


def comparable(value: Any) -> Any:
    """A number to hold results against, which may be rounded or endless."""
    if not is_number(value) or (not isinstance(value, Rational) and math.isnan(value)):
        raise InvalidInput(f"A result must be a number, not {quote(value)}.")
    return nearest(value)


def exact(value: Any, what: str) -> Number:
    """An int if the value is whole, or else a Fraction. A refusal begins with `what`."""
    if type(value) is int:
        return value
    if not is_number(value) or (not isinstance(value, Rational) and not math.isfinite(value)):
        raise InvalidInput(f"{what} must be a number, not {quote(value)}.")
    number = nearest(value)
    if not isinstance(number, Rational):
        raise InvalidInput(
            f"{what} must be exact, and {quote(value)} is rounded. Use a fractions.Fraction."
        )
    top, bottom = int(number.numerator), int(number.denominator)
    return top if bottom == 1 else Fraction(top, bottom)


def result(value: Any) -> Number:
    number = exact(value, "A result")
    if abs(number.numerator) > LARGEST or number.denominator > LARGEST:
        raise InvalidInput("A result is past the limit of 100 digits.")
    return number


def result_or_word(value: Any) -> Any:
    if isinstance(value, str):
        # NumPy's strings print as calls, while our own messages must stay translatable.
        return value.item() if hasattr(value, "item") else value
    if not is_number(value):
        raise InvalidInput(f"A result must be a number or a word, not {quote(value)}.")
    return result(value)


def in_order(results: Iterable[Any]) -> list[Any]:
    """Numbers ascend. Words follow them, in the order given."""
    given = list(results)
    words = [one for one in given if isinstance(one, str)]
    return sorted(one for one in given if not isinstance(one, str)) + words


def check_not_numerals(results: Collection[Any]) -> None:
    """Refuses a column of numbers that was read as text, as one stray word is enough to cause."""
    if not all(isinstance(one, str) for one in results):
        return
    numerals = list(filter(_NUMERAL.fullmatch, results))
    if len(results) - len(numerals) < min(2, len(numerals)):
        raise InvalidInput(
            f"Results such as {quote(numerals[0])} are text, but look like numbers. Make them"
            " numbers first, with int() or pandas.to_numeric()."
        )


def check_no_slip(wanted: Iterable[Any], possible: Collection[Any]) -> None:
    """A value that can't come up is fine, unless it looks like a slip."""
    if not (strangers := set(wanted).difference(possible)):
        return
    spellings = {str(one).lower(): one for one in possible}
    are_words = {isinstance(one, str) for one in possible} or {False}
    for value in strangers:
        if (meant := spellings.get(str(value).lower())) is not None:
            raise InvalidInput(f"{quote(value)} can't come up. Did you mean {quote(meant)}?")
        if isinstance(value, str) not in are_words:
            kind = "numbers" if isinstance(value, str) else "words"
            raise InvalidInput(f"{quote(value)} can't come up, as the values here are {kind}.")


def power(base: Number, exponent: Number) -> Number:
    if exponent.denominator != 1:
        raise InvalidInput(f"A power must be a whole number to stay exact, not {exponent}.")
    longest = max(abs(base.numerator), base.denominator)
    if longest > 1 and abs(int(exponent)) > math.log(LARGEST, longest) + 1:
        raise InvalidInput("A result is past the limit of 100 digits.")
    return result(Fraction(base) ** int(exponent))


def tally(seen: Any) -> Counter[Any]:
    """How often each result was seen, from counts by result or from the results themselves."""
    if _is_plain(seen):
        return Counter(seen)
    if hasattr(seen, "items"):
        pairs = seen.items()
    elif isinstance(seen, Iterable) and not isinstance(seen, str | bytes):
        values = seen.tolist() if hasattr(seen, "tolist") else seen
        pairs = ((value, 1) for value in values)
    else:
        raise InvalidInput(
            f"Give a count for each result, such as {{1: 9, 2: 11}}, not {quote(seen)}."
        )
    counts = Counter[Any]()
    for value, times in pairs:
        count = exact(times, "A count")
        if count < 0:
            raise InvalidInput(f"The count of {quote(value)} can't be negative: {quote(count)}.")
        counts[result_or_word(value)] += count  # type: ignore[assignment]
    return counts


def observations(seen: Any, of_words: bool = False) -> Counter[Any]:
    """Counts to be drawn, which need not be exact."""
    with suppress(TypeError):
        counts = Counter[Any](seen)
        results = [one for one in counts if not (of_words and isinstance(one, str))]
        if not isinstance(seen, str | bytes) and all(map(is_number, [*results, *counts.values()])):
            return counts
    raise InvalidInput(f"Give the observed results, or a count for each, not {quote(seen)}.")


def _is_plain(seen: Any) -> bool:
    """Whether these counts are sound as they stand, which is quick to see."""
    return (
        isinstance(seen, dict)
        and {*map(type, seen), *map(type, seen.values())} == {int}
        and max(map(abs, seen)) <= LARGEST
        and min(seen.values()) >= 0
    )


def whole_ways(weights: Mapping[Any, Number]) -> dict[Any, int]:
    """Whole numbers in the same proportions, for the results that have any weight."""
    scale = math.lcm(*{weight.denominator for weight in weights.values()})
    return {key: int(weight * scale) for key, weight in weights.items() if weight}
