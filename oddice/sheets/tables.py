"""Where a sheet's tables lie: side by side or one under another, each under its headings."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise, zip_longest
from typing import TypeAlias

from oddice.sheets.cells import line_name
from oddice.sheets.files.grids import MAX_COLUMNS, Grid
from oddice.sheets.headings import KEYS, Hint, hint, is_extreme, is_summary, words
from oddice.sheets.values import Kind, is_data, kind, whole

Row: TypeAlias = tuple[int, list[str]]
"""A row's number in the sheet, and its cells."""

_HEADS = (*KEYS, Hint.DIE, Hint.DICE, Hint.COUNT)


@dataclass
class Table:
    """`places` are the sheet's columns that it covers, or in a turned table the sheet's rows."""

    places: Sequence[int]
    header: list[str] = field(default_factory=list)
    header_row: int = 0
    rows: list[Row] = field(default_factory=list)
    titles: list[Row] = field(default_factory=list)
    turned: bool = False

    def heading(self, column: int) -> str:
        return self.header[column] if column < len(self.header) else ""

    def line(self, number: int) -> str:
        return line_name(number - 1, self.turned)


def find_tables(grid: Grid) -> list[Table]:
    tables = []
    for places in _side_by_side(grid):
        # Most rows are one table's, and a copy of each would add a sixth to the memory.
        start, stop = places.start, places.stop
        parts = (row[start:stop] if start or len(row) > stop else row for row in grid)
        rows = [(number, cells) for number, cells in enumerate(parts, 1) if any(cells)]
        tables += stacked(rows, places)
    return tables


def _side_by_side(grid: Grid) -> Iterator[range]:
    columns = list(zip_longest(*filter(None, grid), fillvalue=""))
    texts = [set(column) - {""} for column in columns]
    has_data = [any(map(is_data, column)) for column in texts]
    repeats, start = _repeats(grid), 0
    for column in range(1, len(columns) if len(columns) <= MAX_COLUMNS else 0):
        if not any(has_data[start:column]) or not texts[column]:
            continue
        labels = not has_data[column] and _are_statistics(columns[column : column + 2])
        apart = not texts[column - 1] and _is_apart(columns[start:column], columns[column:])
        if labels or apart or column in repeats:
            yield range(start, column)
            start = column
    yield range(start, len(columns))


def _are_statistics(pair: Sequence[Sequence[str]]) -> bool:
    labels = [
        label for label, *value in zip(*pair, strict=True) if label and any(map(is_data, value))
    ]
    known = [label for label in labels if is_summary(label) or is_extreme(label)]
    return any(map(is_summary, known)) and 2 * len(known) >= len(labels)


def _is_apart(left: Sequence[Sequence[str]], right: Sequence[Sequence[str]]) -> bool:
    """An empty column may only be a margin, between columns of one table."""
    right = next(list(group) for _, group in groupby(right, any))
    on_left, on_right = (
        [any(map(is_data, row)) for row in zip(*side, strict=True)] for side in (left, right)
    )
    if len(right) == 1 or not any(on_right):
        return False
    hints = {hint(next(filter(None, column))) for column in right}
    return on_left != on_right or (Hint.COUNT in hints and not hints.isdisjoint(KEYS))


def _repeats(grid: Grid) -> list[int]:
    """Where headings such as Result, Count, Result, Count begin again."""
    for row in grid[:10]:
        filled = [(column, words(cell)) for column, cell in enumerate(row) if cell]
        names = [name for _, name in filled]
        if names and names[0] in names[2:] and not any(map(is_data, row)):
            step = names.index(names[0], 1)
            if step > 1 and names == names[:step] * (len(names) // step):
                return [column for column, _ in filled[step::step]]
    return []


def stacked(rows: list[Row], places: Sequence[int], turned: bool = False) -> list[Table]:
    """A new table begins at each new row of headings."""
    tables: list[Table] = []
    waiting: list[Row] = []
    for row in rows:
        number, cells = row
        if not any(map(is_data, cells)):
            waiting.append(row)
            continue
        last = tables[-1] if tables else None
        header = _worded_header(waiting, row, last) if waiting else None
        follows_on = last and last.rows and last.rows[-1][0] == number - 1
        if (not follows_on or len(cells) > 6) and _is_numbered_header(row, header, last):
            tables.append(Table(places, _under(waiting, row), number, [], waiting, turned))
        elif header:
            above = [line for line in waiting if line[0] < header[0]]
            below = [line for line in waiting if line[0] > header[0]]
            headings = _under(above, header)
            tables.append(Table(places, headings, header[0], [*below, row], above, turned))
        elif last and (follows_on or not _holds_details(last)):
            last.rows += waiting
            last.rows.append(row)
        else:
            tables.append(Table(places, [], 0, [row], waiting, turned))
        waiting = []
    if tables:
        tables[-1].rows += waiting
    elif waiting:
        tables.append(Table(places, waiting[0][1], waiting[0][0], waiting[1:], [], turned))
    return tables


def _holds_details(table: Table) -> bool:
    """Only lines such as "Year, 8"."""
    labels = (next(filter(None, cells)) for _, cells in table.rows)
    return 0 < len(table.rows) <= 5 and all(hint(label) is Hint.DETAIL for label in labels)


def _worded_header(waiting: list[Row], first: Row, last: Table | None) -> Row | None:
    number, data = first

    def cover(row: Row) -> int:
        pairs = zip(row[1], data, strict=False)
        return sum(kind(cell) is Kind.TEXT and is_data(below) for cell, below in pairs)

    def is_hinted(row: Row) -> bool:
        return any(hint(cell) in _HEADS and len(cell) < 60 for cell in row[1])

    def worth(row: Row) -> tuple[int, bool, bool, int]:
        is_near = waiting[-1][0] - row[0] == len(waiting) - 1 - position[row[0]]
        return cover(row), is_near, is_hinted(row), row[0]

    position = {number: at for at, (number, _) in enumerate(waiting)}
    best = max(waiting, key=worth)
    is_wide = sum(map(is_data, data)) > 1
    if not cover(best) or (is_wide and sum(map(bool, best[1])) == 1 and not is_hinted(best)):
        return None
    is_set_off = best[0] < number - 1 and best is waiting[-1]
    if is_set_off and 3 * cover(best) < sum(map(is_data, data)) and not last:
        return None
    if not last:
        return best
    if list(map(words, best[1])) == list(map(words, last.header)):
        return None
    after_a_gap = not last.rows or best[0] > last.rows[-1][0] + 1
    after_a_title = not last.header and len(last.rows) <= 5
    return best if after_a_gap or after_a_title or is_hinted(best) else None


def _is_numbered_header(row: Row, above: Row | None, last: Table | None) -> bool:
    """Such as Name, 1, 2, 3 or Result, 11, 12, 13. A roll of 1 2 3 4 5 is not one."""
    number, cells = row
    run = {column: value for column, cell in enumerate(cells) if (value := whole(cell)) is not None}
    steps = {after - before for before, after in pairwise(run.values())}
    is_in_order = len(run) > 5 and (min(steps) > 0 or max(steps) < 0) and max(run.values()) <= 21
    if len(run) < 3 or not (steps == {1} or is_in_order):
        return False
    over = above[1] if above else last.header if last else []
    if sum(kind(over[column]) is Kind.TEXT for column in run if column < len(over)) > 1:
        return False
    is_labelled = any(hint(cell) is not Hint.NONE for cell in cells[: min(run)])
    if last and not above and (not last.rows or number == last.rows[-1][0] + 1):
        return steps == {1} and len(run) > 5 and hint(cells[0]) in KEYS
    return len(run) > 5 or is_labelled or bool(above and min(run) and not cells[0])


def _under(above: list[Row], header: Row) -> list[str]:
    """Headings in two rows: the upper one fills the gaps of the lower."""
    number, cells = header
    if not above or above[-1][0] != number - 1:
        return cells
    if len(merged := list(filter(None, above[-1][1]))) == 1:
        return [merged[0], *cells[1:]] if not cells[0] and hint(merged[0]) is Hint.FACE else cells
    return [lower or upper for lower, upper in zip_longest(cells, above[-1][1], fillvalue="")]
