"""Which answers earn the mark, and what the student is told about it."""

import pytest

from oddice.course.tailoring import Tailoring
from oddice.widgets import lessons as parts
from tests.helpers.learner import device, marks, own, part, turn_to, wait_for_the_clock, work
from tests.helpers.user import User

NUMBER = parts.Number("How many?", 12, hint="Count them.")
CHOICE = parts.Choice("Which?", {"Red": "", "Green": "", "Blue": ""}, "Blue")


def told(user):
    return [note.text for note in user.page.select(".od-step .od-note")]


def tried(*answers):
    user = User(own(NUMBER))
    for answer in answers:
        user.submit(answer=answer)
    return user


@pytest.mark.parametrize(
    ("answers", "mark", "said"),
    [
        ([], 0, ["You have two tries for the mark.", "A hint costs nothing."]),
        (["12"], 1, []),
        (["1"], 0, ["You have one more try for the mark.", "A hint costs nothing."]),
        (["1", "12"], 1, []),
        (["1", "what?", "", "12"], 1, []),
        (["1", "2"], 0, ["This one earns no mark now, but it is still worth getting right."]),
        (["1", "2", "12"], 0, ["It took more than two tries, so this one earns no mark."]),
        (["1"] * 10, 0, ["This one earns no mark."]),
    ],
)
def test_a_number_has_two_tries_for_its_mark(answers, mark, said):
    user = tried(*answers)
    assert (marks(user), told(user)) == ((mark, 1), said)
    assert marks(user.reopened(own(NUMBER))) == (mark, 1)


def test_a_hint_is_free_and_the_solution_says_what_it_costs():
    assert marks(tried("1").click("Hint").submit(answer="12")) == (1, 1)
    user = tried("1").click("Hint")
    assert told(user)[-1] == "If you look, you lose the mark."
    assert told(user.click("Show the solution")) == ["This one earns no mark."]
    assert marks(user) == (0, 1)


def test_a_choice_has_one_try_for_its_mark():
    user = User(own(CHOICE))
    assert told(user) == ["Only your first choice can earn the mark."]
    assert "still worth getting right" in told(user.click("Red"))[0]
    assert told(user.click("Blue")) == ["It wasn’t your first choice, so this one earns no mark."]
    assert "You got 0 of 1" in user.click("Next").text and "An answer counts if" in user.text


def test_an_extra_step_says_nothing_of_marks():
    user = User(own(NUMBER, extra=True))
    assert told(user) == told(user.submit(answer="1").click("Hint")) == []
    assert marks(user) == (0, 0)


@pytest.mark.parametrize(("wrong", "mark"), [(1, 1), (2, 0)])
def test_wrong_tries_in_one_tab_count_with_the_right_one_in_another(wrong, mark):
    here = User(own(NUMBER), device())
    there = here.reopened(own(NUMBER))
    for _ in range(wrong):
        here.submit(answer="5")
    wait_for_the_clock(here)
    there.submit(answer="12")
    for user in (here.hear_other_tabs(), there.hear_other_tabs(), here.reopened(own(NUMBER))):
        (answer,) = work(user).answers
        assert answer.attempts == (*["5"] * wrong, "12") and not answer.right_first_time
        assert marks(user) == (mark, 1)


@pytest.mark.parametrize("asked", [NUMBER, lambda: NUMBER])
def test_an_unmarked_step_waits_for_a_try_and_gives_hints_but_counts_for_nothing(asked):
    user = User(own(asked, marked=False))
    assert "Try the question first." in user.text and user.page.h2.text == "Task"
    assert told(user) == told(user.submit(answer="5").click("Hint")) == []
    assert "Count them." in user.text
    user.submit(answer="12")
    assert marks(user) == (0, 0) and [one.right for one in work(user).answers] == [True]


def test_the_solution_in_one_tab_earns_nothing_in_another():
    here = User(own(NUMBER), device())
    there = here.reopened(own(NUMBER))
    wait_for_the_clock(here.click("Hint").submit(answer="5").click("Show the solution"))
    assert marks(there.submit(answer="12").hear_other_tabs()) == (0, 1)


def test_written_answers_from_two_tabs_are_both_kept():
    here = User(own(parts.Why("Why?")), device())
    there = here.reopened(own(parts.Why("Why?")))
    here.submit(answer="Because of the first.")
    assert "If you save this too, both are kept" in there.hear_other_tabs().text
    there.submit(answer="Because of the second.")
    for user in (here.hear_other_tabs(), there, here.reopened(own(parts.Why("Why?")))):
        assert "of the first." in user.text and "of the second." in user.text
        assert len(work(user).answers[0].attempts) == 2 and not user.page.select("textarea")


def test_a_links_version_has_its_own_place_and_marks():
    ids = set(parts.guided(2).titles)
    homework = Tailoring(2, frozenset(ids - {"check-1", "check-4"}))
    link = "#" + homework.link("https://school.example/").partition("#")[2]

    plain = turn_to(User(parts.guided(2), device()), "check-1")
    plain.submit(answer=part(plain, "check-1").question.key).click("Next")
    linked = plain.reopened(parts.guided(2), fragment=link)
    assert (linked.page.h2.text, marks(linked)) == ("Check 1", (0, 2))
    linked.submit(answer="0.97").click("Next").submit(answer="0.97").click("Next")

    again = plain.reopened(parts.guided(2))
    assert (again.page.h2.text, marks(again)) == ("Check 2", (1, 3))
    for again in (
        plain.reopened(parts.guided(2), fragment=link),
        plain.reopened(parts.guided(2, tailoring=homework)),
        plain.hear_other_tabs().deliver({"kind": "hello", "shelf": plain.shelf, "fragment": link}),
    ):
        assert (again.page.h2.text, marks(again)) == ("Hand in", (0, 2))
