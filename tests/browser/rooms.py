"""What teachers and students do to get into a room, in a browser."""

import re

from playwright.sync_api import expect

import oddice
from tests.browser.visitor import new_tab


def open_room(teacher, url, lesson="2"):
    teacher.page.goto(f"{url}room")
    teacher.page.get_by_label("Lesson").select_option(lesson)
    teacher.click("Open a room").sees("Room code")
    assert "#" not in teacher.page.url
    return teacher.page.inner_text(".od-code")


def private_link(teacher, url):
    key = teacher.page.evaluate("document.body.dataset.oddiceTeacher")
    return f"{url}room/teach#{key}"


def join(student, url, code, name):
    student.page.goto(f"{url}join/{code.lower()}")
    student.fill("Nickname", name).click("Join").sees(re.compile(f"(Hello,| as) {re.escape(name)}"))
    return student


CODE = re.compile(r"\b[A-Z\d]{4}-[A-Z\d]{4}\b")


def join_as(student, link, nickname):
    student.page.goto(link)
    student.fill("Nickname", nickname).button("Join").click()
    return student


MINUTE = 60_000


def class_of(server, *names):
    room = oddice.open_room(server.url)
    room.call("PATCH", "", {"lesson": ""})
    room.add_students("\n".join(names))
    return room


def scan(device, room, name):
    tab = new_tab(device, room.seat_link(name))
    device.sees(f"Hello, {name}.")
    device.settle()
    return tab


def lay_idle(tab, minutes=50):
    tab.evaluate("ms => localStorage['oddice:used'] = Date.now() - ms", minutes * MINUTE)


def only_asks(tab, name):
    expect(tab.get_by_role("heading", name=f"Are you {name}?")).to_be_focused()
    assert [line for line in tab.inner_text("body").splitlines() if line] == [
        f"Are you {name}?",
        "This device has not been used for a while.",
        "Yes, carry on",
        "No, I’m someone else",
    ]


def seated(visitor, url, seat, **options):
    student = visitor(**options).hold(seat.member)
    student.page.goto(f"{url}join")
    return student
