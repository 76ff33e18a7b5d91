"""Beside 1, 2, 3…, are these numbers the results of rolls, or how often each result came?"""

import math
from collections.abc import Sequence

from oddice.sheets import values
from oddice.sheets.choices import Choices, Role
from oddice.sheets.selection import Rolled

FEWEST_KEYS = 7
_DECISIVE = math.log(10_000)
_SLIP, _GAP, _EARLY_END = 1e-3, 0.05, 0.7


def chances_of(choices: Choices) -> dict[int, float]:
    rolled = choices.rolled if choices.names_the_dice else Rolled()
    exact = rolled.die if rolled.values == "faces" else rolled.exact
    return {int(result): ways / exact.outcomes for result, ways in exact.ways.items()}


def likelier(
    choices: Choices, keys: Sequence[int], columns: Sequence[Sequence[str]]
) -> Role | None:
    """RESULT or COUNT, if fair dice make that reading 10,000 times as likely as the other."""
    if not set(keys) <= set(chances := chances_of(choices)):
        return Role.RESULT
    if len(keys) < FEWEST_KEYS:
        return None
    lead = sum(
        _as_results(chances, column) - _as_counts(chances, keys, column) for column in columns
    )
    if abs(lead) < _DECISIVE:
        return None
    return Role.RESULT if lead > 0 else Role.COUNT


def _as_results(chances: dict[int, float], column: Sequence[str]) -> float:
    last = max((row for row, text in enumerate(column) if text), default=0)
    written = (
        chances.get(values.whole(text) or 0, _SLIP) if text else _GAP for text in column[: last + 1]
    )
    return sum(map(math.log, written)) + (len(column) - last - 1) * math.log(_EARLY_END)


def _as_counts(chances: dict[int, float], keys: Sequence[int], column: Sequence[str]) -> float:
    counts = [values.count(text) or 0 for text in column]
    total = sum(counts)
    return -total + sum(
        count * math.log(total * chances[key]) - math.lgamma(count + 1)
        for key, count in zip(keys, counts, strict=True)
        if count
    )
