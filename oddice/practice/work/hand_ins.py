"""Hand-ins of practice: making one, and a class's as rows for a spreadsheet."""

import json
from collections.abc import Iterable, Iterator
from itertools import accumulate, dropwhile

from oddice.base.dates import moment
from oddice.base.display import Cell
from oddice.base.messages import joined, tr, trc
from oddice.course.marks.hand_ins import MAX_BYTES, HandIn
from oddice.course.marks.marksheet import merged_downloads
from oddice.course.skills import SKILLS
from oddice.course.work.log import Log
from oddice.practice.work.attempts import Attempt
from oddice.practice.work.history import History

ATTEMPT_COLUMNS: tuple[Cell, ...] = (
    *(tr("Student"), trc("in practice", "Skill"), tr("Level"), tr("Asked"), tr("Attempts")),
    *(trc("of answers", "Key"), trc("column", "Mark"), tr("Hint used"), tr("The mistake")),
)
_FRAME_BYTES = 100


def hand_in(log: Log) -> HandIn:
    """All of the log, or else as many of its latest rounds as a file holds."""
    sizes = accumulate(len(json.dumps(one.written())) + 2 for one in reversed(log.records))
    fitting = sum(size <= MAX_BYTES - _FRAME_BYTES for size in sizes)
    if fitting == len(log.records):
        return HandIn(log)
    latest = dropwhile(lambda one: one.kind != "round", log.records[-fitting:])
    return HandIn(Log(log.owner, log.subject, latest))


def pieces(work: HandIn, size: int) -> Iterator[HandIn]:
    """Each has at most so many records."""
    log = work.log
    for start in range(0, len(log.records), size):
        yield HandIn(Log(log.owner, log.subject, log.records[start : start + size]))


def total(history: History) -> tuple[int, int]:
    """Marks, and what they are out of."""
    standings = history.standings.values()
    return sum(one.marks for one in standings), sum(one.out_of for one in standings)


class PracticeSheet:
    """One row for each log, as on a lesson's marksheet."""

    def __init__(self, hand_ins: Iterable[HandIn] = ()) -> None:
        self.hand_ins = sorted(
            merged_downloads(hand_ins), key=lambda one: (one.student.casefold(), one.when)
        )
        self.histories = {one: History(one.log) for one in self.hand_ins}
        self.skills = [
            skill
            for skill in SKILLS
            if any(one.standing(skill).out_of for one in self.histories.values())
        ]
        """Those that anyone has begun."""

    def marks(self) -> list[list[Cell]]:
        """A header, then a row for each student."""
        header: list[Cell] = [tr("Student"), trc("column", "Saved"), trc("marks", "Score")]
        header.append(tr("Out of"))
        for title in (SKILLS[skill].title for skill in self.skills):
            header += [title, tr("{skill}: marks", skill=title), tr("{skill}: out of", skill=title)]
        rows = [header]
        for one, history in self.histories.items():
            rows.append([one.student, moment(one.when.isoformat()), *total(history)])
            for standing in map(history.standing, self.skills):
                rows[-1] += [standing.words, standing.marks, standing.out_of]
        return rows

    def attempts(self) -> list[list[Cell]]:
        """A header, then a row for each question, as that student saw it."""
        rows = [list(ATTEMPT_COLUMNS)]
        for one, history in self.histories.items():
            rows += ([one.student, *attempt_cells(attempt)] for attempt in history.attempts)
        return rows


def attempt_cells(attempt: Attempt) -> list[Cell]:
    skill, earned = SKILLS[attempt.asked.skill], attempt.earned
    slip = next((one.name for one in skill.slips if one.id == attempt.slip), attempt.slip)
    cells: list[Cell] = [skill.title, attempt.asked.level, attempt.wording]
    cells += [joined(" | ", attempt.texts), attempt.key, None if earned is None else int(earned)]
    return [*cells, int(attempt.tries.hint), slip]
