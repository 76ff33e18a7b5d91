"""A class's recorded rolls, and how well they fit fair dice."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from oddice.base.words import counted
from oddice.chance.distribution import Distribution
from oddice.chance.fit import Fit, fit
from oddice.sheets.selection import Rolled

if TYPE_CHECKING:
    import pandas as pd

MAX_ROLLS = 1_000_000
NO_RESULT = -1


class Record(NamedTuple):
    """`dice` is empty where only the sum or result was recorded. A tally's row is `times` rolls.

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
    """

    records: list[Record] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    mismatches: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    sentence: str = ""
    rolled: Rolled = field(default_factory=Rolled)

    @property
    def exact(self) -> Distribution:
        """The chances of the sums or results with fair dice."""
        return self.rolled.exact

    @property
    def total(self) -> int:
        return sum(record.times for record in self.records)

    @property
    def of_faces(self) -> bool:
        """Whether these are throws of single dice, which have no results."""
        return self.rolled.is_single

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
            return fit(self.counts("face"), self.rolled.die)
        return fit(self.counts(), self.exact)

    def summary(self) -> dict[str, Any]:
        counts, faces, test = self.counts(), self.counts("face"), self.fit()
        sums = Counter[int]()
        for record in self.records if not self.of_faces else ():
            if record.dice or not self.rolled.is_inverted:
                sums[sum(record.dice) or record.result] += record.times
        return {
            "rolls": self.total,
            "counts": {str(result): counts[result] for result in sorted(counts)},
            "sums": {str(total): sums[total] for total in sorted(+sums)},
            "faces": {str(face): faces[face] for face in sorted(faces)},
            "students": {name: rolls for name, rolls in self.counts("student").items() if name},
            "dice": self.rolled.dice,
            "sides": self.rolled.sides,
            "fit": test._asdict(),
            "mismatches": self.mismatches,
            "notes": self.notes,
            "understood": self.sentence,
        }

    def report(self) -> str:
        of, exact = ("face", self.rolled.die) if self.of_faces else ("result", self.exact)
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
            dice = [f"die_{number + 1}" for number in range(self.rolled.dice)]
            rows = [
                (r.row, r.student or None, *(r.dice or [None] * len(dice)), r.result)
                for r in records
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
