"""Tables that run across the sheet are turned, so that the rest of the reader looks only down."""

from itertools import pairwise, zip_longest

from oddice.base.messages import tr
from oddice.inverted.rules import DICE
from oddice.sheets.choices import Choices, NoRolls, Role
from oddice.sheets.evidence import likelier
from oddice.sheets.files.grids import MAX_COLUMNS
from oddice.sheets.headings import KEYS, Hint, hint, is_summary
from oddice.sheets.tables import Table, stacked
from oddice.sheets.values import Kind, is_data, kind, whole


def turned(table: Table, choices: Choices) -> list[Table]:
    """Itself, if it runs down."""
    across = _runs_across(table, choices) if choices.turned is None else choices.turned
    return _turn(table) if across or len(table.places) > MAX_COLUMNS else [table]


def _runs_across(table: Table, choices: Choices) -> bool:
    if not table.rows or len(table.rows) >= MAX_COLUMNS:
        return False
    labels = [hint(_label(cells)) for _, cells in table.rows]
    if labels.count(Hint.DIE) > 1:
        return True
    keys = {c: key for c, cell in enumerate(table.header) if (key := whole(cell)) is not None}
    if len(keys) < 3:
        return _has_headings_down(table, labels)
    if hint(_label(table.header)) in KEYS or {Hint.COUNT, Hint.GUESS, *KEYS} & set(labels):
        return True
    if labels[0] is Hint.TOTAL or any(b != a + 1 for a, b in pairwise(keys.values())):
        return True
    rows = [
        [cells[column] if column < len(cells) else "" for column in keys]
        for _, cells in table.rows
        if not is_summary(_label(cells))
    ]
    numbers = list(keys.values())
    if len(keys) <= DICE:
        return False
    of_all, of_first = (likelier(choices, numbers, some) for some in (rows, rows[:1]))
    return of_all is not Role.RESULT or of_first is Role.COUNT


def _has_headings_down(table: Table, labels: list[Hint]) -> bool:
    if not any(sum(map(is_data, cells)) > 1 for _, cells in table.rows):
        return False
    if not table.header:
        return any(label in (*KEYS, Hint.DICE, Hint.COUNT) for label in labels)
    return hint(table.heading(0)) is Hint.NAME and labels[0] in (*KEYS, Hint.DICE)


def _label(cells: list[str]) -> str:
    first = next(filter(None, cells), "")
    return first if kind(first) is Kind.TEXT else ""


def _turn(table: Table) -> list[Table]:
    if len(table.rows) > MAX_COLUMNS:
        raise NoRolls(tr("A table of more than {most} rows can't be turned.", most=MAX_COLUMNS))
    rows = [(number, cells) for number, cells in table.rows if any(map(is_data, cells))]
    titles = table.titles + [row for row in table.rows if row not in rows]
    if table.header:
        header = list(table.header)
        if any(map(is_data, header)):
            # "Name" in the corner heads the labels below it, not the numbers beside it.
            header = ["" if hint(cell) in (Hint.NAME, Hint.GROUP) else cell for cell in header]
        rows.insert(0, (table.header_row, header))
    columns = zip_longest(*(cells for _, cells in rows), fillvalue="")
    lines = [
        (place + 1, list(cells))
        for place, cells in zip(table.places, columns, strict=False)
        if any(cells)
    ]
    places = [number - 1 for number, _ in rows]
    if len(lines) > 1 and not any(map(is_data, lines[0][1])) and any(map(is_data, lines[1][1])):
        tables = [Table(places, lines[0][1], lines[0][0], lines[1:], turned=True)]
    else:
        tables = stacked(lines, places, turned=True)
    for turned in tables[:1]:
        turned.titles = titles
    return tables
