"""A file's cells as text, however it was saved. Rows keep the numbers that a spreadsheet shows."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice

from oddice.base.decoding import decoded
from oddice.base.errors import InvalidInput
from oddice.base.messages import tr
from oddice.sheets.files.grids import (
    MAX_ROWS,
    TOO_LONG,
    TOP,
    Allowance,
    Grid,
    Sheet,
    check_place,
    trimmed,
)

MAX_BYTES = 20_000_000
MAX_UNPACKED = 80_000_000

_ZIP = b"PK\x03\x04"
_COMPOUND = b"\xd0\xcf\x11\xe0"
_LOCKED = tr(
    "This workbook is locked with a password. Save a copy without one, or copy the cells and "
    "paste them."
)
_DAMAGED = tr(
    "This workbook is damaged, or is not .xlsx, .xls or .ods. Save it again as .xlsx or CSV, or "
    "copy the cells and paste them."
)
_NO_READER = tr(
    "This kind of workbook can't be read here. In your spreadsheet program, save it as CSV, or "
    "copy the cells and paste them."
)
_NO_XLS_READER = tr(
    "An old Excel file (.xls) can't be read here. In your spreadsheet program, save it as .xlsx "
    "or CSV, or copy the cells and paste them."
)
_NUMBERS = tr(
    "This is a Numbers file. In Numbers, export it as Excel or CSV, or copy the cells and paste "
    "them."
)
_DELIMITERS = "\t;,|"


def open_book(data: bytes) -> list[Sheet]:
    """Every sheet, hidden or not, in the file's order. A text file is one sheet, with no name."""
    if len(data) > MAX_BYTES:
        raise InvalidInput(
            tr("This file is too big. The limit is {most} MB.", most=MAX_BYTES // 10**6)
        )
    is_workbook = data.startswith((_ZIP, _COMPOUND))
    sheets = _workbook(data) if is_workbook else [Sheet("", _text(_decoded(data)))]
    for grid in (sheet.grid for sheet in sheets if any(sheet.grid)):
        height = next(row for row in range(len(grid), 0, -1) if grid[row - 1])
        check_place(height, max(map(len, grid)))
    return sheets


def _workbook(data: bytes) -> list[Sheet]:
    """Each format's library is imported only for a file that needs it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return _compound(data) if data.startswith(_COMPOUND) else _zipped(data)
    except InvalidInput:
        raise
    except ImportError:
        raise InvalidInput(_NO_READER) from None
    except Exception:
        raise InvalidInput(_DAMAGED) from None


def _compound(data: bytes) -> list[Sheet]:
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise InvalidInput(_LOCKED)
    try:
        from oddice.sheets.files import xls
    except ImportError:
        raise InvalidInput(_NO_XLS_READER) from None
    try:
        return xls.read(data)
    except xls.Locked:
        raise InvalidInput(_LOCKED) from None


def _zipped(data: bytes) -> list[Sheet]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED:
            raise InvalidInput(
                tr(
                    "This workbook unpacks to more than the limit of {most} MB.",
                    most=MAX_UNPACKED // 10**6,
                )
            )
        names = archive.namelist()
        if "Index/Document.iwa" in names:
            raise InvalidInput(_NUMBERS)
        if "xl/workbook.bin" in names:
            raise InvalidInput(_NO_READER)
        if "META-INF/manifest.xml" in names:
            if b"encryption-data" in archive.read("META-INF/manifest.xml"):
                raise InvalidInput(_LOCKED)
            from oddice.sheets.files import ods

            with archive.open("content.xml") as content:
                return ods.read(content)
    from oddice.sheets.files import xlsx

    return xlsx.read(data)


def _decoded(data: bytes) -> str:
    text = decoded(data)
    if text is None or re.search("[\x00-\x08]", text := text.rstrip("\x1a\0")):
        raise InvalidInput(tr("This file is not a table. Save it as CSV, TSV, .xlsx or .ods."))
    return text


def _text(text: str) -> Grid:
    if max(text.count("\n"), text.count("\r")) > MAX_ROWS + TOP:
        raise InvalidInput(TOO_LONG)
    if named := re.match(r'"?sep=(.)"?(\r\n?|\n)', text, re.IGNORECASE):
        return _limited(_split(text[named.end() :], named[1]))
    delimiter = max(_DELIMITERS, key=lambda mark: _fit(text[:20_000], mark))
    return _limited(_split(text, delimiter))


def _limited(rows: Iterator[list[str]]) -> Grid:
    grid, allowance = Grid(), Allowance()
    for row in rows:
        allowance.spend(len(row))
        allowance.skip(not row)
        if texts := trimmed([cell.strip() for cell in row]):
            check_place(len(grid) + 1, len(texts))
        grid.append(texts)
    return grid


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
