import oddice
from oddice.course.own_questions import OwnQuestion
from tests.browser.rooms import seated
from tests.browser.visitor import PHONE
from tests.helpers.tailorings import only

QUESTION = OwnQuestion("own-n", "number", "How many of 60 rolls?", "10.5", hint="Think of sixths.")


def test_the_room_marks_a_teachers_question_and_keeps_to_her_lock(server, visitor):
    room = oddice.open_room(server.url)
    room.call("POST", "tailorings", {"tailoring": only(2, questions=(QUESTION,)).packed()})
    student = seated(visitor, server.url, oddice.join_room(room.link, "Ada"), **PHONE)
    student.open(f"{server.url}lessons/2").click("Hint").sees("Think of sixths.")
    student.fill("Your answer", "lots", enter=True)
    assert student.page.get_by_role("textbox", name="Your answer").input_value() == "lots"
    room.call("PATCH", "", {"hints_locked": True})
    student.sees("locked the hints")
    for guess in range(20, 30):
        student.fill("Your answer", guess, enter=True)
    student.reload().inspect("own-question-locked").sees("all your tries")
    assert "10.5" not in student.page.content()
    room.call("PATCH", "", {"hints_locked": False})
    student.sees("The answer: 10.5")
    assert room.gradebook().loc["Ada", ["Total", "Total out of"]].tolist() == [0, 1]
