"""Every answer key, against figures worked out here from the rules alone."""

from collections import Counter
from fractions import Fraction as F
from itertools import product
from math import comb

import pytest

from oddice.base.markup import join
from oddice.course.blanks import Complete
from oddice.course.lessons import lesson_7_loaded as loaded
from oddice.course.lessons import plans
from oddice.course.plan import Activity
from oddice.course.published import WELDON
from oddice.course.questions import Choice, Number, OneOf, Why
from oddice.course.tailoring import Tailoring
from oddice.course.work.outline import outline
from oddice.inverted import score


def ways(result, dice=5):
    return sum(21 - sum(set(roll)) == result for roll in product(range(1, 7), repeat=dice))


def chance(result, dice=5):
    return F(ways(result, dice), 6**dice)


def results(*rolls):
    return [score(map(int, roll)) for roll in rolls]


CLASS = ["The class’s 600 rolls", "The class’s 900 rolls"]
STUDENT = ["The student’s 800 rolls", "The student’s 500 rolls"]
NO_EVIDENCE = "Fair dice often do this, so there is no good evidence of loading"
EVIDENCE = "Fair dice seldom do this, so there is good evidence of loading"
BETTER = "There is good evidence that A is better on average"
UNSETTLED = "These games don’t settle which is better"
# The checks, version by version, then the worksheet. Questions answered in words have no key.
KEYS = {
    1: [
        *results("13346", "22456", "12256", "11345"),
        13,
        12,
        9,
        8,
        7,
        4,
        6,
        3,
        *results("12446", "33355"),
        10,
        20,
        5,
    ],
    2: [
        F(6, 40),
        F(4, 50),
        F(3, 25),
        F(7, 50),
        *CLASS,
        *STUDENT,
        72,
        44,
        70,
        45,
        F(5, 40),
        ways(20),
        96,
    ],
    3: [
        *(chance(r, 2) for r in (15, 17, 18, 16)),
        *(6, 6, 6, 3, 3, 4, 24),
        *map(chance, (5, 4, 13, 14)),
        ways(14, 2),
        chance(15, 2),
        6,
        chance(3),
    ],
    4: [F(n, 36) for n in (11, 11, 11, 25, 25, 10, 10, 20, 2, 20, 2, 16, 25, 9)],
    5: [
        *["Exactly 1/6"] * 3,
        *("Exactly 1/3", "Exactly 1/2", "Exactly 1/3"),
        F(11, 36),
        F(3, 4),
        F(8, 9),
        F(18, 24),
        F(21, 25),
        F(15, 20),
        F(14, 20),
        F(1, 3),
        F(5, 9),
        F(1, 27),
        F(12, 15),
    ],
    6: [
        *(b * chance(b) for b in (6, 7, 10, 11, 12)),
        "Keep 9",
        "Keep 14",
        "Keep 6",
        "Keep 15",
        2,
        F(5, 2),
        2,
        3,
        5 * chance(5),
        13 * chance(13),
        "Keep 9",
        3,
        "Keep 5",
    ],
    7: [
        F(14, 500),
        F(40, 400),
        F(3, 200),
        *[NO_EVIDENCE] * 3,
        *[EVIDENCE] * 3,
        F(34, 10),
        13,
        F(28, 10),
        10,
        F(134, 10),
        F(4, 250),
        NO_EVIDENCE,
    ],
    8: [
        F(18, 500),
        F(48, 400),
        F(3, 250),
        *[UNSETTLED] * 3,
        *[BETTER] * 3,
        34,
        32,
        36,
        F(12, 200),
        30,
        UNSETTLED,
    ],
    9: [
        *(F(2, 5), F(3, 10), F(1, 5), F(3, 7)),
        *["Bag A", "Bag B"] * 2,
        *(F(3, 10), F(5, 8), F(1, 10), F(2, 9)),
        *("Bag B", F(6, 10)),
    ],
    10: [30, 24, 36, 25],
    11: [
        *(F(3 * 2, 5 * 4), F(4 * 3, 7 * 6), F(3 * 2, 7 * 6), F(5 * 4, 9 * 8)),
        *(F(24, 42), F(42, 90), F(20, 42), F(40, 72)),
        *(F(20, 56), F(30, 56)),
    ],
    12: [
        *(F(2, coins + 1) for coins in (4, 5, 9, 10)),
        *(F(9, 9 + 99), F(18, 18 + 49), F(30, 30 + 48), F(40, 40 + 95)),
        F(9, 13),
    ],
}


def questions(plan):
    for item in (*plan.check, *plan.worksheet):
        yield from item.versions if isinstance(item, OneOf) else [item]


@pytest.mark.parametrize("number", plans())
def test_every_key_is_right_and_every_listed_mistake_gets_its_reply(number):
    marked = [q for q in questions(plans()[number]) if isinstance(q, Number | Choice)]
    assert [q.key if isinstance(q, Choice) else q.answer for q in marked] == KEYS[number]
    for question in marked:
        assert question.mark(question.key).right
        for value, reply in getattr(question, "mistakes", {}).items():
            assert (question.mark(str(value)).right, question.mark(str(value)).reply) == (
                False,
                reply,
            )


@pytest.mark.parametrize("plan", plans().values(), ids=plans())
def test_a_lesson_has_the_courses_shape(plan):
    assert (
        sum(t.minutes for t in plan.timings),
        sum(t.minutes for t in plan.timings if t.core),
    ) == (50, 30)
    assert any(isinstance(question, Why) for question in plan.check)
    assert all(version.exam for version in plan.check[-1].versions)


@pytest.mark.parametrize("number", plans())
def test_no_answer_is_right_for_more_than_half_of_a_questions_versions(number):
    slots = (slot for step in outline(Tailoring(number)) for slot in step.slots)
    for slot in (slot for slot in slots if len(slot.versions) > 1):
        keys = Counter(version.key for version in slot.versions)
        assert 2 * max(keys.values()) <= keys.total(), slot.key


def test_the_worksheets_venn_diagram_sorts_the_36_rolls():
    rolls = Counter((4 in roll, 6 in roll) for roll in product(range(1, 7), repeat=2))
    regions = [rolls[True, False], rolls[True, True], rolls[False, True], rolls[False, False]]
    (venn,) = (one for one in plans()[4].worksheet if isinstance(one, Complete))
    assert [one.answer for one in venn.blanks] == [*regions, F(2, 36), F(20, 36)]


@pytest.mark.parametrize("number", [3, 4, 5])
def test_a_key_draws_each_diagram_that_its_worksheet_asks_for(number):
    for item in plans()[number].worksheet:
        if isinstance(item, Activity):
            assert bool(item.solved) == ("<svg" in item.space)
        elif item.sketch or item.shown:
            assert "<svg" in join(item.printed_key())


def test_a_die_that_must_show_6_for_the_result_1_is_said_to():
    assert "To make the result 1, it must show 6." in plans()[5].check[1].versions[0].wording


def test_the_figures_in_the_notes_on_testing():
    assert (
        loaded.CRITICAL,
        round(loaded.alarms(600, False), 2),
        round(loaded.alarms(600, True), 1),
    ) == (11.07, 0.05, 1)
    assert (ways(10), loaded.LAST_BOX.key) == (ways(11), "10")


def test_wolfs_die_and_weldons_dice_give_the_published_statistics():
    chances = [comb(12, k) * F(2 ** (12 - k), 3**12) for k in range(13)]
    expected = [26_306 * p for p in (*chances[:10], sum(chances[10:]))]
    weldon = sum((WELDON[k] - e) ** 2 / e for k, e in enumerate(expected))
    assert (round(float(weldon), 2), round(loaded.WOLF_DISTANCE, 2)) == (35.49, 270.96)
    assert loaded.WOLF_DISTANCE * 600 / loaded.WOLF_THROWS < loaded.CRITICAL
