"""What a student is told of the practice that their teacher has set."""

from collections.abc import Mapping
from typing import Any

from oddice.base.markup import Child, h
from oddice.base.messages import tr
from oddice.practice.work.assignments import FOR_NOW, HOMEWORK, Assignment, Progress

from ..controls.elements import note


def assignments(settings: Mapping[str, Any]) -> dict[str, Assignment]:
    """By setting, the more pressing first."""
    found = {name: Assignment.in_room(settings, name) for name in (FOR_NOW, HOMEWORK)}
    return {name: one for name, one in found.items() if one}


def told(name: str, assignment: Assignment, progress: Progress) -> Child:
    if name == FOR_NOW:
        heading = tr("Your class is practising: {skills}", skills=assignment.title)
    else:
        heading = tr("Homework: {skills}", skills=assignment.title)
    level = assignment.level and [assignment.level_in_words, " · "]
    return h("div", h("h3", heading), note(level, how_far(progress)))


def how_far(progress: Progress) -> Child:
    answered, out_of, marks, left = progress
    if left:
        return tr("{some} of {n} answered", some=answered, n=out_of)
    return ["✓ ", tr("Done, with {marks} of {n} marks.", marks=marks, n=out_of)]
