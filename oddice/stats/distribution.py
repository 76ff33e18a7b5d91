"""An exact distribution over whole numbers."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from types import MappingProxyType
from typing import TYPE_CHECKING

from oddice.drawing.drawable import Drawable
from oddice.errors import InvalidInput
from oddice.stats.chance import fraction, fraction_and_percent, percent

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

__all__ = ["Distribution"]


class Distribution(Drawable, Mapping[int, Fraction]):
    """A mapping from each possible result, in ascending order, to its chance."""

    __slots__ = ("_name", "_outcomes", "_ways")

    def __init__(self, ways: Mapping[int, int], name: str = "Result") -> None:
        """`ways` says how many equally likely outcomes give each result."""
        self._ways = {result: ways[result] for result in sorted(ways) if ways[result]}
        if not self._ways or min(self._ways.values()) < 0:
            raise InvalidInput("A distribution needs counts that are not negative or all zero.")
        self._outcomes = sum(self._ways.values())
        self._name = name

    def __getitem__(self, result: int) -> Fraction:
        return Fraction(self._ways[result], self._outcomes)

    def __iter__(self) -> Iterator[int]:
        return iter(self._ways)

    def __len__(self) -> int:
        return len(self._ways)

    @property
    def name(self) -> str:
        """What is measured, as an axis is labelled."""
        return self._name

    @property
    def ways(self) -> Mapping[int, int]:
        """How many of the `outcomes` give each result."""
        return MappingProxyType(self._ways)

    @property
    def outcomes(self) -> int:
        """The number of equally likely outcomes: 7,776 for five fair dice."""
        return self._outcomes

    def chance_of(self, results: Iterable[int]) -> Fraction:
        """The chance of any one of these results."""
        return Fraction(sum(self._ways.get(result, 0) for result in set(results)), self._outcomes)

    def exactly(self, result: int) -> Fraction:
        return self.chance_of([result])

    def at_least(self, result: float) -> Fraction:
        return self.chance_of(other for other in self if other >= result)

    def at_most(self, result: float) -> Fraction:
        return self.chance_of(other for other in self if other <= result)

    @property
    def mean(self) -> Fraction:
        return self._moment(1)

    @property
    def variance(self) -> Fraction:
        return self._moment(2) - self.mean**2

    @property
    def sd(self) -> float:
        """The standard deviation."""
        return math.sqrt(self.variance)

    @property
    def mode(self) -> int:
        """The likeliest result; the lowest, if several tie."""
        return max(self._ways, key=self._ways.__getitem__)

    @property
    def median(self) -> int:
        """The lowest result that at least half of the outcomes do not exceed."""
        return next(result for result, _, most in self._tails() if 2 * most >= self._outcomes)

    def rows(self) -> list[list[str | int | float]]:
        """A header, then a row for each result."""
        whole = self._outcomes
        rows: list[list[str | int | float]] = [
            [self._name.lower(), "chance", "fraction", "percent", "at_least", "at_most"]
        ]
        for (result, least, most), chance in zip(self._tails(), self.values(), strict=True):
            words = [fraction(chance, whole), percent(chance)]
            rows.append([result, float(chance), *words, least / whole, most / whole])
        return rows

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        header, *rows = self.rows()
        return pd.DataFrame(rows, columns=header)

    def plot(
        self,
        ax: Axes | None = None,
        highlight: int | Iterable[int] | None = None,
        observed: Iterable[int] | Mapping[int, int] | None = None,
    ) -> Axes:
        """A bar chart. With `observed` results, those are the bars, and the chances are marks."""
        from oddice.drawing.figures import histogram

        counts = None if observed is None else Counter(observed)
        return histogram(counts, self, ax=ax, highlight=highlight, x_label=self._name)

    def svg(self, highlight: int | Iterable[int] | None = None) -> str:
        from oddice.drawing.charts import histogram

        return histogram(
            exact=self, x_label=self._name, highlight=highlight, description=self.describe()
        )

    def describe(self) -> str:
        return (
            f"{self._name}s run from {min(self)} to {max(self)}, with a mean of "
            f"{float(self.mean):.2f} and a standard deviation of {self.sd:.2f}. None is likelier "
            f"than {self.mode}, at {fraction_and_percent(self[self.mode], self._outcomes)}."
        )

    def __repr__(self) -> str:
        return f"<Distribution: {self.describe()}>"

    def _moment(self, power: int) -> Fraction:
        total = sum(result**power * ways for result, ways in self._ways.items())
        return Fraction(total, self._outcomes)

    def _tails(self) -> Iterator[tuple[int, int, int]]:
        """Each result, with the ways to get at least and at most that."""
        below = 0
        for result, ways in self._ways.items():
            yield result, self._outcomes - below, below + ways
            below += ways
