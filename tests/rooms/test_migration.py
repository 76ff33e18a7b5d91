"""A database or a room's file of any earlier version opens whole."""

import gzip
import io
import json
import re
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import produce_migrations, render_python_code
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

import oddice
from oddice.games.results import title_in
from oddice.rooms import room_file
from oddice.rooms.database import opening, schema, store
from oddice.rooms.exports import ClassWork, game_rows
from oddice.rooms.migrations import versions
from oddice.rooms.requests import pooling, seats
from tests.helpers import earlier
from tests.helpers.earlier import (
    COMMITS,
    FIRST,
    LAST,
    SECOND,
    OldSchool,
    engine,
    load,
    marks,
    marks_then,
)
from tests.helpers.paths import FIXTURES
from tests.helpers.script import book

DIES = """
import os, sys
import sqlalchemy as sa
from oddice.rooms.database.opening import open_database

@sa.event.listens_for(sa.Engine, "after_cursor_execute")
def die(connection, cursor, statement, *_):
    if statement.strip().startswith(sys.argv[2]):
        os._exit(9)

open_database(sys.argv[1])
"""
OPENS = """
import sys
import oddice.app.cli, oddice.app.serve, oddice.app.workers.worker, oddice.rooms.client
from oddice.rooms.database.opening import open_database

for url in sys.argv[1:]:
    open_database(url)
    print("alembic" in sys.modules)
"""
FUTURE = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "{}", "{}"

def upgrade():
    op.add_column("rooms", sa.Column("colour", sa.Text))
"""
GROWN = (["6", "step"], ["7", "step"], ["8", "prediction"])
"""Since the first release two lessons have gained a step, and a prediction a sentence."""
GAINED = ("Complete the grid", "More dice", "Three signs", "No face is due")


def small(version):
    return (FIXTURES / f"rooms-v{version}.sql").read_text("utf-8")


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
    """In the tables and columns that hold no lesson's work."""
    for name in before.keys() & after.keys() - {"oddice_version"}:
        columns = before[name][0].keys() - {"settings", "projector", "summary", "state"}
        old, new = ([{c: row[c] for c in columns} for row in one[name]] for one in (before, after))
        assert old == new


def plain(rows):
    """Without the name of a link's column, which the earlier releases didn't have."""
    cells = ([str(cell if cell is not None else "") for cell in row] for row in rows)
    return sorted([re.sub(r" \(link \d\)$", "", cell) for cell in row] for row in cells)


def as_then(row):
    """A place, as it is numbered without the steps that lessons 3 to 5 have gained."""
    if row[2] != "step":
        return row
    (reached, _, count), titles = row[6].split(), row[8].splitlines()
    gained = [place for place, title in enumerate(titles, 1) if title in GAINED]
    reached = int(reached) - sum(place < int(reached) for place in gained)
    kept = "\n".join(title for title in titles if title not in GAINED)
    return [*row[:6], f"{reached} of {int(count) - len(gained)}", row[7], kept, *row[9:]]


def assert_whole(teacher, commit):
    then, work = earlier.expected(commit), ClassWork(teacher.call)
    answers = plain(map(as_then, work.answer_rows()[1:])), plain(then["answers"]["data"])
    if commit == FIRST:
        answers = [[row for row in rows if row[1:3] not in GROWN] for rows in answers]
    assert answers[0] == answers[1]
    rolls = {}
    for name, *roll in teacher.call("GET", "rolls")["rolls"]:
        rolls.setdefault(name, []).append(roll)
    assert rolls == {name: some for name, some in then["rolls"].items() if some}
    assert marks(teacher) == marks_then(commit)
    if commit != FIRST:
        assert plain(row[:9] for row in work.attempt_rows()) == plain(then["exports"]["attempts"])
        games = game_rows(teacher.call("GET", "gradebook/games"), book(teacher).names)
        assert unnumbered(games) == unnumbered(then["exports"]["games"])


def unnumbered(games):
    """Games on a student's own device are now numbered in order of time."""
    return plain([*row[:3], *row[4:]] for row in games)


@pytest.mark.parametrize("commit", COMMITS)
def test_a_releases_database_has_the_same_answers_marks_rolls_and_games(database, commit):
    with closing(OldSchool(database, commit)) as school:
        assert_whole(school.teacher, commit)


@pytest.mark.parametrize("commit", [SECOND, LAST])
def test_a_releases_file_has_the_same_answers_marks_rolls_and_games(school, commit, tmp_path):
    room = oddice.restore_room(school.url, earlier.RELEASED / commit / "room.oddice")
    assert_whole(room, commit)
    room.save(tmp_path / "again")
    assert_whole(oddice.restore_room(school.url, tmp_path / "again"), commit)


def test_a_migration_killed_half_way_loses_nothing_and_runs_whole_next_time(database):
    load(database, earlier.unzipped(FIRST, "rooms.sql"))
    before = contents(database)
    for statement in ("INSERT INTO records", "DROP TABLE copies"):
        killed = subprocess.run([sys.executable, "-c", DIES, database, statement], check=False)
        assert killed.returncode == 9
        assert contents(database) == before
    with closing(OldSchool(database, FIRST, is_loaded=True)) as school:
        assert_whole(school.teacher, FIRST)


def test_version_1s_seats_get_personal_codes_and_a_newcomer_joins_them(database):
    load(database, small(1))
    before = contents(database)
    with closing(store.Store(database, lambda: 0)) as rooms:
        after = contents(database)
        assert_kept(before, after)
        codes = {row["personal_code"] for row in after["students"]}
        assert len(codes) == 2
        assert all(re.fullmatch(f"[{store.ALPHABET}]{{8}}", code) for code in codes)
        seats.join(rooms, "BCD346", "Cy", "c" * 32)
        with rooms.caller("BCD346", "teacher-key") as teacher:
            assert teacher.roster() == {1: "Ada", 2: "Zoë", 3: "Cy"}
            assert pooling.all_rolls(teacher)["rolls"] == [["Ada", "23556", 5], ["Ada", "", 9]]


def test_the_revisions_lead_to_the_schema(database):
    """If they don't, this prints what the next revision must do."""
    load(database, small(1))
    store.Store(database).close()
    with engine(database).connect() as db:
        context = MigrationContext.configure(db)
        missing = produce_migrations(context, schema.metadata).upgrade_ops
    assert missing.is_empty(), render_python_code(missing)


def test_the_latest_revision_is_the_schemas_version():
    revisions = ScriptDirectory(Path(versions.__file__).parents[1])
    assert revisions.get_heads() == [str(schema.VERSION)]


def test_a_revision_runs_once_or_not_at_all_and_an_older_oddice_then_refuses(
    database, monkeypatch, tmp_path
):
    load(database, small(schema.VERSION))
    before, next_one = contents(database), schema.VERSION + 1
    folder = shutil.copytree(Path(versions.__file__).parent, tmp_path / "100% more, or less")
    (folder / "good.py").write_text(FUTURE.format(next_one, schema.VERSION))
    (folder / "failing.py").write_text(FUTURE.format(next_one + 1, next_one))
    with monkeypatch.context() as later:
        later.setattr(versions, "__file__", str(folder / "__init__.py"))
        later.setattr(opening, "VERSION", next_one)
        with pytest.raises(oddice.OddiceError, match="colour"):
            store.Store(database)
        assert contents(database) == before
        (folder / "failing.py").unlink()
        for _ in range(2):
            store.Store(database).close()
    after = contents(database)
    assert "colour" in after["rooms"][0] and after["oddice_version"] == [{"version": next_one}]
    with pytest.raises(oddice.OddiceError, match=f"version {next_one}, .* Update oddice"):
        store.Store(database)
    assert contents(database) == after


def test_only_an_upgrade_imports_alembic(tmp_path):
    new, old = (f"sqlite:///{tmp_path}/{name}" for name in ("new", "old"))
    load(old, small(3))
    printed = subprocess.check_output([sys.executable, "-c", OPENS, new, new, old], text=True)
    assert printed.split() == ["False", "False", "True"]


@pytest.mark.parametrize("version", range(1, schema.VERSION + 1))
def test_a_migrated_database_has_the_tables_of_a_new_one(database, version):
    """Alembic's comparison leaves out primary keys and the order of columns."""
    store.Store(database).close()
    new = shape(database)
    schema.metadata.drop_all(engine(database))
    load(database, small(version))
    store.Store(database).close()
    assert shape(database) == new


@pytest.mark.parametrize("version", [2, 3, 4, 5])
def test_a_later_database_keeps_its_devices_and_tournaments(database, version):
    load(database, small(version))
    before = contents(database)
    with closing(store.Store(database, lambda: 0)) as rooms:
        assert_kept(before, contents(database))
        with rooms.caller("BCD346", "teacher-key") as teacher:
            assert (teacher.name, list(teacher.roster().values())) == ("8B maths", ["Ada", "Zoë"])


def test_a_teachers_own_lesson_keeps_the_questions_that_a_student_had_yet_to_try(tmp_path):
    url = f"sqlite:///{tmp_path}/rooms"
    load(url, earlier.unzipped(LAST, "rooms.sql"))
    with engine(url).begin() as db:
        db.exec_driver_sql("DELETE FROM copies")
        db.exec_driver_sql("DELETE FROM entries WHERE label IN ('Check 1', 'Check 2', 'last-1')")
    with closing(OldSchool(url, LAST, is_loaded=True)) as school:
        assert ("Ada", "doubles", 2, 5) in marks(school.teacher)


def test_a_room_gives_its_own_versions_mark_to_one_who_had_only_opened_a_link_since(tmp_path):
    url = f"sqlite:///{tmp_path}/rooms"
    load(url, earlier.unzipped(LAST, "rooms.sql"))
    through_a_link = json.dumps({"at": 0, "marks": [0, 1], "ids": ["own-x"]})
    with engine(url).begin() as db:
        its_place = "student = 1 AND lesson = '2' AND kind = 'step'"
        db.exec_driver_sql(f"UPDATE entries SET more = '{through_a_link}' WHERE {its_place}")
    with closing(OldSchool(url, LAST, is_loaded=True)) as school:
        assert marks(school.teacher) == marks_then(LAST)


def test_work_on_a_link_and_its_hand_in_still_count_once(tmp_path):
    url = f"sqlite:///{tmp_path}/rooms"
    load(url, earlier.unzipped(LAST, "rooms.sql"))
    data = (earlier.RELEASED / LAST / "hand-ins/fay-3-link.json").read_text("utf-8")
    with engine(url).begin() as db:
        db.exec_driver_sql("INSERT INTO hand_ins VALUES (7, '3', ?, '', 2, 2)", (data,))
    with closing(OldSchool(url, LAST, is_loaded=True)) as school:
        assert marks(school.teacher) == marks_then(LAST)


def test_a_running_tournament_learns_its_clock_and_who_has_played_from_its_games(database):
    file = gzip.decompress((FIXTURES / "room-v1.oddice").read_bytes())
    file = gzip.compress(file.replace(b'"moved": 0', b'"moved": 90'))
    load(database, small(2).replace('"moved": 0', '"moved": 90'))
    store.Store(database).close()
    with engine(database).connect() as db:
        rows = {
            t.name: db.execute(t.select()).mappings().all()
            for t in (schema.tournaments, schema.bouts)
        }
    for tables in (rows, dict(room_file.read(io.BytesIO(file)))):
        assert tables["tournaments"][0]["state"]["clock"] == [600, None, 90]
        assert tables["bouts"][0]["summary"]["played"] == [True, True]


def test_a_rooms_game_keeps_the_title_of_its_rules(tmp_path):
    with closing(OldSchool(f"sqlite:///{tmp_path}/rooms", LAST)) as school:
        games = school.teacher.call("GET", "gradebook/games")["room"]
    assert [title_in(game["summary"]) for game in games] == ["Inverted Dice (our sprint)", "Odicey"]
    assert not any("title" in game["summary"] for game in games)


def test_a_removed_students_words_are_not_left_in_the_dropped_tables(tmp_path):
    url, secret = f"sqlite:///{tmp_path}/rooms", "Nobody else wrote this"
    load(url, earlier.unzipped(LAST, "rooms.sql"))
    with engine(url).begin() as db:
        db.exec_driver_sql("PRAGMA secure_delete=ON")
        db.exec_driver_sql(
            f"UPDATE entries SET first = '{secret}', text = '{secret}' WHERE student = 2"
        )
        db.exec_driver_sql(f"""UPDATE rooms SET projector = '{{"answer": "{secret}"}}'""")

    def is_readable():
        return any(secret.encode() in path.read_bytes() for path in Path(tmp_path).iterdir())

    with closing(OldSchool(url, LAST, is_loaded=True)) as school:
        assert is_readable()
        school.teacher.call("DELETE", "students/2")
        assert not is_readable()


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE copies SET data = '[' WHERE student = 2",
        """UPDATE copies SET data = '{"line": 7, "work": {"parts": {"a": [[1]]}, "steps": 3}}'
           WHERE student = 2""",
        """UPDATE entries SET more = '{"ids": [{}], "marks": 3, "at": "x", "between": 1}'
           WHERE student = 2""",
        "UPDATE entries SET more = '[[', detail = 'a b', text = '', saved = -1 WHERE student = 2",
        "UPDATE entries SET saved = 9223372036854775807, kind = 'x' || kind WHERE student = 2",
        """INSERT INTO hand_ins VALUES (2, '7', '{"answers": 1}', '', 0, 0)""",
        "UPDATE games SET save = '{' WHERE id = 'finished'",
    ],
)
def test_a_damaged_row_costs_no_classmate_anything(tmp_path, damage):
    url = f"sqlite:///{tmp_path}/rooms"
    load(url, earlier.unzipped(LAST, "rooms.sql"))
    with engine(url).begin() as db:
        db.exec_driver_sql(damage)
    with closing(OldSchool(url, LAST, is_loaded=True)) as school:
        found, then = marks(school.teacher), marks_then(LAST)
    assert [one for one in found if one[0] != "Zoë"] == [one for one in then if one[0] != "Zoë"]
    assert "entries" in damage or found == then
