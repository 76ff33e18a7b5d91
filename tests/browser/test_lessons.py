import csv
import io
import json
from pathlib import Path

import pytest

from oddice.course.lessons import plans
from oddice.course.prose import prose
from tests.browser.student import do_step, title, work_through
from tests.browser.visitor import PHONE


@pytest.mark.parametrize("number", plans())
def test_a_lesson_from_start_to_finish(server, visitor, number):
    student = visitor(**PHONE if number % 2 else {}).open(f"{server.url}lessons/{number}")
    work_through(student, number, inspect=True)
    student.inspect(f"lesson{number}-end").fill("Your name", "Ada")
    hand_in = json.loads(student.download("Download my answers"))
    checks = [answer for answer in hand_in["answers"] if answer["label"].startswith("Check")]
    assert [answer["right"] or answer["written"] for answer in checks] == [True] * 4
    assert hand_in["predictions"]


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
    assert (row["Student"], row["Score"], row["Check 1: first attempt"]) == ("'=1+1", "3", "0.97")
    assert teacher.download("Download xlsx").startswith(b"PK")


def test_a_root_sign_is_drawn_without_a_maths_font(visitor):
    styles = (Path(__file__).parents[2] / "widgets/styles/4-class.css").read_text("utf-8")
    page, formula = visitor().page, prose("$sqrt(n)$")
    page.set_content(f"<style>{styles} math {{ font-family: serif }}</style><p class=od>")
    page.locator("p").evaluate("(place, html) => place.innerHTML = html", formula)
    root, letter = (page.locator(tag).bounding_box() for tag in ("math", "mi"))
    assert letter["x"] - root["x"] > 8
