"""Quantities and events as data. A measure reads an outcome, and other terms combine measures."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any, ClassVar, TypeAlias

from oddice.base.errors import InvalidInput, quote
from oddice.base.messages import tr
from oddice.chance import exact
from oddice.chance.algebra import MAX_DICE
from oddice.chance.trials.trial import Face, Outcome

Columns: TypeAlias = Mapping["Measure", Sequence[Any]]
"""The values of some measures, with a row for each case."""

ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": exact.power,
}
COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_DEEPEST, _LARGEST = 100, 2000
OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


def check_numbers(values: Iterable[object]) -> None:
    for value in values:
        if isinstance(value, str):
            raise InvalidInput(
                tr(
                    "{word} is a word, so it can't be added or put in order. Count how many parts"
                    " show it, or give each word a number.",
                    word=quote(value),
                )
            )


class Term:
    def column(self, known: Columns) -> Sequence[Any]:
        """Its value in each case."""
        raise NotImplementedError

    @property
    def inside(self) -> list[Term]:
        return [one for one in vars(self).values() if isinstance(one, Term)]

    def values(self, outcomes: Sequence[Outcome]) -> Sequence[Any]:
        """Its value in each of these outcomes."""
        return self.column({one: list(map(one.of, outcomes)) for one in measures(self)})


def check_size(term: Term) -> None:
    """Terms are read by recursion, and `x = x + x` doubles one each time round a loop."""
    level, size = [term], 0
    for _ in range(_DEEPEST):
        size += len(level)
        level = [inner for one in level for inner in one.inside]
        if not level:
            return
        if size > _LARGEST:
            break
    raise InvalidInput(
        f"That is past the limit of {_DEEPEST} steps built on each other, or {_LARGEST:,} in all."
        " Say it in one, with x.isin(…), s.sum(), s.count(…) or s.map(…)."
    )


def measures(*terms: Term) -> tuple[Measure, ...]:
    """All that these terms need to know of an outcome."""
    found = ([term] if isinstance(term, Measure) else measures(*term.inside) for term in terms)
    return tuple(dict.fromkeys(one for some in found for one in some))


class Measure(Term):
    def of(self, outcome: Outcome) -> Any:
        raise NotImplementedError

    def column(self, known: Columns) -> Sequence[Any]:
        return known[self]


@dataclass(frozen=True)
class Shown(Measure):
    """The face of one part."""

    place: int

    def of(self, outcome: Outcome) -> Any:
        return outcome[self.place]


@dataclass(frozen=True)
class Mapped(Measure):
    """A user's function, which can only be tried on every outcome."""

    function: Callable[[Outcome], Any]

    def of(self, outcome: Outcome) -> Any:
        value = self.function(outcome)
        return value if type(value) is int else exact.result_or_word(value)


class Tallied(Measure):
    """It depends only on how many parts show each face, so it can be built up face by face."""

    merge: ClassVar[Any] = operator.add

    def gain(self, face: Face, parts: int, lower: int) -> Any:
        """What is merged in when so many `parts` show this face, and so many a `lower` one."""
        raise NotImplementedError


@dataclass(frozen=True)
class Total(Tallied):
    """The sum of `sorted(outcome)[start:stop]`: of all the parts, the highest or the lowest."""

    start: int
    stop: int

    def of(self, outcome: Outcome) -> Any:
        try:
            return sum(sorted(outcome)[self.start : self.stop])
        except TypeError:
            check_numbers(outcome)
            raise

    def among(self, parts: int, lower: int) -> int:
        return max(0, min(lower + parts, self.stop) - max(lower, self.start))

    def gain(self, face: Face, parts: int, lower: int) -> Any:
        return face * self.among(parts, lower)


_sum_of = lru_cache(maxsize=8)(sum)


@dataclass(frozen=True)
class Missing(Tallied):
    """The sum of those of the `faces` that no part shows."""

    faces: frozenset[Face]

    def of(self, outcome: Outcome) -> Any:
        return _sum_of(self.faces) - sum(self.faces.intersection(outcome))

    def gain(self, face: Face, parts: int, lower: int) -> Any:
        return 0 if parts else face


@dataclass(frozen=True)
class Count(Tallied):
    faces: frozenset[Face]

    def of(self, outcome: Outcome) -> int:
        return sum(map(self.faces.__contains__, outcome))

    def gain(self, face: Face, parts: int, lower: int) -> int:
        return parts if face in self.faces else 0


@dataclass(frozen=True)
class Distinct(Tallied):
    def of(self, outcome: Outcome) -> int:
        return len(set(outcome))

    def gain(self, face: Face, parts: int, lower: int) -> int:
        return min(parts, 1)


@dataclass(frozen=True)
class MostAlike(Tallied):
    up_to: int = MAX_DICE
    """Larger groups count as this size, which spares telling them apart."""

    merge = max

    def of(self, outcome: Outcome) -> int:
        return min(max(Counter(outcome).values()), self.up_to)

    def gain(self, face: Face, parts: int, lower: int) -> int:
        return min(parts, self.up_to)


@dataclass(frozen=True)
class Constant(Term):
    value: Face

    def column(self, known: Columns) -> Sequence[Any]:
        return [self.value] * len(next(iter(known.values())))


@dataclass(frozen=True)
class Arithmetic(Term):
    sign: str
    left: Term
    right: Term

    def column(self, known: Columns) -> Sequence[Any]:
        left, right = _numbers(self.left, known), _numbers(self.right, known)
        try:
            return list(map(ARITHMETIC[self.sign], left, right))
        except ZeroDivisionError:
            raise InvalidInput("The divisor can be 0. Leave that out with given().") from None


@dataclass(frozen=True)
class Absolute(Term):
    term: Term

    def column(self, known: Columns) -> Sequence[Any]:
        return list(map(abs, _numbers(self.term, known)))


@dataclass(frozen=True)
class Comparison(Term):
    sign: str
    left: Term
    right: Term

    def column(self, known: Columns) -> Sequence[Any]:
        if self.sign in ("==", "!="):
            left, right = self.left.column(known), self.right.column(known)
        else:
            left, right = _numbers(self.left, known), _numbers(self.right, known)
        return list(map(COMPARISONS[self.sign], left, right))


@dataclass(frozen=True)
class Among(Term):
    term: Term
    wanted: frozenset[Face]

    def column(self, known: Columns) -> Sequence[Any]:
        return [value in self.wanted for value in self.term.column(known)]


@dataclass(frozen=True)
class Both(Term):
    left: Term
    right: Term

    def column(self, known: Columns) -> Sequence[Any]:
        return list(map(operator.and_, self.left.column(known), self.right.column(known)))


@dataclass(frozen=True)
class Either(Term):
    left: Term
    right: Term

    def column(self, known: Columns) -> Sequence[Any]:
        return list(map(operator.or_, self.left.column(known), self.right.column(known)))


@dataclass(frozen=True)
class Not(Term):
    term: Term

    def column(self, known: Columns) -> Sequence[Any]:
        return list(map(operator.not_, self.term.column(known)))


@dataclass(frozen=True)
class Named(Term):
    """The same term, in words of its own."""

    term: Term
    name: str

    def column(self, known: Columns) -> Sequence[Any]:
        return self.term.column(known)


def _numbers(term: Term, known: Columns) -> Sequence[Any]:
    values = term.column(known)
    check_numbers(set(values))
    return values
