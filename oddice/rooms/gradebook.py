"""Who has got how far, and with what marks. All of it is for the teacher alone."""

from typing import Any

import sqlalchemy as sa

from oddice.course.handins import HandIn
from oddice.errors import InvalidInput
from oddice.rooms import limits, marking, queries, quick, tournaments
from oddice.rooms.answers import LOBBY, POOL, SETTINGS, WORK, Answer, Request, unknown
from oddice.rooms.limits import Refused
from oddice.rooms.schema import entries, hand_ins, students
from oddice.rooms.store import Caller
from oddice.rooms.work import LONGEST_LABEL, Entry, check_text
from oddice.text.messages import tr

HAND_INS = "hand-ins"
MOST_HAND_INS = 40
"""For each student."""
LARGEST_HAND_IN = 50_000

_FIELDS = [entries.c[name] for name in Entry._fields]
_STUDENT: sa.BindParameter[int] = sa.bindparam("who")


def _everyones(table: sa.Table, *columns: Any) -> sa.Select[Any]:
    in_room = students.c.room == sa.bindparam("code")
    return sa.select(*columns).select_from(table.join(students)).where(in_room)


_OF_LESSON = _everyones(entries, entries.c.student, entries.c.saved, *_FIELDS).where(
    entries.c.lesson == sa.bindparam("lesson"),
    sa.or_(*(entries.c.kind == kind for kind in ("step", "prediction", "answer"))),
)
_LESSONS = _everyones(entries, entries.c.lesson).where(entries.c.lesson != "").distinct()
_PLACES = _everyones(entries, entries.c.student, entries.c.lesson, entries.c.more).where(
    entries.c.kind == "step"
)
_step = entries.alias("step")
_HAS_ITS_MARKS = sa.exists().where(
    _step.c.student == entries.c.student,
    _step.c.lesson == entries.c.lesson,
    _step.c.kind == "step",
    _step.c.more != "",
)
_UNCOUNTED = _everyones(
    entries, *(entries.c[name] for name in ("student", "lesson", "label", "outcome"))
).where(entries.c.kind == "answer", ~_HAS_ITS_MARKS)
_HOMEWORK = _everyones(
    hand_ins, *(hand_ins.c[name] for name in ("student", "lesson", "title", "score", "out_of"))
)
_OWN_GAMES = _everyones(entries, entries.c.student, *_FIELDS).where(entries.c.kind == "game")
_SEAT = sa.select(students.c.id).where(
    students.c.room == sa.bindparam("code"), students.c.id == _STUDENT
)
_ENTRIES_OF = sa.select(*_FIELDS).where(entries.c.student == _STUDENT)
_HAND_INS_OF = hand_ins.select().where(hand_ins.c.student == _STUDENT)
_DROP = hand_ins.delete().where(
    hand_ins.c.student == _STUDENT, hand_ins.c.lesson == sa.bindparam("name")
)
_ADD = hand_ins.insert()


def answer(caller: Caller, request: Request) -> Answer:
    caller.must_teach()
    match request.method, request.subject, request.item:
        case "GET", "grid", "":
            return Answer(grid(caller), read={SETTINGS, LOBBY, POOL, WORK})
        case "GET", "gradebook", "":
            return Answer(marks(caller), read={SETTINGS, LOBBY, WORK, HAND_INS})
        case "GET", "gradebook", "games":
            return Answer(games(caller))
        case "GET", "gradebook", seat:
            return Answer(work_of(caller, _seat(caller, seat)))
        case "POST", "hand-ins", seat:
            return Answer(hand_in(caller, _seat(caller, seat), request.body), changed={HAND_INS})
        case "PATCH", "hand-ins", seat:
            lesson = check_text(request.body.get("remove"), tr("A lesson"), LONGEST_LABEL)
            caller.db.execute(_DROP, {"who": _seat(caller, seat), "name": lesson})
            caller.db.info["erased"] = True
            return Answer({}, changed={HAND_INS})
    raise unknown()


def grid(caller: Caller) -> dict[str, Any]:
    """The work on the room's present lesson, and no other."""
    lesson = caller.settings["lesson"]
    db, room = caller.db, {"code": caller.code}
    found = quick.run(db, _OF_LESSON, room | {"lesson": lesson})
    return {
        "now": caller.now,
        "settings": caller.settings,
        "lessons": sorted(name for (name,) in quick.run(db, _LESSONS, room)),
        "entries": [list(row) for row in found],
        "counts": [list(row) for row in quick.run(db, queries.COUNTS, room)],
    }


def marks(caller: Caller) -> dict[str, Any]:
    """A row for each student and lesson. Answers come too only where no such row has the marks."""
    return {
        "places": [list(row) for row in caller.rows(_PLACES)],
        "answers": [list(row) for row in caller.rows(_UNCOUNTED)],
        "homework": [list(row) for row in caller.rows(_HOMEWORK)],
        "students": list(caller.roster().items()),
    }


def games(caller: Caller) -> dict[str, Any]:
    return {
        "room": [game._asdict() for game in caller.rows(queries.GAMES)],
        "own": [list(row) for row in caller.rows(_OWN_GAMES)],
        "tournaments": tournaments.results(caller),
    }


def work_of(caller: Caller, student: int) -> dict[str, Any]:
    """An export asks for one student at a time, so that other rooms needn't wait for it."""
    return {
        "entries": [list(row) for row in caller.db.execute(_ENTRIES_OF, {"who": student})],
        "hand_ins": [row.data for row in caller.db.execute(_HAND_INS_OF, {"who": student})],
    }


def hand_in(caller: Caller, student: int, body: dict[str, Any]) -> dict[str, Any]:
    """It replaces a different one for the same lesson only if the request says `replace`."""
    work = HandIn.parse(check_text(body.get("data"), tr("A hand-in"), LARGEST_HAND_IN))
    lesson = check_text(work.lesson, tr("Its lesson’s name"), LONGEST_LABEL)
    work = marking.remarked(caller, work)
    data = work.to_json()
    title = check_text(work.title[:LONGEST_LABEL], tr("Its title"), LONGEST_LABEL)
    if not lesson:
        raise InvalidInput(tr("It names no lesson."))
    held = {row.lesson: row for row in caller.db.execute(_HAND_INS_OF, {"who": student})}
    if (old := held.get(lesson)) and old.data != data and body.get("replace") is not True:
        return {"taken": False, "held": {"score": old.score, "out_of": old.out_of}}
    if lesson not in held and len(held) >= MOST_HAND_INS:
        words = tr("A room keeps up to {n} hand-ins for each student.", n=MOST_HAND_INS)
        raise Refused(words, limits.CONFLICT)
    caller.db.execute(_DROP, {"who": student, "name": lesson})
    summary = {"title": title, "score": work.score, "out_of": len(work.marked)}
    caller.db.execute(_ADD, {"student": student, "lesson": lesson, "data": data} | summary)
    return {"taken": True}


def _seat(caller: Caller, item: str) -> int:
    student = int(item) if item.isdecimal() and len(item) <= 9 else 0
    if not caller.db.scalar(_SEAT, {"code": caller.code, "who": student}):
        raise Refused(tr("That student is not in this room any more."), limits.NO_ROOM)
    return student
