"""A class's marks across lessons, from work in its room and from homework hand-ins."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any, NamedTuple

from oddice.base.display import Cell, frame
from oddice.base.messages import tr
from oddice.course import number_of
from oddice.course.tailoring import Tailoring, unpacked
from oddice.course.work.answers import Answer, Mark
from oddice.course.work.log import Log
from oddice.course.work.outline import numbered
from oddice.course.work.reading import Work
from oddice.course.work.records import BY_HAND, Subject
from oddice.course.work.steps import course_number
from oddice.games.names import folded, shortened

if TYPE_CHECKING:
    import pandas as pd

__all__ = [
    "Column",
    "Gradebook",
    "is_a_link",
    "lesson_names",
    "likely_seat",
    "seat_of",
    "switch_of",
    "touched",
    "was_set",
]

_BEGINNINGS = ("try", "prediction")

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

    @property
    def heading(self) -> str:
        return numbered(self.name, self.title) if number_of(self.subject.lesson) else self.title

    @property
    def is_optional(self) -> bool:
        """Anyone can make a link or a notebook, so the teacher says whether those count."""
        return bool(self.subject.version) or not number_of(self.subject.lesson)


class Gradebook:
    """From the `logs` that a room holds, and its `reply` to `GET marks` or `GET gradebook`.

    What an `earlier` one has worked out from a log that is unchanged is not worked out again.
    """

    def __init__(
        self, logs: Logs, reply: Mapping[str, Any], earlier: Gradebook | None = None
    ) -> None:
        seats = sorted(reply["students"], key=lambda seat: seat[1].casefold())
        self.names: dict[int, str] = {id: name for id, name, _ in seats}
        self.owners: dict[int, str] = {id: owner for id, _, owner in seats}
        self.in_room: dict[tuple[int, Subject], Work] = {}
        """Also of lessons that the student has only looked at."""
        self.handed_in: dict[tuple[int, Subject], Work] = {}
        self._read: dict[object, Work] = {}
        known = earlier._read if earlier else {}
        for (student, owner, subject), log in logs.items():
            if student in self.owners and subject.lesson:
                own = logs.get((student, self.owners[student], subject))
                packed = reply["tailorings"].get(subject.lesson)
                source = log, own, packed
                work = self._read[source] = known.get(source) or _work(*source)
                is_theirs = owner == self.owners[student]
                (self.in_room if is_theirs else self.handed_in)[student, subject] = work
        self._begun = defaultdict[tuple[int, Subject], list[Work]](list)
        for key, work in (*self.in_room.items(), *self.handed_in.items()):
            if self.is_handed_in(key[0], work) or _is_more_than_a_look(work, reply):
                self._begun[key].append(work)
        self.lessons = lesson_names(self._read.values())
        """The name of each version, begun or not."""
        titles = {subject: works[0] for (_, subject), works in self._begun.items()}
        self.columns = [
            Column(one, name, titles[one].title, _counts(one, reply["links"]))
            for one, name in self.lessons.items()
            if one in titles
        ]

    def is_handed_in(self, student: int, work: Work) -> bool:
        return work.log.owner != self.owners[student]

    def works(self, student: int, subject: Subject) -> list[Work]:
        """What they have begun in the room, and then what they have handed in."""
        return self._begun.get((student, subject), [])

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
        names = list(map(str, header))
        return frame([names, *rows]).set_index(names[0])


def _work(log: Log, seats_own: Log | None, packed: str | None) -> Work:
    if log is not seats_own:
        return Work(log, graded_in=seats_own or Log(log.owner, log.subject))
    number = course_number(log.subject)
    return Work(log, (unpacked(packed) if packed else Tailoring(number)) if number else None)


def _is_more_than_a_look(work: Work, reply: Mapping[str, Any]) -> bool:
    """Nobody can page through a lesson without answering. So one that the teacher has never set
    is begun only at its closing questions."""
    lesson, version = work.log.subject
    is_set = lesson in (reply["lesson"], *reply["tailorings"]) or was_set(lesson) in reply["links"]
    if is_set or version or not number_of(lesson):
        return work.has_begun
    return any(one.step.startswith("check-") for one in work.log.of("try"))


def was_set(lesson: str) -> str:
    """Among a room's `links`, for a lesson that its class has been on."""
    return f"set {lesson}"


def _counts(subject: Subject, switched: list[str]) -> bool:
    """A link counts once it is switched on, and a notebook's lesson until it is switched off."""
    is_switched = switch_of(subject) in switched
    return is_switched if is_a_link(subject) else not is_switched


def switch_of(subject: Subject) -> str:
    """Its name among a room's `links`."""
    return subject.version if is_a_link(subject) else f"not {subject.version}:{subject.lesson}"


def touched(work: Work) -> list[Answer]:
    """The answers that the student has worked on, or that the teacher has marked all the same."""
    return [
        one
        for one in work.answers
        if one.tries.counted
        or one.hint
        or (one.written and (one.mark is not None or one.comment) and work.has_begun)
    ]


def is_a_link(subject: Subject) -> bool:
    return subject.version not in ("", BY_HAND)


def lesson_names(works: Iterable[Work]) -> dict[Subject, str]:
    """In the order of the course, with a lesson's links after it, the first begun first."""
    begun: dict[Subject, float] = {}
    for work in works:
        done = (one.time.timestamp() for one in work.log.records if one.kind in _BEGINNINGS)
        subject = work.log.subject
        begun[subject] = min(next(done, math.inf), begun.get(subject, math.inf))

    def order(one: Subject) -> tuple[object, ...]:
        return number_of(one.lesson) or math.inf, one.lesson, bool(one.version), begun[one], one

    names, links = {}, Counter[str]()
    for subject in sorted(begun, key=order):
        name = subject.lesson
        if is_a_link(subject):
            links[name] += 1
            name = tr("{lesson} (link {n})", lesson=name, n=links[name])
        elif subject.version:
            name = tr("{lesson} (notebook)", lesson=name)
        names[subject] = name
    return names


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
