"""The steps from each version of the rooms' database to the next."""

from collections.abc import Callable

import sqlalchemy as sa

from oddice.rooms import schema


def _to_version_2(db: sa.Connection) -> None:
    for table, column in (
        ("rooms", "name TEXT NOT NULL DEFAULT ''"),
        ("rooms", "projector JSON NOT NULL DEFAULT '{}'"),
        ("students", "personal_code TEXT NOT NULL DEFAULT ''"),
        ("entries", "more TEXT NOT NULL DEFAULT ''"),
        ("entries", "saved BIGINT NOT NULL DEFAULT '0'"),
    ):
        db.exec_driver_sql(f"ALTER TABLE {table} ADD COLUMN {column}")
    schema.metadata.create_all(db)


MIGRATIONS: list[Callable[[sa.Connection], None]] = [_to_version_2]
"""The first takes version 1 to 2, and so on. A released one is never changed."""
