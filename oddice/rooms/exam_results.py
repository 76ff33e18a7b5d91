"""A class's marks in its tests, for the teacher's page, her exports and Python."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from oddice.base.display import Cell, frame
from oddice.base.messages import tr, trc
from oddice.course.skills import SKILLS
from oddice.rooms.class_records import Call
from oddice.rooms.exams import Exam, Sitting

if TYPE_CHECKING:
    import pandas as pd


def exams_in(call: Call) -> list[Exam]:
    """Oldest first."""
    return [Exam(*one) for one in call("GET", "exams")["exams"]]


class Results:
    def __init__(self, call: Call, exam: Exam) -> None:
        self.exam = exam
        self.sittings = defaultdict[int, Sitting](Sitting)
        for student, *fields in call("GET", f"exams/{exam.name}")["sittings"]:
            self.sittings[student] = Sitting(*fields)

    @property
    def started(self) -> list[Sitting]:
        return [one for one in self.sittings.values() if one.has_started]

    def slip(self, sitting: Sitting, number: str) -> str:
        """Its name, if the answer was a typical mistake."""
        id = sitting.summary.get(number, {}).get("slip")
        slips = SKILLS[self.exam.model(number).skill].slips
        return next((one.name for one in slips if one.id == id), "")

    def slips(self, number: str) -> list[tuple[str, int]]:
        """The commonest first, each with how many students made it."""
        return Counter(filter(None, (self.slip(one, number) for one in self.started))).most_common()


def _seats(call: Call) -> dict[int, str]:
    return dict(sorted(call("GET", "desk")["students"], key=lambda seat: seat[1].casefold()))


def mark_rows(call: Call) -> list[list[Cell]]:
    """A header, then a row for each student. A test that they never started is left empty."""
    every = [Results(call, exam) for exam in exams_in(call)]
    header: list[Cell] = [tr("Student")]
    for one in every:
        header += [one.exam.title, tr("{test} out of", test=one.exam.title)]
    rows = [header]
    for student, name in _seats(call).items():
        rows.append([name])
        for one in every:
            mark = one.sittings[student].mark
            rows[-1] += [mark, None if mark is None else one.exam.out_of]
    return rows


def marks_frame(call: Call) -> pd.DataFrame:
    header, *rows = mark_rows(call)
    names = list(map(str, header))
    table = frame([["", *names[1:]], *rows]).set_index("")
    return table.rename_axis(names[0])


def answer_rows(call: Call) -> list[list[Cell]]:
    """A header, then a row for each question of each student who started."""
    header: list[Cell] = [tr("Student"), trc("an exam", "Test"), tr("Question")]
    header += [trc("in practice", "Skill"), tr("Asked"), tr("Their answer"), tr("Right answer")]
    header += [trc("column", "Mark"), tr("Out of"), tr("Typical mistake")]
    rows, seats = [header], _seats(call)
    for exam in exams_in(call):
        rows += _answer_rows(call, Results(call, exam), seats)
    return rows


def _answer_rows(call: Call, results: Results, seats: Mapping[int, str]) -> Iterator[list[Cell]]:
    exam = results.exam
    for student, name in seats.items():
        if not (sitting := results.sittings[student]).has_started:
            continue
        script, earned = call("GET", f"exams/{exam.name}_{student}")["script"], sitting.earned
        for number, out_of in exam.marks.items():
            kept, skill = script.get(number, {}), SKILLS[exam.model(number).skill].title
            given, options = kept.get("given", {}), dict(enumerate(kept.get("options", ())))
            text = options.get(given.get("option"), given.get("text"))
            asked = [kept.get("wording"), text, kept.get("key")]
            marks: list[Cell] = [earned.get(number, 0), out_of, results.slip(sitting, number)]
            yield [name, exam.title, int(number), skill, *asked, *marks]
