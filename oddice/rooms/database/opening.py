"""Opening the rooms' database, and bringing it up to date."""

from pathlib import Path
from typing import Any

import sqlalchemy as sa

from oddice.base.errors import OddiceError
from oddice.base.messages import tr
from oddice.rooms.database.schema import VERSION, metadata, version
from oddice.rooms.migrations import versions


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
        cause = cause.splitlines()[0].rstrip(".") + "."
        words = tr("The rooms' database can't be opened: {cause}", cause=cause)
        raise OddiceError(words) from None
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
    if not sa.inspect(connection).has_table(version.name):
        metadata.create_all(connection, checkfirst=False)
        connection.execute(version.insert().values(version=VERSION))
    # Of two servers that start together, the second waits and then finds the work done.
    found = connection.execute(sa.select(version.c.version).with_for_update()).scalar_one()
    if found > VERSION:
        raise OddiceError(
            tr(
                "The rooms' database has version {found}, and this oddice knows only up to {known}."
                " Update oddice.",
                found=found,
                known=VERSION,
            )
        )
    if found < VERSION:
        _upgrade(connection, found)
        connection.execute(version.update().values(version=VERSION))


def _upgrade(connection: sa.Connection, found: int) -> None:
    """Alembic keeps no table of its own. Every release reads ours, and refuses a later version."""
    from alembic.migration import MigrationContext
    from alembic.operations import Operations
    from alembic.script import ScriptDirectory

    folder = Path(versions.__file__).parent
    latest_first = ScriptDirectory(folder, version_locations=[folder]).walk_revisions()
    with Operations.context(MigrationContext.configure(connection)):
        for script in reversed(list(latest_first)):
            if int(script.revision) > found:
                script.module.upgrade()
