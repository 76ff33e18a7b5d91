"""With "Hide names" on, neither the projector nor the teacher's page has a nickname."""

import json
import re

import pytest

from oddice.games.registry import load_game
from oddice.rooms.client import Room
from oddice.rooms.requests.projected import VIEWS
from oddice.widgets import TeacherRoom
from tests.helpers.logged import work
from tests.helpers.user import User

NAMES = re.compile("Adalind|Benedikt")
TOURNAMENTS = [{"kind": "odicey"}, {"kind": "inverted-dice", "variant": "sprint"}]


@pytest.fixture(params=TOURNAMENTS, ids=["odicey", "same dice"])
def busy(school, request):
    ada, ben = school.join("Adalind"), school.join("Benedikt")
    work(ada, 2, 1, ["Nine has the most ways"])
    ada.add_rolls([9, 7])
    sprint = {"id": "over", "game": "inverted-dice", "variant": "sprint", "seats": [1]}
    state = ada.call("POST", "games", sprint)
    while not (game := load_game(state["save"])).is_over:
        move = "roll" if game.awaits_roll else str(game.legal_moves()[0])
        state = ada.call("POST", "games/over", {"move": move, "revision": state["revision"]})
    ada.call("POST", "games", {"id": "pair", "game": "odicey", "seats": [1, 2]})
    ben.call("POST", "challenges/pair", {"answer": "accept"})
    id = school.teacher.call("POST", "tournaments", {"key": "k"} | request.param)["id"]
    for student in (ada, ben):
        student.call("POST", "bouts", {"id": id, "round": 1})
    return school


def test_the_projectors_link_is_sent_no_nickname(busy):
    wall = Room(busy.url, busy.teacher.code, busy.teacher.call("GET", "desk")["projector_key"])
    named = set()
    for view, item in [(view, "") for view in VIEWS] + [("game", "over"), ("game", "table 1")]:
        busy.teacher.call("PATCH", "projector", {"view": view, "item": item, "names": True})
        for is_hidden in (True, False):
            busy.set(names_hidden=is_hidden)
            if NAMES.search(json.dumps(wall.call("GET", "projector"))):
                named.add((view, is_hidden))
    assert named == {(view, False) for view in ("join", "game", "standings", "decision")}


def test_the_teachers_page_has_no_nickname(busy):
    def assert_nameless():
        assert not NAMES.search(teacher.widget._html)

    busy.teacher.call("PATCH", "projector", {"names": True})
    teacher = User(TeacherRoom(busy.teacher)).click("Hide names")
    marking = "Gradebook", "Student 1, ", "Mark this question", "All questions"
    for label in ("Students", *marking, "Room", "Class", "Projector", "A game", "Standings"):
        teacher.click(label)
        assert_nameless()
    assert not teacher.action("Show names")
    for game in ("Inverted Dice", "Odicey"):
        teacher.click("Games")
        assert_nameless()
        teacher.click(f"Project: {game}")
        assert_nameless()
        teacher.click("Back to the room")
