"""How a question went, from its records."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from oddice.base.errors import InvalidInput
from oddice.course.questions import Marking, Question
from oddice.course.work.kinds import MAX_TEXT
from oddice.course.work.records import Record

KINDS = ("asked", "hint", "try", "solution")
MAX_TRIES = 10


@dataclass(frozen=True)
class Tries:
    """Those of all the student's tabs and devices together, up to the one that ended it."""

    marking: Marking
    counted: tuple[Record, ...] = ()
    hint: bool = False
    solution: bool = False
    asked: Mapping[str, Any] | None = None
    """Which variant the student was last at work on, if any."""

    @classmethod
    def of(cls, marking: str, records: Iterable[Record]) -> Tries:
        tries = cls(Marking(marking))
        for one in records:
            tries = tries.with_(one)
        return tries

    def with_(self, record: Record) -> Tries:
        # Every written answer is kept, as the teacher may mark any of them.
        if record.kind not in KINDS or (self.is_finished and not self.is_written):
            return self
        counted = (*self.counted, record) if record.kind == "try" else self.counted
        hint, solution = self.hint or record.kind == "hint", record.kind == "solution"
        solution &= bool(counted)
        asked = record.data if record.kind == "try" or not counted else self.asked
        return Tries(self.marking, counted, hint, solution, asked)

    @property
    def is_written(self) -> bool:
        return self.marking is Marking.BY_TEACHER

    @property
    def right(self) -> bool:
        return not self.is_written and any(one.data.get("right") for one in self.counted[-1:])

    @property
    def is_finished(self) -> bool:
        most = 1 if self.is_written else MAX_TRIES
        return self.right or self.solution or len(self.counted) >= most

    @property
    def is_in_time(self) -> bool:
        """Whether a right answer earns the mark. One that was `kept` earned it by other rules."""
        if any(one.data.get("kept") for one in self.counted[-1:]):
            return True
        return len(self.counted) <= self.marking.tries_for_the_mark


def is_worded(question: Question, stored: str) -> bool:
    """A record holds only the start of a long wording, and an earlier release's holds less."""
    return stored in (question.wording[:MAX_TEXT], question.wording[:1000])


def reply_to(record: Record, question: Question | None) -> str:
    """What a wrong try is told."""
    is_wrong = record.data.get("right") is False
    if is_wrong and question:
        with suppress(InvalidInput):
            # A stored reply is in English, so the question's own stands for it if it is the same.
            reply = question.verdict_on(record.data).reply
            if record.data.get("reply", reply) == reply:
                return reply
    return str(record.data.get("reply", ""))
