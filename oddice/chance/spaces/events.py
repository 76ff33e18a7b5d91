"""Something that may happen in one trial."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from itertools import compress
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np

from oddice.base.display import Drawable, frame
from oddice.base.errors import InvalidInput, quote, whole
from oddice.base.messages import tr, trn
from oddice.chance import algebra
from oddice.chance.dice import Seed, generator
from oddice.chance.distribution import MAX_SAMPLE, Distribution
from oddice.chance.percents import fraction
from oddice.chance.spaces.waiting import Wait
from oddice.chance.trials import counting, words
from oddice.chance.trials.terms import Both, Either, Named, Not, Term, check_size
from oddice.chance.trials.trial import Outcome, TooMany, Trial
from oddice.chance.workings import choosing
from oddice.chance.workings.working import Method, Working

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_MOST_CELLS = 5_000_000


class Misuse(InvalidInput, TypeError):
    """Python's own `and`, `if` or `in`, on something that has no single value."""


def check_same_trial(one: Trial, other: Trial) -> None:
    if one is not other:
        raise InvalidInput(
            "These come from two different spaces, so they are not about the same trial. Put all"
            " the parts in one, as in s = Space(die(6), die(8)), and use s[0] and s[1]. A space"
            " that then() gives is a new one too."
        )


def random_trials(trial: Trial, n: int, seed: Seed) -> list[Outcome]:
    n = whole(n, "The size of a sample", 0, MAX_SAMPLE // len(trial))
    return trial.sample(n, generator(seed))


def checked_name(name: object) -> str:
    if not isinstance(name, str) or not name.strip():
        raise InvalidInput(f"A name must be some text, not {quote(name)}.")
    return name


def term_of(event: object, trial: Trial) -> Term:
    """Refuses all but an event about this trial."""
    if not isinstance(event, Event):
        raise InvalidInput(
            f"{quote(event)} is not an event. Make one by comparing a quantity, as in"
            " s.count(6) >= 1. With & and |, put each comparison in brackets."
        )
    check_same_trial(trial, event.trial)
    return event.term


def outcomes_frame(trial: Trial, event: Term | None = None) -> pd.DataFrame:
    """The trial's outcomes, or those in which the event happens."""
    if trial.size * len(trial) > _MOST_CELLS:
        raise TooMany(f"That table is past the limit of {_MOST_CELLS:,} cells. Use sample().")
    listed = list(trial.outcomes())
    if event is not None:
        listed = list(compress(listed, event.values([outcome for outcome, _, _ in listed])))
    written = cache(
        lambda top, bottom: (top / bottom, str(fraction(Fraction(top, bottom), bottom)))
    )
    rows = ((*outcome, *written(top, bottom)) for outcome, top, bottom in listed)
    return frame([[*range(len(trial)), "chance", "fraction"], *rows])


@dataclass(frozen=True, eq=False)
class Event(Drawable):
    """Made by comparing a space's quantities. `&` is "and", `|` is "or", and `~` is "not".

    >>> from oddice import Space, die
    >>> s = Space(die(6), times=2)
    >>> six, seven = s.count(6) >= 1, s.sum() == 7
    >>> print(six)
    at least one six
    >>> six.chance, (six & seven).chance
    (Fraction(11, 36), Fraction(1, 18))
    """

    trial: Trial
    term: Term

    __array_ufunc__ = None

    def __post_init__(self) -> None:
        check_size(self.term)

    @cached_property
    def chance(self) -> Fraction:
        """Its exact probability."""
        return counting.chance(self.trial, self.term)

    def given(self, condition: Event) -> Fraction:
        """Its chance once it is known that `condition` has happened.

        >>> from oddice import Space
        >>> s = Space(["boy", "girl"], times=2)
        >>> (s.count("boy") == 2).given(s.count("boy") >= 1)
        Fraction(1, 3)
        """
        return counting.chance(self.trial, self.term, term_of(condition, self.trial))

    @property
    def methods(self) -> tuple[Method, ...]:
        """The ways of working out its chance that suit it, the plainest first.

        With a condition, others may suit: see `working(given=other).methods`.
        """
        return choosing.methods(self.trial, self.term)

    def working(self, method: str | None = None, given: Event | None = None) -> Working:
        """How its chance is found, in a few steps beside a picture.

        `method` is "list", "grid", "tree", "venn", "table", "complement" or "count", and by default
        the plainest that suits. `given` is an event that is known to have happened.

        >>> from oddice import Space, die
        >>> (Space(die(6), times=5).count(6) >= 1).working().answer
        Fraction(4651, 7776)
        """
        condition = None if given is None else term_of(given, self.trial)
        return choosing.working(self.trial, self.term, condition, method)

    def independent_of(self, other: Event) -> bool:
        """Whether knowing about `other` leaves this event's chance as it was.

        >>> from oddice import Space, die
        >>> s = Space(die(6), times=2)
        >>> (s.sum() == 7).independent_of(s[0] == 6)
        True
        """
        return (self & other).chance == self.chance * other.chance

    def times(self, trials: int) -> Distribution:
        """The distribution of how often it happens in so many separate `trials`.

        >>> from oddice import Space, die
        >>> (Space(die(6))[0] == 6).times(4).at_least(1)
        Fraction(671, 1296)
        """
        n = whole(trials, "The number of trials", 0, algebra.MAX_DICE)
        if n * (digits := math.log10(self.chance.denominator)) > algebra.MAX_DIGITS:
            raise TooMany(
                f"The exact chances would be past the limit of {algebra.MAX_DIGITS:,} digits. Use"
                f" at most {int(algebra.MAX_DIGITS / digits):,} trials, or the space's sample()."
            )
        once = Distribution({0: 1 - self.chance, 1: self.chance})
        name = trn(
            "How often “{event}” happens in {n} trial",
            "How often “{event}” happens in {n} trials",
            n,
            event=self.describe(),
        )
        return Distribution(n @ once, name)

    def wait(self) -> Wait:
        """The number of trials up to and including the first in which it happens.

        >>> from oddice import Space, die
        >>> (Space(die(6))[0] == 6).wait().mean
        Fraction(6, 1)
        """
        if not self.chance:
            raise InvalidInput(f'"{self!s}" can\'t happen, so the wait for it would never end.')
        return Wait(self.chance, self.describe())

    def sample(self, n: int, seed: Seed = None) -> np.ndarray[Any, Any]:
        """Whether it happens in each of `n` random trials: the space's own, for the same `seed`.

        >>> from oddice import Space, die
        >>> (Space(die(6), times=2).sum() > 1).sample(3, seed=1)
        array([ True,  True,  True])
        """
        return np.array(self.term.values(random_trials(self.trial, n, seed)), bool)

    def named(self, name: str) -> Event:
        """The same event, called by this `name` in its pictures and its working.

        >>> from oddice import Space, die
        >>> s = Space(die(6), times=2)
        >>> print((s[0] == s[1]).named("a double"))
        a double
        """
        return Event(self.trial, Named(self.term, checked_name(name)))

    def to_frame(self) -> pd.DataFrame:
        """A row for each outcome in which it happens: a column for each part, then its chance.

        >>> from oddice import Space, die
        >>> (Space(die(6), times=2).sum() == 11).to_frame()[0].tolist()
        [5, 6]
        """
        return outcomes_frame(self.trial, self.term)

    def plot(self, ax: Axes | None = None) -> Axes:
        """Bars for it and for its opposite, on the matplotlib axes `ax` or on new ones.

        >>> from oddice import Space, die
        >>> (Space(die(6), times=4).count(6) >= 1).plot().get_xlabel()
        'At least one six'
        """
        yes, no = tr("It happens"), tr("It doesn’t happen")
        sides = {yes: self.chance, no: 1 - self.chance}
        return Distribution(sides, words.capitalised(self.describe())).plot(ax, highlight=yes)

    def svg(self) -> str:
        from oddice.drawing import spaces

        try:
            return spaces.event(self.describe(), self.trial, self.chance)
        except InvalidInput as refusal:
            return spaces.in_words(self.describe(), str(refusal))

    def describe(self) -> str:
        return words.said(self.trial, self.term)

    def __and__(self, other: Event) -> Event:
        return Event(self.trial, Both(self.term, term_of(other, self.trial)))

    def __or__(self, other: Event) -> Event:
        return Event(self.trial, Either(self.term, term_of(other, self.trial)))

    def __invert__(self) -> Event:
        return Event(self.trial, Not(self.term))

    __rand__, __ror__ = __and__, __or__

    def __bool__(self) -> NoReturn:
        raise Misuse(
            "An event is neither True nor False: it has a .chance. Write (a) & (b) for 'a and b',"
            " (a) | (b) for 'a or b', ~a for 'not a', (2 < x) & (x < 5) for '2 < x < 5', and"
            " x.isin({7, 11}) for 'x in [7, 11]'."
        )

    def _no_arithmetic(self, other: object) -> NoReturn:
        raise Misuse(
            "An event is not a number. Write a | b for 'a or b', a & b for 'a and b', ~a for"
            " 'not a', and a.chance for its probability."
        )

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _no_arithmetic
    __truediv__ = __rtruediv__ = __lt__ = __le__ = __gt__ = __ge__ = _no_arithmetic

    def __str__(self) -> str:
        return self.describe()

    def __repr__(self) -> str:
        return f"<Event: {self.describe()!s}>"
