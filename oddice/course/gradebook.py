"""A class's marks across lessons, from work in its room and from homework hand-ins."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from oddice.course import lessons as course
from oddice.course.entries import place_in
from oddice.course.outcomes import Outcome
from oddice.course.outline import outline
from oddice.course.tailoring import LESSONS, Tailoring
from oddice.dataframes import Cell, frame
from oddice.rooms.names import folded, shortened
from oddice.rooms.work import Entry
from oddice.text.messages import tr

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["Gradebook", "Mark", "likely_seat", "number_of", "seat_of", "tailored_mark"]

_NUMBERS = {str(number): number for number in LESSONS}
_EARNING = (Outcome.RIGHT_FIRST_TIME, Outcome.RIGHT_LATER)


class Mark(NamedTuple):
    score: int
    out_of: int
    is_homework: bool = False

    @property
    def share(self) -> Fraction:
        return Fraction(self.score, self.out_of or 1)

    def percent(self, places: int = 0) -> float:
        """A half rounds up, as it does at school."""
        scale: int = 10**places
        return math.floor(100 * scale * self.share + Fraction(1, 2)) / scale


@dataclass(frozen=True)
class Gradebook:
    """Marks are keyed by a student's id and a lesson's name."""

    names: Mapping[int, str]
    titles: Mapping[str, str]
    """Of each lesson that anyone has begun, in the order of the course."""
    in_room: Mapping[tuple[int, str], Mark]
    homework: Mapping[tuple[int, str], Mark]

    @classmethod
    def from_reply(cls, reply: Mapping[str, Any]) -> Gradebook:
        """From a room's answer to `GET gradebook`."""
        names = dict(sorted(reply["students"], key=lambda seat: seat[1].casefold()))
        outcomes = defaultdict[tuple[int, str], dict[str, str]](dict)
        for student, lesson, label, outcome in reply["answers"]:
            outcomes[student, lesson][label] = outcome
        in_room = {key: _counted(key[1], given) for key, given in outcomes.items()}
        titles: dict[str, str] = {}
        for student, lesson, more in reply["places"]:
            place = place_in(Entry(lesson, "step", "step", more=more))
            titles[lesson] = place.title or titles.get(lesson, "")
            if place.marks:
                in_room[student, lesson] = Mark(*place.marks)
            elif (student, lesson) not in in_room:
                in_room[student, lesson] = _counted(lesson, {})
        homework = {}
        for student, lesson, title, score, out_of in reply["homework"]:
            homework[student, lesson] = Mark(score, out_of, is_homework=True)
            titles[lesson] = titles.get(lesson) or title
        begun = sorted({lesson for _, lesson in (*in_room, *homework)}, key=_course_first)
        return cls(names, {one: _title(one, titles) for one in begun}, in_room, homework)

    def mark(self, student: int, lesson: str) -> Mark | None:
        """Of work in the room and a hand-in, the better share counts. None if there is neither."""
        marks = (self.in_room.get((student, lesson)), self.homework.get((student, lesson)))
        return max(filter(None, marks), key=lambda mark: mark.share, default=None)

    def total(self, student: int) -> Mark:
        """Over the lessons that this student has begun."""
        marks = [mark for lesson in self.titles if (mark := self.mark(student, lesson))]
        return Mark(sum(mark.score for mark in marks), sum(mark.out_of for mark in marks))

    def rows(self) -> list[list[Cell]]:
        """A header, then a row for each student. A lesson that they never began is left empty."""
        header: list[Cell] = [tr("Student")]
        for lesson in self.titles:
            header += [
                tr("Lesson {lesson}", lesson=lesson),
                tr("Lesson {lesson} out of", lesson=lesson),
            ]
        rows = [[*header, tr("Total"), tr("Total out of"), tr("Percent")]]
        for student, name in self.names.items():
            row: list[Cell] = [name]
            for lesson in self.titles:
                mark = self.mark(student, lesson)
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


def number_of(lesson: str) -> int | None:
    """None for a lesson that is not one of the course's."""
    return _NUMBERS.get(lesson)


def _course_first(lesson: str) -> tuple[bool, str]:
    return lesson not in _NUMBERS, lesson


def _title(lesson: str, given: Mapping[str, str]) -> str:
    number = number_of(lesson)
    return course.plan(number).title if number else given.get(lesson) or lesson


def _counted(lesson: str, outcomes: Mapping[str, str]) -> Mark:
    """For work that came without its marks, as all did from oddice 0.1.0."""
    if number := number_of(lesson):
        return tailored_mark(Tailoring(number), outcomes)
    return _mark([label for label, how in outcomes.items() if how != Outcome.WRITTEN], outcomes)


def tailored_mark(tailoring: Tailoring, outcomes: Mapping[str, str]) -> Mark:
    """From how each question went, by its label."""
    core = (step for step in outline(tailoring) if not step.extra)
    marked = [slot.label for step in core for slot in step.questions if slot.kind != "written"]
    return _mark(marked, outcomes)


def _mark(marked: list[str], outcomes: Mapping[str, str]) -> Mark:
    return Mark(sum(outcomes.get(label) in _EARNING for label in marked), len(marked))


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
