"""The teacher's Class tab."""

import pytest

from oddice.course.own_questions import OwnQuestion
from oddice.course.questions import Number, Why
from oddice.course.tailoring import Tailoring
from oddice.rooms.limits import Refused
from oddice.widgets.lessons.lesson import Lesson
from oddice.widgets.teacher.page import TeacherRoom
from tests.helpers.classful import post
from tests.helpers.pupils import Pupil
from tests.helpers.user import User, choose, chooser


def desk(school):
    return User(TeacherRoom(school.teacher))


def cells(teacher):
    return [b["aria-label"] for b in teacher.wait().page.select(".od-marks td > button")]


def let_pass(school, minutes):
    now = school.service.database._store.now()
    school.service.database._store._clock = lambda: now + 60 * minutes


def doubles(seat):
    lesson = Lesson("doubles", "How often is a double?", guided=True)
    lesson.step("Look", "Two of a kind.", id="look")
    lesson.step("Count", Number("Doubles?", 6, hint="List them."), Number("Rolls?", 36), id="count")
    lesson.step("Rest", "Done.", id="rest")
    return User(lesson, member=seat.member)


def test_each_way_that_a_question_can_go_has_its_own_sign_and_words(school):
    school.set(lesson="1")
    pupils = {name: Pupil(school.join(name)) for name in ("Ada", "Ben", "Cy", "Di", "Dot")}
    title = pupils["Ada"].steps_of(Number)[0]
    pupils["Ada"].go(title).answer(True)
    pupils["Ben"].go(title).answer(False, False, True)
    pupils["Cy"].go(title).answer(False)
    pupils["Di"].go(title).page.click("Hint")
    pupils["Dot"].go(title).answer(False, True)
    school.join("Ed")
    teacher = desk(school)
    assert cells(teacher) == [
        f"Ada, {title}: right first time, here now",
        f"Ben, {title}: right after two wrong tries, here now",
        f"Cy, {title}: wrong, here now",
        f"Di, {title}: not answered, hint used, here now",
        f"Dot, {title}: right later, here now",
    ]
    assert len({b.text for b in teacher.page.select(".od-marks td > button")}) == 5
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
    ben.progress.parts[0].keep("done", count=1)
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
    assert school.teacher.call("GET", "grid")["records"] == []


def test_a_written_answer_shows_its_mark_until_more_is_written(school):
    school.set(lesson="1")
    seat = school.join("Ada")
    ada = Pupil(seat)
    title, teacher = ada.steps_of(Why)[0], desk(school)
    ada.go(title).answer(True)
    (written,) = ada.progress.log.of("try")

    def sign():
        return teacher.wait().page.select_one(".od-marks td > button").text

    assert sign() == "✎"
    for mark, words in enumerate(("no mark", "1 mark")):
        grade = {"subject": ["1", ""], "step": written.step, "mark": mark, "read": [written.id]}
        school.teacher.call("POST", "grades/1", grade)
        assert sign() == f"✎{mark}"
        assert cells(teacher) == [f"Ada, {title}: written, {words}, here now"]
    post(seat, 1, ("try", written.step, {"variant": 0, "text": "And another thing"}))
    assert sign() == "✎" and "Because" in teacher.text and "And another thing" in teacher.text


def test_work_on_a_link_fills_no_cell_but_is_not_idleness(school):
    school.set(lesson="1")
    ada, link = school.join("Ada"), Tailoring(1, frozenset({"play"}))
    post(ada, 1, ("place", "warm-up", {}))
    let_pass(school, 6)
    tried = "try", "check-1", {"variant": 0, "text": "1", "right": False}
    for seat in (ada, school.join("Ben")):
        post(seat, 1, ("link", "", {"tailoring": link.packed()}), tried, version=link.version)
    teacher = desk(school)
    assert cells(teacher) == ["Ada, Warm up: here now"]
    assert "Ada on another version" in teacher.text and "Ben on another version" in teacher.text
    let_pass(school, 1)
    post(ada, 1, ("place", "predict", {}))
    assert "Ada step 2" in teacher.wait().text
    let_pass(school, 30)
    assert "Ben not started" in teacher.wait().text


def test_one_who_was_past_the_hold_is_shown_at_it_and_is_not_stuck(school):
    school.set(lesson="1")
    Pupil(school.join("Ada")).go("Check 1")
    school.set(hold=1)
    let_pass(school, 6)
    assert cells(desk(school)) == ["Ada, Warm up: here now"]


def test_cleared_work_leaves_the_grid_and_only_changed_work_is_read_again(school):
    school.set(lesson="1")
    ada, _ = (Pupil(school.join(name)).answer(False) for name in ("Ada", "Ben"))
    teacher = desk(school)

    def learners():
        return teacher.wait().widget._panel._open._table.grid.learners

    before = learners()
    ada.answer(True)
    assert learners()[1] is not before[1] and learners()[2] is before[2]
    school.teacher.call("DELETE", "work/1")
    assert cells(teacher) == ["Ben, Warm up: wrong, here now"]


def test_a_notebook_with_other_steps_than_the_classs_is_placed_by_their_ids(school):
    school.set(lesson="doubles")
    doubles(school.join("Ada")), doubles(school.join("Ben"))
    steps = [{"id": id, "title": "Old"} for id in ("first", "gone", "rest")]
    post(school.join("Cy"), "doubles", ("outline", "", {"steps": steps}), ("place", "gone", {}))
    assert cells(desk(school)) == [
        "Ada, Look: here now",
        "Ben, Look: here now",
        "Cy, Rest: here now",
    ]


@pytest.mark.parametrize("lesson", ["2", "<i>mine"])
def test_odd_records_spoil_no_page(school, lesson):
    school.set(lesson=lesson)
    slots = [{"key": "check-1", "kind": "number"}, {"key": "predict", "kind": "<odd>"}]
    steps = [{"id": "check-1", "title": "Check 1", "slots": slots}, {"id": "", "title": "<u>"}]
    tried = {"variant": -5, "among": 0, "wording": "<i>", "option": 99, "reply": "<u>"}
    post(
        school.join("<i>Ada"),
        lesson,
        ("outline", "", {"steps": steps}),
        ("place", "<nowhere>", {}),
        ("try", "check-1", tried | {"right": False}),
        ("prediction", "predict", {"bars": {"²": 1, "-999": 2**53, "9999": 1}, "option": -1}),
    )
    teacher = desk(school).click("<i>Ada, Check 1")
    assert teacher.widget._html.encode() and not teacher.page.select("i, u, odd")
    teacher.click("Projector", "An answer", "Predictions", "Reveal the predictions")
    assert teacher.click("Gradebook").action("<i>Ada, ")


def test_hidden_names_are_nowhere_in_the_grid(school):
    school.set(lesson="1", names_hidden=True)
    Pupil(school.join("Adaline")).answer(False)
    teacher = desk(school).click("Student 1, ")
    assert "Adaline" not in teacher.widget._html + teacher.click("Gradebook").widget._html


@pytest.mark.parametrize(
    "asked",
    ["GET grid", "GET marks", "GET gradebook/1", "GET gradebook/games", "POST hand-ins/1"],
)
def test_only_the_teacher_may_ask(school, asked):
    with pytest.raises(Refused, match="Only the teacher"):
        school.join("Ada").call(*asked.split())


@pytest.mark.parametrize("asked", ["GET gradebook/1", "POST hand-ins/1", "PATCH hand-ins/1"])
def test_another_rooms_teacher_reaches_no_student_here(school, asked):
    school.join("Ada")
    with pytest.raises(Refused, match="no longer in the room"):
        school.open().call(*asked.split(), {"remove": "1"})
