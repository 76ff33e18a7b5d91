"""Questions on trees, solved from their words by counting every case."""

import re
from fractions import Fraction
from itertools import permutations, product

import pytest

from oddice import practice
from oddice.course.blanks import Complete
from tests.helpers.practising import in_setting


def numbers(question):
    return [int(n) for n in re.findall(r"\d+", str(question.prompt))]


def share(verdicts):
    verdicts = list(verdicts)
    return Fraction(sum(verdicts), len(verdicts))


def test_three_counters_from_a_bag():
    reds = {
        "exactly one counter is red": {1},
        "exactly two counters are red": {2},
        "at least two counters are red": {2, 3},
        "at least one counter is blue": {0, 1, 2},
    }
    for one in in_setting("without-replacement", 3, "three_picks"):
        red, blue = numbers(one)
        (wanted,) = (counts for said, counts in reds.items() if said in one.prompt)
        hands = permutations("r" * red + "b" * blue, 3)
        assert one.answer == share(hand.count("r") in wanted for hand in hands)


def test_only_one_bag_has_the_stated_chance():
    for one in in_setting("without-replacement", 3, "what_is_in_the_bag"):
        held, top, bottom = numbers(one)
        pairs = list(permutations(range(held), 2))
        chances = {red: share(max(pair) < red for pair in pairs) for red in range(held + 1)}
        assert [red for red in chances if chances[red] == Fraction(top, bottom)] == [one.answer]


def test_a_reroll_follows_the_rules_of_inverted_dice():
    asked = [
        one for one in in_setting("tree", 3, "three_rerolled", 24) if "new face." not in one.prompt
    ]
    assert asked
    for one in asked:
        _, _, first, second, _, target = numbers(one)
        rolls = product(range(1, 7), repeat=3)
        results = [21 - sum({first, second, *roll}) for roll in rolls]
        is_less = "less than" in one.prompt
        assert one.answer == share(n < target if is_less else n == target for n in results)


def test_reasoning_back_agrees_with_counting_ten_thousand_cases():
    for one in in_setting("bayes", 2, "from_percentages"):
        base, hit, false = numbers(one)
        assert one.answer == Fraction(base * hit, base * hit + (100 - base) * false)


@pytest.mark.parametrize("skill", ["frequency-tree", "tree", "without-replacement", "bayes"])
def test_the_last_box_below_a_tree_is_where_its_working_ends(skill):
    made = [practice.question(skill, level, seed) for level in (1, 2, 3) for seed in range(5)]
    asked = [one for one in made if isinstance(one, Complete) and one.then]
    assert asked
    for one in asked:
        assert one.blanks[-1].answer == one.working.answer, one.wording


def test_a_slip_on_a_branch_is_followed_through_to_the_answer():
    (one,) = in_setting("without-replacement", 2, "whole_tree", 1)
    first, second = (blank.answer for blank in one.blanks[:2])
    put_back = [first, second, first, second, first, second]
    (answer,) = (value for value, reply in one.blanks[-1].mistakes.items() if "put back" in reply)
    verdict = one.mark("; ".join(map(str, [*put_back, answer])))
    assert "nothing is put back" in verdict.reply
    assert verdict.blanks[-1].follows


def test_a_working_gives_the_decimal_that_its_question_asks_for():
    for one in in_setting("bayes", 3, "no_sign"):
        near = f"{float(one.answer):#.3g}"
        assert one.mark(near).right
        assert Fraction(near) == one.answer or near in one.working.steps[-1].text


def test_a_tree_that_is_read_aloud_names_its_stages():
    for one in in_setting("frequency-tree", 1, "read_it", 2):
        assert "Its stages" in one.wording
