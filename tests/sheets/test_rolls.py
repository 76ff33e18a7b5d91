import io
import json
import zipfile

import pytest

import oddice
from oddice.app.cli import main
from oddice.sheets.files import opening
from oddice.sheets.files.writing import to_xlsx
from oddice.sheets.reading import read_bytes, read_file
from oddice.sheets.samples import samples
from tests.helpers.paths import REFERENCE, ROOT

FILES = REFERENCE / "class-files"
EXPECTED = json.loads((FILES / "expected.json").read_text("utf-8"))
CLEAN = (FILES / "clean.csv").read_text("utf-8")
HEADER = "Name,Die 1,Die 2,Die 3,Die 4,Die 5\n"


@pytest.mark.parametrize("name", EXPECTED)
def test_the_command_matches_the_reference(name, capsys):
    status, printed = main(["rolls", str(FILES / name), "--json"]), capsys.readouterr()
    if "error_names" in EXPECTED[name]:
        assert status == 1
        assert all(word in printed.err for word in EXPECTED[name]["error_names"])
    else:
        assert {key: json.loads(printed.out)[key] for key in EXPECTED[name]} == EXPECTED[name]


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16-be"),
        CLEAN.replace("\n", "\r").encode("cp1252"),
        ("sep=;\n" + CLEAN.replace(",", ";")).encode(),
        CLEAN.replace("Die ", " DIE_").replace(",3", ", 3.0 ").encode(),
        CLEAN.replace(",", ";").replace(";3", ";3,0").encode(),
        ("Dice results\nClass 7B, March\n\n" + CLEAN + "\nTotal,40,41,39,38,37\n").encode(),
        (CLEAN + CLEAN.splitlines()[0]).encode(),
        CLEAN.split("\n", 1)[1].encode(),
        to_xlsx({"Notes": [["Hello"]], "Rolls": [line.split(",") for line in CLEAN.splitlines()]}),
    ],
    ids=range(10),
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(data):
    summary = read_bytes(data).summary()
    assert {key: summary[key] for key in EXPECTED["clean.csv"]} == EXPECTED["clean.csv"]


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("Dice\n2,3,5,5,6\n11122", {5: 1, 18: 1}),
        ("Name,Dice\nAda,2,3,5,5,6", {5: 1}),
        ("Roll,Result\n1,9\n2,7", {9: 1, 7: 1}),
        ("Name,Result\nTotal,9\nAda,7\nTotal,16", {9: 1, 7: 1}),
        ('Result,Tally,Frequency\n9,|||,"1,200"', {9: 1200}),
        ("9\n7\n9", {9: 2, 7: 1}),
    ],
)
def test_other_layouts(text, counts):
    assert read_bytes(text.encode()).counts() == counts


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Result\n9\n21", r'Row 3, column A \("Result"\): "21"'),
        ("Result\n9\n3.5", "Row 3.*3.5"),
        ("Dice\n2 3 5 5", "Row 2.*4 dice"),
        ('Result,Count\n9,"1,000"', "thousands or a decimal"),
        ("Result,Count\n9,-1", "not a count"),
        (HEADER + "Ada,1,2,3,4,5,6", "column G have no heading"),
        (HEADER + '"Ada,1,2,3,4,5\nBen,1,2,3,4,5', "Row 2.*quote"),
        ("Result,Result\n1,2", "numbers in columns A and B"),
        ("1,4\n2,7", "Is it a tally"),
        ("Result\n", "0 rolls"),
        ("", "nothing"),
        ("Result\n" + "9\n" * 300_000, "200,000 rows"),
    ],
    ids=range(12),
)
def test_a_wrong_or_ambiguous_file_names_the_place_and_the_cause(text, cause):
    with pytest.raises(oddice.InvalidInput, match=cause):
        read_bytes(text.encode())


def test_a_workbook_that_unpacks_to_a_huge_size_is_refused(monkeypatch):
    monkeypatch.setattr(opening, "MAX_UNPACKED", 1_000_000)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 2_000_000)
    with pytest.raises(oddice.InvalidInput, match="unpacks"):
        read_bytes(file.getvalue())


def test_the_frame_is_tidy_and_warns_of_wrong_results_and_empty_rows(tmp_path):
    (tmp_path / "rolls.csv").write_text("Name,Dice,Result\nNA,23556,16\nBen,,\n")
    with pytest.warns(UserWarning, match="Row 2.*makes 5.*Row 3 has no roll"):
        frame = oddice.read_rolls(tmp_path / "rolls.csv")
    assert frame.to_numpy().tolist() == [[2, "NA", 2, 3, 5, 5, 6, 5]]


def test_the_samples_are_what_their_command_makes_and_the_loaded_die_is_caught():
    folder = ROOT / "data/class-rolls"
    assert {path.name: path.read_bytes().splitlines() for path in folder.iterdir()} == {
        n: d.splitlines() for n, d in samples().items()
    }
    fits = {path.stem: read_file(path).fit() for path in folder.iterdir()}
    assert (fits["simulated-dice"].of, fits["simulated-tally"].method) == ("face", "simulation")
    assert fits["simulated-loaded-die"].p < 0.05 < fits["simulated-dice"].p
