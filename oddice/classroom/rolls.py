"""A class's recorded rolls, from a file or from pasted cells."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from oddice.classroom import cells
from oddice.classroom.columns import HEADINGS, Layout, find_layout, words
from oddice.errors import InvalidInput, quote
from oddice.inverted.game import DICE
from oddice.inverted.odds import distribution
from oddice.inverted.scoring import score
from oddice.stats.distribution import Distribution
from oddice.stats.fit import Fit, fit
from oddice.words import counted, listed

if TYPE_CHECKING:
    import pandas as pd

MAX_ROLLS = 1_000_000
_SUMMARY = re.compile(r"(grand |class |sub ?)?(totals?|sums?|average|mean)( rolls)?")
_score = lru_cache(maxsize=None)(score)


class Record(NamedTuple):
    """`dice` is empty where only the result was recorded. A tally's row is `times` rolls."""

    row: int
    student: str
    dice: tuple[int, ...]
    result: int
    times: int = 1


@dataclass
class ClassRolls:
    """`notes` name each row that was not read as a roll. `mismatches` name wrong results."""

    records: list[Record] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    mismatches: list[str] = field(default_factory=list)

    def counts(self, of: str = "result") -> Counter[Any]:
        """Rolls by `result` or by `student`, or dice by `face`."""
        counts = Counter[Any]()
        for record in self.records:
            for key in record.dice if of == "face" else [getattr(record, of)]:
                counts[key] += record.times
        return +counts

    def fit(self) -> Fit:
        """Against fair dice: by the faces, which is the sharper test, if all were recorded."""
        if all(record.dice for record in self.records):
            return fit(self.counts("face"), Distribution(dict.fromkeys(range(1, 7), 1), "Face"))
        return fit(self.counts(), distribution())

    def summary(self) -> dict[str, Any]:
        counts, test = self.counts(), self.fit()
        return {
            "rolls": counts.total(),
            "counts": {str(result): counts[result] for result in sorted(counts)},
            "students": {name: rolls for name, rolls in self.counts("student").items() if name},
            "fit": test._asdict(),
            "mismatches": self.mismatches,
            "notes": self.notes,
        }

    def report(self) -> str:
        counts, students = self.counts(), len(set(self.counts("student")) - {""})
        lines = [
            counted(counts.total(), "roll") + f" by {counted(students, 'student')}" * bool(students)
        ]
        lines += ["", "Result   Count  Expected"]
        lines += [
            f"{r:6} {counts[r]:7} {float(p * counts.total()):9.1f}"
            for r, p in distribution().items()
        ]
        return "\n".join([*lines, "", self.fit().describe(), *self.mismatches, *self.notes])

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        dice = [f"die_{number + 1}" for number in range(DICE)]
        rows = [
            (record.row, record.student or None, *(record.dice or [None] * DICE), record.result)
            for record in self.records
            for _ in range(record.times)
        ]
        frame = pd.DataFrame(rows, columns=["row", "student", *dice, "result"])
        frame = frame.astype({"student": "string"} | dict.fromkeys(dice, "Int64"))
        frame.attrs = {"notes": self.notes, "mismatches": self.mismatches}
        return frame


def read_rolls(path: str | PathLike[str]) -> pd.DataFrame:
    """A row for each roll in the CSV, TSV or xlsx file at `path`, as a DataFrame.

    Its columns are `row`, `student`, each die, and `result`. A warning names wrong results and
    rows that were left out, which are also in `.attrs`.

    >>> from importlib.resources import files
    >>> import oddice
    >>> rolls = oddice.read_rolls(files("oddice.data") / "class-rolls" / "simulated-dice.csv")
    >>> list(rolls)
    ['row', 'student', 'die_1', 'die_2', 'die_3', 'die_4', 'die_5', 'result']
    """
    import warnings

    if not isinstance(path, str | PathLike):
        raise InvalidInput(f'Give the path of a file, such as "rolls.csv", not {quote(path)}.')
    rolls = read_file(Path(path))
    if remarks := rolls.mismatches + [note for note in rolls.notes if "no roll" in note]:
        more = f" And {len(remarks) - 5} more, in .attrs." * (len(remarks) > 5)
        warnings.warn(" ".join(remarks[:5]) + more, stacklevel=2)
    return rolls.to_frame()


def read_file(path: Path) -> ClassRolls:
    try:
        with path.open("rb") as file:
            return read_bytes(file.read(cells.MAX_BYTES + 1))
    except OSError as error:
        raise InvalidInput(f"Can't read {path}: {error.strerror}.") from None


def read_bytes(data: bytes) -> ClassRolls:
    grids = {name: grid for name, grid in cells.sheets(data).items() if any(grid)}
    layouts = {name: layout for name, grid in grids.items() if (layout := find_layout(grid))}
    if not grids:
        raise InvalidInput("There is nothing in this file.")
    if not layouts:
        number, row = next((n, row) for n, row in enumerate(next(iter(grids.values())), 1) if row)
        raise InvalidInput(
            f"Row {number} reads {quote(', '.join(row))}, which doesn't say what the columns hold."
            f" {HEADINGS}"
        )
    if len(layouts) > 1:
        raise InvalidInput(
            f"The sheets {listed(map(quote, layouts))} all look like rolls. Keep one, or put the"
            " rolls on one."
        )
    ((name, layout),) = layouts.items()
    rolls = _Reader(layout).read(grids.pop(name))
    rolls.notes += [f"The sheet {quote(other)} has no roll, and was left out." for other in grids]
    return rolls


@lru_cache(maxsize=4096)
def _whole(text: str) -> int | None:
    number = re.fullmatch(
        r"['+]?(\d{1,9})(?:[.,]0*)?(?:[eE]\+?0+)?", unicodedata.normalize("NFKC", text)
    )
    return int(number[1]) if number else None


class _Reader:
    def __init__(self, layout: Layout) -> None:
        self._layout, self._rolls = layout, ClassRolls()
        self._names: dict[str, str] = {}
        self._sums = Counter[int]()
        self._columns = layout.numbers

    def read(self, grid: cells.Grid) -> ClassRolls:
        layout, rolls = self._layout, self._rolls
        for number, row in enumerate(grid, 1):
            if not row or (number == layout.start and any(layout.header)):
                continue
            row = row + [""] * (len(layout.header) - len(row))
            if any("\n" in cell and re.search(r"\n.*[,;\t]\s*\d", cell) for cell in row):
                raise InvalidInput(f"Row {number} has a cell of several rows. Is a quote unclosed?")
            if number <= layout.start:
                self._above_the_header(number, row)
            elif reason := self._read_row(number, row):
                rolls.notes.append(f"Row {number} {reason}, and was left out.")
        total = sum(record.times for record in rolls.records)
        if not 1 <= total <= MAX_ROLLS:
            raise InvalidInput(f"This holds {counted(total, 'roll')}. It needs 1 to {MAX_ROLLS:,}.")
        return rolls

    def _above_the_header(self, number: int, row: list[str]) -> None:
        try:
            self._record(number, row)
        except InvalidInput:
            self._rolls.notes.append(f"Row {number} is a title, and was left out.")
        else:
            raise InvalidInput(
                f"Row {number} looks like a roll, but the headings come later, in row"
                f" {self._layout.start}."
            )

    def _read_row(self, number: int, row: list[str]) -> str:
        """Keeps the row's roll, or says why it is none."""
        layout = self._layout
        try:
            record = self._record(number, row)
        except InvalidInput:
            if not any(row[column] for column in self._columns):
                return "has no roll"
            if any(layout.header) and list(map(words, row)) == list(map(words, layout.header)):
                return "repeats the headings"
            if self._is_labelled(row) or (
                self._adds_up(row) and not any(row[c] for c in layout.name)
            ):
                return self._totals(number, row)
            raise
        if self._is_labelled(row[:1] + [row[c] for c in layout.name]) and (
            not layout.name or self._adds_up(row)
        ):
            return self._totals(number, row)
        self._rolls.records.append(record)
        for column in self._columns:
            self._sums[column] += _whole(row[column]) or 0
        if (
            record.dice
            and layout.result is not None
            and (written := row[layout.result])
            and _whole(written) != record.result
        ):
            self._rolls.mismatches.append(
                f"Row {number}, {layout.title(layout.result)}: the result is written as"
                f" {quote(written)}, but {' '.join(map(str, record.dice))} makes {record.result},"
                " which was used."
            )
        return ""

    @staticmethod
    def _is_labelled(row: list[str]) -> bool:
        return any(
            len(cell) > 2 and cell[0].isalpha() and _SUMMARY.fullmatch(words(cell)) for cell in row
        )

    def _adds_up(self, row: list[str]) -> bool:
        count, filled = len(self._rolls.records), [c for c in self._columns if row[c]]
        return count > 1 and all(_whole(row[column]) == self._sums[column] for column in filled)

    def _totals(self, number: int, row: list[str]) -> str:
        column = self._layout.count
        if column is not None and _whole(row[column]) not in (None, self._sums[column]):
            self._rolls.mismatches.append(
                f"Row {number} gives a total of {row[column]}, but the counts above it make"
                f" {self._sums[column]}."
            )
        return "holds totals"

    def _record(self, number: int, row: list[str]) -> Record:
        layout = self._layout

        spills = layout.dice == (len(layout.header) - 1,)
        for column in range(len(layout.header), 0 if spills else len(row)):
            if _whole(row[column]) is not None:
                raise self._fault(number, column, f"{quote(row[column])} has no heading above it")
        only_result = layout.result is not None and not any(row[column] for column in layout.dice)
        if layout.result is not None and only_result:
            dice, result = (
                tuple[int, ...](),
                self._number(number, layout.result, row[layout.result], "result", 20),
            )
        else:
            dice = self._dice(number, row, spills)
            result = _score(dice)
        name = " ".join(unicodedata.normalize("NFC", " ".join(row[c] for c in layout.name)).split())
        return Record(
            number,
            self._names.setdefault(unicodedata.normalize("NFKC", name).casefold(), name),
            dice,
            result,
            self._times(number, row),
        )

    def _dice(self, number: int, row: list[str], spills: bool) -> tuple[int, ...]:
        columns = self._layout.dice
        if len(columns) == DICE:
            return tuple(
                [self._number(number, column, row[column], "face", 6) for column in columns]
            )
        text = " ".join(row[columns[0] : None if spills else columns[0] + 1])
        faces = re.findall(r"[^\s,;/|+\[\]()'-]+", text)
        if packed := re.fullmatch(r"'?(\d+|\d\d[,.\s]\d{3})(?:[.,]0+)?", text.strip()):
            faces = re.findall(r"\d", packed[1])
        if len(faces) != DICE:
            raise self._fault(
                number,
                columns[0],
                f"{quote(text)} is {counted(len(faces), 'die', 'dice')}, not five",
            )
        return tuple([self._number(number, columns[0], face, "face", 6) for face in faces])

    def _times(self, number: int, row: list[str]) -> int:
        column = self._layout.count
        if column is None:
            return 1
        text = row[column]
        if re.fullmatch(r"[1-9]\d{0,2}[.,]000", text):
            raise self._fault(
                number, column, f"{quote(text)} could be thousands or a decimal. Write plain digits"
            )
        if re.fullmatch(r"[1-9]\d{0,2}[.,\s']\d{3}", text):
            text = re.sub(r"\D", "", text)
        if re.fullmatch(r"[|\s]*|[-–]", text):
            return text.count("|")
        return self._number(number, column, text, "count", MAX_ROLLS, least=0)

    def _number(
        self, number: int, column: int, text: str, what: str, most: int, least: int = 1
    ) -> int:
        value = _whole(text)
        if value is None or not least <= value <= most:
            cause = (
                f"{quote(text)} is not a {what} from {least} to {most:,}"
                if text
                else f"the {what} is missing"
            )
            raise self._fault(number, column, cause)
        return value

    def _fault(self, number: int, column: int, cause: str) -> InvalidInput:
        return InvalidInput(f"Row {number}, {self._layout.title(column)}: {cause}.")
