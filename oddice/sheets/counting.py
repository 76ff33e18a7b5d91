"""The rolls in a selection of cells. Nothing here looks for a table or guesses at a layout."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import NamedTuple

from oddice.base.errors import quote
from oddice.base.messages import sentences, tr, trn
from oddice.sheets import values
from oddice.sheets.cells import cell_name, field_names, headed, line_name, text_at
from oddice.sheets.files.grids import UNCALCULATED, Sheet
from oddice.sheets.headings import labelled_value, may_be_a_name
from oddice.sheets.rolls import MAX_ROLLS, NO_RESULT, ClassRolls, Record
from oddice.sheets.selection import END, Area, Selection, Use
from oddice.sheets.values import Kind, kind

_Cells = dict[int, str]
"""A line's texts by field, without those that are left out."""
_Span = tuple[Collection[int], Collection[int]]
"""Lines and fields."""
_Roll = tuple[int, tuple[int, ...], int]
"""Its first field, its dice if they are written, and its sum or result."""


class Bad(NamedTuple):
    sheet: int
    row: int
    column: int
    say: Callable[[], str]
    """Wording each of 200,000 cells would take longer than reading them."""

    @property
    def words(self) -> str:
        return self.say()


@dataclass
class Counted:
    """`bad` cells are not among the `rolls`. A `problem` is one of the selection as a whole."""

    rolls: ClassRolls
    bad: list[Bad]
    _readers: list[_Reader]
    problem: str = ""

    def at(self, sheet: int, row: int, column: int) -> Use | Bad | None:
        """What a cell was counted as."""
        found = (each.at(row, column) for each in self._readers if each.area.sheet == sheet)
        return next(filter(None, found), None)


def count(sheets: Sequence[Sheet], selection: Selection) -> Counted:
    counted, spellings = Counted(ClassRolls(rolled=selection.rolled), [], []), dict[str, str]()
    for area in selection.areas:
        if area.sheet < len(sheets):
            reader = _Reader(sheets, selection, area, counted, spellings)
            reader.read()
            counted._readers.append(reader)
    counted.bad.sort(key=lambda bad: bad[:3])
    if (total := counted.rolls.total) > MAX_ROLLS:
        counted.problem = tr(
            "This holds {total} rolls. It needs 1 to {most}.", total=total, most=MAX_ROLLS
        )
    return counted


def on_sheet(sheets: Sequence[Sheet], sheet: int, words: str) -> str:
    if len(sheets) == 1:
        return words
    return sentences(tr("Sheet {name}.", name=quote(sheets[sheet].name)), words)


class _Reader:
    def __init__(
        self,
        sheets: Sequence[Sheet],
        selection: Selection,
        area: Area,
        counted: Counted,
        spellings: dict[str, str],
    ) -> None:
        self._sheets, self._grid, self._rolled = sheets, sheets[area.sheet].grid, selection.rolled
        self._counted, self._rolls, self._spellings = counted, counted.rolls, spellings
        self._possible = set(self._rolled.die if self._rolled.is_single else self._rolled.exact)
        self._marks: dict[tuple[int, int], Bad | None] = {}
        self._stand_ins: set[tuple[int, int]] = set()
        """The checks that are rolls, as their dice are missing or left out."""
        self._known: dict[tuple[str | None, ...], tuple[tuple[int, ...], int]] = {}
        self.area = area
        fields = area.fields(Use.ROLL, Use.VALUE)
        in_groups = self._rolled.values == "faces" and self._rolled.dice > 1
        self._is_packed = in_groups and all(map(self._holds_several, fields))
        self._size = 1 if self._is_packed else self._rolled.dice
        if in_groups and not self._is_packed and [use for _, use in area.uses] == [Use.ROLL]:
            # The dice of a lone row or column follow one another along it.
            uses = tuple((line, Use.ROLL) for line in sorted(area.lines))
            self.area = area = Area(area.sheet, not area.turned, frozenset(fields), uses)
        self._out: list[_Span] = [
            b.spans(area.turned) for b in selection.left_out if b.sheet == area.sheet
        ]
        self._out += filter(None, (self._shared(other.area) for other in counted._readers))
        gone = [span for lines, span in self._out if len(lines) > END]
        self._uses = {f: use for f, use in area.uses if not any(f in span for span in gone)}
        self._values = sorted(self._fields(Use.ROLL, Use.VALUE))
        self._dice = self._values if in_groups else []
        self._singly = [] if in_groups else self._values
        self._counts, self._checks = self._fields(Use.COUNT), self._fields(Use.CHECK)
        self._is_tally = bool(area.fields(Use.VALUE, Use.COUNT))
        texts = (self._text(line, field) for field in self._counts for line in area.lines)
        is_dot_plot = all(values.crosses(text) is not None for text in texts)
        self._count = values.crosses if is_dot_plot else values.count

    def _fields(self, *uses: Use) -> list[int]:
        return [field for field, use in self._uses.items() if use in uses]

    def _shared(self, other: Area) -> _Span | None:
        """The cells that an earlier table has counted."""
        area, counted = self.area, (Use.ROLL, Use.COUNT)
        spans = [other.lines, frozenset(other.fields(*counted))]
        lines, fields = spans if other.turned == area.turned else spans[::-1]
        shared = fields.intersection(area.fields(*counted))
        is_apart = other.sheet != area.sheet or not shared or lines.isdisjoint(area.lines)
        return None if is_apart else (lines, shared)

    def _text(self, line: int, field: int) -> str:
        return text_at(self._grid, *self.area.place(line, field))

    def _holds_several(self, field: int) -> bool:
        texts = filter(None, (self._text(line, field) for line in sorted(self.area.lines)))
        sides = self._rolled.sides
        several = [len(values.faces(text, sides)) > 1 for text in islice(texts, 50)]
        return 2 * sum(several) >= len(several)

    def _cells(self, line: int) -> _Cells:
        if self.area.turned:
            cells = {field: text_at(self._grid, field, line) for field in self._uses}
        else:
            row = self._grid[line] if line < len(self._grid) else []
            cells = {field: row[field] if field < len(row) else "" for field in self._uses}
        for lines, fields in self._out:
            if line in lines:
                cells = {field: text for field, text in cells.items() if field not in fields}
        return cells

    def at(self, row: int, column: int) -> Use | Bad | None:
        line, field = self.area.place(row, column)
        if line not in self.area.lines or field not in self._uses:
            return None
        if (line, field) in self._marks:
            return self._marks[line, field]
        if (line, field) in self._stand_ins:
            return Use.ROLL
        is_out = any(line in lines and field in fields for lines, fields in self._out)
        return None if is_out or kind(self._text(line, field)) is Kind.EMPTY else self._uses[field]

    def read(self) -> None:
        area, records = self.area, list[Record]()
        if len(self._dice) % self._size:
            self._counted.problem = self._said(
                trn(
                    "There is {n} die in {places}, but a roll is of {dice}.",
                    "There are {n} dice in {places}, but a roll is of {dice}.",
                    len(self._dice),
                    places=field_names(self._dice, area.turned),
                    dice=self._rolled.dice,
                )
            )
            self._uses = {}
            return
        lines = sorted(area.lines)
        names, in_blocks = self._names(lines)
        headings = self._names_in_headings()
        for line, name in zip(lines, names, strict=True):
            cells, marks = self._cells(line), len(self._marks)
            found = self._times(line, cells, self._line(line, cells))
            for field, dice, result, times in found:
                row = (field if area.turned else line) + 1
                records.append(Record(row, name or headings.get(field, ""), dice, result, times))
            is_untouched = len(cells) == len(self._uses) > 0 and marks == len(self._marks)
            if not found and is_untouched and not in_blocks and (self._values or self._checks):
                note = tr("{line} has no roll, and was left out.", line=self._line_name(line))
                self._rolls.warn(self._said(note))
        if area.turned and (self._is_packed or not self._dice):
            records.sort(key=lambda record: record.row)
        self._rolls.records += records

    def _line(self, line: int, cells: _Cells) -> list[_Roll]:
        rolls: list[_Roll] = []
        for start in range(0, len(self._dice), self._size):
            rolls += self._thrown(line, self._dice[start : start + self._size], cells)
        if self._checks and any(kind(cells.get(f, "?")) is not Kind.EMPTY for f in self._values):
            if not self._singly:
                self._compare(line, cells, rolls)
        elif self._checks:
            rolls += [roll for f in self._checks for roll in self._written(line, f, cells)]
            self._stand_ins.update((line, field) for field, _, _ in rolls)
        for field in self._singly:
            rolls += self._written(line, field, cells)
        return rolls

    def _thrown(self, line: int, fields: list[int], cells: _Cells) -> list[_Roll]:
        texts = tuple([cells.get(field) for field in fields])
        if texts not in self._known:
            if all(kind(text or "") is Kind.EMPTY for text in texts):
                return []
            written = [(field, cells[field]) for field in fields if field in cells]
            field, text = written[0]
            within = values.faces(text, self._rolled.sides)
            if len(within) == self._rolled.dice and not any(texts[1:]):
                written = [(field, face) for face in within]
            elif self._is_packed:
                self._refuse(line, field, text, "dice")
                return []
            faces = [self._face(line, field, text) for field, text in written]
            dice = tuple(filter(None, faces))
            if len(dice) < self._rolled.dice:
                self._drop(line, fields)
                return []
            self._known[texts] = dice, self._rolled.score(dice)
        return [(fields[0], *self._known[texts])]

    def _written(self, line: int, field: int, cells: _Cells) -> list[_Roll]:
        """The sums, results or single faces in a cell."""
        text, is_single = cells.get(field, ""), self._rolled.is_single
        if kind(text) is Kind.EMPTY:
            return []
        if self._is_tally:
            text = labelled_value(text) or text
            is_impossible = values.whole(text) not in (None, *self._possible)
            if is_impossible and all(self._count(cells.get(f, "")) == 0 for f in self._counts):
                return []
        rolls: list[_Roll] = []
        for each in values.several(text) if is_single or kind(text) is Kind.SEVERAL else [text]:
            if (number := values.whole(each)) is None or number not in self._possible:
                self._refuse(line, field, each, "face" if is_single else "score")
                return []
            rolls.append((field, (number,), NO_RESULT) if is_single else (field, (), number))
        return rolls

    def _times(
        self, line: int, cells: _Cells, rolls: list[_Roll]
    ) -> list[tuple[int, tuple[int, ...], int, int]]:
        """Each roll with how often it came."""
        if not self._is_tally:
            return [(*roll, 1) for roll in rolls]
        counts = {f: self._count(cells[f]) for f in self._counts if f in cells}
        if not rolls:
            is_blank = [kind(cells.get(f, "?")) is Kind.EMPTY for f in self._values]
            if is_blank and all(is_blank) and any(times != 0 for times in counts.values()):
                self._refuse(line, self._values[0], "", "score")
            self._drop(line, [field for field, times in counts.items() if times != 0])
            return []
        found = []
        for field, times in counts.items():
            if times is None or times > MAX_ROLLS:
                self._refuse(line, field, cells[field], "count")
            else:
                found += [(field, dice, result, times) for _, dice, result in rolls]
        return found

    def _compare(self, line: int, cells: _Cells, rolls: list[_Roll]) -> None:
        if not rolls:
            self._drop(line, self._checks)
        for (_, dice, result), check in zip(rolls, self._checks, strict=False):
            written = cells.get(check, "")
            if values.whole(written) != result and kind(written) not in (Kind.EMPTY, Kind.FORMULA):
                mismatch = tr(
                    "{cell}: the result is written as {text}, but {dice} makes {result}, which"
                    " was used.",
                    cell=self._cell_name(line, check),
                    text=quote(written),
                    dice=" ".join(map(str, dice)),
                    result=result,
                )
                self._rolls.mismatches.append(self._said(mismatch))

    def _face(self, line: int, field: int, text: str) -> int | None:
        if 1 <= (face := values.whole(text) or 0) <= self._rolled.sides:
            return face
        self._refuse(line, field, text, "face")
        return None

    def _drop(self, line: int, fields: list[int]) -> None:
        for each in fields:
            self._marks.setdefault((line, each), None)

    def _refuse(self, line: int, field: int, text: str, wanted: str) -> None:
        if not self._marks.get((line, field)):
            say = partial(self._cause, line, field, text, wanted)
            bad = Bad(self.area.sheet, *self.area.place(line, field), lambda: self._said(say()))
            self._marks[line, field] = bad
            self._counted.bad.append(bad)

    def _cause(self, line: int, field: int, text: str, wanted: str) -> str:
        rolled, quoted, cell = self._rolled, quote(text), self._cell_name(line, field)
        if text == UNCALCULATED:
            return tr(
                "{cell}: the formula was never calculated. Open the file in a spreadsheet, and"
                " save it.",
                cell=cell,
            )
        if wanted == "count" and values.may_be_thousands(text):
            return tr(
                "{cell}: {text} could be thousands or a decimal. Write plain digits.",
                cell=cell,
                text=quoted,
            )
        if wanted == "dice":
            return trn(
                "{cell}: {text} is {n} die, not {dice}.",
                "{cell}: {text} is {n} dice, not {dice}.",
                len(values.faces(text, rolled.sides)),
                cell=cell,
                text=quoted,
                dice=rolled.dice,
            )
        if not text and wanted == "face":
            return tr("{cell}: the face is missing.", cell=cell)
        if not text:
            return tr("{cell}: the result is missing.", cell=cell)
        if wanted == "count":
            return tr(
                "{cell}: {text} is not a count from 0 to {most}.",
                cell=cell,
                text=quoted,
                most=MAX_ROLLS,
            )
        if wanted == "face":
            return tr(
                "{cell}: {text} is not a face from 1 to {most}.",
                cell=cell,
                text=quoted,
                most=rolled.sides,
            )
        least, most = min(self._possible), max(self._possible)
        if rolled.is_inverted:
            return tr(
                "{cell}: {text} is not a result from {least} to {most}.",
                cell=cell,
                text=quoted,
                least=least,
                most=most,
            )
        return tr(
            "{cell}: {text} is not a sum from {least} to {most}.",
            cell=cell,
            text=quoted,
            least=least,
            most=most,
        )

    def _said(self, words: str) -> str:
        return on_sheet(self._sheets, self.area.sheet, words)

    def _line_name(self, line: int) -> str:
        return line_name(line, self.area.turned)

    def _cell_name(self, line: int, field: int) -> str:
        return headed(cell_name(*self.area.place(line, field)), self._heading(field))

    def _heading(self, field: int) -> str:
        return "" if self.area.heading is None else self._text(self.area.heading, field)

    def _names(self, lines: list[int]) -> tuple[list[str], bool]:
        """Each line's, and whether a name stands only once, over its block."""
        fields = self._fields(Use.NAME)
        if not fields:
            return [""] * len(lines), False
        texts = [" ".join([self._text(line, field) for field in fields]) for line in lines]
        tidy = {text: self._tidy(text) for text in dict.fromkeys(texts)}
        names = [tidy[text] for text in texts]
        written = Counter(names)
        blank = written.pop("", 0)
        in_blocks = blank >= written.total() > 0 and written.total() < 2 * len(written)
        for index in range(1, len(names)) if in_blocks else ():
            names[index] = names[index] or names[index - 1]
        return names, in_blocks

    def _names_in_headings(self) -> dict[int, str]:
        fields = self._counts or self._values or self._checks
        if len(fields) < 2 or (self._dice and not self._is_packed) or self._fields(Use.NAME):
            return {}
        headings = {field: self._heading(field) for field in fields}
        return {field: self._tidy(text) for field, text in headings.items() if may_be_a_name(text)}

    def _tidy(self, text: str) -> str:
        """Names that differ only in case or spacing are one."""
        unguarded = re.sub(r"^'(?=[-=+@(\d])", "", text)
        name = " ".join(unicodedata.normalize("NFC", unguarded).split())
        return self._spellings.setdefault(unicodedata.normalize("NFKC", name).casefold(), name)
