"""A device gives up its token."""

import pytest

from oddice.base.errors import OddiceError
from oddice.rooms.client import request
from tests.helpers.seats import code_of, come_back, is_in


def give_up(school, token, code=None):
    address = f"{school.url}api/rooms/{code or school.teacher.code}/leaving"
    return request("POST", address, {"token": token})


def test_only_that_token_is_given_up_even_in_a_pause(school):
    tablet, ben = school.join("Ada"), school.join("Ben")
    laptop = come_back(school, code_of(tablet))
    school.set(paused=True)
    give_up(school, tablet.member.split(".")[1])
    assert [is_in(device) for device in (tablet, laptop, ben)] == [False, True, True]


def test_the_answer_is_the_same_for_any_token_and_room(school):
    token = school.join("Ada").member.split(".")[1]
    tries = (token, "NOROOM"), ("x" * 32, None), (token, None), (token, None)
    assert [give_up(school, *one) for one in tries] == [{}] * 4
    with pytest.raises(OddiceError, match="A token"):
        give_up(school, None)
