"""A room on a teacher's own lesson."""

import oddice
from oddice.rooms.own_lessons import OwnLesson
from oddice.widgets.lessons import Lesson, guided
from oddice.widgets.teacher.page import TeacherRoom
from tests.helpers.user import User

TITLE = "Is <b>six</b> slow?"


def publish(school, monkeypatch):
    served = {"slow": OwnLesson(TITLE, "own/week-3")}
    monkeypatch.setattr(school.service, "own_lessons", lambda: served)


def test_one_with_no_page_is_listed_by_the_title_in_its_log(school):
    room = oddice.open_room(school.teacher.server, lesson="slow")
    teacher = User(TeacherRoom(room))
    assert teacher.page.select_one("option[value=slow][selected]").text == "slow"
    lesson = Lesson("slow", TITLE, guided=True)
    lesson.step("Look", "Roll until a six.")
    User(lesson, member=oddice.join_room(room.link, "Ada").member)
    assert teacher.wait().page.select_one("option[value=slow][selected]").text == TITLE


def test_a_student_is_told_when_the_class_moves_to_it(school, monkeypatch):
    publish(school, monkeypatch)
    ada = User(guided(2), member=school.join("Ada").member, root="/")
    school.set(lesson="slow")
    assert "Your class has moved on to another lesson." in ada.wait().text
    assert ada.page.select_one("a[href='/own/week-3']").text == f"Go to “{TITLE}”"


def test_a_seats_code_leads_to_it(school, monkeypatch):
    publish(school, monkeypatch)
    school.set(lesson="slow")
    code = school.teacher.seat_link("Ada").partition("#")[2]
    seat = school.teacher.call("POST", "devices", {"personal_code": code, "token": "t" * 32})
    assert seat["landing"] == "own/week-3"
