"""Samples of today's formats, which every later release must open alike."""

import json

import pytest

from oddice import widgets
from oddice.course.marks.hand_ins import HandIn
from oddice.widgets.lessons import guided
from tests.helpers.earlier import shown
from tests.helpers.paths import FIXTURES
from tests.helpers.user import User, copied

SHELVES = json.loads((FIXTURES / "shelf-v1.json").read_text("utf-8"))


@pytest.mark.parametrize("name", SHELVES)
def test_a_devices_shelf_opens_whole(name):
    widget = guided(2) if name == "Lesson 2" else getattr(widgets, name)()
    User(widget, copied(SHELVES[name]["shelf"]))
    assert copied(shown(widget)) == SHELVES[name]["shown"]


def test_a_hand_in_of_version_2_opens_whole():
    work, then = (
        HandIn.parse((FIXTURES / "hand-in-v2.json").read_bytes()),
        SHELVES["Lesson 2"]["shown"],
    )
    assert (work.student, [*work.mark]) == ("Zoë", [*then["mark"], 1])
    assert [one.text for one in work.guesses] == ["tallest at 10 and 11"]
    for answer in work.answers:
        was = then["parts"][answer.id]
        assert (answer.prompt, [*answer.attempts]) == (was["wording"], was["attempts"])
