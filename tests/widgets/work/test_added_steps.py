"""Lessons 3 to 5 have gained steps and questions since the last release."""

import pytest

from oddice.course.tailoring import Tailoring
from oddice.course.work.outline import outline
from oddice.rooms.migrations.seats import OldRoom
from oddice.widgets.lessons import guided
from tests.helpers import earlier
from tests.helpers.earlier import LAST, shelf_with
from tests.helpers.learner import at, marks
from tests.helpers.user import User


@pytest.mark.parametrize("number", [3, 4, 5])
def test_a_finished_lesson_keeps_its_mark_and_can_be_paged_through(number):
    name = f"visitor-{number}-a"
    then = earlier.expected(LAST)["copies"][name]
    user = User(guided(number), shelf_with(earlier.copies(LAST)[name]["stored"]))
    progress = user.widget._progress
    assert (then["at"], progress.at) == ("hand-in", len(progress.steps))
    user.click(*["Back"] * len(progress.steps)).click(*["Next"] * len(progress.steps))
    assert progress.at == len(progress.steps)
    assert marks(user) == (then["score"], then["out_of"])


def test_a_newcomer_must_try_a_diagram_before_going_on():
    assert at(3, "multiply").page.select_one(".od-onward [aria-disabled]").text == "Next"


@pytest.mark.parametrize(
    ("hold", "left_out", "id"),
    [(3, [], "experiment"), (4, [], "grid"), (7, [], "weights"), (6, ["warm-up"], "weights")],
)
def test_an_old_room_is_still_held_at_the_step_that_its_teacher_chose(hold, left_out, id):
    room, tailoring = (
        OldRoom({"lesson": "3", "hold": hold}, 0, 0),
        Tailoring(3, frozenset(left_out)),
    )
    if tailoring:
        room.tailor("3", tailoring.packed())
    assert outline(tailoring)[room.settings["hold"] - 1].id == id
