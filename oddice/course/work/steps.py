"""The steps of the lesson that a log is about, and where its student is among them."""

from collections.abc import Mapping, Sequence
from typing import Any

from oddice.base.errors import InvalidInput
from oddice.course import number_of
from oddice.course.steps import check_title
from oddice.course.tailoring import Tailoring, unpacked
from oddice.course.work.log import Log
from oddice.course.work.outline import Heading, Slot, outline, own_title
from oddice.course.work.records import BY_HAND, Record, Subject


def course_number(subject: Subject) -> int | None:
    """None unless it is a version of one of the course's lessons."""
    return None if subject.version == BY_HAND else number_of(subject.lesson)


def course_steps(subject: Subject) -> dict[str, Heading]:
    """By id, with none left out."""
    number = course_number(subject)
    return {step.id: step for step in outline(Tailoring(number))} if number else {}


def linked(log: Log) -> Tailoring | None:
    """The tailored link whose version the log is of."""
    for record in log.at("", "link"):
        try:
            tailoring = unpacked(record.data["tailoring"])
        except InvalidInput:
            continue
        if log.subject == (str(tailoring.lesson), tailoring.version):
            return tailoring
    return None


def steps_of(log: Log, in_room: Tailoring | None = None) -> tuple[Heading, ...]:
    """A link's version, or else the room's, or else what the page said that its steps were."""
    tailoring = linked(log) if log.subject.version else in_room
    if tailoring is not None:
        return outline(tailoring)
    course = course_steps(log.subject)
    if not (described := log.latest("outline")):
        return tuple(course.values())
    steps, own = [], 0
    for step in described.data["steps"]:
        own += not (step["id"] in course or step.keys() & {"title", "check"})
        steps.append(_described(step, course.get(step["id"]), own))
    return tuple(steps)


def _described(step: Mapping[str, Any], ours: Heading | None, own: int) -> Heading:
    """A step with no title is the course's, a closing question, or the `own`th of a teacher's."""
    extra = step.get("extra", bool(ours and ours.extra))
    marked = step.get("marked", True) and not extra
    if ours:
        # An old hand-in may have earned a mark in a step that has since become an extra.
        return ours._replace(extra=extra, marked=marked and (ours.marked or ours.extra))
    title = check_title(step["check"]) if "check" in step else step.get("title", own_title(own))
    slots = tuple(Slot(slot["key"], slot["kind"]) for slot in step.get("slots", ()))
    return Heading(step["id"], title, extra, slots, marked)


END = ""
"""The `step` of a place at the hand-in."""
HAND_IN = "hand-in"
"""What a room's `sent_to` calls that place."""


def places(records: Sequence[Record], ids: Sequence[str]) -> list[int]:
    """For each record of a place. One whose step has gone is at the step after the one before."""
    known = {id: place for place, id in enumerate([*ids, END])}
    found, last = [], -1
    for record in records:
        last = known.get(record.step, last)
        found.append(last if record.step in known else min(last + 1, len(ids)))
    return found
