"""A student's work becomes a log of records."""

import json
import time
from typing import Any

import sqlalchemy as sa
from alembic import op

from oddice.course.migrations.draft import unless_damaged
from oddice.rooms.migrations.games import summary_of, with_its_clock, with_played
from oddice.rooms.migrations.seats import TABLES, OldRoom

revision, down_revision = "4", "3"

_OF_A_RECORD = ("id", "owner", "lesson", "version", "step", "kind", "time", "data")
# JSON is read as text, so that a damaged value costs only its own row.
_ROOMS = "SELECT code, CAST(settings AS TEXT) AS settings, expires FROM rooms"
_GAMES = "SELECT id, save, CAST(summary AS TEXT) AS summary FROM games WHERE room = :code"
_ODICEYS = "SELECT id, CAST(state AS TEXT) AS state FROM tournaments WHERE kind = 'odicey'"
_BOUTS = "SELECT round, student, CAST(summary AS TEXT) AS summary FROM bouts WHERE tournament = :id"


def upgrade() -> None:
    op.add_column("rooms", sa.Column("links", sa.JSON, nullable=False, server_default="[]"))
    op.add_column("students", sa.Column("owner", sa.Text, nullable=False, server_default=""))
    student = sa.ForeignKey("students.id", ondelete="CASCADE")
    records = op.create_table(
        "records",
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("student", sa.Integer, student, nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in _OF_A_RECORD),
        sa.Column("saved", sa.BigInteger, nullable=False),
        sa.UniqueConstraint("student", "lesson", "version", "owner", "id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_records_kind", "records", ["student", "kind", "lesson"])
    db = op.get_bind()
    for room in _rows(db, _ROOMS):
        _log_a_rooms_work(db, room, records)
    complete_tournaments(db)
    for table in TABLES:
        op.drop_table(table)


def _rows(db: sa.Connection, query: str, **values: object) -> list[dict[str, Any]]:
    return [dict(row) for row in db.execute(sa.text(query), values).mappings()]


def _update(db: sa.Connection, name: str, key: dict[str, Any], **values: object) -> None:
    """Any value but a text is stored as JSON."""
    columns = (sa.column(c, sa.Text if isinstance(values[c], str) else sa.JSON) for c in values)
    where = (sa.column(column) == value for column, value in key.items())
    db.execute(sa.table(name, *columns).update().where(*where).values(values))


def _log_a_rooms_work(db: sa.Connection, row: dict[str, Any], records: sa.Table) -> None:
    code, room = row["code"], OldRoom({}, 0, 0)
    with unless_damaged():
        room = OldRoom(json.loads(row["settings"]), row["expires"], int(time.time()))
    for one in _rows(db, "SELECT lesson, data FROM tailorings WHERE room = :code", code=code):
        room.tailor(one["lesson"], one["data"])
    for seat in _rows(db, "SELECT id, token_hash FROM students WHERE room = :code", code=code):
        id, owner = seat["id"], room.owner_of(seat)
        old = {t: _rows(db, f"SELECT * FROM {t} WHERE student = :id", id=id) for t in TABLES}
        _update(db, "students", {"id": id}, owner=owner)
        if rows := room.rows_for(id, owner, old):
            db.execute(records.insert(), rows)
    for game in _rows(db, _GAMES, code=code):
        with unless_damaged():
            summary = summary_of(game | {"summary": json.loads(game["summary"])})
            _update(db, "games", {"room": code, "id": game["id"]}, summary=summary)
    # The projector named a step by its title, and held a copy of a student's answer.
    _update(db, "rooms", {"code": code}, settings=room.settings, links=room.links, projector={})


def complete_tournaments(db: sa.Connection) -> None:
    for tournament in _rows(db, _ODICEYS):
        with unless_damaged():
            _complete_a_tournament(db, tournament["id"], json.loads(tournament["state"]))


def _complete_a_tournament(db: sa.Connection, id: int, state: dict[str, Any]) -> None:
    bouts = _rows(db, _BOUTS, id=id)
    for bout in bouts:
        with unless_damaged():
            bout["summary"] = with_played(json.loads(bout["summary"]))
            key = {"tournament": id, "round": bout["round"], "student": bout["student"]}
            _update(db, "bouts", key, summary=bout["summary"])
    _update(db, "tournaments", {"id": id}, state=with_its_clock(state, bouts))
