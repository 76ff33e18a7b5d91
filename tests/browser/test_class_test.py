"""A test in a room, from a paper's link to the released marks."""

from playwright.sync_api import expect

import oddice
from oddice.course.skills import Asked
from oddice.practice import paper
from tests.browser.rooms import class_of
from tests.browser.visitor import WIDE_PHONE, new_tab, shows
from tests.helpers.exams import move, set_test


def typed_paper():
    """Its first question is answered in one field."""
    papers = (paper(["single-event", "venn", "tree"], 2, 4, seed) for seed in range(99))
    return next(one for one in papers if type(one.questions[0]).__name__ == "Chance")


def test_a_paper_is_set_from_its_link_sat_on_a_phone_and_released(server, visitor):
    room, made = oddice.open_room(server.url), typed_paper()
    teacher, ada = visitor().open(room.teacher_link), visitor(**WIDE_PHONE)
    ada.page.goto(room.seat_link("Ada"))
    ada.sees("Warm up")
    teacher.page.wait_for_function("() => localStorage['oddice:rooms']")
    teacher.open(f"{server.url}papers#paper={made.code}")
    teacher.page.get_by_role("link", name="Set as a test in my room").click()
    teacher.sees("Each student gets questions like these")
    teacher.settle()
    teacher.inspect("test-preview").click("Set the test").sees("Started: 0 of 1")
    assert "paper=" not in teacher.page.url

    ada.click("Test: start now").page.get_by_role("link", name="Go to the test").click()
    ada.sees("Everyone has their own numbers.")
    ada.settle().inspect("test-cover").click("Start the test")
    name, seat = (
        room.call("GET", "exams")["exams"][0][1],
        room.call("GET", "desk")["students"][0][0],
    )
    kept = room.call("GET", f"exams/{name}_{seat}")["script"]["1"]
    assert Asked("single-event", 2, kept["seed"]) != made.asked[0]
    # Going on is enough to save it.
    ada.fill("Your answer", kept["key"]).click("Next").sees("Question 2 of 4")
    ada.reload().click("Back").sees("Saved. You can still change it.")
    assert ada.page.get_by_role("textbox", name="Your answer").input_value() == kept["key"]
    assert not ada.has(".od-exam .od-term")
    ada.inspect("test-question").click("Finish the test").sees("no answer: 2, 3, 4.")
    ada.click("Yes, finish").sees("Your test is handed in.")

    teacher.sees("Finished: 1")
    teacher.click("Close the test", "Release the marks", "Yes, release them").inspect("test-marks")
    ada.sees(f"Your mark: {made.marks[0]} out of {sum(made.marks)}")
    ada.inspect("test-released")


def test_an_answer_is_saved_as_it_is_typed_and_a_slow_reply_undoes_no_typing(server, visitor):
    room, ada = oddice.open_room(server.url), visitor()
    name = set_test(room, made=typed_paper())
    late, ends = None, []

    def relay(page_end):
        ends.append(page_end)
        page_end.connect_to_server().on_message(
            lambda message: page_end.send(message) if late is None else late.append(message)
        )

    ada.page.route_web_socket("**", relay)
    ada.page.goto(room.seat_link("Ada"))
    ada.click("Start the test")
    field = ada.page.get_by_role("textbox", name="Your answer")

    late = []
    field.press_sequentially("1")
    expect(ada.page.locator(".od[aria-busy=true]")).to_be_visible()
    field.press_sequentially("2/")
    held, late = late, None
    for message in held:
        ends[-1].send(message)
    ada.settle()
    field.press_sequentially("35")
    expect(field).to_have_attribute("value", "12/35")
    expect(field).to_be_focused()

    move(room, name, "closed")
    ada.sees("Questions answered: 1 of 4.")
    seat = room.call("GET", "desk")["students"][0][0]
    assert room.call("GET", f"exams/{name}_{seat}")["script"]["1"]["given"] == {"text": "12/35"}


def test_a_test_left_open_on_a_shared_tablet_passes_to_the_next_student(server, visitor):
    room, tablet = class_of(server, "Ada", "Ben"), visitor()
    set_test(room, made=typed_paper())
    adas = new_tab(tablet, room.seat_link("Ada"))
    tablet.click("Start the test").sees("Question 1 of 4")
    new_tab(tablet, room.seat_link("Ben"))
    shows(adas, "Ben")
    shows(adas, "Start the test")
