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
from numbers import Integral, Real
from typing import TypeAlias

from oddice.errors import OddiceError
from oddice.text.messages import local, tr

__all__ = ["CSV_TYPE", "XLSX_TYPE", "to_csv", "to_xlsx"]

Rows: TypeAlias = Iterable[Iterable[object]]

CSV_TYPE = "text/csv"
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_SIGNS = ("=", "+", "-", "@")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# A spreadsheet set to split at semicolons or tabs starts a new cell there, quotes or no quotes.
_SIGN_AFTER_A_BREAK = re.compile(r'([;\t\r\n])(?=[ "]*[-=+@])')
_NOT_IN_A_TITLE = re.compile(r"[\\/*?:\[\]'\x00-\x1f]")
_LONGEST_CELL = 32_767
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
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
    """UTF-8 with the mark that Excel needs.

    Text gains an apostrophe where a spreadsheet would take it for a formula, or would change it, as
    it makes a date of 5/16.
    """
    text = io.StringIO()
    csv.writer(text).writerows([_guarded(_plain(cell)) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def to_xlsx(sheets: Mapping[str, Rows]) -> bytes:
    """A workbook whose text cells are all typed as text. Each sheet's first row is its header."""
    try:
        from openpyxl import Workbook
        from openpyxl.styles import Font
    except ImportError:
        raise OddiceError(tr("Excel files can't be made on this page. Download the CSV.")) from None

    book = Workbook()
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        sheet = book.create_sheet(_NOT_IN_A_TITLE.sub(" ", local(title))[:31] or "Sheet")
        sheet.freeze_panes = "A2"
        for y, row in enumerate(rows, 1):
            for x, value in enumerate(map(_plain, row), 1):
                cell = sheet.cell(y, x, value)
                if isinstance(value, str):
                    cell.data_type = "s"
                    if looks_like_a_formula(value):
                        cell.quotePrefix = True  # So that it stays text when it is edited.
                if y == 1:
                    cell.font = Font(bold=True)
                column = sheet.column_dimensions[cell.column_letter]
                column.width = max(column.width, min(len(str(value)) + 2, 60))
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def looks_like_a_formula(text: str) -> bool:
    start = unicodedata.normalize("NFKC", text.lstrip()[:1])
    return start in _SIGNS or text.startswith(("\t", "\r", "\n"))


def _plain(cell: object) -> str | int | float | None:
    if cell is None or isinstance(cell, bool):
        return cell
    if isinstance(cell, Integral):
        return int(cell)
    if isinstance(cell, Real | Fraction):
        return float(cell) if math.isfinite(cell) else None
    text = local(cell) if isinstance(cell, str) else cell
    return _NOT_IN_XML.sub("\ufffd", str(text))[:_LONGEST_CELL]


def _guarded(cell: str | int | float | None) -> str | int | float | None:
    if not isinstance(cell, str):
        return cell
    is_risky = looks_like_a_formula(cell) or _would_be_misread(cell.strip())
    return ("'" if is_risky else "") + _SIGN_AFTER_A_BREAK.sub(r"\1'", cell)


def _would_be_misread(text: str) -> bool:
    return len(text) < 400 and bool(_MISREAD.fullmatch(text)) and not _REAL_DATE.fullmatch(text)
