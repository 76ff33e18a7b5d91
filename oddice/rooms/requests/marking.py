"""The room's own verdict on each try at one of the course's questions, or of its teacher's.

Every try that gets a verdict is counted, and none is ever taken back, so a script learns no more
than a page does.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import sqlalchemy as sa

from oddice.base.errors import InvalidInput
from oddice.base.messages import tr
from oddice.course.migrations.first_marks import was_right
from oddice.course.questions import Marking
from oddice.course.tailoring import Tailoring, unpacked
from oddice.course.work.log import Log
from oddice.course.work.outline import Slot, outline
from oddice.course.work.records import EXPERIMENTS, PRACTICE, Record, after
from oddice.course.work.steps import course_number, linked
from oddice.course.work.tries import Tries
from oddice.rooms.database.logs import HeldLog
from oddice.rooms.database.schema import tailorings
from oddice.rooms.database.store import Caller
from oddice.rooms.exams import name_in
from oddice.rooms.requests.exam_sitting import ExamMarker
from oddice.rooms.requests.experimenting import ExperimentMarker
from oddice.rooms.requests.practice_marking import PracticeMarker

_TAILORING = sa.select(tailorings.c.data).where(
    tailorings.c.room == sa.bindparam("code"), tailorings.c.lesson == sa.bindparam("name")
)


def in_room(caller: Caller, number: int) -> Tailoring:
    """The room's version of one of the course's lessons."""
    found = caller.settings["times_tailored"] and caller.rows(_TAILORING, name=str(number))
    return unpacked(found[0][0]) if found else Tailoring(number)


@lru_cache(maxsize=64)
def _questions(tailoring: Tailoring) -> dict[str, Slot]:
    """Those of left-out steps too, which may be put back."""
    steps = outline(Tailoring(tailoring.lesson, questions=tailoring.questions))
    return {slot.key: slot for step in steps for slot in step.questions}


def marker_for(
    caller: Caller, held: HeldLog, new: Sequence[Record]
) -> "Marker | PracticeMarker | ExamMarker | ExperimentMarker":
    if held.subject == EXPERIMENTS:
        return ExperimentMarker(caller)
    if name_in(held.subject):
        return ExamMarker(caller, held, new)
    return PracticeMarker(held, new) if held.subject == PRACTICE else Marker(caller, held, new)


class Marker:
    """For the `new` records of one log. A notebook's own questions keep their page's verdicts."""

    def __init__(self, caller: Caller, held: HeldLog, new: Sequence[Record]) -> None:
        self._caller, self._held = caller, held
        number, self._tailoring = course_number(held.subject), None
        if number and not held.subject.version:
            self._tailoring = in_room(caller, number)
        elif number and new:
            self._tailoring = linked(
                Log(held.owner, held.subject, [*held.read("link").records, *new])
            )
            if self._tailoring is None:
                raise InvalidInput(tr("That is not work that a room takes."))

    @cached_property
    def _earlier(self) -> Log:
        return self._held.read("hint", "try", "solution")

    def vouched(self, record: Record, is_handed_in: bool = False) -> Record:
        """Raises `InvalidInput` if a page sends a try that it could not read, and nor can the room.

        A mark that was `kept` from other rules stands only in a file that the teacher has added.
        """
        if record.kind != "try" or self._tailoring is None:
            return record
        data = {name: one for name, one in record.data.items() if name not in ("right", "kept")}
        if not (slot := _questions(self._tailoring).get(record.step)):
            # A hand-in may be of a link that it doesn't hold, whose questions only its page knew.
            is_withdrawn = record.step.startswith("own-") and not is_handed_in
            return record._replace(data=data) if is_withdrawn else record
        question = slot.version(data["variant"])
        is_written = question.marking is Marking.BY_TEACHER
        try:
            right = question.verdict_on(data).right
        except InvalidInput:
            if "right" not in record.data and not is_written and not is_handed_in:
                raise
            right = False
        if is_handed_in and record.data.get("kept"):
            right = right or was_right(question, data.get("text", ""))
            data |= {"kept": True} if right else {}
        if not is_written:
            data["right"] = right
        if (right or is_written) and not is_handed_in:
            # Whatever a page says of its time, it comes after the tries that the room has had.
            record = record._replace(time=after(record.time, self._earlier.at(record.step)[-1:]))
        return record._replace(data=data)

    def told(self) -> dict[str, dict[str, str]]:
        """Of each of the teacher's own questions, just what the student has earned the sight of."""
        if not self._tailoring or self._held.subject.version:
            return {}
        if self._caller.settings["hints_locked"] or not self._tailoring.typed:
            return {}
        log, told = self._held.read("hint", "try", "solution"), {}
        for own in self._tailoring.typed:
            tries = Tries.of(own.kind, log.at(own.id))
            if tries.is_finished:
                question = own.asked()
                told[own.id] = {"answer": question.key, "solution": question.solution}
            elif tries.hint:
                told[own.id] = {"hint": own.asked().hint}
        return told
