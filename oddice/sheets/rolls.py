"""A class's recorded rolls, and how well they fit fair dice."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from oddice.base.words import counted
from oddice.chance.distribution import Distribution
from oddice.chance.fit import Fit, fit
from oddice.drawing.chart_words import FACE
from oddice.inverted.odds.one_roll import distribution
from oddice.inverted.rules import DICE

if TYPE_CHECKING:
    import pandas as pd

MAX_ROLLS = 1_000_000
NO_RESULT = -1
_FAIR_DIE = Distribution(dict.fromkeys(range(1, 7), 1), FACE)


class Record(NamedTuple):
    """`dice` is empty where only the result was recorded. A tally's row is `times` rolls.

    A single die has its face in `dice`, and NO_RESULT.
    """

    row: int
    student: str
    dice: tuple[int, ...]
    result: int
    times: int = 1


@dataclass
class ClassRolls:
    """`notes` name what was not read as a roll. `mismatches` name wrong results.

    `warnings` are the notes that may mean lost rolls. `sentence` says how a file was understood.
    `model` is given where the results are not those of five ordinary dice.
    """

    records: list[Record] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    mismatches: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    sentence: str = ""
    model: Distribution | None = None

    @property
    def exact(self) -> Distribution:
        """The chances of the results with fair dice."""
        return distribution() if self.model is None else self.model

    @property
    def total(self) -> int:
        return sum(record.times for record in self.records)

    @property
    def of_faces(self) -> bool:
        """Whether these are throws of single dice, which have no results."""
        return bool(self.records) and self.records[0].result == NO_RESULT

    def warn(self, note: str) -> None:
        self.notes.append(note)
        self.warnings.append(note)

    def counts(self, of: str = "result") -> Counter[Any]:
        """Rolls by `result` or by `student`, or dice by `face`."""
        counts = Counter[Any]()
        for record in self.records:
            for key in record.dice if of == "face" else [getattr(record, of)]:
                counts[key] += record.times
        del counts[NO_RESULT]
        return +counts

    def fit(self) -> Fit:
        """Against fair dice: by the faces, which is the sharper test, if all were recorded."""
        if all(record.dice for record in self.records):
            return fit(self.counts("face"), _FAIR_DIE)
        return fit(self.counts(), self.exact)

    def summary(self) -> dict[str, Any]:
        counts, faces, test = self.counts(), self.counts("face"), self.fit()
        return {
            "rolls": self.total,
            "counts": {str(result): counts[result] for result in sorted(counts)},
            "faces": {str(face): faces[face] for face in sorted(faces)},
            "students": {name: rolls for name, rolls in self.counts("student").items() if name},
            "fit": test._asdict(),
            "mismatches": self.mismatches,
            "notes": self.notes,
            "understood": self.sentence,
        }

    def report(self) -> str:
        of, exact = ("face", _FAIR_DIE) if self.of_faces else ("result", self.exact)
        counts, total = self.counts(of), self.total
        rolls, students = counted(total, "roll"), len(set(self.counts("student")) - {""})
        lines = [self.sentence] if self.sentence else []
        if students:
            lines.append(f"{rolls} by {counted(students, 'student')}")
        elif not self.sentence:
            lines.append(rolls)
        lines += ["", f"{exact.name!s:6}   Count  Expected"]
        lines += [f"{r:6} {counts[r]:7} {float(p * total):9.1f}" for r, p in exact.items()]
        lines += ["", self.fit().describe(), *self.mismatches, *self.notes]
        return "\n".join(map(str, lines))

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        records = [record for record in self.records for _ in range(record.times)]
        if self.of_faces:
            faces = [(record.row, record.student or None, *record.dice) for record in records]
            frame = pd.DataFrame(faces, columns=["row", "student", "face"])
        else:
            dice = [f"die_{number + 1}" for number in range(DICE)]
            rows = [
                (r.row, r.student or None, *(r.dice or [None] * DICE), r.result) for r in records
            ]
            frame = pd.DataFrame(rows, columns=["row", "student", *dice, "result"])
            frame = frame.astype(dict.fromkeys(dice, "Int64"))
        frame = frame.astype({"student": "string"})
        frame.attrs = {
            "notes": self.notes,
            "mismatches": self.mismatches,
            "understood": self.sentence,
        }
        return frame
