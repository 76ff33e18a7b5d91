"""The grid and the gradebook with a class of 32."""

import csv
import io
import random
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

import oddice
from oddice.course.marks.class_grid import STUCK_AFTER
from oddice.course.marks.hand_ins import HandIn
from oddice.course.questions import Choice
from oddice.course.tailoring import Tailoring
from oddice.course.work.log import Log
from oddice.course.work.outline import outline
from oddice.course.work.records import Subject
from tests.helpers import serving
from tests.helpers.classful import post

NAMES = ["<img src=x>", "=1+1", "Zoë", "Maximiliana Featherstone", "محمد"]
NAMES += [f"{name} {n}" for name in ("Ada", "Ben", "Chidi") for n in "ABCDEFGHI"]


def work_on(lesson, rng):
    """The records of a student who is some way through it, and the marks that they earn."""
    steps, done, score = outline(Tailoring(lesson)), [], 0
    at = rng.randrange(len(steps) - 6, len(steps) + 1)
    for step in steps[:at]:
        for slot in step.slots:
            if slot.prediction:
                drawn = {"bars": {n: rng.randrange(20) for n in range(1, 21)}}
                done.append(("prediction", slot.key, {"option": 0} if slot.options else drawn))
        for slot in step.questions:
            variant = {"variant": rng.randrange(len(slot.versions))}
            question = slot.versions[variant["variant"]]
            done += [("hint", slot.key, variant)] * (rng.random() < 0.2)
            if slot.kind == "written":
                done.append(("try", slot.key, variant | {"text": "Because"}))
                continue
            wrong, right = rng.choice((0, 0, 0, 1, 2)), rng.random() < 0.8
            rights = [False] * wrong + [right]
            done += [("try", slot.key, variant | tried(question, one)) for one in rights]
            score += right and step.marked and wrong <= (slot.kind == "number")
    return [*done, ("place", steps[at].id if at < len(steps) else "", {})], score


def tried(question, right):
    if isinstance(question, Choice):
        fitting = (n for n, one in enumerate(question.options) if (one == question.answer) == right)
        return {"option": next(fitting), "right": right}
    return {"text": str(question.key) if right else "0.987", "right": right}


def test_a_class_of_32_on_a_laptop_and_a_phone(visitor, tmp_path):
    with serving.serve(env={"ODDICE_HOME": str(tmp_path)}, tables=False) as server:
        room, rng, totals = oddice.open_room(server.url), random.Random(1), {}
        for lesson in "132":
            room.call("PATCH", "", {"lesson": lesson})
        teacher = visitor().open(room.teacher_link)
        teacher.sees("0 students")
        teacher.inspect("grid-empty")
        for name in NAMES:
            seat, done = oddice.join_room(room.link, name), [work_on(n, rng) for n in (1, 2, 3)]
            for lesson, (records, _) in enumerate(done, 1):
                post(seat, lesson, *records)
            seat.add_rolls([rng.randint(3, 16) for _ in range(20)])
            totals[name] = sum(score for _, score in done)
        with closing(sqlite3.connect(next(tmp_path.rglob("rooms.sqlite")))) as db, db:
            db.execute("UPDATE records SET saved = saved - ? WHERE student % 7 = 0", [STUCK_AFTER])
        teacher.reload().sees("640 rolls by the class")
        for width in (1280, 390):
            teacher.page.set_viewport_size({"width": width, "height": 720})
            teacher.inspect("grid")
            teacher.press(".od-who-is-stuck button").sees("Stuck for 5 minutes")
            expect(teacher.page.locator(".od-opened")).to_be_in_viewport(ratio=0.9)
            teacher.press(".od-marks .od-late").inspect("grid-cell")
            expect(teacher.page.locator(".od-opened")).to_be_in_viewport(ratio=0.9)
            teacher.press(".od-opened button")

        log, (records, score) = Log("visitor-1", Subject("4")), work_on(4, rng)
        for kind, step, data in [*records, ("name", "", {"name": "Zoe"})]:
            log.add(kind, step, **data)
        late = HandIn(log)
        teacher.click("Gradebook").upload(late.to_json().encode()).sees("Whose hand-in is this?")
        teacher.inspect("gradebook-asking").click("Use this hand-in").click("Zoë,")
        totals["Zoë"] += score
        for width in (390, 1280):
            teacher.page.set_viewport_size({"width": width, "height": 720})
            teacher.inspect("gradebook")
        assert not teacher.has(".od img")
        rows = csv.DictReader(io.StringIO(teacher.download("Gradebook (CSV)").decode("utf-8-sig")))
        assert {row["Student"].lstrip("'"): int(row["Total"]) for row in rows} == totals
        assert room.gradebook()["Total"].to_dict() == totals
        teacher.page.goto("about:blank")
