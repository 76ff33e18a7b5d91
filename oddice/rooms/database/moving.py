"""Moving a room: its rows out of one database, and into another under new ids."""

import secrets
from typing import Any

import sqlalchemy as sa

from oddice.base.messages import tr
from oddice.rooms import limits
from oddice.rooms.database import counting, schema
from oddice.rooms.database.queries import IS_WHOLE
from oddice.rooms.database.schema import games, rooms, students, tournaments
from oddice.rooms.database.store import Caller, Store, digest, free_code
from oddice.rooms.limits import DAY
from oddice.rooms.room_file import Row, damaged

OF_THE_ROOM = students, schema.tailorings, tournaments, schema.exams
OF_A_STUDENT = schema.devices, schema.rolls, schema.records, schema.bouts, schema.sittings, games
_NUMBER = schema.records.c.number
_SECONDS_TO_ARRIVE = 3600


def filed_columns(table: sa.Table) -> list[sa.Column[Any]]:
    """A file holds one room, and never its key."""
    if table is rooms:
        return [rooms.c.code, rooms.c.name, rooms.c.settings, rooms.c.expires, rooms.c.links]
    return [column for column in table.c if column.name != "room" and column is not _NUMBER]


def _rows_of(table: sa.Table) -> sa.Select[Any]:
    query = sa.select(*filed_columns(table)).order_by(*table.primary_key)
    if "room" in table.c:
        query = query.where(table.c.room == sa.bindparam("code"))
    if table in OF_A_STUDENT:
        owner = games.c.seats[0].as_integer() if table is games else table.c.student
        query = query.where(owner == sa.bindparam("student"))
    return query


_ROWS = {table: _rows_of(table) for table in (*OF_THE_ROOM, *OF_A_STUDENT)}


def _tables(caller: Caller, tables: tuple[sa.Table, ...], student: int = 0) -> dict[str, list[Row]]:
    asked = {"code": caller.code, "student": student}
    return {
        table.name: [dict(row) for row in caller.db.execute(_ROWS[table], asked).mappings()]
        for table in tables
    }


def head(caller: Caller) -> dict[str, Any]:
    """The room, and the rows that a student's rows may refer to."""
    caller.must_teach()
    room = {"code": caller.code, "name": caller.name, "expires": caller.expires}
    room |= {"settings": caller.settings, "links": counting.stored(caller)}
    return {"room": room, "tables": _tables(caller, OF_THE_ROOM)}


def work_of(caller: Caller, student: int) -> dict[str, Any]:
    caller.must_teach()
    return {"tables": _tables(caller, OF_A_STUDENT, student) if student in caller.roster() else {}}


class Arrival:
    """A checked file's rows, added in many short transactions so that no class waits for them.

    Until `finish`, the room's `expires` is negative. So nobody can enter it, and if the server dies
    a later sweep deletes it. Any step may be rolled back and run again.
    """

    def __init__(self, room: Row) -> None:
        self._room, self._key, self._code = room, secrets.token_urlsafe(24), ""
        self._ids: dict[str, dict[int, int]] = {
            table.name: {} for table in (students, tournaments, schema.exams)
        }
        self._is_mine = rooms.c.key_hash == digest(self._key)

    def begin(self, store: Store) -> None:
        with store.transaction() as db:
            wanted, now = self._room["code"], store.now()
            db.execute(rooms.delete().where(rooms.c.code == wanted, ~IS_WHOLE))
            self._code = free_code(db, now, wanted)
            hidden = {"settings": {}, "expires": -(now + _SECONDS_TO_ARRIVE)}
            db.execute(rooms.insert().values(code=self._code, key_hash=digest(self._key), **hidden))

    def add(self, name: str, rows: list[Row], store: Store) -> None:
        table = schema.metadata.tables[name]
        with store.transaction() as db:
            try:
                if name not in self._ids:
                    db.execute(table.insert(), [self._renumbered(table, row) for row in rows])
                    return
                for row in rows:
                    new = self._renumbered(table, row)
                    del new["id"]
                    added: Any = db.execute(table.insert(), new).inserted_primary_key
                    self._ids[name][row["id"]] = added[0]
            except sa.exc.IntegrityError:
                raise damaged(tr("Its table {table} has a row twice.", table=name)) from None

    def _renumbered(self, table: sa.Table, row: Row) -> Row:
        new, seats = dict(row), self._ids[students.name]
        for key in table.foreign_keys:
            name, target = key.parent.name, key.column.table
            if target is rooms:
                new[name] = self._code
            elif row[name] is not None:
                new[name] = self._ids[target.name][row[name]]
        if table is games:
            new["seats"] = [seats[old] for old in row["seats"]]
            new["summary"] = row["summary"] | {"host": seats[row["summary"]["host"]]}
        return new

    def finish(self, store: Store) -> dict[str, str]:
        room, now = self._room, store.now()
        opened = {
            "name": room["name"],
            "settings": room["settings"] | {"link_kept": False},
            "links": room["links"],
            "expires": min(
                max(room["expires"], now + limits.DAYS * DAY), now + limits.MOST_DAYS * DAY
            ),
        }
        with store.transaction() as db:
            db.execute(rooms.update().where(self._is_mine).values(opened))
        return {"code": self._code, "key": self._key}

    def abandon(self, store: Store) -> None:
        with store.transaction() as db:
            db.execute(rooms.delete().where(self._is_mine))
            db.info["erased"] = True
