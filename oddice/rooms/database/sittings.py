"""The tables of tests, and of each student's sitting of one."""

from typing import Any

import sqlalchemy as sa

from oddice.base.messages import tr
from oddice.rooms import limits
from oddice.rooms.database.schema import exams, records, sittings, students
from oddice.rooms.database.store import Caller
from oddice.rooms.exams import REOPENED, STARTED, Exam, Sitting, subject_of
from oddice.rooms.limits import Refused

_IN_ROOM = exams.c.room == sa.bindparam("code")
_EVERY = sa.select(*(exams.c[name] for name in Exam._fields)).where(_IN_ROOM).order_by(exams.c.id)
_NAMED = _EVERY.where(exams.c.name == sa.bindparam("name"))
# Servers that share a database take turns, so that no answer slips in after a release.
_HELD = _NAMED.with_for_update()
_OF_EXAM = sittings.c.exam == sa.bindparam("of_exam")
_OF_STUDENT = sittings.c.student == sa.bindparam("of_student")
_STANDING = sittings.c.state, sittings.c.summary
_CLASS = sa.select(sittings.c.student, *_STANDING).where(_OF_EXAM)
_OWN = sa.select(sittings.c.exam, *_STANDING).where(_OF_STUDENT)
_ONE = sa.select(*_STANDING, sittings.c.script).where(_OF_EXAM, _OF_STUDENT)
_CHANGE = sittings.update().where(_OF_EXAM, _OF_STUDENT)
_ADD = sittings.insert()
_PHASES = sa.select(exams.c.phase).where(_IN_ROOM)


def every(caller: Caller) -> list[Exam]:
    """Oldest first."""
    return [Exam(*row) for row in caller.rows(_EVERY)]


def phases(db: sa.Connection, code: str) -> set[str]:
    return set(db.scalars(_PHASES, {"code": code}))


def find(caller: Caller, name: str, to_change: bool = False) -> Exam:
    for row in caller.rows(_HELD if to_change else _NAMED, name=name):
        return Exam(*row)
    raise Refused(tr("This test has been deleted."), limits.NO_ROOM)


def add(caller: Caller, exam: Exam) -> None:
    row = exam._asdict() | {"room": caller.code}
    del row["id"]
    caller.db.execute(exams.insert(), row)


def move_to(caller: Caller, exam: Exam, phase: str) -> None:
    """It holds for everyone, so any sitting that was reopened follows the class again."""
    caller.db.execute(exams.update().where(exams.c.id == exam.id).values(phase=phase))
    reopened = sittings.c.exam == exam.id, sittings.c.state == REOPENED
    caller.db.execute(sittings.update().where(*reopened).values(state=STARTED))


def delete(caller: Caller, name: str) -> None:
    seats = sa.select(students.c.id).where(students.c.room == caller.code)
    answers = records.c.lesson == "", records.c.version == subject_of(name).version
    caller.db.execute(records.delete().where(records.c.student.in_(seats), *answers))
    caller.db.execute(exams.delete().where(exams.c.room == caller.code, exams.c.name == name))
    caller.db.info["erased"] = True


def of_class(caller: Caller, exam: Exam) -> list[list[Any]]:
    """Each is a student's id, and then the fields of a `Sitting`."""
    return [list(row) for row in caller.rows(_CLASS, of_exam=exam.id)]


def of_student(caller: Caller, student: int) -> dict[int, Sitting]:
    """By the test's id."""
    return {exam: Sitting(*rest) for exam, *rest in caller.rows(_OWN, of_student=student)}


def read(caller: Caller, exam: Exam, student: int) -> tuple[Sitting, dict[str, Any]]:
    """With its script: by number, each question as it was asked, and its answer and verdict."""
    for *standing, script in caller.rows(_ONE, of_exam=exam.id, of_student=student):
        return Sitting(*standing), script
    return Sitting(), {}


def keep(
    caller: Caller, exam: Exam, student: int, sitting: Sitting, script: dict[str, Any]
) -> None:
    row = sitting._asdict() | {"script": script}
    if not caller.db.execute(_CHANGE, row | {"of_exam": exam.id, "of_student": student}).rowcount:
        caller.db.execute(_ADD, row | {"exam": exam.id, "student": student})
