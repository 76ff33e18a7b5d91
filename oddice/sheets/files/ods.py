"""OpenDocument spreadsheets, as LibreOffice saves them, streamed through defusedxml.

A few bytes can repeat a cell a billion times, so repeats are checked before they are written out.
python-calamine writes them out first: a file of 770 bytes has it ask for 1.9 GB, and it aborts the
process if that fails. odfpy holds the whole document, which for 30,000 rolls takes 480 MB.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from typing import IO
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse

from oddice.sheets.files.grids import UNCALCULATED, Allowance, Grid, Sheet, as_text, check_place

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
_ERROR_MARK = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_SHEET, _ROW, _CELL = f"{_TABLE}table", f"{_TABLE}table-row", f"{_TABLE}table-cell"
_COVERED = f"{_TABLE}covered-table-cell"
_SPACES = {f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"}
_DURATION = re.compile(r"PT(\d+)H(\d+)M([\d.]+)S")


def read(content: IO[bytes]) -> list[Sheet]:
    allowance, sheets, hidden_styles = Allowance(), list[Sheet](), set[str]()
    grid, rows_passed = Grid(), 0
    for element in _elements(content):
        if element.tag == _ROW:
            times = _repeats(element, "rows")
            if texts := _row(element, rows_passed + 1):
                check_place(rows_passed + times, len(texts))
                allowance.spend(times * len(texts))
                allowance.skip(rows_passed - len(grid))
                grid.extend([] for _ in range(rows_passed - len(grid)))
                grid.extend(texts.copy() for _ in range(times))
            rows_passed += times
        elif element.tag == _SHEET:
            is_hidden = element.get(f"{_TABLE}style-name") in hidden_styles
            name = element.get(f"{_TABLE}name") or f"Sheet{len(sheets) + 1}"
            sheets.append(Sheet(name, grid, is_hidden))
            grid, rows_passed = Grid(), 0
        elif any(part.get(f"{_TABLE}display") == "false" for part in element):
            hidden_styles.add(element.get(f"{_STYLE}name", ""))
    return sheets


def _elements(content: IO[bytes]) -> Iterator[Element]:
    """Each style, row and sheet as it ends. A table in a cell or a link's cache is no sheet."""
    path: list[Element] = []
    has_sheets = False
    open_sheets = 0
    for event, element in iterparse(content, ("start", "end")):
        if event == "start":
            path.append(element)
            open_sheets += element.tag == _SHEET
            continue
        path.pop()
        # A sheet lies under the document, its body and the spreadsheet.
        sheet = path[3] if len(path) > 3 else element
        is_ours = element.tag in (_ROW, _SHEET) and open_sheets == 1 and sheet.tag == _SHEET
        if is_ours and path[2].tag == f"{_OFFICE}spreadsheet":
            has_sheets = True
            yield element
            path[-1].remove(element)
        elif element.tag == f"{_STYLE}style":
            yield element
        open_sheets -= element.tag == _SHEET
    if not has_sheets:
        raise ValueError("not a spreadsheet")


def _repeats(element: Element, what: str) -> int:
    times = int(element.get(f"{_TABLE}number-{what}-repeated", 1))
    if times < 1:
        raise ValueError("repeated less than once")
    return times


def _row(row: Element, number: int) -> list[str]:
    texts: list[str] = []
    passed = 0
    for cell in row:
        if cell.tag not in (_CELL, _COVERED):
            continue
        times = _repeats(cell, "columns")
        if cell.tag == _CELL and (text := _text(cell)):
            check_place(number, passed + times)
            texts += [""] * (passed - len(texts)) + [text] * times
        passed += times
    return texts


def _text(cell: Element) -> str:
    kind = cell.get(f"{_OFFICE}value-type") if cell.get(_ERROR_MARK) != "error" else "string"
    paragraphs = cell.findall(f"{_TEXT}p")
    if f"{_TABLE}formula" in cell.attrib and not paragraphs:
        # A program that calculated it would have written what the cell shows, too.
        stored = (cell.get(f"{_OFFICE}{name}value") for name in ("", "date-", "time-", "boolean-"))
        is_text = f"{_OFFICE}string-value" in cell.attrib
        if not is_text and all(value in (None, "", "0", "0.0") for value in stored):
            return UNCALCULATED
    if kind in ("float", "currency", "percentage") and (number := cell.get(f"{_OFFICE}value")):
        return as_text(float(number), kind == "percentage")
    # A slip such as the year 20260 is beyond Python's calendar, and is read as it is shown.
    with suppress(ValueError, OverflowError):
        if kind == "date" and (date := cell.get(f"{_OFFICE}date-value")):
            return as_text(datetime.fromisoformat(date))
        if kind == "time" and (time := _DURATION.fullmatch(cell.get(f"{_OFFICE}time-value", ""))):
            hours, minutes, seconds = map(float, time.groups())
            return as_text(timedelta(hours=hours, minutes=minutes, seconds=seconds))
    if kind == "boolean":
        return as_text(cell.get(f"{_OFFICE}boolean-value") == "true")
    stored = (cell.get(f"{_OFFICE}{name}-value") for name in ("string", "date", "time"))
    return as_text("\n".join(map(_words, paragraphs)) or next(filter(None, stored), None))


def _words(element: Element) -> str:
    if element.tag in _SPACES:
        return " "
    return (element.text or "") + "".join(_words(part) + (part.tail or "") for part in element)
