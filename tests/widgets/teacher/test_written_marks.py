"""A teacher marks written answers."""

import pytest

from oddice.base.errors import OddiceError
from oddice.course.tailoring import Tailoring
from oddice.course.work.answers import Mark
from oddice.course.work.outline import outline
from tests.helpers.gradebooks import ONE, book, tab
from tests.helpers.logged import WHY, homework, work
from tests.helpers.pupils import Pupil
from tests.helpers.user import drop, lines, table


def marking(school):
    teacher = tab(school).click("Mark written answers")
    return teacher.send(teacher.page.select_one(".od-to-mark button")["data-click"])


def cards(teacher):
    found = teacher.page.select(".od-script")
    return [[part.text for part in card.select("h3, blockquote")] for card in found]


def give(teacher, label, comment):
    return teacher.send(teacher.action(label), {"comment": comment})


def test_a_written_answer_waits_outside_the_total_until_it_is_marked(school):
    work(school.join("Ada"), 1, 5, ["The ghosts add up"])
    teacher = tab(school)
    assert lines(teacher) == ["Ada|5/5|1\xa0✎|5/5|100%|1\xa0✎"]
    teacher.click("Mark written answers", "1 waiting")
    (question,) = next(s for s in outline(Tailoring(1)) if s.id == WHY).slots[0].versions
    assert question.wording in teacher.text and question.key in teacher.text
    for label, mark in {"0 marks": (5, 6, 0), "1 mark": (6, 6, 0), "Unmark": (5, 5, 1)}.items():
        teacher.click(f"{label}: Ada")
        assert book(school).total(1) == mark
    assert lines(teacher.click("1 mark: Ada", "Back to the marks")) == ["Ada|6/6|6/6|100%"]


def test_the_student_sees_the_mark_and_the_comment_as_text_and_they_are_exported(school):
    ada = Pupil(school.join("Ada")).go("Check 3").answer(True)
    teacher = marking(school).submit(comment="<i>Why?</i>")
    assert "yet to mark" in ada.page.wait().text and "<i>Why?</i>" in ada.page.text
    assert book(school).total(1).waiting == 1
    teacher.click("0 marks: Ada")
    assert "gave this no mark" in ada.page.wait().text and "<i>Why?</i>" in ada.page.text
    give(teacher, "1 mark: Ada", "Good").submit(comment="=Very good")
    assert "gave this the mark" in ada.page.wait().text and "=Very good" in ada.page.text
    assert cards(teacher) == [["Ada", "<b>Because</b>"]]
    (row,) = table(teacher.click("Back to the marks"), "Attempts (CSV)")
    assert (row["Attempts"], row["Mark"], row["Comment"]) == ("<b>Because</b>", "1", "'=Very good")
    assert school.teacher.answers().query("kind == 'answer'").detail.tolist() == ["=Very good"]


def test_a_student_who_began_and_wrote_nothing_can_be_given_0(school):
    work(school.join("Ada"), 1, 5), work(school.join("Ben"), 1, 0, ["The ghosts add up"])
    Pupil(school.join("Cy")).go("Check 3")
    teacher = marking(school)
    assert cards(teacher) == [["Ben", "The ghosts add up"], ["Ada"]]
    teacher.click("0 marks: Ada", "All questions", "Back to the marks")
    assert book(school).total(1) == Mark(5, 6)
    rows = table(teacher, "Attempts (CSV)")
    assert [row["Mark"] for row in rows if row["Student"] == "Ada"] == [*"1111", "0", "1"]


def test_the_list_stands_still_and_a_mark_is_only_for_what_she_was_shown(school):
    ada, ben, cy = map(school.join, ("Ada", "Ben", "Cy"))
    work(ben, written=["Ben's first"]), work(cy, written=["Cy's first"])
    teacher = marking(school)
    before = cards(teacher)
    work(ada, written=["Ada's first"]), work(ben, written=["Ben's second"])
    assert cards(teacher.wait().click("1 mark: Ben", "0 marks: Cy")) == before
    assert book(school).total(2) == Mark(1, 6, waiting=1) and "has written more" in teacher.text
    given = teacher.page.select(".od-script [aria-pressed=true]")
    assert [one["aria-label"] for one in given] == ["1 mark: Ben", "0 marks: Cy"]
    assert cards(teacher.click("Show 2 new answers")) == [
        ["Ada", "Ada's first"],
        ["Ben", "Ben's first", "Ben's second"],
        ["Cy", "Cy's first"],
    ]
    teacher.click("1 mark: Ben")
    assert book(school).total(2) == Mark(1, 6)


def test_she_goes_on_to_the_next_question_that_has_answers_waiting(school):
    ada = school.join("Ada")
    work(ada, 1, written=["About one"]), work(ada, 2, 1), work(ada, 3, written=["About three"])
    teacher = marking(school).click("1 mark: Ada", "Next question")
    assert cards(teacher) == [["Ada", "About three"]]
    assert not teacher.click("1 mark: Ada").action("Next question")


def test_a_hand_ins_answer_is_marked_and_its_mark_goes_with_it(school):
    school.set(lesson="1")
    work(school.join("Ada"), 1, 1)
    drop(tab(school), homework("Ada", 3, written=["From home"]))
    teacher = marking(school)
    assert cards(teacher) == [["Ada", "From home ⌂ from a hand-in"]]
    give(teacher, "1 mark: Ada", "Good").click("Back to the marks")
    assert book(school).mark(1, ONE) == Mark(4, 6)
    teacher.click("Ada, ", "Remove this hand-in", "Yes")
    assert book(school).mark(1, ONE) == Mark(1, 5) and "Good" not in teacher.text


def test_a_mark_for_an_answer_in_the_room_outlasts_a_hand_in(school):
    work(school.join("Ada"), 1, 1, ["In class"])
    drop(tab(school), homework("Ada", 3, written=["From home"]))
    marking(school).click("1 mark: Ada", "Back to the marks", "Ada, ", "Remove this hand-in", "Yes")
    assert book(school).mark(1, ONE) == Mark(2, 6)


def test_hidden_names_are_in_no_alphabetical_order(school):
    for name in ("Zed", "Ada"):
        work(school.join(name), written=["The ghosts add up"])
    school.set(names_hidden=True)
    assert [card[0] for card in cards(marking(school))] == ["Student 1", "Student 2"]


def test_a_student_who_is_removed_leaves_the_list(school):
    for name in ("Ada", "Ben"):
        work(school.join(name), written=[f"{name} wrote this"])
    teacher = marking(school)
    school.teacher.call("DELETE", "students/1")
    assert cards(teacher.wait()) == [["Ben", "Ben wrote this"]]


@pytest.mark.parametrize(
    "wrong",
    [{"mark": 2}, {"mark": True}, {"comment": "x" * 1001}, {"read": 3}, {"subject": ["", "x"]}],
)
def test_only_the_teacher_marks_and_only_with_1_or_0(school, wrong):
    ada, grade = school.join("Ada"), {"subject": ["1", ""], "step": WHY, "mark": 1}
    work(ada, written=["The ghosts add up"])
    for caller, body in ((ada, grade), (school.teacher, grade | wrong)):
        with pytest.raises(OddiceError):
            caller.call("POST", "grades/1", body)
    assert book(school).total(1) == Mark(0, 5, waiting=1)


def test_a_mark_is_not_shown_against_an_answer_that_the_teacher_has_yet_to_read(school):
    ada = Pupil(school.join("Ada")).go("Check 1").answer(True).go("Check 3")
    school.teacher.call("POST", "grades/1", {"subject": ["1", ""], "step": WHY, "mark": 0})
    assert "no mark" in ada.page.wait().text
    text = ada.answer(True).page.text
    assert "yet to mark your latest answer" in text and "no mark" not in text


def test_a_hand_ins_mark_and_comment_are_at_the_top_of_the_seats_lesson(school):
    seat, at_home = school.join("Ada"), Pupil().go("Check 3").answer(True)
    school.teacher.call("POST", "hand-ins/1", {"data": at_home.hand_in("Ada").decode()})
    give(marking(school), "1 mark: Ada", "Well put")
    text = Pupil(seat).page.text
    assert "handed in for “Check 3”" in text and "Well put" in text
