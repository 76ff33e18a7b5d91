"""Files as teachers keep them are read rightly, or give a question that an option settles."""

import json
import shlex

import pytest

import oddice
from oddice.app.cli import main
from oddice.sheets.choices import Choices
from oddice.sheets.files.opening import open_book
from oddice.sheets.reading import read_bytes
from oddice.sheets.understanding import understand
from tests.helpers.paths import TEACHER_FILES

FOLDER = TEACHER_FILES
FILES = {
    name: (path.parent / name, expected)
    for path in sorted(FOLDER.glob("*/expected.json"))
    for name, expected in json.loads(path.read_text("utf-8")).items()
}
ASKED = {
    "rolls-with-tally-beside.xlsx",
    "count-before-result.csv",
    "three-classes-and-summary.xlsx",
}
UNREADABLE = {"tally-formulas-never-calculated.xlsx"}


def readings(sheets, choices=None, depth=2):
    understood = understand(sheets, choices)
    if understood.rolls:
        yield understood.rolls
    elif depth:
        for answer in understood.question.answers:
            assert Choices.from_json(answer.choices.to_json()) == answer.choices
            yield from readings(sheets, answer.choices, depth - 1)


def is_right(rolls, expected):
    summary = rolls.summary()
    keys = expected.keys() & {"rolls", "counts", "students", "faces"}
    statistic = expected.get("chi_square", summary["fit"]["statistic"])
    is_close = summary["fit"]["statistic"] == pytest.approx(statistic, abs=0.001)
    return is_close and all(summary[key] == expected[key] for key in keys)


@pytest.mark.parametrize("name", FILES)
def test_a_file_is_read_rightly_or_a_ready_answer_reads_it(name):
    path, expected = FILES[name]
    sheets = open_book(path.read_bytes())
    understood = understand(sheets)
    if name in UNREADABLE:
        assert understood.question
    elif understood.question:
        assert expected.get("may_refuse") or name in ASKED, understood.question.words
        assert any(is_right(rolls, expected) for rolls in readings(sheets))
    else:
        assert is_right(understood.rolls, expected), understood.sentence


def test_the_sentence_says_what_was_understood():
    frame = oddice.read_rolls(FILES["tally-total.csv"][0])
    assert (
        frame.attrs["understood"] == "A tally: results in column A, counts in column B. 80 rolls."
    )


def test_the_options_that_a_question_names_settle_it(capsys):
    path = str(FILES["one-die-score-frequency.csv"][0])
    assert main(["rolls", path]) == 1
    options = capsys.readouterr().err.splitlines()[1].split(": ")[1].split(", or ")[0]
    assert main(["rolls", path, "--json", *shlex.split(options)]) == 0
    assert json.loads(capsys.readouterr().out)["faces"]["2"] == 11
    assert list(oddice.read_rolls(path, values="faces")) == ["row", "student", "face"]


def test_a_role_or_a_sheet_overrules_the_inference():
    with pytest.warns(UserWarning, match="column D.*not read"):
        mine = oddice.read_rolls(FILES["tally-guess-mine-class.csv"][0], roles={"c": "count"})
    assert len(mine) == 20
    assert list(oddice.read_rolls(FILES["hidden-sheet.xlsx"][0], sheets="Old").result) == [5, 9]


def test_a_table_can_be_turned_and_its_rows_given_roles():
    choices = Choices.of({"1": "result", "2": "count"}, turned=True)
    assert read_bytes(b"9,4,7\n2,30,1", choices).counts() == {9: 2, 4: 30, 7: 1}


@pytest.mark.parametrize(
    "options",
    [{"roles": {"B": "tally"}}, {"roles": {"Z": "count"}}, {"sheets": "9Z"}, {"tables": [3]}],
)
def test_an_option_that_fits_nothing_is_refused(options):
    with pytest.raises(oddice.InvalidInput):
        oddice.read_rolls(FILES["tally-total.csv"][0], **options)


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("Name,Result (total of missing faces)\nAda,9\nMax,1.2E+01", {9: 1, 12: 1}),
        ("Group,Result\nGroup A,9\nGroup B,7\n\nName,Result\nAda,4", {9: 1, 7: 1, 4: 1}),
        ("Dice\nYear,8\n\nKid,1,2,3\nAda,9,9,8\nBen,7,7,12", {9: 2, 8: 1, 7: 2, 12: 1}),
    ],
)
def test_titles_and_long_headings_neither_add_rolls_nor_hide_them(text, counts):
    assert read_bytes(text.encode()).counts() == counts
