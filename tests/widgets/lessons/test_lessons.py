import subprocess
import sys
from base64 import b64decode
from fractions import Fraction
from types import SimpleNamespace

import ipywidgets
import pytest

from oddice import widgets
from oddice.base.errors import InvalidInput
from oddice.course import LESSONS
from oddice.course import lessons as course
from oddice.course.marks.hand_ins import HandIn
from oddice.course.marks.marksheet import Marksheet
from oddice.widgets import lessons
from oddice.widgets.lessons import Choice, Lesson, Number, OneOf, guided
from tests.helpers.learner import at, part, stored, work
from tests.helpers.user import User


def sums(*numbers):
    return [Number(f"What is {n} + {n}?", 2 * n) for n in numbers]


def own(title, **options):
    lesson = Lesson("own", "Mine", guided=True)
    question = OneOf(sums(*range(50)))
    lesson.step(title, lessons.Experiment(sizes=(10,), pooled=True), question, **options)
    return lesson


def worked(lesson):
    return User(lesson).click("Roll 10").submit(answer="1")


def test_the_courses_titles_can_change_without_losing_work(monkeypatch):
    user = at(2, "check-1", roll_few=[20]).submit(answer="0.97")
    steps = course.steps(2)
    for step in steps:
        step.title += "!"
    monkeypatch.setattr(course, "steps", lambda number: steps)
    again = user.reopened(guided(2))
    assert again.page.h2.text == "Check 1!" and "Not yet" in again.text
    assert part(again, "roll-few").part.data.tolist() == part(user, "roll-few").part.data.tolist()


def test_the_core_lists_each_lessons_steps_without_a_widget():
    program = (
        "import sys; from oddice.course.lessons import plans, steps;"
        "ids = [[step.id for step in steps(n)] for n in plans()];"
        "assert all(len(set(one)) == len(one) > 9 for one in ids);"
        "assert not [name for name in sys.modules if 'widget' in name or 'mathml' in name]"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_lesson_takes_the_cores_steps_and_two_lessons_have_parts_of_their_own():
    busy, idle = (User(Lesson("own", "Mine", guided=True, steps=course.steps(2)[2:])) for _ in "ab")
    assert "Roll 1. Result" in busy.click("Roll 1").text
    assert "No rolls yet." in idle.deliver({"kind": "show"}).text


def test_a_part_in_two_steps_shows_the_same_work_in_both():
    lesson, rolls = Lesson("own", "Mine", guided=True), lessons.Experiment(sizes=[10])
    lesson.step("Roll", rolls)
    lesson.step("Roll on", rolls)
    user = User(lesson).click("Roll 10", "Next", "Roll 10", "Back")
    assert "Roll 20. Result" in user.text and rolls.count == 20


def test_a_guided_lesson_is_one_step_at_a_time_in_a_notebook_too():
    user = User(guided(4))
    assert "Warm up" in user.text and "Predict" not in user.text
    assert not user.page.select(".od-whole-page")
    with pytest.raises(InvalidInput, match=f"1 to {len(LESSONS)}"):
        guided(len(LESSONS) + 1)


@pytest.mark.parametrize(("first", "id"), [({"id": "roll"}, "roll"), ({}, "Rol")])
def test_a_step_keeps_its_work_when_its_title_changes_and_its_id_does_not(first, id):
    user = worked(own("Rol", **first))
    again = user.reopened(own("Roll", id=id))
    assert part(again, id).part.data.tolist() == part(user, id).part.data.tolist()
    (before,), (after,) = work(user).answers, work(again).answers
    assert (after.label, after.prompt, after.attempts) == ("Roll (2)", before.prompt, ("1",))


def test_a_student_keeps_their_place_when_a_step_is_put_before_it():
    def lesson(*titles):
        made = Lesson("own", "Mine", guided=True)
        for title in titles:
            made.step(title, "Words.")
        return made

    shelf = User(lesson("A", "B")).click("Next").shelf
    assert User(lesson("New", "A", "B"), shelf).page.h2.text == "B"


def test_people_read_titles_and_a_renamed_step_keeps_its_column():
    hand_ins = []
    for name, title in (("Ada", "Rol"), ("Ben", "Roll")):
        user = worked(own(title, id="roll")).click("Next").submit(name=name)
        hand_ins.append(HandIn.parse(b64decode(user.widget._signal["download"]["data"])))
    header, *rows = Marksheet(hand_ins).marks()
    assert header[7:] == [f"Roll (2): {name}" for name in ("first attempt", "hint used", "mark")]
    assert [row[7] for row in rows] == ["1"] * 2


def test_a_step_that_is_run_again_replaces_itself_but_not_its_namesake():
    lesson = Lesson("own", "Mine")
    lesson.step("Look", "One")
    lesson.step("Look", "Two", id="first")
    lesson.step("Look", "Three", id="second")
    lesson.step("See", "Four", id="first")
    assert lesson.titles == {"first": "See", "second": "Look"}
    with pytest.raises(InvalidInput, match="An id is"):
        lesson.step("Look", id=3)


def asked(lesson):
    return [(answer.label, answer.prompt[8]) for answer in lesson._progress.hand_in().answers]


def test_a_second_check_adds_questions_and_a_repeated_one_does_not():
    lesson = Lesson("own", "Mine")
    first = lesson.check(*sums(1, 2))
    User(first).submit(answer="2")
    second = lesson.check(*sums(3))
    lesson.check(*sums(1, 2))
    assert asked(lesson) == [("Check 1", "1"), ("Check 2", "2"), ("Check 3", "3")]
    assert lesson._progress.hand_in().mark.score == 1
    assert "3 + 3" in second._html and "1 + 1" not in second._html


def test_an_edited_check_replaces_itself_by_its_cell_or_its_id(monkeypatch):
    def run(cell, request):
        header = {"metadata": {"cellId": cell}, "header": {"msg_id": request}}
        monkeypatch.setattr("IPython.get_ipython", lambda: SimpleNamespace(parent_header=header))

    lesson = Lesson("own", "Mine")
    run("a", "1")
    lesson.check(*sums(1, 2))
    lesson.check(*sums(3))
    run("b", "2")
    lesson.check(*sums(4), id="last")
    run("a", "3")
    lesson.check(*sums(5))
    lesson.check(*sums(6))
    run("c", "4")
    lesson.check(*sums(7), id="last")
    assert asked(lesson) == [("Check 1", "5"), ("Check 2", "6"), ("Check 3", "7")]


def test_a_try_keeps_its_verdict_when_its_question_is_edited_and_the_page_says_so():
    def lesson(heads):
        made = Lesson("own", "Mine", guided=True)
        made.check(Choice("Which?", {heads: "", "Tails": ""}, heads))
        made.check(*sums(len(heads)))
        return made

    user = User(lesson("Hads")).click("Hads", "Next").submit(answer="8")
    assert "has changed" not in user.text
    again = user.reopened(lesson("Heads"))
    assert "This question has changed since you tried it." in again.text
    assert [(a.prompt, a.attempts, a.mark) for a in work(again).answers] == [
        ("Which?", ("Hads",), 1),
        ("What is 4 + 4?", ("8",), 1),
    ]


def test_a_fault_in_an_authors_function_is_reported_and_keeps_nothing(caplog):
    lesson = Lesson("own", "Mine", guided=True)
    lesson.step("Run", lessons.Simulation(lambda rng: {}["oops"], "Mine"))
    user = User(lesson)
    with pytest.raises(AssertionError):
        user.send(user.page.select_one(".od-step .od-main")["data-click"])
    assert "went wrong" in user.text and "oops" in caplog.text
    assert not stored(user, "batch")


def test_a_step_holds_our_widgets_and_any_other():
    lesson, held = Lesson("own", "Mine", guided=True), [widgets.Dice(), ipywidgets.IntSlider()]
    lesson.step("Try", held[0], lambda: held[1])
    places = User(lesson).page.select("[data-embed]")
    assert [place["data-embed"] for place in places] == [one.model_id for one in held]
    with pytest.raises(InvalidInput, match="A step holds"):
        lesson.step("Try", Fraction(1, 6))
