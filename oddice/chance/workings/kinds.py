"""Faces that a question can't tell apart, merged into kinds such as "six" and "not six"."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from oddice.base.messages import tr, trc
from oddice.chance.trials import words
from oddice.chance.trials.terms import Count, Shown, measures
from oddice.chance.trials.trial import Face
from oddice.chance.workings import shapes
from oddice.chance.workings.question import Question

_FEW = 3


class Kind(NamedTuple):
    name: str
    faces: Sequence[Face]
    ways: int


def kinds_of(question: Question, place: int) -> list[Kind]:
    """A bag has the same kinds for all its draws, as each draw changes the next."""
    source, start = question.trial.places[place]
    places = range(start, start + source.times) if source.is_bag else [place]
    faces = source.faces
    traits: list[Sequence[object]] = []
    for clause in shapes.clauses(*question.terms):
        needed = measures(clause)
        for measure in needed:
            if isinstance(measure, Count):
                traits.append([face in measure.faces for face in faces])
            elif not isinstance(measure, Shown):
                traits.append(faces)
            elif measure.place in places:
                traits.append(clause.column({measure: faces}) if len(needed) == 1 else faces)
    singles = [Kind("", [face], source.ways[face]) for face in faces]
    return merged(singles, list(zip(*traits, strict=True)) or [()] * len(faces), words.spelled)


def merged(
    kinds: Sequence[Kind], traits: Sequence[object], spell: Callable[[Face], str] = words.face
) -> list[Kind]:
    """Those with the same trait become one. A "not six" or an "anything else" comes last."""
    alike = defaultdict[object, list[Kind]](list)
    for kind, trait in zip(kinds, traits, strict=True):
        alike[trait].append(kind)
    groups = [
        Kind("", [face for one in same for face in one.faces], sum(one.ways for one in same))
        for same in alike.values()
    ]
    every = [face for kind in kinds for face in kind.faces]
    rest = max(reversed(groups), key=lambda group: len(group.faces))
    others = [
        one._replace(name=words.name_of(one.faces, every)) for one in groups if one is not rest
    ]
    if len(rest.faces) > 1 and not others:
        return [rest._replace(name=trc("a branch", "anything"))]
    if len(rest.faces) > 1 and len(others) == 1 and len(others[0].faces) == 1:
        name = spell(others[0].faces[0])
        return [others[0]._replace(name=name), rest._replace(name=_denied(name))]
    if len(rest.faces) > _FEW and sum(len(one.faces) == len(rest.faces) for one in groups) == 1:
        return [*others, rest._replace(name=trc("a branch", "anything else"))]
    return [one._replace(name=words.name_of(one.faces, every)) for one in groups]


def _denied(name: str) -> str:
    # Translators: a branch of a tree, as in "not six" or "not red".
    return tr("not {face}", face=name)
