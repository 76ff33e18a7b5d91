import subprocess
import sys

import pytest

from oddice.course.tailoring.additions import AddedSkill
from oddice.widgets import SkillPractice
from oddice.widgets.lessons import guided
from tests.helpers.exams import Candidate, set_test
from tests.helpers.practising import history, simple_questions  # noqa: F401
from tests.helpers.tailorings import SUM, follow, only
from tests.helpers.user import User

pytestmark = pytest.mark.usefixtures("simple_questions")


def at_the_end(**hello):
    return follow(only(4, questions=(SUM,)), **hello).submit(answer="13").click("Next")


def another(user):
    """As a browser does, it sends the practice page's shelf when that is asked for."""
    assert "borrows" not in user.widget._signal
    user.click("Try another")
    assert user.widget._signal["borrows"] == ["practice", "|SkillPractice1", False]
    return user.deliver({"kind": "borrowed", "items": {}, "all": True})


def answer(user):
    return user.submit(answer=user.widget._panel._another._ask.question.key)


def test_it_goes_on_past_a_round_as_practice_and_leaves_the_lesson_alone():
    ada, asked = another(at_the_end(root="/dice/")), set()
    before = list(ada.widget._progress.log.records)
    for _ in range(7):
        assert not ada.action("Try another")
        asked.add(ada.page.select_one(".od-prose").text)
        answer(ada).click("Try another")
    assert len(asked) == 7 and list(ada.widget._progress.log.records) == before
    assert "1 of 1 mark" in ada.click("Back").text
    assert ada.page.select_one(".od-step a")["href"] == "/dice/practice?skills=venn.at-least-one"
    practice = history(User(SkillPractice(), ada.widget._panel.borrowed.shelf.items))
    assert {one.asked.skill for one in practice.attempts} == {"venn", "at-least-one"}
    assert [one.earned for one in practice.attempts] == [True] * 7


def test_in_a_room_it_is_the_seats_practice_and_obeys_locks_and_tests(school):
    name = set_test(school.teacher)
    sitter = Candidate(school, "Ada", name)
    ada = answer(another(at_the_end(member=sitter.room.member))).click("Try another")
    assert len(history(User(SkillPractice(), member=sitter.room.member)).attempts) == 1
    assert "HINT" in ada.click("Hint").text
    school.set(hints_locked=True)
    assert "HINT" not in ada.wait().text and "locked the hints" in ada.text
    sitter.open()
    assert "closed until you finish" in ada.wait().text and "Double" not in ada.text


def test_an_added_skill_is_among_the_lessons():
    lesson = guided(1, tailoring=only(1, questions=(AddedSkill("own-s", "scale", 1),)))
    assert lesson.tailored.skills == ["inverted-sum", "scale"]


def test_a_lessons_page_loads_no_skill_even_at_its_end():
    code = """if True:
        import sys
        from oddice.widgets.runtime.context import do_without_jupyter
        do_without_jupyter()
        from oddice.widgets.lessons import guided
        lesson = guided(4)
        lesson._progress.go(len(lesson.titles))
        lesson.redraw()
        assert "Try another" in lesson._screen.html
        print([name for name in sys.modules if name.startswith("oddice.course.skills.")])
    """
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
