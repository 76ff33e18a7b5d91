"""Saved work opens with the questions that were asked, and the marks that were given."""

import json

import pytest

from oddice.course import lessons as course
from oddice.widgets.lessons import Experiment, Lesson, Number, guided
from tests.helpers.earlier import FIRST_LESSONS, crc, reworded, shelf_with
from tests.helpers.learner import part, turn_to, work
from tests.helpers.paths import FIXTURES
from tests.helpers.user import User


def fixture(name):
    return json.loads(reworded((FIXTURES / f"{name}.json").read_text("utf-8")))


RELEASED = fixture("marks-0.1.0")
OWN = RELEASED[-1]


def as_a_visitors(copy):
    return shelf_with(copy | {"room": ["", []], "kept": ["", 0, ""]})


def opened(case, shelf):
    return User(guided(case["lesson"]), shelf, fragment=case["fragment"])


def answers(user):
    found = work(user).answers
    return {a.id: [a.prompt, list(a.attempts), a.right] for a in found if a.attempts or a.hint}


def without_rewording(found):
    """Lesson 5's Check 2 has new words after its dice."""
    return {id: [prompt.split(" and reroll")[0], *rest] for id, (prompt, *rest) in found.items()}


@pytest.mark.parametrize("case", RELEASED, ids=lambda c: f"{c['lesson']}-{c['copy']['seed']}")
def test_the_first_releases_work_has_its_questions_attempts_and_marks(case):
    again = opened(case, opened(case, shelf_with(case["copy"])).shelf)
    assert without_rewording(answers(again)) == without_rewording(case["answers"])


def test_a_later_attempt_at_old_work_is_marked_as_today_also_after_a_reload():
    user = turn_to(opened(OWN, shelf_with(OWN["copy"])), "own-4").submit(answer="50/50")
    assert answers(opened(OWN, user.shelf))["own-4"][1:] == [["50/50", "50/50"], True]


def test_a_version_4_copy_opens_whole():
    case = fixture("lesson-v4")
    assert answers(opened(case, shelf_with(case["copy"]))) == case["answers"]


def assert_same_work(user, then, number):
    progress = user.widget._progress
    tasks = (one.part for one in progress.parts if one.kind == "task")
    dice = [crc(one.data.tolist()) for one in tasks if getattr(one, "count", 0)]
    # Rounding breaks the ties in lesson 8's games, so they repeat only on a like processor.
    assert len(dice) == len(then["dice"]) if number == 8 else dice == then["dice"]
    assert progress.steps[progress.at].title == then["at"]
    assert [one.text for one in work(user).guesses] == then["predictions"]
    assert then["answers"] == {
        part(user, one.id).question.key[:30]: [one.label, list(one.attempts), one.right, one.hint]
        for one in work(user).answers
        if one.attempts and not one.written
    }
    assert {one.data.get("pool") for one in progress.log.records} - {None} == then["batches"].keys()


@pytest.mark.parametrize("number", FIRST_LESSONS)
def test_work_saved_by_title_opens_with_the_same_dice_and_batches(number, monkeypatch):
    monkeypatch.setenv("ODDICE_PAGES", "served")
    old = fixture(f"lessons-v1/{number}-copy")
    user = User(guided(number), as_a_visitors(old["copy"]))
    assert user.widget._signal["key"] == old["key"]
    assert_same_work(user, old["work"], number)


@pytest.mark.parametrize("version", [2, 3])
def test_a_copy_of_version_2_or_3_opens_whole(version):
    old = fixture(f"lesson-v{version}")
    assert_same_work(User(guided(2), as_a_visitors(old["copy"])), old["work"], 2)


def test_the_courses_titles_can_change_without_losing_work(monkeypatch):
    steps, old = course.steps(2), fixture("lessons-v1/2-copy")
    for step in steps:
        step.title += "!"
    monkeypatch.setattr(course, "steps", lambda number: steps)
    assert work(User(guided(2), as_a_visitors(old["copy"]))).mark[:2] == (3, 3)


def test_batches_that_joined_from_another_device_keep_their_names_and_their_dice():
    lesson = Lesson("2", "Mine", guided=True)
    lesson.step("Roll", Experiment(sizes=(1, 10), pooled=True), Number("3 + 3?", 6), id="roll")
    user = User(lesson, shelf_with(fixture("room-copies-v1")["room"]["lesson_2"]["work"]))
    batches = [one.data for one in lesson._progress.log.of("batch")]
    assert [one["seed"][::2] for one in batches] == [[153384064154623, at] for at in (0, 1, 1)]
    assert batches[2]["pool"].endswith(f"-0001-{797046246:x}")
    assert work(user).mark[:2] == (1, 1)
