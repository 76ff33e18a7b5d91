"""A text that uses no try is answered beside its field, and is not called wrong."""

from oddice.course.questions import Number
from oddice.widgets.lessons import Lesson
from tests.helpers.user import User


def test_a_free_clue_takes_the_place_of_the_last_verdict_and_the_text_stays():
    lesson = Lesson("clue", "A clue", guided=True)
    lesson.step("Ask", Number("How much?", 12.5))
    student = User(lesson).submit(answer="99").submit(answer="12")
    (clue,) = student.page.select(".od-verdict")
    assert "That is close" in clue.text and "od-neutral" in clue["class"]
    assert not student.page.select(".od-problem") and "taken" not in lesson._signal
    assert "Right." in student.submit(answer="12.5").text and "close" not in student.text
    assert "taken" in lesson._signal
