"""Marks after a lesson is tailored. A student who has finished may never open it again."""

from collections import defaultdict

import sqlalchemy as sa

from oddice.course.entries import with_marks
from oddice.course.gradebook import tailored_mark
from oddice.course.tailoring import Tailoring
from oddice.rooms.schema import entries, students
from oddice.rooms.store import Caller
from oddice.rooms.work import Entry

_OF_LESSON = entries.c.lesson == sa.bindparam("name")
_WORK = (
    sa.select(entries.c.student, *(entries.c[name] for name in Entry._fields))
    .join(students)
    .where(students.c.room == sa.bindparam("code"), _OF_LESSON)
)
_CHANGE = entries.update().where(
    entries.c.student == sa.bindparam("whose"), _OF_LESSON, entries.c.kind == "step"
)


def recount(caller: Caller, tailoring: Tailoring) -> None:
    name = str(tailoring.lesson)
    places: dict[int, Entry] = {}
    outcomes = defaultdict[int, dict[str, str]](dict)
    for student, *fields in caller.db.execute(_WORK, {"code": caller.code, "name": name}):
        entry = Entry(*fields)
        if entry.kind == "step":
            places[student] = entry
        elif entry.kind == "answer":
            outcomes[student][entry.label] = entry.outcome
    for student, place in places.items():
        score, out_of, _ = tailored_mark(tailoring, outcomes[student])
        more = with_marks(place, (score, out_of)).more
        caller.db.execute(_CHANGE, {"whose": student, "name": name, "more": more})
