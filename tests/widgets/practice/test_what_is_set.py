"""What a student sees of the practice that their teacher has set."""

import pytest

from oddice.widgets import SkillPractice, StudentRoom
from oddice.widgets.lessons import guided
from tests.helpers.practising import on_page

pytestmark = pytest.mark.usefixtures("simple_questions")


def test_homework_waits_on_the_map_and_in_the_room_and_leads_from_skill_to_skill(group):
    seat = group.join("Ada").practise("venn", "++", 2)
    group.set("homework", "venn", "tree", level=2)
    ada, room = group.open(seat, SkillPractice), group.open(seat, StudentRoom)
    assert "Homework: Venn diagrams, Tree diagrams" in room.text
    on_page(ada.click("Start"), "++").click("← All skills")
    assert "2 of 10 answered" in ada.text and "2 of 10 answered" in room.catch_up().text
    on_page(ada.click("Carry on"), "+-+").click("Next: Tree diagrams")
    assert ada.widget.level == 2
    assert "Done, with 8 of 10 marks." in on_page(ada, "-++++").text
    assert "Done, with 8 of 10 marks." in room.catch_up().text


def test_practice_for_now_brings_a_student_out_of_another_round_once(group):
    ada = on_page(group.open(group.join("Ada"), SkillPractice).click("Tree diagrams"), "+")
    group.set("practice_now", "venn")
    assert "Your class is practising: Venn diagrams" in ada.catch_up().text
    assert ada.click("Tree diagrams").catch_up().widget.skill == "tree"
    assert ada.click("← All skills", "Start").widget.skill == "venn"
    group.teacher.call("PATCH", "", {"practice_now": {}})
    assert ada.catch_up().page.find("a", string="Go to lesson 1")


def test_practice_for_now_interrupts_a_lesson(group):
    ada = group.open(group.join("Ada"), lambda: guided(1))
    group.set("practice_now", "venn")
    assert ada.catch_up().page.find("a", string="Go to practice")["href"].endswith("/practice")
    assert "Go to practice" not in ada.click("Stay here").catch_up().text
