"""A table's rolls, read row by row once its columns have their roles."""

import re
from functools import lru_cache

from oddice.classroom import values
from oddice.classroom.cells import UNCALCULATED
from oddice.classroom.choices import Role
from oddice.classroom.doubts import Doubt
from oddice.classroom.headings import Hint, is_summary, words
from oddice.classroom.layout import NUMBERS, Layout
from oddice.classroom.names import Names
from oddice.classroom.records import MAX_ROLLS, NO_RESULT, ClassRolls, Record
from oddice.classroom.sheet_tables import Row
from oddice.classroom.values import Kind, is_data, kind
from oddice.errors import quote
from oddice.inverted.rules import DICE
from oddice.inverted.scoring import score
from oddice.text.words import counted

_score = lru_cache(maxsize=None)(score)


class Reader:
    def __init__(self, layout: Layout) -> None:
        self._layout, self._table, self._names = layout, layout.table, Names(layout)
        self._rolls = ClassRolls(model=layout.exact)
        self._results, self._faces, self._counts, self._die, self._dice = (
            [shape.index for shape in layout.having(role)] for role in NUMBERS
        )
        self._read = [shape.index for shape in layout.having(*NUMBERS)]
        self._indexes = [s.index for s in layout.having(Role.IGNORE) if s.is_index]
        self._known: dict[tuple[str, ...], tuple[tuple[int, ...], int]] = {}
        self._possible = set(self._rolls.exact)

    def read(self, summaries: list[Row]) -> ClassRolls:
        rolls, width = self._rolls, len(self._layout.shapes)
        self._check_unread()
        for number, cells in self._table.rows:
            if len(cells) < width:
                cells = cells + [""] * (width - len(cells))
            self._row(number, cells)
        for number, cells in summaries:
            self._summary(number, cells)
        if self._table.turned and not self._die:
            rolls.records.sort(key=lambda record: record.row)
        return rolls

    def is_a_roll(self, number: int, cells: list[str]) -> bool:
        cells = cells + [""] * (len(self._layout.shapes) - len(cells))
        try:
            return bool(self._records(number, cells, ""))
        except Doubt:
            return False

    def _check_unread(self) -> None:
        layout, table = self._layout, self._table
        for shape in layout.unread:
            is_stray = table.header and shape.index >= len(table.header) and not layout.given
            if is_stray and shape.kind is Kind.WHOLE and shape.index - 1 in self._read:
                number, cells = next(r for r in table.rows if any(r[1][shape.index :][:1]))
                raise Doubt(
                    f"{table.line(number)}, {table.place(shape.index)}:"
                    f" {quote(cells[shape.index])} has no heading above it.",
                    [layout.answer("Leave that column out", ignore=[shape])],
                )
            note = f"The numbers in {layout.title(shape)} were not read."
            if shape.hint is Hint.GROUP and not self._counts:
                self._rolls.notes.append(note)
            else:
                self._rolls.warn(note)

    def _row(self, number: int, cells: list[str]) -> None:
        rolls, line = self._rolls, self._table.line
        for column in self._indexes:
            if kind(cells[column]) is Kind.TEXT and any(map(is_data, cells)):
                rolls.warn(f"{line(number)} is labelled {quote(cells[column])}, and was left out.")
                return
        name = self._names.of_row(cells)
        try:
            records = self._records(number, cells, name)
        except Doubt:
            if list(map(words, filter(None, cells))) == list(
                map(words, filter(None, self._table.header))
            ):
                rolls.notes.append(f"{line(number)} repeats the headings, and was left out.")
            elif any(kind(cell) is Kind.TEXT and is_summary(cell) for cell in cells):
                self._summary(number, cells)
            elif self._is_a_remark(cells):
                rolls.warn(f"{line(number)} is a remark, and was left out.")
            else:
                raise
            return
        rolls.records += records
        if not records and not (self._names.in_blocks and any(cells)):
            rolls.warn(f"{line(number)} has no roll, and was left out.")

    def _is_a_remark(self, cells: list[str]) -> bool:
        filled = list(filter(None, cells))
        if any(map(is_data, filled)):
            return False
        return len(" ".join(filled).split()) > 2 or (len(filled) == 1 and len(self._read) > 1)

    def _summary(self, number: int, cells: list[str]) -> None:
        rolls, line = self._rolls, self._table.line(number)
        rolls.notes.append(f"{line} holds totals or other statistics, and was left out.")
        is_total = any("total" in words(cell).split() for cell in cells)
        for shape in self._layout.having(Role.COUNT) if is_total else []:
            written = values.whole(cells[shape.index]) if shape.index < len(cells) else None
            if number > self._table.rows[-1][0] and written not in (None, sum(shape.counts)):
                rolls.mismatches.append(
                    f"{line} gives a total of {written}, but the counts before it make"
                    f" {sum(shape.counts)}."
                )

    def _records(self, number: int, cells: list[str], name: str) -> list[Record]:
        found = self._thrown(number, cells) or self._written(number, cells)
        if not self._counts:
            return [self._record(number, name, *roll) for roll in found]
        if not found and any(values.count(cells[column]) != 0 for column in self._counts):
            raise self._fault(number, self._read[0], "the result is missing")
        if self._layout.marks and found:
            self._compare_marks(number, cells, self._layout.marks.index)
        return [
            self._record(number, name, column, dice, result, self._times(number, column, cells))
            for _, dice, result in found
            for column in self._counts
        ]

    def _record(
        self,
        number: int,
        name: str,
        column: int,
        dice: tuple[int, ...],
        result: int,
        times: int = 1,
    ) -> Record:
        row = self._table.places[column] + 1 if self._table.turned else number
        return Record(row, name or self._names.of_column(column), dice, result, times)

    def _thrown(self, number: int, cells: list[str]) -> list[tuple[int, tuple[int, ...], int]]:
        """Each roll whose dice are given: its column, its dice and its result."""
        rolls = []
        for start in range(0, len(self._die), DICE):
            columns = self._die[start : start + DICE]
            texts = tuple([cells[column] for column in columns])
            if texts not in self._known and any(kind(text) is not Kind.EMPTY for text in texts):
                dice = tuple([self._face(number, column, cells[column]) for column in columns])
                self._known[texts] = dice, _score(dice)
            if texts in self._known:
                rolls.append((columns[0], *self._known[texts]))
        for column in self._dice:
            if kind(text := cells[column]) is not Kind.EMPTY:
                if len(faces := values.faces(text)) != DICE and text != UNCALCULATED:
                    cause = f"{quote(text)} is {counted(len(faces), 'die', 'dice')}, not five"
                    raise self._fault(number, column, cause)
                dice = tuple([self._face(number, column, face) for face in faces])
                rolls.append((column, dice, _score(dice)))
        for (_, dice, result), column in zip(rolls, self._results, strict=False):
            written = cells[column]
            if values.whole(written) != result and kind(written) not in (Kind.EMPTY, Kind.FORMULA):
                self._rolls.mismatches.append(
                    f"{self._table.line(number)}, {self._table.title(column)}: the result is"
                    f" written as {quote(written)}, but {' '.join(map(str, dice))} makes {result},"
                    " which was used."
                )
        return rolls

    def _written(self, number: int, cells: list[str]) -> list[tuple[int, tuple[int, ...], int]]:
        """Each result or single face."""
        rolls: list[tuple[int, tuple[int, ...], int]] = []
        for column in self._results:
            if (found := kind(cells[column])) is Kind.SEVERAL:
                texts = values.several(cells[column])
                rolls += [(column, (), self._result(number, column, text)) for text in texts]
            elif found is not Kind.EMPTY and not self._is_an_empty_bin(cells, column):
                rolls.append((column, (), self._result(number, column, cells[column])))
        for column in self._faces:
            if kind(cells[column]) is not Kind.EMPTY:
                rolls.append((column, (self._face(number, column, cells[column]),), NO_RESULT))
        return rolls

    def _is_an_empty_bin(self, cells: list[str], column: int) -> bool:
        """A tally may list 0 or 21, which can't happen, so long as it counts none."""
        if not self._counts or values.whole(cells[column]) in (None, *self._possible):
            return False
        return not any(values.count(cells[count]) != 0 for count in self._counts)

    def _compare_marks(self, number: int, cells: list[str], column: int) -> None:
        marks, written = values.count(cells[column]), values.count(cells[self._counts[0]])
        if marks and marks != written:
            self._rolls.mismatches.append(
                f"{self._table.line(number)} has {counted(marks, 'tally mark')}, but a count of"
                f" {written}, which was used."
            )

    def _face(self, number: int, column: int, text: str) -> int:
        face = values.whole(text)
        if face is None or not 1 <= face <= 6:
            raise self._bad(number, column, text, "face", 1, 6)
        return face

    def _result(self, number: int, column: int, text: str) -> int:
        result = values.whole(text)
        if result is None or result not in self._possible:
            raise self._bad(
                number, column, text, "result", min(self._possible), max(self._possible)
            )
        return result

    def _times(self, number: int, column: int, cells: list[str]) -> int:
        text = cells[column]
        if values.may_be_thousands(text):
            cause = f"{quote(text)} could be thousands or a decimal. Write plain digits"
            raise self._fault(number, column, cause)
        times = values.count(text)
        if times is None or times > MAX_ROLLS:
            raise self._bad(number, column, text, "count", 0, MAX_ROLLS)
        return times

    def _bad(self, number: int, column: int, text: str, what: str, least: int, most: int) -> Doubt:
        if text == UNCALCULATED:
            cause = "the formula was never calculated. Open the file in a spreadsheet, and save it"
        elif text:
            cause = f"{quote(text)} is not a {what} from {least} to {most:,}"
        else:
            cause = f"the {what} is missing"
        return self._fault(number, column, cause)

    def _fault(self, number: int, column: int, cause: str) -> Doubt:
        return Doubt(f"{self._table.line(number)}, {self._table.title(column)}: {cause}.")


def check_quotes(rows: list[Row]) -> None:
    for number, cells in rows:
        if "\n" in "".join(cells) and any(re.search(r"\n.*[,;\t]\s*\d", cell) for cell in cells):
            raise Doubt(f"Row {number} has a cell of several rows. Is a quote unclosed?")
