"""Saved work opens with the questions that were asked, and the marks that were given."""

import json

import pytest

from oddice.widgets.lessons import guided
from oddice.widgets.lessons.merging import merged
from tests.references import FIXTURES
from tests.widgets.user import User

RELEASED = json.loads((FIXTURES / "marks-0.1.0.json").read_text("utf-8"))
OWN = RELEASED[-1]


def opened(case, copy):
    return User(guided(case["lesson"]), saved=copy, fragment=case["fragment"])


def answers(user):
    found = user.widget._progress.marks().answers
    return {a.id: [a.prompt, list(a.attempts), a.right] for a in found if a.attempts or a.hint}


def without_rewording(found):
    """Lesson 5's Check 2 has new words after its dice."""
    return {id: [prompt.split(" and reroll")[0], *rest] for id, (prompt, *rest) in found.items()}


def at(step, case, copy):
    return opened(case, copy | dict.fromkeys(("at", "reached"), copy["steps"].index(step)))


@pytest.mark.parametrize("case", RELEASED, ids=lambda c: f"{c['lesson']}-{c['copy']['seed']}")
def test_the_first_releases_work_has_its_questions_attempts_and_marks(case):
    again = opened(case, opened(case, case["copy"]).stored)
    assert without_rewording(answers(again)) == without_rewording(case["answers"])


def test_a_later_attempt_at_old_work_is_marked_as_today_also_after_a_reload():
    user = at("own-4", OWN, OWN["copy"]).submit(answer="50/50")
    assert answers(opened(OWN, user.stored))["own-4"][1:] == [["50/50", "50/50"], True]


def test_a_new_attempt_keeps_todays_mark_after_a_reload():
    half = at("own-4", OWN, OWN["copy"] | {"parts": {}}).submit(answer="50/50")
    assert answers(opened(OWN, half.stored))["own-4"][1:] == [["50/50"], True]


def test_a_version_4_copy_opens_whole():
    case = json.loads((FIXTURES / "lesson-v4.json").read_text("utf-8"))
    assert answers(opened(case, case["copy"])) == case["answers"]


def test_tries_at_one_version_are_not_joined_to_another():
    case = next(one for one in RELEASED if one["lesson"] == 3 and one["copy"]["seed"] == 3)
    old = case["copy"] | {"parts": {"check-2": [["27"], False, False]}}
    new = at("check-2", case, old | {"parts": {}}).submit(answer="6")
    rooms = opened(case, old)
    assert answers(new)["check-2"][0] != answers(rooms)["check-2"][0]
    both = merged(rooms.stored, new.stored, rooms.widget._progress.parts)
    assert answers(opened(case, both)) == answers(rooms)
