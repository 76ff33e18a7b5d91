"""Every kind of part keeps its work through a reload, and joins that of another tab."""

import pytest

from oddice import inverted
from oddice.course.lessons.lesson_4_threats import CHOICE
from oddice.course.steps import Part
from oddice.widgets import lessons as parts
from tests.helpers.learner import device, own, part, stored, wait_for_the_clock, words
from tests.helpers.user import User


def double(dice):
    return dice[0] == dice[1]


def main(user):
    return user.send(user.page.select_one(".od-step .od-main:not([aria-disabled])")["data-click"])


def click(*labels):
    return lambda user: user.click(*labels)


def submit(**fields):
    return lambda user: user.submit(**fields)


def practise(user):
    faces = [int(c) for c in user.page.select_one(".od-tray")["aria-label"] if c.isdigit()]
    return user.submit(result=str(inverted.score(faces)))


def best_pick():
    return parts.BestPick(CHOICE)


EVENTS = {"Double": double, "Six": lambda dice: 6 in dice}
BRANCHES = [parts.Branch("A", 1, [parts.Branch("B", 1, [parts.Branch("C", 1)])])]
CARD = parts.ending(9, 20)
REPEATED = {
    "Experiment": (lambda: parts.Experiment(2, double, "Double"), main),
    "Experiment, tapped": (lambda: parts.Experiment(2, double, "Double"), click("Yes")),
    "Experiment, typed": (parts.Experiment, submit(dice="23556")),
    "Tally": (parts.Tally, click("9")),
    "Averages": (lambda: parts.Averages({"Plain": lambda results: results}), main),
    "HiddenDie": (parts.HiddenDie, main),
    "Simulation": (lambda: parts.Simulation(lambda rng: rng.integers(100), "Mine"), main),
    "Duel": (lambda: parts.Duel("optimal", "random", parts.ending(9)), main),
}
OTHERS = {
    "NumberPrediction": (lambda: parts.NumberPrediction("?"), submit(guess="2.5")),
    "ChoicePrediction": (lambda: parts.ChoicePrediction("?", "XY"), click("Y", "Lock it in")),
    "DrawnPrediction": (lambda: parts.DrawnPrediction("?"), submit(bar9="4")),
    "Grid": (lambda: parts.Grid("?", double), click("3 then 3", "Check")),
    "Tree": (lambda: parts.Tree(BRANCHES), main),
    "Venn": (lambda: parts.Venn(EVENTS), main),
    "TwoWayTable": (lambda: parts.TwoWayTable(EVENTS), click("Given")),
    "ClassData": (parts.ClassData, submit(cells="Dice,Result\n23556,5")),
    "Methods": (lambda: parts.Methods([2, 3, 5, 5, 6]), click("Die 1", "Set to 6")),
    "Build": (lambda: parts.Build([6, 9]), click("That makes it")),
    "Decision": (lambda: parts.Decision(CARD, [1, 2, 3, 3, 6], 0), click("Score")),
    "BestPick": (best_pick, click("Roll two port dice")),
    "Play": (lambda: parts.Play(inverted.Game(["Ada"])), click("Roll")),
}
EVERY = REPEATED | OTHERS


def two_tabs(make):
    here = User(own(make()), device())
    return here, here.reopened(own(make()))


def shown(user):
    labels = [one["aria-label"] for one in user.page.select(".od-step [aria-label]")]
    return words(user, ".od-step"), labels, bool(user.action("Next"))


def test_no_kind_of_part_is_left_out_here():
    offered = {name for name in parts.__all__ if isinstance(getattr(parts, name), type)}
    kinds = {name for name in offered if issubclass(getattr(parts, name), Part)}
    assert kinds <= {*EVERY, "Practice"}


@pytest.mark.parametrize("name", EVERY)
def test_work_shows_in_another_tab_and_after_a_reload(name):
    make, do = EVERY[name]
    here, there = two_tabs(make)
    before = shown(here)
    do(here)
    assert before != shown(there.hear_other_tabs()) == shown(here.reopened(own(make())))
    assert shown(there)[0] == shown(here)[0]


@pytest.mark.parametrize("name", REPEATED)
def test_trials_in_two_tabs_add_up(name):
    make, do = REPEATED[name]
    here, there = two_tabs(make)
    do(here), do(there)
    users = here.hear_other_tabs(), there.hear_other_tabs(), here.reopened(own(make()))
    first, *others = (part(user).part.data.tolist() for user in users)
    assert len(first) == 2 and others == [first, first]


@pytest.mark.parametrize("name", sorted(OTHERS.keys() - {"Play"}))
def test_two_tabs_that_both_did_a_task_agree_and_fall_quiet(name):
    make, do = OTHERS[name]
    here, there = two_tabs(make)
    do(here), do(there)
    items = set(here.shelf)
    assert shown(here.hear_other_tabs()) == shown(there.hear_other_tabs())
    assert set(here.shelf) == items


def test_practice_that_is_done_in_one_tab_is_done_in_the_other():
    here, there = two_tabs(parts.Practice)
    assert part(there).todo
    practise(here)
    for user in (there.hear_other_tabs(), here.reopened(own(parts.Practice()))):
        assert not part(user).todo


def test_a_tap_is_taken_back_in_every_tab_and_takes_no_other_with_it():
    here, there = two_tabs(parts.Tally)
    here.click("9", "5"), there.click("7"), here.click("Take back")
    assert sorted(part(there.hear_other_tabs()).part.values) == [7, 9]


def test_the_first_prediction_stands():
    here, there = two_tabs(lambda: parts.NumberPrediction("?"))
    wait_for_the_clock(here.submit(guess="11"))
    there.submit(guess="22").hear_other_tabs()
    assert "Locked in: 11 You made another prediction" in words(there)


def test_a_grid_that_is_right_stays_right():
    here, there = two_tabs(lambda: parts.Grid("?", double))
    wait_for_the_clock(here.click("Check", "Show me"))
    assert "6 of the 36 rolls" in there.click("1 then 2").hear_other_tabs().text


def test_a_page_follows_a_student_who_got_further_but_not_one_who_looks_back():
    def lesson():
        made = parts.Lesson("own", "Mine", guided=True)
        for title in "ABC":
            made.step(title, "Words.")
        return made

    here = User(lesson(), device())
    there = here.reopened(lesson())
    here.click("Next", "Next")
    assert there.hear_other_tabs().page.h2.text == "C"
    here.click("Back")
    assert there.hear_other_tabs().page.h2.text == "C"
    assert here.hear_other_tabs().page.h2.text == "B"


def test_only_looking_keeps_no_record():
    user = User(parts.guided(2))
    assert not stored(user.reopened(own(parts.Grid("?", double))), "place", "outline", "link")
