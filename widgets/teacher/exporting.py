"""The downloads on the teacher's page."""

from collections.abc import Callable
from functools import cache

from oddice.base.messages import tr, trc
from oddice.course.marks.gradebook import Gradebook
from oddice.practice.work.assignments import HOMEWORK, Assignment
from oddice.rooms import exam_results, experiment_results
from oddice.rooms.client import Room
from oddice.rooms.exports import ClassWork, game_rows
from oddice.sheets.files.writing import CSV_TYPE, XLSX_TYPE, Rows, to_csv, to_xlsx

from ..runtime.panel import download
from .tab import Desk

EXPORTS = {
    "xlsx": {
        "attempts": tr("Attempts (xlsx)"),
        "answers": tr("Answers (xlsx)"),
        "rolls": tr("Rolls (xlsx)"),
        "games": tr("Games (xlsx)"),
        "skills": tr("Skills (xlsx)"),
        "tests": tr("Tests (xlsx)"),
        "experiments": tr("Experiments (xlsx)"),
        "everything": tr("Everything (xlsx)"),
    },
    "csv": {
        "attempts": tr("Attempts (CSV)"),
        "answers": tr("Answers (CSV)"),
        "rolls": tr("Rolls (CSV)"),
        "games": tr("Games (CSV)"),
        "skills": tr("Skills (CSV)"),
        "practice": tr("Practice (CSV)"),
        "tests": tr("Tests (CSV)"),
        "test-answers": tr("Test answers (CSV)"),
        "experiments": tr("Experiments (CSV)"),
    },
}
_SHEETS = {
    "gradebook": tr("Gradebook"),
    "attempts": tr("Attempts"),
    "rolls": tr("Rolls"),
    "answers": tr("Answers"),
    "games": tr("Games"),
    "skills": tr("Skills"),
    "mistakes": tr("Mistakes"),
    "practice": tr("Practice"),
    "tests": trc("exams", "Tests"),
    "test-answers": tr("Test answers"),
    "experiments": tr("Experiments"),
}
_WORKBOOKS = {
    "everything": tuple(_SHEETS),
    "gradebook": ("gradebook", "attempts", "tests"),
    "tests": ("tests", "test-answers"),
    "skills": ("skills", "mistakes", "practice"),
}


def export(desk: Desk, what: str, kind: str, book: Gradebook | None = None) -> None:
    """Only the sheets of practice and tests need no `book`."""
    if not (room := desk.room):
        return
    sheets = _of_practice(desk, room) | (_sheets(room, book) if book else {})
    file = f"room-{room.code}.{kind}" if what == "everything" else f"room-{room.code}-{what}.{kind}"
    if kind == "xlsx":
        names = _WORKBOOKS.get(what, (what,))
        download(file, to_xlsx({_SHEETS[name]: sheets[name]() for name in names}), XLSX_TYPE)
    else:
        download(file, to_csv(sheets[what]()), CSV_TYPE)


def _of_practice(desk: Desk, room: Room) -> dict[str, Callable[[], Rows]]:
    skills = cache(lambda: desk.practice.read(room.call))
    names = dict(sorted(desk.nicknames.items(), key=lambda seat: seat[1].casefold()))
    return {
        "skills": lambda: skills().rows(names, Assignment.in_room(desk.settings, HOMEWORK)),
        "mistakes": lambda: skills().mistake_rows(),
        "practice": lambda: skills().attempt_rows(names),
        "tests": lambda: exam_results.mark_rows(room.call),
        "test-answers": lambda: exam_results.answer_rows(room.call),
    }


def _sheets(room: Room, book: Gradebook) -> dict[str, Callable[[], Rows]]:
    """Each is read from the room only if it is asked for."""
    work = cache(lambda: ClassWork(room.call))

    def rolls() -> Rows:
        # `read_rolls` knows these headings.
        header = [tr("Student"), *(tr("Die {n}", n=n) for n in range(1, 6)), tr("Result")]
        records = room.rolls().records
        return [header, *([r.student, *(r.dice or [None] * 5), r.result] for r in records)]

    return {
        "gradebook": book.rows,
        "attempts": lambda: work().attempt_rows(),
        "answers": lambda: work().answer_rows(),
        "rolls": rolls,
        "experiments": lambda: experiment_results.summary_rows(room.call),
        "games": lambda: game_rows(room.call("GET", "gradebook/games"), book.names),
    }
