"""Each table of a sheet, read by itself."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from oddice.base.messages import tr
from oddice.inverted.rules import DICE
from oddice.sheets.aligned import split_at_spaces
from oddice.sheets.choices import Choices, Role
from oddice.sheets.columns import shapes
from oddice.sheets.doubts import Doubt, NoRolls
from oddice.sheets.files.grids import Sheet
from oddice.sheets.headings import Hint, hint, is_example, is_summary, words
from oddice.sheets.inference import infer
from oddice.sheets.layout import Layout
from oddice.sheets.reading import Reader, check_quotes
from oddice.sheets.records import ClassRolls
from oddice.sheets.sheet_tables import Table, find_tables
from oddice.sheets.spelling import count_crosses, faces_in_digits, results_in_digits
from oddice.sheets.summaries import set_aside
from oddice.sheets.turning import runs_across, turn
from oddice.sheets.values import is_data, whole

MAX_TABLES = 500
_ABOUT_THE_CLASS = (Hint.DETAIL, Hint.NAME, Hint.SETTING, Hint.ROLL, Hint.DICE)


@dataclass(eq=False)
class Part:
    """It has no rolls if it has a doubt."""

    layout: Layout
    rolls: ClassRolls = field(default_factory=ClassRolls)
    doubt: Doubt | None = None

    @property
    def is_tally(self) -> bool:
        return bool(self.layout.having(Role.COUNT))

    @property
    def has_no_rolls(self) -> bool:
        return isinstance(self.doubt, NoRolls)


def read_sheet(sheet: Sheet, choices: Choices) -> list[Part]:
    grid = sheet.grid if sheet.name else split_at_spaces(sheet.grid)
    found = find_tables(faces_in_digits(grid))
    if len(found) > MAX_TABLES:
        raise Doubt(tr("A sheet has more than {most} tables, which is the limit.", most=MAX_TABLES))
    tables: list[Table] = []
    for table in found:
        check_quotes(table.rows)
        if tables and table.places == tables[-1].places and _is_preamble(tables[-1]):
            before = tables.pop()
            header = [(before.header_row, before.header)] if before.header else []
            table.titles = before.titles + header + before.rows + table.titles
        tables.append(table)
    parts = []
    for table in tables:
        across = runs_across(table) if choices.turned is None else choices.turned
        parts += [_read(sheet.name, t, choices) for t in (turn(table) if across else [table])]
    return parts


def _is_preamble(table: Table) -> bool:
    """A few lines such as "Year, 7" above the headings."""
    labels = [next(filter(None, cells)) for _, cells in table.rows]
    if table.turned or len(labels) > 5 or any(sum(map(is_data, c)) > 2 for _, c in table.rows):
        return False
    return not table.header or all(map(_is_about_the_class, labels))


def _is_about_the_class(label: str) -> bool:
    """ "Class" labels a detail, but "Group A" may label a roll."""
    if hint(label) is Hint.GROUP:
        return " " not in words(label)
    return hint(label) in _ABOUT_THE_CLASS


def _read(sheet: str, table: Table, choices: Choices) -> Part:
    examples = _take_examples(table)
    results_in_digits(table)
    count_crosses(table)
    _lift_numbers(table)
    _gather_spilt_dice(table)
    summaries = set_aside(table)
    part = Part(Layout(sheet, table, shapes(table), choices))
    try:
        infer(part.layout)
        rolls = Reader(part.layout).read(summaries)
        rolls.notes[:0] = _titles(part.layout) + examples
        if not any(record.times for record in rolls.records):
            raise NoRolls(tr("This holds 0 rolls."))
        part.rolls = rolls
    except Doubt as doubt:
        part.doubt = doubt
    if not table.rows:
        table.rows = summaries
    return part


def _take_examples(table: Table) -> list[str]:
    """Rows that show how to fill the sheet in, or hold guesses. A nickname would recur."""
    labels = {number: next(filter(None, cells)) for number, cells in table.rows}
    once = [label for label, times in Counter(labels.values()).items() if times == 1]
    once = once[:3] + once[3:][-5:]
    found = {label for label in once if is_example(label) or hint(label) is Hint.GUESS}
    numbers = [number for number, label in labels.items() if label in found]
    if len(numbers) == len(table.rows):
        return []
    table.rows = [row for row in table.rows if labels[row[0]] not in found]
    return [
        tr("{line} is an example or a guess, and was left out.", line=table.line(n))
        for n in numbers
    ]


def _lift_numbers(table: Table) -> None:
    """A first row of 1, 2, 3 is the headings, unless it could be a roll like those below it."""
    if table.header or len(table.rows) < 2:
        return
    first, *below = ([n for n in map(whole, cells) if n] for _, cells in table.rows[:20])
    labels = [cells[0] for _, cells in table.rows[:20] if not is_data(cells[0])]
    stands_out = (
        bool(labels) and labels.count(labels[0]) == 1 and 2 * len(set(labels)) < len(labels)
    )
    is_run = len(first) > 2 and first == list(range(1, len(first) + 1))
    if is_run and (stands_out or any(number > 6 for row in below for number in row)):
        table.header_row, table.header = table.rows.pop(0)


def _gather_spilt_dice(table: Table) -> None:
    """2,3,5,5,6 without quotes, under a last heading such as "Dice", fills five cells."""
    last = len(table.header) - 1
    if last < 0 or hint(table.header[last]) not in (Hint.DICE, Hint.ROLL):
        return
    spilt = [cells[last:] for _, cells in table.rows if len(cells) > last + 1]
    fits = sum(len(c) == DICE and all(1 <= (whole(f) or 0) <= 6 for f in c) for c in spilt)
    if 2 * fits > len(spilt):
        table.rows = [(n, [*cells[:last], " ".join(cells[last:])]) for n, cells in table.rows]
        table.rows = [(n, cells) for n, cells in table.rows if any(cells)]


def _titles(layout: Layout) -> list[str]:
    table, notes = layout.table, []
    for number, cells in table.titles:
        label = next(filter(None, cells))
        is_known = _is_about_the_class(label) or is_summary(label)
        may_be_a_roll = not table.turned and not is_known and any(map(is_data, cells))
        if may_be_a_roll and Reader(layout).is_a_roll(number, cells):
            raise Doubt(
                tr(
                    "Row {row} looks like a roll, but the headings come later, in row {later}.",
                    row=str(number),
                    later=str(table.header_row),
                )
            )
        notes.append(tr("Row {row} is a title, and was left out.", row=str(number)))
    return notes
