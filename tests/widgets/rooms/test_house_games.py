"""The quick game and the sprint in a room."""

import pytest

import oddice
from oddice import inverted
from oddice.rooms.limits import Refused
from oddice.rooms.table import RoomTable
from oddice.widgets import InvertedDice, StudentRoom, TeacherRoom
from oddice.widgets.rooms.watching import game_in_words
from tests.helpers.user import User


@pytest.mark.parametrize(
    ("title", "rules"),
    [
        ("Inverted Dice", inverted.PUBLISHED),
        ("Inverted Dice (our quick game)", inverted.QUICK),
        ("Inverted Dice (our sprint)", inverted.SPRINT),
    ],
)
def test_a_student_starts_the_game_that_they_chose(school, title, rules):
    seat = school.join("Ada")
    ada = User(StudentRoom(seat))
    offered = {option.text: option["value"] for option in ada.page.select("[name=game] option")}
    ada.submit(game=offered[title])
    (game,) = seat.call("GET", "lobby")["games"]
    assert oddice.load_game(seat.call("GET", f"games/{game['id']}")["save"]).rules == rules
    assert f"{title}: Ada 0. Ada to move." in User(TeacherRoom(school.teacher)).click("Games").text


def test_a_sprint_ends_after_five_rounds_of_server_and_typed_rolls(school):
    seat = school.join("Ada")
    school.set(typed_rolls=True)
    request = {"id": "g", "game": "inverted-dice", "variant": "sprint", "seats": [1]}
    seat.call("POST", "games", request)
    table = RoomTable(seat, "g")
    table.roll()
    assert len(table.game.dice) == 5
    table.play("keep")
    for faces in ("3 4 5 6 6", "4 5 6 6 6", "2 4 6 6 6", "3 6 6 6 6", "6 6 6 6 6"):
        table.play(f"roll {faces}")
        table.play("score")
    assert "sprint): Ada 45. Won by Ada." in User(TeacherRoom(school.teacher)).click("Games").text


@pytest.mark.parametrize(
    ("kind", "variant", "words"),
    [
        ("inverted-dice", "slow", 'It has "quick" and "sprint"'),
        ("inverted-dice", {"dice": 6}, "no variant called"),
        ("odicey", "quick", "It has none"),
    ],
)
def test_a_room_refuses_an_unknown_variant(school, kind, variant, words):
    ada, _ = school.join("Ada"), school.join("Ben")
    with pytest.raises(Refused, match=words):
        ada.call("POST", "games", {"id": "g", "game": kind, "variant": variant, "seats": [1, 2]})


def test_a_result_from_a_students_own_device_names_its_house_rules(school):
    seat, rules = school.join("Ada"), inverted.Rules(dice=6, boxes=[20])
    page = User(InvertedDice(), member=seat.member)
    page.widget.game = inverted.Game(["Ada"], rules=rules).play("roll 1 1 1 1 1 1").play("score")
    title = "Inverted Dice (6 dice, 3 rolls a turn, box 20, no bonus)"
    assert title in User(TeacherRoom(school.teacher)).click("Games").text


def test_a_game_stored_without_a_title_goes_by_its_kind():
    summary = {"game": "inverted-dice", "totals": [5], "seat": 0, "over": False}
    words = game_in_words({"summary": summary, "seats": [1]}, {1: "Ada"})
    assert words == "Inverted Dice: Ada 5. Ada to move."
