"""The steps from each version of the rooms' database to the next.

They spell out all that they need, so that no later change to the schema changes them.
"""

import json
import secrets
import time
from collections.abc import Callable
from typing import Any

import sqlalchemy as sa

from oddice.course.migrations.draft import unless_damaged
from oddice.rooms.migrations.seats import TABLES, OldRoom, summary_of
from oddice.rooms.migrations.tournaments import with_its_clock, with_played

_STUDENT = "student INTEGER NOT NULL REFERENCES students (id) ON DELETE CASCADE"
_ROOM = "room TEXT NOT NULL REFERENCES rooms (code) ON DELETE CASCADE"
_OF_A_RECORD = ("id", "owner", "lesson", "version", "step", "kind", "time", "data")
_ADD_RECORD = sa.table("records", *map(sa.column, ("student", *_OF_A_RECORD, "saved"))).insert()
_GAMES = "SELECT id, save, CAST(summary AS TEXT) AS summary FROM games WHERE room = :code"
_SET_OWNER = sa.text("UPDATE students SET owner = :owner WHERE id = :id")
_ODICEYS = "SELECT id, CAST(state AS TEXT) AS state FROM tournaments WHERE kind = 'odicey'"
_BOUTS = """SELECT tournament, round, student, CAST(summary AS TEXT) AS summary FROM bouts
    WHERE tournament = :id"""


def _setting(table: str, columns: str, keys: str) -> sa.TextClause:
    """An update of these JSON `columns`, in the row with these `keys`."""
    changes, where = ([f"{name} = :{name}" for name in names.split()] for names in (columns, keys))
    update = sa.text(f"UPDATE {table} SET {', '.join(changes)} WHERE {' AND '.join(where)}")
    return update.bindparams(*(sa.bindparam(name, type_=sa.JSON) for name in columns.split()))


_SET_ROOM = _setting("rooms", "settings links", "code")
_SET_SUMMARY = _setting("games", "summary", "room id")
_SET_STATE = _setting("tournaments", "state", "id")
_SET_BOUT = _setting("bouts", "summary", "tournament round student")


def _to_version_2(db: sa.Connection) -> None:
    is_sqlite = db.dialect.name == "sqlite"
    serial = "INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT" if is_sqlite else "SERIAL PRIMARY KEY"
    for statement in (
        "ALTER TABLE rooms ADD COLUMN name TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE rooms ADD COLUMN projector JSON NOT NULL DEFAULT '{}'",
        "ALTER TABLE students ADD COLUMN personal_code TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE entries ADD COLUMN more TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE entries ADD COLUMN saved BIGINT NOT NULL DEFAULT '0'",
        f"""CREATE TABLE devices (
            token_hash TEXT NOT NULL, {_STUDENT}, since BIGINT NOT NULL,
            PRIMARY KEY (token_hash, student))""",
        f"""CREATE TABLE copies (
            {_STUDENT}, name TEXT NOT NULL, revision INTEGER NOT NULL, data TEXT NOT NULL,
            saved BIGINT NOT NULL,
            PRIMARY KEY (student, name))""",
        f"""CREATE TABLE hand_ins (
            {_STUDENT}, lesson TEXT NOT NULL, data TEXT NOT NULL, title TEXT NOT NULL,
            score INTEGER NOT NULL, out_of INTEGER NOT NULL,
            PRIMARY KEY (student, lesson))""",
        f"""CREATE TABLE tailorings (
            {_ROOM}, lesson TEXT NOT NULL, data TEXT NOT NULL,
            PRIMARY KEY (room, lesson))""",
        f"""CREATE TABLE tournaments (
            id {serial}, {_ROOM}, kind TEXT NOT NULL, secret TEXT NOT NULL, state JSON NOT NULL)""",
        "CREATE INDEX ix_tournaments_room ON tournaments (room)",
        f"""CREATE TABLE bouts (
            tournament INTEGER NOT NULL REFERENCES tournaments (id) ON DELETE CASCADE,
            round INTEGER NOT NULL, {_STUDENT},
            rival INTEGER REFERENCES students (id) ON DELETE CASCADE,
            save TEXT NOT NULL, summary JSON NOT NULL, revision INTEGER NOT NULL,
            PRIMARY KEY (tournament, round, student))""",
    ):
        db.exec_driver_sql(statement)
    _give_personal_codes(db)


def _give_personal_codes(db: sa.Connection) -> None:
    ids, codes = db.scalars(sa.text("SELECT id FROM students")).all(), set[str]()
    while len(codes) < len(ids):
        codes.add("".join(secrets.choice("BCDFGHJKMNPQRTVWX34679") for _ in range(8)))
    if ids:
        db.execute(
            sa.text("UPDATE students SET personal_code = :code WHERE id = :id"),
            [{"id": id, "code": code} for id, code in zip(ids, codes, strict=True)],
        )


def _to_version_3(db: sa.Connection) -> None:
    db.exec_driver_sql("ALTER TABLE rooms ADD COLUMN found_closed BIGINT")


def _to_version_4(db: sa.Connection) -> None:
    is_sqlite = db.dialect.name == "sqlite"
    serial = "INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT" if is_sqlite else "BIGSERIAL PRIMARY KEY"
    for statement in (
        "ALTER TABLE rooms ADD COLUMN links JSON NOT NULL DEFAULT '[]'",
        "ALTER TABLE students ADD COLUMN owner TEXT NOT NULL DEFAULT ''",
        f"""CREATE TABLE records (
            number {serial}, {_STUDENT},
            {", ".join(f"{name} TEXT NOT NULL" for name in _OF_A_RECORD)}, saved BIGINT NOT NULL,
            UNIQUE (student, lesson, version, owner, id))""",
        "CREATE INDEX ix_records_kind ON records (student, kind, lesson)",
        # It named a step by its title, and held a copy of a student's answer.
        "UPDATE rooms SET projector = '{}'",
    ):
        db.exec_driver_sql(statement)
    for room in _rows(db, "SELECT code, CAST(settings AS TEXT) AS settings, expires FROM rooms"):
        _log_a_rooms_work(db, room)
    complete_tournaments(db)
    for table in TABLES:
        db.exec_driver_sql(f"DROP TABLE {table}")


def _rows(db: sa.Connection, query: str, **values: object) -> list[dict[str, Any]]:
    return [dict(row) for row in db.execute(sa.text(query), values).mappings()]


def _log_a_rooms_work(db: sa.Connection, row: dict[str, Any]) -> None:
    code, room = row["code"], OldRoom({}, 0, 0)
    with unless_damaged():
        room = OldRoom(json.loads(row["settings"]), row["expires"], int(time.time()))
    for one in _rows(db, "SELECT lesson, data FROM tailorings WHERE room = :code", code=code):
        room.tailorings[one["lesson"]] = one["data"]
    for seat in _rows(db, "SELECT id, token_hash FROM students WHERE room = :code", code=code):
        id, owner = seat["id"], room.owner_of(seat)
        old = {t: _rows(db, f"SELECT * FROM {t} WHERE student = :id", id=id) for t in TABLES}
        db.execute(_SET_OWNER, {"id": id, "owner": owner})
        if records := room.rows_for(id, owner, old):
            db.execute(_ADD_RECORD, records)
    for game in _rows(db, _GAMES, code=code):
        with unless_damaged():
            summary = summary_of(game | {"summary": json.loads(game["summary"])})
            db.execute(_SET_SUMMARY, {"room": code, "id": game["id"], "summary": summary})
    db.execute(_SET_ROOM, {"code": code, "settings": room.settings, "links": room.links})


def complete_tournaments(db: sa.Connection) -> None:
    for tournament in _rows(db, _ODICEYS):
        with unless_damaged():
            _complete_a_tournament(db, tournament["id"], json.loads(tournament["state"]))


def _complete_a_tournament(db: sa.Connection, id: int, state: dict[str, Any]) -> None:
    bouts = _rows(db, _BOUTS, id=id)
    for bout in bouts:
        with unless_damaged():
            bout["summary"] = with_played(json.loads(bout["summary"]))
            db.execute(_SET_BOUT, bout)
    db.execute(_SET_STATE, {"id": id, "state": with_its_clock(state, bouts)})


MIGRATIONS: list[Callable[[sa.Connection], None]] = [_to_version_2, _to_version_3, _to_version_4]
"""The first takes version 1 to 2, and so on. A released one is never changed."""
