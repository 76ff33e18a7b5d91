"""What only a server's host may do: list its rooms, and replace a lost private link."""

import secrets
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from oddice.base.errors import quote
from oddice.base.messages import tr
from oddice.rooms import limits
from oddice.rooms.database.queries import IS_WHOLE
from oddice.rooms.database.schema import rooms, students
from oddice.rooms.database.store import Store, change_settings, digest
from oddice.rooms.limits import Refused

_SIZE = sa.select(sa.func.count()).where(students.c.room == rooms.c.code).scalar_subquery()
_ROOMS = (
    sa.select(rooms.c.code, rooms.c.name, _SIZE, rooms.c.expires)
    .where(IS_WHOLE)
    .order_by(rooms.c.name == "", sa.func.lower(rooms.c.name), rooms.c.code)
)
_NEW_KEY = (
    rooms.update()
    .where(rooms.c.code == sa.bindparam("room"), IS_WHOLE)
    .values(key_hash=sa.bindparam("hashed"))
)


class Listed(NamedTuple):
    code: str
    name: str
    students: int
    last_day: date
    is_closed: bool


def every_room(store: Store) -> list[Listed]:
    with store.transaction() as db:
        rows = db.execute(_ROOMS).all()
    return [
        Listed(code, name, size, date.fromtimestamp(end), end <= store.now())
        for code, name, size, end in rows
    ]


def new_private_link(store: Store, code: str) -> str:
    """From the home page's address on. Only a key's hash is kept, so the old one can't be shown."""
    code, key = code.strip().upper(), secrets.token_urlsafe(24)
    change = {"room": code, "hashed": digest(key)}
    with store.transaction() as db:
        if not (code.isalnum() and db.execute(_NEW_KEY, change).rowcount):
            raise Refused(tr("No room has the code {code}.", code=quote(code)), limits.NO_ROOM)
        with store.caller(code, key) as teacher:
            change_settings(teacher, {"link_kept": False})
    return f"room/teach#{code}.{key}"
