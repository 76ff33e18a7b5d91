"""What is asked, and what every method needs to know about it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, TypeAlias

from oddice.base.messages import tr
from oddice.chance.diagrams import Diagram
from oddice.chance.trials import counting, words
from oddice.chance.trials.terms import (
    Comparison,
    Count,
    Mapped,
    Measure,
    Not,
    Shown,
    Term,
    measures,
)
from oddice.chance.trials.trial import Face, Outcome, Source, Trial
from oddice.chance.workings import shapes
from oddice.chance.workings.sums import Sum, falling, number, power, product
from oddice.chance.workings.working import Step

MOST_STEPS = 8
MOST_CASES = 12

Verdict: TypeAlias = bool | None
"""Whether an outcome fits the event. None if the condition rules it out."""


class Solution(NamedTuple):
    steps: Sequence[Step]
    diagram: Diagram
    size: int
    """How many outcomes, paths or cases the reader must look at."""


def is_fair(source: Source) -> bool:
    return len({source.ways[face] for face in source.faces}) == 1


@dataclass(frozen=True)
class Question:
    trial: Trial
    event: Term
    given: Term | None = None

    @cached_property
    def chance(self) -> Fraction:
        return counting.chance(self.trial, self.event, self.given)

    @property
    def terms(self) -> list[Term]:
        return [self.event] if self.given is None else [self.event, self.given]

    @property
    def measures(self) -> tuple[Measure, ...]:
        return measures(*self.terms)

    @property
    def source(self) -> Source | None:
        """The one die or bag that all the parts come from, if there is one."""
        is_alone = len(self.trial.sources) == 1 and not self.trial.then
        return self.trial.sources[0] if is_alone else None

    @cached_property
    def has_even_faces(self) -> bool:
        """Whether the outcomes are equally likely as they stand, with no counters to tell apart."""
        return not self.trial.then and all(
            is_fair(one) and not (one.is_bag and one.times > 1 and _has_twins(one))
            for one in self.trial.sources
        )

    @cached_property
    def all_outcomes(self) -> Sum | None:
        """The number of equally likely outcomes, if there is a plain way to count them."""
        factors = []
        for source in self.trial.sources:
            if source.is_bag and source.times <= MOST_CASES:
                factors.append(falling(sum(source.ways.values()), source.times))
            elif not source.is_bag and is_fair(source):
                factors.append(power(number(len(source.faces)), source.times))
        is_plain = len(factors) == len(self.trial.sources) <= MOST_CASES and not self.trial.then
        return product(factors) if is_plain else None

    @property
    def count_all(self) -> str:
        """The sentence that goes with `all_outcomes`."""
        if any(one.is_bag and _has_twins(one) for one in self.trial.sources):
            return tr(
                "Count all the outcomes, telling apart things that look alike, so that they are"
                " equally likely."
            )
        return tr("Count all the outcomes. They are equally likely.")

    def about(self, event: Term) -> Question:
        """Another question about the same trial, with no condition."""
        return Question(self.trial, event)

    def said(self, term: Term | None = None) -> str:
        return words.said(self.trial, term or self.event)

    def part(self, place: int) -> str:
        """By the name that the question gives it, if any."""
        inside = (one for clause in shapes.clauses(*self.terms) for one in clause.inside)
        return self.said(
            next((t for t in inside if shapes.unnamed(t) == Shown(place)), Shown(place))
        )

    def opposite(self, term: Term | None = None) -> Term:
        """In the plainest words: "all are different", and not "not (a shared birthday)"."""
        term = term or self.event
        bare = shapes.unnamed(term)
        needs_its_name = not isinstance(bare, Comparison | Not) or any(
            isinstance(one, Mapped) or (isinstance(one, Count) and len(one.faces) > 3)
            for one in measures(bare)
        )
        return Not(term if needs_its_name else bare)

    def verdicts(self, outcomes: Sequence[Outcome]) -> list[Verdict]:
        """The event is not tried on what is ruled out, where it might divide by 0."""
        allowed = [True] * len(outcomes) if self.given is None else self.given.values(outcomes)
        fits = iter(self.event.values([o for o, ok in zip(outcomes, allowed, strict=True) if ok]))
        return [bool(next(fits)) if ok else None for ok in allowed]

    def wanted(self, values: Sequence[Face]) -> list[Face]:
        """Those values of the event's only measure that make it happen."""
        (measure,) = self.measures
        fits = self.event.column({measure: values})
        return [value for value, does in zip(values, fits, strict=True) if does]


def _has_twins(bag: Source) -> bool:
    return max(bag.ways.values()) > 1
