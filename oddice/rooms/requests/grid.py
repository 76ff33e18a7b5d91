"""The class's work on the room's present lesson, for the teacher alone."""

import json

import sqlalchemy as sa

from oddice.course import number_of
from oddice.rooms.database import queries
from oddice.rooms.database.logs import Selection
from oddice.rooms.database.schema import records, students
from oddice.rooms.database.store import Caller
from oddice.rooms.protocol import LOBBY, POOL, SETTINGS, WORK, Answer, Request

_OF_LESSON = Selection(
    ("outline", "place", "prediction", "hint", "try", "solution", "grade"),
    records.c.lesson == sa.bindparam("lesson"),
    records.c.version == "",
    records.c.owner == students.c.owner,
)
_ELSEWHERE = (
    sa.select(records.c.student, sa.func.max(records.c.saved))
    .join(students)
    .where(
        students.c.room == sa.bindparam("code"),
        records.c.lesson == sa.bindparam("lesson"),
        records.c.lesson > "",
        records.c.version > "",
        records.c.owner == students.c.owner,
        records.c.kind != "grade",
    )
    .group_by(records.c.student)
)
"""When each student last worked on another version of the lesson."""
_LATEST_OUTLINES = (
    sa.select(sa.func.max(records.c.number))
    .join(students)
    .where(students.c.room == sa.bindparam("code"), records.c.kind == "outline")
    .group_by(records.c.lesson)
)
_OUTLINES = sa.select(records.c.lesson, records.c.data).where(
    records.c.number.in_(_LATEST_OUTLINES.correlate(None))
)


def answer(caller: Caller, request: Request) -> Answer:
    caller.must_teach()
    lesson = caller.settings["lesson"]
    reply = _OF_LESSON.since(caller, request.item, lesson=lesson) | {
        "of": lesson,
        "now": caller.now,
        "settings": caller.settings,
        "lessons": _own_titles(caller),
        "elsewhere": [list(row) for row in caller.rows(_ELSEWHERE, lesson=lesson)],
        "counts": [list(row) for row in caller.rows(queries.COUNTS)],
    }
    return Answer(reply, read={SETTINGS, LOBBY, POOL, WORK})


def _own_titles(caller: Caller) -> dict[str, str]:
    """Of the teacher's own lessons that have work here, by name."""
    return {
        name: json.loads(data).get("title", "").strip() or name
        for name, data in sorted(caller.rows(_OUTLINES))
        if name and not number_of(name)
    }
