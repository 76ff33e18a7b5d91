"""A room's beginning and its end."""

import secrets
from typing import Any

import sqlalchemy as sa

from oddice.rooms import limits
from oddice.rooms.answers import SETTINGS, Answer, Request, unknown
from oddice.rooms.limits import Refused
from oddice.rooms.schema import rooms
from oddice.rooms.store import Caller, Store, digest, new_code
from oddice.rooms.work import check_text


def answer(caller: Caller, request: Request) -> Answer:
    match request.method, request.subject:
        case "DELETE", "":
            return Answer(delete_room(caller), changed_urgently={SETTINGS})
    raise unknown()


def open_room(store: Store, lesson: Any) -> dict[str, str]:
    settings, key = {"lesson": check_text(lesson, "The lesson", 100)}, secrets.token_urlsafe(24)
    with store.transaction() as db:
        taken = set(db.scalars(sa.select(rooms.c.code)))
        if len(taken) >= limits.ROOMS:
            raise Refused(f"This server holds {limits.ROOMS} rooms, its limit.", limits.TOO_MANY)
        code = new_code()
        while code in taken:
            code = new_code()
        expires = int(store.now()) + limits.DAYS * 86_400
        db.execute(
            rooms.insert().values(
                code=code, key_hash=digest(key), settings=settings, expires=expires
            )
        )
    return {"code": code, "key": key}


def delete_room(caller: Caller) -> dict[str, Any]:
    caller.must_teach()
    caller.db.execute(rooms.delete().where(rooms.c.code == caller.code))
    caller.db.info["erased"] = True
    return {}
