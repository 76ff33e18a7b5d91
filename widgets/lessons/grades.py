"""What the teacher has made of a written answer."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from oddice.base.markup import Child, h
from oddice.base.messages import tr
from oddice.course.work.reading import Work

from ..controls.elements import note, verdict

if TYPE_CHECKING:
    from .progress import Progress


def graded(progress: Progress, key: str) -> Child:
    grade, written = progress.log.latest("grade", key), progress.log.at(key, "try")
    given = grade.data if grade else {}
    if "mark" in given and any(one.id not in given["read"] for one in written):
        return note(tr("Your teacher has yet to mark your latest answer."))
    if "mark" in given:
        is_handed_in = given["read"] and not written
        return [is_handed_in and note(tr("For the answer that you handed in:")), _marked(given)]
    waiting = tr("Your teacher has yet to mark this.")
    if given.get("comment"):
        return verdict(None, h("strong", waiting), _comment(given))
    return bool(progress.link and written) and note(waiting)


def of_hand_ins(progress: Progress) -> Child:
    """Their work is not in the seat, so its student would never come to these by themselves."""
    log = progress.log
    answers = Work(log).answers if log.of("grade") else ()
    grades = ((one.label, one.grade.data) for one in answers if one.grade)
    return [
        [note(tr("The answer that you handed in for “{title}”", title=label)), _marked(given)]
        for label, given in grades
        if "mark" in given and given["read"] and not any(id in log for id in given["read"])
    ]


def _marked(given: Mapping[str, Any]) -> Child:
    is_earned = given["mark"] > 0
    words = (
        tr("Your teacher gave this the mark.")
        if is_earned
        else tr("Your teacher gave this no mark.")
    )
    return verdict(is_earned, h("strong", words), _comment(given))


def _comment(given: Mapping[str, Any]) -> Child:
    return given["comment"] and h("p", h("bdi", given["comment"]))
