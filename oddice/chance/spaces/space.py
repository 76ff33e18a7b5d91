"""A sample space: the parts of one trial, and the quantities that can be read from them."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NoReturn, Self

from oddice.base.display import Drawable, frame
from oddice.base.errors import InvalidInput, quote, whole
from oddice.base.messages import tr
from oddice.chance import algebra, exact
from oddice.chance.dice import Seed
from oddice.chance.spaces.events import Misuse, outcomes_frame, random_trials
from oddice.chance.spaces.quantities import Quantity, checked_faces
from oddice.chance.trials import words
from oddice.chance.trials.terms import (
    Count,
    Distinct,
    Mapped,
    Missing,
    MostAlike,
    Shown,
    Total,
    check_numbers,
)
from oddice.chance.trials.trial import FEW_OUTCOMES, Face, Outcome, Source, Trial, ways_of

if TYPE_CHECKING:
    import pandas as pd

MAX_PARTS = algebra.MAX_DICE
MAX_COUNTERS = 10**12


class Space(Drawable):
    """One trial made of some `parts`, which are all repeated so many `times`.

    A part is a distribution, a list of equally likely outcomes, a dict of weights, or another
    space. Everything made from one space is about the same trial.

    >>> from oddice import Space, die
    >>> s = Space(die(6), die(8))
    >>> (s[0] > s[1]).chance
    Fraction(5, 16)
    >>> Space(["H", "T"], times=3).count("H").mean
    Fraction(3, 2)
    """

    __slots__ = ("_trial",)

    def __init__(self, *parts: object, times: int = 1) -> None:
        times = whole(times, "times", 1, MAX_PARTS)
        sources = [source for part in parts for source in _sources(part)]
        if not sources:
            raise InvalidInput("A space needs at least one part, as in Space(die(6)).")
        if times * sum(source.times for source in sources) > MAX_PARTS:
            raise InvalidInput(f"A space is limited to {MAX_PARTS:,} parts.")
        self._trial = Trial(_side_by_side(sources * times))

    @classmethod
    def of(cls, trial: Trial) -> Self:
        """The space that an event's or a quantity's `trial` belongs to.

        >>> from oddice import Space, die
        >>> seven = Space(die(6), times=2).sum() == 7
        >>> seven.given(Space.of(seven.trial)[0] == 1)
        Fraction(1, 6)
        """
        space = cls.__new__(cls)
        space._trial = trial
        return space

    @classmethod
    def draw(cls, bag: object, n: int = 1) -> Self:
        """Draw `n` from a `bag`, a list or a dict of counts, and put none of them back.

        >>> from oddice import Space
        >>> s = Space.draw({"red": 5, "blue": 3}, 2)
        >>> (s[1] == "red").given(s[0] == "red")
        Fraction(4, 7)
        """
        bag = list(bag) if isinstance(bag, Iterator) else bag
        counters = ways_of(bag)
        if any(count.denominator != 1 for count in exact.tally(bag).values()):
            raise InvalidInput(
                'A bag holds a whole number of each kind, as in {"red": 5, "blue": 3}. Chances'
                " don't say how many there are, which decides what is left after a draw."
            )
        n, held = whole(n, "The number of draws", 1, MAX_PARTS), sum(counters.values())
        if held > MAX_COUNTERS:
            raise InvalidInput(f"A bag is limited to {MAX_COUNTERS:,} things.")
        if n > held:
            raise InvalidInput(
                tr(
                    "The bag holds only {held}, so {n} can't be drawn unless they are put back.",
                    held=held,
                    n=n,
                )
            )
        return cls.of(Trial((Source(counters, n, is_bag=True),)))

    @property
    def trial(self) -> Trial:
        """The space as plain data."""
        return self._trial

    def then(self, part: Callable[..., object]) -> Space:
        """A new space with one more `part`, which a function gives from the outcomes so far.

        >>> from oddice import Space, die
        >>> s = Space([4, 20]).then(lambda sides: die(sides))
        >>> (s[0] == 4).given(s[1] == 3)
        Fraction(5, 6)
        """
        _check_function(
            part,
            len(self),
            f"then() takes a function with one argument for each part so far, here {len(self)},"
            " that gives the next part. For two, it might be lambda a, b: die(a + b).",
        )
        return Space.of(replace(self._trial, then=(*self._trial.then, part)))

    def __len__(self) -> int:
        return len(self._trial)

    def __getitem__(self, place: int) -> Quantity:
        """What one part shows. The first is `s[0]`, and the last `s[-1]`."""
        if isinstance(place, slice):
            raise Misuse("Take one part at a time, as in s[0] + s[1].")
        place = whole(place, "A part's place", -len(self), len(self) - 1) % len(self)
        return Quantity(self._trial, Shown(place), self._trial.faces(place))

    def __iter__(self) -> Iterator[Quantity]:
        return (self[place] for place in range(len(self)))

    def sum(self) -> Quantity:
        """The total of all the parts.

        >>> from oddice import Space, die
        >>> (Space(die(6), times=3).sum() == 10).chance
        Fraction(1, 8)
        """
        return self.highest(len(self))

    def highest(self, n: int = 1) -> Quantity:
        """The total of the `n` highest parts.

        >>> from oddice import Space, die
        >>> Space(die(20), times=2).highest().mean
        Fraction(553, 40)
        """
        return Quantity(self._trial, Total(len(self) - self._to_add(n), len(self)))

    def lowest(self, n: int = 1) -> Quantity:
        """The total of the `n` lowest parts.

        >>> from oddice import Space, die
        >>> (Space(die(6), times=2).lowest() == 6).chance
        Fraction(1, 36)
        """
        return Quantity(self._trial, Total(0, self._to_add(n)))

    def inverted(self) -> Quantity:
        """The sum of the faces that no part shows. All the parts must have the same faces.

        >>> from oddice import Space, die
        >>> (Space(die(6), times=5).inverted() == 9).chance
        Fraction(155, 1296)
        """
        check_numbers(self._faces())
        first, *others = (
            *(frozenset(source.ways) for source in self._trial.pooled),
            *(frozenset(faces or ()) for faces in self._later_faces()),
        )
        if any(faces != first for faces in others):
            raise InvalidInput(
                tr("The inverted sum needs parts with the same faces, to tell which are missing.")
            )
        return Quantity(self._trial, Missing(first))

    def count(self, faces: object) -> Quantity:
        """How many parts show one of the `faces`: a face, or a set of them.

        >>> from oddice import Space, die
        >>> Space(die(6), times=12).count({5, 6}).mean
        Fraction(4, 1)
        """
        are_known = None not in self._later_faces()
        return Quantity(
            self._trial, Count(checked_faces(faces, self._faces() if are_known else None))
        )

    def distinct(self) -> Quantity:
        """How many different faces the parts show.

        >>> from oddice import Space, die
        >>> (Space(die(6), times=3).distinct() == 3).chance
        Fraction(5, 9)
        """
        return Quantity(self._trial, Distinct())

    def most_alike(self) -> Quantity:
        """The size of the largest group of parts that match.

        >>> from oddice import Space, die
        >>> round(float((Space(die(365), times=23).most_alike() >= 2).chance), 3)
        0.507
        """
        return Quantity(self._trial, MostAlike())

    def map(self, function: Callable[[Outcome], Any]) -> Quantity:
        """What a `function` makes of the outcome, a tuple: a number, a word, or a bool as 0 or 1.

        It is tried on every outcome, up to a limit of 2 million.

        >>> from oddice import Space, die
        >>> Space(die(6), times=2).map(lambda faces: faces[0] * faces[1]).mean
        Fraction(49, 4)
        """
        _check_function(
            function,
            1,
            "map() takes a function of one argument, the whole outcome, as in"
            " lambda faces: faces[0] * faces[1].",
        )
        measure = Mapped(function)
        if self._trial.size > FEW_OUTCOMES:
            return Quantity(self._trial, measure, None)
        # Worked out now, so that a mistake shows at once, and a loop's variable can't change it.
        values = {outcome: measure.of(outcome) for outcome, _, _ in self._trial.outcomes()}
        return Quantity(self._trial, Mapped(values.__getitem__), set(values.values()))

    def sample(self, n: int, seed: Seed = None) -> pd.DataFrame:
        """A DataFrame of `n` random trials, whose columns are the parts: 0, 1 and so on.

        `seed` is a whole number, which makes the sample repeatable, or a NumPy Generator.

        >>> from oddice import Space, die
        >>> Space(die(6), ["H", "T"]).sample(1000, seed=1).shape
        (1000, 2)
        """
        return frame([range(len(self)), *random_trials(self._trial, n, seed)])

    def to_frame(self) -> pd.DataFrame:
        """A row for each outcome: a column for each part, then its chance.

        >>> from oddice import Space
        >>> Space.draw({"red": 5, "blue": 3}, 2).to_frame().iloc[0].tolist()[::3]
        ['red', '20/56']
        """
        return outcomes_frame(self._trial)

    def svg(self) -> str:
        from oddice.drawing.spaces import space

        return space(self._trial)

    def describe(self) -> str:
        return words.trial_in_words(self._trial)

    def _no_comparison(self, other: object) -> NoReturn:
        raise Misuse(
            "A space is the whole trial. Compare a quantity of it, as in s[0] == 6 or s.sum() > 9."
        )

    __lt__ = __le__ = __gt__ = __ge__ = _no_comparison

    def __eq__(self, other: object) -> bool:
        if exact.is_number(other) or isinstance(other, str | tuple | list):
            self._no_comparison(other)
        return self is other

    __hash__ = object.__hash__

    def __str__(self) -> str:
        return self.describe()

    def __repr__(self) -> str:
        return f"<Space: {self.describe()!s}>"

    def _to_add(self, n: int) -> int:
        check_numbers(self._faces())
        return whole(n, "The number of parts to add", 1, len(self))

    def _later_faces(self) -> list[list[Face] | None]:
        return [self._trial.faces(place) for place in range(len(self._trial.places), len(self))]

    def _faces(self) -> list[Face]:
        known = [*(source.faces for source in self._trial.pooled), *self._later_faces()]
        return [face for faces in known for face in faces or ()]


def _sources(part: object) -> tuple[Source, ...]:
    if not isinstance(part, Space):
        return (Source(ways_of(part)),)
    if part.trial.then:
        raise InvalidInput("A space that uses then() can't be a part. Call then() last.")
    return part.trial.sources


def _side_by_side(sources: list[Source]) -> tuple[Source, ...]:
    """Like dice that follow each other become one source. Each bag stays a bag of its own."""
    runs = sources[:1]
    for source in sources[1:]:
        last = runs[-1]
        if not (last.is_bag or source.is_bag) and (
            last.ways is source.ways or last.ways == source.ways
        ):
            runs[-1] = replace(last, times=last.times + source.times)
        else:
            runs.append(source)
    return tuple(runs)


def _check_function(function: object, arguments: int, advice: str) -> None:
    if not callable(function):
        raise InvalidInput(f"{quote(function)} is not a function. {advice}")
    try:
        # Some built-in functions have no signature to check.
        with suppress(ValueError):
            inspect.signature(function).bind(*range(arguments))
    except TypeError:
        raise InvalidInput(advice) from None
