"""What a lesson's records hold, and what a damaged one costs."""

import json
import random
import re
from contextlib import suppress

import pytest

from oddice.base.errors import InvalidInput
from oddice.course.lessons import plans
from oddice.course.tailoring import Tailoring
from oddice.course.work.kinds import KINDS, Long
from oddice.course.work.outline import outline
from oddice.course.work.records import Record, now
from oddice.drawing.prose import plain
from oddice.widgets import lessons as parts
from tests.helpers.learner import at, device, marks, part, reloaded, turn_to
from tests.helpers.paths import FIXTURES
from tests.helpers.user import User, drawn_fields, parsed, skimmed

TYPED = {"answer": "0.97", "guess": "30", "dice": "23556", "result": "9", "bar9": "4"}
TYPED |= {"count5": "7", "cells": "A,B\n23556,5"}
GOALS = ("points", "master", "grandmaster", "win")
WRITTEN = "Zzz zzz zzz zzz"


def fiddle(user, rng):
    """Sends one of the step's forms, or clicks one of its buttons."""
    step = skimmed(user.widget._html).css_first(".od-step")
    forms, buttons = step.css("form[data-submit]"), step.css("[data-click]")
    if forms and (not buttons or rng.random() < 0.4):
        form = parsed(rng.choice(forms).html).form
        names = {field["name"] for field in form.select("[name]")}
        typed = TYPED | ({"answer": WRITTEN} if form.textarea else {})
        user.send(form["data-submit"], drawn_fields(form) | {n: typed[n] for n in names & {*typed}})
    elif buttons:
        user.send(rng.choice(buttons).attrs["data-click"])


def texts_in(value):
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_in(item)
    elif isinstance(value, str):
        yield value


def worked_through(number, language):
    user, rng = User(parts.guided(number), device(), languages=[language]), random.Random(number)
    for step in user.widget._progress.steps:
        turn_to(user, step.id)
        for clicks in range(30):
            if clicks < 3 or any(one.comes_first and one.todo for one in step.parts):
                fiddle(user, rng)
    return user


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("number", plans())
def test_records_hold_no_words_of_ours_and_no_python_name(number, language):
    records = worked_through(number, language).widget._progress.log.records
    assert {"try", "prediction", "place"} <= {one.kind for one in records}
    for one in records:
        data = dict(one.data)
        # Random names, the student's own file, and a game, whose format is documented.
        for name in ("pool", "id", "by", "file", "data", "save"):
            data.pop(name, None)
        for text in filter(None, texts_in(data)):
            is_notation = one.kind == "moves" and not re.search(r"[_(A-Z]", text)
            is_notation |= one.kind == "try" and bool(re.fullmatch(r"[\d/; ]+", text))
            assert text in (*TYPED.values(), WRITTEN, *GOALS) or is_notation, one


def any_of(shape, rng):
    """A value that has the shape, and makes no sense."""
    if isinstance(shape, dict):
        if "*" in shape:
            return {any_of(str, rng): any_of(shape["*"], rng) for _ in range(rng.randrange(3))}
        named = (name for name in shape if not name.endswith("?") or rng.random() < 0.5)
        return {name.removesuffix("?"): any_of(shape[name], rng) for name in named}
    if isinstance(shape, list):
        return [any_of(shape[0], rng) for _ in range(rng.randrange(4))]
    if isinstance(shape, tuple):
        return any_of(rng.choice(shape), rng)
    texts = ["", "9", "-1", "<b>", "{}"]
    numbers = [-7, 0, 1, 99, 2**53]
    return rng.choice({str: texts, Long: texts, bool: [True, False]}.get(shape, numbers))


def planted(shelf, number, step, kind, data):
    record = Record(f"r{len(shelf)}", shelf["visitor"], str(number), "", step, kind, now(), data)
    with suppress(InvalidInput):
        shelf[f"{record.owner} {record.id}"] = {"record": Record.read(record.written()).written()}


@pytest.mark.parametrize("number", plans())
def test_no_senseless_record_breaks_a_lesson(number):
    rng, shelf = random.Random(number), device()
    steps = outline(Tailoring(number))
    for key in ("", *(slot.key for step in steps for slot in step.slots)):
        for kind in sorted(KINDS) * 2:
            planted(shelf, number, key, kind, any_of(KINDS[kind], rng))
    user = User(parts.guided(number), shelf)
    for step in steps:
        assert turn_to(user, step.id).page.h2.text.startswith(step.title)
        fiddle(user, rng)
    assert turn_to(user, "").submit(name="Ada").widget._signal["download"]


def test_a_damaged_record_costs_only_itself():
    user = at(2, "check-1", roll_few=[7, 13])
    user.submit(answer=part(user, "check-1").question.key)
    planted(user.shelf, 2, "roll-few", "batch", {"size": -1, "seed": []})
    planted(user.shelf, 2, "roll-few", "typed", {"faces": [9]})
    planted(user.shelf, 2, "predict", "prediction", {})
    unreadable = {"visitor-1 a": {"record": ["a", "visitor-1", "2"]}, "visitor-1 b": "?"}
    user.shelf |= unreadable
    again = reloaded(user, 2)
    assert part(again, "roll-few").part.data.tolist() == part(user, "roll-few").part.data.tolist()
    assert marks(again) == (1, 3) and part(again, "predict").todo
    assert unreadable.items() <= again.shelf.items()


def places_in(slot):
    """What its records name by place: each variant by its key, and a choice's options."""
    if slot.part:
        return [type(slot.part).__name__, *map(plain, slot.options)]
    if slot.kind == "choice":
        return [[plain(option) for option in one.options] for one in slot.versions]
    return [one.key if slot.kind == "number" else slot.kind for one in slot.versions]


def course_places():
    return {
        f"{number} {key}": places
        for number in plans()
        for step in outline(Tailoring(number))
        for key, places in [(slot.key, places_in(slot)) for slot in step.slots] or [(step.id, [])]
    }


def test_the_course_keeps_the_ids_variants_and_options_that_records_name():
    """Stored work would change its meaning. Add at the end, and only reword an option in place."""
    frozen = json.loads((FIXTURES / "course-outline.json").read_text("utf-8"))
    assert course_places() == frozen
