"""The teacher's changes to each lesson. Only she is given the answers to her questions."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import sqlalchemy as sa

from oddice.course.tailoring import Tailoring, for_students, unpacked
from oddice.rooms.database import counting
from oddice.rooms.database.schema import tailorings
from oddice.rooms.database.store import Caller, change_settings
from oddice.rooms.protocol import SETTINGS, Answer, Request, unknown

_IN_ROOM = tailorings.c.room == sa.bindparam("code")
_ALL = sa.select(tailorings.c.lesson, tailorings.c.data).where(_IN_ROOM)
_DROP = tailorings.delete().where(_IN_ROOM, tailorings.c.lesson == sa.bindparam("name"))
_ADD = tailorings.insert()


def answer(caller: Caller, request: Request) -> Answer:
    match request.method, request.item:
        case "GET", "":
            is_teacher = caller.student is None
            return Answer({"tailorings": packed(caller)} if is_teacher else _sealed(caller))
        case "POST", "":
            _keep(caller, request.body)
            return Answer({}, changed_urgently={SETTINGS})
    raise unknown()


def packed(caller: Caller) -> dict[str, str]:
    return {row.lesson: row.data for row in caller.rows(_ALL)}


def _sealed(caller: Caller) -> dict[str, Any]:
    every = {name: unpacked(text) for name, text in packed(caller).items()}
    return {
        "tailorings": {name: replace(one, questions=()).packed() for name, one in every.items()},
        "sealed": {name: [*map(for_students, one.questions)] for name, one in every.items()},
    }


def _keep(caller: Caller, body: Mapping[str, Any]) -> None:
    """A hold counts steps, so a new `hold` comes with the change that moves them."""
    caller.must_teach()
    tailoring = Tailoring.unpack(body.get("tailoring"))
    name = str(tailoring.lesson)
    caller.db.execute(_DROP, {"code": caller.code, "name": name})
    if tailoring:
        caller.db.execute(_ADD, {"room": caller.code, "lesson": name, "data": tailoring.packed()})
        counting.count_link(caller, tailoring.version)
    hold = body.get("hold", caller.settings["hold"])
    change_settings(caller, {"times_tailored": caller.settings["times_tailored"] + 1, "hold": hold})
