"""A class in one lesson: who is at which step, how each question went, and who is stuck."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from oddice.base.messages import tr
from oddice.course.marks.outcomes import Outcome, outcome
from oddice.course.tailoring import Tailoring
from oddice.course.work.answers import Answer
from oddice.course.work.outline import Heading, Slot, outline, titled_slots
from oddice.course.work.reading import Work

__all__ = ["ClassGrid", "Column", "Learner"]

STUCK_AFTER = 5 * 60
"""Seconds at one step without a right answer."""
AWAY_AFTER = 30 * 60
"""Seconds with nothing sent, after which a student has more likely left than stuck."""
_MOST_STEPS, _MOST_PARTS = 80, 20


class Column(NamedTuple):
    """A question, a prediction, or a step that has neither."""

    step: int
    title: str
    part: str = ""

    @property
    def key(self) -> str:
        return self.part or f"step {self.step}"


class Learner:
    """`saved` says when the room took each record, by its id."""

    def __init__(self, work: Work, saved: Mapping[str, int], before: Learner | None) -> None:
        self.work, log = work, work.log
        self.answers = {one.id: one for one in work.answers if one.tries.counted or one.hint}
        # The reply to a mistake is slow to work out, and an unchanged answer has it already.
        earlier: Iterable[Answer] = before.answers.values() if before else ()
        self.answers |= {one.id: one for one in earlier if one == self.answers.get(one.id)}
        self.outcomes = {key: outcome(one) for key, one in self.answers.items()}
        self.guesses = {one.id: one for one in work.guesses}
        place = log.of("place")[-1:]
        self.has_a_task = any(one.data.get("task") for one in place)
        rights = [one.tries.counted[-1] for one in self.answers.values() if one.right]
        self.moved = max((saved[one.id] for one in place + rights), default=0)
        """When they came to their step, or last answered rightly. 0 if the room doesn't know."""
        self.seen = max((saved[one.id] for one in log.records if one.kind != "grade"), default=0)


class ClassGrid:
    """From a room's answer to `GET grid`, and its students' work on the room's version.

    A teacher's own lesson has no `tailoring`, so its steps are learnt from its students' logs.
    """

    def __init__(
        self, reply: Mapping[str, Any], learners: Mapping[int, Learner], tailoring: Tailoring | None
    ) -> None:
        self.now: int = reply["now"]
        self._settings, self._elsewhere = reply["settings"], dict(reply["elsewhere"])
        self.learners = learners
        self.steps = _learnt(learners.values()) if tailoring is None else outline(tailoring)
        self._places = {step.id: index for index, step in enumerate(self.steps)}
        self.columns = _columns(self.steps)
        self._at = {who: self._place(one.work, one.work.at) for who, one in learners.items()}

    def _place(self, work: Work, place: int | None) -> int | None:
        """A student's notebook may have other steps than most of the class's."""
        if place is None or not self.steps:
            return None
        later = (self._places[step.id] for step in work.steps[place:] if step.id in self._places)
        return next(later, len(self.steps))

    def at(self, student: int) -> int | None:
        """A hold keeps their page from showing any later step."""
        at, hold = self._at.get(student), self._settings["hold"]
        return min(at, hold - 1) if at and hold else at

    def reached(self, student: int) -> int | None:
        learner = self.learners.get(student)
        return self._place(learner.work, learner.work.reached) if learner else None

    def is_away(self, student: int) -> bool:
        return self.now - self._seen(student) >= AWAY_AFTER

    def is_on_another_version(self, student: int) -> bool:
        """Whether their latest work on this lesson, a short while ago, was on a tailored link."""
        saved: int = self._elsewhere.get(student, 0)
        return self.now - saved < AWAY_AFTER and saved >= self._seen(student)

    def _seen(self, student: int) -> int:
        return self.learners[student].seen if student in self.learners else 0

    def minutes_stuck(self, student: int) -> int:
        """0 for one who is getting on, has finished, has left, or waits for the teacher."""
        learner = self.learners.get(student)
        if not (learner and learner.moved) or self._settings["paused"]:
            return 0
        stayed: int = self.now - max(learner.moved, self._settings["resumed"])
        if stayed < STUCK_AFTER or self.is_away(student) or self.is_on_another_version(student):
            return 0
        has_finished = self.reached(student) in (None, len(self.steps))
        return 0 if has_finished or self._waits(student) else stayed // 60

    def _waits(self, student: int) -> bool:
        """At a hold, with nothing left to do. A question with only wrong answers is not done."""
        learner, last = self.learners[student], self._settings["hold"] - 1
        if self.at(student) != last:
            return False
        if self._at[student] != last:
            return True
        undone = (None, Outcome.NOT_ANSWERED, Outcome.WRONG)
        parts = (column.part for column in self.columns if column.step == last and column.part)
        return not learner.has_a_task and all(
            part in learner.guesses or learner.outcomes.get(part) not in undone for part in parts
        )


def _columns(steps: Sequence[Heading]) -> list[Column]:
    columns = []
    for index, (step, slots) in enumerate(titled_slots(steps)):
        asked = [Column(index, title, slot.key) for slot, title in slots if slot.kind != "task"]
        if len(asked) > 1:
            columns += asked
        else:
            columns.append(Column(index, step.title, asked[0].part if asked else ""))
    return [*columns, Column(len(steps), tr("Hand in"))] if steps else []


def _learnt(learners: Collection[Learner]) -> tuple[Heading, ...]:
    """The steps that most students have, each with the parts that any of them has there."""
    outlines = [one.work.steps[:_MOST_STEPS] for one in learners if one.work.steps]
    versions = Counter(tuple((step.id, step.title) for step in steps) for steps in outlines)
    titles = dict(max(versions, key=lambda steps: (versions[steps], len(steps)), default=()))
    slots: dict[str, dict[str, Slot]] = {id: {} for id in titles}
    for step in (step for steps in outlines for step in steps if step.id in titles):
        slots[step.id] |= {slot.key: slot for slot in step.slots}
    return tuple(
        Heading(id, title, False, tuple(slots[id].values())[:_MOST_PARTS])
        for id, title in titles.items()
    )
