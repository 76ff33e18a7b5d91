"""A class's marks across lessons, from work in its room and from homework hand-ins."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any, NamedTuple

from oddice.course.handins import HandIn
from oddice.course.tailoring import Tailoring, number_of, unpacked
from oddice.course.work.answers import Mark
from oddice.course.work.log import Log
from oddice.course.work.reading import Work
from oddice.course.work.records import BY_HAND, Subject
from oddice.course.work.steps import course_number
from oddice.dataframes import Cell, frame
from oddice.rooms.names import folded, shortened
from oddice.text.messages import tr

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["Column", "Gradebook", "likely_seat", "seat_of"]

Logs = Mapping[tuple[int, str, Subject], Log]
"""By student, owner and subject."""


class Column(NamedTuple):
    """One version of a lesson."""

    subject: Subject
    name: str
    """Such as "2", or "2 (link 1)"."""
    title: str
    counts: bool
    """Towards the total."""


class Gradebook:
    """From the `logs` that a room holds, and its `reply` to `GET marks` or `GET gradebook/ID`."""

    def __init__(self, logs: Logs, reply: Mapping[str, Any]) -> None:
        seats = sorted(reply["students"], key=lambda seat: seat[1].casefold())
        self.names: dict[int, str] = {id: name for id, name, _ in seats}
        self.in_room: dict[tuple[int, Subject], Work] = {}
        """Also of lessons that the student has only looked at."""
        self.handed_in: dict[tuple[int, Subject], HandIn] = {}
        owners = {id: owner for id, _, owner in seats}
        for (student, owner, subject), log in logs.items():
            if owner == owners.get(student) and subject.lesson:
                self.in_room[student, subject] = Work(log, _in_room(subject, reply["tailorings"]))
            elif student in owners and subject.lesson:
                own = logs.get((student, owners[student], subject), Log(owner, subject))
                self.handed_in[student, subject] = HandIn(log, graded_in=own)
        begun = [work for work in self.in_room.values() if work.has_begun]
        self.columns = _columns([*begun, *self.handed_in.values()], reply["links"])

    def works(self, student: int, subject: Subject) -> list[Work]:
        """What they have begun in the room, and then what they have handed in."""
        in_room, at_home = (
            self.in_room.get((student, subject)),
            self.handed_in.get((student, subject)),
        )
        return [work for work in (in_room and in_room.has_begun and in_room, at_home) if work]

    def best(self, student: int, subject: Subject) -> Work | None:
        """Of work in the room and a hand-in, the better share counts."""
        return max(self.works(student, subject), key=lambda work: work.mark.share, default=None)

    def mark(self, student: int, subject: Subject) -> Mark | None:
        if not (best := self.best(student, subject)):
            return None
        works = self.works(student, subject)
        waiting = {answer.id for work in works for answer in work.answers if answer.is_waiting}
        return best.mark._replace(waiting=len(waiting))

    def total(self, student: int) -> Mark:
        """Over the lessons that this student has begun."""
        marks = (self.mark(student, column.subject) for column in self.columns if column.counts)
        return Mark.total(filter(None, marks))

    def rows(self) -> list[list[Cell]]:
        """A header, then a row for each student. A lesson that they never began is left empty."""
        header: list[Cell] = [tr("Student")]
        for column in self.columns:
            name = column.name if column.counts else tr("{name}, not counted", name=column.name)
            header += [
                tr("Lesson {lesson}", lesson=name),
                tr("Lesson {lesson} out of", lesson=name),
            ]
        rows = [[*header, tr("Total"), tr("Total out of"), tr("Percent")]]
        for student, name in self.names.items():
            row: list[Cell] = [name]
            for column in self.columns:
                mark = self.mark(student, column.subject)
                row += [mark.score, mark.out_of] if mark else [None, None]
            total = self.total(student)
            percent = total.percent(1) if total.out_of else None
            rows.append([*row, total.score, total.out_of, percent])
        return rows

    def to_frame(self) -> pd.DataFrame:
        """Indexed by nickname."""
        header, *rows = self.rows()
        names = [format(name) for name in header]
        return frame([names, *rows]).set_index(names[0])


def _in_room(subject: Subject, packed: Mapping[str, str]) -> Tailoring | None:
    if not (number := course_number(subject)):
        return None
    return unpacked(packed[subject.lesson]) if subject.lesson in packed else Tailoring(number)


def _columns(works: Iterable[Work], counted: list[str]) -> list[Column]:
    """In the order of the course, with a lesson's links after it in the order of their use."""
    first: dict[Subject, Work] = {}
    for work in sorted(works, key=lambda one: one.log.records[0].time):
        first.setdefault(work.log.subject, work)
    columns, links = [], defaultdict[str, int](int)
    for subject in sorted(
        first, key=lambda s: (not number_of(s.lesson), s.lesson, bool(s.version))
    ):
        name, is_a_link = subject.lesson, subject.version not in ("", BY_HAND)
        if is_a_link:
            links[name] += 1
            name = tr("{lesson} (link {n})", lesson=name, n=links[name])
        elif subject.version:
            name = tr("{lesson} (notebook)", lesson=name)
        counts = not is_a_link or subject.version in counted
        columns.append(Column(subject, name, first[subject].title, counts))
    return columns


def seat_of(name: str, names: Mapping[int, str]) -> int | None:
    """The seat with this very name, but for capitals and spacing."""
    same = [seat for seat, nickname in names.items() if folded(nickname) == folded(name)]
    return same[0] if len(same) == 1 else None


def likely_seat(name: str, names: Mapping[int, str]) -> int | None:
    """A guess to offer the teacher: "Ada" for "Ada Lovelace", or "Zoë" for "Zoe"."""
    if (seat := seat_of(shortened(name), names)) is not None:
        return seat
    plain, nicknames = folded(name), {folded(one): seat for seat, one in names.items()}
    words = set(plain.replace(",", " ").split())
    within = [one for one in nicknames if words <= {*one.split()} or words >= {*one.split()}]
    near = within or get_close_matches(plain, nicknames, n=2, cutoff=0.65)
    return nicknames[near[0]] if len(near) == 1 else None
