"""A teacher corrects how a class's file is read."""

import random

import pytest

from tests.browser.layout import SCREENS
from tests.browser.student import work_through

LESSON = """
from oddice.widgets import lessons

lesson = lessons.Lesson("rolls", "Our rolls", guided=True)
lesson.step("Your class’s own rolls", "Put them beside the exact chances.", lessons.ClassData())
lesson
"""


def a_column_for_each_student():
    rng = random.Random(1)
    names = [f"{name} {letter}" for letter in "ABCDEF" for name in ("Ada", "Ben", "Cy", "Di", "Ed")]
    rows = [[str(rng.randint(4, 14)) for _ in names] for _ in range(10)]
    return "\n".join(",".join(row) for row in [names, *rows]).encode()


def leave_out_a_column(teacher):
    teacher.upload(a_column_for_each_student()).sees("300 rolls")
    teacher.choose("Column B", "ignore").sees("290 rolls")


@pytest.mark.parametrize("screen", SCREENS)
def test_a_columns_role_is_corrected_and_survives_a_reload(server, visitor, screen):
    teacher = visitor(**SCREENS[screen]).open(f"{server.url}lessons/2")
    work_through(teacher, 2, until="Your class’s own rolls (extra)")
    teacher.upload(b"Score,Frequency\n1,9\n2,12\n3,10\n4,8\n5,11\n6,10").inspect("class-question")
    assert teacher.has(".od-doubt button") and not teacher.has(".od-figure")
    leave_out_a_column(teacher)
    teacher.inspect("class-file").reload().sees("290 rolls")
    assert teacher.page.get_by_role("combobox", name="Column B").input_value() == "ignore"


def test_a_columns_role_is_corrected_in_jupyterlab(lab, visitor):
    teacher = visitor()
    lab.run_all(teacher, lab.write(LESSON))
    leave_out_a_column(teacher)
    teacher.inspect("class-file-lab", within=".od")
