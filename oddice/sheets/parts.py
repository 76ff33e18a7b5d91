"""Each table of a sheet, read by itself."""

from __future__ import annotations

from dataclasses import dataclass, field

from oddice.base.messages import tr
from oddice.sheets.choices import Choices, Doubt, NoRolls, Role
from oddice.sheets.columns import Layout, shapes
from oddice.sheets.files.grids import Sheet
from oddice.sheets.headings import Hint, hint, is_summary, words
from oddice.sheets.roles import infer
from oddice.sheets.rolls import ClassRolls
from oddice.sheets.rows import Reader, check_quotes
from oddice.sheets.summaries import set_aside
from oddice.sheets.tables import Table, find_tables
from oddice.sheets.tidying import (
    count_crosses,
    faces_in_digits,
    gather_spilt_dice,
    lift_numbers,
    results_in_digits,
    split_at_spaces,
    take_examples,
)
from oddice.sheets.turning import runs_across, turn
from oddice.sheets.values import is_data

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
    examples = take_examples(table)
    results_in_digits(table)
    count_crosses(table)
    lift_numbers(table)
    gather_spilt_dice(table)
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
