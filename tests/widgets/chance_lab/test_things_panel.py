import pytest

from oddice.chance.lab.faces import COLOURS, PACK
from oddice.chance.lab.things import Bag, Cards, Coins, Dice, Spinner, shared_out
from oddice.widgets.chance_lab.table import ThingsPanel
from oddice.widgets.runtime.view import View
from tests.helpers.user import User

BAG = {"red": 2, "blue": 1}


def table(*things):
    told = []
    panel = ThingsPanel(things, lambda: told.append(panel.things))
    return panel, User(View(panel)), told


def enter(user, label, text):
    return user.send(user.page.find("input", {"aria-label": label})["data-change"], text)


def test_a_table_holds_from_one_thing_to_three():
    _, user, told = table(Dice(6, 2))
    assert not user.action("Take off")
    user.click("Add a coin", "Add a pack")
    assert not user.action("Add")
    user.click("Take off the table: 2 dice")
    assert told[1:] == [(Dice(6, 2), Coins(), Cards()), (Coins(), Cards())]


def test_a_second_click_takes_nothing_more_off():
    panel, user, _ = table(Dice(), Coins(), Cards())
    action = user.action("Take off")
    user.send(action).send(action)
    assert panel.things == (Coins(), Cards())


def test_numbers_are_stepped_or_typed():
    panel, user, _ = table(Dice())
    enter(user.click("Change", "One more: Dice"), "Sides", " 365")
    assert panel.things == (Dice(365, 2),)
    assert not user.action("One more: Sides")


@pytest.mark.parametrize("text", ["six", "1", "", "9" * 5000])
def test_a_bad_number_is_refused_and_changes_nothing(text):
    _, user, told = table(Dice())
    assert "from 2 to 365" in enter(user.click("Change"), "Sides", text).text
    assert told == []


def test_a_bag_gives_more_than_it_holds_only_if_they_are_put_back():
    panel, user, _ = table(Bag(BAG, 3))
    assert "holds only 3" in user.click("Change", "One more: Draws").text
    user.click("Put it back", "One more: Draws", "One less: blue", "Add a colour", "Add a colour")
    assert panel.things == (Bag({"red": 2, "blue": 1, "yellow": 1}, 4, put_back=True),)


def test_sectors_take_numbers_and_two_can_change_places():
    panel, user, _ = table(Spinner(BAG))
    user.click("Change", "Use numbers")
    assert not user.action("One less: Number 2")
    for text, sectors in (("7", [(7, 2), (2, 1)]), ("2", [(2, 2), (7, 1)])):
        user.send(user.page.select_one(".od-stepper label input")["data-change"], text)
        assert list(panel.things[0].sectors.items()) == sectors


def test_faces_from_code_become_the_things_own_messages():
    (colour,), (card,) = shared_out([Bag(BAG), Cards()], ("red", "ace of hearts"))
    assert colour is COLOURS[0]
    assert card is next(iter(PACK))


def test_an_outcome_shows_until_the_things_change():
    panel, user, told = table(Bag(BAG, 2), Cards())
    panel.show(("red", "blue", "ace of hearts"))
    user.click("Change")
    shown = [slots["aria-label"] for slots in user.page.select(".od-slots")]
    assert shown == ["red, blue", "ace of hearts"]
    assert not user.click("One more: red").page.select(".od-slots[aria-label]")
    panel.things = (Coins(),)
    assert len(told) == 1
