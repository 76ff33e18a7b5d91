"""The method, the arithmetic and the picture that a teacher would choose."""

import pytest

from oddice import Space, die
from oddice.base.errors import InvalidInput
from oddice.chance.lab.faces import PACK, RANKS, SUITS

TWO, THREE, FIVE = (Space(die(6), times=n) for n in (2, 3, 5))
BAG = Space.draw({"red": 5, "blue": 3}, 2)
CHILDREN = Space(["girl", "boy"], times=2)
CAR, OPENED = Space(["A", "B", "C"]).then(lambda car: [door for door in "BC" if door != car])
HAND = Space.draw(list(PACK), 5)


@pytest.mark.parametrize(
    "event, given, method, formulas",
    [
        (Space(die(6))[0] > 4, None, "list", ["6", "2", "2/6"]),
        (TWO.sum() == 7, None, "grid", ["6^2", "6", "6/36"]),
        (FIVE.count(6) >= 1, None, "complement", ["1 - 1/6", "(5/6)^5", "1 - (5/6)^5"]),
        (FIVE.count(6) == 2, None, "count", ["1/6", "C(5, 2) * (1/6)^2 * (5/6)^3"]),
        (FIVE.distinct() == 5, None, "count", ["6^5", "6 * 5 * 4 * 3 * 2", "720/7776"]),
        (FIVE.highest() == 4, None, "count", ["(4/6)^5", "(3/6)^5", "(4/6)^5 - (3/6)^5"]),
        (THREE.sum() == 10, None, "count", ["6^3", "6", "3 * 2", "3 * 6 + 3 * 3", "27/216"]),
        (BAG.count("red") == 1, None, "tree", ["5/8 * 3/7", "3/8 * 5/7", "15/56 + 15/56"]),
        (
            HAND.count(SUITS["hearts"]) == 2,
            None,
            "count",
            ["C(52, 5)", "C(13, 2) * C(39, 3)", "712842/2598960"],
        ),
        (
            (TWO[0] == 6) | (TWO[1] == 6),
            None,
            "venn",
            ["6^2", "6", "6", "1", "6 + 6 - 1", "11/36"],
        ),
        (BAG[1] == "red", BAG[0] == "red", "tree", ["4/7"]),
        (BAG.count("red") >= 1, None, "complement", ["3/8 * 2/7", "1 - 3/8 * 2/7"]),
        (
            Space.draw({"red": 4, "blue": 3, "green": 2}, 3).distinct() == 3,
            None,
            "count",
            ["C(9, 3)", "C(4, 1) * C(3, 1) * C(2, 1)", "24/84"],
        ),
        (CHILDREN.count("boy") == 2, CHILDREN.count("boy") >= 1, "list", ["2^2", "3", "1", "1/3"]),
        (
            FIVE.inverted() == 9,
            FIVE.count(6) >= 1,
            "table",
            ["6^5", "4651", "540", "540/4651"],
        ),
        (
            CAR == "B",
            OPENED == "C",
            "tree",
            ["1/3 * 1/2", "1/3 * 1", "1/6 + 1/3", "1/3", "(1/3)/(1/2)"],
        ),
    ],
)
def test_a_classic_is_worked_as_on_the_board(event, given, method, formulas):
    working = event.working(given=given)
    assert (working.method, [step.formula for step in working.steps]) == (method, formulas)


def test_nine_is_counted_by_its_missing_faces():
    rows = (FIVE.inverted() == 9).working().diagram.rows
    assert dict(rows) == {
        "3, 6": 240,
        "4, 5": 240,
        "1, 2, 6": 150,
        "1, 3, 5": 150,
        "2, 3, 4": 150,
        "Total": 930,
    }


def test_birthdays_are_one_minus_a_product():
    shared = (Space(die(365), times=23).most_alike() >= 2).named("a shared birthday")
    working = shared.working()
    assert working.answer == shared.chance
    assert "all are different" in working.steps[0].text
    assert working.equations[-1].startswith("1 - (365 * 364 * ⋯ * 343)/365^23 ≈ 0.5073")


def test_a_tree_merges_faces_and_shows_the_bag_changing():
    dice = (THREE.count(6) == 1).working().diagram
    assert [branch[:2] for branch in dice.branches] == [("six", "1/6"), ("not six", "5/6")]
    cards = (Space.draw(list(PACK), 2).count(RANKS["ace"]) == 2).working().diagram
    ace = cards.branches[0]
    assert (cards.bag, ace.bag) == (
        {"ace": 4, "anything else": 48},
        {"ace": 3, "anything else": 48},
    )
    assert [branch.weight for branch in ace.then] == ["3/51", "48/51"]


def test_like_fractions_are_added_before_they_are_reduced():
    assert (BAG.count("red") == 1).working().equations[-1].startswith("15/56 + 15/56 = 30/56 = ")


def test_cases_are_added_over_one_denominator():
    working = (Space(["H", "T"], times=10).count("H") >= 8).working()
    assert working.steps[-1].formula == "45/1024 + 10/1024 + 1/1024"


def test_a_path_multiplies_to_the_fraction_at_its_end():
    working = (BAG[0] == BAG[1]).working()
    assert working.diagram.branches[0].then[0].end == "20/56"
    assert working.equations[0] == "5/8 * 4/7 = 20/56 = 5/14"


@pytest.mark.parametrize(
    "event, words",
    [
        (BAG[0] == BAG[1], "the first draw is the same as the second draw"),
        (CHILDREN.count("boy") == 2, "boy comes up exactly twice"),
        (HAND.count(SUITS["hearts"]) >= 3, "hearts comes up at least 3 times"),
        (HAND[0].isin(SUITS["clubs"]), "the first draw is clubs"),
        (BAG.distinct() == 1, "the number of different results is 1"),
        (FIVE.most_alike() == 5, "all are the same"),
        (TWO[0].isin({2, 4}) | (TWO[1] == 1), "is 2 or 4, or the second die is 1"),
        (FIVE.count(6) >= 1, "one die does not show six"),
        (TWO.sum() == 13, "it is impossible"),
        (TWO.sum() < 13, "it is certain"),
    ],
)
def test_it_speaks_as_a_teacher_would(event, words):
    assert words in event.working().describe()


def test_a_tree_calls_its_stages_by_their_names():
    car, opened = CAR.named("the car"), OPENED.named("the open door")
    assert (car == "B").working(given=opened == "C").diagram.titles == ["the car", "the open door"]


def test_draws_from_one_bag_are_never_called_independent():
    draws = Space.draw({1: 5, 2: 3, 3: 2}, 3)
    for event in (draws[0] == 1) & (draws[1] == 1), draws.count(1) >= 1, draws.highest() == 2:
        for method in event.methods:
            assert "independent" not in event.working(method).describe()


def test_a_function_is_worked_on_a_grid_under_its_name():
    working = (TWO.map(lambda faces: faces[0] * faces[1]).named("the product") > 20).working()
    assert "Each cell shows the product." in working.steps[0].text
    assert (working.diagram.labels[5, 4], len(working.diagram.lit)) == (30, 6)


@pytest.mark.parametrize("dice", [10, 100])
def test_where_no_method_is_short_it_says_so(dice):
    event = Space(die(6), times=dice).sum() > 3 * dice
    working = event.working()
    assert (working.methods, working.answer) == (("count",), event.chance)
    assert "No method is short" in working.describe()
    assert len(working.describe()) < 400


@pytest.mark.parametrize("most, word", [(4, "impossible"), (30, "certain")])
def test_the_impossible_and_the_certain_take_one_step(most, word):
    (step,) = (FIVE.sum() <= most).working().steps
    assert word in step.text


def test_a_condition_may_rule_out_dividing_by_zero():
    gap = TWO[0] - TWO[1]
    event, given = TWO.sum() / gap > 2, gap != 0
    for method in event.working(given=given).methods:
        assert event.working(method, given).answer == event.given(given)


@pytest.mark.parametrize(
    "method, complaint",
    [("grid", "doesn't suit"), ("abacus", "not a method"), ([], "not a method")],
)
def test_a_wrong_method_is_told_those_that_suit(method, complaint):
    with pytest.raises(InvalidInput, match=f'{complaint}.* "complement" or "count"'):
        (FIVE.count(6) >= 1).working(method)


def test_a_condition_that_cant_happen_is_refused():
    with pytest.raises(InvalidInput, match="can't happen"):
        (TWO.sum() == 7).working(given=TWO.sum() == 13)
