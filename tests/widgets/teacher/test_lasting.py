from datetime import UTC, datetime, timedelta

import pytest

import oddice
from oddice.course import LESSONS
from oddice.rooms import limits
from oddice.rooms.client import request
from oddice.rooms.limits import Refused
from oddice.widgets.teacher.page import TeacherRoom
from tests.helpers.user import User


def days_left(room):
    return round((room.expires - datetime.now(UTC)) / timedelta(days=1), 2)


def test_a_notebook_opens_a_room_for_a_term_and_hands_out_seats(school):
    room = oddice.open_room(school.url.rstrip("/"), days=120, name=" 8B\tmaths ")
    assert (days_left(room), room.name) == (120, "8B maths")
    assert room.call("GET")["settings"]["lesson"] == "2"
    assert room.link == f"{school.url}join/{room.code}"
    link = room.seat_link("Ada")
    assert link == room.seat_link("Ada") != room.seat_link("Ben")
    oddice.join_room(link).add_rolls([9])
    assert list(oddice.join_room(room.teacher_link).to_frame()["student"]) == ["Ada"]
    assert list(room.gradebook().index) == ["Ada", "Ben"]
    room.delete()
    with pytest.raises(Refused, match="closed"):
        room.gradebook()


def test_links_have_the_address_that_other_devices_know(school):
    school.service.public_url = "http://classroom.test/dice/"
    room = oddice.open_room(school.url, lesson=None)
    for link in (room.link, room.teacher_link, room.seat_link("Ada")):
        assert link.startswith("http://classroom.test/dice/")
    assert room.call("GET")["settings"]["lesson"] == ""
    with pytest.raises(oddice.InvalidInput, match=f"from 1 to {len(LESSONS)}"):
        oddice.open_room(school.url, lesson=len(LESSONS) + 1)


def test_a_room_lasts_a_week_unless_told_and_extending_never_shortens_it(school):
    room = school.teacher
    assert days_left(room) == days_left(oddice.open_room(school.url)) == 7
    for days, expected in ((30, 30), (30, 30), (2, 30), (365, 365)):
        room.extend(days)
        assert days_left(room) == expected


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        *(({"days": days}, "from 1 to 365") for days in (0, 366, "30", 1.5, True, None)),
        *(({"name": name}, "at most 60") for name in ("x" * 61, "a\0", "\ud800", 8)),
    ],
)
def test_a_bad_lifetime_or_name_is_refused(school, asked, cause):
    with pytest.raises(Refused, match=cause):
        request("POST", f"{school.url}api/rooms", asked)
    with pytest.raises(Refused, match=cause):
        school.teacher.call("PATCH", "life", {"name": "8B", "days": 30} | asked)
    assert (days_left(school.teacher), school.teacher.name) == (7, "")


def test_a_student_can_do_none_of_it(school, tmp_path):
    ada = school.join("Ada")
    for attempt in (
        lambda: ada.extend(30),
        lambda: ada.teacher_link,
        lambda: ada.seat_link("Ben"),
        lambda: ada.save(tmp_path / "room"),
        lambda: ada.call("GET", "file/1"),
        lambda: request("POST", f"{school.url}api/room-sheet", {"key": ada.member}),
        ada.delete,
    ):
        with pytest.raises(Refused, match="Only the teacher") as refusal:
            attempt()
        assert refusal.value.status == limits.NOT_ALLOWED
    assert school.open().call("GET", "file/1") == {"tables": {}}


def test_the_room_tab_renames_extends_and_warns_of_the_end(school):
    room = oddice.open_room(school.url, days=2)
    teacher = User(TeacherRoom(room))
    assert "closes to students within 2 days" in teacher.text
    teacher.click("Keep it open for 30 days", "Room")
    assert (days_left(room), "students within" in teacher.text) == (30, False)
    assert [option["value"] for option in teacher.page.select("option")] == ["120", "183", "365"]
    teacher.submit(name="<i>8B</i>").submit(days="365")
    assert (days_left(room), room.name) == (365, "<i>8B</i>")
    assert f"{room.expires:%Y-%m-%d}" in teacher.text
    assert "<i>8B</i>" in teacher.text and not teacher.page.select("i, select")


def test_she_is_asked_to_keep_her_link_until_she_says_that_she_has(school):
    teacher = User(TeacherRoom(school.teacher))
    assert (
        teacher.page.select_one(".od-reminder [data-copy]")["data-copy"]
        == school.teacher.teacher_link
    )
    teacher.click("I have kept it")
    assert "Keep your private link" not in User(TeacherRoom(school.teacher)).text
