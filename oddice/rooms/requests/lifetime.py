"""A room's beginning, its name, how long it lasts, and its end."""

import secrets
import unicodedata
from collections.abc import Mapping
from typing import Any

from oddice.base.errors import InvalidInput, quote
from oddice.base.messages import tr
from oddice.rooms import limits
from oddice.rooms.checks import check_text
from oddice.rooms.database import moving
from oddice.rooms.database.schema import rooms
from oddice.rooms.database.store import Caller, Store, digest, free_code
from oddice.rooms.limits import DAY
from oddice.rooms.protocol import SETTINGS, Answer, Request, unknown


def answer(caller: Caller, request: Request) -> Answer:
    match request.method, request.subject:
        case "DELETE", "":
            return Answer(delete_room(caller), changed_urgently={SETTINGS})
        case "PATCH", "life":
            return Answer(change_life(caller, request.body), changed_urgently={SETTINGS})
        case "GET", "file" if request.item.isdecimal():
            return Answer(moving.work_of(caller, int(request.item)))
        case "GET", "file" if not request.item:
            return Answer(moving.head(caller))
    raise unknown()


def open_room(store: Store, lesson: Any, days: Any = limits.DAYS, name: Any = "") -> dict[str, str]:
    key = secrets.token_urlsafe(24)
    lesson = check_text(lesson, tr("The lesson"), limits.LESSON_NAME)
    room = {
        "key_hash": digest(key),
        "settings": {"lesson": lesson, "link_kept": False},
        "expires": store.now() + _checked_days(days) * DAY,
        "name": _checked_name(name),
    }
    with store.transaction() as db:
        code = free_code(db, store.now())
        db.execute(rooms.insert().values(code=code, **room))
    return {"code": code, "key": key}


def change_life(caller: Caller, asked: Mapping[str, Any]) -> dict[str, Any]:
    """`days` count from now, and never bring the room's end nearer. They open a closed room."""
    caller.must_teach()
    changed = {"name": _checked_name(asked.get("name", caller.name)), "expires": caller.expires}
    if "days" in asked:
        changed["expires"] = max(caller.expires, caller.now + _checked_days(asked["days"]) * DAY)
        changed["found_closed"] = None
    caller.db.execute(rooms.update().where(rooms.c.code == caller.code).values(changed))
    return changed


def delete_room(caller: Caller) -> dict[str, Any]:
    caller.must_teach()
    caller.db.execute(rooms.delete().where(rooms.c.code == caller.code))
    caller.db.info["erased"] = True
    return {}


def _checked_days(days: Any) -> int:
    if type(days) is not int or not 1 <= days <= limits.MOST_DAYS:
        raise InvalidInput(
            tr(
                "A room lasts a whole number of days from 1 to {most}, not {days}.",
                most=limits.MOST_DAYS,
                days=quote(days),
            )
        )
    return days


def _checked_name(name: Any) -> str:
    if (
        isinstance(name, str)
        and len(tidy := " ".join(name.split())) <= limits.ROOM_NAME
        and not any(unicodedata.category(letter) in ("Cc", "Cs") for letter in tidy)
    ):
        return tidy
    raise InvalidInput(
        tr("A room’s name is plain text of at most {most} characters.", most=limits.ROOM_NAME)
    )
