"""Two quantities of one trial, together."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import TypeAlias

from oddice.base.errors import InvalidInput, quote
from oddice.base.messages import tr
from oddice.chance import exact
from oddice.chance.spaces.events import check_same_trial
from oddice.chance.spaces.quantities import Quantity
from oddice.chance.trials import counting
from oddice.chance.trials.terms import check_numbers
from oddice.chance.trials.trial import Face

Pair: TypeAlias = tuple[Face, Face]


class Joint(Mapping[Pair, Fraction]):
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
        found = counting.ways(first.trial, first.term, second.term)
        rows, columns = (
            {value: at for at, value in enumerate(exact.in_order(dict.fromkeys(values)))}
            for values in zip(*found, strict=True)
        )
        pairs = sorted(found, key=lambda pair: (rows[pair[0]], columns[pair[1]]))
        self._ways = {(x, y): found[x, y] for x, y in pairs}
        self._total = sum(found.values())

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

    def describe(self) -> str:
        first, second = (one.describe() for one in self._quantities)
        return tr("{one}, together with {other}", one=first, other=second)

    def __repr__(self) -> str:
        return f"<Joint: {self.describe()!s}>"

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
