import datetime
import io
import struct
import sys
import tracemalloc
import zipfile

import openpyxl
import pytest
import xlwt
from openpyxl.xml.constants import REL_NS, SHARED_STRINGS, SHEET_MAIN_NS

from oddice import InvalidInput
from oddice.sheets import files
from oddice.sheets.files.grids import UNCALCULATED, Sheet
from oddice.sheets.files.opening import open_book
from oddice.sheets.files.writing import to_xlsx
from oddice.sheets.values import Kind, kind

NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "style", "table", "text")
)
DAY, TIME = datetime.date(2026, 3, 4), datetime.time(9, 5)
VALUES = [["Zoë", "12", "", "2.5", "7%", "2026-03-04", "09:05:00", "True"], [], ["Merged", "", "3"]]
BOOK = [Sheet("9B", VALUES), Sheet("Old", [["1"]], hidden=True)]


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def edited(data, *changes):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        files = {name: archive.read(name).replace(b" />", b"/>") for name in archive.namelist()}
    for old, new in changes:
        assert any(old in content for content in files.values())
        files = {name: content.replace(old, new) for name, content in files.items()}
    return zipped(files)


def xlsx(places):
    book = openpyxl.Workbook()
    for (row, column), value in places.items():
        book.active.cell(row + 1, column + 1, value)
    return saved(book)


def xls(places, sheets=1):
    book = xlwt.Workbook()
    for number in range(sheets):
        sheet = book.add_sheet(f"S{number}")
        for (row, column), value in places.items():
            sheet.write(row, column, value)
    return saved(book)


def ods(*sheets, manifest=""):
    tables = "".join(
        f'<table:table table:name="{name}" table:style-name="{name}">{rows}</table:table>'
        for name, rows in zip(["9B", "Old", "9C"], sheets, strict=False)
    )
    content = f"""<office:document-content {NAMESPACES}><office:automatic-styles>
        <style:style style:name="Old"><style:table-properties table:display="false"/></style:style>
        </office:automatic-styles><office:body><office:spreadsheet>{tables}</office:spreadsheet>
        </office:body></office:document-content>"""
    return zipped({"content.xml": content, "META-INF/manifest.xml": manifest})


def row(*cells, times=1):
    start = f'<table:table-row table:number-rows-repeated="{times}">'
    return f"{start}{''.join(cells)}</table:table-row>"


def cell(attributes="", inside="", times=1):
    start = f'<table:table-cell table:number-columns-repeated="{times}" {attributes}>'
    return f"{start}{inside}</table:table-cell>"


def number(value, kind="float", times=1):
    return cell(f'office:value-type="{kind}" office:value="{value}"', times=times)


def xlsx_book():
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "9B"
    for values in (["Zoë", 12.0, None, 2.5, 0.07, DAY, TIME, True], [], ["Merged", 99, 3]):
        sheet.append(values)
    sheet["E1"].number_format = "0.0%"
    sheet["B1"].number_format = '0"%"'
    old = book.create_sheet("Old")
    old.append([1])
    old.sheet_state = "hidden"
    merge = b'<v>3</v></c></row></sheetData><mergeCells><mergeCell ref="A3:B3"/></mergeCells>'
    return edited(saved(book), (b"<v>3</v></c></row></sheetData>", merge))


def xls_book():
    book = xlwt.Workbook()
    sheet = book.add_sheet("9B")
    styles = {4: "0.0%", 5: "DD/MM/YY", 6: "h:mm"}
    for column, value in enumerate(["Zoë", 12.0, None, 2.5, 0.07, DAY, TIME, True]):
        sheet.write(0, column, value, xlwt.easyxf(num_format_str=styles.get(column, "General")))
    sheet.write_merge(2, 2, 0, 1, "Merged")
    sheet.write(2, 2, 3)
    old = book.add_sheet("Old")
    old.write(0, 0, 1)
    old.visibility = 1
    return saved(book)


def ods_book():
    comment = "<office:annotation><text:p>17</text:p></office:annotation>"
    first = row(
        cell(inside=f"{comment}<text:p>Z<text:span>o</text:span>ë</text:p>"),
        number("12.0"),
        cell(),
        number(2.5),
        number(0.07, "percentage"),
        cell('office:value-type="date" office:date-value="2026-03-04"'),
        cell('office:value-type="time" office:time-value="PT09H05M00S"'),
        cell('office:value-type="boolean" office:boolean-value="true"'),
        cell(times=16_376),
    )
    covered = "<table:covered-table-cell><text:p>99</text:p></table:covered-table-cell>"
    merged = row(cell(inside="<text:p>Merged</text:p>"), covered, number(3))
    rest = row(cell(times=16_384), times=1_048_573)
    header = f"<table:table-header-rows>{first}</table:table-header-rows>"
    return ods(header + row(cell()) + merged + rest, row(number(1)))


BOOKS = [xlsx_book, xls_book, ods_book]


@pytest.mark.parametrize("book", BOOKS)
def test_every_format_gives_the_same_sheets(book):
    assert open_book(book()) == BOOK


def test_repeated_cells_and_rows_are_each_read():
    assert open_book(ods(row(number(7, times=2), times=3)))[0].grid == [["7", "7"]] * 3


def test_spaces_between_dice_are_kept():
    dice = cell(inside='<text:p>1<text:s text:c="999999999"/>2</text:p>')
    assert open_book(ods(row(dice)))[0].grid == [["1 2"]]


FORMULA = {(0, 0): "=2+3"}
STORED_ZERO = (b"<v/>", b"<v>0</v>")
CALCULATED = (b' fullCalcOnLoad="1"', b"")


@pytest.mark.parametrize(
    ("file", "text"),
    [
        (lambda: xlsx(FORMULA), UNCALCULATED),
        (lambda: edited(xlsx(FORMULA), CALCULATED), UNCALCULATED),
        (lambda: edited(xlsx(FORMULA), STORED_ZERO), UNCALCULATED),
        (lambda: edited(xlsx(FORMULA), STORED_ZERO, CALCULATED), "0"),
        (lambda: edited(xlsx(FORMULA), (b"<v/>", b"<v>5</v>")), "5"),
        (lambda: edited(xlsx(FORMULA), (b'r="A1"', b'r="A1" t="str"'), CALCULATED), ""),
        (lambda: xls({(0, 0): xlwt.Formula("2+3")}), UNCALCULATED),
        (lambda: ods(row(cell('table:formula="of:=2+3"'))), UNCALCULATED),
        (lambda: ods(row(cell('table:formula="of:=2+3" office:value="0"'))), UNCALCULATED),
        (lambda: ods(row(cell('table:formula="of:=1-1"', "<text:p>0</text:p>"))), "0"),
        (lambda: ods(row(cell('table:formula="of:=T(1)"', "<text:p/>"))), ""),
    ],
)
def test_a_formula_has_only_a_value_that_was_calculated(file, text):
    assert open_book(file())[0].grid == ([[text]] if text else [])


def test_an_old_workbook_that_was_calculated_keeps_its_zeros():
    data = xls({(0, 0): xlwt.Formula("2+3"), (0, 1): xlwt.Formula("1-1")})
    for value in (5, 0):
        data = data.replace(b"\3\0\0\0\0\0\xff\xff", struct.pack("<d", value), 1)
    assert open_book(data)[0].grid == [["5", "0"]]


@pytest.mark.parametrize(
    ("file", "words"),
    [
        (lambda: ods(row(number(1, times=10**9))), "200 columns"),
        (lambda: ods(row(cell(times=10**9), number(1))), "200 columns"),
        (lambda: ods(row(number(1), times=10**9)), "200,000 rows"),
        (lambda: ods(row(cell(), times=10**9) + row(number(1))), "200,000 rows"),
        (lambda: ods(row(number(1, times=200), times=100_000)), "4,000,000 cells"),
        (lambda: ods(row(number(1), times=-5)), "damaged"),
        (lambda: xlsx({(0, 0): 1, (1_000_000, 0): 1}), "200,000 rows"),
        (lambda: xlsx({(0, 0): 1, (5, 16_000): 1}), "200 columns"),
        (lambda: edited(xlsx({(1, 0): 1}), (b'row r="2"', b'row r="2000000000"')), "200,000 rows"),
        (lambda: xls({(0, 0): 1, (65_535, 255): 1}, sheets=20), "200 columns"),
    ],
)
def test_a_small_file_that_claims_a_huge_table_is_refused_before_it_is_built(file, words):
    data = file()
    for book in BOOKS:
        open_book(book())  # Imports are not the file's doing.
    tracemalloc.start()
    try:
        with pytest.raises(InvalidInput, match=words):
            open_book(data)
        assert tracemalloc.get_traced_memory()[1] < 3_000_000
    finally:
        tracemalloc.stop()


def test_many_sheets_that_each_end_far_down_are_refused():
    with pytest.raises(InvalidInput, match="200,000 rows"):
        open_book(ods(*[row(cell(), times=110_000) + row(number(1))] * 2))


def test_the_limit_on_cells_is_for_all_sheets_together():
    sheet = row(number(1, times=200), times=12_000)
    assert len(open_book(ods(sheet))[0].grid) == 12_000
    with pytest.raises(InvalidInput, match="4,000,000 cells"):
        open_book(ods(sheet, sheet))


@pytest.mark.parametrize(
    "file",
    [
        lambda: b"\xd0\xcf\x11\xe0" + bytes(600) + "EncryptedPackage".encode("utf-16-le"),
        lambda: xls({(0, 0): 1}).replace(b"\xe1\0\2\0\xb0\4", b"\x2f\0\2\0\0\0", 1),
        lambda: ods(row(number(1)), manifest="<manifest:encryption-data/>"),
    ],
)
def test_a_locked_workbook_says_so(file):
    with pytest.raises(InvalidInput, match="password"):
        open_book(file())


def test_an_old_workbook_whose_sectors_loop_is_damaged():
    data = bytearray(xls({(0, 0): 1}))
    (directory,), (table,) = (struct.unpack_from("<i", data, at) for at in (48, 76))
    struct.pack_into("<i", data, 512 * (table + 1) + 4 * directory, directory)
    with pytest.raises(InvalidInput, match="damaged"):
        open_book(bytes(data))


def test_a_small_old_workbook_is_read_unless_its_short_sectors_loop():
    data = bytearray(xls({(0, 0): 1}))
    (directory,), (table,) = (struct.unpack_from("<i", data, at) for at in (48, 76))
    # The workbook's 4,096 bytes become the container of 64 short sectors, listed in a new sector.
    root, added = 512 * (directory + 1), len(data) // 512 - 1
    struct.pack_into("<ii", data, root + 116, 0, 4096)
    struct.pack_into("<i", data, root + 128 + 120, 4095)
    struct.pack_into("<ii", data, 60, added, 1)
    struct.pack_into("<i", data, 512 * (table + 1) + 4 * added, -2)
    ending, looping = (struct.pack("<128i", *range(1, 64), last, *[0] * 64) for last in (-2, 0))
    assert open_book(bytes(data) + ending)[0].grid == [["1"]]
    with pytest.raises(InvalidInput, match="damaged"):
        open_book(bytes(data) + looping)


def test_cells_that_are_only_formatted_count_against_no_limit():
    new, old = openpyxl.Workbook(), xlwt.Workbook()
    new.active["A1"] = 1
    new.active["XFD1"].number_format = new.active["A1048576"].number_format = "0%"
    (sheet := old.add_sheet("S")).write(0, 0, 1)
    for line in range(2000):
        sheet.write(line, 255, None)
    for data in (saved(new), saved(old)):
        open_book(data)  # Imports are not the file's doing.
        tracemalloc.start()
        try:
            assert open_book(data)[0].grid == [["1"]]
            assert tracemalloc.get_traced_memory()[1] < 3_000_000
        finally:
            tracemalloc.stop()


@pytest.mark.parametrize(
    "change",
    [
        (b'<row r="1"', b'<row r="3"'),
        (b"<worksheet ", b'<!DOCTYPE worksheet [<!ENTITY a "1">]><worksheet '),
    ],
)
def test_a_sheet_with_rows_out_of_order_or_with_entities_is_damaged(change):
    with pytest.raises(InvalidInput, match="damaged"):
        open_book(edited(xlsx({(0, 0): 1, (1, 0): 2}), change))


@pytest.mark.parametrize("book", BOOKS)
def test_half_a_workbook_is_damaged(book, capsys):
    data = book()
    with pytest.raises(InvalidInput, match="damaged"):
        open_book(data[: len(data) // 2])
    assert capsys.readouterr().out == ""


def test_without_its_library_an_old_workbook_says_how_to_save_or_paste_it(monkeypatch):
    data = xls_book()
    monkeypatch.setitem(sys.modules, "xlrd", None)
    monkeypatch.delitem(sys.modules, "oddice.sheets.files.xls", raising=False)
    monkeypatch.delattr(files, "xls", raising=False)
    with pytest.raises(InvalidInput, match=r"save it as \.xlsx or CSV, or copy the cells"):
        open_book(data)


def test_a_numbers_file_says_how_to_export_it():
    with pytest.raises(InvalidInput, match="In Numbers, export"):
        open_book(zipped({"Index/Document.iwa": ""}))


def with_shared_string(text):
    table = f'<sst xmlns="{SHEET_MAIN_NS}"><si><t>{text}</t></si></sst>'
    listed = f'<Override PartName="/xl/strings.xml" ContentType="{SHARED_STRINGS}"/></Types>'
    data = edited(xlsx({(0, 0): 7}), (b't="n"><v>7', b't="s"><v>0'), (b"</Types>", listed.encode()))
    with zipfile.ZipFile(file := io.BytesIO(data), "a") as archive:
        archive.writestr("xl/strings.xml", table)
    return file.getvalue()


def strict(data):
    return edited(
        data,
        (SHEET_MAIN_NS.encode(), b"http://purl.oclc.org/ooxml/spreadsheetml/main"),
        (REL_NS.encode(), b"http://purl.oclc.org/ooxml/officeDocument/relationships"),
        (b"<workbook ", b'<workbook conformance="strict" '),
    )


def test_a_strict_workbook_reads_like_an_ordinary_one():
    assert open_book(strict(xlsx_book())) == BOOK
    assert open_book(strict(with_shared_string("Zoë")))[0].grid == [["Zoë"]]


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ("Ada_x000D_", "Ada"),
        ("Ada_x000D_\nLane", "Ada Lane"),
        ("Zo_x00eb__x0020_L", "Zoë L"),
        ("A_xD83C__xDFB2_", "A🎲"),
        ("A_xD83C__x0000_", "A\ufffd"),
        ("_x005F_x000D_", "_x000D_"),
        ("max005F_", "max005F_"),
    ],
)
def test_excels_escapes_are_undone_once(stored, shown):
    for data in (with_shared_string(stored), xlsx({(0, 0): stored})):
        assert open_book(data)[0].grid == [[shown]]


def test_text_like_an_escape_survives_our_own_workbook():
    assert open_book(to_xlsx({"S": [["_x0041_"]]}))[0].grid == [["_x0041_"]]


def far_off_books():
    for of, value in [("date", "20260-03-04"), ("date", "-0001-01-01"), ("time", "PT1H0M1.2.3S")]:
        yield ods(row(cell(f'office:value-type="{of}" office:{of}-value="{value}"'), number(3)))
    yield ods(row(cell(f'office:value-type="time" office:time-value="PT{10**15}H0M0S"'), number(3)))
    book = xlsx({(0, 0): DAY, (0, 1): 3})
    for serial in (b"99999999", b"-99999999"):
        yield edited(book, (b"<v>46085</v>", b"<v>%s</v>" % serial))
    for date in (b"20260-03-04", b"0000-01-01"):
        yield edited(book, (b't="n"><v>46085', b't="d"><v>' + date), (b' r="B1"', b""))
    for serial in (99_999_999, -99_999_999):
        sheet = (book := xlwt.Workbook()).add_sheet("S")
        sheet.write(0, 0, serial, xlwt.easyxf(num_format_str="DD/MM/YY"))
        sheet.write(0, 1, 3)
        yield saved(book)


@pytest.mark.parametrize("data", list(far_off_books()), ids=range(10))
def test_a_far_off_date_is_text_and_spoils_no_other_cell(data):
    ((date, result),) = open_book(data)[0].grid
    assert (kind(date), result) == (Kind.TEXT, "3")
