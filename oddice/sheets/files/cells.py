"""A file's cells as text, however it was saved. Rows keep the numbers that a spreadsheet shows."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from oddice.base.decoding import decoded
from oddice.base.errors import InvalidInput
from oddice.base.messages import tr
from oddice.sheets.files import workbooks
from oddice.sheets.files.grids import (
    MAX_BYTES,
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_ROWS,
    TOO_LONG,
    TOP,
    UNCALCULATED,
    Allowance,
    Grid,
    Sheet,
    limited,
)
from oddice.sheets.files.workbooks import MAX_UNPACKED

__all__ = [
    "MAX_BYTES",
    "MAX_CELLS",
    "MAX_COLUMNS",
    "MAX_ROWS",
    "MAX_UNPACKED",
    "TOP",
    "UNCALCULATED",
    "Grid",
    "Sheet",
    "open_book",
    "sheets",
]

_DELIMITERS = "\t;,|"


def open_book(data: bytes) -> list[Sheet]:
    """Every sheet, hidden or not, in the file's order. A text file is one sheet, with no name."""
    if len(data) > MAX_BYTES:
        raise InvalidInput(
            tr("This file is too big. The limit is {most} MB.", most=MAX_BYTES // 10**6)
        )
    if workbooks.is_workbook(data):
        return workbooks.read(data, MAX_UNPACKED)
    return [Sheet("", _text(_decoded(data)))]


def sheets(data: bytes) -> dict[str, Grid]:
    """Each sheet's grid by its name."""
    return {sheet.name: sheet.grid for sheet in open_book(data)}


def _decoded(data: bytes) -> str:
    text = decoded(data)
    if text is None or re.search("[\x00-\x08]", text := text.rstrip("\x1a\0")):
        raise InvalidInput(tr("This file is not a table. Save it as CSV, TSV, .xlsx or .ods."))
    return text


def _text(text: str) -> Grid:
    if max(text.count("\n"), text.count("\r")) > MAX_ROWS + TOP:
        raise InvalidInput(TOO_LONG)
    if named := re.match(r'"?sep=(.)"?(\r\n?|\n)', text, re.IGNORECASE):
        return limited(_split(text[named.end() :], named[1]), Allowance())
    delimiter = max(_DELIMITERS, key=lambda mark: _fit(text[:20_000], mark))
    return limited(_split(text, delimiter), Allowance())


def _fit(text: str, delimiter: str) -> tuple[int, int]:
    """How many rows split, and how many cells with words that gives: dice hold commas too."""
    try:
        rows = list(islice(_split(text, delimiter), TOP))
    except InvalidInput:
        return 0, 0
    split = [row for row in rows if len(row) > 1]
    return len(split), sum(any(map(str.isalpha, cell)) for row in split for cell in row)


def _split(text: str, delimiter: str) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        yield from reader
    except csv.Error:
        raise InvalidInput(
            tr("Row {row} has a cell far too long, or an unclosed quote.", row=str(reader.line_num))
        ) from None
