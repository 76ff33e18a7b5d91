"""A class's hand-ins as rows for a spreadsheet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import TypeAlias

from oddice.base.dates import moment
from oddice.base.errors import InvalidInput
from oddice.base.messages import joined, tr, trc
from oddice.course.marks.gradebook import lesson_names
from oddice.course.marks.hand_ins import HandIn
from oddice.course.marks.outcomes import attempt_cells
from oddice.course.work.answers import Answer
from oddice.course.work.owners import is_a_seat
from oddice.course.work.records import Subject
from oddice.games.names import folded
from oddice.sheets.files.writing import to_csv, to_xlsx

__all__ = ["Marksheet"]

MAX_HAND_INS = 1000

Row: TypeAlias = list[str | int]


class Marksheet:
    """One row for each log. Two students may share a name, so only downloads of a log merge."""

    def __init__(self, hand_ins: Iterable[HandIn] = ()) -> None:
        merged = merged_downloads(hand_ins)
        if len(merged) > MAX_HAND_INS:
            raise InvalidInput(tr("A marksheet holds up to {n} hand-ins.", n=MAX_HAND_INS))
        self._names = lesson_names(merged)
        order = {subject: n for n, subject in enumerate(self._names)}
        self.hand_ins = sorted(
            merged, key=lambda one: (order[one.log.subject], one.student.casefold(), one.when)
        )
        by_date = sorted(self.hand_ins, key=lambda one: one.when)
        self._labels = {(a.id, a.written): a.label for one in by_date for a in one.answers}
        self._columns = list(
            dict.fromkeys((a.id, a.written) for one in self.hand_ins for a in one.answers)
        )

    def title(self, one: HandIn) -> str:
        """Its lesson's, which names the version too unless that is the plain one."""
        subject = one.log.subject
        if not subject.version:
            return one.title
        return tr("{title}: lesson {name}", title=one.title, name=self._names[subject])

    def by_lesson(self) -> list[tuple[str, Marksheet]]:
        """A sheet for each version of each lesson, after its title."""
        lessons: dict[Subject, list[HandIn]] = {}
        for one in self.hand_ins:
            lessons.setdefault(one.log.subject, []).append(one)
        return [(self.title(group[0]), Marksheet(group)) for group in lessons.values()]

    def repeated_names(self) -> list[str]:
        """Names that are on more than one hand-in for the same version of a lesson."""
        counts = Counter((one.log.subject, one.student.casefold()) for one in self.hand_ins)
        names = {
            one.student.casefold(): one.student
            for one in self.hand_ins
            if counts[one.log.subject, one.student.casefold()] > 1
        }
        return list(names.values())

    def questions(self) -> list[tuple[str, bool]]:
        """Each question's latest label, and whether it is answered in words."""
        return [(self._labels[id, written], written) for id, written in self._columns]

    def answers(self, one: HandIn) -> list[Answer | None]:
        """A hand-in's answer to each of `questions()`, or None where it wasn't asked."""
        given = {(answer.id, answer.written): answer for answer in one.answers}
        return [given.get(column) for column in self._columns]

    def marks(self) -> list[Row]:
        """A header, then a row for each student."""
        questions = self.questions()
        header: Row = [tr("Student"), tr("Lesson"), trc("column", "Saved"), trc("marks", "Score")]
        header += [tr("Out of"), tr("Right first time"), tr("Hints used")]
        for label, written in questions:
            if written:
                header.append(tr("{question}: written answer", question=label))
            else:
                header += [
                    tr("{question}: first attempt", question=label),
                    tr("{question}: hint used", question=label),
                    tr("{question}: mark", question=label),
                ]
        return [header, *map(self._marks, self.hand_ins)]

    def _marks(self, one: HandIn) -> Row:
        marked = [answer for answer in one.answers if answer.mark is not None]
        row: Row = [one.student, self.title(one), moment(one.when.isoformat()), *one.mark[:2]]
        row += [sum(a.right_first_time for a in marked), sum(a.hint for a in one.answers)]
        for (_, written), answer in zip(self._columns, self.answers(one), strict=True):
            tried = answer.attempts if answer else ()
            if written:
                row.append(joined(" | ", tried))
            elif answer:
                mark = "" if answer.mark is None else answer.mark
                row += [tried[0] if tried else "", int(answer.hint), mark]
            else:
                row += ["", "", ""]
        return row

    def attempts(self) -> list[Row]:
        """A header, then a row for each answer, with the question as that student saw it."""
        header: Row = [tr("Student"), tr("Lesson"), tr("Question"), tr("Asked"), tr("Attempts")]
        header += [trc("how it went", "Outcome"), tr("Hint used")]
        rows = [header]
        for one in self.hand_ins:
            who: Row = [one.student, self.title(one)]
            rows += ([*who, *attempt_cells(answer)] for answer in one.answers)
            rows += ([*who, tr("Prediction"), g.prompt, g.text, "", ""] for g in one.guesses)
        return rows

    def to_csv(self) -> bytes:
        return to_csv(self.marks())

    def to_xlsx(self) -> bytes:
        return to_xlsx({tr("Marks"): self.marks(), tr("Every attempt"): self.attempts()})


def merged_downloads(hand_ins: Iterable[HandIn]) -> list[HandIn]:
    """One for each log, with all that its downloads hold.

    Outside a seat, a log under two names may be two students' at one device, so both are kept.
    """
    logs: dict[tuple[str, Subject, str], HandIn] = {}
    for one in hand_ins:
        key = source_of(one)
        logs[key] = logs[key].joined(one) if key in logs else one
    return list(logs.values())


def source_of(one: HandIn) -> tuple[str, Subject, str]:
    owner = one.log.owner
    return owner, one.log.subject, "" if is_a_seat(owner) else folded(one.student)
