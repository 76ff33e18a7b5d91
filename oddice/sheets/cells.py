"""A file as cells, and what their places are called. Rows and columns are counted from 0."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from oddice.base.errors import quote
from oddice.base.messages import joined, tr, trc
from oddice.base.words import listed
from oddice.sheets.files.grids import TOP, Grid, Sheet
from oddice.sheets.files.opening import open_book
from oddice.sheets.values import is_data

_NAMED = re.compile(r"([^\d:=][^:=]{0,40}(?<!\d\d))[:=]\s*(\d\d?)")
_LINE = re.compile(r"([^\d,;]*?)((?:(?:^|\s+)\d+(?:\.\d+)?%?)+)")


def read_cells(data: bytes) -> list[Sheet]:
    return [
        sheet if sheet.name else replace(sheet, grid=_split_at_spaces(sheet.grid))
        for sheet in open_book(data)
    ]


def _split_at_spaces(grid: Grid) -> Grid:
    """For text whose columns are set apart by spaces, as `oddice rolls` prints them, or a colon."""
    top = [row for row in grid[:TOP] if row]
    if any(len(row) > 1 and is_data(row[1]) and _NAMED.fullmatch(row[0]) for row in top):
        return [_without_colon(row) for row in grid]
    lines = [
        cells for row in top if not is_data(row[0]) or "  " in row[0] if (cells := _cells(row))
    ]
    lines = lines or [cells for row in top if len(cells := _cells(row)) in (2, 3)]
    if len(lines) <= max(1, sum(any(map(is_data, row)) and not _cells(row) for row in top)):
        return grid
    width = len(lines[-1])
    return [_cells(row) or _headings(row, width) for row in grid]


def _without_colon(row: list[str]) -> list[str]:
    found = _NAMED.fullmatch(row[0]) if row else None
    return [*found.groups(), *row[1:]] if found else row


def _cells(row: list[str]) -> list[str]:
    found = len(row) == 1 and len(row[0]) < 400 and _LINE.fullmatch(row[0])
    cells = [*filter(None, [found[1].rstrip(": ")]), *found[2].split()] if found else []
    return cells if len(cells) > 1 else []


def _headings(row: list[str], width: int) -> list[str]:
    text = ", ".join(row)
    for cells in (re.split(r"\s{2,}", text), text.split()):
        if len(cells) == width and not any(map(is_data, cells)):
            return cells
    return [text] if text else []


def text_at(grid: Grid, row: int, column: int) -> str:
    return grid[row][column] if 0 <= row < len(grid) and column < len(grid[row]) else ""


def letter(column: int) -> str:
    """A for column 0, and AA for column 26."""
    before, last = divmod(column, 26)
    return (letter(before - 1) if before else "") + chr(ord("A") + last)


def runs(numbers: Iterable[int]) -> list[list[int]]:
    """In order, and split wherever one is skipped."""
    groups = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    return [[number for _, number in group] for _, group in groups]


def bracketed(place: str, remark: str) -> str:
    return joined("", [place, " (", remark, ")"])


def headed(place: str, heading: str) -> str:
    return bracketed(place, quote(heading)) if heading else place


def line_name(line: int, turned: bool) -> str:
    """To begin a sentence."""
    if turned:
        return tr("Column {column}", column=letter(line))
    return tr("Row {row}", row=str(line + 1))


def cell_name(row: int, column: int) -> str:
    return tr("Row {row}, column {column}", row=str(row + 1), column=letter(column))


def field_name(field: int, turned: bool) -> str:
    return str(field + 1) if turned else letter(field)


def field_names(fields: Iterable[int], turned: bool) -> str:
    """Such as "columns B and D to F"."""
    found, spans = runs(fields), []
    for run in found:
        names = [field_name(field, turned) for field in run]
        if len(run) > 2:
            # Translators: a run of columns or rows, such as "D to F".
            names = [trc("columns", "{first} to {last}", first=names[0], last=names[-1])]
        spans += names
    is_one = sum(map(len, found)) == 1
    if turned and is_one:
        # Translators: this stands inside a sentence, so give it an article if it needs one.
        return trc("spreadsheet", "row {row}", row=spans[0])
    if turned:
        # Translators: this stands inside a sentence, so give it an article if it needs one.
        return tr("rows {rows}", rows=listed(spans))
    if is_one:
        # Translators: this stands inside a sentence, so give it an article if it needs one.
        return trc("spreadsheet", "column {column}", column=spans[0])
    # Translators: this stands inside a sentence, so give it an article if it needs one.
    return tr("columns {columns}", columns=listed(spans))
