"""Questions on counting, solved again by brute force from the numbers in their wording."""

import re
from fractions import Fraction
from itertools import combinations, permutations, product
from math import prod
from statistics import mean

from tests.helpers.practising import in_setting, numbers

DIE = range(1, 7)


def test_only_one_number_can_be_hidden_on_the_spinner():
    for one in in_setting("grid", 3, "hidden_number", 20):
        *faces, edge, chance = numbers(one.prompt)
        first, known = faces[:4], faces[4:]
        fitting = [
            hidden
            for hidden in range(30)
            if mean(Fraction(a + b > edge) for a, b in product(first, [*known, hidden])) == chance
        ]
        assert fitting == [one.answer], one.prompt


def test_three_digit_numbers_are_counted_as_a_full_list_counts_them():
    for one in in_setting("listing", 3, "with_a_condition", 20):
        question, cards = one.wording.split("?")
        made = [100 * a + 10 * b + c for a, b, c in permutations(numbers(cards), 3)]
        if edge := numbers(question):
            fit = [n for n in made if n > edge[0]]
        else:
            fit = [n for n in made if n % 2 == (" odd " in question)]
        assert len(fit) == one.answer, one.wording


def test_the_prize_that_is_found_makes_the_game_fair():
    for one in in_setting("expected-value", 3, "fair_prize", 20):
        cost, small, total = numbers(one.prompt)
        prizes = [small * (a == b) + one.answer * (a + b == total) for a, b in product(DIE, DIE)]
        assert mean(prizes) == cost, one.prompt


def test_a_gain_from_two_counters_is_the_mean_over_every_pair():
    for one in in_setting("expected-value", 3, "two_counters", 20):
        red, blue, won, lost = numbers(one.prompt)
        pairs = combinations("r" * int(red) + "b" * int(blue), 2)
        assert mean(won if a == b else -lost for a, b in pairs) == one.answer, one.prompt


def test_the_bag_that_is_found_gives_the_expected_count():
    for one in in_setting("expected-count", 3, "what_is_in_the_bag", 20):
        red, draws, expected = numbers(one.prompt)
        assert draws * red / (red + one.answer) == expected, one.prompt


def test_a_range_of_successes_is_the_sum_over_every_order():
    for one in in_setting("binomial", 3, "at_least_or_at_most", 20):
        p, n, edge, _ = numbers(one.prompt)
        sign = re.search(r"P\(X (.)", one.prompt)[1]
        counts = {"<": range(int(edge)), "≤": range(int(edge) + 1)}
        counts |= {">": range(int(edge) + 1, 9), "≥": range(int(edge), 9)}
        orders = (order for order in product((0, 1), repeat=int(n)) if sum(order) in counts[sign])
        chance = sum(prod(p if hit else 1 - p for hit in order) for order in orders)
        assert chance == one.answer, one.prompt


def test_a_working_ends_with_the_three_figures_that_its_question_asks_for():
    for one in in_setting("binomial", 2, "guessing", 20) + in_setting(
        "binomial", 3, "at_least_or_at_most", 20
    ):
        last = Fraction(one.working.equations[-1].split()[-1])
        assert abs(last - one.answer) <= Fraction(5, 10_000 if one.answer >= 0.1 else 100_000)


def test_a_table_in_words_says_what_its_rows_count():
    for one in in_setting("binomial", 2, "whole_distribution", 20):
        assert "X (0): Probability" in one.wording
