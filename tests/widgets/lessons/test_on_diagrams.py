"""Diagrams as a lesson's questions: on screen, in a room and on a worksheet."""

from dataclasses import replace

from oddice.app.pages import papers
from oddice.base.markup import join
from oddice.course.sealed import Withheld
from oddice.widgets import TeacherRoom
from oddice.widgets.lessons import Chance, Lesson, guided
from oddice.widgets.lessons.entries import Standing, entry_for
from tests.helpers.diagram_questions import LINE, PATHS, TREE, VENN
from tests.helpers.other_course import as_lesson_2
from tests.helpers.user import User, parsed


def asking(question):
    lesson = Lesson("own", "Own", guided=True)
    lesson.step("Diagram", question, id="diagram")
    return lesson


def boxes(page):
    return [(one["value"], one.has_attr("readonly")) for one in page.select(".od-blank input")]


def chosen(user):
    return [one["aria-label"] for one in user.page.select(".od-step [aria-pressed=true]")]


def test_each_box_keeps_its_try_and_its_verdict():
    user = User(asking(VENN)).submit(a="10", b="9;30", c="")
    assert "Fill in box c too." in user.text and "two tries" in user.text

    user = user.submit(a="14", b="9", c="30").reopened(asking(VENN))
    assert boxes(user.page) == [("14", False), ("9", True), ("30", True)]
    assert user.page.select_one("[aria-invalid]")["aria-label"] == "Box a: Only Cat, wrong"
    assert "2 of the 3 are right." in user.text and "one more try" in user.text

    user.submit(a="10", b="9", c="30")
    assert "Right." in user.text and not boxes(user.page)


def test_a_screen_reader_hears_the_slip_before_what_follows_from_it():
    typed = dict(zip("abcdef", ["3/8", "3/7", "5/8", "3/8", "9/64", "55/64"], strict=True))
    said = User(asking(TREE)).submit(**typed).widget._signal["say"]
    assert "(d) The counter is not put back. (c, e, f) This follows from your slip" in said


def test_no_box_is_judged_by_an_answer_that_its_try_did_not_have():
    user = User(asking(VENN)).submit(a="10", b="9", c="30")
    edited = replace(VENN, diagram=VENN.diagram._replace(total=VENN.diagram.total + 1))
    assert user.page.select(".od-judged")
    assert not user.reopened(asking(edited)).page.select(".od-judged")


def test_the_working_waits_until_the_question_is_over():
    question = Chance("At least one red?", TREE.working.answer, worked=TREE.worked)
    user = User(asking(question)).submit(answer="1/2")
    assert not user.page.select(".od-working")
    assert user.click("Show the solution").page.select(".od-working li")
    assert User(asking(question)).submit(answer="25/28").page.select("details .od-working")


def test_places_are_mended_from_the_last_try():
    user = User(asking(PATHS)).click("Heads, then Heads", "Heads, then Tails", "Check")
    user = user.reopened(asking(PATHS))
    assert chosen(user) == ["Heads, then Heads", "Heads, then Tails"]
    check = user.action("Check")
    user.click("Heads, then Heads", "Tails, then Heads").send(check)
    assert "Right." in user.text and not user.action("Heads, then Heads")


def test_the_line_offers_the_next_event_and_then_the_wrong_ones():
    user = User(asking(LINE)).click("Put a at 1/2", "Check")
    assert "Put each event on the line, once." in user.text
    user = user.click("Put b at 2/5", "(c)", "Put c at 9/10", "Check").reopened(asking(LINE))
    assert chosen(user) == ["(b) It is over 7. At 2/5, wrong"]
    user.click("Put b at 3/10")
    user.send(user.page.select(".od-chance-line button")[-1]["data-click"])
    assert "Right." in user.click("Check").text


def test_a_question_with_no_answers_is_drawn_with_no_verdicts():
    question = Withheld(VENN.prompt, shown=VENN.shown)
    standing = Standing(True, ["10; ; 3"], 0, action="Save")
    page = parsed(join(entry_for(question)(print).render(question, standing)))
    assert boxes(page) == [("10", False), ("", False), ("3", False)]
    assert page.button.text == "Save" and not page.select(".od-judged")


def test_the_teacher_sees_the_diagram_and_each_try_by_name(monkeypatch, school):
    with as_lesson_2(monkeypatch, "Paths", PATHS):
        school.set(lesson="2")
        ada = User(guided(2), member=school.join("Ada").member)
        ada.click("Heads, then Tails", "Check", "Tails, then Heads", "Check")
        assert school.teacher.gradebook()["Total"].to_dict() == {"Ada": 1}

        teacher = User(TeacherRoom(school.teacher)).wait().click("Ada, Paths: right later")
        assert teacher.page.select_one(".od-opened li").text == "✗ Heads, then Tails"
        assert teacher.page.select(".od-opened svg [data-spot]")
        teacher.click("Projector", "An answer", "Heads, then Tails")
        assert teacher.page.select(".od-slide svg [data-spot]")
        assert teacher.page.select_one(".od-slide blockquote").text.startswith("Heads, then Tails")

        sheet, key = (papers.pages()[f"lessons/2/{page}"]("/") for page in ("worksheet", "key"))
        assert "Tick the box" in sheet and "Answer: Heads, then Tails; Tails, then Heads" in key


def test_checking_an_unchanged_diagram_costs_no_try():
    user = User(asking(VENN)).submit(a="14", b="9", c="30").submit(a="14", b="9", c="30")
    assert all(said in user.text for said in ("same answer", "2 of the 3", "one more try"))
