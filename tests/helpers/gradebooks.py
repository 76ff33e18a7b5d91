"""A room's marks, as its teacher sees them."""

from oddice.course.work.log import Log
from oddice.course.work.records import Subject
from oddice.widgets.teacher.page import TeacherRoom
from tests.helpers import script
from tests.helpers.logged import send
from tests.helpers.user import User

ONE = Subject("1")


def book(school):
    return script.book(school.teacher)


def report(seat, id, **result):
    log = Log(seat.call("GET")["owner"], Subject("", "inverted-dice"))
    log.add("result", id, **result)
    send(seat, log)


def tab(school):
    return User(TeacherRoom(school.teacher)).click("Gradebook")
