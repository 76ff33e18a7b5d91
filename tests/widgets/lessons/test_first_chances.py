"""Lessons 9 and 10: the things to handle, the design of a simulation, and their numbers."""

from fractions import Fraction as F
from itertools import product

import pytest

from oddice import inverted
from oddice.course.lessons import lesson_9_how_likely as likely
from oddice.course.lessons import lesson_10_how_many as many
from oddice.course.lessons import pool
from oddice.course.parts.colouring import FillBag, PaintSpinner
from oddice.course.parts.designing import Designed
from oddice.course.plan import ending
from tests.helpers.learner import keys, own, part
from tests.helpers.user import User

SPINNER = {"tool": 2, "marked": [0, 1], "goes": 5, "least": 2, "tested": True}


def designed(story=many.BUS, **changes):
    user = User(own(Designed(story)))
    part(user).keep("design", **SPINNER | changes)
    return user.deliver({"kind": "show"})


def test_the_keys_of_the_questions_that_carry_no_mark():
    assert keys(9) == {
        "count": "1; 2; 3; 4",
        "line": "1/6; 0; 1/2; 1",
        "add-up": "4/8; 1/8; 1",
        "not-red": "5/8",
        "bags": "Bag A",
        "cards": "1/2; 1/4; 3/4; 1/2",
        "play": "1 3 4 6",
    }
    found = keys(10)
    assert [found[id] for id in ("warm-up", "spinner", "tree", "table")] == [
        *("4", "120"),
        *("30; 150; 5; 25", "5; 12; 18; 30; 23"),
    ]
    assert [face for face in range(1, 7) if inverted.score([*likely.KEPT, face]) == 5] == [6]


def test_the_keys_of_lesson_10s_trees_and_tables():
    trees, tables = ([one.key for one in many.PLAN.check[at].versions] for at in (1, 3))
    assert trees == [
        *("40; 40; 10; 30; 4; 36", "30; 30; 10; 20; 6; 24"),
        *("60; 60; 15; 45; 10; 50", "50; 50; 20; 30; 5; 45"),
    ]
    assert [key.split("; ")[-1] for key in tables] == ["60", "30", "48", "36"]
    assert "share of the whole" in many.doubles_tree(180).mark("30; 150; 30; 0").reply


def test_the_box_with_more_expected_points_is_the_one_that_the_solver_keeps():
    assert keys(10)["boxes"] == "57; 456; 16; 288"
    card = ending(*many.LAST_BOXES, crossed={1, 10, 19})
    assert str(inverted.advise(card, [1, 2, 3, 4, 5], rerolls=0)[0].move) == "cross 18"


def test_a_spinner_is_done_only_at_its_goal_and_is_there_after_a_reload():
    def lesson():
        return own(PaintSpinner(4, [likely.EVEN, F(1, 4)]))

    user = User(lesson()).click("Make part 1")
    assert "Not yet. Red: 1 out of 4. Half must be red." in user.click("Done").text
    assert part(user.click("Make part 3")).todo == "Press “Done”."
    assert not user.page.select(".od-paint .od-wrong")
    user = user.click("Done").reopened(lesson())
    assert "Red: 2 out of 4." in user.text and "Make the chance of red 1/4." in user.text
    assert not part(user.click("Make part 1", "Done")).todo


@pytest.mark.parametrize(
    ("goal", "way"), [(likely.CERTAIN, "more"), (likely.UNLIKELY, "less"), (F(3, 8), "less")]
)
def test_a_miss_says_which_way_to_go(goal, way):
    assert f"Make red {way} likely." in User(own(FillBag(3, 1, [goal]))).click("Done").text


def test_adding_the_faces_that_show_gets_its_own_reply():
    assert "must stay" in likely.ELEVEN.mark("5; 6").reply
    assert "so do others" in likely.ELEVEN.mark("1").reply


def test_a_bag_keeps_its_reds():
    bag = FillBag(3, 1, [likely.CERTAIN])
    user = User(own(bag)).click("− Blue")
    assert (bag.chance, bag.is_met) == (1, True)
    assert user.page.select_one(".od-paint [aria-disabled]").text == "− Blue"


@pytest.mark.parametrize(
    ("changes", "reply"),
    [
        ({"marked": []}, "Tap some of the outcomes"),
        ({"tool": 0, "marked": [0]}, "You can’t mark 1/4 of 2 outcomes."),
        ({"marked": [0]}, "You marked 1 of 8 outcomes."),
        ({"goes": 4}, "How many days are in one week"),
        ({"least": 1}, "How many late days"),
        ({"story": None, "least": 6}, "more goes than a run has"),
    ],
)
def test_a_design_that_does_not_fit_is_told_why_and_cannot_run(changes, reply):
    text = designed(**changes).text
    assert reply in text and "Run 1" not in text


@pytest.mark.parametrize("changes", [{}, {"tool": 4, "marked": [3, 7, 11]}])
def test_any_design_that_fits_estimates_the_exact_chance(changes):
    weeks = [week.count(0) >= 2 for week in product(range(4), repeat=5)]
    assert many.BUS.exact == F(sum(weeks), len(weeks))
    view = part(designed(**changes))
    view.add("batch", size=5000, seed=[1, 0, 0])
    assert view.part.reached / 5000 == pytest.approx(float(many.BUS.exact), abs=0.02)


def test_a_new_design_starts_with_no_runs():
    user = designed().click("Run 1")
    assert part(user).part.count == 1
    assert part(user.click("Change my design", "Test my design")).part.count == 0


def test_the_classs_doubles_leave_out_a_student_who_has_not_finished():
    samples = [{"all": [[0, 60 - n], [1, n]]} for n in (7, 10, 16)] + [{"all": [[1, 10]]}]
    assert pool("10", "doubles").draw(samples, True).findings == [
        "Exactly 10 (◆): 1 of 3. The class’s mean is 11.0."
    ]
