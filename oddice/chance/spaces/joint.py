"""Two quantities of one trial, together."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, TypeAlias

from oddice.base.display import Drawable, frame
from oddice.base.errors import InvalidInput, quote
from oddice.base.messages import figures, tr
from oddice.chance import exact
from oddice.chance.percents import fraction, percent
from oddice.chance.spaces.events import check_same_trial
from oddice.chance.spaces.quantities import Quantity
from oddice.chance.trials import counting, words
from oddice.chance.trials.terms import check_numbers
from oddice.chance.trials.trial import Face

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

Pair: TypeAlias = tuple[Face, Face]


class Joint(Drawable, Mapping[Pair, Fraction]):
    """A mapping from each possible pair of values to its exact chance. `joint` makes one."""

    def __init__(self, first: Quantity, second: Quantity) -> None:
        for one in (first, second):
            if not isinstance(one, Quantity):
                raise InvalidInput(
                    f"{quote(one)} is not a quantity. Give two of one space, as in"
                    " joint(s.sum(), s.highest())."
                )
        check_same_trial(first.trial, second.trial)
        self._quantities = first, second

    @cached_property
    def _ways(self) -> dict[Pair, int]:
        first, second = self._quantities
        found = counting.ways(first.trial, first.term, second.term)
        rows, columns = (
            {value: at for at, value in enumerate(exact.in_order(dict.fromkeys(values)))}
            for values in zip(*found, strict=True)
        )
        pairs = sorted(found, key=lambda pair: (rows[pair[0]], columns[pair[1]]))
        return {(x, y): found[x, y] for x, y in pairs}

    @cached_property
    def _total(self) -> int:
        return sum(self._ways.values())

    def __getitem__(self, pair: Pair) -> Fraction:
        return Fraction(self._ways[pair], self._total)

    def __iter__(self) -> Iterator[Pair]:
        return iter(self._ways)

    def __len__(self) -> int:
        return len(self._ways)

    @property
    def quantities(self) -> tuple[Quantity, Quantity]:
        """The two quantities, in the order of each pair."""
        return self._quantities

    @property
    def covariance(self) -> Fraction:
        """The expected product of their distances from their means."""
        return self._covariance(0, 1)

    @property
    def correlation(self) -> float:
        """From −1 to 1: the covariance over the product of their standard deviations."""
        covariance, spread = self.covariance, self._covariance(0, 0) * self._covariance(1, 1)
        if not spread:
            raise InvalidInput("One of the quantities never varies, so they have no correlation.")
        size = math.sqrt(covariance**2 / spread)
        return -size if covariance < 0 else size

    def to_frame(self) -> pd.DataFrame:
        """A row for each pair of values, with its chance.

        >>> from oddice import Space, die, joint
        >>> s = Space(die(6), times=2)
        >>> list(joint(s.lowest(), s.highest()).to_frame())
        ['the lowest', 'the highest', 'chance', 'fraction', 'percent']
        """
        header = [
            *(str(one.describe()) for one in self._quantities),
            "chance",
            "fraction",
            "percent",
        ]
        if len(set(header)) < len(header):
            header[:2] = "first", "second"
        rows = ([*pair, float(p), fraction(p, self._total), percent(p)] for pair, p in self.items())
        return frame([header, *rows])

    def plot(self, ax: Axes | None = None) -> Axes:
        """A disc for each pair, whose area follows its chance, on the matplotlib axes `ax`.

        >>> from oddice import Space, die, joint
        >>> s = Space(die(6), times=5)
        >>> joint(s.sum(), s.inverted()).plot().get_title()
        'Correlation: −0.54'
        """
        from oddice.drawing.figures import bubbles

        return bubbles(self, self._names(), self._correlation_in_words(), ax)

    def svg(self) -> str:
        from oddice.drawing.spaces import heat_map, in_words

        try:
            ways = self._ways
        except InvalidInput as refusal:
            return in_words(self.describe(), str(refusal))
        return heat_map(ways, self._names(), self.describe(), self._correlation_in_words())

    def describe(self) -> str:
        first, second = (one.describe() for one in self._quantities)
        return tr("{one}, together with {other}", one=first, other=second)

    def __str__(self) -> str:
        return self.describe()

    def __repr__(self) -> str:
        return f"<Joint: {self.describe()!s}>"

    def _names(self) -> list[str]:
        return [words.capitalised(one.describe()) for one in self._quantities]

    def _correlation_in_words(self) -> str:
        """Empty where there is none: for words, or a quantity that never varies."""
        try:
            size = f"{self.correlation:z.2f}".replace("-", "−")
        except InvalidInput:
            return ""
        return tr("Correlation: {size}", size=figures(size))

    def _covariance(self, one: int, other: int) -> Fraction:
        check_numbers({value for pair in self for value in pair})
        cases = [(pair[one], pair[other], ways) for pair, ways in self._ways.items()]
        xs, ys = sum(x * ways for x, _, ways in cases), sum(y * ways for _, y, ways in cases)
        products = sum(x * y * ways for x, y, ways in cases)
        return Fraction(products * self._total - xs * ys, self._total**2)


def joint(first: Quantity, second: Quantity) -> Joint:
    """The chance of each pair of values of the `first` and `second` quantities of one space.

    >>> from oddice import Space, die, joint
    >>> s = Space(die(6), times=5)
    >>> pair = joint(s.sum(), s.inverted())
    >>> pair[30, 15], round(pair.correlation, 2)
    (Fraction(1, 7776), -0.54)
    """
    return Joint(first, second)
