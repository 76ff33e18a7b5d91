"""Seats that follow students from device to device, on a school's plain HTTP."""

from playwright.sync_api import expect

import oddice
from tests.browser.rooms import CODE, join_as
from tests.browser.visitor import WIDE_PHONE
from tests.helpers import serving
from tests.helpers.serving import at_school

FIRST = ["Ada", "Ben", "Chloé", "Dmitri", "Eleni", "Farah", "Gustavo", "Hana", "李明", "مريم"]
CLASS = [f"{first} {last}" for first in FIRST for last in ("Ng", "Okafor", "Wiśniewska-Smith")]


def send_code(student, personal_code):
    student.fill("Personal code", personal_code).button("Join").click()
    return student


def test_a_student_returns_by_personal_code_and_never_by_name_alone(server, visitor):
    room = oddice.open_room(server.url)
    link = at_school(f"{server.url}join/{room.code}")
    tablet = join_as(visitor(**WIDE_PHONE), link, "Ada")
    tablet.sees("Your personal code:")
    code = CODE.search(tablet.settle().inspect("seat-welcome").text)[0]
    assert tablet.page.url.endswith("lessons/2")
    assert code not in tablet.click("Got it").text and code not in tablet.reload().text

    tablet.page.goto(link)
    tablet.inspect("seat-join").page.get_by_role("link", name="Carry on as: Ada").click()
    tablet.sees("Hello, Ada.")
    tablet.settle().click("Roll 10").switch("Show my personal code").inspect("seat-page").sees(code)
    tablet.leave_the_room()
    join_as(tablet, link, "ada").sees("Is it you?")
    assert "Carry on as" not in tablet.text
    send_code(tablet, "BBBB-BBBB").sees("not right")
    tablet.inspect("seat-taken")
    tablet.button("Not me").click()
    tablet.fill("Nickname", "Ada B").button("Join").click()
    tablet.sees("Your personal code:")
    assert code not in tablet.text

    laptop = send_code(join_as(visitor(), link, "Ada"), code.lower())
    laptop.page.wait_for_url("**/lessons/2")
    laptop.open(link.replace(f"join/{room.code}", "room/student")).sees("added 10 rolls")

    join_as(tablet, link, code).page.wait_for_url("**/lessons/2")

    def devices():
        return {s["nickname"]: s["devices"] for s in room.call("GET", "roster")["students"]}

    serving.wait_until(lambda: devices() == {"Ada": 2, "Ada B": 0})


def test_a_teacher_pastes_her_class_prints_cards_and_resets_a_code(server, visitor):
    room = oddice.open_room(server.url, name="7B maths", lesson=3)
    teacher = visitor().open(at_school(room.teacher_link)).click("Students")
    teacher.inspect("seats-none").fill(
        "Names", "\n".join(["Name", *CLASS, "<img src=x>", "Ada Ng"])
    )
    teacher.click("Check the list").inspect("seats-preview").click("Add 32 students")
    teacher.switch("Close to newcomers").inspect("seats-list")
    assert not CODE.search(teacher.text)

    with teacher.context.expect_page() as opening:
        teacher.page.get_by_role("link", name="Print cards").click()
    desk, teacher.page = teacher.page, opening.value
    cards = teacher.page.locator("section")
    expect(cards).to_have_count(32)
    assert "#" not in teacher.page.url and not teacher.inspect("seats-cards").has("img")
    scanned = cards.first.locator("svg").get_attribute("aria-label").split()[-1]
    teacher.page.close()
    teacher.page = desk

    student = visitor(**WIDE_PHONE)
    join_as(student, at_school(room.link), "Eve").sees("closed this room to newcomers")
    student.page.goto(at_school(scanned))
    student.page.wait_for_url("**/lessons/3")
    student.open(at_school(f"{server.url}room/student")).sees("Hello, Ada Ng.")
    teacher.unfold("Ada Ng").sees("Signed in on 1 device")
    teacher.fill("Nickname", "Ada Lovelace", enter=True)
    student.sees("Hello, Ada Lovelace.")
    teacher.unfold("Ada Lovelace").switch("Show all codes").inspect("seats-codes")
    teacher.page.set_viewport_size(WIDE_PHONE["viewport"])
    teacher.inspect("seats-codes").click("New code: Ada Lovelace", "Yes, make")
    student.sees("you are not in it")
    student.page.goto(at_school(scanned))
    student.sees("not right")
    assert "#" not in student.page.url
    new_code = CODE.search(teacher.page.locator("details", has_text="Lovelace").inner_text())[0]
    send_code(student, new_code).page.wait_for_url("**/lessons/3")


def test_a_seat_from_the_first_release_is_kept_but_a_left_one_needs_its_code(server, visitor):
    room = oddice.open_room(server.url)
    ada, ben = (oddice.join_room(room.link, name).member for name in ("Ada", "Ben"))
    tablet = visitor()
    tablet.page.goto(f"{server.url}check")
    tablet.page.evaluate(
        """([ada, ben]) => {
          localStorage["oddice:member"] = JSON.stringify(ada);
          localStorage["oddice:seats"] = JSON.stringify([ada, ben]);
        }""",
        [ada, ben],
    )
    tablet.page.goto(room.link)
    tablet.sees("Are you Ada?")
    tablet.button("Yes, carry on").click()
    join_as(tablet, room.link, "Ben").sees("Is it you?")
    assert ben not in tablet.page.evaluate("JSON.stringify(localStorage)")
    tablet.open(f"{server.url}room/student").sees("Hello, Ada.")
