"""Which tournaments a room's file may hold."""

import copy

import pytest

from oddice.rooms.tournaments import is_sound
from tests.helpers.hall import ODICEY, SPRINT, TEACHER, Hall, worst


def filed(hall):
    tournament = hall.ask(TEACHER, "GET", "file")["tables"]["tournaments"][-1]
    work = (hall.ask(TEACHER, "GET", f"file/{id}")["tables"] for id in hall.ids.values())
    bouts = (bout for tables in work for bout in tables.get("bouts", ()))
    return tournament, [bout for bout in bouts if bout["tournament"] == tournament["id"]]


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    hall = Hall(f"sqlite:///{tmp_path_factory.mktemp('rooms')}/rooms.sqlite")
    found = {"new": filed(hall.start(SPRINT, "Ada", "Ben"))}
    hall.play("Ada", worst)
    hall.move("Ben", "roll")
    hall.move("Ben", "keep", lifted=[0, 1, 2, 3, 4])
    hall.steer(end=True)
    hall.reviewed()
    found["sprint"] = filed(hall)
    pair, _ = sorted(hall.start(ODICEY, *hall.ids).pairs(), key=lambda pair: None in pair)
    hall.play_odicey(*pair)
    hall.steer()
    found["odicey"] = filed(hall)
    hall.ask(TEACHER, "DELETE", f"students/{hall.ids[pair[0]]}")
    hall.steer()
    found["erased"] = filed(hall)
    hall.store.close()
    return found


def test_all_that_a_server_stores_is_sound(stored):
    assert [name for name, rows in stored.items() if not is_sound(*rows)] == []


@pytest.mark.parametrize("name", ["sprint", "odicey"])
def test_no_value_may_be_of_another_type(stored, name):
    tournament, bouts = copy.deepcopy(stored[name])
    state = tournament["state"]
    for holder in (state, state["hardest"] or {}, *(bout["summary"] for bout in bouts)):
        for key, value in holder.items():
            holder[key] = [["?"]]
            assert not is_sound(tournament, bouts), key
            holder[key] = value


def test_an_empty_or_impossible_tournament_is_not_sound(stored):
    (tournament, bouts), (_, others) = stored["odicey"], stored["sprint"]
    for change in ({"round": 4}, {"round": 3}, {"variant": "sprint"}, {"colour": "red"}):
        assert not is_sound(tournament | {"state": tournament["state"] | change}, bouts)
    for change in ({"state": {}}, {"kind": "chess"}):
        assert not is_sound(tournament | change, [])
    for change in ({"summary": {}}, {"round": 2}, {"save": others[0]["save"]}, {"save": "{}"}):
        assert not is_sound(tournament, [bouts[0] | change])
    assert not is_sound(tournament, bouts * 2)
