"""Exact answers about a trial: the one place that chooses how to count."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import compress
from typing import Any, TypeAlias, cast

from oddice.base.errors import InvalidInput
from oddice.base.messages import sentences, tr
from oddice.chance import algebra
from oddice.chance.trials import face_by_face, merging, words
from oddice.chance.trials.terms import (
    Comparison,
    Constant,
    Count,
    Mapped,
    Measure,
    MostAlike,
    Shown,
    Term,
    Total,
    measures,
)
from oddice.chance.trials.trial import MAX_OUTCOMES, Face, Source, TooMany, Trial, too_much_to_count

Ways: TypeAlias = Mapping[tuple[Any, ...], int]

_MOST_KEPT = 50_000
_QUICKER_TO_LIST = 100
_QUICK_STEPS = 40_000
_QUICK_TO_ADD = 4000


class Impossible(InvalidInput):
    """A condition that can't happen."""


def ways(trial: Trial, *terms: Term, given: Term | None = None, quickly: bool = False) -> Ways:
    """Each combination of values that the terms can take, with a whole weight for its chance.

    `quickly` lowers the limits to what a page can wait for after a tap.
    """
    terms = tuple(map(_roughened, terms))
    every = *terms, *filter(None, [given])
    needed = measures(*every)
    may_be_many = len(needed) > 1 and any(isinstance(one, Shown) for one in needed)
    cases = _cases(merging.merged(trial, every) if may_be_many else trial, needed, quickly)
    if given is not None:
        cases = dict(compress(cases.items(), given.column(_columns(needed, cases))))
        if not cases:
            raise Impossible(
                tr(
                    "“{condition}” can't happen, so it can't be given.",
                    condition=words.said(trial, given),
                )
            )
    known = _columns(needed, cases)
    found = defaultdict[tuple[Any, ...], int](int)
    rows = zip(*(term.column(known) for term in terms), strict=True)
    for values, weight in zip(rows, cases.values(), strict=True):
        found[values] += weight
    return dict(found)


def chance(trial: Trial, event: Term, given: Term | None = None, quickly: bool = False) -> Fraction:
    found = ways(trial, event, given=given, quickly=quickly)
    return Fraction(found.get((True,), 0), sum(found.values()))


def _roughened(term: Term) -> Term:
    """The same term, where "do any two match?" no longer asks how many do."""
    match term:
        case Comparison(sign, MostAlike(), Constant(int(n))) if n > 0:
            enough = n if sign in (">=", "<") else n + 1
            return Comparison(sign, MostAlike(up_to=enough), Constant(n))
    inside = {name: _roughened(one) for name, one in vars(term).items() if isinstance(one, Term)}
    return replace(cast(Any, term), **inside) if inside else term


def _columns(needed: tuple[Measure, ...], cases: Ways) -> dict[Measure, tuple[Any, ...]]:
    return dict(zip(needed, zip(*cases, strict=True), strict=True))


@lru_cache(maxsize=32)
def _cases(trial: Trial, needed: tuple[Measure, ...], quickly: bool) -> Ways:
    found = _counted(trial, needed, quickly)
    if len(found) > _MOST_KEPT:
        # Such a list may take hundreds of megabytes, so only the latest is kept.
        _cases.cache_clear()
    return found


def _counted(trial: Trial, needed: tuple[Measure, ...], quickly: bool) -> Ways:
    if trial.then or any(isinstance(one, Mapped) for one in needed):
        return _listed(trial, needed)
    # Going face by face leaves out the other parts, so that a first draw is 5/8, not 35/56.
    if trial.size <= _QUICKER_TO_LIST and not all(isinstance(one, Shown) for one in needed):
        return _listed(trial, needed)
    try:
        return _by_formula(trial, needed, quickly) or face_by_face.count(trial, needed, quickly)
    except TooMany:
        steps = len(needed) + len(trial) * (1 if trial.is_independent else 3)
        if trial.size > (_QUICK_STEPS // steps if quickly else MAX_OUTCOMES):
            raise
        return _listed(trial, needed)
    except InvalidInput as limit:
        raise TooMany(sentences(str(limit), tr("Or estimate the answer with sample()."))) from None


def _by_formula(trial: Trial, needed: tuple[Measure, ...], quickly: bool) -> Ways | None:
    """One part, a sum, a count and "do any two match?" have short cuts for any size."""
    match needed:
        case [Shown(place)]:
            source, _ = trial.places[place]
            return {(face,): source.ways[face] for face in source.faces}
    if not trial.is_independent:
        return None
    match needed, trial.pooled:
        case [Total(0, stop)], sources if stop == len(trial):
            totals = sum(len(source.ways) * source.times for source in sources)
            if quickly and totals > _QUICK_TO_ADD:
                raise too_much_to_count()
            return _added(sources, lambda face: face)
        case [Count(faces)], sources:
            return _added(sources, lambda face: int(face in faces))
        case [MostAlike(up_to=2)], [die] if set(die.ways.values()) == {1}:
            algebra.checked_bits(die.times * math.log2(len(die.ways)))
            unlike = math.perm(len(die.ways), die.times)
            return {(most,): n for most, n in ((1, unlike), (2, die.total - unlike)) if n}
    return None


def _added(sources: list[Source], worth: Callable[[Face], Face]) -> Ways:
    rolls = []
    for source in sources:
        roll = Counter[Face]()
        for face in source.faces:
            roll[worth(face)] += source.ways[face]
        rolls.append((roll, source.times))
    return {(total,): weight for total, weight in algebra.add_all(rolls).items()}


def _listed(trial: Trial, needed: tuple[Measure, ...]) -> Ways:
    readers = [one.of for one in needed]
    tops = defaultdict[tuple[tuple[Any, ...], int], int](int)
    for outcome, top, bottom in trial.outcomes():
        tops[tuple([read(outcome) for read in readers]), bottom] += top
    common = math.lcm(*{bottom for _, bottom in tops})
    found = defaultdict[tuple[Any, ...], int](int)
    for (values, bottom), top in tops.items():
        found[values] += top * (common // bottom)
    return dict(found)
