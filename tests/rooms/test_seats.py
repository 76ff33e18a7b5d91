from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sa

import oddice
from oddice.rooms import guessing, limits
from oddice.rooms.client import Room
from oddice.rooms.database import devices, schema, sittings, store
from oddice.rooms.exams import Exam
from oddice.rooms.limits import Refused
from oddice.rooms.requests import lifetime, roster, seats
from oddice.widgets import StudentRoom, TeacherRoom
from tests.helpers.seats import code_of, come_back, is_in
from tests.helpers.user import User, parsed

WRONG = "AAAAAAAA"


def add(school, *names):
    return school.teacher.call("POST", "roster", {"names": names})["seats"]


def listed(school):
    return school.teacher.call("GET", "roster")["students"]


def students_tab(school):
    return User(TeacherRoom(school.teacher)).click("Students")


def test_a_personal_code_opens_the_same_seat_however_it_is_typed(school):
    ada, _ = school.join("Ada"), school.join("Ben")
    ada.add_rolls([9, 5])
    code = code_of(ada)
    for typed in (code, f" {code[:4].lower()} - {code[4:]}"):
        lobby = come_back(school, typed).call("GET", "lobby")
        assert (lobby["nickname"], lobby["rolled"]) == ("Ada", 2)
    assert is_in(ada)
    assert [seat["devices"] for seat in listed(school)] == [3, 1]
    with pytest.raises(Refused, match="not right"):
        come_back(school, code, school.open())
    with pytest.raises(Refused, match="has 8 letters"):
        come_back(school, school.teacher.code)


def test_a_nickname_alone_opens_no_seat(school):
    ben = school.join("Ben")
    school.join("Ada"), add(school, "Cy")
    for name in ("Ada", " ADA", "A\u200bda", "Cy"):
        with pytest.raises(Refused, match="use your personal code"):
            school.join(name)
    with pytest.raises(Refused, match="not right"):
        come_back(school, code_of(ben), nickname="Ada")
    with pytest.raises(Refused, match="has 8 letters"):
        come_back(school, "", nickname="Cy")


def test_a_student_learns_no_classmates_code_and_changes_no_seat(school):
    ada, ben = school.join("Ada"), school.join("Ben")
    code = code_of(ada)
    for path in ("", "lobby", "pool", "rolls"):
        assert code not in str(ben.call("GET", path))
    for method, path, body in (
        ("GET", "roster", None),
        ("GET", "students/1", None),
        ("POST", "cards", {}),
        ("POST", "roster", {"names": ["Cy"]}),
        ("PATCH", "students/1", {"nickname": "Fool"}),
        ("PATCH", "students/2", {"old_code": code_of(ben)}),
    ):
        with pytest.raises(Refused, match="Only the teacher"):
            ben.call(method, path, body)
    with pytest.raises(Refused, match="no longer in the room"):
        school.open().call("PATCH", "students/1", {"nickname": "Fool"})


def test_leaving_signs_out_only_that_device(school):
    first = school.join("Ada")
    second, third = (come_back(school, code_of(first)) for _ in range(2))
    for leaver in (first, second):
        User(StudentRoom(), member=leaver.member).click("Not you? Leave", "Leave the room")
    assert [is_in(device) for device in (first, second, third)] == [False, False, True]
    again = {"nickname": "Ada", "token": "n" * 32, "earlier": [first.member.split(".")[1]]}
    with pytest.raises(Refused, match="already called"):
        first.call("POST", "students", again)


def test_a_device_that_holds_the_seat_keeps_its_token_and_holds_only_one(school):
    ada, (ben,) = school.join("Ada"), add(school, "Ben")
    token = ada.member.split(".")[1]
    assert come_back(school, code_of(ada), earlier=[token]).member == ada.member
    for _ in range(2):
        come_back(school, ben["personal_code"], token=token)
    assert ada.call("GET")["nickname"] == "Ben"
    assert [seat["devices"] for seat in listed(school)] == [0, 1]


def test_a_new_code_signs_everyone_out_once_and_keeps_the_work(school):
    ada, ben = school.join("Ada"), school.join("Ben")
    ada.add_rolls([9])
    old = code_of(ada)
    laptop = come_back(school, old)
    students_tab(school).click("New code: Ada", "Yes")
    assert [is_in(device) for device in (ada, laptop, ben)] == [False, False, True]
    with pytest.raises(Refused, match="not right"):
        come_back(school, old)
    back = come_back(school, listed(school)[0]["personal_code"])
    school.teacher.call("PATCH", "students/1", {"old_code": old})
    assert back.call("GET", "lobby")["rolled"] == 1


def test_guessing_runs_out_and_the_class_behind_that_address_still_gets_in(school):
    school.service.gate = guessing.Gate(lambda: 0)
    ada, ben = add(school, "Ada", "Ben")

    def status(code, **more):
        try:
            return come_back(school, code, **more) and 200
        except Refused as refusal:
            return refusal.status

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(status, [WRONG] * 40)).count(limits.NOT_IN) == guessing.MISSES
    assert status(ada["personal_code"]) == limits.TOO_MANY
    assert status(ada["personal_code"], nickname="ada") == 200
    tries = [status(WRONG, nickname="Ada") for _ in range(guessing.MISSES_FOR_A_SEAT + 1)]
    assert tries == [limits.NOT_IN] * guessing.MISSES_FOR_A_SEAT + [limits.TOO_MANY]
    assert status(ada["personal_code"], nickname="Ada") == limits.TOO_MANY
    assert status(ben["personal_code"], nickname="Ben") == 200
    reset = school.teacher.call("PATCH", "students/1", {"old_code": ada["personal_code"]})
    assert status(reset["personal_code"], nickname="Ada") == 200
    assert is_in(school.join("Cy"))


def test_right_codes_cost_no_tries_and_tries_come_back():
    now = [0]
    gate = guessing.Gate(lambda: now[0])
    assert all(gate.may_tell("school", "R", "", True) for _ in range(100))
    assert sum(gate.may_tell("school", "R", "", False) for _ in range(100)) == guessing.MISSES
    assert gate.may_tell("home", "R", "", False) and gate.may_tell("school", "S", "", False)
    now[0] = guessing.SECONDS_A_MISS
    assert [gate.may_tell("school", "R", "", False) for _ in range(2)] == [True, False]


def test_returning_is_no_way_to_guess_rooms(school):
    school.service.gate = guessing.Gate(lambda: 0)
    for cause in ["no room"] * guessing.MISSES + ["Too many"]:
        with pytest.raises(Refused, match=cause):
            come_back(school, WRONG, Room(school.url, "AAAAAA", ""))


def test_a_closed_room_takes_back_its_own_and_nobody_new(school):
    ada = school.join("Ada")
    students_tab(school).click("Close to newcomers")
    with pytest.raises(Refused, match="closed this room to newcomers"):
        school.join("Eve")
    (cy,) = add(school, "Cy")
    assert is_in(come_back(school, code_of(ada))) and is_in(come_back(school, cy["personal_code"]))
    students_tab(school).click("Close to newcomers")
    assert is_in(school.join("Eve"))


def test_a_pasted_list_is_shown_before_it_is_added_and_adds_nobody_twice(school):
    school.join("ada")
    page = students_tab(school).click("Add students").submit(names="Name\nAda\n<i>Ben\nCy\nCy")
    assert [line.text for line in page.page.select("li")] == [
        "Ada has a seat already",
        "<i>Ben",
        "Cy",
        "Cy 2 same name as another",
    ]
    assert len(listed(school)) == 1
    assert "<i>Ben" in page.click("Change the list").page.textarea.text
    page.submit(names="Ada\n<i>Ben\nCy\nCy").click("Add 3 students")
    assert not page.page.i
    before = listed(school)
    assert [seat["nickname"] for seat in before] == ["ada", "<i>Ben", "Cy", "Cy 2"]
    assert len({seat["personal_code"] for seat in before}) == 4
    assert [seat["id"] for seat in add(school, "CY", "Ada")] == [3, 1]
    with pytest.raises(Refused, match="101 students"):
        add(school, *(f"Kid {n}" for n in range(97)))
    assert listed(school) == before


def test_a_rename_reaches_games_and_leaves_the_old_name_in_no_file(school):
    ada, ben = school.join("Rudeword"), school.join("Ben")
    ben.call("POST", "games", {"id": "g", "game": "odicey", "seats": [2, 1]})
    page = students_tab(school)

    def rename(name):
        form = page.page.select_one("input[value=Rudeword]").find_parent("form")
        return page.send(form["data-submit"], {"nickname": name}).text

    assert "already called" in rename("BEN") and "can’t be blank" in rename(" ")
    assert "Rudeword" not in rename("Ada")
    assert ada.call("GET")["nickname"] == "Ada"
    assert oddice.load_game(ben.call("GET", "games/g")["save"]).players == ("Ben", "Ada")
    assert b"Rudeword" not in school.files


def test_hidden_names_are_not_on_the_students_tab(school):
    school.join("Adaline")
    school.set(names_hidden=True)
    page = students_tab(school)
    assert page.action("Remove: Student 1") and "Adaline" not in page.widget._html


def test_a_students_page_shows_their_code_only_when_asked(school):
    ada = school.join("Ada")
    code, page = code_of(ada), User(StudentRoom(ada))
    assert code[:4] + "-" not in page.widget._html
    assert f"{code[:4]}-{code[4:]}" in page.click("Show my personal code").text


def test_each_card_has_its_own_students_name_code_and_link(school):
    seated = add(school, "<img src=x>", "Ben")
    sheet = parsed(school.teacher.call("POST", "cards", {})["html"])
    assert not sheet.img
    for seat, card in zip(seated, sheet.select("section"), strict=True):
        code = seat["personal_code"]
        assert card.h2.text == seat["nickname"] and f"{code[:4]}-{code[4:]}" in card.text
        assert card.svg["aria-label"].endswith(f"{school.url}join/{school.teacher.code}#{code}")
    one = parsed(school.teacher.call("POST", "cards", {"student": "2"})["html"])
    assert [name.text for name in one.select("h2")] == ["Ben"]


@pytest.fixture
def two_seats(database):
    """A store, its room's code and its teacher's key, on each kind of database."""
    with closing(store.Store(database, lambda: 0)) as rooms:
        opened = lifetime.open_room(rooms, "2")
        for name in ("Ada", "Ben"):
            seat = seats.join(rooms, opened["code"], name, name * 11)
            seats.come_back(rooms, opened["code"], seat["personal_code"], [name * 12])
        yield rooms, opened["code"], opened["key"]


def test_a_seat_keeps_only_its_latest_devices(two_seats):
    rooms, code, key = two_seats
    with rooms.caller(code, key) as teacher:
        for n in range(1, devices.MOST + 1):
            devices.sign_in(teacher.db, 1, f"device {n}", n)
        assert [s["devices"] for s in roster.show(teacher)["students"]] == [devices.MOST + 1, 2]
    with rooms.caller(code, "device 1") as ada:
        assert ada.nickname == "Ada"
    with pytest.raises(Refused), rooms.caller(code, "Ada" * 12):
        pass


@pytest.mark.parametrize("keep_seat", [True, False])
def test_clearing_and_removing_reach_every_table_that_holds_a_students_work(two_seats, keep_seat):
    rooms, code, key = two_seats
    tables = [t for t in schema.metadata.sorted_tables if "student" in t.c and t.name != "bouts"]
    with rooms.caller(code, key) as teacher:
        sittings.add(teacher, Exam(0, "name", "Test 1", "open", {}))
        for table in tables:
            row = {c.name: 1 if isinstance(c.type, sa.Integer) else "x" for c in table.c}
            teacher.db.execute(table.insert(), [row | {"student": n, "number": n} for n in (1, 2)])
        roster.erase(teacher, 1, keep_seat)
        for table in tables:
            left = set(teacher.db.scalars(sa.select(table.c.student)))
            assert left == ({1, 2} if keep_seat and table is schema.devices else {2}), table.name


@pytest.mark.parametrize("path", ["work/1", "students/1"])
def test_clearing_and_removing_reach_a_tournament(school, path):
    school.join("Ada"), school.join("Ben")
    school.teacher.call("POST", "tournaments", {"key": "k", "kind": "odicey"})

    def players(rooms):
        with rooms.transaction() as db:
            return {
                who
                for bout in db.execute(schema.bouts.select())
                for who in (bout.student, bout.rival)
            }

    assert school.on_loop(school.service.database.run(players)) == {1, 2}
    school.teacher.call("DELETE", path)
    assert school.on_loop(school.service.database.run(players)) == {2, None}
