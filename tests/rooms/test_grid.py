"""The teacher's Class tab."""

import pytest

from oddice.course.entries import answer_entry, answer_in
from oddice.course.handins import Answer
from oddice.course.own_questions import OwnQuestion
from oddice.course.questions import Number
from oddice.course.tailoring import Tailoring
from oddice.rooms import limits
from oddice.rooms.limits import Refused
from oddice.rooms.work import Entry
from oddice.widgets.lessons.lesson import Lesson
from oddice.widgets.rooms.teacher import TeacherRoom
from tests.rooms.pupils import Pupil
from tests.widgets.user import User


def desk(school):
    return User(TeacherRoom(school.teacher))


def cells(teacher):
    return [b["aria-label"] for b in teacher.wait().page.select(".od-marks td > button")]


def chooser(teacher, label):
    return teacher.page.find("span", string=label).find_next("select")


def choose(teacher, label, value):
    return teacher.send(chooser(teacher, label)["data-change"], value)


def let_pass(school, minutes):
    now = school.service._store.now()
    school.service._store._clock = lambda: now + 60 * minutes


def doubles(seat):
    lesson = Lesson("doubles", "How often is a double?", guided=True)
    lesson.step("Look", "Two of a kind.", id="look")
    lesson.step("Count", Number("Doubles?", 6, hint="List them."), Number("Rolls?", 36), id="count")
    lesson.step("Rest", "Done.", id="rest")
    return User(lesson, member=seat.member)


def test_each_way_that_a_question_can_go_has_its_own_sign_and_words(school):
    school.set(lesson="1")
    pupils = {name: Pupil(school.join(name)) for name in ("Ada", "Ben", "Cy", "Di")}
    title = pupils["Ada"].steps_of(Number)[0]
    pupils["Ada"].go(title).answer(True)
    pupils["Ben"].go(title).answer(False, False, True)
    pupils["Cy"].go(title).answer(False)
    pupils["Di"].go(title).page.click("Hint")
    school.join("Ed")
    teacher = desk(school)
    assert cells(teacher) == [
        f"Ada, {title}: right first time, here now",
        f"Ben, {title}: right later, here now",
        f"Cy, {title}: wrong, here now",
        f"Di, {title}: not answered, hint used, here now",
    ]
    assert len({b.text for b in teacher.page.select(".od-marks td > button")}) == 4
    assert "Ed not started" in teacher.text
    opened = teacher.click("Ben, ").page.select_one(".od-opened")
    question = pupils["Ben"].question
    assert question.wording in opened.text
    assert [li.text for li in opened.select("li")] == ["✗ 0.91", "✗ 0.92", f"✓ {question.key}"]


def test_a_cell_has_the_version_that_its_student_had(school):
    school.set(lesson="3")
    pupils = [Pupil(school.join(f"P{n}"), 3).go("Check 1").answer(False) for n in range(6)]
    teacher = desk(school)
    assert len({pupil.question.wording for pupil in pupils}) > 1
    for n, pupil in enumerate(pupils):
        opened = teacher.click(f"P{n}, Check 1").page.select_one(".od-opened")
        assert opened.select_one(".od-asked").text == pupil.question.wording
        version = opened.select_one(".od-note").text.lower()
        assert f"Check 1, {version}. {pupil.question.wording}" in teacher.text


def test_stuck_is_five_minutes_at_a_step_unless_waiting_or_gone(school):
    school.set(lesson="doubles")
    ada, ben = doubles(school.join("Ada")).click("Next"), doubles(school.join("Ben"))
    teacher = desk(school)

    def stuck():
        return [b.text for b in teacher.wait().page.select(".od-who-is-stuck button")]

    let_pass(school, 4)
    assert stuck() == []
    ada.submit(answer="1")
    let_pass(school, 2)
    assert sorted(stuck()) == ["Ada6 min", "Ben6 min"]
    ben.click("Next")
    assert stuck() == ["Ada6 min"]
    assert "Ada, Count: wrong, stuck for 6 minutes" in cells(teacher)
    teacher.click("Pause the class")
    let_pass(school, 6)
    assert stuck() == []
    teacher.click("Pause the class")
    assert stuck() == []
    choose(teacher, "Hold the class at", "2")
    ben.submit(answer="6").submit(answer="36")
    let_pass(school, 5)
    assert stuck() == ["Ada5 min"]
    let_pass(school, 30)
    assert stuck() == []
    assert "Ada away" in teacher.text


@pytest.mark.parametrize("lesson", [1, 7])
def test_at_a_hold_one_with_only_wrong_answers_is_stuck(school, lesson):
    school.set(lesson=str(lesson), hold=1)
    Pupil(school.join("Ada"), lesson).answer(False, False, False)
    Pupil(school.join("Ben"), lesson).answer(False, True)
    let_pass(school, 6)
    assert [b.text for b in desk(school).page.select(".od-who-is-stuck button")] == ["Ada6 min"]


def test_a_pause_is_not_time_stuck_whichever_page_ends_it(school):
    school.set(lesson="1")
    Pupil(school.join("Ada")).answer(False)
    school.set(paused=True)
    let_pass(school, 6)
    school.set(paused=False)
    assert "Nobody is stuck" in desk(school).text


@pytest.mark.parametrize("lesson", [2, 3, 5, 6, 8])
def test_at_a_hold_one_who_cannot_do_the_warm_up_is_stuck(school, lesson):
    school.set(lesson=str(lesson), hold=1)
    ada, ben = (Pupil(school.join(name), lesson) for name in ("Ada", "Ben"))
    for _ in range(3):
        ada.page.submit(**{ada.page.page.select_one("form input")["name"]: "0"})
    ben.progress.parts[0].restore(1)
    ben.page.widget.redraw()
    let_pass(school, 6)
    assert [b.text for b in desk(school).page.select(".od-who-is-stuck button")] == ["Ada6 min"]


def test_the_steps_have_titles_before_anyone_joins_and_follow_tailoring(school):
    teacher = desk(school)
    assert "3. Roll 20 times" in chooser(teacher, "Hold the class at").text
    own = OwnQuestion("own-abcd", "number", "Sides?", "6", (), "", "warm-up")
    packed = Tailoring(2, frozenset({"check-1"}), (own,)).packed()
    school.teacher.call("POST", "tailorings", {"tailoring": packed})
    for label in ("Hold the class at", "Step"):
        titles = chooser(teacher.wait(), label).text
        assert "2. Teacher’s question 1" in titles and "Check 1" not in titles


def test_everyone_is_sent_to_a_step_even_past_the_hold(school):
    school.set(lesson="1", hold=2)
    ada, teacher = Pupil(school.join("Ada")), desk(school)
    teacher.submit(step="check-1")
    assert "Check 1" in ada.page.wait().text
    assert cells(teacher) == ["Ada, Check 1: here now"]
    assert chooser(teacher, "Hold the class at").select_one("[selected]").text == "10. Check 1"
    assert "not in this lesson" in teacher.submit(step="nowhere").text
    choose(teacher, "Lesson", "2")
    settings = school.teacher.call("GET")["settings"]
    assert (settings["sent_to"], settings["hold"], settings["times_sent"]) == ("", 0, 1)


def test_the_grid_reads_only_the_present_lesson(school):
    Pupil(school.join("Ada")).answer(True)
    assert school.teacher.call("GET", "grid")["entries"] == []


def test_work_from_the_first_release_has_its_cells(school):
    step = ["2", "step", "step", "", "", "12 of 15", "", ""]
    answer = ["2", "answer", "Check 1", "Sides?", "5", "6", "right later", ""]
    school.join("Ada").call("POST", "work", {"entries": [step, answer]})
    teacher = desk(school)
    assert cells(teacher) == ["Ada, Check 1: right later", "Ada, Check 2: here now"]
    assert [li.text for li in teacher.click("Ada, ").page.select(".od-opened li")] == ["✗ 5", "✓ 6"]


@pytest.mark.parametrize(
    "more",
    [
        "[" * 999,
        '{"at":-5,"marks":[9,1],"version":[0,9]}',
        '{"at":999,"ids":["x"],"between":["\\ud800"]}',
    ],
)
def test_a_damaged_entry_spoils_no_page(school, more):
    step = Entry("2", "step", "step", text="² of 3", more=more)
    answer = Entry("2", "answer", "Check 1", "<i>", "<i>", "<u>", "<odd>", more=more)
    school.join("<i>Ada").call("POST", "work", {"entries": [step, answer]})
    teacher = desk(school).click("<i>Ada, Check 1")
    assert teacher.widget._html.encode() and not teacher.page.select("i, u, odd")
    assert teacher.click("Gradebook").action("<i>Ada, ")


def test_hidden_names_are_nowhere_in_the_grid(school):
    school.set(lesson="1", names_hidden=True)
    Pupil(school.join("Adaline")).answer(False)
    teacher = desk(school).click("Student 1, ")
    assert "Adaline" not in teacher.widget._html + teacher.click("Gradebook").widget._html


def test_long_attempts_are_shortened_to_fit_and_none_is_dropped():
    tried = tuple(f'{n}"' * 200 for n in range(10))
    entry = answer_entry("a", Answer("a", "?", attempts=tried, hint=True), "", (1, 1))
    assert len(entry.more) <= limits.TEXT
    read = answer_in(entry)
    assert read.hint and [text[:9] for text in read.attempts] == [text[:9] for text in tried]


@pytest.mark.parametrize(
    "asked",
    ["GET grid", "GET gradebook", "GET gradebook/1", "GET gradebook/games", "POST hand-ins/1"],
)
def test_only_the_teacher_may_ask(school, asked):
    with pytest.raises(Refused, match="Only the teacher"):
        school.join("Ada").call(*asked.split())


@pytest.mark.parametrize("asked", ["GET gradebook/1", "POST hand-ins/1", "PATCH hand-ins/1"])
def test_another_rooms_teacher_reaches_no_student_here(school, asked):
    school.join("Ada")
    with pytest.raises(Refused, match="not in this room"):
        school.open().call(*asked.split(), {"remove": "1"})
