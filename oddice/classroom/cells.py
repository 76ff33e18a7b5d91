"""A file's cells as text, however it was saved. Rows keep the numbers that a spreadsheet shows."""

import codecs
import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeAlias

from oddice.errors import InvalidInput

Grid: TypeAlias = list[list[str]]

MAX_BYTES = 20_000_000
MAX_UNPACKED = 80_000_000
MAX_ROWS = 200_000
MAX_COLUMNS = 200
MAX_CELLS = 4_000_000
TOP = 50
"""The header is looked for in so many rows."""

_DELIMITERS = "\t;,|"
_TOO_LONG = f"This has more than {MAX_ROWS:,} rows or {MAX_CELLS:,} cells, which is the limit."


def sheets(data: bytes) -> dict[str, Grid]:
    """Each sheet by its name. A text file is one sheet, with no name."""
    if len(data) > MAX_BYTES:
        raise InvalidInput(f"This file is too big. The limit is {MAX_BYTES // 10**6} MB.")
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InvalidInput("This is an old or locked Excel file. Save it as .xlsx or CSV.")
    return {"": _text(_decoded(data))}


def _decoded(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data[:4]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding).rstrip("\x1a\0")
        except UnicodeDecodeError:
            continue
        if not re.search("[\x00-\x08]", text):
            return text
    raise InvalidInput("This file is not a table. Save it as CSV, TSV or .xlsx.")


def _text(text: str) -> Grid:
    if max(text.count("\n"), text.count("\r")) > MAX_ROWS + TOP:
        raise InvalidInput(_TOO_LONG)
    if named := re.match(r'"?sep=(.)"?\r?\n', text, re.IGNORECASE):
        return _limited(_split(text[named.end() :], named[1]))
    return _limited(_split(text, max(_DELIMITERS, key=lambda mark: _fit(text[:20_000], mark))))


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
            f"Row {reader.line_num} has a cell far too long, or an unclosed quote."
        ) from None


def _limited(rows: Iterable[Iterable[object]]) -> Grid:
    grid, cells = Grid(), 0
    for row in rows:
        texts = ["" if cell is None else str(cell).strip() for cell in row]
        cells += len(texts)
        while texts and not texts[-1]:
            texts.pop()
        if len(texts) > MAX_COLUMNS:
            raise InvalidInput(f"Row {len(grid) + 1} has more than {MAX_COLUMNS} columns.")
        if cells > MAX_CELLS or (texts and len(grid) >= MAX_ROWS + TOP) or len(grid) > 2**20:
            raise InvalidInput(_TOO_LONG)
        grid.append(texts)
    return grid


def _workbook(data: bytes) -> dict[str, Grid]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED:
                raise InvalidInput(
                    f"This workbook unpacks to more than the limit of {MAX_UNPACKED // 10**6} MB."
                )
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            grids = {}
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # Some programs write them wrongly.
                grids[sheet.title] = _limited(sheet.iter_rows(values_only=True))
            return grids
    except InvalidInput:
        raise
    except Exception:
        raise InvalidInput(
            "This workbook is damaged, or is not .xlsx. Save it as .xlsx or CSV."
        ) from None
