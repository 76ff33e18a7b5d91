"""Exports that a spreadsheet opens without running anything that a student typed.

Messages, in cells and as the names of sheets, are written in the current language.
"""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import chain, islice, zip_longest
from numbers import Integral, Real
from typing import Any, TypeAlias

from oddice.base.errors import OddiceError
from oddice.base.language import decimal_mark
from oddice.base.messages import local, tr

Rows: TypeAlias = Iterable[Iterable[object]]
_Plain: TypeAlias = str | int | float | None

CSV_TYPE = "text/csv"
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_SIGNS = ("=", "+", "-", "@")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# A spreadsheet that splits at some other mark starts a new cell there, quotes or no quotes.
_SIGN_AFTER_A_BREAK = {
    ".": re.compile(r'([;\t\r\n])(?=[ "]*[-=+@])'),
    ",": re.compile(r'([,;\t\r\n])(?=[ "]*[-=+@])'),
}
# Where the decimal mark is a comma, 0.312 is 312 or a date. The same goes the other way round.
_FOREIGN_NUMBER = {
    ".": re.compile(r"\d+,[\d.,]+\s*%?"),
    ",": re.compile(r"\d+\.[\d.,]+\s*%?"),
}
_EXCELS_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_ROWS_MEASURED = 1000
_NOT_IN_A_TITLE = re.compile(r"[\\/*?:\[\]'\x00-\x1f]")
_LONGEST_CELL = 32_767
_MONTH = (
    "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
    "|fév|avr|mai|juin|juil|août|déc|ene|abr|ago|dic)[a-z]{0,7}"
)
_MISREAD = re.compile(
    rf"""
    \d[\d\s.,]*[-/:][-/:\d\s.,]*([ap]m?)?   # 5/16, 1 1/2, 3-4 and 1:5, as dates or times
    | \d+\.\d+\.\d* | \d+\s*[ap]m
    | {_MONTH}[-/.\s]*\d[-/.,\d\s]* | \d+[-/.\s]*{_MONTH}[-/.,\d\s]*
    | 0\d+ | \d{{16,}}                       # These lose digits.
    | \([\d.,]+\)                           # An accountant's minus
    """,
    re.VERBOSE | re.IGNORECASE,
)
_REAL_DATE = re.compile(r"\d{4}-\d\d-\d\d( \d\d:\d\d(:\d\d)?)?")


def to_csv(rows: Rows) -> bytes:
    """UTF-8 with the mark that Excel needs. Where decimals take a comma, cells take a semicolon.

    Text gains an apostrophe where a spreadsheet would take it for a formula, or would change it, as
    it makes a date of 5/16.
    """
    text, point = io.StringIO(), decimal_mark()
    writer = csv.writer(text, delimiter=";" if point == "," else ",")
    writer.writerows([_written(_plain(cell), point) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def to_xlsx(sheets: Mapping[str, Rows]) -> bytes:
    """A workbook whose text cells are all typed as text. Each sheet's first row is its header."""
    try:
        from openpyxl import Workbook
        from openpyxl.cell import WriteOnlyCell
        from openpyxl.styles import Font
        from openpyxl.utils import get_column_letter
    except ImportError:
        raise OddiceError(tr("Excel files can't be made on this page. Download the CSV.")) from None

    def typed(sheet: Any, value: _Plain, is_heading: bool) -> Any:
        if not (isinstance(value, str) or is_heading):
            return value
        cell = WriteOnlyCell(sheet, value)
        if isinstance(value, str):
            cell.value = _EXCELS_ESCAPE.sub("_x005F_", value)
            cell.data_type = "s"
            if looks_like_a_formula(value):
                cell.quotePrefix = True  # So that it stays text when it is edited.
        if is_heading:
            cell.font = Font(bold=True)
        return cell

    # Rows are written as they come, since a term's rolls are millions of cells.
    book = Workbook(write_only=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(_NOT_IN_A_TITLE.sub(" ", local(title))[:31] or "Sheet")
        sheet.freeze_panes = "A2"
        plain = (list(map(_plain, row)) for row in rows)
        top = list(islice(plain, _ROWS_MEASURED))
        for x, values in enumerate(zip_longest(*top), 1):
            column = sheet.column_dimensions[get_column_letter(x)]
            column.width = max(column.width, *(min(len(str(value)) + 2, 60) for value in values))
        for y, row in enumerate(chain(top, plain)):
            sheet.append([typed(sheet, value, y == 0) for value in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def looks_like_a_formula(text: str) -> bool:
    start = unicodedata.normalize("NFKC", text.lstrip()[:1])
    return start in _SIGNS or text.startswith(("\t", "\r", "\n"))


def _plain(cell: object) -> _Plain:
    if cell is None or isinstance(cell, bool):
        return cell
    if isinstance(cell, Integral):
        return int(cell)
    if isinstance(cell, Real | Fraction):
        return float(cell) if math.isfinite(cell) else None
    text = local(cell) if isinstance(cell, str) else cell
    return _NOT_IN_XML.sub("\ufffd", str(text))[:_LONGEST_CELL]


def _written(cell: _Plain, point: str) -> _Plain:
    if isinstance(cell, float):
        return repr(cell).replace(".", point)
    if not isinstance(cell, str):
        return cell
    is_risky = looks_like_a_formula(cell) or _would_be_misread(cell.strip(), point)
    return ("'" if is_risky else "") + _SIGN_AFTER_A_BREAK[point].sub(r"\1'", cell)


def _would_be_misread(text: str, point: str) -> bool:
    if len(text) >= 400 or _REAL_DATE.fullmatch(text):
        return False
    return bool(_MISREAD.fullmatch(text) or _FOREIGN_NUMBER[point].fullmatch(text))
