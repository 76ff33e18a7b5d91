"""Each table of a sheet, as a selection of its own."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from oddice.base.messages import tr, trn
from oddice.sheets import values
from oddice.sheets.cells import headed, line_name
from oddice.sheets.choices import Choices, Doubt, NoRolls, Role
from oddice.sheets.columns import NUMBERS, Layout, shapes
from oddice.sheets.counting import count
from oddice.sheets.files.grids import Sheet
from oddice.sheets.headings import Hint, hint, is_summary, words
from oddice.sheets.roles import infer
from oddice.sheets.selection import Area, Selection, Use
from oddice.sheets.summaries import set_aside
from oddice.sheets.tables import Row, Table, find_tables
from oddice.sheets.tidying import faces_in_digits, take_examples, tidy
from oddice.sheets.turning import turned
from oddice.sheets.values import Kind, is_data, kind

MAX_TABLES = 500
_ABOUT_THE_CLASS = (Hint.DETAIL, Hint.NAME, Hint.SETTING, Hint.ROLL, Hint.DICE)
_NAME_ORDER = {Hint.FIRST_NAME: 0, Hint.SURNAME: 2}


def read_sheet(sheets: Sequence[Sheet], index: int, choices: Choices) -> list[Part]:
    found = find_tables(faces_in_digits(sheets[index].grid))
    if len(found) > MAX_TABLES:
        raise NoRolls(
            tr("A sheet has more than {most} tables, which is the limit.", most=MAX_TABLES)
        )
    tables: list[Table] = []
    for table in found:
        _check_quotes(table.rows)
        if tables and table.places == tables[-1].places and _is_preamble(tables[-1]):
            before = tables.pop()
            header = [(before.header_row, before.header)] if before.header else []
            table.titles = before.titles + header + before.rows + table.titles
        tables.append(table)
    return [Part(sheets, index, t, choices) for each in tables for t in turned(each, choices)]


def _check_quotes(rows: list[Row]) -> None:
    for number, cells in rows:
        if "\n" in "".join(cells) and any(re.search(r"\n.*[,;\t]\s*\d", cell) for cell in cells):
            raise NoRolls(
                tr("Row {row} has a cell of several rows. Is a quote unclosed?", row=str(number))
            )


def _is_preamble(table: Table) -> bool:
    """A few lines such as "Year, 7" above the headings."""
    labels = [next(filter(None, cells)) for _, cells in table.rows]
    if len(labels) > 5 or any(sum(map(is_data, cells)) > 2 for _, cells in table.rows):
        return False
    return not table.header or all(map(_is_about_the_class, labels))


def _is_about_the_class(label: str) -> bool:
    """ "Class" labels a detail, but "Group A" may label a roll."""
    if hint(label) is Hint.GROUP:
        return " " not in words(label)
    return hint(label) in _ABOUT_THE_CLASS


class Part:
    """`no_rolls` says why it is a table of something else. `warnings` may mean lost rolls."""

    def __init__(self, sheets: Sequence[Sheet], sheet: int, table: Table, choices: Choices) -> None:
        self._sheets, self.sheet, self.no_rolls = sheets, sheet, ""
        self.notes, self.warnings, self.mismatches = list[str](), list[str](), list[str]()
        examples = take_examples(table)
        self.first_line = table.header_row or table.rows[0][0]
        tidy(table)
        summaries = set_aside(table)
        self.layout = Layout(sheets[sheet].name, table, shapes(table), choices)
        try:
            infer(self.layout)
        except NoRolls as error:
            self.no_rolls = error.args[0]
            return
        self._check_titles()
        self.notes += [self._left_out(*row) for row in examples]
        self._note_unread()
        self._select(summaries)
        if not (self.counted.rolls.total or self.counted.bad or self.counted.problem):
            self.no_rolls = tr("This holds 0 rolls.")

    @property
    def is_tally(self) -> bool:
        return bool(self.layout.having(Role.COUNT))

    @property
    def doubt(self) -> Doubt | None:
        return self.layout.doubts[0] if self.layout.doubts else None

    def _of_rows(self, numbers: Iterable[int]) -> Selection:
        layout, table = self.layout, self.layout.table
        main = Use.VALUE if self.is_tally else Use.ROLL
        uses = dict.fromkeys(NUMBERS, main) | {Role.COUNT: Use.COUNT, Role.NAME: Use.NAME}
        if layout.having(Role.DIE, Role.DICE):
            uses[Role.RESULT] = Use.CHECK
            del uses[Role.FACE]
        used = sorted(layout.having(*uses), key=lambda shape: _NAME_ORDER.get(shape.hint, 1))
        area = Area(
            self.sheet,
            table.turned,
            frozenset(dict.fromkeys(number - 1 for number in numbers)),
            tuple((table.places[shape.index], uses[layout.roles[shape]]) for shape in used),
            table.header_row - 1 if table.header_row else None,
        )
        return Selection(layout.rolled, (area,))

    def _select(self, summaries: list[Row]) -> None:
        table = self.layout.table
        skipped = set()
        indexes = [shape.index for shape in self.layout.having(Role.IGNORE) if shape.is_index]
        for number, cells in table.rows if indexes else ():
            is_labelled = any(kind(cells[i]) is Kind.TEXT for i in indexes if i < len(cells))
            if is_labelled and any(map(is_data, cells)):
                self.warnings.append(self._left_out(number, cells))
                skipped.add(number)
        self.selection = self._of_rows(n for n, _ in table.rows if n not in skipped)
        self.counted = count(self._sheets, self.selection)
        [area] = self.selection.areas
        bad = {area.place(cell.row, cell.column)[0] + 1 for cell in self.counted.bad}
        if excused := {n for n, cells in table.rows if n in bad and self._is_no_roll(n, cells)}:
            skipped |= excused
            self.selection = self._of_rows(n for n, _ in table.rows if n not in skipped)
            self.counted = count(self._sheets, self.selection)
        for number, cells in summaries:
            self._summary(number, cells)
        self._compare_marks()

    def _is_no_roll(self, number: int, cells: list[str]) -> bool:
        """Whether a row with a bad cell is something else, which is then noted."""
        table, filled = self.layout.table, list(filter(None, cells))
        is_alone = len(filled) == 1 and len(self.layout.having(*NUMBERS)) > 1
        repeats = list(map(words, filled)) == list(map(words, filter(None, table.header)))
        if repeats or any(kind(cell) is Kind.TEXT and is_summary(cell) for cell in filled):
            self._summary(number, cells)
        elif not any(map(is_data, filled)) and (is_alone or len(" ".join(filled).split()) > 2):
            self.warnings.append(self._left_out(number, cells))
        else:
            return False
        return True

    def _left_out(self, number: int, cells: list[str], is_title: bool = False) -> str:
        line = line_name(number - 1, self.layout.table.turned and not is_title)
        # Translators: {line} is such as 'Row 2 ("Total")' or "Column B".
        return tr("{line} was left out.", line=headed(line, next(filter(None, cells))))

    def _summary(self, number: int, cells: list[str]) -> None:
        table = self.layout.table
        line = table.line(number)
        self.notes.append(self._left_out(number, cells))
        is_total = any({"total", "totaux", "totales"} & set(words(cell).split()) for cell in cells)
        for shape in self.layout.having(Role.COUNT) if is_total else []:
            written = values.whole(cells[shape.index]) if shape.index < len(cells) else None
            if number > table.rows[-1][0] and written not in (None, sum(shape.counts)):
                self.mismatches.append(
                    tr(
                        "{line} gives a total of {written}, but the counts before it make {total}.",
                        line=line,
                        written=str(written),
                        total=str(sum(shape.counts)),
                    )
                )

    def _compare_marks(self) -> None:
        if not (marks := self.layout.marks):
            return
        table, [digits, *_] = self.layout.table, self.layout.having(Role.COUNT)
        numbers = (number for number, cells in table.rows if any(map(is_data, cells)))
        self.mismatches += [
            trn(
                "{line} has {n} tally mark, but a count of {written}, which was used.",
                "{line} has {n} tally marks, but a count of {written}, which was used.",
                drawn,
                line=table.line(number),
                written=str(written),
            )
            for number, drawn, written in zip(numbers, marks.counts, digits.counts, strict=True)
            if drawn and drawn != written
        ]

    def _check_titles(self) -> None:
        table = self.layout.table
        if table.turned and len(table.header) == 1 and hint(table.header[0]) is Hint.NONE:
            # It may be a long row's label, or its first roll mistyped.
            self.warnings.append(self._left_out(table.header_row, table.header))
        for number, cells in table.titles:
            label = next(filter(None, cells))
            is_known = _is_about_the_class(label) or is_summary(label) or table.turned
            may_be_a_roll = not is_known and any(map(is_data, cells))
            if may_be_a_roll and count(self._sheets, self._of_rows([number])).rolls.records:
                words = tr(
                    "Row {row} looks like a roll, but is above the headings.", row=str(number)
                )
                self.layout.doubt(words)
            self.notes.append(self._left_out(number, cells, is_title=True))

    def _note_unread(self) -> None:
        layout, header = self.layout, self.layout.table.header
        read = [shape.index for shape in layout.having(*NUMBERS)]
        for shape in layout.unread:
            is_stray = header and shape.index >= len(header) and not layout.given
            if is_stray and shape.kind is Kind.WHOLE and shape.index - 1 in read:
                words = tr("The numbers in {place} have no heading.", place=layout.title(shape))
                layout.doubt(words, layout.option(ignore=[shape]))
            is_harmless = shape.hint is Hint.GROUP and not self.is_tally
            (self.notes if is_harmless else self.warnings).append(
                tr("The numbers in {place} were not read.", place=layout.title(shape))
            )
