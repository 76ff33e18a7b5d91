"""An exact distribution, and its algebra."""

from __future__ import annotations

import operator
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import accumulate
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

import numpy as np

from oddice.base.display import Drawable, frame
from oddice.base.errors import InvalidInput, quote, whole
from oddice.base.messages import Text, figures, sentences, tr, trn
from oddice.chance import algebra, exact, moments
from oddice.chance.algebra import MAX_RESULTS, Ways
from oddice.chance.dice import Seed, generator
from oddice.chance.fit import Fit, ModelFit, fit
from oddice.chance.percents import fraction, fraction_and_percent, percent

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes
    from matplotlib.typing import ColorType


# An int, unless a fraction or a word went into the distribution.
Result: TypeAlias = Any
Operand: TypeAlias = "Distribution | float | Fraction"
Event: TypeAlias = Callable[[Result], object] | Iterable[Result] | int | Fraction
Highlight: TypeAlias = int | str | Iterable[int | str] | None

MAX_SAMPLE = 10_000_000
RESULT = tr("Result")


def _operator(count: Callable[[Ways, Ways], Ways]) -> tuple[Any, Any]:
    """An operator's method, and the method for when the distribution is on its right."""

    def apply(left: Operand, right: Operand) -> Any:
        if not all(
            isinstance(one, Distribution | str) or exact.is_number(one) for one in (left, right)
        ):
            return NotImplemented
        for one in filter(exact.is_bool, (left, right)):
            raise _no_number(one)
        try:
            return Distribution(count(_numbers_of(left), _numbers_of(right)))
        except ZeroDivisionError:
            raise InvalidInput("The divisor can be 0. Leave that out with given().") from None

    return apply, lambda right, left: apply(left, right)


def _pairs(operation: Callable[[Any, Any], Any]) -> Callable[[Ways, Ways], Ways]:
    return lambda left, right: algebra.combine(left, right, operation)


def _no_event(truth: object) -> InvalidInput:
    return InvalidInput(
        f"{truth!s} is not an event. d6 == 6 and d6 != 6 compare the whole distribution with 6, and"
        " give only False or True. Give the result itself, as in d6.chance_of(6), or a test of one"
        " result, as in d6.chance_of(lambda face: face != 6). For a result that was True, give 1."
    )


def _no_number(truth: object) -> InvalidInput:
    return InvalidInput(
        f"{truth!s} is not taken as a number. d6 == 6 compares the whole distribution with 6, and"
        " gives only False. For 1 on a six and otherwise 0, write d6.map(lambda face: face == 6)."
        " If you do mean a bool as 0 or 1, put it in int()."
    )


def _is_of_bools(value: object) -> bool:
    return value._of_bools if isinstance(value, Distribution) else exact.is_bool(value)


def _ways_of(value: Operand | str) -> Ways:
    return value.ways if isinstance(value, Distribution) else {exact.result_or_word(value): 1}


def _numbers_of(value: Operand) -> Ways:
    ways = _ways_of(value)
    if isinstance(last := next(reversed(ways.keys())), str):  # type: ignore[call-overload]
        raise InvalidInput(
            f"{quote(last)} is a word, so it has no size to add, average or put in order. Ask for"
            " its chance with chance_of(), or first give each word a number, as in"
            f" map({{{quote(last)}: 1, …}})."
        )
    return ways


class Distribution(Drawable, Mapping[Result, Fraction]):
    """A mapping from each possible result, in ascending order, to its exact chance.

    `ways` gives each result a weight, such as how many equally likely outcomes give it, or lists
    equally likely results. Results are whole numbers, fractions or words. Words come last, in the
    order given, and have no arithmetic. `name` labels a chart's axis.

    `+`, `-`, `*`, `/`, `//`, `%` and `**` take numbers and distributions, and every operand is a
    separate roll. `3 @ d` is the sum of three rolls, while `3 * d` trebles one. A result with more
    than 100,000 values, or one that would take more than a few seconds to count, is refused.

    >>> from oddice import Distribution
    >>> coin = Distribution({0: 1, 1: 2}, name="Head")
    >>> dict(coin + coin)
    {0: Fraction(1, 9), 1: Fraction(4, 9), 2: Fraction(4, 9)}
    >>> 2 @ coin == coin + coin, list(2 * coin)
    (True, [0, 2])
    >>> Distribution({"red": 2, "blue": 1})["red"]
    Fraction(2, 3)
    """

    __slots__ = ("_name", "_of_bools", "_outcomes", "_ways")
    # Makes NumPy's numbers leave `number * distribution` to us.
    __array_ufunc__ = None

    def __init__(
        self, ways: Mapping[Result, float | Fraction] | Iterable[Result], name: str = RESULT
    ) -> None:
        if isinstance(ways, range):
            ways = ways[: MAX_RESULTS + 1]
        if isinstance(ways, Iterator):
            ways = list(ways)
        counts = exact.whole_ways(exact.tally(ways))
        given = (result for result, _ in ways.items()) if hasattr(ways, "items") else ways
        self._of_bools: bool = _is_of_bools(ways) or all(map(exact.is_bool, given))
        algebra.check_results(len(counts))
        if not counts:
            raise InvalidInput("A distribution needs at least one result that can happen.")
        if not isinstance(ways, Distribution | exact.Counted):
            exact.check_not_numerals(counts)
        self._ways = {result: counts[result] for result in exact.in_order(counts)}
        self._outcomes = sum(self._ways.values())
        if not isinstance(name, str):
            raise InvalidInput(f"A distribution's name must be text, not {quote(name)}.")
        self._name = name

    __add__, __radd__ = _operator(algebra.add)
    __sub__, __rsub__ = _operator(lambda left, right: algebra.add(left, algebra.negate(right)))
    __mul__, __rmul__ = _operator(_pairs(operator.mul))
    __truediv__, __rtruediv__ = _operator(_pairs(Fraction))
    __floordiv__, __rfloordiv__ = _operator(_pairs(operator.floordiv))
    __mod__, __rmod__ = _operator(_pairs(operator.mod))
    __pow__, __rpow__ = _operator(algebra.raise_to)
    __matmul__, __rmatmul__ = _operator(algebra.repeat)

    def __neg__(self) -> Distribution:
        _numbers_of(self)
        return self.map(operator.neg)

    def __pos__(self) -> Distribution:
        return self

    def __abs__(self) -> Distribution:
        _numbers_of(self)
        return self.map(abs)

    def __lt__(self, other: object) -> NoReturn:
        raise TypeError("Distributions have no order. Use beats, ties, at_least or at_most.")

    __le__ = __gt__ = __ge__ = __lt__

    def __getitem__(self, result: Result) -> Fraction:
        self._check_bool(result)
        return Fraction(self._ways[result], self._outcomes)

    def __iter__(self) -> Iterator[Result]:
        return iter(self._ways)

    def __len__(self) -> int:
        return len(self._ways)

    @property
    def name(self) -> str:
        """What is measured, as an axis is labelled."""
        return self._name

    @property
    def ways(self) -> Mapping[Result, int]:
        """How many of the `outcomes` give each result."""
        return MappingProxyType(self._ways)

    @property
    def outcomes(self) -> int:
        """The number of equally likely outcomes: 7,776 for five fair dice."""
        return self._outcomes

    @property
    def _has_words(self) -> bool:
        return isinstance(next(reversed(self._ways)), str)

    def map(self, function: Callable[[Result], Any] | Mapping[Result, Any]) -> Distribution:
        """The distribution of what `function` makes of each result.

        It may give a number, a word, a bool (as 0 or 1) or a distribution, which is then rolled.
        A dict in its place changes only the results that it lists.

        >>> from oddice import die
        >>> dict(die(6).map(lambda face: face >= 5))
        {0: Fraction(2, 3), 1: Fraction(1, 3)}
        >>> die(6).map({1: die(6)})[1]  # A 1 is rolled again, once.
        Fraction(1, 36)
        """
        if isinstance(function, Mapping):
            made = [function.get(result, result) for result in self]
        elif callable(function):
            made = (function(result) for result in self)  # type: ignore[assignment]
        else:
            raise InvalidInput(f"map needs a function or a dict, not {quote(function)}.")
        are_bools = []

        def parts() -> Iterator[tuple[Ways, int]]:
            for value, ways in zip(made, self._ways.values(), strict=True):
                are_bools.append(_is_of_bools(value))
                yield _ways_of(value), ways

        mapped = Distribution(exact.Counted(algebra.mix(parts())))
        mapped._of_bools = any(are_bools)
        return mapped

    def given(self, results: Event) -> Distribution:
        """The distribution once it is known that one of `results` came up.

        `results` is a test of a result, a collection of results, or just one.

        >>> from oddice import die
        >>> die(6).given(lambda face: face > 2)[6]
        Fraction(1, 4)
        """
        ways = self._matching(results)
        if not ways:
            raise InvalidInput("No possible result meets that condition, so it can't be given.")
        known = Distribution(exact.Counted(ways), self._name)
        known._of_bools = self._of_bools
        return known

    def chance_of(self, results: Event) -> Fraction:
        """The chance of any of `results`: a test of a result, a collection of them, or just one.

        >>> from oddice import die
        >>> die(6).chance_of(lambda face: face % 2), die(6).chance_of({5, 6})
        (Fraction(1, 2), Fraction(1, 3))
        """
        return Fraction(sum(self._matching(results).values()), self._outcomes)

    def exactly(self, result: Result) -> Fraction:
        """The chance of `result`, which is 0 if it can't happen.

        >>> from oddice import die
        >>> die(6).exactly(7)
        Fraction(0, 1)
        """
        return self.chance_of([result])

    def at_least(self, result: float) -> Fraction:
        """The chance of `result` or more.

        >>> from oddice import die
        >>> die(6).at_least(5)
        Fraction(1, 3)
        """
        ways, least = _numbers_of(self), self._bound(result)
        return Fraction(sum(n for other, n in ways.items() if other >= least), self._outcomes)

    def at_most(self, result: float) -> Fraction:
        """The chance of `result` or less.

        >>> from oddice import die
        >>> die(6).at_most(5)
        Fraction(5, 6)
        """
        ways, most = _numbers_of(self), self._bound(result)
        return Fraction(sum(n for other, n in ways.items() if other <= most), self._outcomes)

    def beats(self, other: Operand) -> Fraction:
        """The chance of a higher result than `other`, which is a separate roll or a number.

        >>> from oddice import die
        >>> die(6).beats(die(6)), die(6).beats(4)
        (Fraction(5, 12), Fraction(1, 3))
        """
        self._check_bool(other, _no_number)
        ours, theirs = _numbers_of(self), _numbers_of(other)
        results, below = list(theirs), [0, *accumulate(theirs.values())]
        wins = sum(n * below[bisect_left(results, result)] for result, n in ours.items())
        return Fraction(wins, self._outcomes * below[-1])

    def ties(self, other: Operand | str) -> Fraction:
        """The chance of the same result as `other`: a separate roll, a number or a word.

        >>> from oddice import die
        >>> die(6).ties(die(8))
        Fraction(1, 8)
        """
        self._check_bool(other, _no_number)
        theirs = _ways_of(other)
        if not isinstance(other, Distribution):
            exact.check_no_slip(theirs, self._ways)
        ties = sum(ways * theirs.get(result, 0) for result, ways in self._ways.items())
        return Fraction(ties, self._outcomes * sum(theirs.values()))

    def quantile(self, share: float | Fraction) -> Result:
        """The lowest result that at least `share` of the outcomes, from 0 to 1, do not exceed.

        >>> from oddice import die
        >>> (3 @ die(6)).quantile(0.9)
        14
        """
        if exact.is_bool(share):
            raise _no_number(share)
        if not exact.is_number(share) or not 0 <= share <= 1:
            raise InvalidInput(f"A quantile's share lies between 0 and 1, not {quote(share)}.")
        needed = Fraction(exact.nearest(share)) * self._outcomes
        return next(result for result, _, most in self._tails() if most >= needed)

    def sample(self, n: int | None = None, seed: Seed = None) -> Any:
        """A NumPy array of `n` random results, up to 10 million, or one result if `n` is left out.

        `seed` is a whole number, which makes the sample repeatable, or a NumPy Generator.

        >>> from oddice import die
        >>> die(6).sample(5, seed=1)
        array([4, 6, 1, 6, 2])
        """
        size = None if n is None else whole(n, "The size of a sample", 0, MAX_SAMPLE)
        chances = [ways / self._outcomes for ways in self._ways.values()]
        drawn = generator(seed).choice(len(self), size, p=chances)
        results = list(self)
        if size is None:
            return results[int(drawn)]
        fits = all(isinstance(result, int) and abs(result) < 2**63 for result in results)
        return np.array(results, np.int64 if fits else object)[drawn]

    def fit(self, counts: Mapping[Result, int] | Iterable[Result], seed: Seed = 0) -> Fit:
        """Pearson's test of whether `counts` came from this distribution: `.statistic` and `.p`.

        `counts` says how often each result was seen, as a dict or pandas' `value_counts()` does.
        A list or an array holds the results themselves. Where an expected count is under 5, `p`
        comes from a simulation, which `seed` makes repeatable.

        >>> from oddice import die
        >>> test = die(6).fit({1: 9, 2: 11, 3: 8, 4: 12, 5: 10, 6: 10})
        >>> round(test.statistic, 2), round(test.p, 2)
        (1.0, 0.96)
        """
        seen = exact.tally(counts)
        if not hasattr(counts, "items") and seen.total() == len(self):
            raise InvalidInput(
                "That list could hold counts or results. Give counts as a dict, such as "
                "{1: 9, 2: 11}, or results as collections.Counter(results)."
            )
        return ModelFit(*fit(seen, self, seed))

    @property
    def mean(self) -> Fraction:
        """The expected result."""
        return moments.mean(_numbers_of(self))

    @property
    def variance(self) -> Fraction:
        """The expected square of the distance from the mean."""
        return moments.variance(_numbers_of(self))

    @property
    def sd(self) -> float:
        """The standard deviation."""
        return moments.mean_and_sd(_numbers_of(self))[1]

    @property
    def mode(self) -> Result:
        """The likeliest result; the first, if several tie."""
        return max(self._ways, key=self._ways.__getitem__)

    @property
    def median(self) -> Result:
        """The lowest result that at least half of the outcomes do not exceed."""
        return self.quantile(0.5)

    def rows(self) -> list[list[str | int | float]]:
        """A header, then a row for each result. Words have no order, and so no tails."""
        total, name = self._outcomes, str(self._name)
        header = ["chance", "fraction", "percent"]
        rows = [[r, float(p), fraction(p, total), percent(p)] for r, p in self.items()]
        if not self._has_words:
            header += ["at_least", "at_most"]
            for row, (_, least, most) in zip(rows, self._tails(), strict=True):
                row += [least / total, most / total]
        # One of our phrases may quote a user's word, whose capitals matter.
        heading = name[:1].lower() + name[1:] if isinstance(self._name, Text) else name.lower()
        rows.insert(0, ["result" if heading in header else heading, *header])
        return rows

    def to_frame(self) -> pd.DataFrame:
        """A row for each result, with its chance and, unless there are words, both tails.

        >>> from oddice import die
        >>> list(die(6).to_frame())
        ['result', 'chance', 'fraction', 'percent', 'at_least', 'at_most']
        """
        return frame(self.rows())

    def plot(
        self,
        ax: Axes | None = None,
        highlight: Highlight = None,
        observed: Iterable[Result] | Mapping[Result, int] | None = None,
        *,
        label: str | None = None,
        color: ColorType | None = None,
    ) -> Axes:
        """A bar chart on the matplotlib axes `ax`, or on new ones. It returns the axes.

        `highlight` picks out a result, or several. With `observed` results or counts, those are
        the bars, and the chances are marks. `label` names the bars in a legend, and `color` fills
        them. Each further distribution on the same axes gets a colour and a pattern of its own.

        >>> from oddice import die
        >>> ax = (2 @ die(6)).plot(label="Two d6")
        >>> die(12).plot(ax, label="One d12", color="orange") is ax
        True
        """
        from oddice.drawing.figures import histogram, word_bars

        lit = self._highlighted(highlight)
        if getattr(observed, "name", None) == "count":
            # pandas' value_counts(), where any other column holds the results themselves.
            observed = exact.tally(observed)
        counts = None if observed is None else exact.observations(observed, self._has_words)
        if self._has_words:
            exact.check_no_slip(counts or (), self._ways)
        draw = word_bars if self._has_words else histogram
        return draw(counts, self, ax, lit, self._name, label=label, color=color)

    def svg(self, highlight: Highlight = None) -> str:
        from oddice.drawing import charts

        lit = self._highlighted(highlight)
        if self._has_words:
            return charts.word_bars(self, lit)
        return charts.histogram(
            exact=self, x_label=self._name, highlight=lit, description=self.describe()
        )

    def describe(self) -> str:
        chance = fraction_and_percent(self[self.mode], self._outcomes)
        mode = quote(self.mode) if isinstance(self.mode, str) else str(self.mode)
        peak = tr("None is likelier than {mode}, at {chance}.", mode=mode, chance=chance)
        return sentences(self._spread(), peak)

    def __repr__(self) -> str:
        return f"<Distribution: {self.describe()}>"

    def _spread(self) -> str:
        if self._has_words:
            return trn(
                "{name}: there is {n} possible result.",
                "{name}: there are {n} possible results.",
                len(self),
                name=self._name,
            )
        mean, sd = moments.mean_and_sd(self._ways)
        # Translators: {name} labels an axis, as "Result" or "The total of the highest 3" does.
        return tr(
            "{name}: values run from {low} to {high}, with a mean of {mean} and a standard"
            " deviation of {sd}.",
            name=self._name,
            low=str(min(self)),
            high=str(max(self)),
            mean=_rounded(mean, sd),
            sd=_rounded(sd, sd),
        )

    def _highlighted(self, highlight: Highlight) -> set[Result]:
        if isinstance(highlight, str) or not isinstance(highlight, Iterable):
            return self._checked([] if highlight is None else [highlight])
        return self._checked(highlight)

    def _matching(self, results: Event) -> dict[Result, int]:
        self._check_bool(results)
        if isinstance(results, Distribution):
            raise InvalidInput(
                "A distribution is not an event. Give a test of one result, such as lambda face:"
                " face > 4. To compare two rolls, use beats or ties."
            )
        if callable(results):
            return {result: ways for result, ways in self._ways.items() if results(result)}
        if isinstance(results, range):
            return self._matching(lambda result: isinstance(result, int) and result in results)
        if isinstance(results, str) or not isinstance(results, Iterable):
            return self._matching([exact.result_or_word(results)])
        return self._matching(self._checked(results).__contains__)

    def _checked(self, results: Iterable[Result]) -> set[Result]:
        wanted = {one if isinstance(one, str) else self._bound(one) for one in results}
        exact.check_no_slip(wanted, self._ways)
        return wanted

    def _bound(self, result: Result) -> Result:
        self._check_bool(result)
        return exact.comparable(result)

    def _check_bool(
        self, value: object, refusal: Callable[[object], InvalidInput] = _no_event
    ) -> None:
        """A bool is a result only where the results were given as bools."""
        if exact.is_bool(value) and not self._of_bools:
            raise refusal(value)

    def _tails(self) -> Iterator[tuple[Result, int, int]]:
        """Each result, with the ways to get at least and at most that."""
        below = 0
        for result, ways in _numbers_of(self).items():
            yield result, self._outcomes - below, below + ways
            below += ways


def _rounded(number: float, sd: float) -> str:
    """Two places, or two figures where those would hide all of the spread."""
    return figures(f"{number:.2g}" if max(abs(number), sd) < 0.1 and number else f"{number:.2f}")


def die(sides: int = 6) -> Distribution:
    """A fair die, with faces from 1 to `sides`. For other faces or weights, see `Distribution`.

    >>> from oddice import die
    >>> d6 = die(6)
    >>> (d6 + d6)[7], (3 @ d6).mean
    (Fraction(1, 6), Fraction(21, 2))
    """
    return Distribution(range(1, whole(sides, "The number of sides", 1, MAX_RESULTS) + 1))
