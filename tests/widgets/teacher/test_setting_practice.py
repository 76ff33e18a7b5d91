"""A teacher sets practice, in her room or as a link."""

import pytest

from oddice.rooms.limits import Refused
from oddice.widgets import PracticeLink, SkillPractice
from tests.helpers.user import User, choose


def doing(teacher):
    return [one.get_text("|", strip=True) for one in teacher.wait().page.select(".od-doing li")]


def test_homework_is_done_by_five_answers_in_each_skill_since_it_was_set(group):
    ada, ben, cy = map(group.join, ("Ada", "Ben", "Cy"))
    cy.practise("venn", "+++++", 2)
    teacher = group.desk("Set practice", "Tree diagrams", "Venn diagrams", "Core", "Set as home")
    ada.practise("venn", "++-++-", 2).practise("tree", "+++--", 3)
    ben.practise("venn", "++++++", 2).practise("tree", "+++++", 1)
    assert doing(teacher) == ["Ada|✓|done, marks 7/10", "Ben|5 of 10 answered", "Cy|not started"]
    assert "Homework: Venn diagrams, Tree diagrams" in teacher.text
    assert "Done: 1 of 3" in teacher.text

    teacher.click("Set as homework")
    assert doing(teacher)[0] == "Ada|✓|done, marks 7/10"
    assert doing(teacher.click("Yes, replace it"))[0] == "Ada|not started"
    assert doing(teacher.click("Remove the homework", "Yes, remove it")) == []


def test_a_tap_on_a_skill_that_is_set_gives_questions_that_count(group):
    ada = group.join("Ada")
    group.set("homework", "venn", level=2)
    page = group.open(ada, SkillPractice)
    assert page.click("Venn diagrams").widget.level == 2
    assert page.click("← All skills", "Tree diagrams").widget.level == 1


def test_practice_for_now_calls_the_class_until_a_lesson_is_chosen(group):
    ada = group.join("Ada")
    teacher = group.desk("Set practice")
    assert not teacher.action("Practise now")
    teacher.click("Venn diagrams", "Practise now", "Class")
    assert "The class is practising: Venn diagrams" in teacher.text
    assert ada.seat.call("GET", "calls")["practice_now"]["skills"] == ["venn"]
    choose(teacher, "Lesson", 3)
    assert not ada.seat.call("GET", "calls")["practice_now"]


@pytest.mark.parametrize(
    "fault",
    [
        {"skills": []},
        {"skills": ["venn", "juggling"]},
        {"skills": [["venn"]]},
        {"skills": ["venn"] * 1000},
        {"level": 4},
        {"level": "2"},
        {"since": 10**30},
        {"more": "x"},
    ],
)
def test_a_room_refuses_practice_that_makes_no_sense(group, fault):
    with pytest.raises(Refused):
        homework = {"skills": ["venn"], "level": 2, "since": 0} | fault
        group.teacher.call("PATCH", "", {"homework": homework})
    assert group.teacher.call("GET")["settings"]["homework"] == {}


def test_a_teacher_with_no_room_gets_a_link_and_its_qr_code():
    teacher = User(PracticeLink(), root="https://maths.example/")
    assert not teacher.page.select("[data-copy]")
    teacher.click("Tree diagrams", "Venn diagrams")
    link = "https://maths.example/practice?skills=venn.tree"
    assert teacher.page.select_one("[data-copy]")["data-copy"] == link
    again = teacher.click("Core").reopened(PracticeLink())
    assert again.page.select_one(".od-qr")["aria-label"] == f"A QR code for {link}&level=2"
