"""The records from which a class's marks are worked out. All of it is for the teacher alone."""

from collections.abc import Mapping
from typing import Any

import sqlalchemy as sa

from oddice.base.errors import InvalidInput
from oddice.base.messages import tr
from oddice.course.batches import BATCHES
from oddice.course.work.records import LONGEST_NAME, Subject, is_a_name
from oddice.rooms import limits, tournaments
from oddice.rooms.checks import check_text
from oddice.rooms.database import counting, queries
from oddice.rooms.database.logs import HeldLog, Selection
from oddice.rooms.database.schema import records
from oddice.rooms.database.store import Caller
from oddice.rooms.protocol import LOBBY, POOL, SETTINGS, WORK, Answer, Request, unknown, work_topic
from oddice.rooms.requests import hand_ins, roster, tailorings

_FOR_MARKS = ("name", "link", "outline", "prediction", "asked", "hint", "try", "solution", "grade")
_FOR_EXPORTS = (*_FOR_MARKS, "place", *BATCHES, "taken_back", "sample", "result")
_MARKS = Selection(_FOR_MARKS, records.c.lesson > "")
_ONE_STUDENTS = Selection(_FOR_EXPORTS, records.c.student == sa.bindparam("who"))
_RESULTS = Selection(("result",))


def answer(caller: Caller, request: Request) -> Answer:
    caller.must_teach()
    match request.method, request.subject, request.item:
        case "GET", "marks", after:
            reply = _MARKS.since(caller, after) | _class(caller)
            return Answer(reply, read={SETTINGS, LOBBY, WORK})
        case "PATCH", "marks", "":
            subject, counts = _subject(request.body), request.body.get("counts") is True
            counting.switch(caller, subject, counts)
            return Answer({}, changed={WORK})
        case "GET", "gradebook", "":
            return Answer(_class(caller))
        case "GET", "gradebook", "games":
            return Answer(_games(caller))
        case "GET", "gradebook", seat:
            return Answer(_ONE_STUDENTS.since(caller, "", who=roster.find(caller, seat).id))
        case "POST", "grades", seat:
            student = roster.find(caller, seat)
            _grade(caller, student, request.body)
            return Answer({}, changed={WORK, work_topic(student.id)})
        case "POST", "hand-ins", seat:
            who = roster.find(caller, seat).id
            reply = hand_ins.add(caller, who, request.body)
            return Answer(reply, changed={WORK, POOL, work_topic(who)})
        case "PATCH", "hand-ins", seat:
            who = roster.find(caller, seat).id
            hand_ins.remove(caller, who, request.body)
            return Answer({}, changed={WORK, work_topic(who)})
    raise unknown()


def _class(caller: Caller) -> dict[str, Any]:
    return {
        "students": [[row.id, row.nickname, row.owner] for row in caller.rows(queries.STUDENTS)],
        "lesson": caller.settings["lesson"],
        "tailorings": tailorings.packed(caller),
        "links": counting.stored(caller),
    }


def _games(caller: Caller) -> dict[str, Any]:
    return _RESULTS.since(caller, "") | {
        "room": [game._asdict() for game in caller.rows(queries.GAMES)],
        "tournaments": tournaments.results(caller),
    }


def _subject(body: Mapping[str, Any]) -> Subject:
    match body.get("subject"):
        case [lesson, version] if lesson and is_a_name(lesson) and is_a_name(version):
            return Subject(lesson, version)
    raise InvalidInput(tr("That is not work that a room takes."))


def _grade(caller: Caller, student: sa.Row[Any], body: Mapping[str, Any]) -> None:
    """What the body leaves out stays as it is, and a `mark` of None takes the mark back.

    `read` has the ids of the written answers that the teacher had before her.
    """
    if body.get("mark") not in (0, 1, None):
        raise InvalidInput(tr("A written answer gets 1 mark or none."))
    check_text(body.get("comment", ""), tr("A comment"), limits.TEXT)
    step = check_text(body.get("step"), tr("A label"), LONGEST_NAME)
    held = HeldLog(caller, student.id, student.owner, _subject(body))
    log = held.read("grade")
    before = latest.data if (latest := log.latest("grade", step)) else hand_ins.UNGRADED
    given = {name: body.get(name, before.get(name)) for name in ("mark", "comment", "read")}
    data = {name: value for name, value in given.items() if value is not None}
    if data != before:
        held.add([log.add("grade", step, **data)])
