"""The rooms' tables as they are now. The revisions in `migrations/versions` lead to them."""

from typing import Any

import sqlalchemy as sa

from oddice.course.work.owners import new_seat

VERSION = 5
"""That of the latest revision."""
metadata = sa.MetaData()


def _column(name: str, kind: Any = sa.Text, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, **options)


def _belongs_to(name: str, target: str, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, sa.ForeignKey(target, ondelete="CASCADE"), nullable=False, **options)


version = sa.Table("oddice_version", metadata, _column("version", sa.Integer))
rooms = sa.Table(
    "rooms",
    metadata,
    _column("code", primary_key=True),
    _column("key_hash"),
    _column("settings", sa.JSON),
    _column("expires", sa.BigInteger),
    _column("name", server_default=""),
    _column("projector", sa.JSON, server_default="{}"),
    sa.Column("found_closed", sa.BigInteger),
    _column("links", sa.JSON, server_default="[]"),
)
"""`found_closed` is when a running server first found the room expired.

`links` says which work counts towards totals. Only `counting` changes it.
"""
students = sa.Table(
    "students",
    metadata,
    _column("id", sa.Integer, primary_key=True),
    _belongs_to("room", "rooms.code"),
    _column("nickname"),
    _column("token_hash"),
    _column("personal_code", server_default=""),
    _column("owner", server_default="", default=new_seat),
    sa.UniqueConstraint("room", "token_hash"),
    sqlite_autoincrement=True,
)
rolls = sa.Table(
    "rolls",
    metadata,
    _belongs_to("student", "students.id", primary_key=True),
    _column("batch", primary_key=True),
    _column("number", sa.Integer, primary_key=True),
    _column("dice"),
    _column("result", sa.Integer),
)
records = sa.Table(
    "records",
    metadata,
    _column("number", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
    _belongs_to("student", "students.id"),
    *(_column(name) for name in ("id", "owner", "lesson", "version", "step", "kind", "time")),
    _column("data"),
    _column("saved", sa.BigInteger),
    sa.UniqueConstraint("student", "lesson", "version", "owner", "id"),
    sa.Index("ix_records_kind", "student", "kind", "lesson"),
    sqlite_autoincrement=True,
)
"""Those with another `owner` than their student's are from hand-ins. `number` only ever grows."""
games = sa.Table(
    "games",
    metadata,
    _belongs_to("room", "rooms.code", primary_key=True),
    _column("id", primary_key=True),
    _column("seats", sa.JSON),
    _column("save"),
    _column("summary", sa.JSON),
    _column("revision", sa.Integer),
)

devices = sa.Table(
    "devices",
    metadata,
    _column("token_hash", primary_key=True),
    _belongs_to("student", "students.id", primary_key=True),
    _column("since", sa.BigInteger),
)
"""The browsers that have returned to a seat, besides the one that took it."""
tailorings = sa.Table(
    "tailorings",
    metadata,
    _belongs_to("room", "rooms.code", primary_key=True),
    _column("lesson", primary_key=True),
    _column("data"),
)
tournaments = sa.Table(
    "tournaments",
    metadata,
    _column("id", sa.Integer, primary_key=True),
    _belongs_to("room", "rooms.code", index=True),
    _column("kind"),
    _column("secret"),
    _column("state", sa.JSON),
    sqlite_autoincrement=True,
)
bouts = sa.Table(
    "bouts",
    metadata,
    _belongs_to("tournament", "tournaments.id", primary_key=True),
    _column("round", sa.Integer, primary_key=True),
    _belongs_to("student", "students.id", primary_key=True),
    sa.Column("rival", sa.ForeignKey("students.id", ondelete="CASCADE")),
    _column("save"),
    _column("summary", sa.JSON),
    _column("revision", sa.Integer),
)
"""A tournament's games. One with no `rival` is played alone, or against the computer."""
exams = sa.Table(
    "exams",
    metadata,
    _column("id", sa.Integer, primary_key=True),
    _belongs_to("room", "rooms.code"),
    *(_column(name) for name in ("name", "title", "phase")),
    _column("paper", sa.JSON),
    sa.UniqueConstraint("room", "name"),
    sqlite_autoincrement=True,
)
sittings = sa.Table(
    "sittings",
    metadata,
    _belongs_to("student", "students.id", primary_key=True),
    _belongs_to("exam", "exams.id", primary_key=True, index=True),
    _column("state"),
    _column("summary", sa.JSON),
    _column("script", sa.JSON),
)
"""A student's questions in a test, with their keys and verdicts, which no log may hold."""
