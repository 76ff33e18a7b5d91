"""The grid and the gradebook with a class of 32."""

import csv
import io
import random
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

import oddice
from oddice.course.class_grid import STUCK_AFTER
from oddice.course.entries import answer_entry, place_entry
from oddice.course.handins import Answer, HandIn
from oddice.course.outline import outline
from oddice.course.tailoring import Tailoring
from oddice.rooms.work import Entry
from tests import serving

NAMES = ["<img src=x>", "=1+1", "Zoë", "Maximiliana Featherstone", "محمد"]
NAMES += [f"{name} {n}" for name in ("Ada", "Ben", "Chidi") for n in "ABCDEFGHI"]


def work_on(lesson, rng):
    """Entries of a student who is some way through it, and their hand-in."""
    steps, entries, answers, titles = outline(Tailoring(lesson)), [], [], {}
    at = rng.randrange(len(steps) - 6, len(steps) + 1)
    for index, step in enumerate(steps):
        for slot in step.slots:
            titles[slot.label] = step.title
            if slot.kind.endswith("Prediction"):
                entries.append(Entry("", "prediction", slot.label, "Which?", text="7"))
        for slot in step.questions:
            tried = ("12", "1/6", "5")[: rng.choice((1, 1, 1, 2, 3)) * (index < at)]
            written, wording = slot.kind == "written", slot.versions[0].wording
            right, hint = bool(tried) and not written and rng.random() < 0.8, rng.random() < 0.2
            answers.append(Answer(step.title, wording, written, tried, right, hint))
            if tried:
                entries.append(answer_entry(slot.label, answers[-1], "", (1, len(slot.versions))))
    work = HandIn(str(lesson), "Homework", "Zoe", "2030-01-01 09:00", tuple(answers))
    entries.append(place_entry(work, {step.id: step.title for step in steps}, titles, at, at))
    return [entry._replace(lesson=str(lesson)) for entry in entries], work


def test_a_class_of_32_on_a_laptop_and_a_phone(visitor, tmp_path):
    with serving.serve(env={"ODDICE_HOME": str(tmp_path)}, tables=False) as server:
        room, rng, totals = oddice.open_room(server.url), random.Random(1), {}
        teacher = visitor().open(room.teacher_link)
        teacher.sees("0 students")
        teacher.inspect("grid-empty")
        for name in NAMES:
            seat, done = oddice.join_room(room.link, name), [work_on(n, rng) for n in (1, 2, 3)]
            seat.call("POST", "work", {"entries": [e for entries, _ in done for e in entries]})
            seat.add_rolls([rng.randint(3, 16) for _ in range(20)])
            totals[name] = sum(work.score for _, work in done)
        with closing(sqlite3.connect(next(tmp_path.rglob("rooms.sqlite")))) as db, db:
            db.execute("UPDATE entries SET saved = saved - ? WHERE student % 7 = 0", [STUCK_AFTER])
        teacher.reload().sees("640 rolls by the class")
        for width in (1280, 390):
            teacher.page.set_viewport_size({"width": width, "height": 720})
            teacher.inspect("grid")
            teacher.press(".od-who-is-stuck button").sees("Stuck for 5 minutes")
            expect(teacher.page.locator(".od-opened")).to_be_in_viewport(ratio=0.9)
            teacher.press(".od-marks .od-later").inspect("grid-cell")
            expect(teacher.page.locator(".od-opened")).to_be_in_viewport(ratio=0.9)
            teacher.press(".od-opened button")

        late = work_on(4, rng)[1]
        teacher.click("Gradebook").upload(late.to_json().encode()).sees("Whose hand-in is this?")
        teacher.inspect("gradebook-asking").click("Use this hand-in").click("Zoë,")
        totals["Zoë"] += late.score
        for width in (390, 1280):
            teacher.page.set_viewport_size({"width": width, "height": 720})
            teacher.inspect("gradebook")
        assert not teacher.has(".od img")
        rows = csv.DictReader(io.StringIO(teacher.download("Gradebook (CSV)").decode("utf-8-sig")))
        assert {row["Student"].lstrip("'"): int(row["Total"]) for row in rows} == totals
        assert room.gradebook()["Total"].to_dict() == totals
        teacher.page.goto("about:blank")
