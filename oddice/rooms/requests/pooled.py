"""Pooled experiments: their counts for the projector, and their records for the teacher."""

import json
from collections import defaultdict
from typing import Any

import sqlalchemy as sa

from oddice.base.errors import InvalidInput
from oddice.base.messages import tr
from oddice.course.counts import Counts, of_the_majority
from oddice.course.work.records import Record, is_a_name
from oddice.rooms.database.schema import records, students
from oddice.rooms.database.store import Caller
from oddice.rooms.protocol import Answer, Request

_OF_SEATS = (
    students.c.room == sa.bindparam("code"),
    records.c.student == students.c.id,
    records.c.owner == students.c.owner,
)
_POOLED = *_OF_SEATS, records.c.kind == "pooled"
_LAST = (
    sa.select(sa.func.max(records.c.number))
    .where(*_POOLED, records.c.lesson == sa.bindparam("lesson"))
    .group_by(records.c.student, records.c.step)
)
_LATEST = sa.select(records.c.step, records.c.data).where(
    records.c.number.in_(_LAST.correlate(None))
)
_AS_MET = (
    sa.select(records.c.step)
    .where(*_OF_SEATS, records.c.lesson == sa.bindparam("lesson"))
    .where((records.c.kind == "batch") | (records.c.kind == "pooled"))
    .group_by(records.c.step)
    .order_by(sa.func.min(records.c.number))
)
_STEPS = sa.select(records.c.step).where(*_POOLED).distinct().order_by(records.c.step)
_AT_STEP = (
    sa.select(students.c.nickname, *(records.c[name] for name in Record._fields))
    .where(*_OF_SEATS, records.c.step == sa.bindparam("step"))
    .order_by(students.c.id)
)


def answer(caller: Caller, request: Request) -> Answer:
    caller.must_teach()
    if not is_a_name(step := request.body.get("step")):
        raise InvalidInput(tr("A room can't do that."))
    return Answer(
        {
            "lesson": caller.settings["lesson"],
            "steps": [one for (one,) in caller.rows(_STEPS)],
            "records": [list(row) for row in caller.rows(_AT_STEP, step=step)],
        }
    )


def class_counts(caller: Caller) -> dict[str, Counts]:
    """By step, in the order that the class came to them in the room's lesson."""
    each = defaultdict[str, list[dict[str, Any]]](list)
    for step, data in caller.rows(_LATEST, lesson=caller.settings["lesson"]):
        each[step].append(json.loads(data))
    if not each:
        return {}
    steps = [step for (step,) in caller.rows(_AS_MET, lesson=caller.settings["lesson"])]
    return {step: counts for step in steps if (counts := of_the_majority(each[step])).total}
