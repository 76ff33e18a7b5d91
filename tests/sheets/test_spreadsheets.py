import csv
import io
import sys
from fractions import Fraction

import numpy as np
import openpyxl
import pytest

from oddice.base.errors import OddiceError
from oddice.sheets.files.writing import to_csv, to_xlsx

FORMULAS = ["=1+1", "+44 20", "-2+3", "@SUM(A1)", " =1+1", "\t=1+1", "\uff1d1+1"]


def cells(data, delimiter=","):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=delimiter))


@pytest.mark.parametrize("name", FORMULAS)
def test_a_name_like_a_formula_stays_text_in_a_csv(name):
    assert cells(to_csv([[name]]))[0][0].startswith("'")


def test_no_formula_appears_where_a_spreadsheet_splits_at_semicolons():
    row = cells(to_csv([[1, "Ada;=1+1"]]), delimiter=";")[0]
    assert row == ["1,Ada", "'=1+1"]


@pytest.mark.parametrize("name", [*FORMULAS, "#N/A"])
def test_a_name_like_a_formula_stays_text_in_a_workbook(name):
    cell = openpyxl.load_workbook(io.BytesIO(to_xlsx({"Marks": [["Name"], [name]]}))).active["A2"]
    assert (cell.value, cell.data_type) == (name, "s")


def test_numbers_stay_numbers():
    row = ["Zoë", -3, np.int64(4), Fraction(1, 4), None, float("nan")]
    assert cells(to_csv([row])) == [["Zoë", "-3", "4", "0.25", "", ""]]
    sheet = openpyxl.load_workbook(io.BytesIO(to_xlsx({"Marks": [row]}))).active
    assert next(sheet.values)[:4] == ("Zoë", -3, 4, 0.25)


def test_characters_that_a_workbook_cannot_hold_are_replaced():
    book = openpyxl.load_workbook(io.BytesIO(to_xlsx({"7/B: [maths]": [["A\x00da\ud800"]]})))
    assert book.active["A1"].value == "A\ufffdda\ufffd"


def test_a_page_without_openpyxl_points_to_the_csv(monkeypatch):
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    with pytest.raises(OddiceError, match="Download the CSV"):
        to_xlsx({"Marks": []})


@pytest.mark.parametrize(
    "text", ["5/16", " 5 / 16", "1 1/2", "3-4", "1:5", "1.2.3", "May 5", "007", "(5)", "1" * 17]
)
def test_text_that_a_spreadsheet_would_change_stays_text_in_a_csv(text):
    assert cells(to_csv([[text]])) == [[f"'{text}"]]


@pytest.mark.parametrize("text", ["0.3", "30%", "12", "0", "2 3 5", "Mary", "2026-01-31 09:30"])
def test_text_that_a_spreadsheet_reads_rightly_is_left_alone(text):
    assert cells(to_csv([[text]])) == [[text]]
