"""What is chosen on a set-up screen counts, whichever button starts the game, and lasts."""

import json

import pytest

from oddice import inverted, widgets
from tests.helpers.user import User, choose, drawn_fields


def form(user):
    return drawn_fields(user.page.select_one("form"))


def start(user, label, **typed):
    game = user.send(user.action(label), form(user) | typed).widget.game
    return list(zip(game.players, (seat.get("computer") for seat in game.options), strict=True))


def reloaded(user):
    return user.reopened(type(user.widget)(), saved=json.loads(json.dumps(user.stored)), own=True)


@pytest.mark.parametrize("rules", [inverted.PUBLISHED, inverted.QUICK, inverted.SPRINT])
@pytest.mark.parametrize(
    ("typed", "seats"),
    [
        ({}, [("Player 1", None), ("Rival", "rival")]),
        ({"name0": "Ada"}, [("Ada", None), ("Rival", "rival")]),
        ({"name0": "Ada", "name1": " "}, [("Ada", None), ("Rival", "rival")]),
        ({"name0": "Ada", "name1": "Ben"}, [("Ada", None), ("Ben", None)]),
        ({"level1": "random"}, [("Player 1", None), ("Player 2", "random")]),
    ],
)
def test_one_tap_starts_inverted_dice_with_the_typed_players(rules, typed, seats):
    user = User(widgets.InvertedDice())
    assert start(user, rules.name, **typed) == seats
    assert user.widget.game.rules == rules


def test_one_tap_keeps_the_number_of_players_and_a_name_changed_for_a_rematch():
    user = choose(User(widgets.InvertedDice()), "Players", "1")
    assert start(user, "Sprint", name0="Ada") == [("Ada", None)]
    assert start(user.click("New game"), "Quick game", name0="Ben") == [("Ben", None)]


def test_an_untouched_form_in_french_still_seats_the_rival():
    user = User(widgets.InvertedDice(), languages=["fr"])
    assert start(user, "Sprint") == [("Player 1", None), ("Rival", "rival")]


@pytest.mark.parametrize(
    ("label", "typed", "seats"),
    [
        ("One player", {"name0": "Ada"}, [("Ada", None), ("Blue", "careful")]),
        ("One player", {"name2": "Ben"}, [("Red", "careful"), ("Ben", None)]),
        ("One player", {"name0": "Ada", "name2": "Ben"}, [("Ada", None), ("Blue", "careful")]),
        ("One player", {"name2": "Hal", "level2": "expert"}, [("Red", None), ("Hal", "expert")]),
        ("Two players", {"name0": "Ada", "name2": "Ben"}, [("Ada", None), ("Ben", None)]),
        ("Two players", {"level2": "expert"}, [("Red", None), ("Blue", None)]),
    ],
)
def test_one_tap_starts_odicey_with_the_typed_players(label, typed, seats):
    assert start(User(widgets.Odicey()), label, **typed) == seats


def test_house_rules_players_and_switches_survive_a_reload():
    user = User(widgets.InvertedDice())
    assert user.stored is None
    choose(choose(user, "Players", "3"), "Rules", "house")
    user = reloaded(choose(user, "Dice", "6").click("Box 20 on", "Type in real dice"))
    game = user.submit(**form(user)).widget.game
    assert (len(game.players), game.rules) == (3, inverted.Rules(dice=6, boxes=range(1, 20)))
    assert "Your 6 dice" in user.text


def test_the_next_games_set_up_survives_a_reload_and_so_does_the_game():
    user = User(widgets.Odicey()).click("Two players", "Roll", "New game")
    again = reloaded(choose(user, "Players", "4"))
    assert [name for name in form(again) if "name" in name] == [f"name{n}" for n in range(4)]
    assert "Who is playing?" not in reloaded(again.click("Back to the game")).text
    assert again.widget.game == user.widget.game
