"""Runs the statements of a click. On SQLite it goes straight to the driver, which is far quicker.

So a row is a plain tuple, and a JSON column must be read with `loaded`.
"""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite

Values = Mapping[str, Any]


def run(db: sa.Connection, statement: sa.Executable, values: Values | Sequence[Values]) -> Any:
    """A cursor. A list of values runs the statement for each."""
    if db.dialect.name != "sqlite":
        return db.execute(statement, values)
    driver: Any = db.connection.driver_connection
    if isinstance(values, Sequence):
        sql, constants = _compiled(statement, tuple(values[0]))
        return driver.executemany(sql, [{**constants, **one} for one in values])
    sql, constants = _compiled(statement, tuple(values))
    return driver.execute(sql, {**constants, **values})


def loaded(column: Any) -> Any:
    return json.loads(column) if isinstance(column, str) else column


@lru_cache(maxsize=64)
def _compiled(statement: Any, names: tuple[str, ...]) -> tuple[str, Values]:
    compiled = statement.compile(dialect=sqlite.dialect(paramstyle="named"), column_keys=names)
    return str(compiled), compiled.params
