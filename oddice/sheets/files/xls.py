"""Excel's workbooks from before 2007, through xlrd."""

import io
import struct
from collections.abc import Iterator
from typing import Any

import xlrd
from xlrd import biffh, compdoc

from oddice.sheets.files.grids import (
    UNCALCULATED,
    Allowance,
    Grid,
    Sheet,
    as_text,
    blank,
    check_place,
    is_percentage,
    limited,
)

_FORMULA = 0x06
_FILLED = {
    _FORMULA,
    biffh.XL_BOOLERR,
    biffh.XL_LABEL,
    biffh.XL_LABELSST,
    biffh.XL_MULRK,
    biffh.XL_NUMBER,
    biffh.XL_RK,
    biffh.XL_RSTRING,
}
_ONLY_FORMATTED = {biffh.XL_BLANK, biffh.XL_MULBLANK}
_NOTHING = (0, 0, b"")


class Locked(Exception):
    """The workbook needs a password."""


class _Watch:
    """Sees each record before xlrd does, which has no limits and doesn't say what is a formula."""

    def __init__(self, book: Any) -> None:
        self._next_record = book.get_record_parts
        book.get_record_parts = self._record
        self._records, self._cells = Allowance(), Allowance()
        self._widths: dict[int, int] = {}
        self._formulas: list[tuple[int, int]] = []
        self.was_calculated = False

    def start_sheet(self) -> list[tuple[int, int]]:
        """The list fills with the formulas' rows and columns as the sheet is loaded."""
        self._widths, self._formulas = {}, []
        return self._formulas

    def _record(self) -> Any:
        code, _, data = record = self._next_record()
        self._records.spend(1)
        if code in _ONLY_FORMATTED:
            return _NOTHING
        if code in _FILLED:
            row, column = struct.unpack_from("<HH", data)
            check_place(row + 1, column + 1)
            if (wider := column + 1 - self._widths.get(row, 0)) > 0:
                self._cells.spend(wider)
                self._widths[row] = column + 1
            if code == _FORMULA:
                self._formulas.append((row, column))
                self.was_calculated |= not _is_stand_in(data[6:14])
        return record


def _is_stand_in(result: bytes) -> bool:
    """Programs that can't calculate store 0 or empty text for every formula."""
    return result == bytes(8) or (result[0] == 3 and result.endswith(b"\xff\xff"))


def read(data: bytes) -> list[Sheet]:
    _check_chains(data)
    try:
        book = xlrd.open_workbook(
            file_contents=data,
            logfile=io.StringIO(),
            formatting_info=True,
            on_demand=True,
            ragged_rows=True,
        )
    except biffh.XLRDError as error:
        if error.args == ("Workbook is encrypted",):
            raise Locked from None
        raise
    watch, allowance, sheets, formulas = _Watch(book), Allowance(), [], []
    for index in range(book.nsheets):
        formulas.append(watch.start_sheet())
        sheet = book.sheet_by_index(index)
        grid = limited(_rows(book, sheet), allowance)
        for top, bottom, left, right in sheet.merged_cells:
            blank(grid, range(top, bottom), range(left, right), allowance)
        sheets.append(Sheet(sheet.name, grid, sheet.visibility != 0))
        book.unload_sheet(index)
    if not watch.was_calculated:
        for found, places in zip(sheets, formulas, strict=True):
            _mark_uncalculated(found.grid, places)
    return sheets


def _check_chains(data: bytes) -> None:
    """xlrd follows a damaged file's chain of sectors for ever, if it is a loop."""
    container = _Container(data, logfile=io.StringIO())
    for name in ("Workbook", "Book"):
        container.locate_named_stream(name)


class _Container(compdoc.CompDoc):
    def _get_stream(
        self, mem: bytes, base: int, sat: Any, size: int, start: int, *args: Any, **kwargs: Any
    ) -> Any:
        sector, seen = start, set()
        while 0 <= sector < len(sat):
            if sector in seen:
                raise ValueError("a loop of sectors")
            seen.add(sector)
            sector = sat[sector]
        follow = super()._get_stream  # type: ignore[misc]
        return follow(mem, base, sat, size, start, *args, **kwargs)


def _mark_uncalculated(grid: Grid, places: list[tuple[int, int]]) -> None:
    for row, column in places:
        grid[row] += [""] * (column + 1 - len(grid[row]))
        grid[row][column] = UNCALCULATED


def _rows(book: Any, sheet: Any) -> Iterator[list[str]]:
    formats = book.format_map.items()
    percentages = {key for key, style in formats if is_percentage(style.format_str or "")}
    for number in range(sheet.nrows):
        cells = sheet.row(number) if sheet.row_len(number) else ()
        yield [_text(book, cell, percentages) for cell in cells]


def _text(book: Any, cell: Any, percentages: set[int]) -> str:
    match cell.ctype:
        case xlrd.XL_CELL_NUMBER:
            return as_text(cell.value, book.xf_list[cell.xf_index].format_key in percentages)
        case xlrd.XL_CELL_DATE:
            try:
                moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
            except (OverflowError, ValueError):
                return "#VALUE!"
            return as_text(moment.time() if cell.value < 1 else moment)
        case xlrd.XL_CELL_BOOLEAN:
            return as_text(bool(cell.value))
        case xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code.get(cell.value, "#VALUE!"))
    return as_text(cell.value)
