"""A class's hand-ins as rows for a spreadsheet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import TypeAlias

from oddice.classroom.spreadsheets import to_csv, to_xlsx
from oddice.course.handins import Answer, HandIn
from oddice.course.outcomes import outcome, outcome_in_words
from oddice.course.reading_back import read_hand_in
from oddice.errors import InvalidInput
from oddice.text.dates import moment
from oddice.text.messages import joined, tr, trc

__all__ = ["Marksheet"]

MAX_HAND_INS = 1000

Row: TypeAlias = list[str | int]


class Marksheet:
    """One row for each hand-in. Two students may share a name, so only exact copies are merged."""

    def __init__(self, hand_ins: Iterable[HandIn] = ()) -> None:
        self.hand_ins = sorted(
            map(read_hand_in, dict.fromkeys(hand_ins)),
            key=lambda one: (one.lesson, one.title, one.student.casefold(), one.when),
        )
        if len(self.hand_ins) > MAX_HAND_INS:
            raise InvalidInput(tr("A marksheet holds up to {n} hand-ins.", n=MAX_HAND_INS))
        by_date = sorted(self.hand_ins, key=lambda one: one.when)
        self._ids = {
            (one.lesson, answer.label): answer.id
            for one in by_date
            for answer in one.answers
            if answer.id not in ("", answer.label)
        }
        self._labels = {self._key(one, a): a.label for one in by_date for a in one.answers}
        self._columns = list(
            dict.fromkeys(self._key(one, a) for one in self.hand_ins for a in one.answers)
        )

    def _key(self, one: HandIn, answer: Answer) -> tuple[str, bool]:
        """An answer that is known only by its title joins those that give that title an id."""
        if answer.id not in ("", answer.label):
            return answer.id, answer.written
        return self._ids.get((one.lesson, answer.label), answer.label), answer.written

    def by_lesson(self) -> list[Marksheet]:
        lessons: dict[tuple[str, str], list[HandIn]] = {}
        for one in self.hand_ins:
            lessons.setdefault((one.lesson, one.title), []).append(one)
        return [Marksheet(group) for group in lessons.values()]

    def repeated_names(self) -> list[str]:
        """Names that are on more than one hand-in for the same lesson."""
        counts = Counter((one.lesson, one.student.casefold()) for one in self.hand_ins)
        names = {
            one.student.casefold(): one.student
            for one in self.hand_ins
            if counts[one.lesson, one.student.casefold()] > 1
        }
        return list(names.values())

    def questions(self) -> list[tuple[str, bool]]:
        """Each question's latest label, and whether it is answered in words."""
        return [(self._labels[id, written], written) for id, written in self._columns]

    def answers(self, one: HandIn) -> list[Answer | None]:
        """A hand-in's answer to each of `questions()`, or None where it wasn't asked."""
        given = {self._key(one, answer): answer for answer in one.answers}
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
        return [header, *(_marks(one, questions, self.answers(one)) for one in self.hand_ins)]

    def attempts(self) -> list[Row]:
        """A header, then a row for each answer, with the question as that student saw it."""
        header: Row = [tr("Student"), tr("Lesson"), tr("Question"), tr("Asked"), tr("Attempts")]
        header += [trc("how it went", "Outcome"), tr("Hint used")]
        rows = [header]
        for one in self.hand_ins:
            who: Row = [one.student, one.title]
            rows += [
                [
                    *who,
                    a.label,
                    a.prompt,
                    joined(" | ", a.attempts),
                    outcome_in_words(outcome(a)),
                    int(a.hint),
                ]
                for a in one.answers
            ]
            rows += [
                [*who, tr("Prediction"), asked, guess, "", ""] for asked, guess in one.predictions
            ]
        return rows

    def to_csv(self) -> bytes:
        return to_csv(self.marks())

    def to_xlsx(self) -> bytes:
        return to_xlsx({tr("Marks"): self.marks(), tr("Every attempt"): self.attempts()})


def _marks(one: HandIn, questions: list[tuple[str, bool]], answers: list[Answer | None]) -> Row:
    row: Row = [one.student, one.title, moment(one.saved), one.score, len(one.marked)]
    row += [sum(a.right_first_time for a in one.marked), sum(a.hint for a in one.answers)]
    for (_, written), answer in zip(questions, answers, strict=True):
        first = answer.attempts[0] if answer and answer.attempts else ""
        if written:
            row.append(first)
        elif answer:
            row += [first, int(answer.hint), "" if answer.extra else int(answer.earns_mark)]
        else:
            row += ["", "", ""]
    return row
