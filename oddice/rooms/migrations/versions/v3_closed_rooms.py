"""When a server first found a room closed."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "3", "2"


def upgrade() -> None:
    op.add_column("rooms", sa.Column("found_closed", sa.BigInteger))
