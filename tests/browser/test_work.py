"""A student's work is never lost, never a classmate's, and marked truly."""

import re

import oddice
from oddice.course import lessons
from oddice.course.tailoring import Tailoring
from oddice.drawing.prose import plain
from tests.browser.rooms import join_as
from tests.browser.student import title
from tests.browser.visitor import PHONE, new_tab, shows
from tests.helpers import serving

SECRET = "Only Ben would write this."
CHECKS = Tailoring(1, frozenset(s.id for s in lessons.steps(1) if not s.id.startswith("check")))
"""Two numbers, a written answer and a third number, with nothing before them."""


def class_of(server, *names):
    room = oddice.open_room(server.url, lesson=1)
    room.add_students("\n".join(names))
    room.call("POST", "tailorings", {"tailoring": CHECKS.packed()})
    return room


def scan(device, room, name):
    tab = new_tab(device, room.seat_link(name))
    tab.wait_for_url("**/lessons/1")
    device.settle()
    return tab


def id_of(room, name):
    return next(id for id, nickname in room.call("GET", "desk")["students"] if nickname == name)


def marks(room, name):
    return room.gradebook().loc[name, ["Lesson 1", "Lesson 1 out of"]].tolist()


def outcomes(room, name):
    rows = room.answers().query("student == @name and kind == 'answer'")
    return dict(zip(rows["label"], rows["outcome"], strict=True))


def answer_rightly(student):
    """The question's dice are drawn, so its version is known by what a screen reader is told."""
    asked = student.page.locator(".od-step .od-prose").first
    shown = asked.evaluate(
        """node => [node.textContent, ...[...node.querySelectorAll('[aria-label]')]
             .map(die => die.ariaLabel)].join(' ')"""
    )
    versions = lessons.plan(1).check[int(title(student).split()[1]) - 1].versions
    digits = sorted(re.findall(r"\d+", shown))
    (question,) = [v for v in versions if sorted(re.findall(r"\d+", v.prompt)) == digits]
    student.fill("Your answer", plain(question.key), enter=True).sees("Right.")
    return student


def write(student, words=SECRET):
    return student.fill("In your own words", words).click("Save my answer")


def finish(student):
    answer_rightly(student).click("Next")
    answer_rightly(student).click("Next")
    write(student).click("Next")
    answer_rightly(student).click("Next").sees("You got 3 of 3")
    return student


def starts_with_nothing(student):
    student.settle().sees("You have two tries for the mark.")
    assert title(student) == "Check 1"
    assert "Is it yours?" not in student.text
    assert SECRET not in student.page.evaluate("JSON.stringify(localStorage)")


def test_a_classmate_is_never_offered_the_work_of_one_who_left_lost_his_code_or_was_removed(
    server, visitor
):
    room, tablet = class_of(server, "Ben"), visitor(**PHONE)
    bens = scan(tablet, room, "Ben")
    finish(tablet)
    new_tab(tablet, f"{server.url}room/student")
    tablet.settle().leave_the_room()
    join_as(tablet, room.link, "Cy")
    starts_with_nothing(tablet)
    shows(bens, "Cy")
    assert SECRET not in bens.content()

    for name in ("Dee", "Eve"):
        scan(tablet, room, "Ben")
        tablet.sees("You got 3 of 3")
        if name == "Dee":
            code = room.seat_link("Ben").rpartition("#")[2]
            room.call("PATCH", f"students/{id_of(room, 'Ben')}", {"old_code": code})
        else:
            assert marks(room, "Ben") == [3, 3]
            room.call("DELETE", f"students/{id_of(room, 'Ben')}")
        tablet.sees("or you are not in it any more")
        tablet.inspect("work-not-in-the-room")
        join_as(tablet, room.link, name)
        starts_with_nothing(tablet)
    assert SECRET not in room.answers().to_csv()


def test_outside_a_room_the_next_student_starts_afresh_and_the_last_loses_nothing(server, visitor):
    tablet = visitor(**PHONE).open(CHECKS.link(server.url))
    first, lab = tablet.page, new_tab(tablet, f"{server.url}dice-lab")
    tablet.settle().click("Roll 10").page = first
    finish(tablet).fill("Your name", "Ben").download("Download my answers")
    new_tab(tablet, CHECKS.link(server.url))
    tablet.settle().sees("Ben")
    tablet.click("Not you?").inspect("work-not-you").click("Start afresh")
    shows(first, "You have two tries for the mark.")
    shows(lab, "Roll, and watch the bars")
    assert title(tablet.reload()) == "Check 1" and "Ben" not in tablet.text
    tablet.click("Not you?").inspect("work-go-back").click(re.compile("^Ben"), "It’s mine").sees(
        "You got 3 of 3"
    )


def test_two_devices_written_answers_are_both_kept(server, visitor):
    room, tablet, phone = class_of(server, "Ada"), visitor(), visitor(**PHONE)
    room.call("PATCH", "", {"sent_to": "check-3", "times_sent": 1})
    for device in (tablet, phone):
        scan(device, room, "Ada")
    phone.fill("In your own words", "Written on the phone.")
    write(tablet, "Written on the tablet.")
    phone.sees("You have saved an answer elsewhere")
    phone.inspect("work-written-elsewhere").click("Save my answer")
    for words in ("Written on the phone.", "Written on the tablet."):
        tablet.sees(words)
        assert words in room.answers().to_csv()


def test_right_answers_from_home_join_a_seat_that_holds_a_wrong_try(server, visitor):
    room, school, home = class_of(server, "Ada"), visitor(), visitor()
    link = CHECKS.link(server.url)
    scan(school, room, "Ada")
    school.open(link).fill("Your answer", 99, enter=True)
    answer_rightly(answer_rightly(home.open(link)).click("Next"))
    scan(home, room, "Ada")
    home.open(link).sees("Is it yours?")
    home.inspect("work-is-it-yours").click("It’s mine")
    assert room.gradebook().loc["Ada", ["Total", "Total out of"]].tolist() == [2, 3]
    school.sees("Check 2")


def test_a_wrong_answer_in_another_tab_counts_and_five_guesses_earn_nothing(server, visitor):
    room, tablet = class_of(server, "Ada"), visitor()
    first = scan(tablet, room, "Ada")
    new_tab(tablet, first.url)
    tablet.settle().fill("Your answer", 99, enter=True)
    tablet.page = first
    answer_rightly(tablet).click("Next")
    for guess in range(91, 96):
        tablet.fill("Your answer", guess, enter=True)
    answer_rightly(tablet).sees("this one earns no mark.")
    assert outcomes(room, "Ada") == {
        "Check 1": "right later",
        "Check 2": "right after two wrong tries",
    }
    assert marks(room, "Ada") == [1, 3]


def test_a_link_has_its_own_place_and_marks_and_looking_changes_no_total(server, visitor):
    room, tablet = class_of(server, "Ada"), visitor()
    lesson = scan(tablet, room, "Ada").url
    answer_rightly(tablet).click("Next")
    easy = Tailoring(1, CHECKS.left_out | {"check-2", "check-3", "check-4"})
    new_tab(tablet, easy.link(server.url))
    starts_with_nothing(tablet)
    answer_rightly(tablet).click("Next").sees("You got 1 of 1")
    assert title(tablet.open(lesson)) == "Check 2"
    # Only the address's end changes, so the old drawing stands until the new one comes.
    tablet.open(easy.link(server.url)).sees("You got 1 of 1")
    assert title(tablet) == "Hand in"
    for number in (7, 8):
        tablet.open(f"{server.url}lessons/{number}")
    assert marks(room, "Ada") == [1, 3]
    assert room.gradebook().loc["Ada", ["Total", "Total out of"]].tolist() == [1, 3]


def test_after_a_clearing_the_lesson_starts_at_its_first_step(server, visitor):
    room, tablet = class_of(server, "Ben"), visitor()
    scan(tablet, room, "Ben")
    room.call("PATCH", "", {"sent_to": "check-3", "times_sent": 1})
    tablet.sees("Check 3")
    write(tablet)
    serving.wait_until(lambda: SECRET in room.answers().to_csv())
    room.call("DELETE", f"work/{id_of(room, 'Ben')}")
    tablet.sees("Your teacher has cleared your work.")
    starts_with_nothing(tablet.click("Start again"))
    starts_with_nothing(tablet.reload())
    assert SECRET not in room.answers().to_csv()


def test_not_you_in_a_room_leads_to_the_join_page(server, visitor):
    room, tablet = class_of(server, "Ben"), visitor()
    scan(tablet, room, "Ben")
    answer_rightly(tablet).click("Not you?").button("Leave the room").click()
    tablet.page.wait_for_url(f"**/join/{room.code}")
    serving.wait_until(lambda: room.call("GET", "roster")["students"][0]["devices"] == 0)
    assert marks(room, "Ben") == [1, 3]


def test_an_answer_that_was_saved_with_no_network_outlasts_its_tab(server, visitor):
    room, tablet = class_of(server, "Ben"), visitor()
    room.call("PATCH", "", {"sent_to": "check-3", "times_sent": 1})
    first = scan(tablet, room, "Ben")
    first.evaluate("() => { WebSocket.prototype.send = () => {}; }")
    tablet.fill("In your own words", SECRET).button("Save my answer").click()
    first.close()
    new_tab(tablet, f"{server.url}lessons/1")
    tablet.settle().sees("your last click may not have counted")
    tablet.click("Save my answer")
    assert SECRET in room.answers().to_csv()
