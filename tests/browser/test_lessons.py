import csv
import io

import pytest

from oddice.course.lessons import plans
from oddice.course.marks.hand_ins import HandIn
from tests.browser.layout import SCREENS
from tests.browser.student import do_step, in_view_on_every_screen, title, work_through


@pytest.mark.parametrize("number", plans())
def test_a_lesson_from_start_to_finish(server, visitor, number):
    student = visitor(**SCREENS["phone" if number % 2 else "projector"]).open(
        f"{server.url}lessons/{number}"
    )
    work_through(student, number, inspect=True)
    in_view_on_every_screen(student)
    student.inspect(f"lesson{number}-end").fill("Your name", "Ada")
    hand_in = HandIn.parse(student.download("Download my answers"))
    checks = [answer for answer in hand_in.answers if answer.label.startswith("Check")]
    assert [answer.right or answer.written for answer in checks] == [True] * 4
    assert hand_in.guesses


def test_progress_survives_a_reload_and_hand_ins_make_a_marksheet(server, visitor):
    student = visitor().open(f"{server.url}lessons/2")
    work_through(student, 2, until="Roll 20 times")
    assert "Exact" not in student.page.content()
    do_step(student, 2, title(student))
    chart = student.page.get_attribute(".od-figure svg", "aria-label")
    assert student.reload().page.get_attribute(".od-figure svg", "aria-label") == chart
    assert not student.click("Back").has(".od-bars")
    work_through(student, 2)
    hand_in = student.fill("Your name", "=1+1").download("Download my answers")

    teacher = visitor().open(f"{server.url}marksheet").upload(hand_in, b"a shopping list")
    teacher.inspect("marksheet").sees("It is not a hand-in")
    (row,) = csv.DictReader(io.StringIO(teacher.download("Download CSV").decode("utf-8-sig")))
    assert (row["Student"], row["Check 1: first attempt"]) == ("'=1+1", "0.97")
    right = [one for one in HandIn.parse(hand_in).answers if one.right]
    in_time = [one for one in right if len(one.attempts) <= (1 if one.slot.kind == "choice" else 2)]
    assert (len(right), row["Score"]) == (3, str(len(in_time)))
    assert teacher.download("Download xlsx").startswith(b"PK")
