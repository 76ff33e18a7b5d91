import gzip
import io
import json
import random
import time
from contextlib import closing
from urllib.parse import urlencode
from urllib.request import urlopen

import pytest

import oddice
from oddice.rooms import guessing, limits, room_file
from oddice.rooms.client import Room
from oddice.rooms.database import moving, schema, store
from oddice.rooms.limits import Refused
from oddice.rooms.requests import roster
from oddice.rooms.requests.vetting import vet
from oddice.widgets.teacher.page import TeacherRoom
from tests.helpers import serving
from tests.helpers.earlier import FILE, OLD_FILE
from tests.helpers.paths import FIXTURES
from tests.helpers.script import Script
from tests.helpers.seats import restore
from tests.helpers.user import User


def lines_of(file):
    return [json.loads(line) for line in gzip.decompress(file).splitlines()]


def packed(lines):
    return gzip.compress("".join(json.dumps(line) + "\n" for line in lines).encode())


def file_of(call):
    room_file.write(file := io.BytesIO(), call)
    return file.getvalue()


def everything(school):
    with school.service.database._store._engine.connect() as db:
        return {t.name: db.execute(t.select()).all() for t in schema.metadata.sorted_tables}


def by_name(file):
    """Its tables, with a nickname or a secret in place of each id."""
    head, *lines, _ = lines_of(file)
    tables = {}
    for line in lines:
        tables.setdefault(line["table"], []).extend(line["rows"])
    names = {row.pop("id"): row["nickname"] for row in tables["students"]} | {None: None}
    contests = {row.pop("id"): row["secret"] for row in tables["tournaments"]}
    exams = {row.pop("id"): row["name"] for row in tables.get("exams", ())}
    renamed = {"student": names, "rival": names, "tournament": contests, "exam": exams}
    for row in (row for rows in tables.values() for row in rows):
        for column, known in renamed.items():
            if column in row:
                row[column] = known[row[column]]
    for game in tables["games"]:
        game["seats"] = [names[seat] for seat in game["seats"]]
        game["summary"]["host"] = names[game["summary"]["host"]]
    room = head["room"]
    return tables, room["name"], room["settings"]["lesson"], room["links"]


@pytest.fixture
def either_school(school, database, monkeypatch):
    school.service.database._store.close()
    school.service.database._store = store.Store(database)
    return school


def test_a_room_moves_whole_under_new_ids(either_school, tmp_path):
    school = either_school
    school.join("Someone else", school.open())
    room = oddice.restore_room(school.url, FIXTURES / "room-v2.oddice")
    room.save(tmp_path / "again")
    moved = by_name((tmp_path / "again").read_bytes())
    assert moved == by_name(FILE)
    assert {*moved[0], "rooms", "oddice_version"} == set(schema.metadata.tables)
    assert room.code == "BCD346"
    assert room.expires.timestamp() == pytest.approx(time.time() + 7 * 86_400, abs=60)
    card = oddice.join_room(f"{room.link}#{moved[0]['students'][0]['personal_code']}")
    for ada in (card, Room(school.url, room.code, "Ada" * 11)):
        assert ada.call("GET")["nickname"] == "Ada"
    assert list(room.gradebook().index) == ["Ada", "Zoë"]
    seats = dict(room.call("GET", "desk")["students"])
    standings = room.call("GET", "tournaments")["standings"]["rows"]
    assert sorted(seats[row["student"]] for row in standings) == ["Ada", "Zoë"]
    with pytest.raises(Refused, match="not in it"):
        Room(school.url, room.code, "teacher-key").call("GET")


def test_a_file_of_version_1_becomes_the_same_room(school):
    assert by_name(file_of(restore(school, OLD_FILE).call))[1:] == by_name(FILE)[1:]
    old, new = restore(school, OLD_FILE), restore(school, FILE)
    assert old.answers().equals(new.answers())
    assert old.gradebook().equals(new.gradebook())


def test_a_room_whose_code_is_taken_gets_another_and_leaves_the_first_alone(school):
    first = restore(school, FILE)
    first.extend(100)
    file = file_of(first.call)
    second = restore(school, file)
    assert (second.code != first.code, second.expires) == (True, first.expires)
    assert by_name(file_of(second.call)) == by_name(file)
    second.delete()
    assert file_of(first.call) == file
    assert first.member.split(".")[1].encode() not in gzip.decompress(file)


def changed(table, file=FILE, /, **values):
    lines = lines_of(file)
    row = next(line for line in lines if line.get("table") == table)["rows"][0]
    row.update(values)
    return packed(lines)


def headed(**values):
    head, *rest = lines_of(FILE)
    room = head["room"] | values.pop("room", {})
    return packed([head | values | {"room": room}, *rest])


def with_line(line, file=FILE):
    *lines, end = lines_of(file)
    return packed([*lines, line, end])


def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(school):
    before, last = everything(school), lines_of(FILE)[-3]
    ada, codes = lines_of(FILE)[1]["rows"][0], set()
    crowd = []
    for n in range(limits.STUDENTS):
        codes.add(code := roster.new_personal_code(codes))
        crowd.append(ada | {"id": 50 + n, "personal_code": code, "owner": f"seat-{n}-0"})
    record = next(line for line in lines_of(FILE) if line.get("table") == "records")["rows"][0]
    logs = [record | {"lesson": str(n)} for n in range(2 * limits.LOGS + 1)]
    entries = next(line for line in lines_of(OLD_FILE) if line.get("table") == "entries")
    zoe = lines_of(FILE)[1]["rows"][1]
    for file, cause in (
        (b"", "not a room’s file"),
        (b'{"format": "oddice game"}', "not a room’s file"),
        (gzip.compress(b"\xff name,result\n"), "not a room’s file"),
        (FILE[: len(FILE) // 2], "stops before its end"),
        (packed(lines_of(FILE)[:-1]), "stops before its end"),
        (FILE[:-8] + bytes(4) + FILE[-4:], "has changed"),
        (headed(version=3), "newer oddice. It has version 3"),
        (headed(version="1"), "no version"),
        (headed(room={"code": "<b>"}), "table rooms"),
        (headed(room={"settings": {"lesson": "2", "hold": "x"}}), "table rooms"),
        (changed("students", nickname="a\0"), "table students"),
        (changed("rolls", result=6), "table rolls"),
        (changed("rolls", number=2**40), "table rolls"),
        (changed("students", owner=zoe["owner"]), "table students"),
        (changed("records", student=99), "table records"),
        (changed("records", colour="red"), "table records"),
        (changed("records", data="{"), "table records"),
        (changed("records", owner=zoe["owner"]), "table records"),
        (changed("records", owner=ada["owner"] + "7"), "table records"),
        (with_line({"table": "records", "rows": logs}), "past the limit of 120"),
        (with_line(entries), "no table"),
        (changed("entries", OLD_FILE, student=99), "table entries"),
        (changed("entries", OLD_FILE, colour="red"), "table entries"),
        (changed("copies", OLD_FILE, data=7), "table copies"),
        (changed("rolls", OLD_FILE, result=6), "table rolls"),
        (with_line({"table": "records", "rows": [record]}, OLD_FILE), "table records"),
        (changed("games", save="{}"), "table games"),
        (changed("games", seats=[1, 99]), "table games"),
        (changed("tailorings", data="1.eNqLNtSJVipPLMrV"), "table tailorings"),
        (changed("tournaments", state={}), "table tournaments"),
        (changed("bouts", tournament=99), "table bouts"),
        (changed("tournaments", state={"a": float("nan")}), "can’t be read"),
        (with_line({"table": "oddice_version", "rows": [{"version": 9}]}), "no table"),
        (with_line(last), "a row twice"),
        (with_line({"table": "students", "rows": crowd}), "past the limit of 100"),
        (gzip.compress(b" " * (room_file.LINE_BYTES + 1)), "too big"),
    ):
        with pytest.raises(Refused, match=cause):
            restore(school, file)
        assert everything(school) == before, cause
    assert school.service.database.trouble == ""


def test_no_flipped_bit_is_misread(school):
    rng = random.Random(1)
    for _ in range(40):
        file = bytearray(FILE)
        # The first ten bytes say nothing of the room, and the last before the checksum has padding.
        file[rng.randrange(10, len(file) - 9)] ^= 1 << rng.randrange(8)
        with pytest.raises(Refused, match=r"damaged|not a room’s file|newer"):
            restore(school, bytes(file))


def test_an_oversized_file_is_refused(school, monkeypatch):
    url = f"{school.url}api/room-file"
    before = everything(school)
    claim = {"Content-Type": "application/octet-stream", "Content-Length": "2000000001"}
    status, words = serving.fetch(url, "POST", b"", claim)
    assert (status, "at most 2 GB" in words) == (413, True)
    assert serving.fetch(url, "POST", FILE, {"Content-Type": "text/plain"})[0] == 400
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
    with pytest.raises(Refused, match="too big"):
        restore(school, FILE)
    assert everything(school) == before


def test_no_room_is_too_big_to_download(school, monkeypatch):
    rng = random.Random(1)
    for name in ("Ada", "Ben", "Cy", "Di", "Ed", "Zoë"):
        script = Script(school.join(name), "own")
        script.send(*(script.attempt(str(n), rng.randbytes(900).hex()) for n in range(200)))
    form = urlencode({"key": school.teacher.member}).encode()
    with monkeypatch.context() as small:
        small.setattr(limits, "FILE_BYTES", 1000)
        small.setattr(limits, "UNPACKED_BYTES", 1000)
        with urlopen(f"{school.url}room/file", form) as reply:
            file = reply.read()
    assert len(file) > 2**20
    assert restore(school, file).answers().equals(school.teacher.answers())


def test_only_the_teachers_key_downloads_a_room(school):
    kind = {"Content-Type": "application/x-www-form-urlencoded"}
    for key, status in ((school.join("Ada").member, 403), ("", 401), ("<b>.x", 401)):
        found, page = serving.fetch(
            f"{school.url}room/file", "POST", urlencode({"key": key}).encode(), kind
        )
        assert (found, "That didn’t work" in page) == (status, True)


def spoilt(value):
    """The value, with one thing in it emptied, cut, left out or of another kind."""
    if isinstance(value, dict):
        for name in value:
            yield {key: one for key, one in value.items() if key != name}
            yield from (value | {name: other} for other in spoilt(value[name]))
    if isinstance(value, str) and value:
        yield value[: len(value) // 2]
    if isinstance(value, list):
        yield from ([*value, other] for other in (9, "x"))
    yield from {
        type(value)() if isinstance(value, str | int) else None,
        -1 if type(value) is int else 7,
    }
    if isinstance(value, dict | list):
        yield type(value)()


@pytest.mark.parametrize("version", [1, 2])
def test_a_spoilt_file_is_refused_or_gives_a_room_whose_pages_work(school, version):
    lines, accepted = lines_of(FILE if version == 2 else OLD_FILE), 0
    for at, line in enumerate(lines[1:-1], 1):
        if version == 1 and line["table"] not in ("entries", "hand_ins"):
            continue
        first, *rest = line["rows"]
        # Several ways of spoiling may give the same row.
        for row in {json.dumps(one): one for one in spoilt(first)}.values():
            file = packed([*lines[:at], line | {"rows": [row, *rest]}, *lines[at + 1 :]])
            try:
                vet(io.BytesIO(file))
            except oddice.InvalidInput:
                continue
            school.service.openings = guessing.Allowance(60, 60)
            room, accepted = restore(school, file), accepted + 1
            try:
                use_every_page(room)
            except Exception as error:
                pytest.fail(f"{line['table']} {row} gives {error!r}")
            room.delete()
    assert accepted > 10 * version


def use_every_page(room):
    for path in ("tournaments", "gradebook/games", "grid"):
        room.call("GET", path)
    room.answers()
    teacher = User(TeacherRoom(room))
    for tab in ("Students", "Tailor", "Games", "Gradebook"):
        assert teacher.click(tab).page.select_one(".od-room-trouble").text == ""
    for seat in room.call("GET", "roster")["students"]:
        student = oddice.join_room(f"{room.link}#{seat['personal_code']}")
        student.call("GET", "calls")
        for game in student.call("GET", "lobby")["games"]:
            student.call("GET", f"games/{game['id']}")


def test_a_file_made_while_someone_joins_has_them_and_their_game(school):
    ada, joined = school.join("Ada"), []

    def call(method, path):
        if path == "file/1" and not joined:
            joined.append(school.join("Ben"))
            ada.call("POST", "games", {"id": "g", "game": "odicey", "seats": [1, 2]})
        return school.teacher.call(method, path)

    seats = restore(school, file_of(call)).call("GET", "desk")["students"]
    assert [name for _, name in seats] == ["Ada", "Ben"]


def test_a_half_restored_room_is_shut_and_then_swept(database):
    now = [1000]
    head, students, *_ = lines_of(FILE)
    with closing(store.Store(database, lambda: now[0])) as rooms:

        def held():
            rooms.sweep()
            with rooms.transaction() as db:
                return len(db.execute(schema.students.select()).all())

        arrival = moving.Arrival(head["room"])
        arrival.begin(rooms)
        arrival.add("students", students["rows"], rooms)
        with pytest.raises(Refused, match="not in it"), rooms.caller("BCD346", "Ada" * 11):
            pass
        assert held() == 2
        now[0] += 3600
        assert held() == 0
