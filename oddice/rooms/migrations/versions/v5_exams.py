"""Tests, and each student's sitting of one."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "5", "4"


def upgrade() -> None:
    op.create_table(
        "exams",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("room", sa.Text, sa.ForeignKey("rooms.code", ondelete="CASCADE"), nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("name", "title", "phase")),
        sa.Column("paper", sa.JSON, nullable=False),
        sa.UniqueConstraint("room", "name"),
        sqlite_autoincrement=True,
    )
    student, exam = (sa.ForeignKey(key, ondelete="CASCADE") for key in ("students.id", "exams.id"))
    op.create_table(
        "sittings",
        sa.Column("student", sa.Integer, student, primary_key=True),
        sa.Column("exam", sa.Integer, exam, primary_key=True),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("summary", sa.JSON, nullable=False),
        sa.Column("script", sa.JSON, nullable=False),
    )
    op.create_index("ix_sittings_exam", "sittings", ["exam"])
