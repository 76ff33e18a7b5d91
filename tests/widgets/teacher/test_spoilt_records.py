"""No record that a room takes can break its teacher's page, its projector, exports or file."""

import os
import random
from base64 import b64decode

import pytest

import oddice
from oddice.course import number_of
from oddice.course.tailoring import Tailoring
from oddice.course.work.kinds import KINDS, Long
from oddice.course.work.outline import outline
from oddice.widgets.projector.page import Projector
from oddice.widgets.teacher.page import TeacherRoom
from tests.helpers.script import FUTURE, PAST, Script, book
from tests.helpers.tailorings import QUIZ, tailor
from tests.helpers.user import User

NUMBERS = [0, 1, 2, 5, 7, 20, -1, 10**6, 2**53, -(2**53)]
TEXTS = ["", " ", "1", "-1", "9999", "1/0", "1e999", "٣", "²", "{n} %s", "=1+1", "\x1b\ufffe\r"]
TEXTS += ["<blink>", "$\\frac{$ **[a](", "x" * 2000, "odicey", "inverted-dice"]
NAMES = ["all", "first", "cells", "faces", "secret", "rolls", "dice", "boxes", "bonus"]
SLOTS = ["number", "choice", "written", "prediction", "task", "odd"]
TIMES = [None, None, None, PAST, FUTURE, "1970-01-01T00:00:00+23:59:59.5"]


def spoilt(shape, rng, keys, name=""):
    """Any value that has this shape."""
    if isinstance(shape, dict) and "*" in shape:
        names = rng.sample(NAMES + TEXTS, rng.choice([0, 1, 8, 20]))
        return {one: spoilt(shape["*"], rng, keys) for one in names}
    if isinstance(shape, dict):
        names = [one for one in shape if not one.endswith("?") or rng.random() < 0.5]
        return {one.strip("?"): spoilt(shape[one], rng, keys, one.strip("?")) for one in names}
    if isinstance(shape, list):
        return [spoilt(shape[0], rng, keys) for _ in range(rng.choice([0, 1, 2, 2, 6]))]
    if isinstance(shape, tuple):
        return spoilt(rng.choice(shape), rng, keys)
    texts = {"id": keys, "key": keys, "kind": SLOTS}.get(name, TEXTS)
    values = {int: NUMBERS, float: [*NUMBERS, 0.5, 1e308, -1e308, 5e-324], bool: [True, False]}
    return rng.choice(texts if shape in (str, Long) else values[shape])


def spoil(script, rng, keys):
    records = [
        [*script.record(kind, step, time=rng.choice(TIMES))[:-1], spoilt(shape, rng, keys)]
        for kind, shape in KINDS.items()
        if kind not in ("grade", "cleared", "link")
        for step in (keys if kind in ("try", "prediction", "sample") else rng.sample(keys, 2))
        + [""]
    ]
    assert script.send(*records)["count"] > len(KINDS)


def press(user, selector):
    buttons = user.page.select(selector)
    for button in buttons[:: len(buttons) // 4 + 1]:
        assert "<blink" not in user.send(button["data-click"]).widget._html


def project_everything(school, teacher):
    wall = User(Projector(school.teacher))
    for view in ("Predictions", "Class data", "An answer"):
        menu = teacher.click(view).page.select_one("select")
        for item in [one["value"] for one in menu.select("option")] if menu else [""]:
            school.teacher.call(
                "PATCH", "projector", {"revealed": True} | ({"item": item} if item else {})
            )
            press(teacher.wait(), ".od-remote-answers button")
            assert "<blink" not in wall.wait().widget._html


@pytest.mark.parametrize("lesson", ["2", "7", "own"])
def test_every_field_of_every_kind_may_hold_anything_of_its_shape(school, tmp_path, lesson):
    rng, number = random.Random(lesson + os.environ.get("SEED", "")), number_of(lesson)
    steps = outline(Tailoring(number, questions=QUIZ.questions)) if number else ()
    keys = [*(slot.key for step in steps for slot in step.slots), "a", "b", "own-z", "<blink>"]
    tailor(school, Tailoring(number or 2, questions=QUIZ.questions))
    school.set(lesson=lesson)
    for name in ("Ada", "Ben", "Cy", "Di"):
        seat = school.join(name)
        for subject in ((lesson, ""), ("", "odicey"), ("2", "by-hand")):
            spoil(Script(seat, *subject), rng, keys)

    teacher = User(TeacherRoom(school.teacher))
    press(teacher, "td [data-click]")
    project_everything(school, teacher.click("Projector"))
    press(teacher.click("Students", "Games", "Gradebook"), "td [data-click]")
    for label in ("Everything", "Answers (CSV)", "Attempts (CSV)", "Games (CSV)"):
        assert b64decode(teacher.click(label).widget._signal["download"]["data"])
    offers = teacher.click("Mark written answers").page.select(".od-to-mark [data-click]")
    for offer in offers[:3]:
        assert "<blink" not in teacher.send(offer["data-click"]).widget._html
        teacher.click("All questions")
    assert offers or not number
    assert len(school.teacher.answers()) > 4 == len(school.teacher.gradebook())
    school.teacher.save(tmp_path / "room")
    assert (
        book(oddice.restore_room(school.url, tmp_path / "room")).rows()
        == book(school.teacher).rows()
    )
