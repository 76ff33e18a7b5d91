"""An expired room closes to students, and is erased only 60 days after it was found so."""

import time
from contextlib import closing
from datetime import date

import pytest

import oddice
from oddice.course.questions import Number
from oddice.rooms import limits, room_file
from oddice.rooms.client import Room, request
from oddice.rooms.database import recovery, store
from oddice.rooms.limits import DAY, Refused
from oddice.rooms.requests import lifetime
from oddice.widgets import StudentRoom, TeacherRoom
from tests.helpers.pupils import Pupil
from tests.helpers.user import User

START = 1_800_000_000


class Laptop:
    def __init__(self, database, days):
        self._database = database
        with closing(store.Store(database, lambda: START)) as rooms:
            self._member = list(lifetime.open_room(rooms, "2", days).values())

    def run(self, *days):
        """One run of the server, which sweeps on these days. Gives the day of erasure, if any."""
        now = [0]
        with closing(store.Store(self._database, lambda: now[0])) as rooms:
            for day in days:
                now[0] = START + day * DAY
                rooms.sweep()
            if not recovery.every_room(rooms):
                return None
            with rooms.caller(*self._member) as teacher:
                return round((store.desk(teacher)["erased"] - START) / DAY)


def test_a_room_is_erased_60_days_after_the_server_first_finds_it_closed(database):
    laptop = Laptop(database, days=7)
    assert [laptop.run(day) for day in (6, 100, 130, 159.99, 160)] == [67, 160, 160, 160, None]


def test_a_clock_that_comes_back_makes_the_server_forget_the_date(database):
    laptop = Laptop(database, days=120)
    assert [laptop.run(day) for day in (365, 1, 425, 130, 189)] == [425, 180, 485, 190, 190]


def test_a_moment_with_the_clock_a_year_ahead_spares_a_closed_room_too(database):
    laptop = Laptop(database, days=7)
    assert [laptop.run(day) for day in (10, 375, 11)] == [70, 70, 70]
    assert laptop.run(375, 375.01) is None


def pass_days(school, days):
    rooms = school.service.database._store
    rooms._clock = lambda: time.time() + days * DAY
    rooms.sweep()


def test_a_closed_room_shuts_out_students_until_its_teacher_opens_it_again(school):
    room, ada = school.teacher, school.join("Ada")
    ada.add_rolls([9])
    card = room.seat_link("Ada")
    projector = Room(school.url, room.code, room.call("GET", "desk")["projector_key"])
    pass_days(school, 8)
    for attempt in (
        lambda: ada.add_rolls([9]),
        ada.to_frame,
        lambda: school.join("Ben"),
        lambda: oddice.join_room(card),
        lambda: projector.call("GET", "projector"),
    ):
        with pytest.raises(Refused, match="Your teacher can open it again"):
            attempt()
    assert list(oddice.join_room(room.teacher_link).gradebook().index) == ["Ada"]
    assert school.rolls == 1

    page, erased = User(TeacherRoom(room)), date.fromtimestamp(time.time() + 68 * DAY)
    assert f"is erased on {erased}" in page.text
    assert "is erased on" not in page.click("Open it for 30 days").text
    ada.add_rolls([9])
    pass_days(school, 69)
    assert school.rolls == 2
    room.delete()
    assert recovery.every_room(school.service.database._store) == []


def test_restoring_a_closed_rooms_older_file_leaves_that_room_alone(school, tmp_path):
    ada = school.join("Ada")
    school.teacher.save(file := tmp_path / f"8b{room_file.SUFFIX}")
    ada.add_rolls([9])
    pass_days(school, 8)
    assert oddice.restore_room(school.url, file).code != school.teacher.code
    assert school.rolls == 1


def test_closed_rooms_leave_their_places_to_new_ones(school, monkeypatch):
    monkeypatch.setattr(limits, "ROOMS", 1)
    with pytest.raises(Refused, match="its limit"):
        school.open()
    pass_days(school, 8)
    assert request("POST", f"{school.url}api/rooms", {})["code"] != school.teacher.code


def test_an_open_lesson_carries_on_by_itself_when_its_room_opens_again(school):
    school.set(lesson="1")
    ada = Pupil(school.join("Ada"))
    ada.go(ada.steps_of(Number)[0])
    lobby = User(StudentRoom(school.join("Ben")))
    pass_days(school, 8)
    for page in (ada.answer(True).page, lobby):
        assert "Your teacher can open it again" in page.wait().text
    school.teacher.extend(30)
    assert "Ben" in lobby.wait().text
    assert "This room has closed" not in ada.page.wait().text
    assert school.teacher.gradebook().loc["Ada", "Lesson 1"] == 1
