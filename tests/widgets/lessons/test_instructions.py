"""A lesson points only at what can be pressed, and shows a prediction as it was offered."""

import pytest

from oddice.widgets import lessons as parts
from tests.helpers.learner import at, own, reloaded
from tests.helpers.user import User


def test_an_experiment_names_the_button_that_is_on_offer():
    rolls, told = parts.Experiment(dice=2, sizes=(1, 10, 2000)), []
    user = User(own(rolls))
    for size in (1, 10, 2000):
        told.append(rolls.todo)
        user.click(f"Roll {size:,}")
    assert told == ["Press “Roll 1”.", "Press “Roll 10”.", "Roll 1,989 more first."]
    assert not rolls.todo


def locked_dice(user):
    return [len(dice.select("svg")) for dice in user.page.select(".od-verdict .od-inline-dice")]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_locked_prediction_keeps_its_dice(language):
    alone = at(1, "predict")
    alone.send(alone.page.select_one(".od-options button")["data-click"]).click("Lock it in")
    together = at(1, "predict").submit(hands0="3", hands1="20", hands2="1")
    for user, dice in ((alone, [5]), (together, [5, 5])):
        for shown in (user, reloaded(user, 1)):
            shown.deliver({"kind": "language", "languages": [language]})
            assert locked_dice(shown) == dice
