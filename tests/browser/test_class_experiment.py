"""A question from the chance lab's button to its answer, and drawing pins on a shared phone."""

import oddice
from oddice.chance.lab.gallery import gallery
from tests.browser.visitor import WIDE_PHONE, new_tab, shows


def test_a_question_is_sent_from_the_lab_tried_on_a_phone_and_revealed(server, visitor):
    room = oddice.open_room(server.url)
    teacher, ada = visitor().open(room.teacher_link), visitor(**WIDE_PHONE)
    ada.page.goto(room.seat_link("Ada"))
    ada.sees("Warm up")
    teacher.page.wait_for_function("() => localStorage['oddice:rooms']")
    teacher.open(f"{server.url}chance-lab{gallery()['Two reds from the bag'].fragment}")
    teacher.page.get_by_role("link", name="Send to my room").click()
    teacher.sees("They see the exact chance when you reveal it.")
    teacher.settle().click("Send it to the class").sees("Guesses: 0 of 1")

    ada.click("Experiment: join in").page.get_by_role("link", name="Go to the experiment").click()
    ada.sees("First, guess the chance.")
    ada.settle().fill("Your guess", "1/2", enter=True)
    ada.click("10 times").click("With real things")
    # Quick taps, which don't wait for the page, each count.
    ada.page.locator(".od-outcomes button").first.click(click_count=3)
    ada.sees("Real trials: “Yes” in 3 of 3")
    ada.click("Undo").reload().sees("Real trials: “Yes” in 2 of 2")
    assert "5/14" not in ada.inspect("experiment-real").page.content()
    teacher.sees("Real trials: “Yes” in 2 of 2")
    teacher.inspect("experiment-teacher").click("Reveal the exact chance")
    ada.sees("The exact chance is 5/14")

    teacher.click("Send another").inspect("experiment-forms")
    teacher.page.get_by_role("button", name="Send it to the class").last.click()
    ada.sees("lands point up?")
    ada.settle().fill("Your guess", "40%", enter=True)
    ada.page.get_by_role("button", name="Point down").click()
    teacher.sees("Point down: 1")

    adas = ada.page
    new_tab(ada, room.seat_link("Ben"))
    shows(adas, "Ben")
    shows(adas, "First, guess the chance.")
