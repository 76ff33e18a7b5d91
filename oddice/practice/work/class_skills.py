"""A class's practice, for its teacher: who stands where, and the commonest mistakes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from oddice.base.dates import day
from oddice.base.display import Cell, frame
from oddice.base.errors import InvalidInput, quote
from oddice.base.messages import tr, trc
from oddice.base.words import listed
from oddice.course.making.skill import Slip
from oddice.course.skills import SKILLS
from oddice.course.work.log import Log
from oddice.course.work.records import Subject
from oddice.practice.work.assignments import Assignment, Progress
from oddice.practice.work.attempts import Attempt
from oddice.practice.work.hand_ins import ATTEMPT_COLUMNS, attempt_cells
from oddice.practice.work.history import History
from oddice.practice.work.standings import Standing

if TYPE_CHECKING:
    import pandas as pd

LATELY = 10
"""A student's mistakes count from their last so many questions in a skill, so that old ones go."""


class Mistake(NamedTuple):
    skill: str
    slip: Slip
    students: int
    latest: Attempt


class Learner:
    """What one student's `history` says, for as long as their `logs` stay the same."""

    def __init__(self, logs: tuple[Log, ...] = (), history: History | None = None) -> None:
        self.logs, self.history = logs, history or History()
        self.history.read(*logs)
        self.standings = self.history.standings
        self.lately = {skill: self.history.attempts_at(skill)[-LATELY:] for skill in SKILLS}
        self.slips = {
            skill: {slip: one for one in attempts if (slip := one.slip)}
            for skill, attempts in self.lately.items()
        }
        """By skill, the latest attempt that had each slip."""
        self._progress: dict[Assignment, Progress] = {}

    def progress(self, assignment: Assignment) -> Progress:
        if assignment not in self._progress:
            self._progress[assignment] = assignment.progress(self.history)
        return self._progress[assignment]


class ClassSkills:
    def __init__(self) -> None:
        self._learners: dict[int, Learner] = {}
        self._newcomer = Learner()

    def read(self, logs: Mapping[tuple[int, str, Subject], Log]) -> None:
        """A student's work is worked out again only when one of their logs is a new one."""
        by_student = defaultdict[int, tuple[Log, ...]](tuple)
        for (student, _, _), log in logs.items():
            by_student[student] += (log,)
        before, self._learners = self._learners, {}
        for student, its in by_student.items():
            known = before.get(student)
            if not known or known.logs != its:
                known = Learner(its, known.history if known else None)
            self._learners[student] = known

    def __getitem__(self, student: int) -> Learner:
        return self._learners.get(student, self._newcomer)

    def mistakes(self, skill: str) -> list[Mistake]:
        """Those that the most students made come first."""
        found = []
        for slip in SKILLS[skill].slips:
            everyones = (one.slips[skill].get(slip.id) for one in self._learners.values())
            if made := [attempt for attempt in everyones if attempt]:
                found.append(Mistake(skill, slip, len(made), max(made, key=lambda one: one.time)))
        return sorted(found, key=lambda one: -one.students)

    def to_frame(self, names: Mapping[int, str], show: str) -> pd.DataFrame:
        if not isinstance(show, str) or show not in _SHOWN:
            raise InvalidInput(f"A cell can show {listed(_SHOWN, 'or')}, not {quote(show)}.")
        rows = (
            [name, *map(_SHOWN[show], self[student].standings.values())]
            for student, name in names.items()
        )
        return frame([["Student", *SKILLS], *rows]).set_index("Student")

    def rows(self, names: Mapping[int, str], homework: Assignment | None) -> list[list[Cell]]:
        """A header, then each student's standing in every skill, and how their homework went."""
        rows: list[list[Cell]] = [[tr("Student"), *(skill.title for skill in SKILLS.values())]]
        if homework:
            rows[0] += [tr("Homework done"), tr("Homework marks"), tr("Out of")]
        for student, name in names.items():
            rows.append([name, *(one.words for one in self[student].standings.values())])
            if homework:
                _, out_of, marks, left = self[student].progress(homework)
                rows[-1] += [tr("no") if left else tr("yes"), marks, out_of]
        return rows

    def mistake_rows(self) -> list[list[Cell]]:
        rows: list[list[Cell]] = [[_SKILL, tr("The mistake"), tr("Students")]]
        for id, skill in SKILLS.items():
            rows += ([skill.title, one.slip.name, one.students] for one in self.mistakes(id))
        return rows

    def attempt_rows(self, names: Mapping[int, str]) -> list[list[Cell]]:
        """A header, then a row for each question that was tried, as that student saw it."""
        rows = [[*ATTEMPT_COLUMNS, tr("Date")]]
        for student, name in names.items():
            attempts = self[student].history.attempts
            rows += ([name, *attempt_cells(one), day(one.time)] for one in attempts)
        return rows


_SKILL = trc("in practice", "Skill")
_SHOWN: dict[str, Callable[[Standing], Cell]] = {
    "state": lambda one: one.state.replace("-", " "),
    "level": lambda one: one.level,
    "marks": lambda one: one.marks,
    "questions": lambda one: one.out_of,
}


def slip_of(attempt: Attempt) -> str:
    """Its name, if the skill still has it."""
    slips = SKILLS[attempt.asked.skill].slips
    return next((one.name for one in slips if one.id == attempt.slip), "")
