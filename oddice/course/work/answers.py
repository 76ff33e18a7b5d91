"""A student's answer to one question, as a teacher reads it, and the marks that answers earn."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from oddice.course.questions import Question
from oddice.course.work.outline import Slot
from oddice.course.work.records import Record
from oddice.course.work.tries import Tries, reply_to
from oddice.drawing.prose import plain


@dataclass(frozen=True)
class Answer:
    label: str
    """Its step's title."""
    slot: Slot
    tries: Tries
    seed: int
    marked: bool = True
    """False in a step that carries no marks, or was left out."""
    grade: Record | None = None
    """The teacher's latest, for a written answer."""

    @property
    def id(self) -> str:
        return self.slot.key

    @property
    def written(self) -> bool:
        return self.tries.is_written

    @property
    def right(self) -> bool:
        return self.tries.right

    @property
    def hint(self) -> bool:
        return self.tries.hint

    @property
    def solution(self) -> bool:
        return self.tries.solution

    @property
    def right_first_time(self) -> bool:
        return self.right and len(self.tries.counted) == 1

    @property
    def version(self) -> tuple[int, int]:
        """Which of the question's variants the student had, as in "2 of 3"."""
        asked = self.tries.asked or {}
        among = max(len(self.slot.versions) or asked.get("among", 1), 1)
        return asked.get("variant", self.seed) % among + 1, among

    @property
    def question(self) -> Question | None:
        """None where only the student's page had it."""
        return self.slot.versions[self.version[0] - 1] if self.slot.versions else None

    @cached_property
    def prompt(self) -> str:
        """As this student saw it."""
        wording = self.question.wording if self.question else ""
        return (self.tries.asked or {}).get("wording") or wording

    @cached_property
    def attempts(self) -> tuple[str, ...]:
        return tuple(map(self._text_of, self.tries.counted))

    @cached_property
    def mistake(self) -> str:
        """The reply to a first, wrong try."""
        replies = (reply_to(one, self._asked_in(one)) for one in self.tries.counted[:1])
        return next((plain(reply) for reply in replies if reply), "")

    def _asked_in(self, record: Record) -> Question | None:
        return self.slot.version(record.data["variant"]) if self.slot.versions else None

    def _text_of(self, record: Record) -> str:
        question = self._asked_in(record)
        return question.text_of(record.data) if question else record.data.get("text", "")

    @property
    def mark(self) -> int | None:
        """None if it is left out of the total."""
        if not self.marked:
            return None
        if self.written:
            given = self.grade.data.get("mark") if self.grade else None
            return None if given is None else int(given > 0)
        return int(self.right and self.tries.is_in_time)

    @property
    def is_waiting(self) -> bool:
        """Whether the student has written something that the teacher has yet to mark."""
        read = self.grade.data["read"] if self.grade else ()
        is_unread = any(one.id not in read for one in self.tries.counted)
        return self.written and self.marked and is_unread

    @property
    def comment(self) -> str:
        return str(self.grade.data["comment"]) if self.grade else ""


class Mark(NamedTuple):
    score: int
    out_of: int
    waiting: int = 0
    """How many written answers the teacher has yet to mark."""

    @classmethod
    def of(cls, answers: Iterable[Answer]) -> Mark:
        return cls.total(
            cls(one.mark or 0, one.mark is not None, one.is_waiting) for one in answers
        )

    @classmethod
    def total(cls, marks: Iterable[Mark]) -> Mark:
        return cls(*map(sum, zip(cls(0, 0), *marks, strict=True)))

    @property
    def share(self) -> Fraction:
        return Fraction(self.score, self.out_of or 1)

    def percent(self, places: int = 0) -> float:
        """A half rounds up, as it does at school."""
        scale: int = 10**places
        return math.floor(100 * scale * self.share + Fraction(1, 2)) / scale
