"""Excel's workbooks, through openpyxl.

Its public readers give a formula or its value but never both, and fill in every gap between
cells. So the sheets are read with the parser that lies under them.
"""

import io
import re
import zipfile
from typing import Any

from defusedxml.ElementTree import iterparse
from openpyxl.cell.text import Text
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, VALUE_TAG, WorkSheetParser
from openpyxl.xml.constants import REL_NS, SHARED_STRINGS, SHEET_MAIN_NS

from oddice.sheets.files.grids import (
    UNCALCULATED,
    Allowance,
    Grid,
    Sheet,
    as_text,
    blank,
    check_place,
    is_percentage,
)

_NEVER_CALCULATED = re.compile(rb"""fullCalcOnLoad\s*=\s*["'](1|true)""")
_STRICT = {
    b"http://purl.oclc.org/ooxml/spreadsheetml/main": SHEET_MAIN_NS.encode(),
    b"http://purl.oclc.org/ooxml/officeDocument/relationships": REL_NS.encode(),
}


class _Reader(ExcelReader):
    def read_strings(self) -> None:
        """As they are stored. openpyxl undoes one escape, after which the others can't be told."""
        manifest: Any = self.package
        if part := manifest.find(SHARED_STRINGS):
            with self.archive.open(part.PartName[1:]) as source:
                for _, node in iterparse(source):
                    if node.tag == f"{{{SHEET_MAIN_NS}}}si":
                        text: Any = Text.from_tree(node)
                        self.shared_strings.append(text.content)
                        node.clear()


class _Parser(WorkSheetParser):
    zero_is_stand_in = False

    def parse_cell(self, element: Any) -> Any:
        try:
            cell: Any = super().parse_cell(element)
        except (ValueError, OverflowError):
            if element.get("t") != "d":
                raise
            # A date beyond Python's calendar is read as text, in a column that was just counted.
            self.col_counter -= 1
            element.set("t", "str")
            cell = super().parse_cell(element)
        if isinstance(cell["value"], str):
            cell["value"] = _unescaped(cell["value"])
        if element.find(FORMULA_TAG) is not None and not self._has_value(element, cell["value"]):
            cell["value"] = UNCALCULATED
        return cell

    def _has_value(self, element: Any, value: object) -> bool:
        if self.zero_is_stand_in:
            return value not in (None, 0, "0")
        gave_empty_text = element.get("t") == "str" and element.find(VALUE_TAG) is not None
        return value is not None or gave_empty_text


def read(data: bytes) -> list[Sheet]:
    reader: Any = _Reader(_ordinary(data), read_only=True, data_only=True, keep_links=False)
    reader.read()
    book, allowance, sheets = reader.wb, Allowance(), []
    # A program that can't calculate stores 0, and asks whoever opens the file to do the sums.
    settings = reader.archive.read(reader.parser.workbook_part_name)
    zero_is_stand_in = bool(_NEVER_CALCULATED.search(settings))
    percentages = _percentage_styles(book)
    for sheet in book.worksheets:
        with sheet._get_source() as source:
            parser = _Parser(
                source,
                reader.shared_strings,
                data_only=True,
                epoch=book.epoch,
                date_formats=book._date_formats,
                timedelta_formats=book._timedelta_formats,
            )
            parser.zero_is_stand_in = zero_is_stand_in
            grid = _grid(parser, percentages, allowance)
        sheets.append(Sheet(_unescaped(sheet.title), grid, sheet.sheet_state != "visible"))
    return sheets


def _ordinary(data: bytes) -> io.BytesIO:
    """A Strict workbook has the same parts, in namespaces that openpyxl doesn't know."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        links = (archive.read(name) for name in archive.namelist() if name.endswith(".rels"))
        if not any(strict in link for link in links for strict in _STRICT):
            return io.BytesIO(data)
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy:
            for name in dict.fromkeys(archive.namelist()):
                part = archive.read(name)
                for strict, ordinary in _STRICT.items():
                    part = part.replace(strict, ordinary)
                copy.writestr(name, part)
    return file


def _unescaped(text: str) -> str:
    """Excel writes a carriage return as _x000D_, and may write an emoji as two such halves."""
    if "_x" not in text:
        return text
    whole = unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return re.sub(r"\r\n?|[\x00-\x08\x0b\x0c\x0e-\x1f]", " ", whole)


def _percentage_styles(book: Any) -> set[int]:
    formats = BUILTIN_FORMATS | dict(enumerate(book._number_formats, BUILTIN_FORMATS_MAX_SIZE))
    styles = enumerate(book._cell_styles)
    return {number for number, style in styles if is_percentage(formats.get(style.numFmtId, ""))}


def _grid(parser: Any, percentages: set[int], allowance: Allowance) -> Grid:
    grid = Grid()
    for _, cells in parser.parse():
        parser.row_dimensions.clear()
        for cell in cells:
            if text := as_text(cell["value"], cell["style_id"] in percentages):
                _put(grid, cell["row"], cell["column"], text, allowance)
    for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
        rows = range(merged.min_row - 1, merged.max_row)
        blank(grid, rows, range(merged.min_col - 1, merged.max_col), allowance)
    return grid


def _put(grid: Grid, row: int, column: int, text: str, allowance: Allowance) -> None:
    check_place(row, column)
    if row > len(grid):
        allowance.skip(row - len(grid) - 1)
        grid.extend([] for _ in range(row - len(grid)))
    texts = grid[row - 1]
    if column > len(texts):
        allowance.spend(column - len(texts))
        texts.extend([""] * (column - len(texts)))
    texts[column - 1] = text
