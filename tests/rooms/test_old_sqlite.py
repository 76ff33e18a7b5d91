"""Rooms work on SQLite 3.34, as Debian 11 and Red Hat 9 have it."""

import io
import re
import sqlite3

import sqlalchemy as sa

from oddice.rooms import room_file
from oddice.rooms.tournaments import ticking
from tests.helpers.hall import ODICEY, TEACHER, Hall

NEWER = re.compile(
    r"(?i)\b(RETURNING|DROP COLUMN|MATERIALIZED|STRICT|(RIGHT|FULL)( OUTER)? JOIN|DISTINCT FROM)\b"
    r"|->|\b(unixepoch|concat|floor|ceil|jsonb\w*|string_agg)\("
)


def test_no_statement_needs_a_newer_sqlite(tmp_path, monkeypatch):
    def trace(connection, _):
        connection.set_trace_callback(statements.append)

    statements = []
    monkeypatch.setattr(sqlite3.dbapi2, "sqlite_version_info", (3, 34, 1))
    sa.event.listen(sa.Engine, "connect", trace)
    try:
        hall = Hall(f"sqlite:///{tmp_path}/rooms.sqlite").start(ODICEY, "Ada")
    finally:
        sa.event.remove(sa.Engine, "connect", trace)
    hall.wait(60)
    ticking.running(hall.store)
    hall.ask(TEACHER, "POST", "roster", names=["Di", "Ed"])
    hall.ask("Ada", "POST", "games", id="g", game="inverted-dice", seats=[hall.ids["Ada"]])
    head = ["a", hall.ask("Ada", "GET", "")["owner"], "2", ""]
    roll = [*head, "roll", "tapped", "2026-01-01T00:00Z", {"value": 9, "pool": "a"}]
    hall.ask("Ada", "POST", "work", subject=["2", ""], records=[roll], after=0)
    for path in ("grid", "marks", "gradebook/1", "gradebook/games"):
        hall.ask(TEACHER, "GET", path)
    room_file.write(io.BytesIO(), lambda method, path: hall.ask(TEACHER, method, path))
    hall.ask(TEACHER, "DELETE", f"students/{hall.ids['Ada']}")
    hall.store.sweep()
    hall.store.close()
    assert any("INSERT INTO tournaments" in sql for sql in statements)
    assert [sql for sql in statements if NEWER.search(sql)] == []
