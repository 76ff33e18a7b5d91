"""Exact answers about a trial: the one place that chooses how to count."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import compress
from typing import Any, TypeAlias, cast

from oddice.base.errors import InvalidInput
from oddice.base.messages import sentences, tr
from oddice.chance import algebra
from oddice.chance.trials import face_by_face, words
from oddice.chance.trials.terms import (
    Comparison,
    Constant,
    Mapped,
    Measure,
    MostAlike,
    Term,
    Total,
    measures,
)
from oddice.chance.trials.trial import MAX_OUTCOMES, TooMany, Trial

Ways: TypeAlias = Mapping[tuple[Any, ...], int]

_QUICKER_TO_LIST = 100
_QUICK_TO_LIST = 3000


class Impossible(InvalidInput):
    """A condition that can't happen."""


def ways(trial: Trial, *terms: Term, given: Term | None = None, quickly: bool = False) -> Ways:
    """Each combination of values that the terms can take, with a whole weight for its chance.

    `quickly` lowers the limits to what a page can wait for after a tap.
    """
    terms = tuple(map(_roughened, terms))
    needed = measures(*terms, *filter(None, [given]))
    cases = _cases(trial, needed, quickly)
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
            return Comparison(sign, MostAlike(up_to=n + 1), Constant(n))
    inside = {name: _roughened(one) for name, one in vars(term).items() if isinstance(one, Term)}
    return replace(cast(Any, term), **inside) if inside else term


def _columns(needed: tuple[Measure, ...], cases: Ways) -> dict[Measure, tuple[Any, ...]]:
    return dict(zip(needed, zip(*cases, strict=True), strict=True))


@lru_cache(maxsize=32)
def _cases(trial: Trial, needed: tuple[Measure, ...], quickly: bool) -> Ways:
    if trial.then or any(isinstance(one, Mapped) for one in needed):
        return _listed(trial, needed)
    if trial.size <= _QUICKER_TO_LIST:
        return _listed(trial, needed)
    try:
        if trial.is_independent and needed == (Total(0, len(trial)),):
            return _added(trial)
        return face_by_face.count(trial, needed, quickly)
    except TooMany:
        if trial.size > (_QUICK_TO_LIST if quickly else MAX_OUTCOMES):
            raise
        return _listed(trial, needed)
    except InvalidInput as limit:
        raise TooMany(sentences(str(limit), tr("Or estimate the answer with sample()."))) from None


def _added(trial: Trial) -> Ways:
    """A plain sum is the distributions' own algebra, which takes thousands of dice."""
    sums = (
        algebra.repeat({source.times: 1}, {face: source.ways[face] for face in source.faces})
        for source in trial.sources
    )
    return {(total,): weight for total, weight in reduce(algebra.add, sums).items()}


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
