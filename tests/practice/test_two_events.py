"""Questions on two events, solved again from the words that a student reads."""

import re
from fractions import Fraction
from itertools import product

import pytest

from oddice.course.making.crossing import Crossing
from oddice.course.making.notation import Part
from oddice.course.tapping import Select
from tests.helpers.practising import in_setting

ROLLS = list(product(range(1, 7), repeat=2))
BOUNDS = {
    "at least": int.__ge__,
    "at most": int.__le__,
    "more than": int.__gt__,
    "less than": int.__lt__,
    "": int.__eq__,
}


def rolls_where(words):
    if words == "the dice match":
        return {(a, b) for a, b in ROLLS if a == b}
    if shown := re.fullmatch(r"at least one die shows (\d)", words):
        return {roll for roll in ROLLS if int(shown[1]) in roll}
    what, claim = re.fullmatch(r"the (total|first die) is (.+)", words).groups()
    values = {roll: sum(roll) if what == "total" else roll[0] for roll in ROLLS}
    if claim in ("even", "odd"):
        return {roll for roll, value in values.items() if value % 2 == (claim == "odd")}
    bound, _, limit = claim.rpartition(" ")
    return {roll for roll, value in values.items() if BOUNDS[bound](value, int(limit))}


def both_events(question):
    return map(rolls_where, re.findall("“(.+?)”", question.prompt))


@pytest.mark.parametrize(
    ("form", "regions"),
    [
        ("A ∩ B′", "1"),
        ("B ∩ A′", "3"),
        ("A ∪ B", "1; 2; 3"),
        ("A′ ∪ B", "2; 3; 4"),
        ("(A ∪ B)′", "4"),
        ("(A ∩ B′)′", "2; 3; 4"),
    ],
)
def test_notation_shades_the_right_regions(form, regions):
    venn = Crossing.of_sizes([[1, 2], [3, 4]]).venn(Part(form).cells)
    assert Select("", venn).key == regions


def test_a_venn_diagram_of_two_dice_counts_their_rolls():
    for question in in_setting("venn", 3, "two_dice"):
        a, b = both_events(question)
        counts = len(a - b), len(a & b), len(b - a), 36 - len(a | b)
        assert question.mark("; ".join(map(str, counts))).right, question.wording


def test_sharing_out_the_rolls_equally_is_never_right():
    for question in in_setting("venn", 3, "two_dice", 200):
        assert question.key != "9; 9; 9; 9", question.wording


def test_a_condition_keeps_only_the_rolls_that_fit_it():
    for question in in_setting("conditional", 2, "two_dice"):
        said = re.search(r"Given that (.+), what is the probability that (.+)\?", question.prompt)
        known, event = map(rolls_where, said.groups())
        assert question.answer == Fraction(len(known & event), len(known)), question.wording


def test_independent_events_keep_their_share_of_each_other():
    verdicts = set()
    for question in in_setting("independence", 2, "two_dice"):
        a, b = both_events(question)
        is_same_share = Fraction(len(a & b), len(b)) == Fraction(len(a), 36)
        assert question.key.startswith("Yes") == is_same_share, question.wording
        verdicts.add(is_same_share)
    assert verdicts == {True, False}


def test_a_table_filled_in_with_its_key_adds_up():
    for question in in_setting("two-way-table", 3, "row_or_column"):
        key = iter(question.key.split("; "))
        rows = [
            [cell if isinstance(cell, int) else int(next(key)) for cell in row[1:]]
            for row in question.diagram.rows
        ]
        for *cells, total in [*rows, *zip(*rows, strict=True)]:
            assert sum(cells) == total, question.wording
