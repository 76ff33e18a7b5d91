"""A table's rolls, read row by row once its columns have their roles."""

import re
from collections.abc import Collection
from functools import lru_cache

from oddice.base.errors import quote
from oddice.base.messages import tr, trn
from oddice.inverted.rules import DICE
from oddice.inverted.scoring import score
from oddice.sheets import values
from oddice.sheets.choices import Doubt, Role
from oddice.sheets.columns import NUMBERS, Layout
from oddice.sheets.files.grids import UNCALCULATED
from oddice.sheets.headings import Hint, is_summary, words
from oddice.sheets.name_columns import Names
from oddice.sheets.rolls import MAX_ROLLS, NO_RESULT, ClassRolls, Record
from oddice.sheets.tables import Row
from oddice.sheets.values import Kind, is_data, kind, may_be_thousands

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
                    # Translators: {cell} is such as "Row 2, column B".
                    tr(
                        "{cell}: {text} has no heading above it.",
                        cell=table.cell(number, shape.index),
                        text=quote(cells[shape.index]),
                    ),
                    [layout.answer(tr("Leave that column out"), ignore=[shape])],
                )
            note = tr("The numbers in {place} were not read.", place=layout.title(shape))
            if shape.hint is Hint.GROUP and not self._counts:
                self._rolls.notes.append(note)
            else:
                self._rolls.warn(note)

    def _row(self, number: int, cells: list[str]) -> None:
        rolls, line = self._rolls, self._table.line
        for column in self._indexes:
            if kind(cells[column]) is Kind.TEXT and any(map(is_data, cells)):
                rolls.warn(
                    tr(
                        "{line} is labelled {text}, and was left out.",
                        line=line(number),
                        text=quote(cells[column]),
                    )
                )
                return
        name = self._names.of_row(cells)
        try:
            records = self._records(number, cells, name)
        except Doubt:
            if list(map(words, filter(None, cells))) == list(
                map(words, filter(None, self._table.header))
            ):
                rolls.notes.append(
                    tr("{line} repeats the headings, and was left out.", line=line(number))
                )
            elif any(kind(cell) is Kind.TEXT and is_summary(cell) for cell in cells):
                self._summary(number, cells)
            elif self._is_a_remark(cells):
                rolls.warn(tr("{line} is a remark, and was left out.", line=line(number)))
            else:
                raise
            return
        rolls.records += records
        if not records and not (self._names.in_blocks and any(cells)):
            rolls.warn(tr("{line} has no roll, and was left out.", line=line(number)))

    def _is_a_remark(self, cells: list[str]) -> bool:
        filled = list(filter(None, cells))
        if any(map(is_data, filled)):
            return False
        return len(" ".join(filled).split()) > 2 or (len(filled) == 1 and len(self._read) > 1)

    def _summary(self, number: int, cells: list[str]) -> None:
        rolls, line = self._rolls, self._table.line(number)
        rolls.notes.append(
            tr("{line} holds totals or other statistics, and was left out.", line=line)
        )
        is_total = any({"total", "totaux", "totales"} & set(words(cell).split()) for cell in cells)
        for shape in self._layout.having(Role.COUNT) if is_total else []:
            written = values.whole(cells[shape.index]) if shape.index < len(cells) else None
            if number > self._table.rows[-1][0] and written not in (None, sum(shape.counts)):
                rolls.mismatches.append(
                    tr(
                        "{line} gives a total of {written}, but the counts before it make {total}.",
                        line=line,
                        written=str(written),
                        total=str(sum(shape.counts)),
                    )
                )

    def _records(self, number: int, cells: list[str], name: str) -> list[Record]:
        found = self._thrown(number, cells) or self._written(number, cells)
        if not self._counts:
            return [self._record(number, name, *roll) for roll in found]
        if not found and any(values.count(cells[column]) != 0 for column in self._counts):
            raise Doubt(_bad_result(self._table.cell(number, self._read[0]), "", self._possible))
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
                    raise Doubt(_bad_dice(self._table.cell(number, column), text, len(faces)))
                dice = tuple([self._face(number, column, face) for face in faces])
                rolls.append((column, dice, _score(dice)))
        for (_, dice, result), column in zip(rolls, self._results, strict=False):
            written = cells[column]
            if values.whole(written) != result and kind(written) not in (Kind.EMPTY, Kind.FORMULA):
                self._rolls.mismatches.append(
                    tr(
                        "{cell}: the result is written as {text}, but {dice} makes {result}, which"
                        " was used.",
                        cell=self._table.cell(number, column),
                        text=quote(written),
                        dice=" ".join(map(str, dice)),
                        result=result,
                    )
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
                trn(
                    "{line} has {n} tally mark, but a count of {written}, which was used.",
                    "{line} has {n} tally marks, but a count of {written}, which was used.",
                    marks,
                    line=self._table.line(number),
                    written=str(written),
                )
            )

    def _face(self, number: int, column: int, text: str) -> int:
        face = values.whole(text)
        if face is None or not 1 <= face <= 6:
            raise Doubt(_bad_face(self._table.cell(number, column), text))
        return face

    def _result(self, number: int, column: int, text: str) -> int:
        result = values.whole(text)
        if result is None or result not in self._possible:
            raise Doubt(_bad_result(self._table.cell(number, column), text, self._possible))
        return result

    def _times(self, number: int, column: int, cells: list[str]) -> int:
        text = cells[column]
        times = values.count(text)
        if times is None or times > MAX_ROLLS:
            raise Doubt(_bad_count(self._table.cell(number, column), text))
        return times


def check_quotes(rows: list[Row]) -> None:
    for number, cells in rows:
        if "\n" in "".join(cells) and any(re.search(r"\n.*[,;\t]\s*\d", cell) for cell in cells):
            raise Doubt(
                tr("Row {row} has a cell of several rows. Is a quote unclosed?", row=str(number))
            )


def _bad_face(cell: str, text: str) -> str:
    """`cell` says where the text is, as in "Row 2, column B"."""
    if text == UNCALCULATED:
        return _uncalculated(cell)
    if not text:
        return tr("{cell}: the face is missing.", cell=cell)
    return tr("{cell}: {text} is not a face from 1 to 6.", cell=cell, text=quote(text))


def _bad_result(cell: str, text: str, possible: Collection[int]) -> str:
    if text == UNCALCULATED:
        return _uncalculated(cell)
    if not text:
        return tr("{cell}: the result is missing.", cell=cell)
    return tr(
        "{cell}: {text} is not a result from {least} to {most}.",
        cell=cell,
        text=quote(text),
        least=min(possible),
        most=max(possible),
    )


def _bad_count(cell: str, text: str) -> str:
    if text == UNCALCULATED:
        return _uncalculated(cell)
    if may_be_thousands(text):
        return tr(
            "{cell}: {text} could be thousands or a decimal. Write plain digits.",
            cell=cell,
            text=quote(text),
        )
    return tr(
        "{cell}: {text} is not a count from 0 to {most}.",
        cell=cell,
        text=quote(text),
        most=MAX_ROLLS,
    )


def _bad_dice(cell: str, text: str, found: int) -> str:
    return trn(
        "{cell}: {text} is {n} die, not five.",
        "{cell}: {text} is {n} dice, not five.",
        found,
        cell=cell,
        text=quote(text),
    )


def _uncalculated(cell: str) -> str:
    return tr(
        "{cell}: the formula was never calculated. Open the file in a spreadsheet, and save it.",
        cell=cell,
    )
