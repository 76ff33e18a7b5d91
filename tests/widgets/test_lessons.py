import ast
import json
import subprocess
import sys
from fractions import Fraction
from types import SimpleNamespace

import ipywidgets
import pytest
from threadpoolctl import threadpool_info

from oddice import widgets
from oddice.course import lessons as course
from oddice.course.entries import titled
from oddice.course.handins import HandIn
from oddice.course.marksheet import Marksheet
from oddice.errors import InvalidInput
from oddice.rooms.work import Entry
from oddice.widgets import lessons
from oddice.widgets.lessons import Choice, Lesson, Number, OneOf, guided
from tests.references import FIXTURES
from tests.widgets.lesson_work import RELEASED, Room, released_cells, released_dashboard, work
from tests.widgets.user import User

NUMBERS = range(1, 9)


@pytest.fixture
def dashboard(monkeypatch):
    monkeypatch.setenv("ODDICE_PAGES", "served")


def fixture(path):
    return json.loads(path.read_text("utf-8"))


def assert_same_work(now, then, number):
    """Rounding breaks the ties in lesson 8's games, so they repeat only on a like processor."""
    kernels = {library.get("architecture") for library in threadpool_info()}
    if number == 8 and not kernels & {"Haswell", "Zen"}:
        now, then = (each | {"dice": len(each["dice"])} for each in (now, then))
    assert now == then


def sums(*numbers):
    return [Number(f"What is {n} + {n}?", 2 * n) for n in numbers]


def own(title, **options):
    lesson = Lesson("own", "Mine", guided=True)
    question = OneOf(sums(*range(50)))
    lesson.step(title, lessons.Experiment(sizes=(10,), pooled=True), question, **options)
    return lesson


def worked(lesson):
    return User(lesson).click("Roll 10").submit(answer="1")


@pytest.mark.parametrize("make", [guided, released_dashboard])
@pytest.mark.parametrize("number", NUMBERS)
def test_work_saved_by_title_opens_whole_with_the_same_dice_and_room_keys(number, make, dashboard):
    old = fixture(RELEASED / f"{number}-copy.json")
    user = User(make(number), saved=old["copy"])
    assert user.widget._signal["key"] == old["key"]
    assert list(user.stored["parts"].values()) == list(old["copy"]["parts"].values())
    assert user.stored["reached"] == len(user.widget.titles)
    assert_same_work(work(User(make(number), saved=user.stored).widget), old["work"], number)


def test_the_courses_titles_can_change_without_losing_work(monkeypatch):
    steps = course.steps(2)
    for step in steps:
        step.title += "!"
    monkeypatch.setattr(course, "steps", lambda number: steps)
    old = fixture(RELEASED / "2-copy.json")
    now = work(User(guided(2), saved=old["copy"]).widget)
    for kind in ("dice", "predictions", "batches", "entries"):
        assert now[kind] == old["work"][kind]
    assert now["answers"].keys() == old["work"]["answers"].keys()


def test_a_version_2_copy_opens_whole_and_a_newer_one_is_refused():
    kept = fixture(FIXTURES / "lesson-v2.json")
    assert work(User(guided(2), saved=kept["copy"]).widget) == kept["work"]
    assert "newer oddice" in User(guided(2), saved=kept["copy"] | {"version": 5}).text


@pytest.mark.parametrize("number", NUMBERS)
def test_a_released_notebook_still_shows_a_step_in_each_cell(number):
    names, cells = {}, []
    for source, _ in released_cells(number):
        *statements, last = ast.parse(source).body
        exec(compile(ast.Module(statements, []), "cell", "exec"), names)
        cells.append(eval(ast.unparse(last), names))
    first, warm_up, predict, locked, *_, checks, hand_in, _ = cells
    assert "Run the cells in order" in first._html
    assert "Warm up" in warm_up._html and "Lock it in" in predict._html
    assert "opens when you have done “Predict”" in locked._html
    assert "opens when" in checks._html and "Download my answers" in hand_in._html
    old = fixture(RELEASED / f"{number}-copy.json")
    assert_same_work(work(User(first, saved=old["copy"]).widget), old["work"], number)
    assert "opens when" not in locked._html


def test_the_core_lists_each_lessons_steps_without_a_widget():
    program = (
        "import sys; from oddice.course.lessons import steps;"
        "ids = [[step.id for step in steps(n)] for n in range(1, 9)];"
        "assert all(len(set(one)) == len(one) > 9 for one in ids);"
        "assert not [name for name in sys.modules if 'widget' in name or 'latex' in name]"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_guided_lesson_is_one_step_at_a_time_in_a_notebook_too():
    user = User(guided(4))
    assert "Warm up" in user.text and "Predict" not in user.text
    assert not user.page.select(".od-whole-page")
    with pytest.raises(InvalidInput, match="1 to 8"):
        guided(9)


@pytest.mark.parametrize("first", [{"id": "roll"}, {}], ids=["had an id", "gained an id"])
def test_a_step_with_an_id_keeps_its_work_when_its_title_changes(first):
    user = worked(own("Rol", **first))
    between = User(own("Rol", id="roll"), saved=user.stored)
    before, after = (
        work(user.widget),
        work(User(own("Roll", id="roll"), saved=between.stored).widget),
    )
    assert before["dice"] and before["answers"].keys() == after["answers"].keys()
    for kind in ("dice", "batches", "entries"):
        assert before[kind] == after[kind]


def test_a_student_keeps_their_place_when_a_step_is_put_before_it():
    def lesson(*titles):
        made = Lesson("own", "Mine", guided=True)
        for title in titles:
            made.step(title, "Words.")
        return made

    stored = User(lesson("A", "B")).click("Next").stored
    assert User(lesson("New", "A", "B"), saved=stored).page.h2.text == "B"


def test_people_read_titles_and_a_renamed_step_keeps_its_column(monkeypatch):
    made = [own("Rol"), own("Rol", id="roll"), own("Roll", id="roll")]
    hand_ins = []
    for day, lesson in enumerate(made):
        fields = json.loads(worked(lesson).widget._progress.hand_in().to_json())
        hand_ins.append(HandIn.parse(json.dumps(fields | {"saved": str(day), "student": str(day)})))
    header, *rows = Marksheet(hand_ins).marks()
    assert header[7:] == [f"Roll (2): {name}" for name in ("first attempt", "hint used", "mark")]
    assert [row[7] for row in rows] == ["1"] * 3

    room = Room()
    monkeypatch.setattr("oddice.widgets.lessons.door.join_room", lambda *_: room)
    made[2].join("http://127.0.0.1/join/BCD346", "Ada")
    assert ("own", "answer", "roll (2)") in room.entries
    shown = titled((1, Entry(*fields)) for fields in room.entries.values())
    assert [entry.label for _, entry in shown] == ["step", "Roll (2)"]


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
    assert lesson._progress.hand_in().score == 1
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


def test_work_on_a_check_that_had_replaced_another_stays_with_its_question(dashboard):
    lesson = Lesson("own", "Mine")
    lesson.check(Choice("Which?", {"Heads": "", "Tails": ""}, "Heads"))
    lesson.check(*sums(2, 3))
    parts = {"Check 1": [["4"], False, False], "Check 2": [["7"], False, False]}
    User(lesson, saved={"seed": 1, "parts": parts})
    assert [a.attempts for a in lesson._progress.hand_in().answers] == [(), ("4",), ("7",)]


def test_rewording_an_option_asks_only_that_question_again():
    lesson = Lesson("own", "Mine", guided=True)
    lesson.check(Choice("Which?", {"Heads": "", "Tails": ""}, "Heads"), *sums(2))
    parts = {"Check 1": [["Haeds"], False, False], "Check 2": [["4"], False, False]}
    User(lesson, saved={"version": 2, "parts": parts})
    assert [a.attempts for a in lesson._progress.hand_in().answers] == [(), ("4",)]


def test_a_choice_saved_when_money_was_read_as_a_formula_still_opens():
    assert Choice("?", {"$1": "", "$5 or $6": ""}, "$5 or $6").mark("5 or 6").right


def test_a_step_holds_our_widgets_and_any_other():
    lesson, held = Lesson("own", "Mine", guided=True), [widgets.Dice(), ipywidgets.IntSlider()]
    lesson.step("Try", held[0], lambda: held[1])
    places = User(lesson).page.select("[data-embed]")
    assert [place["data-embed"] for place in places] == [one.model_id for one in held]
    with pytest.raises(InvalidInput, match="A step holds"):
        lesson.step("Try", Fraction(1, 6))
