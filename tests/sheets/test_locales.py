"""Exports open in the spreadsheet of whoever made them, and read back."""

import csv
import io
from base64 import b64decode
from collections import Counter
from fractions import Fraction

import pytest
from babel import localedata, numbers

from oddice import inverted, widgets
from oddice.base import catalogues
from oddice.base.language import WITH_A_POINT, speaking
from oddice.base.messages import local, tr
from oddice.sheets.files.opening import open_book
from oddice.sheets.files.writing import to_csv, to_xlsx
from oddice.sheets.reading import read_bytes
from tests.helpers.user import User


def downloaded(user, label):
    with speaking(catalogues.named(user.widget._signal["language"][0])):
        label = str(local(label))
    return b64decode(user.click(label).widget._signal["download"]["data"])


@pytest.mark.parametrize(
    ("page", "locales", "line"),
    [
        ("en", ["en-GB"], "1,0,0.25"),
        ("en", ["fr-FR", "en"], "1,0,0.25"),
        ("fr", ["en-US"], "1;0;0,25"),
        ("fr", ["es-MX", "fr-CA"], "1;0;0,25"),
        ("es", ["es"], "1;0;0,25"),
        ("es", ["es-AR", "es-419"], "1;0;0,25"),
        ("es", ["es", "es-MX"], "1,0,0.25"),
        ("es", ["en-US", "es-US"], "1,0,0.25"),
        ("es", None, "1;0;0,25"),
    ],
)
def test_a_csv_follows_the_pages_language_and_the_browsers_region(page, locales, line):
    user = User(widgets.DiceLab(dice=2, sides=2), languages=[page], locales=locales)
    assert downloaded(user, tr("Counts (CSV)")).decode().splitlines()[2] == line


def test_the_spanish_regions_with_a_point_are_those_that_babel_knows():
    spanish = (one for one in localedata.locale_identifiers() if one.startswith("es_"))
    pointed = (one for one in spanish if numbers.get_decimal_symbol(one) == ".")
    assert {one.lower().replace("_", "-") for one in pointed} == WITH_A_POINT


def cells(rows, language, delimiter):
    with speaking(catalogues.named(language)):
        return next(csv.reader(io.StringIO(to_csv(rows).decode("utf-8-sig")), delimiter=delimiter))


def test_only_numbers_change_their_decimal_mark():
    row = [Fraction(1, 8), -2.5, "J. Lane", "a;b", "0,5"]
    assert cells([row], "fr", ";") == ["0,125", "-2,5", "J. Lane", "a;b", "0,5"]


@pytest.mark.parametrize(
    ("language", "text"), [("es", "0.312"), ("fr", "1.5"), ("fr", "5 mai"), ("en", "0,312")]
)
def test_text_that_this_spreadsheet_would_change_stays_text(language, text):
    assert cells([[text]], language, ";") == [f"'{text}"]


def test_no_formula_appears_where_a_french_file_is_split_at_commas():
    assert cells([[1, "Ada,=1+1"]], "fr", ",") == ["1;Ada", "'=1+1"]


@pytest.mark.parametrize("language", ["en", "fr", "es"])
@pytest.mark.parametrize("dice", [{}, {"dice": 8, "sides": 10}, {"weights": [1, 0, 1, 1, 1, 3]}])
def test_the_labs_files_read_back_in_every_language_and_format(language, dice):
    user = User(lab := widgets.DiceLab(seed=1, **dice))
    user.click("Roll 100").deliver({"kind": "language", "languages": [language]})
    for label in (tr("Counts (CSV)"), tr("Counts (xlsx)"), tr("Rolls (CSV)"), tr("Rolls (xlsx)")):
        rolls = read_bytes(downloaded(user, label))
        assert rolls.counts() == +Counter(dict(lab.counts))
        assert rolls.exact == inverted.distribution(lab.dice, lab.sides)


@pytest.mark.parametrize("language", ["en", "fr", "es"])
def test_a_rooms_rolls_read_back_with_commas_and_semicolons_in_names(language):
    names = ["Lane, Ada", "Okoro, Jr., Ben", "Zoë; 8B", "=Cy"]
    dice = inverted.roll_faces(60, seed=2).tolist()
    header = [tr("Student"), *(tr("Die {n}", n=n) for n in range(1, 6)), tr("Result")]
    rows = [header, *([names[n % 4], *one, inverted.score(one)] for n, one in enumerate(dice))]
    with speaking(catalogues.named(language)):
        files = to_csv(rows), to_xlsx({tr("Rolls"): rows})
    for data in files:
        assert len(open_book(data)[0].grid[1]) == 7
        assert read_bytes(data).counts() == Counter(map(inverted.score, dice))
        assert read_bytes(data).counts("student") == dict.fromkeys(names, 15)
