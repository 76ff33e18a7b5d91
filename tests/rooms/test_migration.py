import json
import re
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
import sqlalchemy as sa

from oddice.rooms import overview, schema, seats, store
from tests.references import FIXTURES

DIES_HALF_WAY = """
import os, signal, sys
import sqlalchemy as sa
from oddice.rooms.database import open_database

@sa.event.listens_for(sa.Engine, "after_cursor_execute")
def die(connection, cursor, statement, *_):
    if statement.startswith("UPDATE students"):
        os.kill(os.getpid(), signal.SIGKILL)

open_database(sys.argv[1])
"""


def engine(url):
    url = url.replace("postgresql:", "postgresql+psycopg:")
    return sa.create_engine(url, poolclass=sa.NullPool)


def load(url, version):
    """A fixture is SQLite's dump. PostgreSQL gets the same tables and rows."""
    dump = (FIXTURES / f"rooms-v{version}.sql").read_text("utf-8")
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(sa.make_url(url).database)) as db:
            db.executescript(dump)
        return
    dump = dump.replace("INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT", "SERIAL PRIMARY KEY")
    dump = re.sub(
        r"INSERT INTO \"sqlite_sequence\" VALUES\('(\w+)',", r"SELECT setval('\1_id_seq',", dump
    )
    statements = [one for one in dump.split(";\n")[1:-2] if "sqlite_sequence" not in one]
    order = [table.name for table in schema.metadata.sorted_tables]

    def place(statement):
        return order.index(re.search("|".join(order), statement)[0])

    with engine(url).begin() as db:
        for statement in sorted(statements, key=place):
            db.exec_driver_sql(statement.replace("%", "%%"))


def contents(url):
    with engine(url).connect() as db:
        return {
            name: [dict(row) for row in db.exec_driver_sql(f"SELECT * FROM {name}").mappings()]
            for name in sa.inspect(db).get_table_names()
        }


def shape(url):
    with engine(url).connect() as db:
        found = sa.inspect(db)
        return {
            name: [
                [column | {"type": str(column["type"])} for column in found.get_columns(name)],
                found.get_pk_constraint(name),
                found.get_indexes(name),
                found.get_unique_constraints(name),
                sorted(
                    (key[2:7] for key in db.exec_driver_sql(f"PRAGMA foreign_key_list({name})"))
                    if db.dialect.name == "sqlite"
                    else map(json.dumps, found.get_foreign_keys(name))
                ),
            ]
            for name in found.get_table_names()
        }


def assert_kept(before, after):
    for name in before.keys() - {"oddice_version"}:
        assert before[name], name
        columns = before[name][0]
        assert [{column: row[column] for column in columns} for row in after[name]] == before[name]


def test_a_migration_killed_half_way_loses_nothing_and_runs_whole_next_time(database):
    load(database, 1)
    before = contents(database)
    killed = subprocess.run([sys.executable, "-c", DIES_HALF_WAY, database], check=False)
    assert killed.returncode == -signal.SIGKILL
    assert contents(database) == before

    with closing(store.Store(database, lambda: 0)) as rooms:
        after = contents(database)
        assert_kept(before, after)
        codes = {row["personal_code"] for row in after["students"]}
        assert len(codes) == 2
        assert all(re.fullmatch(f"[{store.ALPHABET}]{{8}}", code) for code in codes)
        seats.join(rooms, "BCD346", "Cy", "c" * 32)
        with rooms.caller("BCD346", "teacher-key") as teacher:
            assert teacher.roster() == {1: "Ada", 2: "Zoë", 3: "Cy"}
            assert overview.all_rolls(teacher)["rolls"] == [["Ada", "23556", 5], ["Ada", "", 9]]


def test_a_migrated_database_has_the_tables_of_a_new_one(database):
    store.Store(database).close()
    new = shape(database)
    schema.metadata.drop_all(engine(database))
    load(database, 1)
    store.Store(database).close()
    assert shape(database) == new


@pytest.mark.parametrize("version", [2, 3])
def test_a_later_database_opens_whole(database, version):
    load(database, version)
    before = contents(database)
    with closing(store.Store(database, lambda: 0)) as rooms:
        assert_kept(before, contents(database))
        with rooms.caller("BCD346", "teacher-key") as teacher:
            assert (teacher.name, list(teacher.roster().values())) == ("8B maths", ["Ada", "Zoë"])
