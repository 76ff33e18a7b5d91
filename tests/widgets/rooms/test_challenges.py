from concurrent.futures import ThreadPoolExecutor, wait

import pytest

import oddice
from oddice.rooms import challenges
from oddice.rooms.client import request
from oddice.rooms.limits import Refused
from oddice.widgets import StudentRoom
from tests.helpers import serving
from tests.helpers.user import User


def challenge(host, seats=(1, 2), id="g", game="inverted-dice"):
    return host.call("POST", "games", {"id": id, "game": game, "seats": list(seats)})


def say(seat, answer, id="g"):
    return seat.call("POST", f"challenges/{id}", {"answer": answer})


def roll(seat):
    return seat.call("POST", "games/g", {"move": "roll", "revision": 0})["done"]


def called(seat):
    return [(game["id"], game["is_on"]) for game in seat.call("GET", "calls")["games"]]


def listen(seat, seen=None):
    address = f"{seat.server}api/calls/{seat.code}"
    return request("POST", address, {"seen": seen}, seat.member.partition(".")[2])


def test_a_game_begins_when_everyone_has_accepted(school):
    ada, ben, cy, dee = map(school.join, ["Ada", "Ben", "Cy", "Dee"])
    challenge(ada, (1, 2, 3))
    assert [called(one) for one in (ada, ben, dee)] == [[], [("g", False)], []]
    with pytest.raises(Refused, match="is gone"):
        say(dee, "accept")
    assert [say(one, "accept")["waiting"] for one in (ada, ben, ben)] == [[1, 2], [2], [2]]
    with pytest.raises(Refused, match="when everyone has accepted"):
        roll(ada)
    say(cy, "accept")
    assert [called(one) for one in (ada, ben, cy)] == [[("g", True)], [], []]
    with pytest.raises(Refused, match="has begun"):
        say(ben, "decline")
    assert roll(ada) and called(ada) == []


def test_a_challenge_that_is_called_off_stays_off(school):
    ada, ben = school.join("Ada"), school.join("Ben")
    challenge(ada)
    say(ada, "withdraw")
    assert challenge(ada)["called_off"] == 0 and called(ben) == []
    with pytest.raises(Refused, match="called off"):
        say(ben, "accept")


def test_unanswered_challenges_are_few_and_declined_ones_do_not_count(school):
    ada, ben = school.join("Ada"), school.join("Ben")
    for number in range(challenges.MOST_OPEN):
        challenge(ada, id=f"g{number}")
    with pytest.raises(Refused, match="Withdraw one first"):
        challenge(ada)
    assert challenge(ada, [1], id="alone")["waiting"] == []
    say(ben, "decline", "g0")
    challenge(ada)
    assert [game["id"] for game in ben.call("GET", "lobby")["games"]] == ["g", "g1", "g2"]


def test_a_released_game_counts_as_accepted():
    assert challenges.is_on({"game": "odicey", "host": 1, "over": False, "seat": 0})


def test_nobody_is_called_in_a_pause(school):
    ada, ben = school.join("Ada"), school.join("Ben")
    challenge(ada)
    school.set(paused=True)
    assert called(ben) == []
    with pytest.raises(Refused, match="paused"):
        say(ben, "accept")


def test_students_decline_and_accept_on_their_room_pages(school):
    ada, ben = (User(StudentRoom(school.join(name))) for name in ("Ada", "Ben"))
    ada.submit(game="inverted-dice", seat2="2")
    assert "Waiting for Ben to accept" in ada.text and not ada.action("Roll")
    ben.wait().click("Decline")
    assert "Ben has declined" in ada.wait().text and not ben.action("Accept")
    ada.click("Back to the room", "Close")
    assert "declined" not in ada.text
    ada.submit(game="inverted-dice", seat2="2")
    assert "Ada challenges you to Inverted Dice" in ben.wait().text
    ben.click("Accept")
    assert ada.wait().action("Roll")


@pytest.mark.posix
def test_a_waiting_page_hears_only_of_its_own_challenge(school):
    """On Windows no page waits: it asks again."""
    ada, ben, cy = map(school.join, ["<i>Ada", "Ben", "Cy"])
    quiet = listen(ben)
    assert quiet["calls"] == []
    with ThreadPoolExecutor(1) as thread:
        waiting = thread.submit(listen, ben, quiet["seen"])
        ada.add_rolls([5])
        challenge(ada, (1, 3), id="other")
        say(cy, "accept", "other")
        assert not wait([waiting], timeout=0.1).done
        challenge(ada)
        (call,) = listen(ben, waiting.result()["seen"])["calls"]
    assert "&lt;i&gt;Ada challenges you" in call["html"] and "<i>" not in call["html"]
    assert not school.service.news._rooms


@pytest.mark.posix
def test_stopping_the_server_while_a_page_waits_is_no_failure(tmp_path):
    database = {"ODDICE_DATABASE_URL": f"sqlite:///{tmp_path / 'rooms.db'}"}
    with serving.serve(env=database) as server, ThreadPoolExecutor(1) as thread:
        ada = oddice.join_room(oddice.open_room(server.url).link, "Ada")
        waiting = thread.submit(listen, ada, listen(ada)["seen"])
        assert not wait([waiting], timeout=0.5).done
        server.stop()
        assert "ERROR" not in server.log


def test_calls_need_a_seat(school):
    with pytest.raises(Refused, match="not in it"):
        request("POST", f"{school.url}api/calls/{school.teacher.code}", {}, "a guess")
    with pytest.raises(Refused, match="Join the room"):
        listen(school.teacher)
