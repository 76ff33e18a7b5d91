"""Text whose columns are set apart by spaces, as `oddice rolls` prints them, or by a colon."""

import re

from oddice.sheets.files.grids import TOP, Grid
from oddice.sheets.values import is_data

_NAMED = re.compile(r"([^\d:=][^:=]{0,40}(?<!\d\d))[:=]\s*(\d\d?)")
_LINE = re.compile(r"([^\d,;]*?)((?:(?:^|\s+)\d+(?:\.\d+)?%?)+)")


def split_at_spaces(grid: Grid) -> Grid:
    """The same grid, unless most of its numbers are in such lines."""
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
