"""The steps from each version of the rooms' database to the next.

They spell out all that they need, so that no later change to the schema changes them.
"""

import secrets
from collections.abc import Callable

import sqlalchemy as sa

_STUDENT = "student INTEGER NOT NULL REFERENCES students (id) ON DELETE CASCADE"
_ROOM = "room TEXT NOT NULL REFERENCES rooms (code) ON DELETE CASCADE"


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


MIGRATIONS: list[Callable[[sa.Connection], None]] = [_to_version_2, _to_version_3]
"""The first takes version 1 to 2, and so on. A released one is never changed."""
