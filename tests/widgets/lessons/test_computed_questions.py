"""A question that a step's function returns is asked and marked like any other."""

import pytest

from oddice.widgets import lessons as parts
from tests.helpers.learner import NUMBER, device, lesson_with, marks, work
from tests.helpers.user import User

CHOICE = parts.Choice("Which?", {"Red": "No.", "Blue": ""}, "Blue")


@pytest.mark.parametrize(
    "function",
    [
        lambda: NUMBER,
        lambda: parts.OneOf([NUMBER, NUMBER]),
        lambda: ["**Now** this.", NUMBER],
        lambda: (None, [NUMBER]),
        lambda: (one for one in [NUMBER]),
        lambda: {"first": NUMBER},
        lambda: lambda: NUMBER,
    ],
)
def test_it_is_asked_without_its_answer_and_marked_after_a_reload(function):
    user = User(lesson_with(function))
    assert "73519" not in user.widget._html and not user.action("Next")
    assert "Too few." in user.submit(answer="5").text and "73519" not in str(user.shelf)
    user = User(lesson_with(function), user.shelf)
    assert "Too few." in user.text
    user.submit(answer="73519").click("Next", "Next")
    again = User(lesson_with(function), user.shelf)
    assert "1 of 1" in again.text and marks(again) == (1, 1)
    assert work(again).answers == work(user).answers
    assert "WORKING" in again.click("Back", "Back").text


def test_a_choice_and_a_written_answer_keep_their_kinds():
    def both():
        return CHOICE, parts.Why("Why?")

    user = User(lesson_with(both)).click("Red", "Blue").submit(answer="Because it is.")
    again = User(lesson_with(both), user.click("Next").shelf)
    assert marks(again) == marks(user) == (0, 1)
    first, second = work(again).answers
    assert (first.label, second.label, second.written) == ("Ask", "Ask (2)", True)


def test_a_mark_stays_when_the_students_data_changes_the_question():
    data = {"rolls": 3}

    def question():
        return parts.Number(f"Double {data['rolls']}.", 2 * data["rolls"])

    user = User(lesson_with(question))
    data["rolls"] = 4
    user.wait().submit(answer="8")
    data["rolls"] = 5
    for one in (user.wait(), User(lesson_with(question), user.shelf)):
        assert "Double 4." in one.text and "Right." in one.text and marks(one) == (1, 1)


def test_a_wrong_try_does_not_come_right_when_the_data_changes():
    data = {"key": 3}

    def question():
        return parts.Number("How many?", data["key"])

    shelf = User(lesson_with(question)).submit(answer="4").shelf
    data["key"] = 4
    assert marks(User(lesson_with(question), shelf)) == (0, 1)


def test_the_steps_other_parts_keep_their_saved_work():
    shelf = User(lesson_with(lambda: "Text.", CHOICE)).click("Blue").shelf
    assert marks(User(lesson_with(lambda: NUMBER, CHOICE), shelf)) == (1, 2)


def test_it_is_asked_in_a_notebooks_own_cell():
    lesson = parts.Lesson("computed", "A lesson")
    top, cell = User(lesson), User(lesson.step("Ask", lambda: NUMBER))
    assert "Right." in cell.submit(answer="73519").text and marks(top) == (1, 1)


def doubling(data):
    return lambda: parts.Number(f"Double {data['rolls']}.", 2 * data["rolls"])


def recorded(user):
    return [(one.prompt, one.attempts) for one in work(user).answers]


def test_a_try_stays_with_the_question_that_it_answered():
    data = {"rolls": 3}
    user = User(lesson_with(doubling(data))).submit(answer="5")
    data["rolls"] = 4
    again = User(lesson_with(doubling(data)), user.shelf)
    for one in (user.wait(), again):
        assert "Double 3." in one.text and "Not yet." in one.text
        assert recorded(one) == [("Double 3.", ("5",))]
    assert "Right." in user.submit(answer="6").text
    assert not again.page.select("[name=answer]")
    assert "Not yet." not in again.click("Try the new question").text
    assert recorded(again.submit(answer="8")) == [("Double 4.", ("5", "8"))]
    assert marks(again) == (1, 1)


def test_a_changed_choice_gives_no_second_first_try():
    shelf = User(lesson_with(lambda: CHOICE)).click("Red").shelf
    changed = parts.Choice("Which now?", {"Red": "No.", "Blue": ""}, "Blue")
    user = User(lesson_with(lambda: changed), shelf)
    assert "Which?" in user.text and not user.action("Try") and not user.action("Red")


def test_a_changed_question_gives_no_fresh_tries_for_the_mark():
    user = User(lesson_with(doubling({"rolls": 3}))).submit(answer="1").submit(answer="2")
    again = user.reopened(lesson_with(doubling({"rolls": 4}))).click("Try the new question")
    assert "earns no mark now" in again.text and marks(again.submit(answer="8")) == (0, 1)


def test_two_tabs_tries_at_different_questions_each_keep_their_own_wording():
    here = User(lesson_with(doubling({"rolls": 3})), device())
    there = here.reopened(lesson_with(doubling({"rolls": 4})))
    here.submit(answer="5"), there.submit(answer="7")
    (answer,) = work(here.hear_other_tabs()).answers
    tries = {(one.data["wording"], one.data["text"]) for one in answer.tries.counted}
    assert tries == {("Double 3.", "5"), ("Double 4.", "7")}


def test_the_questions_that_count_are_those_that_are_shown():
    last = parts.Number("And last?", 2)
    user = User(lesson_with(lambda: [CHOICE, NUMBER, last])).click("Blue").submit(answer="5")
    user = User(lesson_with(lambda: [NUMBER]), user.shelf)
    assert "Which?" in user.text and "And last?" not in user.text and marks(user) == (1, 2)
    assert marks(user.submit(answer="73519")) == (2, 2)


def test_a_function_that_makes_a_part_is_told_what_to_do_instead():
    assert "Give the part itself to the step" in User(lesson_with(lambda: parts.Experiment())).text
