"""Faces that a question can't tell apart count as one: "is it a heart?" needs 2 cards, not 52."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from oddice.chance.trials.terms import Among, Comparison, Constant, Count, Measure, Shown, Term
from oddice.chance.trials.trial import Face, Source, Trial


def merged(trial: Trial, terms: Sequence[Term]) -> Trial:
    """A trial in which these terms have the same chances. One face stands for all its like."""
    found = [faces for term in terms for faces in _looked_for(term)]
    if trial.then or None in found:
        return trial
    sets = list(filter(None, found))
    return Trial(tuple(_merged(source, sets) for source in trial.sources))


def _looked_for(term: Term) -> Iterator[frozenset[Face] | None]:
    """The sets of faces that it asks about, and None if it needs to know more."""
    match term:
        case Count(faces) | Among(Shown(), faces):
            yield faces
        case Comparison("==" | "!=", Shown(), Constant(face)):
            yield frozenset([face])
        case Measure():
            yield None
        case _:
            for inner in term.inside:
                yield from _looked_for(inner)


def _merged(source: Source, sets: Sequence[frozenset[Face]]) -> Source:
    firsts: dict[tuple[bool, ...], Face] = {}
    ways = Counter[Face]()
    for face in source.faces:
        ways[firsts.setdefault(tuple(face in one for one in sets), face)] += source.ways[face]
    return replace(source, ways=dict(ways))
