"""How long it takes until something first happens."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from oddice.base.display import Drawable, frame
from oddice.base.errors import InvalidInput, whole
from oddice.base.messages import figures, sentences, tr
from oddice.chance.moments import printable
from oddice.chance.percents import fraction, percent

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

MAX_DIGITS = 200_000
_MOST_TRIALS = 10**18
_MOST_ROWS, _MOST_BARS = 100_000, 400
_LEFT_OUT = 0.01
_RAREST_DRAWN = 1e-9


@dataclass(frozen=True)
class Wait(Drawable):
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
        return printable((1 - self.chance) / self.chance**2)

    def exactly(self, trials: int) -> Fraction:
        """The chance that the first time is the last of so many `trials`.

        >>> from oddice import Space
        >>> (Space(["H", "T"])[0] == "H").wait().exactly(3)
        Fraction(1, 8)
        """
        return printable(self.at_least(trials) * self.chance) if _checked(trials) else Fraction(0)

    def at_most(self, trials: int) -> Fraction:
        """The chance that it has happened within so many `trials`.

        >>> from oddice import Space
        >>> (Space(["H", "T"])[0] == "H").wait().at_most(3)
        Fraction(7, 8)
        """
        return printable(1 - self._misses(_checked(trials)))

    def at_least(self, trials: int) -> Fraction:
        """The chance that it takes so many `trials` or more.

        >>> from oddice import Space
        >>> (Space(["H", "T"])[0] == "H").wait().at_least(3)
        Fraction(1, 4)
        """
        return printable(self._misses(max(0, _checked(trials) - 1)))

    def to_frame(self) -> pd.DataFrame:
        """A row for each wait, until 99% of waits are over, or up to 100,000.

        >>> from oddice import Space
        >>> (Space(["H", "T"])[0] == "H").wait().to_frame()["trials"].tolist()
        [1, 2, 3, 4, 5, 6, 7]
        """
        chance, rows = float(self.chance), []
        for n in range(1, min(self._longest(), _MOST_ROWS) + 1):
            least = math.exp(self._log_misses(n - 1))
            rows.append([n, least * chance, least, -math.expm1(self._log_misses(n))])
        return frame([["trials", "chance", "at_least", "at_most"], *rows])

    def plot(self, ax: Axes | None = None) -> Axes:
        """A bar for each wait, until 99% of waits are over, on the matplotlib axes `ax`.

        >>> from oddice import Space, die
        >>> len((Space(die(6))[0] == 6).wait().plot().patches)
        26
        """
        from oddice.drawing.figures import histogram

        if self.chance < _RAREST_DRAWN:
            raise InvalidInput(self._too_rare())
        return histogram(None, self._bars(), ax, x_label=self._axis())

    def svg(self) -> str:
        from oddice.drawing.charts import histogram
        from oddice.drawing.spaces import in_words

        if self.chance < _RAREST_DRAWN:
            return in_words(self.describe(), self._too_rare())
        bars = self._bars()
        last = max(bars)
        mean = figures(f"{float(self.mean):,.2f}".removesuffix(".00"))
        longer = percent(math.exp(self._log_misses(last)))
        caption = sentences(
            self.chance < 1
            and tr("{share} of waits are longer than {last}.", share=longer, last=last),
            tr("The mean wait is {mean}.", mean=mean),
        )
        return histogram(exact=bars, x_label=self._axis(), description=caption, caption=caption)

    def describe(self) -> str:
        return tr("the wait for “{event}”", event=self.event)

    def __str__(self) -> str:
        return self.describe()

    def __repr__(self) -> str:
        return f"<Wait: {self.describe()!s}>"

    def _axis(self) -> str:
        return tr("Trials until “{event}”", event=self.event)

    def _too_rare(self) -> str:
        return tr(
            "The chance is {chance}, which is too small to draw.", chance=fraction(self.chance)
        )

    def _longest(self) -> int:
        if self.chance < _RAREST_DRAWN:
            return _MOST_TRIALS
        return max(1, math.ceil(math.log(_LEFT_OUT) / self._log_misses(1)))

    def _bars(self) -> dict[int, float]:
        """Of very many, evenly spaced ones give the same shape."""
        longest, chance = self._longest(), float(self.chance)
        waits = range(1, longest + 1, math.ceil(longest / _MOST_BARS))
        return {n: chance * math.exp(self._log_misses(n - 1)) for n in waits}

    def _log_misses(self, trials: int) -> float:
        """Rounded, and so quick however many trials there are."""
        if float(self.chance) == 1:
            return -math.inf if trials else 0
        return trials * math.log1p(-float(self.chance))

    def _misses(self, trials: int) -> Fraction:
        if trials * math.log10(self.chance.denominator) > MAX_DIGITS:
            raise InvalidInput(
                f"That exact chance is past the limit of {MAX_DIGITS:,} digits. For a decimal,"
                " work out (1 - float(wait.chance)) ** trials, the chance of no success."
            )
        return (1 - self.chance) ** trials


def _checked(trials: int) -> int:
    return whole(trials, "The number of trials", 0, _MOST_TRIALS)
