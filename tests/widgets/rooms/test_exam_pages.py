"""The teacher's and the student's pages of a test."""

from fractions import Fraction

import pytest

from oddice.course.questions import Chance, Choice
from oddice.course.skills import Asked
from oddice.practice import SKILLS, paper
from oddice.widgets import ClassTest, TeacherRoom
from tests.helpers import diagram_questions
from tests.helpers.exams import move, set_test
from tests.helpers.user import User, table

SLIP = SKILLS["single-event"].slips[0]
QUESTIONS = {
    "single-event": Chance("Red?", Fraction(3, 8), mistakes={0.6: SLIP.reply("Count them all.")}),
    "independence": Choice("Are they?", {"Yes": "Multiply.", "No": ""}, "No"),
    "venn": diagram_questions.VENN,
    "tree": diagram_questions.PATHS,
    "scale": diagram_questions.LINE,
}


@pytest.fixture
def made(monkeypatch):
    monkeypatch.setattr(Asked, "question", property(lambda asked: QUESTIONS[asked.skill]))
    return paper(QUESTIONS, questions=5, seed=1)


def tap(user, place):
    return user.page.select(".od-to-tap button")[place - 1]["data-click"]


def test_a_pasted_paper_is_set_sat_and_released(school, made):
    teacher = User(TeacherRoom(school.teacher)).click("Practice", "Tests")
    assert "cut short" in teacher.submit(link="papers#paper=2_").text
    assert "Are they?" in teacher.submit(link=f"papers#paper={made.code}").text
    teacher.submit(title="<b>Week 1")
    ada = User(ClassTest(school.join("Ada"))).click("Start the test")
    assert "Saved" not in ada.submit(answer="red").page.select_one(".od-exam-saved").text
    assert "Look again at question 1." in ada.click("Next").text
    assert "Saved." in ada.click("Back").submit(answer="3/5").text
    ada.click("Next", "Yes", "No", "Next").submit(a="10", b="9", c="30").click("Next")
    for quickly in (tap(ada, 2), tap(ada, 3)):
        ada.send(quickly)
    ada.click("Next", "Put a at 1/2", "Put b at 3/10", "Put c at 9/10")
    assert "no answer" not in ada.click("Finish the test").text
    assert "answered: 5 of 5" in ada.click("Yes, finish").text
    assert "Finished: 1" in teacher.wait().text and f"{SLIP.name} · 1 student" in teacher.text
    assert "Their answer:" in teacher.click("Ada, Question 1").text
    teacher.click("Close the test")
    assert "Your mark:" not in ada.wait().text
    teacher.click("Release the marks", "Yes, release")
    assert "Your mark: 3 out of 5" in ada.wait().text and "Count them all." in ada.text
    assert "2 of the 3 are right" in ada.click("Question 5").text
    assert table(teacher.click("Gradebook"), "Tests (CSV)")[0]["<b>Week 1"] == "3"


def test_answers_follow_the_seat_and_not_the_tablet(school, made):
    set_test(school.teacher, made=made)
    seat = school.join("Ada")
    ada = User(ClassTest(seat)).click("Start the test").submit(answer="3/11")
    elsewhere = User(ClassTest(seat)).click("Carry on", "Back")
    for page in (ada.reopened(ClassTest(seat)), elsewhere):
        assert page.page.select_one("[name=answer]")["value"] == "3/11"
    elsewhere.submit(answer="3/13")
    assert ada.wait().page.select_one("[name=answer]")["value"] == "3/13"
    ben = ada.reopened(ClassTest(school.join("Ben")))
    assert "Start the test" in ben.text
    assert ben.click("Start the test").page.select_one("[name=answer]")["value"] == ""


def test_an_answer_waits_for_the_room_and_a_late_one_is_owned_up_to(school, made):
    name = set_test(school.teacher, made=made)
    ada = User(ClassTest(school.join("Ada"))).click("Start the test")
    with school.unopenable():
        assert "Not saved yet" in ada.submit(answer="3/8").text
        assert "not saved yet" in ada.click("Finish the test", "Yes, finish").text
    assert "Saved." in ada.wait().text
    move(school.teacher, name, "closed")
    assert "question 1 was not saved" in ada.submit(answer="1/8").text
    assert school.teacher.tests().loc["Ada", "Test 1"] == 1


def test_a_pause_hides_the_question(school, made):
    set_test(school.teacher, made=made)
    ada = User(ClassTest(school.join("Ada"))).click("Start the test")
    school.set(paused=True)
    assert "Red?" in ada.text and "Red?" not in ada.wait().text
