"""A term's work in one room, at its usual size and at ten times that, in two ways."""

import secrets
import tempfile
from collections.abc import Callable
from pathlib import Path

import oddice
from benchmarks import seconds
from benchmarks.load.meters import cold_server
from oddice.course import LESSONS
from oddice.course.tailoring import Tailoring
from oddice.course.work.log import Log
from oddice.course.work.outline import Slot, outline
from oddice.course.work.records import Subject
from oddice.rooms import limits
from oddice.rooms.client import Room
from oddice.widgets.lessons import Experiment, guided
from oddice.widgets.runtime.context import Context, open_page
from oddice.widgets.teacher.page import TeacherRoom
from oddice.widgets.work.link import RoomLink
from tests.helpers.user import User

STUDENTS = 30
BATCHES = 10
"""Of rolls, in each experiment."""
SIZES = {
    "Usual": (STUDENTS, 1, 1),
    "Ten times the logs": (limits.STUDENTS, 3, 1),
    "Ten times as long": (STUDENTS, 1, 10),
}
"""Students, versions of each lesson, and times that each student goes through each."""


def _do(log: Log, slot: Slot) -> None:
    if slot.kind == "written":
        log.add("try", slot.key, variant=0, text="Because there are more ways to make it.")
    elif slot.kind == "choice":
        log.add("try", slot.key, variant=0, option=0, right=False)
    elif slot.kind == "number":
        log.add("try", slot.key, variant=0, text=slot.versions[0].key, right=True)
    elif slot.prediction:
        log.add("prediction", slot.key, **({"option": 0} if slot.options else {"number": 5}))
    elif type(slot.part) is Experiment:
        for _ in range(BATCHES):
            log.add("batch", slot.key, size=1, seed=[secrets.randbits(48)])


def _work_through(seat: Room, lesson: int, version: int, times: int) -> int:
    tailoring = Tailoring(lesson, frozenset({f"no step {version}"}))
    link = RoomLink(seat, Subject(str(lesson), tailoring.version if version else ""))
    link.read()
    log = Log(link.held.owner, link.held.subject)
    if version:
        log.add("link", tailoring=tailoring.packed())
    for step in outline(tailoring) * times:
        for slot in step.slots:
            _do(log, slot)
        log.add("place", step.id)
    link.send(log)
    assert not link.lacks(log), link.trouble(log)
    return len(log.records)


def _measure(students: int, versions: int, times: int) -> dict[str, float]:
    with cold_server() as server, tempfile.TemporaryDirectory() as folder:
        room = oddice.open_room(server.url)
        seats = [oddice.join_room(room.link, f"S{n}") for n in range(students)]
        every = [(lesson, version) for lesson in LESSONS for version in range(versions)]
        records = sum(_work_through(seat, *one, times) for seat in seats for one in every)
        open_page.set(Context(server=server.url))
        student, teacher = User(guided(2), member=seats[0].member), User(TeacherRoom(room))
        file = Path(folder) / "room.oddice"
        work: dict[str, Callable[[], object]] = {
            "Opening a lesson": lambda: User(guided(2), member=seats[1].member),
            "Two clicks": lambda: student.click("Back", "Next"),
            "Opening the grid": lambda: User(TeacherRoom(room)),
            "The grid again": teacher.wait,
            "gradebook()": room.gradebook,
            "answers()": room.answers,
            "Saving the room": lambda: room.save(file),
        }
        found = {f"{name}, ms": 1e3 * seconds(job, 3) for name, job in work.items()}
        teacher.click("Gradebook")
        found["The gradebook again, ms"] = 1e3 * seconds(teacher.wait, 3)
        return {"Records": records} | found | {"Its file, kB": file.stat().st_size / 1e3}


def main() -> None:
    usual, *larger = (_measure(*size) for size in SIZES.values())
    print(f"{'':26}" + "".join(f"{name:>22}" for name in SIZES))
    for name, value in usual.items():
        ratios = "".join(f"{one[name] / value:>21.1f}×" for one in larger)
        print(f"{name:26}{value:>22,.0f}{ratios}")


if __name__ == "__main__":
    main()
