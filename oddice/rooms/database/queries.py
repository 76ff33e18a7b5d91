"""The statements that run at every click and page. Building one costs more than running it."""

from typing import Any

import sqlalchemy as sa

from oddice.rooms.database.schema import devices, games, rolls, rooms, students

_CODE: sa.BindParameter[str] = sa.bindparam("code")
_STUDENT: sa.BindParameter[int] = sa.bindparam("student")
IS_WHOLE = rooms.c.expires >= 0
"""A room that is still being restored has a negative `expires`."""
_EXISTS = rooms.c.code == _CODE, IS_WHOLE
_HASHED: sa.BindParameter[str] = sa.bindparam("hashed")
_HAS_RETURNED = students.c.id.in_(
    sa.select(devices.c.student).where(devices.c.token_hash == _HASHED)
)
_HOLDS_TOKEN = (students.c.room == rooms.c.code) & (
    (students.c.token_hash == _HASHED) | _HAS_RETURNED
)
_OF_ROOM = rooms.c.key_hash, rooms.c.settings, rooms.c.expires, rooms.c.name
_IN_ROOM = students.c.room == _CODE


def _everyones(table: sa.Table, *columns: Any) -> sa.Select[Any]:
    return sa.select(*columns).select_from(table.join(students)).where(_IN_ROOM)


ROOM = rooms.select().where(*_EXISTS)
ROOM_AND_SEAT = (
    sa.select(*_OF_ROOM, students.c.id, students.c.nickname, students.c.owner)
    .select_from(rooms.outerjoin(students, _HOLDS_TOKEN))
    .where(*_EXISTS)
)
FOUND_CLOSED = sa.select(rooms.c.found_closed).where(rooms.c.code == _CODE)
STUDENTS = students.select().where(_IN_ROOM).order_by(students.c.id)
GAMES = (
    sa.select(games.c.id, games.c.seats, games.c.summary)
    .where(games.c.room == _CODE)
    .order_by(games.c.id)
)
COUNTS = _everyones(rolls, rolls.c.student, rolls.c.result, sa.func.count()).group_by(
    rolls.c.student, rolls.c.result
)
ROLLS_OF = (
    sa.select(rolls.c.dice, rolls.c.result)
    .where(rolls.c.student == _STUDENT)
    .order_by(rolls.c.batch, rolls.c.number)
)
OTHERS_TALLY = (
    _everyones(rolls, rolls.c.dice, rolls.c.result, sa.func.count())
    .where(rolls.c.student != _STUDENT)
    .group_by(rolls.c.dice, rolls.c.result)
    .order_by(rolls.c.dice, rolls.c.result)
)

ROLLS_HELD = sa.select(sa.func.count()).where(rolls.c.student == _STUDENT)
BATCH_HELD = sa.select(rolls.c.batch).where(
    rolls.c.student == _STUDENT, rolls.c.batch == sa.bindparam("batch"), rolls.c.number == 0
)
ADD_STUDENT = students.insert()
ADD_ROLLS = rolls.insert()
