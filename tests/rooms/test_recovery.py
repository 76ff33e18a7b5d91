"""Listing rooms and replacing a private link, on both databases."""

from contextlib import closing

import pytest

from oddice.rooms.database import recovery
from oddice.rooms.database.store import Store
from oddice.rooms.limits import Refused
from oddice.rooms.requests import lifetime


def test_rooms_are_listed_by_name_and_a_closed_one_can_be_recovered(database):
    now = [1_800_000_000]
    with closing(Store(database, clock=lambda: now[0])) as store:
        lives = {"": 30, "Year 9": 30, "year 7": 30, "Shut": 1}
        codes = {n: lifetime.open_room(store, "2", days, n)["code"] for n, days in lives.items()}
        now[0] += 2 * 86_400
        listed = [(room.name, room.is_closed) for room in recovery.every_room(store)]
        assert listed == [("Shut", True), ("year 7", False), ("Year 9", False), ("", False)]
        for code in ("ABC123", "A\x00"):
            with pytest.raises(Refused, match="No room"):
                recovery.new_private_link(store, code)
        link = recovery.new_private_link(store, codes["Shut"])
        with store.caller(*link.partition("#")[2].split(".")) as caller:
            assert (caller.name, caller.student) == ("Shut", None)
