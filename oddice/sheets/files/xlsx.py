"""Excel's workbooks, through openpyxl's read-only mode.

That mode has no limits, and reports neither merged ranges nor formulas that lack a value, so each
sheet is surveyed first. The full mode makes an object of every cell that a merged range covers, so
that a file of 5 kB takes it over 25 seconds. python-calamine gives an uncalculated formula as an
empty cell, and is not pure Python.
"""

import io
import re
import zipfile
from typing import IO, Any
from xml.etree import ElementTree

from defusedxml.ElementTree import iterparse
from openpyxl.cell.text import Text
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import column_index_from_string
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.xml.constants import REL_NS, SHARED_STRINGS, SHEET_MAIN_NS

from oddice.sheets.files.grids import Allowance, Sheet, Survey, as_text, is_percentage

_ROW, _VALUE, _FORMULA, _INLINE, _MERGED, _STRING = (
    f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("row", "v", "f", "is", "mergeCell", "si")
)
_NEVER_CALCULATED = re.compile(rb"""fullCalcOnLoad\s*=\s*["'](1|true)""")
# openpyxl doesn't know a Strict workbook's namespaces, and fails on a date such as the year 20260.
_MENDS = {
    re.compile(rb"http://purl\.oclc\.org/ooxml/spreadsheetml/main"): SHEET_MAIN_NS.encode(),
    re.compile(rb"http://purl\.oclc\.org/ooxml/officeDocument/relationships"): REL_NS.encode(),
    re.compile(rb' t="d"(?=[^<>]{0,99}><v>(-|0000|\d{5,9}-))'): b' t="str"',
}


class _Reader(ExcelReader):
    def read_strings(self) -> None:
        """As they are stored. openpyxl undoes one escape, after which the others can't be told."""
        manifest: Any = self.package
        if part := manifest.find(SHARED_STRINGS):
            with self.archive.open(part.PartName[1:]) as source:
                for _, node in iterparse(source):
                    if node.tag == _STRING:
                        text: Any = Text.from_tree(node)
                        self.shared_strings.append(text.content)
                        node.clear()


def read(data: bytes) -> list[Sheet]:
    reader: Any = _Reader(_mended(data), read_only=True, data_only=True, keep_links=False)
    reader.read()
    # A program that can't calculate stores 0, and asks whoever opens the file to do the sums.
    settings = reader.archive.read(reader.parser.workbook_part_name)
    zero_is_stand_in = bool(_NEVER_CALCULATED.search(settings))
    parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    allowance, sheets = Allowance(), []
    for sheet in reader.wb.worksheets:
        with reader.archive.open(parts[sheet.title]) as source:
            survey = _survey(source, allowance, zero_is_stand_in)
        rows = sheet.iter_rows(max_row=survey.height, max_col=survey.width)
        grid = survey.grid(rows, _text)
        sheets.append(Sheet(_unescaped(sheet.title), grid, sheet.sheet_state != "visible"))
    return sheets


def _mended(data: bytes) -> io.BytesIO:
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as archive,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy,
    ):
        for name in dict.fromkeys(archive.namelist()):
            part = archive.read(name)
            for fault, mend in _MENDS.items():
                part = fault.sub(mend, part)
            copy.writestr(name, part)
    return file


def _survey(source: IO[bytes], allowance: Allowance, zero_is_stand_in: bool) -> Survey:
    survey, row = Survey(allowance), 0
    # This parser is the quicker. openpyxl has had defusedxml refuse any entities in the sheet.
    for _, element in ElementTree.iterparse(source):
        if element.tag == _ROW:
            before, row, column = row, int(float(element.get("r", row + 1))), 0
            if row <= before:
                raise ValueError("openpyxl would skip a row that is out of order")
            for cell in element:
                letters = cell.get("r", "").rstrip("0123456789")
                column = column_index_from_string(letters) if letters else column + 1
                if cell.find(_INLINE) is not None:
                    survey.fill(row, column)
                elif _is_uncalculated(cell, zero_is_stand_in):
                    survey.fill(row, column, is_uncalculated=True)
                elif cell.findtext(_VALUE):
                    survey.fill(row, column)
            element.clear()
        elif element.tag == _MERGED:
            area = CellRange(element.attrib["ref"])
            survey.merged.append((area.min_row - 1, area.max_row, area.min_col - 1, area.max_col))
    return survey


def _is_uncalculated(cell: ElementTree.Element, zero_is_stand_in: bool) -> bool:
    if cell.find(_FORMULA) is None or cell.get("t") == "s":
        return False
    stored = cell.findtext(_VALUE)
    if zero_is_stand_in:
        return stored in (None, "", "0", "0.0")
    return stored is None or (stored == "" and cell.get("t") != "str")


def _text(cell: Any) -> str:
    if isinstance(cell.value, str):
        return _unescaped(cell.value).strip()
    is_styled = cell.value is not None and cell.has_style
    return as_text(cell.value, is_styled and is_percentage(cell.number_format))


def _unescaped(text: str) -> str:
    """Excel writes a carriage return as _x000D_, and may write an emoji as two such halves."""
    if "_x" not in text:
        return text
    whole = unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return re.sub(r"\r\n?|[\x00-\x08\x0b\x0c\x0e-\x1f]", " ", whole)
