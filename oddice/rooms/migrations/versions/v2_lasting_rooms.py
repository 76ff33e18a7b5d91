"""Named rooms, seats that a student can return to, hand-ins, tailoring and tournaments."""

import secrets
from typing import Any

import sqlalchemy as sa
from alembic import op

revision, down_revision = "2", None


def _column(name: str, kind: Any = sa.Text, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, **options)


def _belongs_to(name: str, kind: Any, target: str, **options: Any) -> sa.Column[Any]:
    parent = sa.ForeignKey(target, ondelete="CASCADE")
    return sa.Column(name, kind, parent, nullable=False, **options)


def upgrade() -> None:
    op.add_column("rooms", _column("name", server_default=""))
    op.add_column("rooms", _column("projector", sa.JSON, server_default="{}"))
    op.add_column("students", _column("personal_code", server_default=""))
    op.add_column("entries", _column("more", server_default=""))
    op.add_column("entries", _column("saved", sa.BigInteger, server_default="0"))
    op.create_table(
        "devices",
        _column("token_hash", primary_key=True),
        _belongs_to("student", sa.Integer, "students.id", primary_key=True),
        _column("since", sa.BigInteger),
    )
    op.create_table(
        "copies",
        _belongs_to("student", sa.Integer, "students.id", primary_key=True),
        _column("name", primary_key=True),
        _column("revision", sa.Integer),
        _column("data"),
        _column("saved", sa.BigInteger),
    )
    op.create_table(
        "hand_ins",
        _belongs_to("student", sa.Integer, "students.id", primary_key=True),
        _column("lesson", primary_key=True),
        _column("data"),
        _column("title"),
        _column("score", sa.Integer),
        _column("out_of", sa.Integer),
    )
    op.create_table(
        "tailorings",
        _belongs_to("room", sa.Text, "rooms.code", primary_key=True),
        _column("lesson", primary_key=True),
        _column("data"),
    )
    op.create_table(
        "tournaments",
        _column("id", sa.Integer, primary_key=True),
        _belongs_to("room", sa.Text, "rooms.code", index=True),
        _column("kind"),
        _column("secret"),
        _column("state", sa.JSON),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "bouts",
        _belongs_to("tournament", sa.Integer, "tournaments.id", primary_key=True),
        _column("round", sa.Integer, primary_key=True),
        _belongs_to("student", sa.Integer, "students.id", primary_key=True),
        sa.Column("rival", sa.Integer, sa.ForeignKey("students.id", ondelete="CASCADE")),
        _column("save"),
        _column("summary", sa.JSON),
        _column("revision", sa.Integer),
    )
    _give_personal_codes(op.get_bind())


def _give_personal_codes(db: sa.Connection) -> None:
    students = sa.table("students", sa.column("id"), sa.column("personal_code"))
    ids, codes = db.scalars(sa.select(students.c.id)).all(), set[str]()
    while len(codes) < len(ids):
        codes.add("".join(secrets.choice("BCDFGHJKMNPQRTVWX34679") for _ in range(8)))
    for id, code in zip(ids, codes, strict=True):
        db.execute(students.update().where(students.c.id == id).values(personal_code=code))
