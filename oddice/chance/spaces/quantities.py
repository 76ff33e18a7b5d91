"""A number or a word that one trial gives."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np

from oddice.base.display import Drawable
from oddice.base.errors import InvalidInput, quote
from oddice.chance import algebra, exact, moments
from oddice.chance.dice import Seed
from oddice.chance.distribution import Distribution
from oddice.chance.spaces.events import (
    Event,
    Misuse,
    check_same_trial,
    checked_name,
    random_trials,
    term_of,
)
from oddice.chance.trials import counting, words
from oddice.chance.trials.terms import (
    Absolute,
    Among,
    Arithmetic,
    Comparison,
    Constant,
    Named,
    Term,
    check_numbers,
    check_size,
)
from oddice.chance.trials.trial import Face, Trial

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


def _arithmetic(sign: str) -> tuple[Callable[..., Quantity], Callable[..., Quantity]]:
    """An operator's method, and the method for when the quantity is on its right."""

    def forward(self: Quantity, other: object) -> Quantity:
        return Quantity(self.trial, Arithmetic(sign, self._number(self), self._number(other)))

    def backward(self: Quantity, other: object) -> Quantity:
        return Quantity(self.trial, Arithmetic(sign, self._number(other), self._number(self)))

    return forward, backward


def _order(sign: str) -> Callable[[Quantity, object], Event]:
    def compare(self: Quantity, other: object) -> Event:
        return Event(self.trial, Comparison(sign, self._number(self), self._number(other, True)))

    return compare


def checked_faces(wanted: object, possible: Collection[Face] | None) -> frozenset[Face]:
    """One face or several. One that can't come up is fine, unless it looks like a slip."""
    if isinstance(wanted, Quantity | Event | Distribution) or callable(wanted):
        raise InvalidInput(f"Give a face, or a set of faces such as {{5, 6}}, not {quote(wanted)}.")
    if isinstance(wanted, range):
        algebra.check_results(len(wanted[: algebra.MAX_RESULTS + 1]))
    if isinstance(wanted, str | bytes) or not isinstance(wanted, Iterable):
        wanted = [wanted]
    faces = frozenset(map(exact.result_or_word, wanted))
    if possible is not None:
        exact.check_no_slip(faces, possible)
    return faces


@dataclass(frozen=True, eq=False)
class Quantity(Drawable):
    """Made by a `Space`, such as `s.sum()` or `s[0]`. Comparing one gives an `Event`.

    `+`, `-`, `*`, `/`, `//`, `%`, `**` and `abs` take numbers, and quantities of the same space.

    >>> from oddice import Space, die
    >>> s = Space(die(6), times=4)
    >>> (s.sum() - s.lowest()).mean
    Fraction(15869, 1296)
    >>> list((s[0] - s[0]).distribution)
    [0]
    """

    trial: Trial
    term: Term
    faces: Collection[Face] | None = ()
    """Its values, where they may be words. Empty if they are numbers, and None if unknown."""

    # Makes NumPy's numbers leave `number * quantity` to us.
    __array_ufunc__ = None

    def __post_init__(self) -> None:
        check_size(self.term)

    @cached_property
    def distribution(self) -> Distribution:
        """Each of its values, with its exact chance."""
        return self._distribution(None)

    @property
    def mean(self) -> Fraction:
        """Its expected value."""
        return moments.mean(self._numbers)

    @property
    def variance(self) -> Fraction:
        """The expected square of its distance from the mean."""
        return moments.variance(self._numbers)

    @property
    def sd(self) -> float:
        """Its standard deviation."""
        return moments.mean_and_sd(self._numbers)[1]

    def given(self, condition: Event) -> Distribution:
        """Its distribution once it is known that `condition` has happened.

        >>> from oddice import Space, die
        >>> s = Space(die(6), times=2)
        >>> s[0].given(s.sum() == 11).mean
        Fraction(11, 2)
        """
        return self._distribution(term_of(condition, self.trial))

    def isin(self, values: Iterable[Face]) -> Event:
        """The event that it is one of these `values`.

        >>> from oddice import Space, die
        >>> Space(die(6), times=2).sum().isin({7, 11}).chance
        Fraction(2, 9)
        """
        return Event(self.trial, Among(self.term, checked_faces(values, self.faces)))

    def sample(self, n: int, seed: Seed = None) -> np.ndarray[Any, Any]:
        """Its value in each of `n` random trials: the space's own, for the same `seed`.

        >>> from oddice import Space, die
        >>> Space(die(1000), times=400).highest(200).sample(50, seed=1).shape
        (50,)
        """
        values = self.term.values(random_trials(self.trial, n, seed))
        return np.array(values, None if {*map(type, values)} == {int} else object)

    def named(self, name: str) -> Quantity:
        """The same quantity, called by this `name` in charts and in the words of its events.

        >>> from oddice import Space, die
        >>> s = Space(die(6), times=2)
        >>> print((s[0] * s[1]).named("the product") > 20)
        the product is more than 20
        """
        return Quantity(self.trial, Named(self.term, checked_name(name)), self.faces)

    def to_frame(self) -> pd.DataFrame:
        """A row for each value, with its chance.

        >>> from oddice import Space, die
        >>> Space(die(6), times=2).sum().to_frame().columns[0]
        'the total'
        """
        return self.distribution.to_frame()

    def plot(self, ax: Axes | None = None, **options: Any) -> Axes:
        """A bar chart on the matplotlib axes `ax`, with the `options` of `Distribution.plot`.

        >>> from oddice import Space, die
        >>> Space(die(6), times=4).highest(3).plot(highlight=18).get_xlabel()
        'The total of the highest 3'
        """
        return self.distribution.plot(ax, **options)

    def svg(self) -> str:
        from oddice.drawing.spaces import in_words

        try:
            return self.distribution.svg()
        except InvalidInput as refusal:
            return in_words(self.describe(), str(refusal))

    def describe(self) -> str:
        return words.said(self.trial, self.term)

    __add__, __radd__ = _arithmetic("+")
    __sub__, __rsub__ = _arithmetic("-")
    __mul__, __rmul__ = _arithmetic("*")
    __truediv__, __rtruediv__ = _arithmetic("/")
    __floordiv__, __rfloordiv__ = _arithmetic("//")
    __mod__, __rmod__ = _arithmetic("%")
    __pow__, __rpow__ = _arithmetic("**")
    __lt__, __le__, __gt__, __ge__ = _order("<"), _order("<="), _order(">"), _order(">=")

    def __neg__(self) -> Quantity:
        return 0 - self

    def __abs__(self) -> Quantity:
        return Quantity(self.trial, Absolute(self._number(self)))

    def __eq__(self, other: object) -> Event:  # type: ignore[override]
        return Event(self.trial, Comparison("==", self.term, self._equal_to(other)))

    def __ne__(self, other: object) -> Event:  # type: ignore[override]
        return Event(self.trial, Comparison("!=", self.term, self._equal_to(other)))

    def __bool__(self) -> NoReturn:
        raise Misuse("A quantity is neither True nor False. Compare it to get an event: x > 0.")

    def __hash__(self) -> NoReturn:
        raise Misuse("A quantity has no one value to look up. Write x.isin({7, 11}) for 'x in …'.")

    def _needs_brackets(self, *other: object) -> NoReturn:
        raise Misuse(
            "&, | and ~ join events, and Python applies them before a comparison. Put each"
            " comparison in brackets, as in (s[0] > 2) & (s[1] == 6)."
        )

    __and__ = __rand__ = __or__ = __ror__ = __invert__ = _needs_brackets

    def __str__(self) -> str:
        return self.describe()

    def __repr__(self) -> str:
        return f"<Quantity: {self.describe()!s}>"

    @cached_property
    def _numbers(self) -> algebra.Ways:
        """Its ways, which may be more than a distribution holds."""
        ways = {value: n for (value,), n in counting.ways(self.trial, self.term).items()}
        check_numbers(ways)
        return ways

    def _distribution(self, condition: Term | None) -> Distribution:
        found = counting.ways(self.trial, self.term, given=condition)
        if len(found) > algebra.MAX_RESULTS:
            raise InvalidInput(
                f"It has more values than a distribution's limit of {algebra.MAX_RESULTS:,}. Ask"
                " for its mean or an event's chance, or look at the space's sample()."
            )
        name = words.capitalised(self.describe())
        return Distribution(exact.Counted({value: n for (value,), n in found.items()}), name)

    def _operand(self, other: object, may_be_rounded: bool) -> Term:
        if isinstance(other, Quantity):
            check_same_trial(self.trial, other.trial)
            return other.term
        if isinstance(other, Distribution):
            raise InvalidInput(
                "A distribution is a separate roll. Make it a part of the space, as in"
                " s = Space(die(6), die(8)), and use s[1]."
            )
        if isinstance(other, Event):
            raise InvalidInput("An event is not a number. Join events with & and |.")
        if isinstance(other, Iterable) and not isinstance(other, str):
            raise InvalidInput(f"Give one value, not {quote(other)}. For several, use x.isin(…).")
        if may_be_rounded and exact.is_number(other) and not exact.is_bool(other):
            return Constant(exact.comparable(other))
        return Constant(exact.result_or_word(other))

    def _number(self, other: object, may_be_rounded: bool = False) -> Term:
        check_numbers((other.faces or ()) if isinstance(other, Quantity) else [other])
        return self._operand(other, may_be_rounded)

    def _equal_to(self, other: Any) -> Term:
        term = self._operand(other, may_be_rounded=False)
        if isinstance(term, Constant):
            checked_faces(term.value, self.faces)
        return term
