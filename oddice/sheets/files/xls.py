"""Excel's workbooks from before 2007, through xlrd.

xlrd has no limits (a 2 MB sheet can take it 200 MB), and doesn't say which cells are formulas. So
the workbook's records are surveyed before it is given them.
"""

import io
import struct
from collections.abc import Iterator
from functools import partial
from typing import Any

import xlrd
from xlrd import biffh, compdoc

from oddice.sheets.files.grids import Allowance, Sheet, Survey, as_text, is_percentage

_FORMULA = 0x06
_FILLED = {
    _FORMULA,
    biffh.XL_BOOLERR,
    biffh.XL_LABEL,
    biffh.XL_LABELSST,
    biffh.XL_NUMBER,
    biffh.XL_RK,
    biffh.XL_RSTRING,
}
_UNKNOWN = b"\xff\xff"


class Locked(Exception):
    """The workbook needs a password."""


def read(data: bytes) -> list[Sheet]:
    stream, work, allowance = _stream(data), Allowance(), Allowance()
    surveys, was_calculated = [], False
    for _, code, body in _records(stream, 0, work):
        if code == biffh.XL_FILEPASS:
            raise Locked
        if code == biffh.XL_BOUNDSHEET and body[5] == biffh.XL_BOUNDSHEET_WORKSHEET:
            surveys.append(Survey(allowance))
            was_calculated |= _fill(surveys[-1], stream, int.from_bytes(body[:4], "little"), work)
    if not surveys:
        raise ValueError("no sheets")
    book = xlrd.open_workbook(
        file_contents=bytes(stream),
        logfile=io.StringIO(),
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
    )
    sheets = []
    for index, survey in enumerate(surveys):
        sheet = book.sheet_by_index(index)
        survey.merged = sheet.merged_cells
        if was_calculated:
            survey.uncalculated.clear()
        grid = survey.grid(sheet.get_rows(), partial(_text, book))
        sheets.append(Sheet(sheet.name, grid, sheet.visibility != 0))
        book.unload_sheet(index)
    return sheets


def _stream(data: bytes) -> bytearray:
    container: Any = compdoc.CompDoc(data, logfile=io.StringIO())
    unvisited = dict(enumerate(container.SSAT))
    for entry in container.dirlist:
        is_small = entry.tot_size < container.min_size_std_stream
        if is_small and entry.name.lower() in ("workbook", "book"):
            # xlrd would follow a small workbook's chain of sectors for ever, if it were a loop.
            sector = entry.first_SID
            while sector >= 0:
                sector = unvisited.pop(sector)
    return bytearray(container.get_named_stream("Workbook") or container.get_named_stream("Book"))


def _records(stream: bytearray, at: int, work: Allowance) -> Iterator[tuple[int, int, bytearray]]:
    """The place, code and body of each, to the end of this part. A chart is a part within it."""
    depth = 0
    while True:
        work.spend(1)
        code, size = struct.unpack_from("<HH", stream, at)
        depth += (code in biffh.bofcodes) - (code == biffh.XL_EOF)
        if depth < 1:
            return
        yield at, code, stream[at + 4 : at + 4 + size]
        at += 4 + size


def _fill(survey: Survey, stream: bytearray, start: int, work: Allowance) -> bool:
    """Surveys one sheet, and says whether any of its formulas was calculated."""
    was_calculated = False
    for at, code, body in _records(stream, start, work):
        if code in (biffh.XL_BLANK, biffh.XL_MULBLANK):
            # Cells that are only formatted would cost as much as full ones.
            stream[at : at + 2] = _UNKNOWN
        elif code == biffh.XL_MULRK:
            row, last = int.from_bytes(body[:2], "little"), int.from_bytes(body[-2:], "little")
            survey.fill(row + 1, last + 1)
        elif code in _FILLED:
            row, column = struct.unpack_from("<HH", body)
            survey.fill(row + 1, column + 1, is_uncalculated=code == _FORMULA)
            was_calculated |= code == _FORMULA and not _is_stand_in(body[6:14])
    return was_calculated


def _is_stand_in(result: bytearray) -> bool:
    """Programs that can't calculate store 0 or empty text for every formula."""
    return result == bytes(8) or (result[0] == 3 and result.endswith(b"\xff\xff"))


def _text(book: Any, cell: Any) -> str:
    match cell.ctype:
        case xlrd.XL_CELL_NUMBER:
            style = book.format_map.get(book.xf_list[cell.xf_index].format_key)
            return as_text(cell.value, bool(style) and is_percentage(style.format_str or ""))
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
