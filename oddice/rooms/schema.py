"""The rooms' tables as they are now. `migrations.py` brings older ones to this."""

from typing import Any

import sqlalchemy as sa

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
)
"""`found_closed` is when a running server first found the room expired."""
students = sa.Table(
    "students",
    metadata,
    _column("id", sa.Integer, primary_key=True),
    _belongs_to("room", "rooms.code"),
    _column("nickname"),
    _column("token_hash"),
    _column("personal_code", server_default=""),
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
entries = sa.Table(
    "entries",
    metadata,
    _belongs_to("student", "students.id", primary_key=True),
    *(_column(name, primary_key=True) for name in ("lesson", "kind", "label")),
    *(_column(name) for name in ("prompt", "first", "text", "outcome", "detail")),
    _column("more", server_default=""),
    _column("saved", sa.BigInteger, server_default="0"),
)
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
copies = sa.Table(
    "copies",
    metadata,
    _belongs_to("student", "students.id", primary_key=True),
    _column("name", primary_key=True),
    _column("revision", sa.Integer),
    _column("data"),
    _column("saved", sa.BigInteger),
)
"""What a student's page needs in order to carry on, on any device."""
hand_ins = sa.Table(
    "hand_ins",
    metadata,
    _belongs_to("student", "students.id", primary_key=True),
    _column("lesson", primary_key=True),
    _column("data"),
    _column("title"),
    _column("score", sa.Integer),
    _column("out_of", sa.Integer),
)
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
