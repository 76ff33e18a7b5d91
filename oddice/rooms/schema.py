"""The rooms' tables, their version, and the steps from each version to the next."""

from collections.abc import Callable
from typing import Any

import sqlalchemy as sa

from oddice.errors import OddiceError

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
)
students = sa.Table(
    "students",
    metadata,
    _column("id", sa.Integer, primary_key=True),
    _belongs_to("room", "rooms.code"),
    _column("nickname"),
    _column("token_hash"),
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

MIGRATIONS: list[Callable[[sa.Connection], None]] = []
"""The first takes version 1 to 2, and so on. A released one is never changed."""


def open_database(url: str | sa.URL) -> sa.Engine:
    """Creates or upgrades the tables, in one transaction."""
    try:
        if isinstance(url, str):
            url = sa.make_url(url.replace("postgres://", "postgresql://", 1))
        if url.drivername == "postgresql":
            url = url.set(drivername="postgresql+psycopg")
        if url.get_backend_name() == "postgresql":
            url = url.update_query_dict({"client_encoding": "utf8"})
        may_drop = url.get_backend_name() != "sqlite"
        engine = sa.create_engine(url, pool_pre_ping=may_drop, hide_parameters=True)
        if engine.name == "sqlite":
            sa.event.listen(engine, "connect", _tune_sqlite)
            sa.event.listen(engine, "begin", _take_turns)
        try:
            with engine.begin() as connection:
                _check_encoding(connection)
                _migrate(connection)
        except BaseException:
            engine.dispose()
            raise
    except ImportError:
        raise OddiceError(
            'PostgreSQL needs its driver: install oddice with the extra "postgres".'
        ) from None
    except sa.exc.SQLAlchemyError as error:
        cause = str(getattr(error, "orig", "ODDICE_DATABASE_URL is not a database's address"))
        raise OddiceError(f"The rooms' database can't be opened: {cause.splitlines()[0]}") from None
    return engine


def _tune_sqlite(connection: Any, _: object) -> None:
    # Left to itself, sqlite3 would run a migration's statements outside the transaction.
    connection.isolation_level = None
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _take_turns(connection: sa.Connection) -> None:
    # A plain BEGIN would fail, not wait, if a second server wrote between our read and our write.
    connection.exec_driver_sql("BEGIN IMMEDIATE")


def _check_encoding(connection: sa.Connection) -> None:
    if connection.dialect.name != "postgresql":
        return
    encoding = connection.exec_driver_sql("SHOW server_encoding").scalar_one()
    if encoding != "UTF8":
        raise OddiceError(
            f"The rooms' database has the encoding {encoding}, and nicknames need UTF8. Make one"
            " with: createdb --encoding=UTF8 --template=template0 oddice"
        )


def _migrate(connection: sa.Connection) -> None:
    latest = len(MIGRATIONS) + 1
    if not sa.inspect(connection).has_table(version.name):
        metadata.create_all(connection, checkfirst=False)
        connection.execute(version.insert().values(version=latest))
    found = connection.execute(sa.select(version.c.version)).scalar_one()
    if found > latest:
        raise OddiceError(
            f"The rooms' database has version {found}, and this oddice knows only up to {latest}."
            " Update oddice."
        )
    for step in MIGRATIONS[found - 1 :]:
        step(connection)
    connection.execute(version.update().values(version=latest))
