"""A kind of question that oddice doesn't know needs one class and one entry."""

from base64 import b64decode
from dataclasses import dataclass

import pytest

from oddice.app.pages import papers
from oddice.base.errors import InvalidInput
from oddice.base.markup import h
from oddice.course.marks.hand_ins import HandIn
from oddice.course.marks.marksheet import Marksheet
from oddice.course.questions import Marking, Question, Verdict
from oddice.widgets import TeacherRoom
from oddice.widgets.controls.elements import button
from oddice.widgets.lessons import Lesson, guided
from oddice.widgets.lessons.entries import Entry, answers_given, register
from oddice.widgets.runtime.panel import on
from tests.helpers.other_course import as_lesson_2
from tests.helpers.user import User, parsed


@dataclass(frozen=True)
class Order(Question):
    things: dict
    """By their letters."""
    letters: str

    @property
    def key(self):
        return "; ".join(self.letters)

    def mark(self, text):
        if sorted(text.split("; ")) != sorted(self.things):
            raise InvalidInput("Use each thing once.")
        is_backwards = text == "; ".join(reversed(self.letters))
        return Verdict(text == self.key, "That is backwards." if is_backwards else "")

    def printed_space(self):
        return [h("p", f"… {letter}: {thing}") for letter, thing in self.things.items()]


@register
class OrderEntry(Entry):
    answers, picked = Order, ()

    def render(self, question, standing):
        if not standing.is_open:
            return answers_given(standing.tried[-1:])
        things = question.things.items()
        picks = [button(thing, on("click", self.pick, letter)) for letter, thing in things]
        return [picks, button("Done", on("click", self.finish))]

    def pick(self, letter):
        self.picked += (letter,)

    def finish(self):
        text, self.picked = "; ".join(self.picked), ()
        self.check({"text": text})


ORDER = Order("Rarest first.", {"A": "Even", "B": "Six", "C": "Any"}, "BAC", solution="Count.")
RIGHT, BACKWARDS = ("Six", "Even", "Any", "Done"), ("Any", "Even", "Six", "Done")


@pytest.fixture
def in_the_course(monkeypatch):
    with as_lesson_2(monkeypatch, "Order", ORDER):
        yield lambda: guided(2)


def in_a_notebook(question=ORDER):
    lesson = Lesson("order", "In order", guided=True)
    lesson.step("Order", question, id="order")
    return lesson


@pytest.fixture(params=["course", "notebook"])
def lesson(request):
    return request.getfixturevalue("in_the_course") if request.param == "course" else in_a_notebook


def marksheet_of(user):
    data = user.click("Next").submit(name="Ada").widget._signal["download"]["data"]
    return dict(zip(*Marksheet([HandIn.parse(b64decode(data))]).marks(), strict=True))


def test_it_is_answered_reloaded_and_handed_in(lesson):
    user = User(lesson()).click("Six", "Done")
    assert "Use each thing once." in user.text and "two tries for the mark" in user.text

    user = user.click(*BACKWARDS).reopened(lesson())
    assert "That is backwards." in user.text and "one more try for the mark" in user.text

    user = user.click(*RIGHT).reopened(lesson())
    assert "B; A; C" in user.text and "Right." in user.text and not user.action("Done")
    row = marksheet_of(user)
    assert (row["Score"], row["Out of"], row["Order: first attempt"]) == (1, 1, "C; A; B")


def test_its_class_says_which_tries_earn_the_mark():
    class OneShot(Order):
        marking = Marking.FIRST_TRY

    user = User(in_a_notebook(OneShot(ORDER.prompt, ORDER.things, ORDER.letters)))
    assert "earns no mark" in user.click(*BACKWARDS, *RIGHT).text
    assert marksheet_of(user)["Score"] == 0


def test_it_is_in_a_rooms_marks_grid_and_projector(lesson, school):
    school.set(lesson="order" if lesson is in_a_notebook else "2")
    User(lesson(), member=school.join("Ada").member).click(*BACKWARDS, *RIGHT)
    User(lesson(), member=school.join("Ben").member).click(*BACKWARDS)
    assert school.teacher.gradebook()["Total"].to_dict() == {"Ada": 1, "Ben": 0}

    teacher = User(TeacherRoom(school.teacher)).wait().click("Ada, Order: right later")
    tries = teacher.page.select(".od-opened li")
    assert [one.text for one in tries] == ["✗ C; A; B", "✓ B; A; C"]
    assert "That is backwards." in teacher.text
    teacher.click("Projector", "An answer", "C; A; B")
    assert teacher.page.select_one(".od-slide blockquote").text == "C; A; B"


def test_a_room_does_not_take_a_pages_word_for_it(in_the_course, school):
    school.set(lesson="2")
    user = User(in_the_course(), member=school.join("Ada").member)
    (part,) = user.widget._progress.parts
    part.keep("try", variant=0, text="A; B; C", right=True)
    user.click("Six")
    assert list(school.teacher.answers().query("kind == 'answer'")["outcome"]) == ["wrong"]


def test_it_is_printed_with_its_key(in_the_course):
    sheet, key = (
        parsed(str(papers.pages()[f"lessons/2/{page}"]("/"))).select(".od-exercises p")
        for page in ("worksheet", "key")
    )
    assert [p.text for p in sheet] == ["Rarest first.", "… A: Even", "… B: Six", "… C: Any"]
    assert [p.text for p in key] == ["Rarest first.", "Answer: B; A; C", "Working: Count."]
