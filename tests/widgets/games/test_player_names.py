"""A seat's own name follows the page's language. What someone types, and a save, never do."""

import json

from oddice import odicey, widgets
from oddice.games.table import Table
from oddice.widgets.registry import embedded_panel
from oddice.widgets.runtime.screen import Screen
from tests.helpers.user import User, parsed


def teams(page):
    return [name.text for name in page.select(".od-port bdi")]


def saved_names(user):
    (data,) = (item["record"][-1] for item in user.shelf.values() if "record" in item)
    return [seat["name"] for seat in json.loads(data["save"])["seats"]]


def started(red, blue):
    return User(widgets.Odicey(seed=1), languages=["fr"]).submit(name0=red, name2=blue)


def test_names_left_as_offered_follow_the_language_and_are_saved_in_english():
    form = User(widgets.Odicey(), languages=["fr"]).page.select("input[name^=name]")
    assert [entry["value"] for entry in form] == ["Rouge", "Bleu"]
    user = started("Rouge", "Bleu").click("Lancer")
    assert saved_names(user) == ["Red", "Blue"]
    user.deliver({"kind": "language", "languages": ["es"]})
    assert teams(user.page) == ["Rojo", "Azul"]
    assert "Rojo sacó" in user.page.select_one(".od-move-list").text
    resumed = user.reopened(widgets.Odicey(), languages=["es"])
    assert teams(resumed.page) == ["Rojo", "Azul"]


def test_a_typed_name_stays_as_typed_even_if_it_is_one_of_our_words():
    user = started("Blue", "Hint")
    assert teams(user.page) == saved_names(user) == ["Blue", "Hint"]


def test_a_name_typed_for_the_other_seat_is_not_made_a_duplicate():
    assert saved_names(started("Rouge", "Red")) == ["Rouge", "Red"]


def test_nicknames_in_a_room_are_never_translated():
    screen = Screen(embedded_panel(Table(odicey.Game.for_players(["Red", "Blue"]))), "room")
    screen.receive({"kind": "language", "languages": ["fr"]})
    assert "Port rouge" in screen.html
    assert teams(parsed(screen.html)) == ["Red", "Blue"]
