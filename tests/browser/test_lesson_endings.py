"""Try another, the notes' links, and a tailored worksheet."""

import oddice
from tests.browser.practising import give, go_on
from tests.browser.visitor import PHONE
from tests.helpers.serving import at_school
from tests.helpers.tailorings import SUM, TWO_REDS, only

HERS = "Is <img src=x> *fair*?"


def opened(teacher, name):
    """Goes to the tab that a button opens."""
    with teacher.context.expect_page() as new:
        teacher.button(name).click()
    teacher.page = new.value
    teacher.page.wait_for_load_state()
    return teacher


def test_try_another_counts_on_the_practice_page(server, visitor):
    ada = visitor(**PHONE).open(only(4, questions=(SUM,)).link(at_school(server.url)))
    ada.fill("Your answer", 13, enter=True).click("Next")
    ada.click("Try another").sees("marks of its own")
    go_on(give(ada.inspect("try-another"))).sees("at least one”")
    ada.click("Back").sees("1 of 1 mark")
    ada.press(ada.page.get_by_role("link", name="Practise these 2 skills"))
    ada.click("Carry on")
    assert ada.page.locator(".od-earned").count() == 1


def test_her_questions_reach_the_worksheet_and_the_closed_key(server, visitor):
    url = at_school(server.url)
    teacher = visitor().open(f"{url}tailor").choose("Lesson", 4).click("A number")
    teacher.fill("Question", HERS).fill("Right answer", 4321).click("Save the question")
    teacher.click("A practice skill").choose("Skill", "tree").choose("Level", 1)
    teacher.click("Save the question", "A chance lab question")
    teacher.choose("Or choose", TWO_REDS.fragment).inspect("tailor-lab").click("Save the question")
    tailor = teacher.page
    opened(teacher, "Worksheet").sees(HERS)
    sheet = teacher.inspect("tailored-worksheet").page
    assert sheet.url == f"{url}lessons/4/worksheet#added" and "4321" not in sheet.content()
    teacher.page = tailor
    opened(teacher, "Answer key").sees("closed to students")
    assert "4321" not in teacher.page.content()
    host = visitor()
    host.page.goto(f"{server.url}host")
    teacher.page.get_by_label("Teachers’ password").fill(host.page.text_content("#password"))
    teacher.button("Open notes and keys").click()
    teacher.sees("Answer: 4321")

    student = visitor()
    student.page.goto(sheet.url)
    student.sees("Your own questions are not on this copy")


def test_the_rooms_tab_opens_the_key_with_her_answers(server, visitor):
    room = oddice.open_room(server.url)
    room.call("POST", "tailorings", {"tailoring": only(2, questions=(SUM,)).packed()})
    teacher = visitor().open(room.teacher_link).click("Tailor")
    opened(teacher, "Answer key").sees("Answer: 13")


def test_a_lab_question_on_a_phone(server, visitor):
    ada = visitor(**PHONE).open(only(2, questions=(TWO_REDS,)).link(at_school(server.url)))
    ada.fill("Your prediction", "1/2", enter=True).click("Next", "Try it once", "100 times")
    ada.click("Next").inspect("added-lab-exact").sees("5/14")
