"""How a question went, from its records."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from oddice.base.errors import InvalidInput
from oddice.course.questions import Choice, Number, Question, Verdict
from oddice.course.work.records import Record
from oddice.drawing.prose import plain

KINDS = ("asked", "hint", "try", "solution")
MAX_TRIES = 10
TRIES_FOR_THE_MARK = {"number": 2, "choice": 1}
"""Trying every option of a choice must come right."""


@dataclass(frozen=True)
class Tries:
    """Those of all the student's tabs and devices together, up to the one that ended it."""

    kind: str
    """"number", "choice" or "written"."""
    counted: tuple[Record, ...] = ()
    hint: bool = False
    solution: bool = False
    asked: Mapping[str, Any] | None = None
    """Which variant the student was last at work on, if any."""

    @classmethod
    def of(cls, kind: str, records: Iterable[Record]) -> Tries:
        tries = cls(kind)
        for one in records:
            # Every written answer is kept, as the teacher may mark any of them.
            if one.kind in KINDS and (kind == "written" or not tries.is_finished):
                tries = tries._and(one)
        return tries

    def _and(self, record: Record) -> Tries:
        counted = (*self.counted, record) if record.kind == "try" else self.counted
        hint, solution = self.hint or record.kind == "hint", record.kind == "solution"
        solution &= bool(counted)
        asked = record.data if record.kind == "try" or not counted else self.asked
        return Tries(self.kind, counted, hint, solution, asked)

    @property
    def right(self) -> bool:
        return self.kind != "written" and any(one.data.get("right") for one in self.counted[-1:])

    @property
    def is_finished(self) -> bool:
        most = 1 if self.kind == "written" else MAX_TRIES
        return self.right or self.solution or len(self.counted) >= most

    @property
    def is_in_time(self) -> bool:
        """Whether a right answer earns the mark. One that was `kept` earned it by other rules."""
        if any(one.data.get("kept") for one in self.counted[-1:]):
            return True
        return len(self.counted) <= TRIES_FOR_THE_MARK.get(self.kind, 0)


def text_of(record: Record, question: Question | None) -> str:
    """What was typed, or the words of the option that was chosen."""
    if "option" in record.data and isinstance(question, Choice):
        return dict(enumerate(map(plain, question.options))).get(record.data["option"], "")
    return str(record.data.get("text", ""))


def verdict_on(record: Record, question: Question) -> Verdict:
    """Raises `InvalidInput` if the try is no answer to that question."""
    if "option" in record.data and isinstance(question, Choice):
        return question.mark_option(record.data["option"])
    return question.mark(record.data.get("text", ""))


def reply_to(record: Record, question: Question | None) -> str:
    """What a wrong try is told."""
    is_wrong = record.data.get("right") is False
    if is_wrong and "reply" not in record.data and isinstance(question, Number | Choice):
        with suppress(InvalidInput):
            return verdict_on(record, question).reply
    return str(record.data.get("reply", ""))
