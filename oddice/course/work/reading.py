"""All that a log says of one lesson: its answers, predictions, place and mark."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from oddice.base.messages import tr
from oddice.course import lessons
from oddice.course.questions import Marking
from oddice.course.tailoring import Tailoring
from oddice.course.work.answers import Answer, Mark
from oddice.course.work.guesses import Guess
from oddice.course.work.log import Log
from oddice.course.work.outline import QUESTIONS, Slot, titled_slots
from oddice.course.work.steps import course_number, course_steps, places, steps_of
from oddice.course.work.tries import Tries
from oddice.drawing.prose import plain


class _Part(NamedTuple):
    slot: Slot
    label: str
    marked: bool


class Work:
    """For a log that no longer changes.

    `in_room` is the room's version of a course lesson. `graded_in` is the seat's own log, which
    holds the teacher's marks for a hand-in's written answers too.
    """

    def __init__(
        self, log: Log, in_room: Tailoring | None = None, graded_in: Log | None = None
    ) -> None:
        self.log, self._graded_in = log, graded_in or log
        self.steps = steps_of(log, in_room)

    @property
    def lesson(self) -> str:
        return self.log.subject.lesson

    @property
    def title(self) -> str:
        if number := course_number(self.log.subject):
            return lessons.plan(number).title
        described = self.log.latest("outline")
        return (described and described.data.get("title")) or self.lesson

    @property
    def student(self) -> str:
        """The name that they gave for their hand-in."""
        named = self.log.latest("name")
        return str(named.data["name"]) if named else ""

    @property
    def has_begun(self) -> bool:
        """Looking through a lesson is not beginning it."""
        return bool(self.log.of("try", "prediction"))

    @cached_property
    def _places(self) -> list[int]:
        return places(self.log.of("place"), [step.id for step in self.steps])

    @property
    def at(self) -> int | None:
        return self._places[-1] if self._places else None

    @property
    def reached(self) -> int | None:
        return max(self._places, default=None)

    @cached_property
    def answers(self) -> tuple[Answer, ...]:
        """To each question, tried or not, and then to those that the lesson no longer has."""
        log, grades = self.log, self._graded_in
        return tuple(
            Answer(
                label,
                slot,
                Tries.of(slot.kind, log.at(slot.key)),
                log.seed(slot.key),
                marked,
                grades.latest("grade", slot.key) if slot.kind == Marking.BY_TEACHER else None,
            )
            for slot, label, marked in self._parts
            if slot.kind in QUESTIONS
        )

    @cached_property
    def mark(self) -> Mark:
        return Mark.of(self.answers)

    @cached_property
    def guesses(self) -> tuple[Guess, ...]:
        """Of two that were locked in on different devices, the first stands."""
        return tuple(
            Guess(slot.key, label, *_asked(slot, first.data), first.data)
            for slot, label, _ in self._parts
            for first in self.log.at(slot.key, "prediction")[:1]
        )

    @cached_property
    def _parts(self) -> list[_Part]:
        parts = [
            _Part(*one, step.marked) for step, slots in titled_slots(self.steps) for one in slots
        ]
        return [*parts, *self._gone({part.slot.key for part in parts})]

    def _gone(self, present: set[str]) -> Iterator[_Part]:
        done = self.log.of("hint", "try", "prediction")
        if not (gone := {one.step: one for one in done if one.step not in present}):
            return
        course = titled_slots(list(course_steps(self.log.subject).values()))
        ours = {slot.key: (slot, label) for _, slots in course for slot, label in slots}
        for key, record in gone.items():
            asked_as = record.data.get("kind", Marking.TWO_TRIES)
            kind = "prediction" if record.kind == "prediction" else asked_as
            label = tr("Withdrawn question") if key.startswith("own-") else key
            yield _Part(*ours.get(key, (Slot(key, kind), label)), False)


def _asked(slot: Slot, data: Mapping[str, Any]) -> tuple[str, Sequence[str]]:
    """A prediction's question and its options."""
    if slot.prediction:
        return plain(slot.prediction.question), tuple(map(plain, slot.options))
    return data.get("wording", ""), data.get("options", ())
