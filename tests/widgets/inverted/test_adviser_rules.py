"""The adviser follows its card's rules, and lets a person choose them."""

import pytest

from oddice import InvalidInput, inverted, widgets
from tests.helpers.user import User, choose

RULES = inverted.Rules(dice=6, rolls=4, bonus=25, boxes=[1, 2, 3, 4, 5, 20])
FIELDS = {"dice_count": "6", "rolls": "4", "bonus": "25", "boxes": "1-5, 20"}


def test_chosen_rules_set_the_dice_rolls_boxes_and_goals_and_survive_a_reload():
    user = User(widgets.Adviser()).submit(**FIELDS).submit(dice="123456").click("Box 20")
    again = choose(user, "After the", 3).reopened(widgets.Adviser())
    card = inverted.Card({20}, rules=RULES)
    assert (again.widget.card, again.widget.faces) == (card, (1, 2, 3, 4, 5, 6))
    assert again.widget.advice == tuple(inverted.advise(card, range(1, 7), rerolls=3))
    assert "These make 0" in again.text and "Fourth roll" in again.text
    assert not again.action("Box 6") and "Master" not in again.text
    assert choose(again, "After the", 0).widget.advice[0].move.verb == "cross"
    assert again.click("Clear the card", "Clear it").widget.card == inverted.Card(rules=RULES)


def test_a_new_card_brings_its_own_number_of_dice_and_rolls_and_drops_a_title():
    adviser = widgets.Adviser(inverted.Card(range(1, 20)))
    choose(User(adviser), "Goal", "master")
    adviser.card = card = inverted.Card(rules=inverted.Rules(dice=4, rolls=1, boxes=[3, 4]))
    assert adviser.advice == tuple(inverted.advise(card, [2, 3, 5, 5], rerolls=0))
    with pytest.raises(InvalidInput, match="all four dice, not 5"):
        adviser.faces = [1, 2, 3, 4, 5]


def test_the_adviser_asks_before_new_rules_drop_a_filled_box():
    card = inverted.Card({6, 7}, {9}, inverted.QUICK)
    user = User(widgets.Adviser(card)).click("Sprint")
    assert "1 filled box will be dropped" in user.text
    assert user.click("Cancel").widget.card == card
    changed = user.click("Sprint", "Change them").widget.card
    assert changed == inverted.Card({6}, {9}, inverted.SPRINT)


def test_rules_that_cant_be_read_change_nothing():
    user = User(widgets.Adviser(inverted.Card(rules=RULES))).submit(**FIELDS | {"boxes": "5-25"})
    assert "from 1 to 20, not 25" in user.text
    assert user.widget.card.rules == RULES
