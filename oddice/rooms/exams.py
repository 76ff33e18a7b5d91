"""A paper that is set as a test, and how each student stands in it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from oddice.course.making.skill import LEVELS
from oddice.course.skills import SKILLS, Asked
from oddice.course.work.kinds import Long, fits
from oddice.course.work.records import Subject
from oddice.practice.papers import MAX_QUESTIONS, Paper

OPEN, CLOSED, RELEASED = PHASES = "open", "closed", "released"
STARTED, FINISHED, REOPENED = STATES = "started", "finished", "reopened"
LONGEST_TITLE = 60
_MOST_MARKS = 20
_PREFIX = "test "
_PAPER = {"questions": [{"skill": str, "level": int, "seed": int, "marks": int}]}
_SUMMARY = {"*": {"earned?": int, "slip?": str}}
_KEPT = {"seed": int, "digest": str, "wording": Long, "options": [str], "key": str}
_SCRIPT = {"*": _KEPT | {"given?": {"text?": str, "option?": int}, "right?": bool, "reply?": Long}}


def subject_of(name: str) -> Subject:
    """Of a student's answers to the test with this `name`."""
    return Subject("", f"{_PREFIX}{name}")


def name_in(subject: Subject) -> str:
    """Empty unless the subject is a test's."""
    is_a_tests = not subject.lesson and subject.version.startswith(_PREFIX)
    return subject.version.removeprefix(_PREFIX) if is_a_tests else ""


def written(paper: Paper) -> dict[str, Any]:
    """As a room keeps it. Each student's questions are modelled on these."""
    pairs = zip(paper.asked, paper.marks, strict=True)
    return {"questions": [asked._asdict() | {"marks": marks} for asked, marks in pairs]}


class Exam(NamedTuple):
    id: int
    name: str
    """Random. Unlike the `id`, it lasts when the room is moved."""
    title: str
    phase: str
    paper: dict[str, Any]

    @property
    def marks(self) -> dict[str, int]:
        """By each question's number."""
        return {str(n): one["marks"] for n, one in enumerate(self.paper["questions"], 1)}

    @property
    def out_of(self) -> int:
        return sum(self.marks.values())

    def model(self, number: str) -> Asked:
        one = self.paper["questions"][int(number) - 1]
        return Asked(one["skill"], one["level"], one["seed"])

    def is_open_to(self, sitting: Sitting) -> bool:
        return sitting.state == REOPENED or (self.phase == OPEN and sitting.state != FINISHED)

    def is_revealed_to(self, sitting: Sitting) -> bool:
        return self.phase == RELEASED and sitting.has_started and not self.is_open_to(sitting)

    @property
    def is_sound(self) -> bool:
        """For one that comes from a page or a file."""
        return (
            all(fits(text, str) for text in (self.name, self.title))
            and bool(re.fullmatch(r"[0-9a-f]{12}", self.name))
            and 0 < len(self.title) <= LONGEST_TITLE
            and self.phase in PHASES
            and fits(self.paper, _PAPER)
            and 0 < len(self.paper["questions"]) <= MAX_QUESTIONS
            and all(
                one["skill"] in SKILLS and one["level"] in LEVELS and one["seed"] >= 0
                for one in self.paper["questions"]
            )
            and all(0 < marks <= _MOST_MARKS for marks in self.marks.values())
        )


class Sitting(NamedTuple):
    state: str = STARTED
    summary: Mapping[str, Mapping[str, Any]] = {}
    """By number, for each question that was opened: what its answer `earned`, and any `slip`."""

    @property
    def has_started(self) -> bool:
        return bool(self.summary)

    @property
    def earned(self) -> dict[str, int]:
        """Of the questions that have an answer."""
        return {number: one["earned"] for number, one in self.summary.items() if "earned" in one}

    @property
    def mark(self) -> int | None:
        return sum(self.earned.values()) if self.has_started else None

    def is_sound(self, exam: Exam, script: Any) -> bool:
        """For one that comes from a file. Its `script` has what was asked and answered."""
        marks = exam.marks
        return (
            self.state in STATES
            and fits(self.summary, _SUMMARY)
            and fits(script, _SCRIPT)
            and script.keys() == self.summary.keys() <= marks.keys()
            and all(0 <= earned <= marks[number] for number, earned in self.earned.items())
        )
