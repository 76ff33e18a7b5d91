"""How long it takes until something first happens."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction

from oddice.base.errors import InvalidInput, whole
from oddice.base.messages import tr

MAX_DIGITS = 200_000
_MOST_TRIALS = 10**18


@dataclass(frozen=True)
class Wait:
    """The number of trials up to and including an event's first time. `event.wait()` makes one.

    It has no largest value, so it is not a `Distribution`.

    >>> from oddice import Space, die
    >>> wait = (Space(die(6))[0] == 6).wait()
    >>> wait.mean, wait.exactly(2), wait.at_most(2)
    (Fraction(6, 1), Fraction(5, 36), Fraction(11, 36))
    """

    chance: Fraction
    """That of the event, in one trial."""
    event: str

    @property
    def mean(self) -> Fraction:
        """The expected number of trials."""
        return 1 / self.chance

    @property
    def variance(self) -> Fraction:
        """The expected square of the distance from the mean."""
        return (1 - self.chance) / self.chance**2

    def exactly(self, trials: int) -> Fraction:
        """The chance that the first time is the last of so many `trials`.

        >>> from oddice import Space
        >>> (Space(["H", "T"])[0] == "H").wait().exactly(3)
        Fraction(1, 8)
        """
        return self.at_least(trials) * self.chance if _checked(trials) else Fraction(0)

    def at_most(self, trials: int) -> Fraction:
        """The chance that it has happened within so many `trials`.

        >>> from oddice import Space
        >>> (Space(["H", "T"])[0] == "H").wait().at_most(3)
        Fraction(7, 8)
        """
        return 1 - self._misses(_checked(trials))

    def at_least(self, trials: int) -> Fraction:
        """The chance that it takes so many `trials` or more.

        >>> from oddice import Space
        >>> (Space(["H", "T"])[0] == "H").wait().at_least(3)
        Fraction(1, 4)
        """
        return self._misses(max(0, _checked(trials) - 1))

    def describe(self) -> str:
        return tr("the wait for “{event}”", event=self.event)

    def __repr__(self) -> str:
        return f"<Wait: {self.describe()!s}>"

    def _misses(self, trials: int) -> Fraction:
        if trials * math.log10(self.chance.denominator) > MAX_DIGITS:
            raise InvalidInput(
                f"That exact chance is past the limit of {MAX_DIGITS:,} digits. For a decimal,"
                " work out (1 - float(wait.chance)) ** trials, the chance of no success."
            )
        return (1 - self.chance) ** trials


def _checked(trials: int) -> int:
    return whole(trials, "The number of trials", 0, _MOST_TRIALS)
